/* Stands in for the formats whose libraries are too large for the portable build. */
#include "io/image.h"
#include "io/vdb.h"

const bool hg_has_large_formats = false;

static hg_status fail_absent(const char *path) {
    return hg_fail(HG_ERROR_IO, "%s: the portable build has no OpenEXR or OpenVDB; use the one that `make` builds",
                   path);
}

hg_status hg_exr_write(const char *path, hg_image image) {
    (void)image;
    return fail_absent(path);
}

hg_status hg_exr_read(const char *path, hg_image *image) {
    (void)image;
    return fail_absent(path);
}

hg_status hg_vdb_write(const char *path, const hg_vdb_volume *volume) {
    (void)volume;
    return fail_absent(path);
}
