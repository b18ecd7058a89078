// The gas as other solvers see it, and what they leave in it.
#include "exchange/media.wgsl"
#include "fire/gas.wgsl"
#include "gpu/workgroup.wgsl"

const ZONES = 6u; // Along the box. The bricks of a zone radiate as one source.
const BOILING_WARMTH = 373.15 - FIRE_AMBIENT;

// @host
struct FireRadiators {
    count: u32,
    list: array<vec4f, 216>, // Position and watts.
}

// One cell's share, in one step, of a source.
// @host
struct FirePortion {
    momentum: vec3f,
    heat: f32,
    fuel: f32,
    steam: f32,
}

var<storage, read_write> radiators: FireRadiators;
var<storage, read_write> portions: array<FirePortion>;
var<storage, read_write> woken: array<u32>;

fn is_gas_cell(cell: vec3i) -> bool {
    let place = place_of(cell);
    return place >= 512u * FIRE_FIRST_SLOT && !is_solid(place) && !is_open(places_above(cell));
}

fn medium_centre(cell: vec3i) -> vec3f {
    return grid.origin + media.grids[MEDIUM_GAS].cell * (vec3f(cell) + 0.5);
}

// Up first, because gas is most often found there.
fn search_direction(side: u32) -> vec3i {
    return axis_step((side + 1u) % 3u) * select(1, -1, side >= 3u);
}

// ---- Publishing ----

@compute @workgroup_size(256)
fn gather_radiators(@builtin(local_invocation_index) thread: u32) {
    let zone = vec3u(thread, thread / ZONES, thread / (ZONES * ZONES)) % ZONES;
    let low = zone * grid.bricks / ZONES;
    let size = (zone + 1u) * grid.bricks / ZONES - low;
    var sum = vec4f(0.0);
    for (var i = 0u; thread < ZONES * ZONES * ZONES && i < size.x * size.y * size.z; i++) {
        let brick = low + vec3u(i, i / size.x, i / (size.x * size.y)) % size;
        sum += ledger[slot_of(vec3i(brick))].radiance * vec4f(vec3f(brick) + 0.5, 1.0);
    }
    let rank = workgroup_scan(u32(sum.w > 1.0), thread, 256u);
    if (sum.w > 1.0) {
        radiators.list[rank.x] = vec4f(grid.origin + 8.0 * grid.cell * sum.xyz / sum.w, sum.w);
    }
    if (thread == 0u) {
        radiators.count = rank.y;
    }
}

// W/m² from the whole fire. Nothing casts a shadow.
fn radiant_flux(x: vec3f) -> f32 {
    let spread = 0.4 * 8.0 * grid.cell * max(greatest(vec3f(grid.bricks)) / f32(ZONES), 1.0);
    var flux = 0.0;
    for (var i = 0u; i < radiators.count; i++) {
        let arm = x - radiators.list[i].xyz;
        flux += radiators.list[i].w / (4.0 * PI * (dot(arm, arm) + spread * spread));
    }
    return flux;
}

// Warmth, relative density and the mole fraction of oxygen, then one; or zero in a solid.
fn gas_sample(x: vec3f) -> vec4f {
    let place = place_of(cell_at(x));
    let gas = load_gas(place);
    return select(vec4f(field(WARMTH, place), relative_density(gas), oxygen_in(gas) / total_moles(gas), 1.0), vec4f(0.0), is_solid(place));
}

@compute @workgroup_size(4, 4, 4)
fn publish(@builtin(global_invocation_id) id: vec3u) {
    let medium = media.grids[MEDIUM_GAS];
    if (any(id >= medium.cells)) {
        return;
    }
    let centre = medium_centre(vec3i(id));
    var sum = vec4f(0.0);
    for (var corner = 0u; corner < select(8u, 1u, medium.stride == 1u); corner++) {
        let offset = vec3f(octant(corner)) - 0.5;
        sum += gas_sample(centre + 0.5 * medium.cell * offset);
    }
    // Inside a solid, tell of the gas nearest to it.
    for (var reach = 1.0; sum.w == 0.0 && reach < 5.0; reach += 1.0) {
        for (var side = 0u; side < 6u; side++) {
            sum += gas_sample(centre + reach * medium.cell * vec3f(search_direction(side)));
        }
    }
    let mean = select(vec3f(0.0, 1.0, AIR.y), sum.xyz / sum.w, sum.w > 0.0);
    // The flame right here is a grey body of emissivity 0.15, and is finer than the zones.
    let flux = radiant_flux(centre) + 0.15 * black_emission(mean.x);
    publish_medium(MEDIUM_GAS, id, Medium(velocity_at(centre), FIRE_DENSITY * mean.y, 1.0, FIRE_AMBIENT + mean.x, mean.z, 1e-3 * flux));
}

// ---- Sources ----

fn has_matter(source: Source) -> bool {
    return source.heat > 0.0 || source.fuel > 0.0 || source.steam > 0.0;
}

// The cells of gas in one cell of the medium.
fn room_in(cell: vec3i) -> u32 {
    let stride = media.grids[MEDIUM_GAS].stride;
    var room = 0u;
    for (var i = 0u; i < stride * stride * stride; i++) {
        room += u32(is_gas_cell(i32(stride) * cell + vec3i(vec3u(i, i / stride, i / (stride * stride)) % stride)));
    }
    return room;
}

@compute @workgroup_size(4, 4, 4)
fn wake(@builtin(global_invocation_id) id: vec3u) {
    let medium = media.grids[MEDIUM_GAS];
    if (all(id < medium.cells) && has_matter(source_in(MEDIUM_GAS, id))) {
        let brick = min((id * medium.stride + medium.stride / 2u) / 8u, grid.bricks - 1u);
        woken[entry_of(brick)] = grid.step + 1u;
    }
}

// Passes what was left inside a solid or a liquid to the nearest cell that has gas.
@compute @workgroup_size(4, 4, 4)
fn relocate(@builtin(global_invocation_id) id: vec3u) {
    if (any(id >= media.grids[MEDIUM_GAS].cells)) {
        return;
    }
    let source = source_in(MEDIUM_GAS, id);
    if ((!has_matter(source) && source.heat == 0.0) || room_in(vec3i(id)) > 0u) {
        return;
    }
    for (var attempt = 0u; attempt < 6u * 16u; attempt++) {
        let other = vec3i(id) + i32(1u + attempt / 6u) * search_direction(attempt % 6u);
        if (room_in(other) > 0u) {
            add_source(MEDIUM_GAS, medium_centre(other), source);
            return;
        }
    }
}

fn portion_index(cell: vec3u) -> u32 {
    let cells = media.grids[MEDIUM_GAS].cells;
    return cell.x + cells.x * (cell.y + cells.y * cell.z);
}

@compute @workgroup_size(4, 4, 4)
fn apportion(@builtin(global_invocation_id) id: vec3u) {
    if (any(id >= media.grids[MEDIUM_GAS].cells)) {
        return;
    }
    let source = take_source(MEDIUM_GAS, id);
    var share = 0.0;
    if (has_matter(source) || source.heat != 0.0 || any(source.momentum != vec3f(0.0))) {
        share = 1.0 / f32(max(room_in(vec3i(id)), 1u) * grid.substeps);
    }
    portions[portion_index(id)] = FirePortion(share * source.momentum, share * source.heat, share * source.fuel, share * source.steam);
}

fn take_portion(place: u32, portion: FirePortion) {
    var gas = load_gas(place);
    let moles = FIRE_MOLES * cell_volume();
    let steam = max(portion.steam, 0.0) / (STEAM_MASS * moles);
    gas.moles.x += max(portion.fuel, 0.0) / (fuel.masses.x * moles);
    gas.steam += steam;
    gas.energy += curve_value(steam * fuel.steam_enthalpy, 1e-3 * BOILING_WARMTH);
    gas.energy = max(gas.energy + portion.heat / cell_joules(), min(gas.energy, 0.0));
    // Fuel that comes with heat comes from something that is alight.
    if (portion.fuel > 0.0 && portion.heat > 0.0) {
        gas.nearness = max(gas.nearness, FRONT_REACH + 0.5);
    }
    store_gas(place, gas);
}

@compute @workgroup_size(256)
fn feed(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    for (var index = thread; slot != 0u && index < 512u; index += 256u) {
        let place = 512u * slot + index;
        let portion = portions[portion_index(vec3u(bricks[brick].corner + cell_of(index)) / media.grids[MEDIUM_GAS].stride)];
        if (any(vec3f(portion.heat, portion.fuel, portion.steam) != vec3f(0.0)) && holds_gas(brick, index)) {
            take_portion(place, portion);
        }
        if (any(portion.momentum != vec3f(0.0)) && holds_gas(brick, index)) {
            let mass = FIRE_DENSITY * max(relative_density(load_gas(place)), 0.02) * cell_volume();
            /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
                velocity[in_plane(place, axis, 3u)] += clamp(portion.momentum[axis] / mass, -grid.cell / grid.dt, grid.cell / grid.dt);
            }
        }
    }
}
