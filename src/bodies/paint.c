/* Spreads a palette over an object's copies, links or nodes. */
#include "bodies/internal.h"

#define STOPS 6

/* In sRGB. The order is that of `look.palette`, after "none". */
static const uint32_t palettes[][STOPS] = {
    {0xf0323c, 0xff8a1e, 0xffd83a, 0x2ec46a, 0x1e8cf0, 0x8a46e6},
    {0x46288c, 0xa02c96, 0xf03c5a, 0xff7a32, 0xffb432, 0xffe68c},
    {0x14327d, 0x1464be, 0x14a0d2, 0x28cdc3, 0x96ebd2, 0xf5faf0},
    {0xff5078, 0xffa03c, 0xfff0c8, 0x50dcb4, 0x3ca0ff, 0xb478ff},
    {0x7d3223, 0xb4502d, 0xd27d46, 0xe1aa6e, 0xebcd9b, 0xf5ebd2},
};

/* As pack4x8unorm of linear colour, inverted so that cleared memory is white. */
static uint32_t tint_at(const uint32_t stops[STOPS], float share) {
    float place = HG_CLAMP(share, 0, 1) * (STOPS - 1);
    int below = HG_MIN((int)place, STOPS - 2);
    uint32_t packed = 0xff000000u;
    for (int shift = 0; shift < 24; shift += 8) {
        float level = hg_mix((float)(stops[below] >> shift & 255), (float)(stops[below + 1] >> shift & 255),
                             place - (float)below);
        packed |= (uint32_t)lroundf(255 * powf(level / 255, 2.2f)) << (16 - shift);
    }
    return ~packed;
}

/* What the palette runs along, for body k of a tenant. */
static float measure_of(const hg_bodies *self, const hg_tenant *tenant, hg_spread spread, uint32_t k) {
    const wgsl_body *body = hg_body_at(self, tenant->bodies.first + k);
    const wgsl_model *model = hg_model_at(self, body->model);
    uint32_t place = tenant->bodies.first + k - model->first_body, seed = place / model->copy_bodies + model->object;
    hg_vec3 from = hg_sub(body->home, tenant->object->common.position);
    switch (spread) {
    case HG_SPREAD_ORDER: return (float)place;
    case HG_SPREAD_RANDOM: return hg_random(&seed);
    case HG_SPREAD_RADIUS: return hypotf(from.x, from.z);
    default: return hg_axis(from, (int)spread - HG_SPREAD_X);
    }
}

static void paint(hg_bodies *self, const hg_tenant *tenant) {
    const hg_matter_params *matter = tenant->object->params;
    hg_run run = tenant->bodies;
    if (!matter->look.palette) {
        hg_buffer_clear_range(self->tints, run.first * sizeof(uint32_t), run.count * sizeof(uint32_t));
        return;
    }
    hg_spread spread = (hg_spread)matter->look.spread;
    float low = spread == HG_SPREAD_RANDOM ? 0 : FLT_MAX, high = spread == HG_SPREAD_RANDOM ? 1 : -FLT_MAX;
    for (uint32_t k = 0; k < run.count; k++) {
        low = fminf(low, measure_of(self, tenant, spread, k));
        high = fmaxf(high, measure_of(self, tenant, spread, k));
    }
    uint32_t tints[1024];
    for (uint32_t done = 0; done < run.count; done += HG_COUNT(tints)) {
        uint32_t count = HG_MIN(run.count - done, (uint32_t)HG_COUNT(tints));
        for (uint32_t k = 0; k < count; k++)
            tints[k] = tint_at(palettes[matter->look.palette - 1],
                               (measure_of(self, tenant, spread, done + k) - low) / fmaxf(high - low, 1e-4f));
        hg_buffer_write(self->tints, (run.first + done) * sizeof *tints, tints, count * sizeof *tints);
    }
}

void hg_bodies_paint(hg_bodies *self) {
    hg_buffer_reserve(self->tints, self->bodies.count * sizeof(uint32_t));
    for (size_t i = 0; i < self->tenants.count; i++) {
        hg_tenant *tenant = self->tenants.items[i];
        if (!tenant->painted && tenant->bodies.count && tenant->type != &hg_collider_type) paint(self, tenant);
        tenant->painted = true;
    }
}
