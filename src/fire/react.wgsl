// All that happens to the gas where it stands: dissipation, diffusion, the flame front, burning, soot, radiation and
// expansion. One kernel does them in turn, so that the gas is read and written once.
#include "fire/front.wgsl"
#include "gpu/workgroup.wgsl"

const SOOT_ABSORPTION = 1000.0; // 1/m in the infrared, for each kg/m³ of soot at 1000 K: 1800 f_v T.
const GAS_ABSORPTION = 1.5; // 1/m for each atmosphere of CO₂ and H₂O.
const OXYGEN_LIMIT = 0.135; // The least mole fraction that burns at ambient temperature.
const CRITICAL_WARMTH = 1400.0; // A flame that cannot reach this goes out.
const MOST_DIFFUSION = 0.14; // Of a cell across one face in a step; the explicit scheme is stable below 1/6.
const FASTEST_EXPANSION = 250.0; // 1/s, of a blast; thrice that of a flame. Gas that would expand faster stays compressed for a while.

// @host
struct FireChemistry {
    diffusion: vec4f, // m²/s, for each of Gas.moles.
    air_enthalpy: vec4f, // Its curve.
    mixing: f32,
    buoyant_mixing: f32, // 1/s.
    flame_speed: f32,
    soot_formation: f32,
    soot_oxidation: f32,
    conduction: f32,
    eddy_diffusion: f32,
    radiation: f32,
    radiant_fraction: f32,
    beam_length: f32, // The deepest that gas is taken to lie below the surface of the fire, m.
    wall_cooling: f32,
    fuel_dissipation: f32,
    smoke_dissipation: f32,
    steam_dissipation: f32,
    heat_dissipation: f32,
    retained: f32, // The share of overpressure that outlasts a step.
    faintest: f32, // Scales what counts as more than air.
    draught: f32, // m/s that keeps a brick alive.
}

var<uniform> chemistry: FireChemistry;
var<workgroup> brick_warmth: atomic<u32>;
var<workgroup> brick_busy: atomic<u32>;

// What a cell learns from the six around it.
struct Surroundings {
    moles: vec4f, // Gained by diffusion.
    extras: vec4f,
    front: Front,
    soot_slope: vec3f, // Across one cell.
    shear: f32, // The mean difference of tangential velocity across a face.
    walls: f32,
}

// Mole fractions diffuse and carry their enthalpy, and heat is conducted. Each term is antisymmetric in the two
// cells, so nothing is lost. Shear adds an eddy diffusivity, as in Smagorinsky's model.
fn diffuse(here: Gas, warmth: f32, there: Gas, other_warmth: f32, shear: f32, around: ptr<function, Surroundings>) {
    let scale = grid.dt / (grid.cell * grid.cell);
    let eddy = chemistry.eddy_diffusion * grid.cell * shear;
    let weights = min(scale * (eddy + chemistry.diffusion), vec4f(MOST_DIFFUSION));
    let least_moles = min(total_moles(here), total_moles(there));
    let own = least_moles / total_moles(here);
    let other = least_moles / total_moles(there);
    let moles = weights * (other * there.moles - own * here.moles + (other - own) * AIR);
    let steam = weights.z * (other * there.steam - own * here.steam);
    let soot = min(scale * eddy, MOST_DIFFUSION) * (other * there.soot - own * here.soot);
    let mean = 0.5e-3 * (warmth + other_warmth);
    let carried = curve_value(enthalpy_curve(moles + vec4f(soot, 0.0, 0.0, 0.0), steam), mean);
    let capacity = least_moles * curve_slope(chemistry.air_enthalpy, mean);
    let conducted = min(scale * (eddy + chemistry.conduction), MOST_DIFFUSION) * capacity * 1e-3 * (other_warmth - warmth);
    (*around).moles += moles;
    (*around).extras += vec4f(soot, carried + conducted, steam, 0.0);
}

// False for gases that are the same to within the rounding of air's own amounts.
fn differs(a: Gas, b: Gas) -> bool {
    return any(max(abs(a.moles - b.moles), abs(extras_of(a) - extras_of(b)) * vec4f(10.0, 0.01, 1.0, 0.0)) > vec4f(3e-8));
}

fn are_solid(places: vec3u) -> vec3<bool> {
    return vec3(is_solid(places.x), is_solid(places.y), is_solid(places.z));
}

fn survey(gas: Gas, place: u32, places: Around) -> Surroundings {
    var around = Surroundings();
    around.front = no_front();
    let warmth = field(WARMTH, place);
    let faces = lower_faces(place);
    let solid = array(are_solid(places.low), are_solid(places.high));
    /* unroll */ for (var side = 0u; side < 6u; side++) {
        let other = select(places.low, places.high, side >= 3u)[side % 3u];
        let there = load_gas(other);
        let other_warmth = field(WARMTH, other);
        let shear = length((lower_faces(other) - faces) * vec3f(1 - unit(side % 3u)));
        if (solid[side / 3u][side % 3u]) {
            around.walls += 1.0;
        } else {
            if (differs(gas, there)) {
                diffuse(gas, warmth, there, other_warmth, shear, &around);
            }
            around.front = meet_neighbour(around.front, side % 3u, there);
            around.soot_slope[side % 3u] += select(-0.5, 0.5, side >= 3u) * (there.soot - gas.soot);
            around.shear += shear / 6.0;
        }
    }
    return around;
}

fn dissipate(gas: ptr<function, Gas>) {
    let lost = (*gas).moles.x * decayed(chemistry.fuel_dissipation);
    (*gas).moles += vec4f(-lost, 0.0, lost, 0.0);
    let clearing = decayed(chemistry.smoke_dissipation);
    (*gas).soot *= 1.0 - clearing;
    let dried = (*gas).steam * decayed(chemistry.steam_dissipation);
    (*gas).steam -= dried;
    (*gas).moles += dried * AIR;
    (*gas).energy *= 1.0 - decayed(chemistry.heat_dissipation);
}

// Beyler's critical flame temperature: the hotter the gas, the less oxygen a flame needs. Steam counts twice, for
// the drops that come with it.
fn supports_flame(gas: Gas, warmth: f32) -> bool {
    let oxidiser = total_moles(gas) - gas.moles.x + gas.steam;
    return oxygen_in(gas) >= OXYGEN_LIMIT * (1.0 - warmth / CRITICAL_WARMTH) * oxidiser;
}

fn oxidise(gas: ptr<function, Gas>, moles: f32) {
    (*gas).moles += moles * vec4f(0.0, -fuel.oxygen, 0.0, fuel.products);
    (*gas).energy += moles * fuel.heat;
}

// The fuel that can mix in this step, as in the eddy dissipation concept.
fn mixing_fuel(gas: Gas, warmth: f32, shear: f32, speed: f32) -> f32 {
    // Collisions go as the square of pressure, which is what makes a charge go off at once.
    let squeeze = 1.0 + max(overpressure(gas, warmth), 0.0);
    let stirring = chemistry.buoyant_mixing + (shear + select(0.0, 4.0 * speed, is_flammable(gas))) / grid.cell;
    return mixed_fuel(gas) * decayed(chemistry.mixing * stirring * squeeze * squeeze);
}

// Moves the front, burns what it passes or what mixes behind it, and gives the moles of fuel.
fn burn(gas: ptr<function, Gas>, warmth: f32, around: Surroundings, wet: bool) -> f32 {
    let viable = supports_flame(*gas, warmth);
    let speed = length(vec2f(chemistry.flame_speed, 0.5 * around.shear));
    let travel = min(speed * grid.dt / grid.cell, 1.0);
    let premixed = viable && is_premixed(*gas, around.front);
    var flame = select(vec2f(0.0), sweep_front(*gas, around.front, travel), premixed); // The fuel burnt, and the distance.
    if (!premixed || !is_in_front(*gas, around.front)) {
        flame.y = advance_front(*gas, warmth, around.front, travel, viable);
        flame.x = select(0.0, max(flame.x, mixing_fuel(*gas, warmth, around.shear, speed)), viable && flame.y <= 0.0);
    }
    (*gas).nearness = FRONT_REACH - clamp(flame.y, select(-1.0, 2.0, wet), FRONT_REACH);
    let burnt = select(flame.x, 0.0, wet);
    (*gas).moles.x -= burnt;
    oxidise(gas, burnt);
    return burnt;
}

// Hot fuel that has no oxygen cracks into soot, which burns where it later meets spare oxygen. Gives what burns.
fn crack_and_char(gas: ptr<function, Gas>, warmth: f32) -> f32 {
    let excess = (*gas).moles.x - oxygen_in(*gas) / fuel.oxygen;
    let formed = max(excess, 0.0) * decayed(chemistry.soot_formation * smoothstep(200.0, 900.0, warmth));
    let burnt = min((*gas).soot, max(-excess, 0.0)) * decayed(chemistry.soot_oxidation * smoothstep(600.0, 1300.0, warmth));
    (*gas).moles.x -= formed;
    (*gas).soot += formed - burnt;
    oxidise(gas, burnt);
    return burnt;
}

// The energy radiated in this step. Thin gas loses 4κσT⁴; deep in soot only the surface term σT⁴|∇S|/S is left. A cell's
// mean temperature understates a flame's, so burning gas loses at least the radiant fraction of its heat.
fn radiate(gas: Gas, warmth: f32, soot_slope: f32, released: f32) -> f32 {
    let temperature = FIRE_AMBIENT + warmth;
    let sooty = SOOT_ABSORPTION * (gas.soot * FIRE_MOLES * fuel.soot_mass) * 1e-3 * temperature;
    let absorption = sooty + GAS_ABSORPTION * (gas.moles.w + gas.steam) * temperature / FIRE_AMBIENT;
    let depth = min(grid.cell * gas.soot / max(soot_slope, 1e-12), chemistry.beam_length);
    let optical_depth = sooty * depth + (absorption - sooty) * chemistry.beam_length;
    let emitted = 4.0 * absorption * black_emission(warmth) / (1.0 + 4.0 * optical_depth) * grid.dt / (1e3 * FIRE_MOLES);
    let stored = max(gas.energy - released, 1e-9);
    return chemistry.radiation * max(emitted * stored / (stored + 2.0 * emitted), chemistry.radiant_fraction * released);
}

// Lets the gas expand towards one atmosphere, and gives its new volume less one and whether that was limited.
fn expand(gas: ptr<function, Gas>, warmth: f32) -> vec2f {
    let excess = max(overpressure(*gas, warmth), -0.99);
    var growth = excess * (1.0 - chemistry.retained) / (1.0 + excess * chemistry.retained);
    let capacity = max(curve_slope(mixture_curve(*gas), 1e-3 * warmth), 1e-3);
    let gamma = 1.0 + f32(fuel.adiabatic) * GAS_CONSTANT * total_moles(*gas) / capacity;
    if (fuel.adiabatic != 0u) {
        growth = select(pow(1.0 + growth, 1.0 / gamma) - 1.0, growth / gamma, abs(growth) < 0.01);
    }
    let limited = clamp(growth, -0.5, min(FASTEST_EXPANSION * grid.dt, 1.0) * select(1.0, 3.0, fuel.adiabatic == 0u));
    if (fuel.adiabatic != 0u) {
        // The work p dV along the isentrope, by Simpson's rule.
        let later = pow(1.0 + limited * vec2f(0.5, 1.0), vec2f(-gamma));
        let mean_pressure = (1.0 + excess) * (1.0 + 4.0 * later.x + later.y) / 6.0;
        (*gas).energy -= mean_pressure * limited * 1e-3 * GAS_CONSTANT * FIRE_AMBIENT;
    }
    let shrink = 1.0 / (1.0 + limited);
    (*gas).moles = ((*gas).moles - limited * AIR) * shrink;
    (*gas).soot *= shrink;
    (*gas).energy *= shrink;
    (*gas).steam *= shrink;
    // Expansion stretches distances behind the flame front.
    (*gas).nearness = min((*gas).nearness + max((*gas).nearness - FRONT_REACH, 0.0) * limited, FRONT_REACH + 1.0);
    return vec2f(limited, f32(limited != growth));
}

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
        let other = select(places.low, places.high, side >= 3u)[side % 3u];
        moles = max(moles, abs(gas_moles[other]));
        extras = max(extras, abs(gas_extras[other]));
    }
    return !differs(Gas(2.0 * moles, 2.0 * extras.x, 2.0 * extras.y, 2.0 * extras.z, 0.0), Gas()) & (FRONT_REACH - extras.w >= FRONT_REACH);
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
    let burnt = burn(&gas, before, around, field(FIRE_OBSTACLE_PLANE, place) == OBSTACLE_SPRAY);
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
        } else if (!is_open(places)) {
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
