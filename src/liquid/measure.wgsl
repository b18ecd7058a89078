// Statistics, probes and rays.
#include "exchange/rays.wgsl"
#include "exchange/solids.wgsl"
#include "exchange/tally.wgsl"
#include "liquid/locate.wgsl"
#include "liquid/system.wgsl"

// @host
const LIQUID_TALLY_RUN = 64u;

@compute @workgroup_size(LIQUID_GROUP)
fn tally_particles(@builtin(global_invocation_id) id: vec3u) {
    let first = thread_of(id) * LIQUID_TALLY_RUN;
    var tally = Tally();
    var object = 0u;
    var motion = vec2f(0.0);
    for (var i = first; i < min(first + LIQUID_TALLY_RUN, counts.particles); i++) {
        let particle = particles[i];
        let material = liquid_materials[particle.material];
        if (particle.volume == 0.0 || material.object == 0u) {
            continue;
        }
        if (material.object != object) {
            tally_flush(&tally, object, cell_mass(), cell_volume());
            object = material.object;
        }
        let half_width = 0.5 * particle_spacing(particle.volume);
        let low = to_world(within_walls(particle.position - half_width, 0.0));
        let high = to_world(within_walls(particle.position + half_width, 0.0));
        let space = particle.volume * unpack2x16float(particle.extras).y;
        tally_add(&tally, to_world(particle.position), particle.velocity, particle.volume * material.density, space, low, high);
        motion += particle.volume * material.density * vec2f(dot(particle.velocity, particle.velocity), 1.0);
    }
    if (motion.y > 0.0) {
        add_to_status(LIQUID_MOTION, 0u, motion.x);
        add_to_status(LIQUID_MOTION, 1u, motion.y);
    }
    tally_flush(&tally, object, cell_mass(), cell_volume());
}

// φ and the pressure.
fn fields_at(at: Location) -> vec2f {
    let tet = tets[at.tet];
    var sum = vec2f(0.0);
    /* unroll */ for (var corner = 0u; corner < 4u; corner++) {
        sum += at.weights[corner] * vec2f(node_flows[tet[corner]].distance, node_flows[tet[corner]].pressure);
    }
    return sum;
}

fn distance_at(position: vec3f) -> f32 {
    return fields_at(locate(position)).x;
}

@compute @workgroup_size(64)
fn answer_probes(@builtin(global_invocation_id) id: vec3u) {
    let probe = probes[id.x];
    let position = to_cells(probe.position);
    if (probe.field == NONE || any(abs(position - within_walls(position, 0.0)) > vec3f(0.01))) {
        return;
    }
    let at = locate(position);
    let fields = fields_at(at);
    if (fields.x >= 0.0) {
        return;
    }
    if (probe.field == PROBE_VELOCITY) {
        probes[id.x].value = flow_at(at).velocity;
    } else if (probe.field == PROBE_PRESSURE) {
        let datum = select(0.0, from_ordered(atomicLoad(&solve.datum)), solve.sealed != 0u);
        probes[id.x].value = vec3f(fields.y + datum, 0.0, 0.0);
    } else {
        probes[id.x].value = vec3f(288.15, 0.0, 0.0);
    }
}

// Where a ray is inside the bounds. `direction` is in cells a metre.
fn span_in_bounds(start: vec3f, direction: vec3f, length: f32) -> vec2f {
    let inverse = 1.0 / select(direction, vec3f(1e-20), abs(direction) < vec3f(1e-20));
    let a = -start * inverse;
    let b = (vec3f(liquid.cells) - start) * inverse;
    return vec2f(max(greatest(min(a, b)), 0.0), min(least(max(a, b)), length));
}

// The object of the particle nearest to a point, among a sample of them.
fn object_near(position: vec3f) -> u32 {
    var nearest = vec2f(HUGE, 0.0);
    for (var i = 0u; i < counts.particles; i += 1u + counts.particles / 1024u) {
        let away = distance(particles[i].position, position);
        let object = liquid_materials[particles[i].material].object;
        nearest = select(nearest, vec2f(away, f32(object)), away < nearest.x && object != 0u);
    }
    return u32(nearest.y);
}

@compute @workgroup_size(64)
fn answer_rays(@builtin(global_invocation_id) id: vec3u) {
    if (id.x >= rays.count) {
        return;
    }
    let ray = rays.list[id.x];
    let start = to_cells(ray.origin);
    let direction = ray.direction / liquid.spacing;
    let span = span_in_bounds(start, direction, ray.length);
    var before = vec2f(span.x, 0.0);
    var now = vec2f(span.x, HUGE);
    while (now.x <= span.y) {
        let at = locate(start + now.x * direction);
        now.y = fields_at(at).x;
        if (now.y < 0.0) {
            break;
        }
        before = now;
        now.x += 0.4 * leaf_size(at.level) * liquid.cell;
    }
    // A ray that starts under water is not stopped by it.
    if (now.y >= 0.0 || now.x == 0.0) {
        return;
    }
    let reached = mix(before.x, now.x, before.y / (before.y - now.y));
    let position = start + reached * direction;
    var slope = vec3f(0.0);
    for (var k = 0u; k < 6u; k++) {
        let offset = axis_back(vec3f(f32(k & 1u) - 0.5, 0.0, 0.0), k >> 1u);
        slope += offset * distance_at(position + offset);
    }
    let through_wall = -wall_normals(position + 0.01 * sign(position - 0.5 * vec3f(liquid.cells)));
    let normal = normalize_or(select(slope, through_wall, now.x == span.x), -ray.direction);
    answer_ray(OWNER_LIQUID, id.x, RayHit(normal, reached, to_world(position), object_near(position), 0u, 0u));
}
