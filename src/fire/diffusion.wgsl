// What passes between a cell and the six around it in a step.
#include "fire/chemistry.wgsl"

const MOST_DIFFUSION = 0.14; // Of a cell across one face in a step; the explicit scheme is stable below 1/6.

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

fn survey(gas: Gas, place: u32, places: Around) -> Surroundings {
    var around = Surroundings();
    around.front = no_front();
    let warmth = field(WARMTH, place);
    let faces = lower_faces(place);
    let solid = array(are_solid(places.low), are_solid(places.high));
    /* unroll */ for (var side = 0u; side < 6u; side++) {
        let other = place_beside(places, side);
        let there = load_gas(other);
        let other_warmth = field(WARMTH, other);
        let shear = length((lower_faces(other) - faces) * vec3f(1 - axis_step(side % 3u)));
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
