/* A bake's checkpoints: the world's state, the frame, and how long each journal was. The last two are kept. */
#ifndef HG_CLI_RESUME_H
#define HG_CLI_RESUME_H

#include "io/writer.h"

/* Makes the folder, and finds out whether it can be written. */
hg_status checkpoint_prepare(const char *folder);
void checkpoint_remove_all(const char *folder);
hg_status checkpoint_save(const char *folder, hg_world *world, uint32_t frame, double fps, const hg_output *outputs,
                          uint32_t count);
/* Loads the newest whole one, and sets each output's `journal_bytes`. With none, `frame` is zero. */
hg_status checkpoint_load(const char *folder, hg_world *world, uint32_t *frame, double fps, hg_output *outputs,
                          uint32_t count);

#endif
