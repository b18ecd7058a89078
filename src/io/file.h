/* Whole files. One that is being written has another name until it is complete, so no reader sees half of it. */
#ifndef HG_IO_FILE_H
#define HG_IO_FILE_H

#include "core/text.h"

#include <stdio.h>

#define HG_PATH_SIZE 4096

/* Ends with a zero byte that `size` does not count. Free it with hg_free. */
hg_status hg_file_read(const char *path, size_t most_bytes, char **data, size_t *size);
hg_status hg_file_write(const char *path, const void *data, size_t size);
/* Writes the text and releases it. */
hg_status hg_file_write_text(const char *path, hg_text *text);
bool hg_file_exists(const char *path);
/* Neither a folder, nor a device or pipe. */
bool hg_file_is_plain(const char *path);

/* For libraries that open a file themselves: they write to the draft, which has the path's extension. */
void hg_file_draft(const char *path, char draft[HG_PATH_SIZE]);
/* Gives the draft its real name if `written` is HG_OK, and otherwise removes it. */
hg_status hg_file_commit(const char *path, hg_status written);
/* Fails with the system's reason for the call that has just gone wrong. */
hg_status hg_file_fail(const char *verb, const char *path);

/* Makes the folders on the way to a file, and finds out whether it can be written. */
hg_status hg_file_prepare(const char *path);
/* Without its dot; "" if there is none. */
const char *hg_path_extension(const char *path);
bool hg_path_is_scene(const char *path);
const char *hg_path_name(const char *path);
/* `path` as seen from the folder that holds `from`. */
void hg_path_resolve(const char *from, const char *path, char resolved[HG_PATH_SIZE]);
/* Replaces each run of # in the file's name by the number, padded with zeros. */
void hg_path_number(const char *pattern, uint32_t number, char path[HG_PATH_SIZE]);
/* Puts `suffix` before the extension, which `extension` replaces unless it is null. */
void hg_path_vary(const char *path, const char *suffix, const char *extension, char varied[HG_PATH_SIZE]);

/* A file that is written in pieces, and takes its name at the end. After a failure, appending does nothing. */
typedef struct hg_file_stream {
    const char *path;
    FILE *file;
    hg_status status;
} hg_file_stream;

hg_file_stream hg_file_begin(const char *path);
void hg_file_append(hg_file_stream *stream, const void *data, size_t size);
hg_status hg_file_end(hg_file_stream *stream);

#endif
