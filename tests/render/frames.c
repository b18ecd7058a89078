/* Cameras, accumulation, overlays, reading back, and what a frame refuses. */
#include "render/support/studio.h"

#include "render/overlay.h"

#define SIDE 64

static const hg_vec3 origin = {0, 0, 0}, white = {1, 1, 1};

static studio *lamp_studio(float size) {
    studio *set = studio_create(SIDE, SIDE);
    studio_sky(set, 0, 0);
    studio_square(set, origin, size, studio_lamp(white), 0);
    studio_look(set, hg_v3(0, 0, 5), origin, 2);
    return set;
}

/* In clip space. */
static hg_vec2 centre_of_light(const studio *set) {
    hg_vec3 sum = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            sum = hg_madd(sum, hg_v3((float)x + 0.5f, (float)y + 0.5f, 1), set->pixels[y * SIDE + x].y);
    return (hg_vec2){2 * sum.x / sum.z / SIDE - 1, 1 - 2 * sum.y / sum.z / SIDE};
}

static hg_vec4 glowing_ball(hg_vec3 point) { return (hg_vec4){1500, 0, fmaxf(1 - 4 * hg_length(point), 0)}; }

TEST(meshes_and_gas_agree_under_a_headsets_matrices) {
    for (int i = 0; i < 6; i++) {
        studio *set = lamp_studio(0.5f);
        if (i & 1) {
            set->views.meshes.count = 0;
            studio_gas(set, hg_splat(-0.5f), 0.0625f, 2, glowing_ball, origin);
        }
        /* Off to one side, with the scene shrunk, through a lopsided frustum; then with no far plane; then flipped. */
        set->frame.view = hg_mat4_from_pose((hg_pose){{0.03f, 0.01f, -0.4f}, HG_QUAT_IDENTITY}, hg_splat(0.1f));
        float *p = (set->frame.projection = hg_mat4_perspective(0.7f, 1, 0.05f, 10)).m;
        p[8] = 0.3f;
        p[9] = -0.1f;
        if (i >= 2) p[10] = -1;
        if (i >= 4) p[5] = -p[5];
        set->frame.samples = 4;
        studio_draw(set);
        hg_vec3 expected = hg_mat4_project(hg_mat4_mul(set->frame.projection, set->frame.view), origin);
        assert_near(centre_of_light(set).x, expected.x, 0.01);
        assert_near(centre_of_light(set).y, expected.y, 0.01);
        studio_destroy(set);
    }
}

TEST(the_second_eye_shares_the_first_ones_shadows_and_makes_nothing_new) {
    studio *set = lamp_studio(1);
    studio_sun(set, 0.1f, white, 3);
    studio_gas(set, hg_splat(-0.5f), 0.0625f, 2, glowing_ball, origin);
    studio_draw(set);
    hg_device_usage usage[3] = {{sizeof usage[0]}, {sizeof usage[0]}, {sizeof usage[0]}};
    set->views.revision++;
    for (int eye = 0; eye < 3; eye++) {
        assert_ok(hg_device_get_usage(test_device(), &usage[eye]));
        studio_look(set, hg_v3(0.06f * (float)eye, 0, 5), origin, 0);
        assert_ok(hg_renderer_draw(set->renderer, &set->views, &set->frame));
    }
    assert_true(usage[2].dispatches - usage[1].dispatches + 5 <= usage[1].dispatches - usage[0].dispatches);
    assert_int_equal(usage[2].resources_created, usage[0].resources_created);
    studio_destroy(set);
}

TEST(automatic_framing_shows_all_of_the_bounds_and_little_else) {
    studio *set = studio_create(8, 8);
    uint32_t seed = 3;
    for (int trial = 0; trial < 200; trial++) {
        float scale = powf(10, 4 * hg_random(&seed) - 2), aspect = 0.5f + 2 * hg_random(&seed), widest = 0;
        hg_vec3 size = {0, hg_random(&seed) + 0.01f, 0};
        size.x = hg_random(&seed) + 0.01f;
        size.z = hg_random(&seed) + 0.01f;
        hg_bounds bounds = set->views.bounds = (hg_bounds){hg_splat(scale), hg_madd(hg_splat(scale), size, scale)};
        hg_camera camera = {sizeof camera};
        hg_mat4 view, projection;
        assert_ok(hg_camera_from_views(&set->views, aspect, &camera));
        assert_ok(hg_camera_get_matrices(&camera, aspect, &view, &projection));
        for (int i = 0; i < 8; i++) {
            hg_vec3 corner =
                hg_madd(bounds.min, hg_mul(size, hg_v3(i & 1 ? 1 : 0, i & 2 ? 1 : 0, i & 4 ? 1 : 0)), scale);
            hg_vec3 clip = hg_mat4_project(hg_mat4_mul(projection, view), corner);
            assert_between(clip.z, 0, 1);
            widest = fmaxf(widest, fmaxf(fabsf(clip.x), fabsf(clip.y)));
        }
        assert_between(widest, 0.85, 1);
    }
    studio_destroy(set);
}

TEST(samples_average_to_exact_coverage_and_motion_blur) {
    const float pixel = 2.0f / SIDE, size = 2 * (10 + 0.25f) * pixel;
    studio *set = lamp_studio(size);
    set->frame.samples = 16;
    studio_draw(set);
    assert_near(studio_pixel_at(set, hg_v3(10.5f * pixel, 0, 0)).y, 0.25, 0.01);
    assert_near(studio_pixel_at(set, hg_v3(0, 10.5f * pixel, 0)).y, 0.25, 0.01);
    hg_frame_def frame = set->frame;
    for (frame.samples = 4; frame.sample < 4; frame.sample++) {
        set->views.meshes.items[0].material.visible = frame.sample != 2;
        assert_ok(hg_renderer_draw(set->renderer, &set->views, &frame));
    }
    assert_ok(hg_renderer_read_pixels(set->renderer, HG_PIXELS_LINEAR, set->pixels, sizeof(hg_vec4) * SIDE * SIDE));
    assert_near(studio_pixel_at(set, origin).y, 0.75, 1e-3);
    studio_destroy(set);
}

TEST(bloom_spreads_light_and_conserves_it) {
    studio *set = lamp_studio(0.25f);
    studio_draw(set);
    float sharp = studio_mean(set).y;
    set->render.bloom = 0.5f;
    studio_draw(set);
    assert_true(studio_pixel_at(set, hg_v3(0.3f, 0, 0)).y > 0.005f);
    assert_near(studio_mean(set).y / sharp, 1, 0.05);
    studio_destroy(set);
}

typedef uint8_t picture[SIDE][SIDE][4];

static void draw_bytes(studio *set, picture bytes) {
    assert_ok(hg_renderer_draw(set->renderer, &set->views, &set->frame));
    assert_ok(hg_renderer_read_pixels(set->renderer, HG_PIXELS_SRGB8, bytes, sizeof(picture)));
}

/* Two lamps look as wide as each other, and the camera is aimed at the nearer. */
TEST(defocus_blurs_only_what_is_far_from_the_subject) {
    studio *set = studio_create(128, 128);
    studio_sky(set, 0, 0);
    hg_renderer_set_quality(set->renderer, HG_QUALITY_MEDIUM);
    studio_square(set, hg_v3(-0.15f, 0, 0), 0.1f, studio_lamp(hg_splat(1)), 0);
    studio_square(set, hg_v3(1.5f, 0, -9), 1, studio_lamp(hg_splat(1)), 0);
    set->camera.position = hg_v3(0, 0, 1);
    studio_look(set, set->camera.position, hg_splat(0), 0);
    set->render.defocus = 0.03f;
    studio_draw(set);
    assert_near(studio_pixel_at(set, hg_v3(-0.108f, 0, 0)).y, 1, 1e-3);
    assert_near(studio_pixel_at(set, hg_v3(-0.092f, 0, 0)).y, 0, 1e-3);
    assert_between(studio_pixel_at(set, hg_v3(1.05f, 0, -9)).y, 0.5, 0.9);
    assert_between(studio_pixel_at(set, hg_v3(0.95f, 0, -9)).y, 0.1, 0.5);
    studio_destroy(set);
}

TEST(middle_grey_is_shown_as_agx_has_it_at_any_resolution_scale) {
    studio *set = lamp_studio(1);
    set->render.exposure = 0.18f;
    picture bytes;
    for (int i = 1; i <= 4; i++) {
        assert_ok(hg_renderer_set_resolution_scale(set->renderer, 0.5f * (float)i));
        draw_bytes(set, bytes);
        assert_near(bytes[32][32][1], 127.5, 1.5);
        assert_near(bytes[32][18][1], 127.5, 1.5);
        assert_near(bytes[32][13][1], 0, 1);
        assert_int_equal(bytes[0][0][3], 255);
    }
    studio_destroy(set);
}

TEST(a_clear_background_has_straight_alpha_and_no_glare) {
    studio *set = lamp_studio(1 + 2.0f / SIDE);
    set->frame.flags = HG_FRAME_TRANSPARENT;
    set->render.bloom = 0.5f;
    picture bytes;
    assert_ok(hg_renderer_set_resolution_scale(set->renderer, 2));
    draw_bytes(set, bytes);
    assert_near(bytes[32][15][3], 127.5, 1);
    assert_near(bytes[32][15][1], bytes[32][32][1], 3);
    assert_int_equal(bytes[32][13][3], 0);
    studio_destroy(set);
}

TEST(a_slanting_edge_is_smoothed) {
    studio *set = lamp_studio(1.2f);
    set->frame.view = hg_mat4_from_pose((hg_pose){{0, 0, -5}, hg_quat_exp(hg_v3(0, 0, 0.12f))}, white);
    picture bytes;
    draw_bytes(set, bytes);
    /* How much of each column is lit must change evenly, and not by whole pixels. */
    double worst = 0, before = 0;
    for (int x = 20; x < 44; x++) {
        double lit = 0;
        for (int y = 0; y < 32; y++) lit += bytes[y][x][1] / (double)bytes[32][32][1];
        if (x > 20) worst = fmax(worst, fabs(lit - before));
        before = lit;
    }
    assert_between(worst, 0.1, 0.45);
    studio_destroy(set);
}

TEST(overlays_keep_their_colour_and_their_place_in_depth) {
    studio *set = lamp_studio(1);
    set->render.exposure = 0.001f;
    const uint8_t image[] = {0, 0, 200, 255};
    assert_ok(hg_overlay_set_image(set->renderer, image, 1, 1));
    hg_overlay_line(set->renderer, hg_v3(-1, 0.25f, -1), hg_v3(1, 0.25f, -1), 4, (hg_vec4){1, 0.5f, 0, 1},
                    HG_OVERLAY_ON_TOP);
    hg_overlay_line(set->renderer, hg_v3(-1, -0.25f, -1), hg_v3(1, -0.25f, -1), 4, (hg_vec4){1, 0, 0, 1},
                    HG_OVERLAY_DEPTH);
    hg_overlay_panel(set->renderer, (hg_pose){{0, 0.75f, 0}, HG_QUAT_IDENTITY}, (hg_vec2){1, 0.5f}, 0.25f,
                     (hg_vec4){0, 0, 1, 1}, hg_v4(white, 1));
    picture bytes;
    draw_bytes(set, bytes);
    assert_int_equal(bytes[24][32][0], 255);
    assert_near(bytes[24][32][1], 127.5, 0.5);
    assert_true(bytes[40][32][0] < 20 && bytes[40][4][0] == 255);
    assert_true(bytes[8][32][2] == 200 && bytes[0][16][2] < 20);
    hg_overlay_clear(set->renderer);
    draw_bytes(set, bytes);
    assert_true(bytes[24][32][0] < 20);
    studio_destroy(set);
}

TEST(a_glass_hand_is_brightest_at_its_rim) {
    studio *set = lamp_studio(0.01f);
    const hg_instance_view *ball = studio_shape(set, HG_SHAPE_SPHERE, hg_splat(0.9f), origin, (hg_material){0});
    hg_overlay_hand(set->renderer, hg_shape_surface(ball->shape), NULL, hg_v4(white, 1));
    picture bytes;
    draw_bytes(set, bytes);
    assert_true(bytes[32][28][2] > 4 && bytes[32][4][2] > 4 * bytes[32][28][2]);
    studio_destroy(set);
}

TEST(a_glass_hand_shows_against_a_bright_stage) {
    studio *set = studio_create(SIDE, SIDE);
    studio_sky(set, 2, 2);
    studio_look(set, hg_v3(0, 0, 5), origin, 2);
    const hg_instance_view *ball = studio_shape(set, HG_SHAPE_SPHERE, hg_splat(0.7f), origin, (hg_material){0});
    hg_overlay_hand(set->renderer, hg_shape_surface(ball->shape), NULL, hg_v4(white, 1));
    picture bytes;
    draw_bytes(set, bytes);
    int stage = bytes[32][2][1];
    assert_true(stage > 180 && bytes[32][14][1] < 0.65 * stage);
    assert_between(bytes[32][32][1], 0.6 * stage, 0.85 * stage);
    studio_destroy(set);
}

TEST(the_selection_is_outlined) {
    studio *set = lamp_studio(1);
    hg_object object = {.type = &hg_collider_type, .id = {7, 1}};
    set->views.meshes.items[0].object = &object;
    picture bytes;
    for (uint32_t generation = 1; generation <= 2; generation++) {
        hg_renderer_select(set->renderer, (hg_object_id){7, generation});
        draw_bytes(set, bytes);
        assert_true(generation == 1 ? bytes[32][15][0] > 200 : bytes[32][15][0] < 20);
    }
    studio_destroy(set);
}

TEST(pictures_repeat_bit_for_bit) {
    hg_vec4 first[SIDE * SIDE];
    for (int run = 0; run < 2; run++) {
        studio *set = studio_create(SIDE, SIDE);
        set->world.floor = true;
        studio_gas(set, hg_splat(-0.5f), 0.0625f, 2, glowing_ball, origin);
        studio_particles(set, (hg_bounds){{0.2f, 0, 0}, {0.8f, 0.4f, 0.6f}}, 0.05f, WGSL_PARTICLE_GOO,
                         hg_v3(0.2f, 0.8f, 0.1f));
        studio_particles(set, (hg_bounds){{-0.8f, 0, 0}, {-0.2f, 0.4f, 0.6f}}, 0.05f, WGSL_PARTICLE_SNOW, white);
        studio_draw(set);
        assert_true(studio_mean(set).y > 0.01f);
        if (run) assert_memory_equal(first, set->pixels, sizeof first);
        memcpy(first, set->pixels, sizeof first);
        studio_destroy(set);
    }
}

TEST(bad_frames_are_refused_and_leave_the_renderer_working) {
    studio *set = lamp_studio(1);
    hg_renderer *renderer = set->renderer;
    hg_ticket ticket;
    assert_status(hg_renderer_request_pixels(renderer, HG_PIXELS_SRGB8, &ticket), HG_ERROR_INVALID);
    hg_frame_def bad[6] = {set->frame, set->frame, set->frame, set->frame, set->frame, set->frame};
    bad[0].width = 0;
    bad[1].sample = 1;
    bad[2].view = (hg_mat4){{0}};
    bad[3].projection.m[0] = NAN;
    bad[4].output = HG_OUTPUT_SIX_WAY_POSITIVE;
    bad[5].x = 1;
    for (size_t i = 0; i < HG_COUNT(bad); i++)
        assert_status(hg_renderer_draw(renderer, &set->views, &bad[i]), HG_ERROR_INVALID);
    bad[0].width = 100000;
    assert_status(hg_renderer_draw(renderer, &set->views, &bad[0]), HG_ERROR_CAPACITY);
    assert_contains(hg_last_error(), "8192");
    assert_status(hg_renderer_set_resolution_scale(renderer, NAN), HG_ERROR_INVALID);
    assert_status(hg_renderer_set_quality(renderer, 4), HG_ERROR_INVALID);
    assert_status(hg_renderer_set_environment(renderer, &white.x, 1, 1, 2), HG_ERROR_INVALID);
    studio_draw(set);
    assert_ok(hg_renderer_request_pixels(renderer, HG_PIXELS_LINEAR, &ticket));
    assert_status(hg_renderer_wait_pixels(renderer, ticket, set->pixels, 16), HG_ERROR_CAPACITY);
    assert_status(hg_renderer_wait_pixels(renderer, ticket, set->pixels, 16), HG_ERROR_STALE);
    studio_destroy(set);
}

TEST_MAIN(cmocka_unit_test(meshes_and_gas_agree_under_a_headsets_matrices),
          cmocka_unit_test(the_second_eye_shares_the_first_ones_shadows_and_makes_nothing_new),
          cmocka_unit_test(automatic_framing_shows_all_of_the_bounds_and_little_else),
          cmocka_unit_test(samples_average_to_exact_coverage_and_motion_blur),
          cmocka_unit_test(bloom_spreads_light_and_conserves_it),
          cmocka_unit_test(defocus_blurs_only_what_is_far_from_the_subject),
          cmocka_unit_test(middle_grey_is_shown_as_agx_has_it_at_any_resolution_scale),
          cmocka_unit_test(a_clear_background_has_straight_alpha_and_no_glare),
          cmocka_unit_test(a_slanting_edge_is_smoothed),
          cmocka_unit_test(overlays_keep_their_colour_and_their_place_in_depth),
          cmocka_unit_test(a_glass_hand_is_brightest_at_its_rim),
          cmocka_unit_test(a_glass_hand_shows_against_a_bright_stage), cmocka_unit_test(the_selection_is_outlined),
          cmocka_unit_test(pictures_repeat_bit_for_bit),
          cmocka_unit_test(bad_frames_are_refused_and_leave_the_renderer_working))
