// From the tetrahedra to the nodes, and from there back to the particles.
#include "liquid/locate.wgsl"
#include "liquid/system.wgsl"

// What this step does to a particle.
struct Travel {
    way: vec3f, // In cells.
    lost: f32, // The energy that it lost at the surface, J.
    kick: vec3f, // Its change of velocity, beyond gravity's.
    mass: f32, // In masses of a cell.
}

var<storage, read_write> travels: array<Travel>;

// Under this fill a particle is spray.
const SPRAY_FILL = 0.09;
const FOAM_LIFE = 0.9; // s.

// Away from the air a node's space is all liquid, whatever its fill. Beside the air it is as full as its fill says.
fn space_per_volume(node: u32) -> f32 {
    return 1.0 / max(samples[node].fill, select(0.5, 1.0, is_shore(node)));
}

// Smoothing this as the fill was smoothed makes the particles' spaces add up to exactly that of the nodes.
fn swell(index: u32, node: LiquidNode) -> f32 {
    var sum = own_weight(node) * vec2f(space_per_volume(index), 1.0);
    for (var k = 0u; k < neighbour_count(node) && samples[index].mass > 0.0; k++) {
        let next = neighbour(index, k);
        sum += select(next.weight, 0.0, SOLIDS && levels[next.node].clearance < 0.0) * vec2f(space_per_volume(next.node), 1.0);
    }
    return sum.x / sum.y;
}

// Averages the tetrahedra onto the nodes: those under pressure if there are any, else those in free fall.
@compute @workgroup_size(LIQUID_GROUP)
fn average(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index >= counts.nodes) {
        return;
    }
    let node = nodes[index];
    var velocity = vec4f(0.0);
    var change = vec3f(0.0);
    let count = select(0u, tet_count(node), samples[index].weight > 0.0);
    for (var first = 0u; first < count; first += 4u) {
        /* unroll */ for (var k = 0u; k < 4u; k++) {
            let flow = tet_flows[incident[row_entry(index, min(first + k, count - 1u))] >> 2u];
            let weight = select(flow.weight, -1e-6 * flow.weight, flow.weight < 0.0) * f32(first + k < count);
            velocity += weight * vec4f(flow.velocity, 1.0);
            change += weight * flow.change;
        }
    }
    let distance = levels[index].distance;
    let inside = distance < 0.0 && !is_shore(index);
    var flow = LiquidNodeFlow();
    flow.velocity = velocity.xyz / max(velocity.w, 1e-30);
    flow.change = change / max(velocity.w, 1e-30);
    flow.known = select(select(0.0, FALLING, velocity.w > 0.0), 1.0, velocity.w > 1e-4 * node_volume(node));
    // Nothing flows into a wall, and the body of the liquid does not leave one.
    let walls = wall_normals(node.position);
    flow.velocity *= vec3f(walls * flow.velocity >= vec3f(0.0)) * (1.0 - abs(walls) * f32(inside));
    let pressure = load(SOLUTION, index) * liquid.density * liquid.cell / liquid.dt;
    flow.pressure = pressure + select(0.0, node_flows[index].pressure, SECOND);
    flow.distance = distance;
    flow.level = f32(node_level(node));
    flow.swell = swell(index, node);
    node_flows[index] = flow;
}

// The nodes' samples at a point.
struct Surroundings {
    normal: vec3f,
    distance: f32,
    fill: f32,
    viscosity: f32,
    swell: f32,
    level: f32,
    wish: f32,
}

fn surroundings(at: Location) -> Surroundings {
    let tet = tets[at.tet];
    var found = Surroundings();
    found.wish = HUGE;
    /* unroll */ for (var corner = 0u; corner < 4u; corner++) {
        let node = tet[corner];
        let weight = at.weights[corner];
        found.normal += weight * samples[node].normal;
        found.fill += weight * samples[node].fill;
        found.viscosity += weight * samples[node].viscosity;
        found.distance += weight * node_flows[node].distance;
        found.swell += weight * node_flows[node].swell;
        found.level += weight * node_flows[node].level;
        found.wish = min(found.wish, select(HUGE, samples[node].wish, weight > 0.2));
    }
    return found;
}

fn particle_state(before: u32, round_it: Surroundings, flow: Flow, lonely: bool) -> u32 {
    let wish = u32(clamp(log2(max(round_it.wish, 1.0)), 0.0, f32(liquid.levels)));
    let flags = select(0u, SPRAY, lonely) | select(0u, AIRBORNE, flow.known < 0.5);
    // Spray asks for leaves of the second size: enough to notice when it gathers again.
    let level = select(wish, 1u, lonely);
    return level | (u32(round_it.level + 0.3) << HOME_SHIFT) | (before & (3u << AXIS_SHIFT)) | flags;
}

// The FLIP/PIC blend, and a midpoint step through the mesh's velocity.
@compute @workgroup_size(LIQUID_GROUP)
fn carry(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i >= counts.particles || particles[i].volume == 0.0) {
        return;
    }
    var particle = particles[i];
    let at = locate(particle.position);
    let flow = flow_at(at);
    let round_it = surroundings(at);
    let size = leaf_size(at.level);
    let material = liquid_materials[particle.material];
    // Viscosity also damps the motion that is too fine for the mesh, and holds a thread together.
    let diffusion = round_it.viscosity * liquid.dt / (liquid.density * liquid.cell * liquid.cell * size * size);
    // Where tension outweighs the other forces on a particle, the surface does not let it go.
    let capillary = material.tension / (liquid.density * liquid.cell * liquid.cell * size * size);
    let cohesion = saturate(capillary / (length(liquid.gravity) + 0.25 * length(flow.change) / liquid.dt + 1e-9) - 0.1);
    let lonely = round_it.fill < SPRAY_FILL * (1.0 - 0.5 * cohesion) && diffusion < 0.1;
    // Large particles are damped less, since the mesh round them smooths over more.
    let blend = min(max(1.0 - liquid.flip, 0.0) / (size * size) + min(0.5 * diffusion, 0.5), 1.0);
    let falling = particle.velocity + liquid.gravity * liquid.dt;
    let carried = mix(particle.velocity + flow.change, flow.velocity, blend);
    let to_travel = liquid.dt / liquid.spacing;
    let midway = flow_at(locate(particle.position + 0.5 * flow.velocity * to_travel));
    let through_mesh = mix(flow.velocity, midway.velocity, saturate(midway.known / max(flow.known, 1e-6)));
    // Out in the air, particles keep to their own paths.
    let loose = smoothstep(0.2, 0.9, round_it.distance / size) * saturate(1.0 - 10.0 * diffusion) * (1.0 - cohesion);
    let free = select(loose, 1.0, lonely || flow.known == 0.0);
    let velocity = mix(carried, falling, free);
    let drawn_in = round_it.normal * (0.4 * cohesion * flow.known * max(round_it.distance - 0.05 * size, 0.0));
    // Moving at the step's final velocity keeps waves from growing, but in free fall the mean velocity is exact.
    let fall = liquid.gravity * liquid.dt;
    let weightless = 1.0 - smoothstep(0.0, 0.04, dot(velocity - falling, velocity - falling) / max(dot(fall, fall), 1e-20));
    let travel = (mix(through_mesh, falling, free) - 0.5 * weightless * fall) * to_travel - drawn_in;

    // A sudden blow near the surface folds air in.
    let blow = length(velocity - particle.velocity) - 2.0 * length(liquid.gravity) * liquid.dt;
    let slowed = 0.5 * (dot(particle.velocity, particle.velocity) - dot(velocity, velocity));
    let struck = round_it.distance > -1.2 * size && blow > 0.0 && diffusion < 0.1;
    let lost = select(0.0, max(slowed, 0.0) * particle.volume * material.density * cell_mass(), struck);
    let foam = unpack2x16float(particle.extras).x * exp(-liquid.dt / FOAM_LIFE) + select(0.0, 0.12 * max(blow - 0.3, 0.0), struck);

    particle.velocity = velocity;
    particle.surface = pack4x8snorm(vec4f(round_it.normal, 0.5 * round_it.distance / size));
    particle.extras = pack2x16float(vec2f(min(foam, 1.0), round_it.swell));
    particle.state = particle_state(particle.state, round_it, flow, lonely);
    particles[i] = particle;
    travels[i] = Travel(travel, lost, velocity - falling, particle.volume * material.density);
}
