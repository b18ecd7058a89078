/* Turns entry points in our dialect of WGSL (docs/architecture.md) into one standard module. */
#ifndef HG_GPU_LINK_H
#define HG_GPU_LINK_H

#include "core/files.h"
#include "gpu/backend.h"
#include "gpu/source.h"

#define HG_MAX_SLOTS 48
#define HG_MAX_CONSTANTS 32

/* Parsed files. Zeroed, it knows the embedded ones. */
typedef struct hg_library {
    hg_map sources;
    HG_ARRAY(hg_file) added;
} hg_library;

/* A resource that the entry points reach. Its binding number is its index. */
typedef struct hg_slot {
    const hg_declaration *declaration;
    uint64_t name;
    hg_backend_slot layout;
} hg_slot;

typedef struct hg_program {
    char *name;
    char entries[2][64];
    HG_ARRAY(const hg_declaration *) declarations;
    hg_slot slots[HG_MAX_SLOTS];
    uint64_t constants[HG_MAX_CONSTANTS]; /* The names of its overrides. */
    uint32_t slot_count, constant_count;
} hg_program;

hg_status hg_library_get(hg_library *library, const char *path, const hg_source **source);
void hg_library_clear(hg_library *library);

/* `name` is "file:entry" or "file:entry:entry". */
hg_status hg_link(hg_library *library, const char *name, hg_program **program);
void hg_program_destroy(hg_program *program);
/* The module's text, for hg_free. There is a value for each constant; NaN keeps its default. */
hg_status hg_program_write(const hg_program *program, const double *constants, char **text);

#endif
