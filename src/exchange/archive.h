/* One function both saves and restores: it visits each piece of state, and the archive copies it out or in.
 * A restore is given a solver just created from the same scene. Errors are sticky, as on the GPU. */
#ifndef HG_EXCHANGE_ARCHIVE_H
#define HG_EXCHANGE_ARCHIVE_H

#include "core/text.h"
#include "gpu/gpu.h"

typedef struct hg_archive {
    bool restoring;
    hg_status status;
    hg_text written;
    const uint8_t *data; /* The pieces to restore. */
    size_t size, cursor;
    uint64_t most_bytes; /* That one buffer may have. */
    const char *owner;   /* Keeps one solver's names apart from another's. */
} hg_archive;

/* Pieces are found by name, so a later release may add some: one that the checkpoint lacks keeps its value. The
 * data must hold no pointer. */
void hg_archive_bytes(hg_archive *archive, const char *name, void *data, size_t bytes);
#define hg_archive_value(archive, name, value) hg_archive_bytes(archive, name, &(value), sizeof(value))
/* Restoring resizes the buffer to the saved size. */
void hg_archive_buffer(hg_archive *archive, const char *name, hg_buffer *buffer);
void hg_archive_texture(hg_archive *archive, const char *name, hg_texture *texture);
/* A checksum stops damage but not forgery, so whatever is restored and then indexes or bounds the host's work is
 * checked. Fails the restore unless `sound`, and says whether all is still well. */
bool hg_archive_check(hg_archive *archive, const char *name, bool sound);
/* The same for `count` bools in a row, each of which must be 0 or 1. */
bool hg_archive_check_flags(hg_archive *archive, const char *name, const bool *flags, size_t count);
void hg_archive_flag(hg_archive *archive, const char *name, bool *flag);
/* For converting a piece that an earlier release wrote: its bytes, for hg_free. Null when saving, or if it is absent.
 */
void *hg_archive_old_piece(hg_archive *archive, const char *name, uint64_t most_bytes, size_t *bytes);

#endif
