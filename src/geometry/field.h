/* Shapes on the GPU. Primitives stay analytic; the others become distance fields in one 3D texture, which
 * geometry/shape.wgsl samples. Adding a shape recompiles nothing. */
#ifndef HG_GEOMETRY_FIELD_H
#define HG_GEOMETRY_FIELD_H

#include "geometry/shape.gen.h"
#include "geometry/shape.h"
#include "gpu/gpu.h"

typedef struct hg_fields hg_fields;

/* Keeps the texture bound in `scope`, also when it grows. `resolution` is the most cells along a field's side. */
hg_status hg_fields_create(hg_scope *scope, uint32_t resolution, hg_fields **fields);
void hg_fields_destroy(hg_fields *fields);
/* Describes a shape for kernels. A field is built the first time that its shape is seen; later calls are cheap. */
hg_status hg_fields_get(hg_fields *fields, hg_shape *shape, hg_vec3 scale, wgsl_shape *described);

#endif
