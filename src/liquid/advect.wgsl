// From the mesh back to the particles, which then move.
#include "exchange/events.wgsl"
#include "liquid/obstacles.wgsl"
#include "liquid/regions.wgsl"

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
// The nearest that a particle comes to a wall or a solid, in cells.
const STAND_OFF = 0.08;
const FOAM_LIFE = 0.9; // s.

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

// The projection conserves momentum on the mesh, but a tetrahedron at the surface holds more or less liquid than it
// seems to. Along an axis on which nothing fixed pushes, the total is known, so the error can be measured and undone.
override VISCOUS: bool = false;

@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn audit(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    var sum = vec4f(0.0);
    for (var i = id.x; i < counts.particles; i += solver_stride()) {
        if (particles[i].volume > 0.0 && is_finite3(travels[i].kick)) {
            sum += travels[i].mass * vec4f(travels[i].kick, length(travels[i].kick));
        }
    }
    var anchored = select(0u, 7u, VISCOUS && regions.count > 0u);
    for (var i = id.x; i < counts.nodes; i += solver_stride()) {
        let on_wall = octant_index(vec3u(abs(wall_normals(nodes[i].position))));
        let on_solid = SOLIDS && patches[i].proxy != NONE && patches[i].body == NONE && any(patches[i].area != vec3f(0.0));
        anchored |= select(0u, select(on_wall, 7u, on_solid || (VISCOUS && on_wall != 0u)), node_flows[i].known == 1.0);
    }
    if ((anchored & ~atomicLoad(&status.anchored)) != 0u) {
        atomicOr(&status.anchored, anchored);
    }
    let total = workgroup_sum(sum, thread, LIQUID_SOLVER_GROUP);
    if (thread == 0u) {
        add_to_ledger(total);
    }
}

fn ledger_sum(channel: u32) -> f32 {
    return from_wide(vec2u(atomicLoad(&status.ledger[2u * channel]), atomicLoad(&status.ledger[2u * channel + 1u])));
}

override AUDITED: bool = false;

// Particles take back the error in proportion to their kicks, which caused it.
fn refund(kick: vec3f) -> vec3f {
    let anchored = atomicLoad(&status.anchored);
    if (anchored == 7u) {
        return vec3f(0.0);
    }
    let error = vec3f(ledger_sum(0u), ledger_sum(1u), ledger_sum(2u)) * vec3f(1u - octant(anchored));
    return -error * (length(kick) / max(max(ledger_sum(3u), 2.0 * length(error)), 1e-9));
}

// A particle that pressure does not reach strikes a solid by itself. It is a film or a drop, so it feels friction.
fn strike(particle: ptr<function, LiquidParticle>, solid: Solid) {
    let pushable = BODIES && proxies[solid.proxy].inverse_mass > 0.0;
    if (pushable && ((*particle).state & AIRBORNE) == 0u) {
        return;
    }
    let motion = body_motions[solid.proxy];
    let solid_velocity = motion[0] + cross(motion[1], arm_to(solid.proxy, (*particle).position));
    let relative = (*particle).velocity - solid_velocity;
    let approach = max(-dot(relative, solid.normal), 0.0);
    let slip = relative + solid.normal * approach;
    let friction = select(0.0, proxies[solid.proxy].friction, ((*particle).state & AIRBORNE) != 0u);
    var change = solid.normal * approach - slip * min(friction * approach / max(length(slip), 1e-9), 1.0);
    if (pushable) {
        // Others may strike it in the same step, so each takes it for lighter than it is.
        let mass = (*particle).volume * liquid_materials[(*particle).material].density * cell_mass();
        change /= 1.0 + 16.0 * mass * proxies[solid.proxy].inverse_mass;
        push_proxy(solid.proxy, to_world((*particle).position), -mass * change);
    }
    (*particle).velocity += change;
}

// Moves in strides too short to cross the thinnest wall.
fn move_among_solids(particle: ptr<function, LiquidParticle>, travel: vec3f) {
    var done = 0.0;
    var solid = solid_near((*particle).position, liquid.time);
    var struck = false;
    for (var stride = 0u; stride < 48u && done < 1.0; stride++) {
        let closing = length(travel - solid.velocity * liquid.dt / liquid.spacing);
        let share = min(max(solid.distance, 0.4 * LIQUID_THINNEST) / max(closing, 1e-6), 1.0 - done);
        done += share + 1e-6;
        (*particle).position = within_walls((*particle).position + share * travel, STAND_OFF);
        if (done >= 1.0 && solid.distance > share * closing + 1.0) {
            break;
        }
        solid = solid_near((*particle).position, liquid.time + done * liquid.dt);
        if (solid.distance < STAND_OFF) {
            (*particle).position += solid.normal * min(STAND_OFF - solid.distance, 2.0);
            if (!struck) {
                strike(particle, solid);
            }
            struck = true;
        }
    }
}

fn is_drained(particle: LiquidParticle) -> bool {
    var drained = false;
    for (var k = 0u; k < regions.count; k++) {
        drained = drained || (regions.list[k].material == NONE && region_distance(k, particle.position).w < 0.0);
    }
    return drained;
}

fn add_splash(channel: u32, value: f32) {
    let wide = to_wide(value);
    let before = atomicAdd(&status.splash[2u * channel], wide.x);
    atomicAdd(&status.splash[2u * channel + 1u], wide_carry(before, wide));
}

fn add_drained(mass: f32) {
    let wide = to_wide(mass);
    let before = atomicAdd(&status.drained[0], wide.x);
    atomicAdd(&status.drained[1], wide_carry(before, wide));
}

// One particle in this many speaks for the splash.
const SPLASH_SAMPLE = 16u;

@compute @workgroup_size(LIQUID_GROUP)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i >= counts.particles || particles[i].volume == 0.0) {
        return;
    }
    var particle = particles[i];
    if (AUDITED) {
        particle.velocity += refund(travels[i].kick);
    }
    var travel = vec4f(travels[i].way, travels[i].lost);
    if (!is_finite3(particle.velocity) || !is_finite3(travel.xyz)) {
        atomicAdd(&status.non_finite, 1u);
        particle.velocity = vec3f(0.0);
        travel = vec4f(0.0);
    }
    if (SOLIDS) {
        move_among_solids(&particle, travel.xyz);
    } else {
        particle.position += travel.xyz;
    }
    let walls = wall_normals(particle.position + STAND_OFF * 1.01 * sign(particle.position - 0.5 * vec3f(liquid.cells)));
    particle.position = within_walls(particle.position, STAND_OFF);
    particle.velocity *= vec3f(walls * particle.velocity >= vec3f(0.0));
    if (is_drained(particle)) {
        add_drained(particle.volume * liquid_materials[particle.material].density * cell_mass());
        particle.volume = 0.0;
    }
    particles[i] = particle;

    let speed = length(travel.xyz * liquid.spacing) / liquid.dt;
    // Thin jets are nearly in free flight, so they need fewer steps than the body of the liquid.
    let pace = bitcast<u32>(speed * select(1.0, 0.6, unpack4x8snorm(particle.surface).w > -0.25));
    if ((particle.state & SPRAY) == 0u && pace > atomicLoad(&status.top_speed)) {
        atomicMax(&status.top_speed, pace);
    }
    if (travel.w > 0.0 && scramble(particle.id + liquid.seed) % SPLASH_SAMPLE == 0u) {
        let energy = travel.w * f32(SPLASH_SAMPLE);
        let moments = energy * vec4f(particle.position / vec3f(liquid.cells), speed);
        add_splash(4u, energy);
        for (var k = 0u; k < 4u; k++) {
            add_splash(k, moments[k]);
        }
    }
}

@compute @workgroup_size(1)
fn begin_tick() {
    status.wanted_leaves = 0u;
    status.wanted_nodes = 0u;
    status.wanted_tets = 0u;
    status.wanted_particles = 0u;
    status.most_iterations = vec2u(0u);
    atomicStore(&status.top_speed, 0u);
    for (var word = 0u; word < 10u; word++) {
        atomicStore(&status.splash[word], 0u);
    }
    atomicStore(&status.boiling[0], 0u);
    atomicStore(&status.boiling[1], 0u);
}

fn splash_sum(channel: u32) -> f32 {
    return from_wide(vec2u(atomicLoad(&status.splash[2u * channel]), atomicLoad(&status.splash[2u * channel + 1u])));
}

// Tells the synthesiser of the splashing and the boiling in this tick.
@compute @workgroup_size(1)
fn end_tick() {
    let duration = liquid.time + liquid.dt;
    let objects = vec2u(liquid_materials[particles[0].material].object, 0u);
    let energy = splash_sum(4u);
    if (energy > 0.0) {
        let centre = vec3f(splash_sum(0u), splash_sum(1u), splash_sum(2u)) / energy * vec3f(liquid.cells);
        emit_event(Event(to_world(centre), EVENT_SPLASH, objects, vec2u(0u), energy / duration, splash_sum(3u) / energy, liquid.cell));
    }
    let boiling = from_wide(vec2u(atomicLoad(&status.boiling[0]), atomicLoad(&status.boiling[1])));
    if (boiling > 0.0) {
        emit_event(Event(to_world(particles[0].position), EVENT_STEAM, objects, vec2u(0u), boiling / duration, 0.0, liquid.cell));
    }
}
