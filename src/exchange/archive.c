/* A piece is a header and then runs. Each run is a count of zero words, a count of other words, and those words:
 * most of a solver's capacity is unused, and so zero. */
#include "exchange/archive.h"

#include "core/map.h"
#include "core/math.h"

#include <string.h>

#define SHORTEST_GAP 4 /* Fewer zero words than this are cheaper to store than to skip. */

typedef struct header {
    uint64_t name, bytes, stored_bytes;
} header;

static uint64_t piece_name(const hg_archive *archive, const char *name) {
    return hg_hash_word(hg_hash_text(archive->owner), hg_hash_text(name));
}

static void write_piece(hg_archive *archive, const char *name, const uint32_t *words, size_t bytes) {
    hg_text *out = &archive->written;
    header head = {piece_name(archive, name), bytes, 0};
    size_t start = out->length, count = (bytes + 3) / 4;
    hg_text_append(out, (const char *)&head, sizeof head);
    for (size_t at = 0; at < count;) {
        size_t first = at;
        while (first < count && !words[first]) first++;
        size_t end = first;
        for (size_t next = first; next < count && next < end + SHORTEST_GAP; next++)
            if (words[next]) end = next + 1;
        uint32_t run[2] = {(uint32_t)(first - at), (uint32_t)(end - first)};
        hg_text_append(out, (const char *)run, sizeof run);
        hg_text_append(out, (const char *)(words + first), 4 * (end - first));
        at = end;
    }
    head.stored_bytes = out->length - start - sizeof head;
    if (out->failed)
        archive->status = hg_fail_memory();
    else
        memcpy(out->data + start, &head, sizeof head);
}

static hg_status fail_damaged(const char *name) {
    return hg_fail(HG_ERROR_IO, "the checkpoint's \"%s\" is damaged: use an earlier checkpoint", name);
}

bool hg_archive_check(hg_archive *archive, const char *name, bool sound) {
    if (archive->restoring && archive->status == HG_OK && !sound) archive->status = fail_damaged(name);
    return archive->status == HG_OK;
}

bool hg_archive_check_flags(hg_archive *archive, const char *name, const bool *flags, size_t count) {
    for (size_t i = 0; i < count; i++) hg_archive_check(archive, name, ((const uint8_t *)flags)[i] <= 1);
    return archive->status == HG_OK;
}

void hg_archive_flag(hg_archive *archive, const char *name, bool *flag) {
    uint8_t byte = *flag;
    hg_archive_value(archive, name, byte);
    *flag = byte;
}

/* The next piece of that name from the cursor on, wrapping round; or null. */
static const uint8_t *find_piece(hg_archive *archive, const char *name, header *head) {
    for (int lap = 0; lap < 2; lap++)
        for (size_t at = lap ? 0 : archive->cursor; archive->size - at >= sizeof *head;
             at += (size_t)head->stored_bytes) {
            memcpy(head, archive->data + at, sizeof *head);
            at += sizeof *head;
            if (head->stored_bytes > archive->size - at) {
                archive->status = fail_damaged(name);
                return NULL;
            }
            if (head->name != piece_name(archive, name)) continue;
            archive->cursor = at + (size_t)head->stored_bytes;
            return archive->data + at;
        }
    return NULL;
}

/* Whether the runs make exactly `count` words. With null `words` it only checks, so a false size costs no memory. */
static bool unpack_runs(const uint8_t *at, size_t left, uint32_t *words, size_t count) {
    size_t done = 0;
    for (uint32_t run[2]; left >= sizeof run;) {
        memcpy(run, at, sizeof run);
        left -= sizeof run;
        if ((uint64_t)run[0] + run[1] > count - done || run[1] > left / 4) return false;
        if (words) memcpy(words + done + run[0], at + sizeof run, 4 * (size_t)run[1]);
        done += (size_t)run[0] + run[1];
        at += sizeof run + 4 * (size_t)run[1];
        left -= 4 * (size_t)run[1];
    }
    return done == count && !left;
}

/* The piece's words, for hg_free; null if it is absent or on failure. */
static uint32_t *read_piece(hg_archive *archive, const char *name, uint64_t most_bytes, size_t *bytes) {
    header head;
    const uint8_t *at = find_piece(archive, name, &head);
    if (!at) return NULL;
    if (head.bytes > most_bytes) {
        archive->status = hg_fail(
            HG_ERROR_CAPACITY,
            "the checkpoint's \"%s\" is larger than this scene and device allow: resume on the machine that wrote it",
            name);
        return NULL;
    }
    size_t count = (size_t)(head.bytes + 3) / 4, stored = (size_t)head.stored_bytes;
    if (!unpack_runs(at, stored, NULL, count)) {
        archive->status = fail_damaged(name);
        return NULL;
    }
    uint32_t *words = hg_alloc(count, 4);
    if (words)
        unpack_runs(at, stored, words, count);
    else
        archive->status = hg_fail_memory();
    *bytes = (size_t)head.bytes;
    return words;
}

static uint32_t *scratch(hg_archive *archive, uint64_t bytes) {
    uint32_t *words = hg_alloc((size_t)(bytes + 3) / 4, 4);
    if (!words) archive->status = hg_fail_memory();
    return words;
}

void hg_archive_bytes(hg_archive *archive, const char *name, void *data, size_t bytes) {
    if (archive->status != HG_OK || !bytes) return;
    /* A struct may have grown since it was saved: its new end then keeps its value. */
    uint32_t *words = archive->restoring ? read_piece(archive, name, bytes, &bytes) : scratch(archive, bytes);
    if (words && archive->restoring) memcpy(data, words, bytes);
    if (words && !archive->restoring) write_piece(archive, name, memcpy(words, data, bytes), bytes);
    hg_free(words);
}

void hg_archive_buffer(hg_archive *archive, const char *name, hg_buffer *buffer) {
    if (archive->status != HG_OK || !buffer) return;
    size_t bytes = (size_t)hg_buffer_size(buffer);
    uint32_t *words =
        archive->restoring ? read_piece(archive, name, archive->most_bytes, &bytes) : scratch(archive, bytes);
    if (words && archive->restoring) {
        hg_buffer_resize(buffer, bytes);
        hg_buffer_write(buffer, 0, words, hg_round_up(bytes, 4));
    } else if (words && (archive->status = hg_buffer_read_now(buffer, 0, words, bytes)) == HG_OK) {
        write_piece(archive, name, words, bytes);
    }
    hg_free(words);
}

void hg_archive_texture(hg_archive *archive, const char *name, hg_texture *texture) {
    if (archive->status != HG_OK || !texture) return;
    const hg_texture_desc *desc = hg_texture_describe(texture);
    size_t whole = (size_t)desc->width * desc->height * desc->depth * hg_format_bytes(desc->format), bytes = whole;
    uint32_t *words = archive->restoring ? read_piece(archive, name, whole, &bytes) : scratch(archive, whole);
    if (words && bytes != whole)
        archive->status = fail_damaged(name);
    else if (words && archive->restoring)
        hg_texture_write(texture, 0, words);
    else if (words && (archive->status = hg_texture_read_now(texture, words)) == HG_OK)
        write_piece(archive, name, words, bytes);
    hg_free(words);
}

void *hg_archive_old_piece(hg_archive *archive, const char *name, uint64_t most_bytes, size_t *bytes) {
    return archive->restoring && archive->status == HG_OK ? read_piece(archive, name, most_bytes, bytes) : NULL;
}
