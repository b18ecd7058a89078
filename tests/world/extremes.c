/* Scenes that nobody designed: every parameter at both ends of its range, and seeded random mixtures of solvers. */
#include "support/test.h"
#include "world/world.h"

/* A small valid scene for a type or section, on no device. */
static hg_world *world_around(hg_known_type known, hg_object_id *subject) {
    hg_world *world;
    assert_ok(hg_world_create(NULL, &world));
    assert_ok(hg_world_set_quality(world, HG_QUALITY_LOW));
    bool section = known.type->flags & HG_TYPE_SECTION;
    const char *type = !section ? known.type->name : known.owner ? hg_solvers[known.owner]->types[0]->name : "body";
    assert_ok(hg_object_create(world, type, subject));
    if (hg_world_object(world, *subject)->common.shape)
        assert_ok(hg_object_set_vec3(world, *subject, "position", hg_v3(0, 0.3f, 0)));
    if (section) *subject = hg_world_section(world, known.type)->id;
    return world;
}

TEST(each_end_of_each_range_is_accepted_or_refused_by_name) {
    uint32_t accepted = 0, refused = 0;
    hg_known_type known;
    for (uint32_t t = 0; (known = hg_known_type_get(t)).type; t++)
        for (uint32_t i = 0; i < 2 * hg_type_param_count(known.type); i++) {
            const hg_param *param = hg_type_param(known.type, i / 2);
            if (param->kind > HG_PARAM_COLOR && param->kind != HG_PARAM_CHOICE) continue;
            double ends[2];
            hg_param_limits(param, &ends[0], &ends[1]);
            hg_object_id subject;
            hg_world *world = world_around(known, &subject);
            assert_ok(hg_object_set_number(world, subject, param->name, ends[i % 2]));
            assert_status(hg_object_set_number(world, subject, param->name,
                                               ends[i % 2] + (i % 2 ? 1 : -1) * (1 + fabs(ends[i % 2]))),
                          HG_ERROR_INVALID);
            hg_status status = hg_world_check(world);
            assert_true(status == HG_OK || status == HG_ERROR_INVALID || status == HG_ERROR_CAPACITY);
            if (status != HG_OK) assert_true(strlen(hg_last_error()) > 20);
            *(status == HG_OK ? &accepted : &refused) += 1;
            hg_world_destroy(world);
        }
    assert_true(accepted > 1000 && refused > 20);
}

static float between(uint32_t *seed, float low, float high) { return hg_mix(low, high, hg_random(seed)); }

static hg_vec3 within(uint32_t *seed, float low, float high) {
    float x = between(seed, low, high), y = between(seed, low, high);
    return hg_v3(x, y, between(seed, low, high));
}

static void add_random_object(hg_world *world, const char *type, uint32_t *seed) {
    hg_object_id id;
    hg_shape_def def = hg_shape_def_default((hg_shape_kind)between(seed, HG_SHAPE_BOX, HG_SHAPE_SHEET));
    def.dimensions = hg_scale(within(seed, 0.06f, 0.1f), def.kind == HG_SHAPE_BOX ? 2 : 1);
    hg_shape *shape;
    assert_ok(hg_shape_create(&def, &shape));
    assert_ok(hg_object_create(world, type, &id));
    if (strcmp(type, "cloth") != 0) assert_ok(hg_object_set_shape(world, id, shape));
    hg_shape_release(shape);
    assert_ok(hg_object_set_vec3(world, id, "position", within(seed, 0.15f, 0.45f)));
    assert_ok(hg_object_set_vec3(world, id, "angles", within(seed, 0, 360)));
    assert_ok(hg_object_set_vec3(world, id, "velocity", within(seed, -2, 2)));
    assert_ok(hg_object_set_number(world, id, "density", between(seed, 200, 3000)));
}

/* The objects are placed with no regard for each other, so most start overlapping. */
TEST(random_scenes_stay_finite) {
    static const char *const types[] = {"collider", "body", "cloth", "soft", "jelly", "mpm", "liquid", "burner"};
    for (uint32_t scene = 0; scene < HG_COUNT(types); scene++) {
        hg_world *world = test_world("{'version': 1, 'fire': {'cell': 0.075, 'bounds': [[0, 0, 0], [0.6, 0.6, 0.6]]}, "
                                     "'mpm': {'cell': 0.05, 'bounds': [[0, 0, 0], [0.6, 0.6, 0.6]]},"
                                     "'liquid': {'cell': 0.05, 'bounds': [[0, 0, 0], [0.6, 0.6, 0.6]]}}");
        uint32_t seed = scene;
        add_random_object(world, types[scene], &seed);
        for (int i = 0; i < 2; i++) add_random_object(world, types[hg_scramble(seed) % HG_COUNT(types)], &seed);
        test_advance(world, 0.1);
        assert_near(test_figure(world, "faults.non_finite"), 0, 0);
        for (hg_object_id id = {HG_FIRST_OBJECT_SLOT - 1}; (id = hg_object_next(world, id)).index;)
            assert_between(hg_length(test_object(world, hg_object_name(hg_world_object(world, id))).position), 0, 2);
        hg_world_destroy(world);
    }
}

TEST_MAIN(cmocka_unit_test(each_end_of_each_range_is_accepted_or_refused_by_name),
          cmocka_unit_test(random_scenes_stay_finite))
