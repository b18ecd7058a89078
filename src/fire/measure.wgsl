// Answers probes, and takes stock of the gas.
#include "exchange/tally.wgsl"
#include "fire/gas.wgsl"
#include "gpu/workgroup.wgsl"

// Three entries for each live brick: its fuel, soot, steam and energy; then the heat release of its eight layers.
var<storage, read_write> products: array<vec4f>;
var<storage, read> brick_groups: vec4u;

@compute @workgroup_size(64)
fn answer_probes(@builtin(global_invocation_id) id: vec3u) {
    let probe = probes[id.x];
    let point = (probe.position - grid.origin) / grid.cell;
    if (probe.field == NONE || any(point < vec3f(0.0)) || any(point >= vec3f(8u * grid.bricks))) {
        return;
    }
    var sum = vec3f(0.0);
    for (var corner = 0u; corner < 8u; corner++) {
        let offset = octant(corner);
        let place = place_of(vec3i(floor(point - 0.5)) + vec3i(offset));
        let weight = select(1.0 - fract(point - 0.5), fract(point - 0.5), offset == vec3u(1u));
        if (!is_solid(place)) {
            sum += weight.x * weight.y * weight.z * vec3f(field(WARMTH, place), pressure[place], 1.0);
        }
    }
    if (sum.z < 0.01) {
        return;
    }
    if (probe.field == PROBE_TEMPERATURE) {
        probes[id.x].value.x = FIRE_AMBIENT + sum.x / sum.z;
    } else if (probe.field == PROBE_PRESSURE) {
        probes[id.x].value.x = sum.y / sum.z;
    } else {
        probes[id.x].value = velocity_at(probe.position);
    }
}

@compute @workgroup_size(64)
fn count_stock(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    var stock = vec4f(0.0);
    var glow = 0.0;
    for (var index = thread; index < 512u; index += 64u) {
        let gas = load_gas(512u * slot + index);
        stock += vec4f(gas.moles.x, gas.soot, gas.steam, gas.energy);
        glow += field(GLOW, 512u * slot + index);
    }
    let layer = vec4u(thread >> 3u);
    stock = workgroup_sum(stock, thread, 64u);
    let lower = workgroup_sum(glow * vec4f(layer == vec4u(0u, 1u, 2u, 3u)), thread, 64u);
    let upper = workgroup_sum(glow * vec4f(layer == vec4u(4u, 5u, 6u, 7u)), thread, 64u);
    if (thread == 0u) {
        products[3u * brick] = stock;
        products[3u * brick + 1u] = lower;
        products[3u * brick + 2u] = upper;
    }
}

// This thread's share of the heat release below four heights, in cells.
fn glow_below(thread: u32, heights: vec4f) -> vec4f {
    var sums = vec4f(0.0);
    for (var brick = thread; brick < brick_groups.w; brick += 256u) {
        let layers = f32(bricks[brick].corner.y) + vec4f(0.0, 1.0, 2.0, 3.0);
        /* unroll */ for (var i = 0u; i < 4u; i++) {
            sums[i] += dot(products[3u * brick + 1u], saturate(heights[i] - layers));
            sums[i] += dot(products[3u * brick + 2u], saturate(heights[i] - layers - 4.0));
        }
    }
    return sums;
}

// The flame's height is that below which 99% of the heat is released. Each round narrows the search fivefold.
@compute @workgroup_size(256)
fn sum_stock(@builtin(local_invocation_index) thread: u32) {
    var stock = vec4f(0.0);
    for (var brick = thread; brick < brick_groups.w; brick += 256u) {
        stock += products[3u * brick];
    }
    stock = workgroup_sum(stock, thread, 256u) * FIRE_MOLES * cell_volume();
    var span = f32(8u * grid.bricks.y);
    let total = workgroup_sum(glow_below(thread, vec4f(span)), thread, 256u).x;
    var height = 0.0;
    for (var round_index = 0u; round_index < 5u; round_index++) {
        span /= 5.0;
        let below = workgroup_sum(glow_below(thread, height + span * vec4f(1.0, 2.0, 3.0, 4.0)), thread, 256u);
        height += span * dot(vec4f(below < vec4f(0.99 * total)), vec4f(1.0));
    }
    if (thread == 0u) {
        status.flame_height = select(0.0, grid.origin.y + grid.cell * (height + 0.5 * span), total > 0.0);
        status.fuel = stock.x * fuel.masses.x;
        status.soot = stock.y * fuel.masses.x;
        status.steam = stock.z * STEAM_MASS;
        status.stored_heat = 1e3 * stock.w;
    }
}
