/* Models through assimp: OBJ, STL, PLY, glTF, FBX and the rest. */
#ifndef HG_IO_MODEL_H
#define HG_IO_MODEL_H

#include "geometry/rig.h"
#include "hearthglass/scene.h"

#define HG_MAX_NODE_DEPTH 1000

struct aiScene;
struct aiMesh;
struct aiMatrix4x4;

/* The triangles of a whole file, at rest. */
typedef struct hg_model {
    HG_ARRAY(hg_vec3) points;
    HG_ARRAY(uint32_t) indices;
} hg_model;

/* Release the result with aiReleaseImport. */
hg_status hg_model_import(const char *path, const struct aiScene **scene);
hg_mat4 hg_model_matrix(const struct aiMatrix4x4 *matrix);
/* False when memory is short. */
bool hg_model_add_mesh(hg_model *model, const struct aiMesh *mesh, hg_mat4 matrix);
hg_shape_def hg_model_shape_def(const hg_model *model);

hg_status hg_model_load(const char *path, hg_mat4 axes, hg_model *model);
void hg_model_free(hg_model *model);
hg_status hg_model_load_shape(const char *path, const hg_mesh_request *request, hg_shape **shape);
bool hg_model_is_supported(const char *extension);

#endif
