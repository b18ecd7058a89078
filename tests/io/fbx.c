/* FBX, as assimp writes it: text and binary, in its own unit and axes, at rest and skinned. */
#include "io/file.h"
#include "io/load.h"
#include "io/model.h"
#include "support/test.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/scene.h>

/* A right-angled wedge with legs of 100, 200 and 300. */
static const char wedge[] = "v 0 0 0\nv 100 0 0\nv 0 200 0\nv 0 0 300\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

static const char *convert(const char *from, const char *format, const char *name) {
    const struct aiScene *scene = aiImportFile(from, 0);
    assert_non_null(scene);
    const char *path = test_temporary(name);
    assert_int_equal(aiExportScene(scene, format, path, 0), aiReturn_SUCCESS);
    aiReleaseImport(scene);
    return path;
}

static const char *wedge_as(const char *format) {
    const char *source = test_temporary("wedge.obj");
    assert_ok(hg_file_write(source, wedge, strlen(wedge)));
    return convert(source, format, "wedge.fbx");
}

static void assert_wedge(const char *path, hg_vec3 corner) {
    hg_shape *shape;
    assert_ok(hg_model_load_shape(path, &(hg_mesh_request){.path = path, .unit = 1}, &shape));
    hg_bounds bounds = hg_shape_get_bounds(shape);
    assert_near(hg_distance(hg_add(bounds.min, bounds.max), corner), 0, 1e-5 * hg_length(corner));
    assert_int_equal(hg_shape_open_edges(shape), 0);
    assert_near(hg_shape_mass(shape, hg_splat(1)).volume * 6 / fabsf(corner.x * corner.y * corner.z), 1, 1e-4);
    hg_shape_release(shape);
}

/* Changes the one-digit value at the end of the line of a global setting, in a text file. */
static void set_global(const char *path, const char *setting, char digit) {
    char *text;
    size_t size;
    assert_ok(hg_file_read(path, 1 << 20, &text, &size));
    char *value = strchr(strstr(text, setting), '\n');
    while (value[-1] != ' ' && value[-1] != ',') value--;
    *value = digit;
    assert_ok(hg_file_write(path, text, size));
    hg_free(text);
}

TEST(centimetres_become_metres) {
    assert_wedge(wedge_as("fbx"), hg_v3(1, 2, 3));
    const char *text = wedge_as("fbxa");
    assert_wedge(text, hg_v3(1, 2, 3));
    set_global(text, "\"UnitScaleFactor\"", '5');
    assert_wedge(text, hg_v3(5, 10, 15));
}

TEST(a_file_whose_up_is_z_is_stood_upright) {
    const char *text = wedge_as("fbxa");
    set_global(text, "\"UpAxis\"", '2');
    set_global(text, "\"FrontAxis\"", '1');
    hg_model model;
    assert_ok(hg_model_load(text, hg_file_axes(false, 1), &model));
    hg_bounds bounds = HG_BOUNDS_EMPTY;
    for (size_t i = 0; i < model.points.count; i++) bounds = hg_bounds_add(bounds, model.points.items[i]);
    hg_model_free(&model);
    assert_near(hg_distance(hg_bounds_size(bounds), hg_v3(1, 3, 2)), 0, 1e-5);
    assert_near(bounds.max.y, 3, 1e-5);
}

TEST(a_file_that_is_cut_short_is_named) {
    for (int binary = 0; binary < 2; binary++) {
        const char *path = wedge_as(binary ? "fbx" : "fbxa");
        char *data;
        size_t size;
        hg_model model;
        assert_ok(hg_file_read(path, 1 << 20, &data, &size));
        assert_ok(hg_file_write(path, data, size / 2));
        hg_free(data);
        assert_status(hg_model_load(path, hg_file_axes(false, 1), &model), HG_ERROR_IO);
        assert_contains(hg_last_error(), "wedge.fbx");
    }
}

static hg_object_stats running_fox(const char *path, double unit, const char *piece) {
    char text[1024];
    const char *scene = test_temporary("fox.json");
    int length = snprintf(text, sizeof text,
                          "{\"version\": 1, \"objects\": [{\"name\": \"fox\", \"shape\": {\"mesh\": \"%s\", \"unit\": "
                          "%g}, \"solid\": false, \"animation\": {\"clip\": \"3\", \"seconds\": 0.5}}]}",
                          path, unit);
    assert_ok(hg_file_write(scene, text, (size_t)length));
    hg_world *world;
    assert_ok(hg_load_scene(test_device(), scene, &world));
    assert_ok(hg_load_animations(world, scene, false));
    test_advance(world, 0.25); /* At a key: between them FBX follows Euler angles, and glTF arcs. */
    hg_object_stats figures = test_object(world, piece);
    hg_world_destroy(world);
    return figures;
}

TEST(a_skinned_clip_plays_as_it_does_from_gltf) {
    char gltf[HG_PATH_SIZE], fbx[HG_PATH_SIZE];
    assert_non_null(realpath(test_shared_file("meshes/Fox.gltf"), gltf));
    snprintf(fbx, sizeof fbx, "%s", convert(gltf, "fbx", "fox.fbx"));
    static const char *const pieces[] = {"fox", "fox/b_LeftFoot02_018", "fox/b_Tail03_014"};
    for (size_t i = 0; i < HG_COUNT(pieces); i++) {
        hg_object_stats expected = running_fox(gltf, 0.01, pieces[i]), found = running_fox(fbx, 1, pieces[i]);
        assert_near(hg_distance(found.position, expected.position), 0, 0.001);
        assert_near(found.volume / expected.volume, 1, 0.01);
    }
}

TEST_MAIN(cmocka_unit_test(centimetres_become_metres), cmocka_unit_test(a_file_whose_up_is_z_is_stood_upright),
          cmocka_unit_test(a_file_that_is_cut_short_is_named),
          cmocka_unit_test(a_skinned_clip_plays_as_it_does_from_gltf))
