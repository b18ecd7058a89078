#include "io/model.h"

#include "io/file.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

bool hg_model_is_supported(const char *extension) {
    static const char *const known[] = {"obj", "stl", "ply", "gltf", "glb", "fbx", "dae", "3mf", "off", "3ds"};
    for (size_t i = 0; i < HG_COUNT(known); i++)
        if (hg_same_name(extension, known[i])) return true;
    return false;
}

static double ply_type_bytes(const char *type) {
    return strstr(type, "char") || strstr(type, "8")      ? 1
           : strstr(type, "short") || strstr(type, "16")  ? 2
           : strstr(type, "double") || strstr(type, "64") ? 8
                                                          : 4;
}

/* Whether the body is as long as the header promises, if every face is a triangle. */
static bool is_whole_ply(char *data, size_t size) {
    char *end = strstr(data, "end_header"), first[32], second[32];
    if (!end) return false;
    double count = 0, records = 0, bytes = 0, lines = 0;
    for (const char *line = data; line < end; line += strcspn(line, "\n") + 1) {
        if (sscanf(line, "element %31s %31s", first, second) == 2)
            records += count = strtod(second, NULL);
        else if (sscanf(line, "property list %31s %31s", first, second) == 2)
            bytes += count * (ply_type_bytes(first) + 3 * ply_type_bytes(second));
        else if (sscanf(line, "property %31s", first) == 1)
            bytes += count * ply_type_bytes(first);
    }
    *end = 0;
    if (!strstr(data, "format ascii")) return (double)(data + size - end) >= bytes + sizeof "end_header";
    for (const char *at = end; at < data + size; at++) lines += *at == '\n';
    return lines >= records;
}

/* A binary file may start with "solid" too, but has zero bytes; assimp checks the length of those. */
static bool is_whole_stl(char *data, size_t size) {
    return strlen(data) < size || !strstr(data, "facet") || strstr(data, "endsolid");
}

/* assimp makes up, or leaves out, what these two formats lack when they are cut short. */
static hg_status check_whole(const char *path) {
    bool ply = hg_same_name(hg_path_extension(path), "ply");
    if (!ply && !hg_same_name(hg_path_extension(path), "stl")) return HG_OK;
    char *data;
    size_t size;
    HG_TRY(hg_file_read(path, (size_t)1 << 31, &data, &size));
    bool whole = (ply ? is_whole_ply : is_whole_stl)(data, size);
    hg_free(data);
    return whole ? HG_OK : hg_fail(HG_ERROR_IO, "cannot read %s: it is cut short; copy or export it again", path);
}

hg_status hg_model_import(const char *path, const struct aiScene **scene) {
    FILE *file = fopen(path, "rb");
    if (!file) return hg_file_fail("read", path);
    fclose(file);
    if (!hg_model_is_supported(hg_path_extension(path)))
        return hg_fail(HG_ERROR_IO,
                       "cannot read %s: its format is not supported; export it as OBJ, STL, PLY, glTF or FBX", path);
    HG_TRY(check_whole(path));
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    /* The global scale turns FBX's own unit, usually the centimetre, into metres. */
    *scene = aiImportFileExWithProperties(
        path, aiProcess_Triangulate | aiProcess_ValidateDataStructure | aiProcess_GlobalScale, NULL, options);
    aiReleasePropertyStore(options);
    if (*scene && (*scene)->mRootNode) return HG_OK;
    aiReleaseImport(*scene);
    *scene = NULL;
    return hg_fail(HG_ERROR_IO, "cannot read %s: it is damaged or cut short (%s); copy or export it again", path,
                   aiGetErrorString());
}

hg_mat4 hg_model_matrix(const struct aiMatrix4x4 *m) {
    return (hg_mat4){{m->a1, m->b1, m->c1, m->d1, m->a2, m->b2, m->c2, m->d2, m->a3, m->b3, m->c3, m->d3, m->a4, m->b4,
                      m->c4, m->d4}};
}

bool hg_model_add_mesh(hg_model *model, const struct aiMesh *mesh, hg_mat4 matrix) {
    size_t first = model->points.count;
    if (!hg_array_reserve(model->points, first + mesh->mNumVertices) ||
        !hg_array_reserve(model->indices, model->indices.count + 3 * (size_t)mesh->mNumFaces))
        return false;
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        model->points.items[model->points.count++] =
            hg_mat4_project(matrix, hg_v3(mesh->mVertices[i].x, mesh->mVertices[i].y, mesh->mVertices[i].z));
    const float *m = matrix.m;
    bool mirrored = hg_dot(hg_cross(hg_v3(m[0], m[1], m[2]), hg_v3(m[4], m[5], m[6])), hg_v3(m[8], m[9], m[10])) < 0;
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        for (unsigned corner = 0; corner < 3 && face->mNumIndices == 3; corner++)
            model->indices.items[model->indices.count++] =
                (uint32_t)first + face->mIndices[mirrored ? 2 - corner : corner];
    return true;
}

static bool add_node(hg_model *model, const struct aiScene *scene, const struct aiNode *node, hg_mat4 matrix,
                     int depth) {
    matrix = hg_mat4_mul(matrix, hg_model_matrix(&node->mTransformation));
    bool added = true;
    for (unsigned i = 0; i < node->mNumMeshes && added; i++)
        added = hg_model_add_mesh(model, scene->mMeshes[node->mMeshes[i]], matrix);
    for (unsigned i = 0; i < node->mNumChildren && added && depth < HG_MAX_NODE_DEPTH; i++)
        added = add_node(model, scene, node->mChildren[i], matrix, depth + 1);
    return added;
}

static hg_status check_model(const char *path, const hg_model *model) {
    if (!model->indices.count)
        return hg_fail(HG_ERROR_IO, "cannot use %s: it has no triangles; export it with its faces", path);
    for (size_t i = 0; i < model->indices.count; i++)
        if (!hg_finite3(model->points.items[model->indices.items[i]]))
            return hg_fail(HG_ERROR_IO, "cannot use %s: a vertex is not a finite number; export it again", path);
    return HG_OK;
}

hg_status hg_model_load(const char *path, hg_mat4 axes, hg_model *model) {
    const struct aiScene *scene;
    *model = (hg_model){0};
    HG_TRY(hg_model_import(path, &scene));
    hg_status status = add_node(model, scene, scene->mRootNode, axes, 0) ? check_model(path, model) : hg_fail_memory();
    aiReleaseImport(scene);
    if (status != HG_OK) hg_model_free(model);
    return status;
}

void hg_model_free(hg_model *model) {
    hg_free(model->points.items);
    hg_free(model->indices.items);
    *model = (hg_model){0};
}

hg_shape_def hg_model_shape_def(const hg_model *model) {
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_MESH);
    def.points = model->points.items;
    def.point_count = (uint32_t)model->points.count;
    def.indices = model->indices.items;
    def.triangle_count = (uint32_t)(model->indices.count / 3);
    return def;
}

hg_status hg_model_load_shape(const char *path, const hg_mesh_request *request, hg_shape **shape) {
    hg_model model;
    HG_TRY(hg_model_load(path, hg_file_axes(request->z_up, request->unit), &model));
    hg_shape_def def = hg_model_shape_def(&model);
    def.source = request->path;
    def.source_unit = request->unit;
    def.source_z_up = request->z_up;
    hg_status status = hg_shape_create(&def, shape);
    hg_model_free(&model);
    return status;
}
