/* Objects, parameters, keyframes and colliders, through the public interface. */
#include "support/test.h"
#include "world/world.h"

#include <locale.h>

static size_t field_size(const hg_param *param) {
    if (param->kind == HG_PARAM_BOOL) return sizeof(bool);
    return hg_param_value_count(param) ? 4 * hg_param_value_count(param) : sizeof(void *);
}

TEST(every_row_suits_its_field_and_describes_itself) {
    hg_known_type known;
    for (uint32_t t = 0; (known = hg_known_type_get(t)).type; t++) {
        assert_true(hg_type_param_count(known.type) <= HG_MAX_PARAMS);
        for (uint32_t i = 0; i < hg_type_param_count(known.type); i++) {
            const hg_param *param = hg_type_param(known.type, i);
            double checked[HG_PARAM_MAX_VALUES];
            bool sound = param->field_size == field_size(param) && param->help && param->group &&
                         hg_type_find_param(known.type, param->name) == (int32_t)i;
            if (!sound)
                fail_msg("%s.%s has the wrong size, no help or group, or a twin", known.type->name, param->name);
            if (hg_param_value_count(param))
                assert_ok(hg_param_check(param, param->value, hg_param_value_count(param), checked));
        }
    }
}

TEST(bad_values_and_stale_ids_are_named) {
    hg_world *world;
    hg_object_id id, other;
    assert_ok(hg_world_create(NULL, &world));
    assert_status(hg_object_create(world, "colider", &id), HG_ERROR_UNKNOWN);
    assert_contains(hg_last_error(), "\"collider\"");
    assert_ok(hg_object_create(world, "Collider", &id));
    assert_status(hg_object_set_number(world, id, "friction", -1), HG_ERROR_INVALID);
    assert_contains(hg_last_error(), "from 0 to 10");
    assert_status(hg_object_set_number(world, id, "friction", NAN), HG_ERROR_INVALID);
    assert_status(hg_object_set(world, id, "position", (double[]){1, 2}, 2), HG_ERROR_INVALID);
    assert_status(hg_object_set_keys(world, id, "density", &(hg_key){0, {1}}, 1), HG_ERROR_INVALID);
    assert_ok(hg_object_set_text(world, id, "name", "wall"));
    assert_ok(hg_object_create(world, "collider", &other));
    assert_status(hg_object_set_text(world, other, "name", "WALL"), HG_ERROR_INVALID);
    assert_ok(hg_object_destroy(world, id));
    for (int i = 0; i < 600; i++) { /* Enough for its slot to be used again. */
        assert_ok(hg_object_destroy(world, other));
        assert_ok(hg_object_create(world, "collider", &other));
        assert_status(hg_object_set_number(world, id, "friction", 1), HG_ERROR_STALE);
    }
    assert_ok(hg_object_set_text(world, other, "name", "wall"));
    assert_status(hg_world_step(world), HG_ERROR_NO_DEVICE);
    hg_world_destroy(world);
}

TEST(structs_of_other_releases_are_read_as_far_as_they_go) {
    struct {
        hg_type_info known;
        uint64_t later;
    } newer = {.known.size = sizeof newer, .later = 7};
    assert_ok(hg_type_find("probe", &newer.known));
    assert_int_equal(newer.later, 7);
    hg_type_info older = {.size = offsetof(hg_type_info, help)};
    assert_ok(hg_type_find("probe", &older));
    assert_string_equal(older.name, "probe");
    assert_null(older.help);
    assert_status(hg_type_find("probe", &(hg_type_info){0}), HG_ERROR_INVALID);
}

TEST(keyframes_move_a_collider_with_their_easing) {
    hg_world *world =
        test_world("{'version': 1, 'objects': [{'name': 'a', 'position': {'keys': [[0.5, [0, 0, 0]], [1.5, [2, 0, 0], "
                   "'smooth'], [2.5, [2, 4, 0]]]}},"
                   "{'name': 'b', 'velocity': [0, 0, 1], 'spin': [0, 45, 0], 'shape': {'box': [2, 1, 0.5]}}]}");
    test_advance(world, 1);
    assert_near(test_object(world, "a").position.x, 1, 1e-5);
    assert_near(test_object(world, "a").velocity.x, 2, 1e-3);
    test_advance(world, 0.75);
    assert_near(test_object(world, "a").position.y, 4 * 0.15625, 1e-5);
    test_advance(world, 0.25);
    assert_near(test_object(world, "b").position.z, 2, 1e-4);
    assert_near(hg_bounds_size(test_object(world, "b").bounds).z, 2, 1e-3);
    assert_ok(hg_world_reset(world));
    assert_near(test_object(world, "a").position.x + test_object(world, "b").position.z, 0, 0);
    hg_world_destroy(world);
}

TEST(an_edit_sweeps_a_collider_and_wakes_the_world) {
    hg_world *world = test_world("{'version': 1, 'objects': [{'name': 'a'}]}");
    const wgsl_proxy *proxy;
    test_advance(world, 0.2);
    assert_true(hg_world_is_asleep(world));
    assert_ok(hg_object_set_vec3(world, test_find(world, "a"), "position", hg_v3(0.1f, 0, 0)));
    assert_ok(hg_world_prepare(world));
    assert_false(hg_world_is_asleep(world));
    assert_int_equal(hg_exchange_colliders(world->exchange, &proxy), 1);
    assert_near(proxy->position.x, 0, 0);
    assert_near(proxy->velocity.x, 6, 1e-4);
    assert_ok(hg_world_advance(world, 1));
    hg_exchange_colliders(world->exchange, &proxy);
    assert_near(proxy->position.x, 0.1, 1e-7);
    assert_near(proxy->velocity.x, 0, 0);
    assert_ok(hg_world_set_number(world, "world.seed", 9));
    assert_true(hg_world_needs_reset(world));
    hg_world_destroy(world);
}

/* The lists of nearby proxies must give what trying every collider does. */
TEST(kernels_find_the_nearest_of_many_solids) {
    static const char source[] = "#include \"exchange/solids.wgsl\"\n"
                                 "var<storage, read_write> points: array<vec4f>;\n"
                                 "@compute @workgroup_size(64) fn nearest(@builtin(global_invocation_id) id: vec3u) {\n"
                                 "    points[id.x].w = nearest_solid(points[id.x].xyz, 0.0, ALL_OWNERS).distance;\n"
                                 "}\n";
    hg_world *world = test_world("{'version': 1, 'objects': [{'name': 'many', 'shape': {'box': [0.1, 0.3, 0.2]},"
                                 "'repeat': {'count': [5, 4, 5], 'gap': 0.2, 'jitter': 0.1, 'tumble': 90}}]}");
    hg_bounds box = {{-1, 0, -1}, {1, 2, 1}};
    assert_ok(hg_world_prepare(world));
    hg_exchange_watch(world->exchange, box, 0.1f);
    assert_ok(hg_world_advance(world, 1));
    assert_true(world->exchange->solids.cells[0] > 1);
    hg_vec4 points[1024];
    uint32_t seed = 1, near_count = 0;
    for (size_t i = 0; i < HG_COUNT(points); i++)
        points[i] = (hg_vec4){2 * hg_random(&seed) - 1, 2 * hg_random(&seed), 2 * hg_random(&seed) - 1};
    hg_gpu_add_source(test_device(), "nearest.wgsl", source);
    hg_buffer *buffer = hg_buffer_create(world->exchange->scope, "points", sizeof points);
    hg_buffer_write(buffer, 0, points, sizeof points);
    hg_dispatch(world->exchange->scope, "nearest.wgsl:nearest", HG_COUNT(points) / 64);
    assert_ok(hg_buffer_read_now(buffer, 0, points, sizeof points));
    const hg_object *many = hg_world_object(world, test_find(world, "many"));
    for (size_t i = 0; i < HG_COUNT(points); i++) {
        float least = INFINITY;
        for (uint32_t copy = 0; copy < many->copy_count; copy++)
            least = fminf(least, hg_shape_distance(many->common.shape, hg_splat(1),
                                                   hg_pose_unapply(hg_object_pose(many, copy), hg_xyz(points[i]))));
        assert_near(fminf(points[i].w, 0.1f), fminf(least, 0.1f), 1e-5);
        near_count += least < 0.1f;
    }
    assert_true(near_count > 200);
    hg_world_destroy(world);
}

static char *saved_statistics(void) {
    hg_world *world = test_world("{'version': 1, 'objects': [{'position': [0.5, 1.25e-7, 0]}]}");
    hg_stats *stats;
    char *json;
    assert_ok(hg_stats_read(world, 0, &stats));
    assert_ok(hg_stats_to_json(stats, 1, &json));
    hg_stats_destroy(stats);
    hg_world_destroy(world);
    return json;
}

TEST(a_decimal_comma_in_the_hosts_locale_changes_nothing) {
    char *plain = saved_statistics(), command[1200];
    assert_contains(plain, "[0.5, 1.25e-07, 0]");
    /* Few machines have a German locale installed, so one is compiled from a definition of its numbers alone. */
    const char *definition = test_temporary("numbers"), *compiled = test_temporary("comma");
    FILE *file = fopen(definition, "w");
    assert_non_null(file);
    fputs("LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n", file);
    fclose(file);
    snprintf(command, sizeof command, "localedef -c -i '%s' '%s' >/dev/null 2>&1", definition, compiled);
    bool tried = system(command) != -1; /* NOLINT(bugprone-command-processor) */
    setenv("LOCPATH", test_temporary(""), 1);
    if (!tried || !setlocale(LC_NUMERIC, "comma")) {
        hg_free(plain);
        print_message("Skipped: localedef could not make a locale with a decimal comma.\n");
        skip();
        return;
    }
    char *german = saved_statistics();
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_NUMERIC, "C");
    assert_string_equal(plain, german);
    hg_free(plain);
    hg_free(german);
}

TEST_MAIN(cmocka_unit_test(every_row_suits_its_field_and_describes_itself),
          cmocka_unit_test(bad_values_and_stale_ids_are_named),
          cmocka_unit_test(structs_of_other_releases_are_read_as_far_as_they_go),
          cmocka_unit_test(keyframes_move_a_collider_with_their_easing),
          cmocka_unit_test(an_edit_sweeps_a_collider_and_wakes_the_world),
          cmocka_unit_test(kernels_find_the_nearest_of_many_solids),
          cmocka_unit_test(a_decimal_comma_in_the_hosts_locale_changes_nothing))
