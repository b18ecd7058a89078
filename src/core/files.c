#include "core/files.h"

#include <string.h>

const char *hg_file_find(const char *path) {
    for (const hg_file *file = hg_files; file->path; file++)
        if (strcmp(file->path, path) == 0) return file->text;
    return NULL;
}
