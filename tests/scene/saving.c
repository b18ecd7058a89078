/* What is saved loads again as the same scene. */
#include "scene/json.h"
#include "support/test.h"

/* Stands in for a mesh file with one triangle, and counts its calls. */
static hg_status load_triangle(void *context, const hg_mesh_request *request, hg_shape **shape, char *message,
                               size_t message_size) {
    ++*(int *)context;
    if (strcmp(request->path, "models/teapot.obj") != 0) {
        snprintf(message, message_size, "no such file");
        return HG_ERROR_IO;
    }
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_MESH);
    def.points = (hg_vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    def.indices = (uint32_t[]){0, 1, 2};
    def.point_count = 3;
    def.triangle_count = 1;
    def.source = request->path;
    def.source_unit = request->unit;
    def.source_z_up = request->z_up;
    return hg_shape_create(&def, shape);
}

static int mesh_loads;

/* In these scenes ' stands for ". */
static hg_status load(const char *scene, bool quoted, hg_world **world) {
    char *text = hg_duplicate_text(scene);
    for (char *c = text; *c && !quoted; c++) *c = *c == '\'' ? '"' : *c;
    hg_scene_def def = hg_scene_def_default();
    def.text = text;
    def.length = strlen(text);
    def.load_mesh = load_triangle;
    def.context = &mesh_loads;
    hg_status status = hg_scene_load(NULL, &def, world);
    hg_free(text);
    return status;
}

/* Destroys the world, and returns its text after checking that this loads and saves unchanged. */
static char *round_trip(hg_world *world) {
    char *first, *second;
    assert_ok(hg_scene_save(world, &first));
    hg_world_destroy(world);
    assert_ok(load(first, true, &world));
    assert_ok(hg_scene_save(world, &second));
    hg_world_destroy(world);
    assert_string_equal(first, second);
    hg_free(second);
    return first;
}

TEST(keys_tiers_and_shapes_survive) {
    hg_world *world;
    assert_ok(load("{'version': 1, 'objects': ["
                   "{'name': 'a', 'position': {'keys': [[0, 0], [1.5, [1, 2, 3], 'step']], 'easing': 'smooth'},"
                   " 'friction': {'tiers': [0.1, 0.2, 0.3, 0.4]}, 'look': {'color': '#808080'}},"
                   "{'name': 'hand', 'transient': true},"
                   "{'shape': {'sheet': [1, 2]}}, {'shape': {'lathe': [[0, 0], [1, 0], [0, 1]]}},"
                   "{'shape': {'hull': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}},"
                   "{'shape': {'mesh': {'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0]], 'triangles': [[0, 1, 2]]}}},"
                   "{'shape': {'blend': [{'shape': {'box': 1}, 'angles': [0, 30, 0]}, {'shape': {'capsule': [0.2, 1]},"
                   " 'position': [0.5, 0, 0], 'scale': 2, 'subtract': true}], 'smoothing': 0.1}}],"
                   "'probes': [{'name': 'p', 'field': 'pressure'}]}",
                   false, &world));
    double color[HG_PARAM_MAX_VALUES];
    assert_ok(hg_object_get(world, test_find(world, "a"), "look.color", color));
    assert_near(color[1], 0.21586, 1e-5);
    char *json = round_trip(world);
    assert_contains(json, "{\"keys\": [[0, [0, 0, 0], \"smooth\"], [1.5, [1, 2, 3], \"step\"]]}");
    assert_contains(json, "{\"tiers\": [0.1, 0.2, 0.3, 0.4]}");
    assert_contains(json, "{\"sheet\": [1, 2]}");
    assert_contains(json, "\"triangles\": [[0, 1, 2]]");
    assert_contains(json, "\"subtract\": true}], \"smoothing\": 0.1}");
    assert_contains(json, "\"probes\": [\n    {\"name\": \"p\", \"field\": \"pressure\"}");
    assert_null(strstr(json, "hand"));
    assert_null(strstr(json, "gravity"));
    hg_free(json);
}

TEST(a_mesh_file_is_loaded_once_however_its_path_is_written) {
    hg_world *world;
    mesh_loads = 0;
    assert_ok(load("{'version': 1, 'objects': [{'shape': {'mesh': 'models/teapot.obj', 'unit': 'cm', 'up': 'Z'}},"
                   "{'shape': {'mesh': 'models\\\\teapot.obj', 'unit': 0.01, 'up': 'z'}},"
                   "{'shape': {'mesh': 'models\\teapot.obj', 'unit': 0.01, 'up': 'z'}}]}",
                   false, &world));
    assert_int_equal(mesh_loads, 1);
    char *json = round_trip(world);
    assert_contains(json, "{\"mesh\": \"models/teapot.obj\", \"unit\": 0.01, \"up\": \"z\"}");
    hg_free(json);
    assert_status(load("{'version': 1, 'objects': [\n{'shape': {'mesh': 'gone.obj'}}]}", false, &world), HG_ERROR_IO);
    assert_contains(hg_last_error(), "scene:2:");
    assert_contains(hg_last_error(), "\"gone.obj\": no such file");
}

TEST(every_built_in_scene_survives) {
    for (uint32_t i = 0; hg_scene_builtin_name(i); i++) {
        hg_world *world;
        assert_true(!i || strcmp(hg_scene_builtin_name(i - 1), hg_scene_builtin_name(i)) < 0);
        assert_ok(hg_scene_load_builtin(NULL, hg_scene_builtin_name(i), &world));
        hg_free(round_trip(world));
    }
    hg_world *world;
    assert_status(hg_scene_load_builtin(NULL, "no such scene", &world), HG_ERROR_UNKNOWN);
    assert_null(hg_scene_builtin_text("no such scene"));
}

TEST(the_schema_is_json_and_carries_the_tables) {
    char *schema;
    assert_ok(hg_scene_schema(&schema));
    hg_arena arena = {0};
    const hg_json *root;
    uint32_t line;
    assert_ok(hg_json_parse(schema, strlen(schema), &arena, &root, &line));
    const hg_json *world = hg_json_get(hg_json_get(root, "properties"), "world");
    const hg_json *plain = hg_json_get(hg_json_get(hg_json_get(world, "properties"), "rate"), "anyOf") + 1;
    hg_param_info rate = {.size = sizeof rate};
    assert_ok(hg_param_find("world", "rate", &rate));
    assert_near(hg_json_get(plain, "maximum")->number, rate.max, 0);
    assert_non_null(hg_json_get(hg_json_get(root, "definitions"), "object-collider"));
    hg_arena_release(&arena);
    hg_free(schema);
}

TEST_MAIN(cmocka_unit_test(keys_tiers_and_shapes_survive),
          cmocka_unit_test(a_mesh_file_is_loaded_once_however_its_path_is_written),
          cmocka_unit_test(every_built_in_scene_survives), cmocka_unit_test(the_schema_is_json_and_carries_the_tables))
