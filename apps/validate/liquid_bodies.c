/* The liquid, coupled to rigid bodies inside its pressure solve. */
#include "validate/liquid.h"

#include <stdio.h>

static hg_status float_box(trial *run, double density) {
    const bool quick = trial_quick(run);
    const double tank = quick ? 0.6 : 0.8, depth = 0.3, width = 0.4, height = 0.2;
    hg_world *world;
    /* It starts a little too high, and displaces the water that it overlaps. */
    HG_TRY(trial_world(run, &world,
                       "{'version':1,'liquid':{'cell':%g,'bounds':[[%g,0,%g],[%g,0.6,%g]]},'objects':[{'name':'water',"
                       "'type':'liquid','shape':{'box':[%g,%g,%g]},'position':[0,%g,0]},{'name':'box','type':'body',"
                       "'density':%g,'shape':{'box':[%g,%g,%g]},'position':[0,%g,0]}]}",
                       quick ? 0.05 : 0.8 / 48, -tank / 2, -tank / 2, tank / 2, tank / 2, tank, depth, tank, depth / 2,
                       1000 * density, width, height, width, depth + ((quick ? 0.53 : 0.6) - density) * height));
    const hg_stats *stats;
    HG_TRY(trial_advance(run, world, quick ? 0.1 : 9, &stats));
    const int samples = quick ? 16 : 20;
    double bottom = 0, speed = 0;
    for (int i = 0; i < samples; i++) {
        HG_TRY(trial_advance(run, world, 0.05, &stats));
        hg_object_stats box = trial_object(stats, "box");
        bottom += (box.position.y - height / 2) / samples;
        speed = fmax(speed, hg_length(box.velocity));
    }
    /* Above the box's bottom, the water stands in the ring round it. */
    double ring = trial_object(stats, "water").mass / 1000 - bottom * tank * tank;
    char quantity[96];
    (void)snprintf(quantity, sizeof quantity, "share under water at relative density %g", density);
    trial_compare(run, quantity, "", ring / (tank * tank - width * width) / height, density, 0.03, "Archimedes");
    if (quick) return HG_OK;
    (void)snprintf(quantity, sizeof quantity, "speed after 9 s at relative density %g", density);
    trial_at_most(run, quantity, "m/s", speed, 0.01 * sqrt(LIQUID_GRAVITY * depth), "analytic");
    return HG_OK;
}

hg_status liquid_floating(trial *run) {
    for (int tenths = 1; tenths <= 9; tenths += 4) HG_TRY(float_box(run, 0.1 * tenths));
    return HG_OK;
}

static hg_status release_sphere(trial *run, double density) {
    hg_world *world;
    HG_TRY(
        trial_world(run, &world,
                    "{'version':1,'liquid':{'cell':%g,'bounds':[[-0.4,0,-0.4],[0.4,1,0.4]]},'objects':[{'name':'water',"
                    "'type':'liquid','shape':{'box':[0.8,0.8,0.8]},'position':[0,0.4,0]},{'name':'ball','type':'body',"
                    "'density':%g,'shape':{'sphere':0.12},'position':[0,0.4,0]}]}",
                    trial_quick(run) ? 0.025 : 0.01, density));
    const hg_stats *stats;
    const double seconds = 3.0 / 60;
    HG_TRY(trial_advance(run, world, seconds, &stats));
    double expected = LIQUID_GRAVITY * (1000 - density) / (density + 500);
    char quantity[96];
    (void)snprintf(quantity, sizeof quantity, "upward acceleration at %g kg/m³", density);
    trial_compare(run, quantity, "m/s²", trial_object(stats, "ball").velocity.y / seconds, expected,
                  0.1 * fabs(expected), "potential flow");
    return HG_OK;
}

hg_status liquid_added_mass(trial *run) {
    HG_TRY(release_sphere(run, 100));
    return trial_quick(run) ? HG_OK : release_sphere(run, 3000);
}

hg_status liquid_momentum(trial *run) {
    hg_world *world;
    HG_TRY(
        trial_world(run, &world,
                    "{'version':1,'world':{'gravity':[0,0,0],'floor':false},'liquid':{'cell':%g,'bounds':[[-0.4,-0.4,"
                    "-0.4],[0.4,0.4,0.4]]},'objects':[{'name':'water','type':'liquid','shape':{'sphere':0.1},"
                    "'position':[-0.22,0.02,0],'velocity':[1,0,0]},{'name':'block','type':'body','density':500,"
                    "'shape':{'box':[0.15,0.3,0.3]}}]}",
                    trial_quick(run) ? 0.025 : 0.01));
    const hg_stats *stats;
    HG_TRY(trial_advance(run, world, 0.25, &stats));
    hg_object_stats water = trial_object(stats, "water"), block = trial_object(stats, "block");
    hg_vec3 total = hg_madd(water.velocity, block.velocity, (float)(block.mass / water.mass));
    trial_at_most(run, "change in momentum", "%", 100 * hg_distance(total, hg_v3(1, 0, 0)), 1, "analytic");
    trial_at_least(run, "speed given to the body", "m/s", block.velocity.x, 0.2, "analytic");
    return HG_OK;
}
