#include "validate/liquid.h"

hg_status liquid_cast(hg_world *world, hg_ray ray, double *distance) {
    hg_ticket ticket;
    hg_hit hit;
    HG_TRY(hg_rays_request(world, &ray, 1, &ticket));
    hg_status status = HG_PENDING;
    while (status == HG_PENDING) status = hg_rays_collect(world, ticket, &hit);
    if (status == HG_OK) *distance = hit.object.index ? hit.distance : ray.length;
    return status;
}

double liquid_period(const hg_vec2 *track, uint32_t count) {
    double first = 0, last = 0;
    int crossings = 0;
    for (const hg_vec2 *now = track + 1; now < track + count; now++) {
        if (now->y * now[-1].y >= 0) continue;
        last = hg_mix(now[-1].x, now->x, now[-1].y / (now[-1].y - now->y));
        if (crossings++ == 0) first = last;
    }
    return crossings > 1 ? 2 * (last - first) / (crossings - 1) : NAN;
}

const validation_case liquid_cases[] = {
    {"liquid-dam-break", "The front of a collapsing column, against Martin and Moyce.", liquid_martin_moyce, true},
    {"liquid-dam-short", "The same in a short tank, against Koshizuka and Oka.", liquid_koshizuka},
    {"liquid-spheric", "SPHERIC test 2: a dam breaks against a box, and keeps its volume.", liquid_spheric, true},
    {"liquid-volume", "Volume through violent flow, stirred by a paddle.", liquid_violent},
    {"liquid-still", "A graded pool stays still, at hydrostatic pressure.", liquid_still},
    {"liquid-sloshing", "The period of the first mode of a tank.", liquid_sloshing},
    {"liquid-drop-resting", "The Laplace pressure in a drop.", liquid_resting_drop},
    {"liquid-drop-ringing", "The period of a drop's oscillation, and its decay by viscosity.", liquid_ringing_drop,
     true},
    {"liquid-film", "The speed of a viscous film on a slope.", liquid_viscous_film},
    {"liquid-floating", "Boxes of three densities float at their draught, and come to rest.", liquid_floating},
    {"liquid-added-mass", "The first acceleration of a sphere released under water.", liquid_added_mass},
    {"liquid-momentum", "Water that hits a free body keeps the total momentum.", liquid_momentum},
    {0},
};
