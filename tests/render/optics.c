/* The laws of light that the renderer rests on, against closed forms and published values. */
#include "support/test.h"

#include "core/half.h"
#include "render/color.h"
#include "render/environment.h"

#define PROBES 64

static const char probe_source[] =
    "#include \"render/optics.wgsl\"\n"
    "#include \"render/frame.wgsl\"\n"
    "var<storage, read_write> probes: array<vec4f>;\n"
    "@compute @workgroup_size(64) fn reflectance(@builtin(local_invocation_index) i: u32) {\n"
    "    probes[i] = vec4f(fresnel(probes[i].x, probes[i].y));\n"
    "}\n"
    "@compute @workgroup_size(64) fn tone(@builtin(local_invocation_index) i: u32) {\n"
    "    probes[i] = vec4f(agx(probes[i].xyz, 1.0), 0.0);\n"
    "}\n"
    "@compute @workgroup_size(64) fn normals(@builtin(local_invocation_index) i: u32) {\n"
    "    probes[i] = vec4f(unpack_normal(pack_normal(probes[i].xyz, 12u), 12u), 0.0);\n"
    "}\n";

static void run_probes(const char *kernel, hg_vec4 probes[PROBES]) {
    hg_gpu_add_source(test_device(), "test/optics.wgsl", probe_source);
    hg_scope *scope = hg_scope_create(test_device(), "optics");
    hg_buffer *buffer = hg_buffer_create(scope, "probes", PROBES * sizeof *probes);
    hg_buffer_write(buffer, 0, probes, PROBES * sizeof *probes);
    hg_dispatch(scope, kernel, 1);
    assert_ok(hg_buffer_read_now(buffer, 0, probes, PROBES * sizeof *probes));
    hg_scope_destroy(scope);
}

TEST(fresnel_meets_its_limits) {
    const float n = 1.5f, critical = sqrtf(1 - 1 / (n * n));
    hg_vec4 probes[PROBES] = {
        {1, 1 / n}, {0, 1 / n},          {cosf(atanf(n)), 1 / n},         {critical - 0.01f, n}, {critical + 0.05f, n},
        {0.3f, 1},  {cosf(0.9f), 1 / n}, {cosf(asinf(sinf(0.9f) / n)), n}};
    run_probes("test/optics.wgsl:reflectance", probes);
    assert_near(probes[0].x, 0.04, 1e-6);
    assert_near(probes[1].x, 1, 1e-6);
    /* At Brewster's angle only one polarisation is reflected. */
    assert_near(probes[2].x, 0.5 * pow((n * n - 1) / (n * n + 1), 2), 1e-5);
    assert_near(probes[3].x, 1, 0);
    assert_between(probes[4].x, 0.05, 0.5);
    assert_near(probes[5].x, 0, 1e-6);
    assert_near(probes[6].x, probes[7].x, 1e-5); /* The same both ways along a ray. */
}

static void transform(const double rows[9], double v[3]) {
    const double x = v[0], y = v[1], z = v[2];
    for (size_t i = 0; i < 3; i++) v[i] = rows[3 * i] * x + rows[3 * i + 1] * y + rows[3 * i + 2] * z;
}

/* The twin stops in Rec. 2020, so that comparing with it checks the kernel's inverse matrix too. */
static const double to_wide[9] = {.6274, .3293, .0433, .0691, .9195, .0113, .0164, .0880, .8956};

static void agx_twin(double v[3]) {
    static const double inset[9] = {.85663, .09512, .04825, .13732, .76124, .10144, .11190, .07680, .81130};
    static const double outset[9] = {1.12710, -.11061, -.01649, -.14133, 1.15782, -.01649, -.14133, -.11061, 1.25194};
    transform(to_wide, v);
    transform(inset, v);
    for (int i = 0; i < 3; i++) {
        double x = fmin(fmax((log2(v[i]) + 12.47393) / 16.5, 0), 1);
        v[i] = 15.5 * pow(x, 6) - 40.14 * pow(x, 5) + 31.96 * pow(x, 4) - 6.868 * pow(x, 3) + 0.4298 * x * x +
               0.1191 * x - 0.00232;
    }
    transform(outset, v);
    for (int i = 0; i < 3; i++) v[i] = pow(fmax(v[i], 0), 2.2);
}

TEST(agx_matches_its_twin) {
    hg_vec4 colors[PROBES], shown[PROBES];
    uint32_t seed = 5;
    for (int i = 0; i < PROBES; i++) {
        float level = exp2f(10 * hg_random(&seed) - 8), red = hg_random(&seed), green = hg_random(&seed);
        colors[i] = shown[i] = hg_v4(hg_scale(hg_v3(0.3f + red, 0.3f + green, 0.3f + hg_random(&seed)), level), 0);
    }
    run_probes("test/optics.wgsl:tone", shown);
    for (int i = 0; i < PROBES; i++) {
        double expected[3] = {colors[i].x, colors[i].y, colors[i].z}, got[3] = {shown[i].x, shown[i].y, shown[i].z};
        agx_twin(expected);
        transform(to_wide, got);
        for (int channel = 0; channel < 3; channel++) assert_near(got[channel], expected[channel], 5e-4);
    }
}

TEST(agx_keeps_grey_neutral_and_in_order) {
    hg_vec4 greys[PROBES];
    for (int i = 0; i < PROBES; i++) greys[i] = hg_v4(hg_splat(exp2f((float)i / 4 - 12)), 0);
    run_probes("test/optics.wgsl:tone", greys);
    for (int i = 1; i < PROBES; i++) {
        assert_true(greys[i].y > greys[i - 1].y);
        assert_near(greys[i].x, greys[i].z, 1e-3);
    }
    assert_near(greys[0].y, 0, 1e-4);
    assert_near(greys[PROBES - 1].y, 1, 0.04);
}

TEST(normals_survive_packing) {
    hg_vec4 normals[PROBES] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {0, 0, -1}}, unpacked[PROBES];
    uint32_t seed = 9;
    for (int i = 4; i < PROBES; i++) {
        float x = hg_random(&seed) - 0.5f, y = hg_random(&seed) - 0.5f;
        normals[i] = hg_v4(hg_normalize(hg_v3(x, y, hg_random(&seed) - 0.5f)), 0);
    }
    memcpy(unpacked, normals, sizeof normals);
    run_probes("test/optics.wgsl:normals", unpacked);
    for (int i = 0; i < PROBES; i++)
        assert_near(hg_distance(hg_xyz(normals[i]), hg_xyz(unpacked[i])), 0, i < 4 ? 1e-6 : 1.2e-3);
}

TEST(blackbody_follows_the_planckian_locus) {
    /* CIE 1931 chromaticities; 2856 K is illuminant A. */
    static const double locus[][3] = {
        {1500, 0.5857, 0.3931}, {2000, 0.5267, 0.4133}, {2856, 0.4476, 0.4074}, {4000, 0.3805, 0.3768}};
    for (size_t i = 0; i < HG_COUNT(locus); i++) {
        hg_vec3 xyz = hg_blackbody_xyz(locus[i][0]);
        assert_near(xyz.x / (xyz.x + xyz.y + xyz.z), locus[i][1], 0.005);
        assert_near(xyz.y / (xyz.x + xyz.y + xyz.z), locus[i][2], 0.005);
    }
    for (int kelvin = 1000; kelvin <= 4500; kelvin += 100) {
        hg_vec3 color = hg_blackbody(kelvin), cooler = hg_blackbody(kelvin - 100);
        assert_near(hg_luminance(color), 1, 1e-5);
        assert_true(hg_least(color) >= 0 && color.y / color.x > cooler.y / cooler.x);
    }
}

TEST(every_half_survives_a_round_trip) {
    for (uint32_t bits = 0; bits <= 0x7c00; bits++)
        assert_int_equal(hg_to_half(-hg_from_half((uint16_t)bits)), bits | 0x8000);
    assert_near(hg_from_half(0x3c00), 1, 0);
    assert_near(hg_from_half(0x7bff), 65504, 0);
    assert_int_equal(hg_to_half(1 + 0x1p-11f), 0x3c00);
    assert_int_equal(hg_to_half(1 + 0x1.8p-10f), 0x3c02);
}

static double mean_radiance(const hg_environment *map) {
    double sum = 0, weights = 0;
    for (uint32_t i = 0; i < map->width * map->height; i++) {
        double rise = hg_environment_direction(map, 0, i / map->width).y, weight = sqrt(1 - rise * rise);
        sum += weight * (map->texels[i].y + map->texels[i].w);
        weights += weight;
    }
    return sum / weights;
}

TEST(the_main_light_is_measured_from_the_map) {
    /* A warm disc behind a window bar, and a smaller but brighter rival that sends less light in all. */
    const hg_vec3 axis = hg_normalize(hg_v3(-0.5f, 0.7f, 0.4f)), rival = hg_normalize(hg_v3(0.6f, 0.5f, -0.6f));
    const float angle = 0.2f, sky = 0.5f;
    hg_environment map;
    assert_ok(hg_environment_create(&map, 512));
    hg_vec3 expected = {0};
    for (uint32_t i = 0; i < map.width * map.height; i++) {
        hg_vec3 d = hg_environment_direction(&map, i % map.width, i / map.width);
        bool disc = hg_dot(d, axis) > cosf(angle) && fabsf(d.y - axis.y) > 0.01f;
        map.texels[i] = hg_v4(disc ? hg_v3(300, 200, 100) : hg_splat(hg_dot(d, rival) > cosf(0.03f) ? 400 : sky), 0);
        if (disc) expected = hg_madd(expected, d, 200 * sqrtf(1 - d.y * d.y) * powf((float)HG_PI / 256, 2));
    }
    hg_environment_light light;
    assert_ok(hg_environment_measure(&map, &light));
    assert_near(hg_distance(light.direction, axis), 0, 0.01);
    assert_near(light.irradiance.y / hg_length(expected), 1, 0.005);
    assert_near(light.irradiance.x / light.irradiance.z, 3, 0.01);
    assert_near(light.spread, tanf(angle), 0.02);
    double before = mean_radiance(&map);
    for (int level = 0; level < 4; level++) assert_ok(hg_environment_reduce(&map));
    assert_near(mean_radiance(&map) / before, 1, 0.02);
    hg_free(map.texels);
}

TEST(an_even_sky_has_no_main_light) {
    const float pixels[] = {2, 2, 2, NAN, -1, INFINITY};
    hg_environment map;
    hg_environment_light light;
    assert_ok(hg_environment_create(&map, 64));
    hg_environment_resample(&map, pixels, 1, 2, 3);
    assert_ok(hg_environment_measure(&map, &light));
    assert_near(hg_length(light.irradiance), 0, 0);
    /* A floor under it shows its radiance, and a wall half of that. */
    assert_near(light.harmonics[0].x + light.harmonics[1].x - light.harmonics[6].x - light.harmonics[8].x, 2, 0.01);
    assert_near(light.harmonics[0].x + 2 * light.harmonics[6].x, 1, 0.01);
    hg_free(map.texels);
}

TEST_MAIN(cmocka_unit_test(fresnel_meets_its_limits), cmocka_unit_test(agx_matches_its_twin),
          cmocka_unit_test(agx_keeps_grey_neutral_and_in_order), cmocka_unit_test(normals_survive_packing),
          cmocka_unit_test(blackbody_follows_the_planckian_locus), cmocka_unit_test(every_half_survives_a_round_trip),
          cmocka_unit_test(the_main_light_is_measured_from_the_map), cmocka_unit_test(an_even_sky_has_no_main_light))
