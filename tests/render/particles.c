/* What particles show besides their bulk: white water, lone drops, ripples, and trimmed sides. */
#include "render/support/studio.h"

#include <string.h>

#define RADIUS 0.1f

static const hg_vec3 origin = {0, 0, 0};

/* Black water, lit from behind the camera. `company` is the alpha of a particle's colour. */
static wgsl_view_particle drop_of(uint32_t company, float foam) {
    return (wgsl_view_particle){
        .radius = RADIUS, .id = 7, .color = company << 24, .kind = WGSL_PARTICLE_WATER, .value = foam};
}

static studio *draw_water(const wgsl_view_particle *drops, uint32_t count, float sky, hg_bounds walls) {
    studio *set = studio_create(64, 64);
    studio_sun(set, sky, hg_v3(0, 0.3f, 1), sky > 0 ? 0.01f : 3);
    studio_look(set, hg_v3(0, 0, 5), origin, 1);
    hg_particle_view view = {.particles = studio_span(set, drops, count, sizeof *drops),
                             .kinds = 1u << WGSL_PARTICLE_WATER,
                             .radius = RADIUS,
                             .bounds = {hg_splat(-0.5f), hg_splat(0.5f)},
                             .walls = walls};
    assert_true(hg_array_push(set->views.particles, view));
    studio_draw(set);
    return set;
}

static studio *draw_drop(uint32_t company, float foam, float sky, hg_bounds walls) {
    wgsl_view_particle drop = drop_of(company, foam);
    return draw_water(&drop, 1, sky, walls);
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

TEST(a_drop_is_drawn_out_only_by_speed_across_the_view) {
    wgsl_view_particle drop = drop_of(100, 0);
    double still = covered(draw_water(&drop, 1, 1, no_walls));
    drop.velocity = hg_v3(1.5f, 2, 0);
    assert_between(covered(draw_water(&drop, 1, 1, no_walls)), 1.6 * still, 2.2 * still);
    drop.velocity = hg_v3(0, 0, 2.5f);
    assert_near(covered(draw_water(&drop, 1, 1, no_walls)), still, 0.1 * still);
}

TEST(the_notches_between_two_balls_are_filled) {
    wgsl_view_particle pair[] = {drop_of(255, 0), drop_of(255, 0)};
    const double ball = 1.75 * RADIUS, half = 1.5 * RADIUS;
    pair[0].position.x = (float)-half;
    pair[1].position.x = (float)half;
    double both = 2 * ball * ball * (HG_PI - acos(half / ball)) + 2 * half * sqrt(ball * ball - half * half);
    double hull = HG_PI * ball * ball + 4 * half * ball;
    assert_between(covered(draw_water(pair, 2, 1, no_walls)), both + 0.3 * (hull - both), hull);
}

TEST(a_wall_trims_the_fluid) {
    double ball = HG_PI * pow(1.75 * RADIUS, 2);
    assert_near(covered(draw_drop(255, 0, 1, (hg_bounds){{0, -1, -1}, {1, 1, 1}})), ball / 2, 0.05 * ball);
}

TEST(foam_is_drawn_as_lit_specks) {
    assert_near(covered(draw_drop(1, 0, 0, no_walls)), 0, 0.001);
    /* Spray is a veil: it hides a part of what its particle would. */
    double particle = HG_PI * RADIUS * RADIUS;
    assert_between(covered(draw_drop(1, 1, 0, no_walls)), 0.06 * particle, 0.5 * particle);
}

TEST(spray_stays_within_the_walls) {
    studio *set = draw_drop(1, 1, 0, (hg_bounds){{-RADIUS, -2, -2}, {2, 2, 2}});
    for (int i = 0; i < 64 * 64; i++)
        if (i % 64 < 32 - 64 * RADIUS) assert_near(set->pixels[i].y, set->pixels[0].y, 0.01);
    assert_true(covered(set) > 0.06 * HG_PI * RADIUS * RADIUS);
}

/* The most that the middle of a sheet changes when only the clock moves on. It mirrors the edge of a bright sky. */
static float shimmer(uint32_t kind, float speed, double seconds, hg_bounds walls) {
    wgsl_view_particle sheet[15 * 15];
    for (int row = 0; row < 15; row++)
        for (int column = 0; column < 15; column++) {
            wgsl_view_particle *drop = &sheet[15 * row + column];
            *drop = drop_of(255, 0);
            drop->kind = kind;
            drop->position = hg_v3(RADIUS * (float)(column - 7), RADIUS * (float)(row - 7), 0);
            drop->velocity.z = speed;
        }
    studio *set = draw_water(sheet, HG_COUNT(sheet), 1, walls);
    studio_sky(set, 10, 0);
    studio_draw(set);
    static hg_vec4 before[64 * 64];
    memcpy(before, set->pixels, sizeof before);
    set->views.time += seconds;
    studio_draw(set);
    float most = 0;
    for (int i = 0; i < 64 * 64; i++) most = fmaxf(most, fabsf(set->pixels[i].y - before[i].y));
    studio_destroy(set);
    return most;
}

TEST(only_moving_water_with_a_free_surface_ripples) {
    assert_true(shimmer(WGSL_PARTICLE_WATER, 2, 0.1, no_walls) > 0.1f);
    assert_near(shimmer(WGSL_PARTICLE_WATER, 0, 0.1, no_walls), 0, 0);
    assert_near(shimmer(WGSL_PARTICLE_GOO, 2, 0.1, no_walls), 0, 0);
    assert_near(shimmer(WGSL_PARTICLE_WATER, 2, 0.1, (hg_bounds){{-2, -2, -2}, {2, 2, RADIUS}}), 0, 0);
}

TEST(ripples_do_not_jump_when_their_clock_wraps) {
    assert_near(shimmer(WGSL_PARTICLE_WATER, 2, 86400 - 1e-5, no_walls), 0, 0.01);
}

TEST(grains_and_layers_of_glass_share_buffers_without_making_them_anew) {
    studio *set = studio_create(160, 120);
    set->views.quality = HG_QUALITY_HIGH;
    studio_sky(set, 1, 1);
    studio_look(set, hg_v3(0, 0, 5), hg_splat(0), 2);
    for (int i = 0; i < 2; i++)
        studio_shape(set, HG_SHAPE_BOX, hg_splat(0.3f), hg_v3(0, 0, (float)i), studio_glass(1.5f, hg_splat(1)));
    studio_particles(set, (hg_bounds){{0.5f, 0, 0}, {0.7f, 0.2f, 0.2f}}, 0.1f, WGSL_PARTICLE_SAND, hg_splat(0.5f));
    hg_device_usage usage[2] = {{sizeof usage[0]}, {sizeof usage[0]}};
    for (int frame = 0; frame < 6; frame++, set->views.revision++) {
        assert_ok(hg_renderer_draw(set->renderer, &set->views, &set->frame));
        assert_ok(hg_device_get_usage(test_device(), &usage[frame > 0]));
    }
    assert_int_equal(usage[1].resources_created, usage[0].resources_created);
    studio_destroy(set);
}

TEST_MAIN(cmocka_unit_test(grains_and_layers_of_glass_share_buffers_without_making_them_anew),
          cmocka_unit_test(a_lone_drop_is_small_and_a_buried_one_is_not_drawn),
          cmocka_unit_test(a_drop_is_drawn_out_only_by_speed_across_the_view),
          cmocka_unit_test(the_notches_between_two_balls_are_filled), cmocka_unit_test(a_wall_trims_the_fluid),
          cmocka_unit_test(foam_is_drawn_as_lit_specks), cmocka_unit_test(spray_stays_within_the_walls),
          cmocka_unit_test(only_moving_water_with_a_free_surface_ripples),
          cmocka_unit_test(ripples_do_not_jump_when_their_clock_wraps))
