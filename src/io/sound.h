/* The sound of a bake. Its journal holds events, not samples, so a resumed bake needs no synthesiser state. */
#ifndef HG_IO_SOUND_H
#define HG_IO_SOUND_H

#include "io/output.h"

/* Starts a frame's record with its sound. */
hg_status hg_sound_record(const hg_export *settings, const hg_frame *frame, hg_text *record);
/* How many bytes of a record that part takes; zero if it is damaged. */
size_t hg_sound_record_bytes(const hg_text *record);
/* Synthesises a journal into 16-bit stereo WAV, exactly as long as its frames. */
hg_status hg_sound_write(const hg_export *settings, hg_output *output, const char *path);

#endif
