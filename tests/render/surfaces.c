/* Opaque and transparent surfaces, in scenes whose pictures are known exactly. */
#include "render/support/studio.h"

static const hg_vec3 origin = {0, 0, 0}, white = {1, 1, 1};

static studio *facing_studio(float sky) {
    studio *set = studio_create(48, 48);
    studio_sky(set, sky, sky);
    studio_look(set, hg_v3(0, 0, 5), origin, 2);
    return set;
}

TEST(a_white_ball_vanishes_in_a_white_furnace) {
    studio *set = facing_studio(1);
    studio_shape(set, HG_SHAPE_SPHERE, hg_splat(0.8f), origin, studio_matt(white));
    studio_draw(set);
    for (int i = 0; i < 8; i++) assert_near(studio_pixel_at(set, hg_v3(0.1f * (float)i, 0, 0)).y, 1, 0.02);
    studio_destroy(set);
}

TEST(shadows_fall_where_the_light_points_at_any_scale) {
    for (int i = 0; i < 4; i++) {
        float size = i & 1 ? 200 : 0.05f;
        studio *set = studio_create(64, 64);
        set->views.quality = i & 2 ? HG_QUALITY_MEDIUM : HG_QUALITY_LOW;
        set->views.bounds = (hg_bounds){hg_v3(-size, 0, -size), hg_splat(size)};
        set->render.floor = HG_FLOOR_PLAIN;
        set->render.stage = HG_STAGE_SKY;
        studio_sun(set, 0.01f, hg_v3(-1, 1, 0), 3);
        studio_shape(set, HG_SHAPE_SPHERE, hg_splat(0.2f * size), hg_v3(0, 0.6f * size, 0), studio_matt(white));
        studio_look(set, hg_v3(0, 4 * size, 0.1f * size), origin, 2.5f * size);
        studio_draw(set);
        float lit = studio_pixel_at(set, hg_v3(-0.6f * size, 0, 0)).y;
        assert_near(studio_pixel_at(set, hg_v3(0.6f * size, 0, 0)).y / lit, 0.01 / (0.01 + 3 * sqrt(0.5) / HG_PI),
                    0.005);
        assert_near(studio_pixel_at(set, hg_v3(0.6f * size, 0, 0.4f * size)).y / lit, 1, 0.02);
        /* Lambert's law, on the top of the ball. */
        assert_near(studio_pixel_at(set, hg_v3(0, 0.8f * size, 0)).y, 3 * sqrt(0.5) / HG_PI, 0.1);
        studio_destroy(set);
    }
}

TEST(occlusion_darkens_a_crease_and_not_open_floor) {
    studio *set = studio_create(96, 96);
    set->views.quality = HG_QUALITY_MEDIUM;
    set->render.floor = HG_FLOOR_PLAIN;
    set->render.stage = HG_STAGE_SKY;
    set->render.floor_tint = hg_splat(0.4f); /* Dark, so that little light bounces. */
    studio_sky(set, 1, 1);
    studio_shape(set, HG_SHAPE_BOX, hg_v3(4, 1, 1), hg_v3(0, 0.5f, -0.5f), studio_matt(origin));
    studio_look(set, hg_v3(0, 3, 3), origin, 2);
    studio_draw(set);
    float crease = studio_pixel_at(set, hg_v3(0, 0, 0.05f)).y, open = studio_pixel_at(set, hg_v3(0, 0, 1.2f)).y;
    assert_between(crease / open, 0.45, 0.7); /* Half of the sky is hidden there. */
    set->render.occlusion = false;
    studio_draw(set);
    assert_near(studio_pixel_at(set, hg_v3(0, 0, 1.2f)).y / open, 1, 0.01);
    studio_destroy(set);
}

TEST(a_slab_absorbs_by_beers_law) {
    for (int i = 1; i <= 3; i++) {
        const hg_vec3 absorption = {0.5f, 1, 2};
        float thickness = 0.3f * (float)i;
        studio *set = facing_studio(0);
        studio_square(set, hg_v3(0, 0, -1), 4, studio_lamp(white), 0);
        studio_shape(set, HG_SHAPE_BOX, hg_v3(1.5f, 1.5f, thickness), origin, studio_glass(1.5f, absorption));
        studio_draw(set);
        for (int channel = 0; channel < 3; channel++) {
            double expected = 0.96 * 0.96 * exp(-(double)hg_axis(absorption, channel) * thickness);
            assert_near(hg_axis(hg_xyz(studio_pixel_at(set, origin)), channel) / expected, 1, 0.025);
        }
        studio_destroy(set);
    }
}

TEST(a_tilted_slab_shifts_and_absorbs_along_the_refracted_ray) {
    const float n = 1.5f, tilt = 50 * HG_RADIANS, inside = asinf(sinf(tilt) / n), thickness = 0.6f;
    studio *set = studio_create(200, 40);
    studio_sky(set, 0, 0);
    studio_square(set, hg_v3(-5, 0, -1), 10, studio_lamp(white), 0);
    studio_shape(set, HG_SHAPE_BOX, hg_v3(9, 3, thickness), origin, studio_glass(n, hg_v3(0, 2, 0)));
    hg_vec3 back = {sinf(tilt), 0, cosf(tilt)}, right = {cosf(tilt), 0, -sinf(tilt)}, edge = {0, 0, -1};
    studio_look(set, hg_madd(edge, back, 8), edge, 0.6f);
    studio_draw(set);
    /* The lamp's edge would be in the middle of the picture, but for the slab. */
    float shift = thickness * sinf(tilt - inside) / cosf(inside);
    hg_vec4 lamp = studio_pixel_at(set, hg_madd(edge, right, -shift - 0.04f));
    assert_true(lamp.x > 0.8f);
    assert_near(studio_pixel_at(set, hg_madd(edge, right, -shift + 0.04f)).x, 0, 0.01);
    assert_near(-log((double)lamp.y / lamp.x) / 2, thickness / cosf(inside), 0.015);
    studio_destroy(set);
}

/* Behind a tilted slab, each colour shows a lamp's edge in its own place. Blue is shifted most. */
TEST(dispersion_parts_the_colours) {
    const float n = 1.5f, tilt = 50 * HG_RADIANS, thickness = 0.6f;
    studio *set = studio_create(200, 40);
    studio_sky(set, 0, 0);
    studio_square(set, hg_v3(-5, 0, -1), 10, studio_lamp(white), 0);
    hg_material prism = studio_glass(n, hg_splat(0));
    prism.dispersion = 0.2f;
    studio_shape(set, HG_SHAPE_BOX, hg_v3(9, 3, thickness), origin, prism);
    hg_vec3 edge = {0, 0, -1};
    studio_look(set, hg_madd(edge, hg_v3(sinf(tilt), 0, cosf(tilt)), 8), edge, 0.6f);
    studio_draw(set);
    float red = thickness * sinf(tilt - asinf(sinf(tilt) / (n - 0.1f))),
          blue = thickness * sinf(tilt - asinf(sinf(tilt) / (n + 0.1f)));
    float parting = blue / cosf(asinf(sinf(tilt) / (n + 0.1f))) - red / cosf(asinf(sinf(tilt) / (n - 0.1f)));
    hg_vec4 mean = studio_mean(set);
    /* The picture is 3 m wide. The fringe is of first order in n - 1, which overstates it for so steep a ray. */
    assert_between(3 * (mean.x - mean.z) / studio_pixel(set, 0.1f, 0.5f).y / parting, 1, 2);
    studio_destroy(set);
}

TEST(dark_glass_reflects_by_fresnel) {
    studio *set = facing_studio(1);
    studio_shape(set, HG_SHAPE_BOX, hg_v3(1.5f, 20, 1), origin, studio_glass(1.5f, hg_splat(1e3f)));
    studio_draw(set);
    hg_vec4 head_on = studio_pixel_at(set, origin);
    studio_look(set, hg_v3(0, 5 * sinf(1.2f), 0.5f + 5 * cosf(1.2f)), hg_v3(0, 0, 0.5f), 2);
    studio_draw(set);
    assert_near(head_on.y, 0.04, 0.002);
    assert_near(studio_pixel(set, 0.5f, 0.5f).y, 0.1555, 0.004); /* At 68.75°. */
    studio_destroy(set);
}

TEST(layers_of_glass_multiply_in_any_order) {
    for (int order = -1; order <= 1; order += 2) {
        studio *set = facing_studio(0);
        studio_square(set, hg_v3(0, 0, -1), 4, studio_lamp(white), 0);
        studio_shape(set, HG_SHAPE_BOX, hg_v3(1.5f, 1.5f, 0.2f), hg_v3(0, 0, 0.4f * (float)order),
                     studio_glass(1, hg_v3(5, 0, 0)));
        studio_shape(set, HG_SHAPE_BOX, hg_v3(1.5f, 1.5f, 0.4f), hg_v3(0, 0, -0.4f * (float)order),
                     studio_glass(1, hg_v3(0, 5, 0)));
        studio_draw(set);
        hg_vec4 seen = studio_pixel_at(set, origin);
        assert_near(seen.x, exp(-1), 0.01);
        assert_near(seen.y, exp(-2), 0.005);
        assert_near(seen.z, 1, 0.01);
        studio_destroy(set);
    }
}

TEST(a_decal_is_painted_once_and_hidden_from_behind) {
    studio *set = facing_studio(0);
    studio_shape(set, HG_SHAPE_BOX, hg_v3(1.5f, 1.5f, 1), origin, studio_glass(1.4f, hg_splat(1)));
    studio_square(set, hg_v3(0, 0, 0.501f), 0.5f, studio_lamp(white), HG_MESH_DECAL);
    studio_draw(set);
    assert_near(studio_pixel_at(set, origin).y, 1, 0.01);
    assert_near(studio_mean(set).y, 0.25 / 4, 0.002);
    studio_look(set, hg_v3(0, 0, -5), origin, 2);
    studio_draw(set);
    assert_near(studio_mean(set).y, 0, 1e-4);
    studio_destroy(set);
}

TEST(particle_water_absorbs_by_the_volume_along_the_ray) {
    double optical[2];
    for (int i = 0; i < 2; i++) {
        studio *set = facing_studio(0);
        studio_square(set, hg_v3(0, 0, -1), 4, studio_lamp(white), 0);
        float half = 0.2f * (float)(i + 1);
        studio_particles(set, (hg_bounds){{-0.8f, -0.8f, -half}, {0.8f, 0.8f, half}}, 0.05f, WGSL_PARTICLE_WATER,
                         hg_v3(0.25f, 1, 1));
        studio_draw(set);
        hg_vec4 seen = studio_pixel_at(set, origin);
        assert_near(seen.z, 0.98, 0.01);
        optical[i] = -log((double)seen.x / seen.z);
        studio_destroy(set);
    }
    assert_true(optical[0] > 0.3);
    assert_near(optical[1] / optical[0], 2, 0.1);
}

TEST(grains_hide_what_is_behind_and_cast_shadows) {
    studio *set = studio_create(64, 64);
    set->render.floor = HG_FLOOR_PLAIN;
    studio_sun(set, 0.01f, hg_v3(-1, 1, 0), 3);
    studio_particles(set, (hg_bounds){{-0.25f, 0.4f, -0.25f}, {0.25f, 0.8f, 0.25f}}, 0.05f, WGSL_PARTICLE_SAND,
                     hg_v3(0.8f, 0.1f, 0.1f));
    studio_look(set, hg_v3(0, 4, 0.1f), origin, 2.5f);
    studio_draw(set);
    hg_vec4 heap = studio_pixel_at(set, hg_v3(0, 0.8f, 0));
    assert_true(heap.x > 0.15f && heap.x > 4 * heap.z);
    assert_true(studio_pixel_at(set, hg_v3(0.6f, 0, 0)).y < 0.1f * studio_pixel_at(set, hg_v3(-0.6f, 0, 0)).y);
    studio_destroy(set);
}

TEST(heat_chars_and_glows) {
    studio *set = facing_studio(1);
    hg_instance_view *view = studio_shape(set, HG_SHAPE_BOX, hg_splat(3), origin, studio_matt(white));
    const uint32_t charred = 0x3c00u << 16, at_1200_kelvin = 0x64b0u;
    hg_buffer_write(view->instances.buffer, offsetof(wgsl_view_instance, heat), &charred, sizeof charred);
    studio_draw(set);
    assert_true(studio_mean(set).x < 0.08f);
    hg_buffer_write(view->instances.buffer, offsetof(wgsl_view_instance, heat), &(uint32_t){charred | at_1200_kelvin},
                    sizeof charred);
    studio_draw(set);
    assert_true(studio_mean(set).x > 0.5f && studio_mean(set).x > 5 * studio_mean(set).z);
    studio_destroy(set);
}

TEST(nothing_is_left_of_the_frame_before) {
    studio *set = facing_studio(0);
    studio_square(set, origin, 0.5f, studio_lamp(white), 0);
    for (int i = 0; i < 4; i++) {
        hg_vec3 aside = {i & 1 ? 0.75f : -0.75f, i & 2 ? 0.75f : -0.75f, 0};
        studio_look(set, hg_add(aside, hg_v3(0, 0, 5 + (float)i)), aside, 2);
        studio_draw(set);
        assert_near(studio_mean(set).y, 0.25 / 4, 1e-4);
    }
    studio_destroy(set);
}

TEST(counts_on_the_gpu_limit_what_is_drawn) {
    studio *set = facing_studio(0);
    hg_mesh_view *square = studio_square(set, origin, 1, studio_lamp(white), 0);
    const uint32_t counters[] = {6, 3};
    square->indices.counter = studio_span(set, counters, 2, sizeof counters[0]).buffer;
    for (uint32_t i = 0; i < 2; i++) {
        square->indices.counter_index = i;
        studio_draw(set);
        assert_near(studio_mean(set).y, 0.25 * counters[i] / 6, 0.006);
    }
    studio_destroy(set);
}

TEST_MAIN(cmocka_unit_test(a_white_ball_vanishes_in_a_white_furnace),
          cmocka_unit_test(shadows_fall_where_the_light_points_at_any_scale),
          cmocka_unit_test(occlusion_darkens_a_crease_and_not_open_floor),
          cmocka_unit_test(a_slab_absorbs_by_beers_law),
          cmocka_unit_test(a_tilted_slab_shifts_and_absorbs_along_the_refracted_ray),
          cmocka_unit_test(dispersion_parts_the_colours), cmocka_unit_test(dark_glass_reflects_by_fresnel),
          cmocka_unit_test(layers_of_glass_multiply_in_any_order),
          cmocka_unit_test(a_decal_is_painted_once_and_hidden_from_behind),
          cmocka_unit_test(particle_water_absorbs_by_the_volume_along_the_ray),
          cmocka_unit_test(grains_hide_what_is_behind_and_cast_shadows), cmocka_unit_test(heat_chars_and_glows),
          cmocka_unit_test(nothing_is_left_of_the_frame_before),
          cmocka_unit_test(counts_on_the_gpu_limit_what_is_drawn))
