// What one cell's gas does by itself in a step: it fades, burns, makes soot, radiates and expands.
#include "fire/front.wgsl"

const SOOT_ABSORPTION = 1000.0; // 1/m in the infrared, for each kg/m³ of soot at 1000 K: 1800 f_v T.
const GAS_ABSORPTION = 1.5; // 1/m for each atmosphere of CO₂ and H₂O.
const OXYGEN_LIMIT = 0.135; // The least mole fraction that burns at ambient temperature.
const CRITICAL_WARMTH = 1400.0; // A flame that cannot reach this goes out.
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
fn burn(gas: ptr<function, Gas>, warmth: f32, front: Front, shear: f32, wet: bool) -> f32 {
    let viable = supports_flame(*gas, warmth);
    let speed = length(vec2f(chemistry.flame_speed, 0.5 * shear));
    let travel = min(speed * grid.dt / grid.cell, 1.0);
    let premixed = viable && is_premixed(*gas, front);
    var flame = select(vec2f(0.0), sweep_front(*gas, front, travel), premixed); // The fuel burnt, and the distance.
    if (!premixed || !is_in_front(*gas, front)) {
        flame.y = advance_front(*gas, warmth, front, travel, viable);
        flame.x = select(0.0, max(flame.x, mixing_fuel(*gas, warmth, shear, speed)), viable && flame.y <= 0.0);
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
