/* Shaders and built-in scenes, which the build embeds in the library. */
#ifndef HG_CORE_FILES_H
#define HG_CORE_FILES_H

#include <stddef.h>

typedef struct hg_file {
    const char *path; /* Such as "fire/react.wgsl", "scenes/torch.json" or "bench/fire-dense-256.json". */
    const char *text;
} hg_file;

/* In order of path, ending with a null path. */
extern const hg_file hg_files[];

#endif
