// The liquid among the other fluids: it shows itself as a medium, takes up their drag, and boils in hot gas.
#include "liquid/obstacles.wgsl"

// For each cell of the medium: the volume of its particles, their mass, and the volume that is water.
var<storage, read_write> medium_sums: array<atomic<u32>>;
const MEDIUM_UNIT = 0x1p20f;

const AMBIENT = 288.15; // K.
// W/(m² K), between moving gas and a liquid's surface.
const CONVECTION = 30.0;
// A particle in the air stands for a cloud of drops of about a millimetre, which pass heat this much faster.
const ATOMISED = 60.0;
// Liquid takes up no less of the radiation that falls on it.
const ABSORBED = 0.9;
// Fuel vapour leaves through the flame that made it, with this many J/kg as its pilot.
const PILOT = 4e5;

fn medium_cell(index: u32) -> vec3u {
    return unflatten(index, media.grids[MEDIUM_LIQUID].cells);
}

fn medium_size() -> u32 {
    let cells = media.grids[MEDIUM_LIQUID].cells;
    return cells.x * cells.y * cells.z;
}

fn medium_index(position: vec3f) -> u32 {
    let layout_of = media.grids[MEDIUM_LIQUID];
    let cell = min(vec3u(position * liquid.spacing / layout_of.cell), layout_of.cells - 1u);
    return cell.x + layout_of.cells.x * (cell.y + layout_of.cells.y * cell.z);
}

fn medium_volume() -> f32 {
    let stride = f32(media.grids[MEDIUM_LIQUID].stride);
    return stride * stride * stride;
}

@compute @workgroup_size(LIQUID_GROUP)
fn empty_medium(@builtin(global_invocation_id) id: vec3u) {
    if (thread_of(id) < 3u * medium_size()) {
        atomicStore(&medium_sums[thread_of(id)], 0u);
    }
}

@compute @workgroup_size(LIQUID_GROUP)
fn weigh_medium(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i >= counts.particles || particles[i].volume == 0.0) {
        return;
    }
    let material = liquid_materials[particles[i].material];
    let at = 3u * medium_index(particles[i].position);
    let volume = MEDIUM_UNIT * particles[i].volume / medium_volume();
    atomicAdd(&medium_sums[at], u32(round(volume)));
    atomicAdd(&medium_sums[at + 1u], u32(round(volume * material.density)));
    atomicAdd(&medium_sums[at + 2u], select(u32(round(volume)), 0u, material.fuel != 0u));
}

// The fill and the flow come from the mesh, because deep particles may be larger than the medium's cells.
@compute @workgroup_size(LIQUID_GROUP)
fn describe_medium(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index >= medium_size()) {
        return;
    }
    let width = media.grids[MEDIUM_LIQUID].cell;
    let at = locate((vec3f(medium_cell(index)) + 0.5) * width / liquid.spacing);
    let tet = tets[at.tet];
    var distance = 0.0;
    var pressure = 0.0;
    /* unroll */ for (var corner = 0u; corner < 4u; corner++) {
        distance += at.weights[corner] * node_flows[tet[corner]].distance;
        pressure += at.weights[corner] * node_flows[tet[corner]].pressure;
    }
    let sums = vec3f(vec3u(atomicLoad(&medium_sums[3u * index]), atomicLoad(&medium_sums[3u * index + 1u]), atomicLoad(&medium_sums[3u * index + 2u])));
    let first = liquid_materials[particles[0].material];
    let shares = select(vec2f(first.density, f32(first.fuel == 0u)), sums.yz / max(sums.x, 1.0), sums.x > 0.0);
    let by_mesh = saturate(0.5 - distance / (min(width / liquid.cell, 2.0) * leaf_size(at.level)));
    let counted = min(sums.x / MEDIUM_UNIT, 1.0);
    let fill = select(by_mesh, max(counted, select(0.0, by_mesh, distance < -1.0)), width > 2.5 * liquid.cell || distance > 0.5);
    let velocity = flow_at(at).velocity;
    publish_medium(MEDIUM_LIQUID, medium_cell(index), Medium(velocity, shares.x * liquid.density, fill, AMBIENT, fill * shares.y, 1e-3 * pressure));
}

// Grains sample the medium by linear interpolation, so the momentum that they leave in a cell goes back to the cells
// round it with the mean of those weights, and in proportion to the mass in each. None is lost in an empty cell.
struct Sharer {
    index: u32,
    weight: f32,
}

fn sharer(cell: vec3u, k: u32) -> Sharer {
    let cells = media.grids[MEDIUM_LIQUID].cells;
    let offset = vec3u(k, k / 3u, k / 9u) % 3u;
    let other = cell + offset - 1u;
    let weights = select(vec3f(1.0), vec3f(6.0), offset == vec3u(1u)) * vec3f(other < cells);
    return Sharer(select(0u, other.x + cells.x * (other.y + cells.y * other.z), all(other < cells)), weights.x * weights.y * weights.z / 512.0);
}

// Each cell's momentum over the mass that shares it.
var<storage, read_write> medium_kicks: array<vec3f>;
// Of a full cell. Stray drops that weigh less do not take all that was meant for one.
const LEAST_SHARED = 0.002;

@compute @workgroup_size(LIQUID_GROUP)
fn share_momentum(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index >= medium_size()) {
        return;
    }
    let momentum = take_source(MEDIUM_LIQUID, medium_cell(index)).momentum;
    var full = 0.0;
    for (var k = 0u; k < 27u && any(momentum != vec3f(0.0)); k++) {
        let other = sharer(medium_cell(index), k);
        full += other.weight * f32(atomicLoad(&medium_sums[3u * other.index + 1u])) / MEDIUM_UNIT;
    }
    medium_kicks[index] = momentum / (max(full, LEAST_SHARED) * medium_volume() * cell_mass());
}

@compute @workgroup_size(LIQUID_GROUP)
fn take_momentum(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i >= counts.particles || particles[i].volume == 0.0) {
        return;
    }
    let cell = medium_cell(medium_index(particles[i].position));
    var kick = vec3f(0.0);
    /* unroll */ for (var k = 0u; k < 27u; k++) {
        kick += sharer(cell, k).weight * medium_kicks[sharer(cell, k).index];
    }
    particles[i].velocity += kick;
}

// Particles at the surface take heat from the gas and lose the mass that it vaporises: as fuel, or as steam.
// `liquid.time + liquid.dt` is the whole tick.
@compute @workgroup_size(LIQUID_GROUP)
fn boil(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i >= counts.particles || particles[i].volume == 0.0) {
        return;
    }
    let particle = particles[i];
    let surface = unpack4x8snorm(particle.surface);
    let above = to_world(particle.position + normalize_or(surface.xyz, vec3f(0.0)));
    if (surface.w < -0.25 || !medium_holds(MEDIUM_GAS, above)) {
        return;
    }
    let material = liquid_materials[particle.material];
    let gas = medium_at(MEDIUM_GAS, above);
    let width = particle_spacing(particle.volume) * liquid.cell;
    let exposure = width * width * (liquid.time + liquid.dt);
    let in_air = (particle.state & AIRBORNE) != 0u;
    let convected = exposure * CONVECTION * select(1.0, ATOMISED, in_air) * max(gas.temperature - material.boiling_point, 0.0);
    let radiated = exposure * ABSORBED * 1e3 * gas.detail;
    let unit_mass = material.density * cell_mass();
    var left = particle.volume - (convected + radiated) / (material.latent_heat * unit_mass);
    left = select(left, 0.0, left < 0.005);
    let lost = (particle.volume - left) * unit_mass;
    if (lost <= 0.0 || convected + radiated <= 0.0) {
        return;
    }
    particles[i].volume = left;
    add_to_status(LIQUID_VAPORISED, 0u, lost);
    if (material.fuel != 0u) {
        add_source(MEDIUM_GAS, above, Source(vec3f(0.0), select(0.0, PILOT * lost, gas.temperature > 600.0), lost, 0.0));
    } else {
        add_source(MEDIUM_GAS, above, Source(vec3f(0.0), -convected, 0.0, lost));
        add_to_status(LIQUID_BOILING, 0u, lost * material.latent_heat);
    }
}

// Tells bodies how much water touches them, so that it can put them out.
@compute @workgroup_size(LIQUID_GROUP)
fn wet_solids(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i >= counts.particles || particles[i].volume == 0.0 || liquid_materials[particles[i].material].fuel != 0u) {
        return;
    }
    let duration = liquid.time + liquid.dt;
    let solid = solid_near(particles[i].position, duration);
    if (solid.distance < 0.5 && proxies[solid.proxy].owner != OWNER_WORLD) {
        add_to_reaction(proxies[solid.proxy].body, 7u, particles[i].volume * cell_mass() * duration);
    }
}
