/* Both ends of every range pass the check of a scene or are refused by it, and what lies beyond is refused at once. */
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

TEST_MAIN(cmocka_unit_test(each_end_of_each_range_is_accepted_or_refused_by_name))
