// Moves the particles: round solids, within the walls and into drains.
#include "liquid/audit.wgsl"
#include "liquid/obstacles.wgsl"

// The nearest that a particle comes to a wall or a solid, in cells.
const STAND_OFF = 0.08;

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

// A large particle that is partly in a drain, or near one, asks for smaller leaves, and so is split first.
fn meet_drains(particle: ptr<function, LiquidParticle>) {
    var nearest = HUGE;
    for (var k = 0u; k < regions.count; k++) {
        if (regions.list[k].material == NONE) {
            nearest = min(nearest, region_distance(k, (*particle).position).w);
        }
    }
    let spacing = particle_spacing((*particle).volume);
    let level = u32(max(log2(2.0 * spacing) + 0.7, 0.0));
    if (nearest < select(-0.5 * spacing, 0.0, level <= counts.finest)) {
        add_to_status(LIQUID_DRAINED, 0u, (*particle).volume * liquid_materials[(*particle).material].density * cell_mass());
        (*particle).volume = 0.0;
    } else if (nearest < spacing + 1.0) {
        (*particle).state = ((*particle).state & ~WISH_BITS) | min((*particle).state & WISH_BITS, max(level, 1u) - 1u);
    }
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
    meet_drains(&particle);
    particles[i] = particle;

    let speed = length(travel.xyz * liquid.spacing) / liquid.dt;
    // Thin jets are nearly in free flight, so they need fewer steps than the body of the liquid.
    let pace = bitcast<u32>(speed * select(1.0, 0.6, unpack4x8snorm(particle.surface).w > -0.25));
    if ((particle.state & SPRAY) == 0u && pace > atomicLoad(&status.top_speed)) {
        atomicMax(&status.top_speed, pace);
    }
    if (travel.w > 0.0 && scramble(particle.id + liquid.seed) % SPLASH_SAMPLE == 0u) {
        let energy = travel.w * f32(SPLASH_SAMPLE);
        add_vector_to_status(LIQUID_SPLASH, energy * vec4f(particle.position / vec3f(liquid.cells), speed));
        add_to_status(LIQUID_SPLASH, 4u, energy);
    }
}
