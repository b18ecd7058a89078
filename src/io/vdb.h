/* Gas as OpenVDB grids. */
#ifndef HG_IO_VDB_H
#define HG_IO_VDB_H

#include "exchange/volume.h"

/* False in the portable build, which has neither OpenVDB nor OpenEXR. */
extern const bool hg_has_large_formats;

enum { HG_VDB_DENSITY = 1, HG_VDB_TEMPERATURE = 2, HG_VDB_FLAME = 4, HG_VDB_VELOCITY = 8, HG_VDB_GLOW = 16 };

typedef struct hg_vdb_volume {
    hg_volume_view view;
    /* The view's table and textures, read back. With a null table the grids are empty. */
    const uint32_t *table;
    const uint16_t *state, *smooth, *flow;
    uint32_t texels[2]; /* The textures' width and height. */
    hg_mat4 to_file;    /* From the world's axes and metres to the file's. */
    uint32_t grids;     /* HG_VDB_ flags. */
    const char *velocity_name;
    double fps, time;
} hg_vdb_volume;

hg_status hg_vdb_write(const char *path, const hg_vdb_volume *volume);

#endif
