/* The whole solver against its plain C twin: two spinning lumps collide in the air. */
#include "mpm/support/twin.h"
#include "support/test.h"
#include "validate/mpm_particles.h"

#define CELL 0.05
#define TICKS 8

static void compare_with_twin(const twin_material *material, const char *keys) {
    hg_world *world = test_world("{'version':1,'world':{'gravity':[0,-2,0]},'mpm':{'cell':%g,'bounds':[[0,0,0],[0.8,0."
                                 "8,0.8]],'bulk_viscosity':0,"
                                 "'volume_correction':0},'objects':["
                                 "{'type':'mpm','density':%g,%s,'shape':{'sphere':0.09},'position':[0.3,0.4,0.4],'"
                                 "velocity':[0.8,0,0],'spin':[0,90,400]},"
                                 "{'type':'mpm','density':%g,%s,'shape':{'box':[0.1,0.15,0.15]},'position':[0.47,0.44,"
                                 "0.42],'velocity':[-0.7,0.1,0]}]}",
                                 CELL, material->density, keys, material->density, keys);
    particle_cloud cloud = {0};
    assert_ok(cloud_read(world, &cloud));
    size_t count = cloud.count;
    assert_between(count, 300, 400);
    twin_particle *twins = hg_alloc(count, sizeof *twins);
    for (size_t i = 0; i < count; i++) twins[i] = twin_particle_at(cloud.items[i].position, cloud.items[i].velocity);

    double substeps_before = 0, kick = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        assert_ok(hg_world_advance(world, 1));
        int substeps = (int)(test_figure(world, "mpm.substeps") - substeps_before);
        substeps_before += substeps;
        for (int i = 0; i < substeps; i++) {
            double dt = 1.0 / 60 / substeps;
            twin_substep(twins, count, material, CELL, -2, kick > 0 ? kick : dt, dt);
            kick = dt;
        }
    }
    assert_ok(cloud_read(world, &cloud));
    assert_int_equal(cloud.count, count);
    double apart = 0, slip = 0;
    for (size_t i = 0; i < count; i++) {
        const twin_particle *twin = &twins[i];
        apart = fmax(apart, hg_distance(cloud.items[i].position, hg_v3(twin->x[0], twin->x[1], twin->x[2])));
        slip = fmax(slip, hg_distance(cloud.items[i].velocity, hg_v3(twin->v[0], twin->v[1], twin->v[2])));
    }
    /* They travel 0.1 m, and the impact changes velocities by about 1 m/s. */
    assert_near(apart, 0, 5e-4);
    assert_near(slip, 0, 0.02);
    test_no_faults(world);
    hg_free(twins);
    hg_free(cloud.items);
    hg_world_destroy(world);
}

TEST(water_matches) {
    compare_with_twin(&(twin_material){HG_MPM_WATER, 1000, .sound_speed = 12},
                      "'material':'water','sound_speed':12,'viscosity':0");
}

TEST(sand_matches) {
    compare_with_twin(&(twin_material){HG_MPM_SAND, 1600, 2e5, 0.3, .friction_angle = 30},
                      "'material':'sand','youngs_modulus':2e5,'friction_angle':30");
}

TEST(goo_matches) {
    compare_with_twin(&(twin_material){HG_MPM_GOO, 1000, 4e4, 0.4, .yield_stress = 200, .viscosity = 20},
                      "'material':'goo','youngs_modulus':4e4,'yield_stress':200,'viscosity':20");
}

TEST(soft_jelly_matches_at_large_strain) {
    compare_with_twin(&(twin_material){HG_MPM_GOO, 1000, 3e3, 0.45, .yield_stress = 1e9, .viscosity = 1},
                      "'material':'goo','youngs_modulus':3e3,'poissons_ratio':0.45,'yield_stress':1e9");
}

TEST(snow_matches) {
    compare_with_twin(&(twin_material){HG_MPM_SNOW, 400, 2e4, 0.2}, "'material':'snow','youngs_modulus':2e4");
}

TEST_MAIN(cmocka_unit_test(water_matches), cmocka_unit_test(sand_matches), cmocka_unit_test(goo_matches),
          cmocka_unit_test(soft_jelly_matches_at_large_strain), cmocka_unit_test(snow_matches))
