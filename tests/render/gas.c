/* Fire and smoke: the transfer equation, the order of composition, firelight, and the outputs for flipbooks. */
#include "render/support/studio.h"

#include "render/color.h"

static const hg_vec3 origin = {0, 0, 0}, white = {1, 1, 1};

/* Each field fills a cube one metre across, in the middle of a volume of two metres. */
static bool in_cube(hg_vec3 point) { return hg_greatest(hg_abs3(point)) < 0.5f; }
static hg_vec4 cold_smoke(hg_vec3 point) { return (hg_vec4){300, 0, in_cube(point) ? 1.5f : 0}; }
static hg_vec4 hot_soot(hg_vec3 point) { return (hg_vec4){1500, 0, in_cube(point) ? 1.5f : 0, 1}; }
static hg_vec4 clean_flame(hg_vec3 point) { return (hg_vec4){1900, in_cube(point) ? 1 : 0, 0, 1}; }
static hg_vec4 rich_flame(hg_vec3 point) { return (hg_vec4){1900, in_cube(point) ? 1 : 0, 0, 20}; }
/* It cools outwards, through 950 K at 0.7 m. */
static hg_vec4 warm_ball(hg_vec3 point) {
    return (hg_vec4){fmaxf(fminf(2350 - 2000 * hg_length(point), 1200), 300), 0, 0.1f, 1};
}

static studio *gas_studio(studio_field *field, float sky) {
    studio *set = studio_create(48, 48);
    studio_sky(set, sky, sky);
    studio_gas(set, hg_splat(-1), 0.0625f, 4, field, hg_v3(0.5f, 2, 0));
    studio_look(set, hg_v3(0, 0, 5), origin, 2);
    return set;
}

TEST(smoke_dims_by_beers_law_up_to_the_nearest_solid) {
    studio *set = gas_studio(cold_smoke, 0);
    studio_square(set, hg_v3(-1, 0, -1.5f), 2, studio_lamp(white), 0);
    studio_square(set, hg_v3(1, 0, 0), 2, studio_lamp(white), 0);
    set->frame.samples = 4;
    studio_draw(set);
    assert_near(studio_pixel_at(set, hg_v3(-0.25f, 0, 0)).y, exp(-1.5), 0.005);
    assert_near(studio_pixel_at(set, hg_v3(0.25f, 0, 0)).y, exp(-0.75), 0.01);
    assert_near(studio_pixel_at(set, hg_v3(0.8f, 0, 0)).y, 1, 1e-3);
    studio_destroy(set);
}

/* With the same noise everywhere, the cube is only moved: by the noise, in cells, where one copy is at its height. */
TEST(drawn_eddies_displace_the_gas_and_keep_its_depth) {
    studio *set = gas_studio(cold_smoke, 0);
    studio_square(set, hg_v3(0, 0, -1.5f), 4, studio_lamp(white), 0);
    const uint16_t one = 0x3c00, two = 0x4000, texels[2][4] = {{0, 0, 0, one}, {two, 0, 0, 0}};
    hg_texture *textures[2];
    for (int i = 0; i < 2; i++) {
        textures[i] = hg_texture_create(set->scope, i ? "eddies" : "drift",
                                        &(hg_texture_desc){HG_FORMAT_RGBA16F, 1, 1, 1, .volume = true});
        hg_texture_write(textures[i], 0, texels[i]);
    }
    set->views.volume.drift = textures[0];
    set->views.volume.eddies = textures[1];
    set->views.volume.look.detail = set->views.volume.eddy_size = 1;
    set->frame.samples = 4;
    studio_draw(set);
    assert_near(studio_pixel_at(set, hg_v3(-0.56f, 0, 0)).y, exp(-1.5), 0.02);
    assert_near(studio_pixel_at(set, hg_v3(0.44f, 0, 0)).y, 1, 0.02);
    studio_destroy(set);
}

TEST(hot_soot_obeys_kirchhoff) {
    studio *set = gas_studio(hot_soot, 0);
    set->views.volume.look.brightness = 0.002f; /* Dim, so that no red spills into green. */
    set->render.exposure = 100;
    studio_draw(set);
    hg_vec4 thin = studio_pixel_at(set, origin);
    set->views.volume.look.smoke = 10;
    studio_draw(set);
    hg_vec4 opaque = studio_pixel_at(set, origin);
    assert_near(thin.x / opaque.x, 1 - exp(-1.5), 0.01);
    assert_near(opaque.y / opaque.x, hg_blackbody(1500).y / hg_blackbody(1500).x, 0.005);
    studio_destroy(set);
}

TEST(flame_is_blue_without_soot_and_hollow_where_rich) {
    float brightness[2];
    for (int i = 0; i < 2; i++) {
        studio *set = gas_studio(i ? rich_flame : clean_flame, 0);
        set->views.volume.look.blue = set->views.volume.look.hollow = 1;
        studio_draw(set);
        hg_vec4 seen = studio_pixel_at(set, origin);
        assert_true(i || seen.z > 1.5f * seen.x);
        brightness[i] = hg_luminance(hg_xyz(seen));
        studio_destroy(set);
    }
    assert_true(brightness[1] < 0.25f * brightness[0]);
}

TEST(a_hollow_flame_is_a_sheet_that_is_brightest_edge_on) {
    studio *set = gas_studio(warm_ball, 0);
    const hg_vec3 rim = {0.66f, 0, 0};
    set->views.volume.look.hollow = 0;
    studio_draw(set);
    assert_true(studio_pixel_at(set, rim).x < 0.5f * studio_pixel_at(set, origin).x);
    set->views.volume.look.hollow = 1;
    studio_draw(set);
    assert_true(studio_pixel_at(set, rim).x > 2 * studio_pixel_at(set, origin).x);
    assert_true(studio_pixel_at(set, origin).x > 10 * studio_pixel_at(set, hg_v3(0.8f, 0, 0)).x);
    studio_destroy(set);
}

TEST(fire_is_tinted_by_glass_in_front_and_not_by_glass_behind) {
    studio *set = gas_studio(hot_soot, 0);
    set->render.firelight = 0;
    studio_draw(set);
    float bare = studio_pixel_at(set, origin).x;
    studio_shape(set, HG_SHAPE_BOX, hg_v3(0.4f, 2, 0.2f), hg_v3(-0.25f, 0, 1.5f), studio_glass(1, hg_v3(5, 0, 0)));
    studio_shape(set, HG_SHAPE_BOX, hg_v3(0.4f, 2, 0.2f), hg_v3(0.25f, 0, -1.5f), studio_glass(1, hg_v3(5, 0, 0)));
    studio_draw(set);
    assert_near(studio_pixel_at(set, hg_v3(-0.25f, 0, 0)).x / bare, exp(-1), 0.02);
    assert_near(studio_pixel_at(set, hg_v3(0.25f, 0, 0)).x / bare, 1, 0.02);
    studio_destroy(set);
}

/* A pane of jelly, then a slab of water as a mesh or as particles, then the fire. Each takes its own colour, once. */
TEST(fire_is_seen_once_through_jelly_and_water) {
    for (int particles = 0; particles < 2; particles++) {
        studio *set = gas_studio(hot_soot, 0);
        set->render.firelight = 0;
        if (particles)
            studio_particles(set, (hg_bounds){{-0.4f, -0.4f, 1.2f}, {0.4f, 0.4f, 1.5f}}, 0.05f, WGSL_PARTICLE_WATER,
                             hg_v3(0.3f, 1, 1));
        else
            studio_shape(set, HG_SHAPE_BOX, hg_v3(1, 1, 0.2f), hg_v3(0, 0, 1.4f), studio_glass(1, hg_v3(5, 0, 0)));
        studio_draw(set);
        hg_vec4 in_water = studio_pixel_at(set, origin);
        studio_shape(set, HG_SHAPE_BOX, hg_v3(1, 1, 0.2f), hg_v3(0, 0, 2), studio_glass(1, hg_v3(0, 5, 0)));
        studio_draw(set);
        assert_true(in_water.x > 0.05f && in_water.y > 0.05f);
        assert_near(studio_pixel_at(set, origin).x / in_water.x, 1, 0.05);
        assert_near(studio_pixel_at(set, origin).y / in_water.y, exp(-1), 0.02);
        studio_destroy(set);
    }
}

TEST(fire_lights_cloudy_jelly) {
    studio *set = gas_studio(hot_soot, 0);
    hg_material milk = studio_glass(1, hg_splat(0));
    milk.transmission = 0.01f;
    hg_vec3 place = {0, 0, -8};
    studio_square(set, hg_v3(0.6f, 0, -8), 1, studio_matt(white), 0);
    studio_shape(set, HG_SHAPE_BOX, hg_splat(1), hg_v3(-0.6f, 0, -8.5f), milk);
    studio_look(set, hg_add(place, hg_v3(0, 0, 2)), place, 2);
    studio_draw(set);
    assert_near(studio_pixel(set, 0.2f, 0.5f).x / studio_pixel(set, 0.8f, 0.5f).x, 1, 0.1);
    studio_destroy(set);
}

TEST(glass_reflects_a_fire_that_is_out_of_the_picture) {
    studio *set = gas_studio(hot_soot, 0);
    set->render.firelight = 0;
    studio_draw(set);
    float bare = studio_pixel_at(set, origin).x;
    studio_shape(set, HG_SHAPE_BOX, hg_v3(2, 2, 0.2f), hg_v3(0, 0, -3), studio_glass(1.5f, hg_splat(1e3f)));
    studio_look(set, hg_v3(0, 0, -2), hg_v3(0, 0, -3), 2);
    studio_draw(set);
    assert_near(studio_pixel(set, 0.5f, 0.5f).x / bare, 0.04, 0.003);
    studio_destroy(set);
}

TEST(firelight_falls_off_as_the_inverse_square) {
    float lit[2];
    for (int i = 0; i < 2; i++) {
        studio *set = gas_studio(hot_soot, 0);
        hg_vec3 wall = {0, 0, -8 * (float)(i + 1)};
        studio_square(set, wall, 1, studio_matt(white), 0);
        studio_look(set, hg_add(wall, hg_v3(0, 0, 2)), wall, 0.5f);
        studio_draw(set);
        assert_true(studio_mean(set).x > 2 * studio_mean(set).z);
        lit[i] = studio_mean(set).x;
        studio_destroy(set);
    }
    assert_near(lit[0] / lit[1], 4, 0.1);
}

TEST(smoke_shadows_itself_and_scattering_fills_the_shadow) {
    studio *set = gas_studio(cold_smoke, 0);
    studio_sun(set, 0.001f, hg_v3(-1, 0.1f, 0), 3);
    set->views.volume.look.smoke = 4;
    set->views.volume.look.smoke_color = hg_splat(0.9f);
    const hg_vec3 near_side = {-0.4f, 0, 0}, far_side = {0.4f, 0, 0};
    studio_draw(set);
    assert_true(studio_pixel_at(set, far_side).y < 0.25f * studio_pixel_at(set, near_side).y);
    set->frame.flags = HG_FRAME_MULTIPLE_SCATTERING;
    studio_draw(set);
    float bright = studio_pixel_at(set, far_side).y / 0.9f;
    set->views.volume.look.smoke_color = hg_splat(0.1f);
    studio_draw(set);
    /* Light that scatters once is in proportion to the albedo, so any excess has scattered again. */
    assert_true(bright > 2 * studio_pixel_at(set, far_side).y / 0.1f);
    studio_destroy(set);
}

TEST(six_way_maps_are_bright_on_the_side_that_is_lit) {
    studio *set = gas_studio(cold_smoke, 0);
    set->views.volume.look.smoke = 2;
    for (int sign = -1; sign <= 1; sign += 2) {
        float side = 0.4f * (float)sign;
        set->frame.output = sign > 0 ? HG_OUTPUT_SIX_WAY_POSITIVE : HG_OUTPUT_SIX_WAY_NEGATIVE;
        studio_draw(set);
        assert_true(studio_pixel_at(set, hg_v3(side, 0, 0)).x > 2.5f * studio_pixel_at(set, hg_v3(-side, 0, 0)).x);
        assert_true(studio_pixel_at(set, hg_v3(0, side, 0)).y > 2.5f * studio_pixel_at(set, hg_v3(0, -side, 0)).y);
        hg_vec4 middle = studio_pixel_at(set, origin);
        assert_true(sign > 0 ? middle.z < 0.3f : middle.z > 0.5f);
        assert_near(middle.w, sign > 0 ? 1 - exp(-3) : 0, 0.01);
    }
    studio_destroy(set);
}

TEST(motion_vectors_are_in_pictures_a_second) {
    studio *set = gas_studio(cold_smoke, 0);
    set->frame.output = HG_OUTPUT_MOTION;
    set->frame.projection = (hg_mat4){{0}};
    studio_draw(set);
    assert_near(studio_pixel(set, 0.5f, 0.5f).x, 0.25, 0.002);
    assert_near(studio_pixel(set, 0.5f, 0.5f).y, 1, 0.004);
    assert_near(studio_pixel(set, 0.05f, 0.05f).y, 0, 0);
    set->views.wants = 0;
    assert_status(hg_renderer_draw(set->renderer, &set->views, &set->frame), HG_ERROR_INVALID);
    studio_destroy(set);
}

TEST(every_debug_view_shows_the_fire_differently) {
    studio *set = gas_studio(clean_flame, 0);
    set->views.volume.look.hollow = 0;
    hg_vec3 seen[HG_DEBUG_COUNT];
    for (uint32_t i = 0; i < HG_DEBUG_COUNT; i++) {
        assert_ok(hg_renderer_set_debug_view(set->renderer, hg_debug_view_name(i)));
        studio_draw(set);
        seen[i] = hg_xyz(studio_pixel_at(set, origin));
        assert_true(i == HG_DEBUG_SOOT ? hg_length(seen[i]) == 0 : hg_length(seen[i]) > 0.01f);
        assert_true(i == 0 || hg_distance(seen[i], seen[i - 1]) > 0.01f);
    }
    assert_null(hg_debug_view_name(HG_DEBUG_COUNT));
    assert_ok(hg_renderer_set_debug_view(set->renderer, "flame alpha"));
    assert_status(hg_renderer_set_debug_view(set->renderer, "flame"), HG_ERROR_UNKNOWN);
    assert_contains(hg_last_error(), "flame-alpha");
    studio_destroy(set);
}

TEST(a_clear_background_keeps_the_smokes_opacity) {
    studio *set = gas_studio(cold_smoke, 1);
    set->frame.flags = HG_FRAME_TRANSPARENT;
    studio_draw(set);
    assert_near(studio_pixel_at(set, origin).w, 1 - exp(-1.5), 0.01);
    hg_vec4 corner = studio_pixel(set, 0.05f, 0.05f);
    assert_near(corner.x + corner.w, 0, 0);
    studio_destroy(set);
}

TEST(sparks_streak_along_their_velocity) {
    studio *set = studio_create(48, 48);
    studio_sky(set, 0, 0);
    studio_look(set, hg_v3(0, 0, 5), origin, 2);
    wgsl_view_particle spark = {.radius = 0.02f, .velocity = {0, 60, 0}, .kind = WGSL_PARTICLE_SPARK, .value = 1600};
    hg_particle_view view = {
        .particles = studio_span(set, &spark, 1, sizeof spark), .kinds = 1u << WGSL_PARTICLE_SPARK, .radius = 0.02f};
    assert_true(hg_array_push(set->views.particles, view));
    studio_draw(set);
    assert_true(studio_pixel_at(set, hg_v3(0, 0.25f, 0)).x > 0.5f);
    assert_near(studio_pixel_at(set, hg_v3(0.25f, 0, 0)).x, 0, 0);
    studio_square(set, hg_v3(0, 0, 1), 2, studio_lamp(origin), 0);
    studio_draw(set);
    assert_near(studio_mean(set).x, 0, 0);
    studio_destroy(set);
}

TEST_MAIN(cmocka_unit_test(smoke_dims_by_beers_law_up_to_the_nearest_solid),
          cmocka_unit_test(drawn_eddies_displace_the_gas_and_keep_its_depth),
          cmocka_unit_test(hot_soot_obeys_kirchhoff),
          cmocka_unit_test(flame_is_blue_without_soot_and_hollow_where_rich),
          cmocka_unit_test(a_hollow_flame_is_a_sheet_that_is_brightest_edge_on),
          cmocka_unit_test(fire_is_tinted_by_glass_in_front_and_not_by_glass_behind),
          cmocka_unit_test(fire_is_seen_once_through_jelly_and_water), cmocka_unit_test(fire_lights_cloudy_jelly),
          cmocka_unit_test(glass_reflects_a_fire_that_is_out_of_the_picture),
          cmocka_unit_test(firelight_falls_off_as_the_inverse_square),
          cmocka_unit_test(smoke_shadows_itself_and_scattering_fills_the_shadow),
          cmocka_unit_test(six_way_maps_are_bright_on_the_side_that_is_lit),
          cmocka_unit_test(motion_vectors_are_in_pictures_a_second),
          cmocka_unit_test(every_debug_view_shows_the_fire_differently),
          cmocka_unit_test(a_clear_background_keeps_the_smokes_opacity),
          cmocka_unit_test(sparks_streak_along_their_velocity))
