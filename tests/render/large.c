/* Pictures whose arrays would pass the 128 MiB that WebGPU lets a kernel see by default. */
#include "render/support/studio.h"

TEST(a_4k_picture_of_glass_and_water_fits_the_default_limits) {
    hg_vec4 seen[2][2];
    for (int large = 0; large < 2; large++) {
        studio *set = studio_create(large ? 3840 : 96, large ? 2160 : 54);
        studio_sky(set, 1, 1);
        studio_look(set, hg_v3(0, 0, 5), hg_splat(0), 2);
        studio_shape(set, HG_SHAPE_BOX, hg_splat(0.3f), hg_v3(1.4f, -0.7f, 0), studio_glass(1.5f, hg_v3(1, 3, 6)));
        studio_particles(set, (hg_bounds){{-1.5f, 0.6f, -0.1f}, {-1.2f, 0.9f, 0.1f}}, 0.05f, WGSL_PARTICLE_WATER,
                         hg_v3(0.1f, 0.1f, 0.1f));
        studio_draw(set);
        seen[large][0] = studio_pixel_at(set, hg_v3(1.4f, -0.7f, 0));
        seen[large][1] = studio_pixel_at(set, hg_v3(-1.35f, 0.75f, 0));
        studio_destroy(set);
    }
    for (int i = 0; i < 2; i++) {
        assert_true(seen[1][i].z < 0.9f);
        assert_near(seen[1][i].z, seen[0][i].z, 0.1);
    }
}

TEST_MAIN(cmocka_unit_test(a_4k_picture_of_glass_and_water_fits_the_default_limits))
