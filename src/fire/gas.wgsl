// The gas in a cell and its thermodynamics. Energies are in kJ for each mole of ambient gas that the cell would hold,
// and heat capacities in J/(mol K), so temperatures inside these functions are thousands of kelvin above ambient.
#include "fire/grid.wgsl"

const GAS_CONSTANT = 8.314462618;
const STEFAN_BOLTZMANN = 5.670374419e-8;
const AIR = vec4f(0.0, 0.21, 0.79, 0.0);
const STEAM_MASS = 0.0180153; // kg/mol.
const HOTTEST = 3.7; // The enthalpy polynomials hold up to here.
const FRONT_REACH = 3.0; // Cells. The distance to the flame front is kept up to this.

// @host
struct FireFuel {
    // Sensible enthalpy is a quartic with no constant term. Entry k holds the coefficients of power k + 1, for
    // fuel, oxygen, nitrogen and products. In adiabatic mode it is internal energy.
    enthalpy: array<vec4f, 4>,
    steam_enthalpy: vec4f, // The four powers.
    masses: vec4f, // kg/mol.
    oxygen: f32, // Moles that a mole of fuel takes,
    products: f32, // and gives.
    heat: f32, // kJ/mol.
    ignition: f32, // K.
    lean: f32, // Flammable equivalence ratios.
    rich: f32,
    dissociation: f32, // Dissociated over whole products, at 2500 K and one atmosphere of them.
    soot_mass: f32, // kg of carbon in a mole of fuel.
    adiabatic: u32,
}

struct Gas {
    moles: vec4f, // Fuel, oxygen, nitrogen and products, less those of air.
    soot: f32, // In moles of the fuel that it came from.
    energy: f32,
    steam: f32,
    nearness: f32, // FRONT_REACH less the distance to the flame front, in cells. It burns from FRONT_REACH on.
}

var<uniform> fuel: FireFuel;
// A Gas is one entry of each. Passes that read neighbours write the second pair, which is scratch space otherwise.
var<storage, read_write> gas_moles: array<vec4f>;
var<storage, read_write> gas_extras: array<vec4f>;
var<storage, read_write> next_moles: array<vec4f>;
var<storage, read_write> next_extras: array<vec4f>;

fn gas_of(moles: vec4f, extras: vec4f) -> Gas {
    return Gas(moles, extras.x, extras.y, extras.z, extras.w);
}

fn load_gas(place: u32) -> Gas {
    return gas_of(gas_moles[place], gas_extras[place]);
}

fn extras_of(gas: Gas) -> vec4f {
    return vec4f(gas.soot, gas.energy, gas.steam, gas.nearness);
}

fn store_gas(place: u32, gas: Gas) {
    gas_moles[place] = gas.moles;
    gas_extras[place] = extras_of(gas);
}

// Moles of gas beyond those of ambient air. Soot exerts no pressure.
fn extra_moles(gas: Gas) -> f32 {
    return dot(gas.moles, vec4f(1.0)) + gas.steam;
}

fn total_moles(gas: Gas) -> f32 {
    return max(1.0 + extra_moles(gas), 1e-3);
}

fn oxygen_in(gas: Gas) -> f32 {
    return max(gas.moles.y + AIR.y, 0.0);
}

fn equivalence_ratio(gas: Gas) -> f32 {
    return fuel.oxygen * gas.moles.x / max(oxygen_in(gas), 1e-6);
}

fn relative_density(gas: Gas) -> f32 {
    let extra = dot(gas.moles, fuel.masses) + gas.soot * fuel.masses.x + gas.steam * STEAM_MASS;
    return 1.0 + extra * (FIRE_MOLES / FIRE_DENSITY);
}

// The ideal gas law: pressure in atmospheres, less one. It is exactly zero for ambient air.
fn overpressure(gas: Gas, warmth: f32) -> f32 {
    let moles = extra_moles(gas);
    let heat = warmth / FIRE_AMBIENT;
    return moles + heat + moles * heat;
}

// The coefficients of the enthalpy of these amounts together.
fn enthalpy_curve(moles: vec4f, steam: f32) -> vec4f {
    return moles * mat4x4f(fuel.enthalpy[0], fuel.enthalpy[1], fuel.enthalpy[2], fuel.enthalpy[3]) + steam * fuel.steam_enthalpy;
}

fn mixture_curve(gas: Gas) -> vec4f {
    return enthalpy_curve(gas.moles + AIR + vec4f(gas.soot, 0.0, 0.0, 0.0), gas.steam);
}

fn curve_value(curve: vec4f, t: f32) -> f32 {
    return t * (curve.x + t * (curve.y + t * (curve.z + t * curve.w)));
}

fn curve_slope(curve: vec4f, t: f32) -> f32 {
    return curve.x + t * (2.0 * curve.y + t * (3.0 * curve.z + t * 4.0 * curve.w));
}

// The energy that dissociated products hold, and its slope. For CO₂ ⇌ CO + ½O₂ and H₂O ⇌ H₂ + ½O₂ in a stoichiometric
// mixture, the dissociated share goes as (K²/p)^⅓. It comes back as the gas cools.
fn dissociation_energy(products: f32, t: f32) -> vec2f {
    if (t < 1.1 || products < 1e-6) {
        return vec2f(0.0);
    }
    let temperature = t + 1e-3 * FIRE_AMBIENT;
    let atmospheres = products * temperature / (1e-3 * FIRE_AMBIENT);
    let odds = fuel.dissociation * exp(22.0 / 2.5 - 22.0 / temperature - log(atmospheres) / 3.0);
    let energy = products / fuel.products * fuel.heat * odds / (1.0 + odds);
    return vec2f(energy, energy * 22.0 / ((1.0 + odds) * temperature * temperature));
}

// Kelvin above ambient, by Newton's method from the temperature that the gas would have at one atmosphere.
fn warmth_of(gas: Gas) -> f32 {
    let curve = mixture_curve(gas);
    var t = clamp(1e-3 * FIRE_AMBIENT * (1.0 / total_moles(gas) - 1.0), 0.0, 2.2);
    for (var iteration = 0u; iteration < 10u; iteration++) {
        let held = dissociation_energy(gas.moles.w, t);
        let change = (gas.energy - curve_value(curve, t) - held.x) / max(curve_slope(curve, t) + held.y, 1e-3);
        t = clamp(t + clamp(change, -0.8, 0.8), -0.2, HOTTEST);
        if (abs(change) < 0.01) {
            break;
        }
    }
    return 1e3 * t;
}

fn fourth_power(x: f32) -> f32 {
    return x * x * x * x;
}

// W/m² from a black surface to ambient surroundings.
fn black_emission(warmth: f32) -> f32 {
    return STEFAN_BOLTZMANN * max(fourth_power(FIRE_AMBIENT + warmth) - fourth_power(FIRE_AMBIENT), 0.0);
}

// Joules in a cell for one unit of Gas.energy.
fn cell_joules() -> f32 {
    return 1e3 * FIRE_MOLES * cell_volume();
}
