/* What particles show besides their bulk: white water, lone drops, and trimmed sides. */
#include "render/support/studio.h"

#define RADIUS 0.1f

static const hg_vec3 origin = {0, 0, 0};

/* One particle of black water, lit from behind the camera. `company` is the alpha of its colour. */
static studio *draw_drop(uint32_t company, float foam, float sky, hg_bounds walls) {
    studio *set = studio_create(64, 64);
    studio_sun(set, sky, hg_v3(0, 0.3f, 1), sky > 0 ? 0.01f : 3);
    studio_look(set, hg_v3(0, 0, 5), origin, 1);
    wgsl_view_particle drop = {
        .radius = RADIUS, .id = 7, .color = company << 24, .kind = WGSL_PARTICLE_WATER, .value = foam};
    hg_particle_view view = {.particles = studio_span(set, &drop, 1, sizeof drop),
                             .kinds = 1u << WGSL_PARTICLE_WATER,
                             .radius = RADIUS,
                             .bounds = {hg_splat(-0.5f), hg_splat(0.5f)},
                             .walls = walls};
    assert_true(hg_array_push(set->views.particles, view));
    studio_draw(set);
    return set;
}

/* The area in square metres that differs from the corner of the picture. */
static double covered(studio *set) {
    int count = 0;
    for (int i = 0; i < 64 * 64; i++) count += fabsf(set->pixels[i].y - set->pixels[0].y) > 0.2f;
    studio_destroy(set);
    return count / (64.0 * 64);
}

static const hg_bounds no_walls = {{0, 0, 0}, {0, 0, 0}};

TEST(a_lone_drop_is_small_and_a_buried_one_is_not_drawn) {
    double ball = HG_PI * pow(1.75 * RADIUS, 2);
    assert_near(covered(draw_drop(255, 0, 1, no_walls)), ball, 0.1 * ball);
    assert_between(covered(draw_drop(1, 0, 1, no_walls)), 0.02 * ball, 0.3 * ball);
    assert_near(covered(draw_drop(0, 0, 1, no_walls)), 0, 0);
}

TEST(a_wall_trims_the_fluid) {
    double ball = HG_PI * pow(1.75 * RADIUS, 2);
    assert_near(covered(draw_drop(255, 0, 1, (hg_bounds){{0, -1, -1}, {1, 1, 1}})), ball / 2, 0.05 * ball);
}

TEST(foam_is_drawn_as_lit_specks) {
    assert_near(covered(draw_drop(1, 0, 0, no_walls)), 0, 0.001);
    assert_true(covered(draw_drop(1, 1, 0, no_walls)) > 0.01);
}

TEST_MAIN(cmocka_unit_test(a_lone_drop_is_small_and_a_buried_one_is_not_drawn),
          cmocka_unit_test(a_wall_trims_the_fluid), cmocka_unit_test(foam_is_drawn_as_lit_specks))
