// What the gas does to solids: pressure, drag, heat and the blast waves of charges.
#include "fire/burner.wgsl"
#include "fire/obstacles.wgsl"

const ABSORBED = 0.4; // The mean share of the radiant flux that a surface takes up.
const NODE_CONVECTION = 2.5; // Small things have thin boundary layers, so they take more heat than walls.
const NODE_DRAG = 0.5;
// The gas answers a solid's motion a tick late, which is unstable where the gas is the heavier. A node's pressure force
// is therefore averaged over about ten ticks.
const NODE_RELAXATION = 0.1;
const FASTEST_THROW = 40.0; // m/s from one blast.

// @host
struct FireWalls {
    convection: f32, // W/(m² K).
}

var<uniform> walls: FireWalls;
var<storage, read_write> node_forces: array<vec4f>;

// What the cells cannot resolve, and the balls that stand for cloth and jelly, feel the gas around them as a whole.
fn is_node(proxy: u32) -> bool {
    let shape = proxies[proxy].shape;
    return shape.reach < grid.cell * select(1.0, 3.0, all(shape.extent == vec3f(0.0)));
}

fn absorbed_flux(x: vec3f) -> f32 {
    return ABSORBED * 1e3 * medium_at(MEDIUM_GAS, x).detail;
}

// The same lag, for a body that is about as light as the gas around it.
fn lightness_scale(proxy: u32) -> f32 {
    let width = 2.0 * proxies[proxy].shape.reach + grid.cell;
    return 1.0 / max(1.0, 0.5 * FIRE_DENSITY * width * width * width * proxies[proxy].inverse_mass);
}

fn press_face(brick: u32, index: u32, outward: vec3f, proxy: u32) {
    let place = 512u * bricks[brick].slot + index;
    let centre = cell_centre(brick, cell_of(index));
    let x = centre + 0.5 * grid.cell * outward;
    let exposure = grid.cell * grid.cell * grid.dt;
    // The wall also stops what momentum the gas still has at the cell's centre.
    let approach = max(0.5 * dot(lower_faces(place) - upper_faces(places_around(brick, index).high), abs(outward)), 0.0);
    let on_wall = pressure[place] + FIRE_DENSITY * field(FIRE_DENSITY_PLANE, place) * approach * approach;
    let impulse = on_wall * exposure * lightness_scale(proxy) * outward;
    let heat = exposure * (walls.convection * field(WARMTH, place) + absorbed_flux(centre));
    add_reaction(proxies[proxy].body, Reaction(impulse, heat, cross(x - proxies[proxy].position, impulse), 0.0));
}

// After every step, on each face between gas and a solid that another solver moves.
@compute @workgroup_size(256)
fn press(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    let first_movable = OBSTACLE_PROXY + f32(solids.colliders);
    for (var index = thread; slot != 0u && index < 512u; index += 256u) {
        let around = places_around(brick, index);
        // Few cells touch one, so that is found out first, with loads that start together.
        var nearby = 0.0;
        /* unroll */ for (var side = 0u; side < 6u; side++) {
            nearby = max(nearby, field(FIRE_OBSTACLE_PLANE, place_beside(around, side)));
        }
        if (nearby < first_movable || field(FIRE_DENSITY_PLANE, 512u * slot + index) <= 0.0) {
            continue;
        }
        for (var side = 0u; side < 6u; side++) {
            let obstacle = field(FIRE_OBSTACLE_PLANE, place_beside(around, side));
            let proxy = u32(max(obstacle - OBSTACLE_PROXY, 0.0));
            if (obstacle >= first_movable && !is_node(proxy)) {
                press_face(brick, index, vec3f(side_step(side)), proxy);
            }
        }
    }
}

// The area that a proxy shows in one direction.
fn frontal_area(proxy: u32, direction: vec3f) -> f32 {
    let shape = proxies[proxy].shape;
    let size = 2.0 * (shape.extent + shape.radius) * shape.scale;
    if (all(shape.extent == vec3f(0.0))) {
        return PI * shape.reach * shape.reach;
    }
    return dot(abs(unrotate(proxies[proxy].rotation, direction)), size.yzx * size.zxy) * select(0.75, 1.0, shape.kind == SHAPE_BOX);
}

fn node_reaction(proxy: u32, centre: vec3f) -> Reaction {
    let radius = proxies[proxy].shape.reach;
    var push = vec3f(0.0);
    var flow = vec3f(0.0);
    var sum = vec3f(0.0); // Warmth, density and the number of sides that have gas.
    for (var side = 0u; side < 6u; side++) {
        let outward = vec3f(side_step(side));
        let x = centre + (radius + 1.2 * grid.cell) * outward;
        let place = place_of(cell_at(x));
        if (!is_solid(place)) {
            let density = field(FIRE_DENSITY_PLANE, place);
            push -= pressure[place] * outward;
            flow += velocity_at(x);
            sum += vec3f(field(WARMTH, place), select(1.0, density, density > 0.0), 1.0);
        }
    }
    let area = (frontal_area(proxy, vec3f(1.0, 0.0, 0.0)) + frontal_area(proxy, vec3f(0.0, 1.0, 0.0)) + frontal_area(proxy, vec3f(0.0, 0.0, 1.0))) / 3.0;
    let force = mix(node_forces[proxy].xyz, push * area, NODE_RELAXATION);
    node_forces[proxy] = vec4f(force, 0.0);
    let slip = flow / max(sum.z, 1.0) - proxies[proxy].velocity;
    let grip = 0.5 * NODE_DRAG * FIRE_DENSITY * sum.y / 6.0 * area * length(slip) * grid.tick_dt;
    let impulse = force * grid.tick_dt + slip * grip / (1.0 + grip * proxies[proxy].inverse_mass);
    let heat = 4.0 * area * grid.tick_dt * (NODE_CONVECTION * walls.convection * sum.x + absorbed_flux(centre) * sum.z) / 6.0;
    return Reaction(impulse, heat, vec3f(0.0), 0.0);
}

// The solver has no sound waves, so a charge's blast wave is added by Hopkinson–Cranz scaling: the reflected impulse of
// W kg of TNT at a scaled distance Z = R/W^⅓ is about 580 W^⅓ Z^-1.2 Pa s.
fn blast_impulse(proxy: u32, centre: vec3f) -> vec3f {
    var impulse = vec3f(0.0);
    for (var burner = 0u; burner < grid.burner_count; burner++) {
        if (burners[burner].shock > 0.0) {
            let arm = centre - burners[burner].position;
            let direction = normalize_or(arm, vec3f(0.0, 1.0, 0.0));
            let scale = pow(burners[burner].shock, 1.0 / 3.0);
            let distance = max(length(arm), max(proxies[proxy].shape.reach, 0.3 * scale));
            impulse += 580.0 * scale * pow(distance / scale, -1.2) * frontal_area(proxy, direction) * direction;
        }
    }
    return impulse / max(1.0, length(impulse) * proxies[proxy].inverse_mass / FASTEST_THROW);
}

// Once a tick, for each proxy that another solver moves.
@compute @workgroup_size(64)
fn buffet(@builtin(global_invocation_id) id: vec3u) {
    let proxy = solids.colliders + flat_thread(id, 64u);
    if (proxy >= solids.count || proxies[proxy].owner == NONE) {
        return;
    }
    let arm = rotate(proxies[proxy].rotation, proxies[proxy].offset);
    let centre = proxies[proxy].position + arm;
    var reaction = Reaction();
    if (is_node(proxy) && medium_holds(MEDIUM_GAS, centre)) {
        reaction = node_reaction(proxy, centre);
    }
    reaction.impulse += blast_impulse(proxy, centre);
    reaction.moment = cross(arm, reaction.impulse);
    add_reaction(proxies[proxy].body, reaction);
}
