/* The remap kernel against a plain C twin in flux form, on one brick that is its own neighbour on every side. */
#include "fire/fuels.h"
#include "fire/transport.gen.h"
#include "support/test.h"

#define SLOT WGSL_FIRE_FIRST_SLOT
#define VOLUME_PLANE 1

typedef struct brick {
    hg_vec4 moles[512];
    float courant[3][512], growth[512];
} brick;

/* One periodic line of eight cells. */
typedef struct line {
    double value[8], volume[8], courant[8];
    bool sloped;
} line;

static double twin_slope(const line *cells, int i) {
    double low = cells->value[i & 7] - cells->value[(i - 1) & 7],
           high = cells->value[(i + 1) & 7] - cells->value[i & 7];
    if (!cells->sloped || low * high <= 0) return 0;
    return copysign(fmin(2 * fmin(fabs(low), fabs(high)), fabs(low + high) / 2), low);
}

/* The amount that crosses the lower face of a cell. */
static double twin_flux(const line *cells, int face) {
    double sign = cells->courant[face & 7] > 0 ? 1 : -1, left = fabs(cells->courant[face & 7]), amount = 0;
    for (int i = sign > 0 ? face - 1 : face; left > 0; i -= (int)sign) {
        double volume = cells->volume[i & 7], taken = fmin(left, volume);
        amount += taken * (cells->value[i & 7] + sign * twin_slope(cells, i) * (1 - taken / volume) / 2);
        left -= taken;
    }
    return sign * amount;
}

static void remap_on_device(const brick *start, int axis, bool sloped, hg_vec4 moles[512]) {
    hg_scope *scope = hg_scope_create(test_device(), "test");
    wgsl_fire_grid grid = {.cell = 1, .dt = 1};
    wgsl_fire_fuel fuel = hg_fuel_describe(hg_fuel_get(HG_FUEL_PROPANE), false);
    wgsl_fire_sweep sweep = {0};
    wgsl_fire_brick record = {.slot = SLOT};
    for (int i = 0; i < 27; i++) record.links[i] = SLOT;
    hg_bind_uniform(scope, "grid", &grid, sizeof grid);
    hg_bind_uniform(scope, "fuel", &fuel, sizeof fuel);
    hg_bind_uniform(scope, "sweep", &sweep, sizeof sweep);
    hg_bind_constant(scope, "SWEEP_AXIS", axis);
    hg_bind_constant(scope, "SECOND_ORDER", sloped);
    size_t gas = sizeof start->moles, faces = sizeof start->courant, plane = sizeof start->growth;
    hg_buffer_write(hg_buffer_create(scope, "bricks", sizeof record), 0, &record, sizeof record);
    hg_buffer_write(hg_buffer_create(scope, "gas_moles", (SLOT + 1) * gas), SLOT * gas, start->moles, gas);
    hg_buffer_write(hg_buffer_create(scope, "velocity", (SLOT + 1) * faces), SLOT * faces, start->courant, faces);
    hg_buffer_write(hg_buffer_create(scope, "fields", plane * (SLOT + 1) * WGSL_FIRE_PLANES),
                    (SLOT * WGSL_FIRE_PLANES + VOLUME_PLANE) * plane, start->growth, plane);
    hg_buffer_create(scope, "gas_extras", (SLOT + 1) * gas);
    hg_buffer_create(scope, "next_extras", (SLOT + 1) * gas);
    hg_buffer_create(scope, "crossings", 4);
    hg_buffer *result = hg_buffer_create(scope, "next_moles", (SLOT + 1) * gas);
    hg_dispatch(scope, "fire/transport.wgsl:remap", 1);
    assert_ok(hg_buffer_read_now(result, SLOT * gas, moles, gas));
    hg_scope_destroy(scope);
}

static void compare_line(const brick *start, int axis, bool sloped, int first, const hg_vec4 *found) {
    int stride = 1 << 3 * axis;
    line cells = {.sloped = sloped};
    for (int i = 0; i < 8; i++) {
        cells.value[i] = start->moles[first + i * stride].x;
        cells.volume[i] = 1 + start->growth[first + i * stride];
        cells.courant[i] = start->courant[axis][first + i * stride];
    }
    double gained = 0;
    for (int i = 0; i < 8; i++) {
        double volume = cells.volume[i] + cells.courant[i] - cells.courant[(i + 1) & 7];
        double amount = cells.value[i] * cells.volume[i] + twin_flux(&cells, i) - twin_flux(&cells, i + 1);
        double value = found[first + i * stride].x;
        assert_near(value, amount / volume, 1e-5);
        assert_between(value, 0, 1);
        gained += value * volume - cells.value[i] * cells.volume[i];
    }
    assert_near(gained, 0, 1e-5);
}

TEST(the_remap_matches_its_twin_and_conserves_at_long_steps) {
    static brick start;
    static hg_vec4 found[512];
    const float drifts[] = {0, 3.3f, -2.6f};
    uint32_t seed = 7;
    for (int trial = 0; trial < 6; trial++) {
        int axis = trial % 3;
        for (int i = 0; i < 512; i++) {
            start.moles[i].x = hg_random(&seed);
            start.growth[i] = 0.6f * hg_random(&seed) - 0.1f;
            start.courant[axis][i] = drifts[(axis + trial / 3) % 3] + 0.8f * hg_random(&seed) - 0.4f;
        }
        remap_on_device(&start, axis, trial < 3, found);
        for (int first = 0; first < 512; first++)
            if ((first >> 3 * axis & 7) == 0) compare_line(&start, axis, trial < 3, first, found);
    }
}

TEST_MAIN(cmocka_unit_test(the_remap_matches_its_twin_and_conserves_at_long_steps))
