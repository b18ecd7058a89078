/* Sand by the material point method, against experiments. */
#include "mpm.h"

#include <stdio.h>

/* The edge of a deposit, leaving out the few grains that bounce beyond it, as the experiments do. */
#define DEPOSIT_SHARE 0.998
#define LUBE_ANGLE 30.0 /* The slope of a heap of their sand, in degrees. */

static hg_status run_out(trial *run, hg_world *world, bool radial, double half_width, double aspect, double *result) {
    const hg_stats *stats;
    HG_TRY(trial_advance(run, world, 5 * sqrt(aspect * half_width / MPM_GRAVITY) + 0.1, &stats));
    particle_cloud cloud = {0};
    hg_status status = cloud_read(world, &cloud);
    *result = cloud_reach(&cloud, radial, DEPOSIT_SHARE) / half_width - 1;
    hg_free(cloud.items);
    return status;
}

static void compare_run_out(trial *run, const char *grains, double aspect, double measured, double expected,
                            double share, const char *source) {
    char quantity[96];
    (void)snprintf(quantity, sizeof quantity, "run-out of %s, aspect ratio %g", grains, aspect);
    trial_compare(run, quantity, "", measured, expected, share * expected, source);
}

/* Every column holds the same 2.4 litres, so tall ones are narrow, as they must be on a laboratory's table. Size
 * matters, because friction rises with the inertial number, which is greater in a small flow of the same grains. */
hg_status mpm_cylinder(trial *run) {
    static const double aspects[] = {0.75, 1.5, 3, 5};
    hg_vec2 ours[HG_COUNT(aspects)], theirs[HG_COUNT(aspects)];
    for (size_t i = 0; i < HG_COUNT(aspects); i++) {
        double aspect = aspects[i], measured, expected = aspect < 1.7 ? 1.24 * aspect : 1.6 * sqrt(aspect);
        double radius = 0.1 * cbrt(aspects[0] / aspect), height = aspect * radius;
        hg_world *world;
        /* One quarter of the cylinder: the free-slip walls are its planes of symmetry. Lube et al. found that the table
         * did not matter, so it grips as the sand does. Its friction is a geometric mean with the sand's, which is 1.
         * A squat column flows in a thin layer, and stops short unless it is 40 cells high. */
        HG_TRY(trial_world(run, &world,
                           "{'version':1,'world':{'floor_friction':%g},"
                           "'mpm':{'cell':%g,'bounds':[[0,0,0],[0.39,0.3,0.39]]},'objects':[{'type':'mpm',"
                           "'material':'sand','friction_angle':%g,'shape':{'cylinder':[%g,%g]},'position':[0,%g,0]}]}",
                           pow(tan(LUBE_ANGLE * HG_RADIANS), 2), fmin(0.0025, height / 40), LUBE_ANGLE, radius, height,
                           height / 2));
        HG_TRY(run_out(run, world, true, radius, aspect, &measured));
        compare_run_out(run, "sand", aspect, measured, expected, 0.15, "Lube et al. 2004");
        ours[i] = (hg_vec2){(float)aspect, (float)measured};
        theirs[i] = (hg_vec2){(float)aspect, (float)expected};
    }
    const trial_series series[] = {{"MPM", ours, HG_COUNT(ours)}, {"Lube et al. 2004", theirs, HG_COUNT(theirs), true}};
    trial_plot(run, "mpm-sand-cylinder", "height / radius", "run-out / radius", series, HG_COUNT(series));
    return HG_OK;
}

/* Lube's channel is wide, so a slice stands for it. Lajeunesse's is 45 mm wide, between glass walls on which the beads
 * slide at 11°, and half of it is simulated. */
hg_status mpm_planar(trial *run) {
    const struct {
        const char *grains, *source;
        double friction_angle, grain_size, channel, aspect, expected;
    } columns[] = {{"sand", "Lube et al. 2005", LUBE_ANGLE, 0.002, 0, 1.5, 1.2 * 1.5},
                   {"sand", "Lube et al. 2005", LUBE_ANGLE, 0.002, 0, 4, 1.9 * pow(4, 2.0 / 3)},
                   {"glass beads", "Lajeunesse et al. 2005", 22, 0.00115, 0.045, 1.5, 1.8 * 1.5},
                   {"glass beads", "Lajeunesse et al. 2005", 22, 0.00115, 0.045, 4, 2.3 * pow(4, 2.0 / 3)}};
    const double cell = trial_quick(run) ? 0.00625 : 0.1 / 32;
    for (size_t i = 0; i < (trial_quick(run) ? 1 : HG_COUNT(columns)); i++) {
        double aspect = columns[i].aspect, depth = cell * (trial_quick(run) ? 2 : 6), room = depth, measured;
        char wall[160] = "";
        if (columns[i].channel > 0) {
            depth = columns[i].channel / 2;
            room = cell * ceil(depth / cell + 2);
            (void)snprintf(wall, sizeof wall,
                           ",{'type':'collider','friction':%g,'shape':{'box':[3,2,0.1]},'position':[0.6,0,%g]}",
                           pow(tan(11.0 * HG_RADIANS), 2), depth + 0.05);
        }
        hg_world *world;
        HG_TRY(trial_world(run, &world,
                           "{'version':1,'mpm':{'cell':%g,'grain_size':%g,'bounds':[[0,0,0],[1.2,0.5,%g]]},'objects':["
                           "{'type':'mpm','material':'sand','friction_angle':%g,'shape':{'box':[0.1,%g,%g]},"
                           "'position':[0.05,%g,%g]}%s]}",
                           cell, columns[i].grain_size, room, columns[i].friction_angle, 0.1 * aspect, depth,
                           0.05 * aspect, depth / 2, wall));
        HG_TRY(run_out(run, world, false, 0.1, aspect, &measured));
        compare_run_out(run, columns[i].grains, aspect, measured, columns[i].expected, 0.2, columns[i].source);
    }
    return HG_OK;
}

/* Between its two limiting slopes a layer settles to Bagnold's profile, at the inertial number I for which μ(I) is the
 * slope. The layer is long enough that its ends are not felt in the middle. */
hg_status mpm_incline(trial *run) {
    const double slope = 36.0 * HG_RADIANS, depth = 0.06, grain_size = 0.01, solid_share = 1600.0 / 2650;
    hg_world *world;
    HG_TRY(trial_world(run, &world,
                       "{'version':1,'world':{'gravity':[%g,%g,0],'floor_friction':4},'mpm':{'cell':0.005,"
                       "'grain_size':%g,'bounds':[[-3,0,0],[4,0.2,0.02]]},'objects':[{'type':'mpm','material':'sand',"
                       "'youngs_modulus':3.5e5,'shape':{'box':[6,%g,0.02]},'position':[0,%g,0.01]}],"
                       "'probes':[{'name':'middle','field':'velocity','position':[0.3,%g,0.01]}]}",
                       MPM_GRAVITY * sin(slope), -MPM_GRAVITY * cos(slope), grain_size, depth, depth / 2, depth / 2));
    const hg_stats *stats;
    HG_TRY(trial_advance(run, world, 2, &stats));
    double excess = tan(slope) - tan(32.0 * HG_RADIANS), inertial = 0.279 * excess / (0.26 - excess);
    double speed = 2.0 / 3 * inertial / grain_size * sqrt(solid_share * MPM_GRAVITY * cos(slope)) *
                   (pow(depth, 1.5) - pow(depth / 2, 1.5));
    trial_compare(run, "speed at half its depth", "m/s", trial_probe(stats, "middle").x, speed, 0.15 * speed,
                  "Bagnold's profile under μ(I)");
    return HG_OK;
}

enum { RINGS = 40 };

/* The slope in degrees of the middle half of a quarter heap, from the volume that stands on each ring. */
static hg_status heap_slope(hg_world *world, double *slope) {
    particle_cloud cloud = {0};
    hg_status status = cloud_read(world, &cloud);
    double volumes[RINGS] = {0}, width = cloud_reach(&cloud, true, 0.99) / RINGS;
    for (size_t i = 0; i < cloud.count; i++) {
        const wgsl_view_particle *particle = &cloud.items[i];
        int ring = (int)(hypotf(particle->position.x, particle->position.z) / width);
        if (ring < RINGS) volumes[ring] += 4 * HG_PI / 3 * pow(particle->radius, 3);
    }
    hg_free(cloud.items);
    double moment = 0, spread = 0;
    for (int ring = RINGS / 4; ring < 3 * RINGS / 4; ring++) {
        double radius = (ring + 0.5) * width, from_middle = radius - width * RINGS / 2;
        moment += from_middle * volumes[ring] / (HG_PI / 2 * radius * width);
        spread += from_middle * from_middle;
    }
    *slope = atan(-moment / spread) / HG_RADIANS;
    return status;
}

hg_status mpm_heap(trial *run) {
    hg_world *world;
    /* The funnel rises with the heap, as in the laboratory, so that the sand lands gently. */
    HG_TRY(trial_world(
        run, &world,
        "{'version':1,'mpm':{'cell':0.00625,'bounds':[[0,0,0],[0.5,0.4,0.5]]},'objects':[{'type':'mpm','material':'"
        "sand',"
        "'shape':{'box':[0.025,0.01,0.025]},'velocity':[0,-0.5,0],'flow':{'keys':[[8,0.0003],[8.02,0]]},"
        "'position':{'keys':[[0,[0.0125,0.05,0.0125]],[1,[0.0125,0.11,0.0125]],[8,[0.0125,0.19,0.0125]]]}}]}"));
    const hg_stats *stats;
    double poured, later;
    HG_TRY(trial_advance(run, world, 9.5, &stats));
    HG_TRY(heap_slope(world, &poured));
    HG_TRY(trial_advance(run, world, 10, &stats));
    HG_TRY(heap_slope(world, &later));
    trial_compare(run, "angle of repose", "°", poured, 32, 3, "dry sand, 30° to 34°");
    trial_at_most(run, "creep in 10 s", "°", fabs(later - poured), 1, "analytic");
    return HG_OK;
}

enum { COLUMNS = 10 };

/* The mean depth of a bed 1 m long. That of each column is twice the mean height of its sand. */
static hg_status bed_depth(hg_world *world, double *depth) {
    particle_cloud cloud = {0};
    hg_status status = cloud_read(world, &cloud);
    double heights[COLUMNS] = {0}, counts[COLUMNS] = {0};
    for (size_t i = 0; i < cloud.count; i++) {
        int column = HG_CLAMP((int)(cloud.items[i].position.x * COLUMNS), 0, COLUMNS - 1);
        heights[column] += cloud.items[i].position.y;
        counts[column]++;
    }
    hg_free(cloud.items);
    *depth = 0;
    for (int column = 0; column < COLUMNS; column++) *depth += 2 * heights[column] / fmax(counts[column], 1) / COLUMNS;
    return status;
}

/* A paddle turns in the bed, lifts the sand out and throws it, and is then withdrawn. */
hg_status mpm_stirred(trial *run) {
    const double stirring = trial_quick(run) ? 1 : 4, width = trial_quick(run) ? 0.1 : 0.2;
    hg_world *world;
    HG_TRY(trial_world(run, &world,
                       "{'version':1,'mpm':{'cell':%g,'bounds':[[0,0,0],[1,1.5,%g]]},'objects':["
                       "{'type':'mpm','material':'sand','shape':{'box':[1,0.4,%g]},'position':[0.5,0.2,%g]},"
                       "{'type':'collider','shape':{'box':[0.55,0.005,1]},'spin':[0,0,300],'friction':0.2,"
                       "'position':{'keys':[[0,[0.5,0.7,0]],[0.3,[0.5,0.36,0]],[%g,[0.5,0.36,0]],[%g,[0.5,1.9,0]]]}}]}",
                       trial_quick(run) ? 0.05 : 0.0125, width, width, width / 2, stirring, stirring + 0.8));
    const hg_stats *stats;
    double before, after;
    HG_TRY(bed_depth(world, &before));
    HG_TRY(trial_advance(run, world, stirring + (trial_quick(run) ? 1.4 : 2), &stats));
    HG_TRY(bed_depth(world, &after));
    trial_compare(run, "volume after stirring", "%", 100 * after / before, 100, 5, "analytic");
    return HG_OK;
}
