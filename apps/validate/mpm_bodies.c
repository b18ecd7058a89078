/* The material point method, coupled to rigid bodies. */
#include "mpm.h"

#include <stdio.h>

static hg_status float_box(trial *run, double share) {
    const bool quick = trial_quick(run);
    const double cell = quick ? 0.5 / 12 : 0.05 / 3, tank = quick ? 0.5 : 0.6, depth = quick ? 0.2 : 0.3, side = 0.3,
                 height = 0.15;
    hg_world *world;
    /* Water is not made inside the box, which starts a quarter of its height too high. */
    HG_TRY(trial_world(
        run, &world,
        "{'version':1,'mpm':{'cell':%g,'bounds':[[0,0,0],[%g,0.7,%g]]},'objects':[{'name':'water','type':'mpm',"
        "'material':'water','shape':{'box':[%g,%g,%g]},'position':[%g,%g,%g]},{'name':'box','type':'body',"
        "'density':%g,'shape':{'box':[%g,%g,%g]},'position':[%g,%g,%g]}]}",
        cell, tank, tank, tank, depth, tank, tank / 2, depth / 2, tank / 2, 1000 * share, side, height, side, tank / 2,
        depth + (0.75 - share) * height, tank / 2));
    const hg_stats *stats;
    HG_TRY(trial_advance(run, world, quick ? 1.2 : 6, &stats));
    const int samples = quick ? 30 : 60;
    double centre = 0, speed = 0;
    for (int i = 0; i < samples; i++) {
        HG_TRY(trial_advance(run, world, 1.0 / 60, &stats));
        centre += (double)trial_object(stats, "box").position.y / samples;
        speed = fmax(speed, hg_length(trial_object(stats, "box").velocity));
    }
    /* The water's level is that at which its volume and the box's draught fill the tank. */
    double bottom = centre - height / 2, volume = trial_object(stats, "water").mass / 1000;
    double draught = (volume - bottom * tank * tank) / (tank * tank - side * side);
    char quantity[96];
    (void)snprintf(quantity, sizeof quantity, "draught at relative density %g", share);
    trial_compare(run, quantity, "m", draught, share * height, fmax(0.05 * share * height, cell / 2), "Archimedes");
    (void)snprintf(quantity, sizeof quantity, "final speed at relative density %g", share);
    trial_at_most(run, quantity, "m/s", speed, 0.03, "analytic");
    return HG_OK;
}

hg_status mpm_floating(trial *run) {
    HG_TRY(float_box(run, 0.1));
    HG_TRY(float_box(run, 0.5));
    return float_box(run, 0.9);
}

static hg_status hit_body(trial *run, const char *quantity, const char *material, double thickness, double limit) {
    hg_world *world;
    HG_TRY(trial_world(
        run, &world,
        "{'version':1,'world':{'gravity':[0,0,0],'floor':false},'mpm':{'cell':%g,'bounds':[[-1,-1,-1],[1,1,1]]},"
        "'objects':[{'name':'shot','type':'mpm','material':'%s','shape':{'sphere':0.08},'position':[-0.2,0.02,0],"
        "'velocity':[1.5,0,0]},{'name':'block','type':'body','density':%g,'shape':{'box':[%g,0.3,0.3]}}]}",
        trial_quick(run) ? 0.04 : 0.01, material, 30 / thickness, thickness));
    const hg_stats *stats;
    HG_TRY(trial_advance(run, world, 0.3, &stats));
    hg_object_stats shot = trial_object(stats, "shot"), block = trial_object(stats, "block");
    hg_vec3 total = hg_madd(shot.velocity, block.velocity, (float)(block.mass / shot.mass));
    trial_at_most(run, quantity, "%", 100 * hg_distance(total, hg_v3(1.5f, 0, 0)) / 1.5, limit, "analytic");
    trial_at_least(run, "speed given to the body", "m/s", block.velocity.x, 0.3, "analytic");
    return HG_OK;
}

hg_status mpm_momentum(trial *run) {
    HG_TRY(hit_body(run, "change in momentum, sand on a block", "sand", 0.15, 0.1));
    return hit_body(run, "change in momentum, water on a thin plate", "water", 0.004, 1);
}
