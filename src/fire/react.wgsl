// All that happens to the gas where it stands: dissipation, diffusion, the flame front, burning, soot, radiation and
// expansion. One kernel does them in turn, so that the gas is read and written once.
#include "fire/diffusion.wgsl"
#include "gpu/workgroup.wgsl"

var<workgroup> brick_warmth: atomic<u32>;
var<workgroup> brick_busy: atomic<u32>;

struct Outcome {
    gas: Gas,
    sums: vec4f, // As in the ledger, with energies in the units of Gas.energy.
    growth: f32,
    warmth: f32,
}

// True where a cell and the six around it hold air alone. It has no branches, so all its loads start together, and
// those of `survey` then come from the cache.
fn is_plain_air(gas: Gas, places: Around) -> bool {
    var moles = abs(gas.moles);
    var extras = abs(extras_of(gas));
    /* unroll */ for (var side = 0u; side < 6u; side++) {
        let other = place_beside(places, side);
        moles = max(moles, abs(gas_moles[other]));
        extras = max(extras, abs(gas_extras[other]));
    }
    return !differs(gas_of(2.0 * moles, 2.0 * extras), Gas()) & (FRONT_REACH - extras.w >= FRONT_REACH);
}

fn react_cell(place: u32, places: Around) -> Outcome {
    var gas = load_gas(place);
    let around = survey(gas, place, places);
    gas.moles = max(gas.moles + around.moles, -AIR);
    gas.soot = max(gas.soot + around.extras.x, 0.0);
    gas.energy += around.extras.y;
    gas.steam = max(gas.steam + around.extras.z, 0.0);
    dissipate(&gas);

    if (!differs(gas, Gas()) && least(around.front.near) >= FRONT_REACH) {
        gas.nearness = 0.0;
        return Outcome(gas, vec4f(0.0), 0.0, 0.0);
    }
    let before = warmth_of(gas);
    let burnt = burn(&gas, before, around.front, around.shear, field(FIRE_OBSTACLE_PLANE, place) == OBSTACLE_SPRAY);
    let released = (burnt + crack_and_char(&gas, before)) * fuel.heat;
    let radiated = radiate(gas, before, length(around.soot_slope), released);
    let convected = around.walls * chemistry.wall_cooling * before * grid.dt / (grid.cell * 1e3 * FIRE_MOLES);
    gas.energy -= radiated + clamp(convected, 0.0, 0.5 * max(gas.energy - radiated, 0.0));

    let warmth = warmth_of(gas);
    let growth = expand(&gas, warmth);
    if (!is_finite(dot(gas.moles + extras_of(gas), vec4f(1.0)))) {
        return Outcome(Gas(), vec4f(0.0, 0.0, 0.0, 1.0), 0.0, 0.0);
    }
    return Outcome(gas, vec4f(released, radiated, growth.y, 0.0), growth.x, warmth);
}

// Gas that a solid covers waits there until it is uncovered. Liquid and grains quench it meanwhile.
fn covered_gas(place: u32) -> Gas {
    var gas = load_gas(place);
    if (field(FIRE_OBSTACLE_PLANE, place) < OBSTACLE_PROXY) {
        gas.energy = 0.0;
        gas.nearness = 0.0;
        gas.moles += max(-extra_moles(gas), 0.0) * vec4f(0.0, 0.0, 1.0, 0.0);
    }
    return gas;
}

// Anything that could be seen, could burn or could choke a flame.
fn is_busy(outcome: Outcome, faces: vec3f) -> bool {
    let gas = outcome.gas;
    let traces = vec4f(outcome.warmth / 4.0, gas.moles.x / 2e-5, gas.soot / 1e-6, max(gas.steam / 2e-3, gas.moles.w / 1e-2));
    return any(traces > vec4f(chemistry.faintest)) | (greatest(abs(faces)) > chemistry.draught);
}

@compute @workgroup_size(256)
fn react(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    if (thread == 0u) {
        atomicStore(&brick_warmth, 0u);
        atomicStore(&brick_busy, 0u);
    }
    workgroupBarrier();
    let earlier = ledger[slot].sums;
    var sums = vec4f(0.0);
    var warmth = 0.0;
    var busy = false;
    for (var index = thread; index < 512u; index += 256u) {
        let place = 512u * slot + index;
        let places = places_around(brick, index);
        var outcome = Outcome();
        var density = 0.0;
        let faces = lower_faces(place);
        let solid = is_solid(place);
        let gas = load_gas(place);
        let plain = is_plain_air(gas, places);
        if (solid) {
            outcome.gas = covered_gas(place);
            density = -1.0;
        } else if (!is_open(places.high)) {
            outcome.gas = gas;
            if (!plain) {
                outcome = react_cell(place, places);
            }
            density = max(relative_density(outcome.gas), 0.02);
            busy = busy | is_busy(outcome, faces);
        }
        next_moles[place] = outcome.gas.moles;
        next_extras[place] = extras_of(outcome.gas);
        set_field(VOLUME, place, outcome.growth);
        set_field(FIRE_DENSITY_PLANE, place, density);
        if (grid.substep + 1u == grid.substeps) {
            set_field(GLOW, place, outcome.sums.x * 1e-3 * FIRE_MOLES / grid.dt);
        }
        sums += outcome.sums;
        warmth = max(warmth, outcome.warmth);
    }
    if (busy) {
        atomicMax(&brick_warmth, bitcast<u32>(warmth));
        atomicStore(&brick_busy, 1u);
    }
    let total = workgroup_sum(sums, thread, 256u);
    if (thread == 0u) {
        ledger[slot].sums = earlier + total * vec4f(cell_joules(), cell_joules(), 1.0, 1.0);
        ledger[slot].warmth = bitcast<f32>(atomicLoad(&brick_warmth));
        ledger[slot].busy = atomicLoad(&brick_busy);
    }
}
