#include "io/file.h"

#include "core/math.h"
#include "core/memory.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#define make_folder(path) _mkdir(path)
#define S_ISDIR(mode) ((mode) & _S_IFDIR)
#define S_ISREG(mode) ((mode) & _S_IFREG)
#else
#define make_folder(path) mkdir(path, 0777)
#endif

hg_status hg_file_fail(const char *verb, const char *path) {
    const char *remedy = errno == ENOSPC ? ". Free some space, then run again" : "";
    return hg_fail(HG_ERROR_IO, "cannot %s %s: %s%s", verb, path, strerror(errno), remedy);
}

bool hg_file_exists(const char *path) {
    struct stat about;
    return stat(path, &about) == 0;
}

bool hg_file_is_plain(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISREG(about.st_mode);
}

/* Such as /dev/stdout or a pipe, which must be written in place and never replaced. */
static bool is_special(const char *path) {
    struct stat about;
    return strcmp(path, "/dev/stdout") == 0 ||
           (stat(path, &about) == 0 && !S_ISREG(about.st_mode) && !S_ISDIR(about.st_mode));
}

hg_status hg_file_read(const char *path, size_t most_bytes, char **data, size_t *size) {
    struct stat about;
    FILE *file = stat(path, &about) == 0 ? fopen(path, "rb") : NULL;
    if (!file) return hg_file_fail("read", path);
    hg_text text = {0};
    bool too_large = (uint64_t)about.st_size > most_bytes;
    char chunk[65536];
    for (size_t got; !too_large && !feof(file) && !ferror(file); too_large = text.length > most_bytes) {
        got = fread(chunk, 1, sizeof chunk, file);
        hg_text_append(&text, chunk, got);
    }
    hg_status status = ferror(file) ? hg_file_fail("read", path) : HG_OK;
    fclose(file);
    if (too_large)
        status = hg_fail(HG_ERROR_CAPACITY, "%s is larger than the limit of %zu MiB", path, most_bytes >> 20);
    *size = text.length;
    if (status == HG_OK) return hg_text_finish(&text, data);
    hg_free(text.data);
    return status;
}

const char *hg_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') name--;
    return name;
}

const char *hg_path_extension(const char *path) {
    const char *dot = strrchr(hg_path_name(path), '.');
    return dot ? dot + 1 : path + strlen(path);
}

bool hg_path_is_scene(const char *path) {
    const char *extension = hg_path_extension(path);
    return !*extension || hg_same_name(extension, "json") || hg_same_name(extension, "jsonc") ||
           hg_same_name(extension, "txt");
}

void hg_path_resolve(const char *from, const char *path, char resolved[HG_PATH_SIZE]) {
    bool absolute = path[0] == '/' || (path[0] && path[1] == ':');
    snprintf(resolved, HG_PATH_SIZE, "%.*s%s", absolute ? 0 : (int)(hg_path_name(from) - from), from, path);
}

void hg_path_number(const char *pattern, uint32_t number, char path[HG_PATH_SIZE]) {
    size_t length = 0;
    for (const char *at = pattern; *at && length < HG_PATH_SIZE - 64;) {
        size_t run = at >= hg_path_name(pattern) ? strspn(at, "#") : 0;
        if (run)
            length += (size_t)snprintf(path + length, 64, "%0*u", (int)HG_MIN(run, 32), number);
        else
            path[length++] = *at;
        at += HG_MAX(run, 1);
    }
    path[length] = 0;
}

void hg_path_vary(const char *path, const char *suffix, const char *extension, char varied[HG_PATH_SIZE]) {
    const char *own = hg_path_extension(path);
    if (!extension) extension = own;
    snprintf(varied, HG_PATH_SIZE, "%.*s%s%s%s", (int)(own - path) - (*own != 0), path, suffix, *extension ? "." : "",
             extension);
}

void hg_file_draft(const char *path, char draft[HG_PATH_SIZE]) {
    const char *name = hg_path_name(path);
    snprintf(draft, HG_PATH_SIZE, "%.*s%s%s", (int)(name - path), path, is_special(path) ? "" : ".part-", name);
}

hg_status hg_file_commit(const char *path, hg_status written) {
    if (is_special(path)) return written;
    char draft[HG_PATH_SIZE];
    hg_file_draft(path, draft);
#ifdef _WIN32
    if (written == HG_OK) remove(path);
#endif
    if (written == HG_OK && rename(draft, path) != 0) written = hg_file_fail("write", path);
    if (written != HG_OK) remove(draft);
    return written;
}

hg_file_stream hg_file_begin(const char *path) {
    char draft[HG_PATH_SIZE];
    hg_file_draft(path, draft);
    FILE *file = fopen(draft, "wb");
    return (hg_file_stream){path, file, file ? HG_OK : hg_file_fail("write", path)};
}

void hg_file_append(hg_file_stream *stream, const void *data, size_t size) {
    if (stream->status == HG_OK && size && fwrite(data, 1, size, stream->file) != size)
        stream->status = hg_file_fail("write", stream->path);
}

hg_status hg_file_end(hg_file_stream *stream) {
    if (!stream->file) return stream->status;
    if (fclose(stream->file) != 0 && stream->status == HG_OK) stream->status = hg_file_fail("write", stream->path);
    return hg_file_commit(stream->path, stream->status);
}

hg_status hg_file_write(const char *path, const void *data, size_t size) {
    hg_file_stream stream = hg_file_begin(path);
    hg_file_append(&stream, data, size);
    return hg_file_end(&stream);
}

hg_status hg_file_write_text(const char *path, hg_text *text) {
    hg_status status = text->failed ? hg_fail_memory() : hg_file_write(path, text->data, text->length);
    hg_free(text->data);
    *text = (hg_text){0};
    return status;
}

hg_status hg_file_prepare(const char *path) {
    char draft[HG_PATH_SIZE];
    if (strlen(path) > HG_PATH_SIZE - 128) return hg_fail(HG_ERROR_IO, "the path %.60s... is too long", path);
    if (is_special(path)) return HG_OK;
    hg_file_draft(path, draft);
    for (char *slash = draft; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        if (!hg_file_exists(draft) && make_folder(draft) != 0 && errno != EEXIST)
            return hg_file_fail("make the folder for", path);
        *slash = '/';
    }
    struct stat about;
    if (stat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return hg_fail(HG_ERROR_IO, "cannot write %s: it is a folder", path);
    FILE *file = fopen(draft, "wb");
    if (!file) return hg_file_fail("write", path);
    fclose(file);
    remove(draft);
    return HG_OK;
}
