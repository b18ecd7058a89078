// Fills the views: poses of rigid bodies, the skins of cloth and soft bodies, and lines for springs and rods.
#include "bodies/cuts.wgsl"
#include "exchange/view.wgsl"

// @host
struct SkinVertex {
    nodes: vec4u,
    weights: vec4f,
    offset: vec3f, // From a node of what may be cut to the true surface, in the shape's frame.
}

// @host
struct Showing {
    offset: f32, // Seconds past the latest tick.
    vertex_count: u32,
    facet_count: u32,
    first: u32, // With `count`, the bodies or joints that are asked for.
    count: u32,
    first_line: u32,
}

// As hg_body_state in hearthglass/bodies.h.
// @host
struct BodyState {
    position: vec3f,
    mass: f32,
    rotation: vec4f,
    velocity: vec3f,
    temperature: f32,
    spin: vec3f,
    asleep: u32,
}

var<uniform> showing: Showing;
var<storage, read> skin: array<SkinVertex>;
var<storage, read> tints: array<u32>; // For each body, inverted.
var<storage, read> facets: array<Facet>;
var<storage, read_write> instances: array<ViewInstance>;
var<storage, read_write> vertices: array<ViewVertex>;
var<storage, read_write> indices: array<u32>;
var<storage, read_write> normal_sums: array<atomic<i32>>;
var<storage, read_write> lines: array<ViewLine>;
var<storage, read_write> node_particles: array<ViewParticle>;
var<storage, read_write> states: array<BodyState>;

fn shown_position(i: u32) -> vec3f {
    return bodies[i].position + showing.offset * bodies[i].velocity;
}

fn shown_rotation(i: u32) -> vec4f {
    return quat_mul(quat_exp(showing.offset * bodies[i].spin), bodies[i].rotation);
}

// Temperature and charring. The surface blackens long before the fuel is gone.
fn shown_heat(i: u32) -> vec2f {
    return vec2f(bodies[i].temperature, sqrt(saturate(3.0 * bodies[i].burnt)));
}

@compute @workgroup_size(64)
fn show_bodies(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (i < params.count) {
        let model = bodies[i].model;
        let q = shown_rotation(i);
        let origin = shown_position(i) + rotate(q, models[model].origin);
        instances[i] = ViewInstance(origin, pack2x16float(shown_heat(i)), quat_mul(q, models[model].rotation), models[model].scale, ~tints[i]);
    }
}

@compute @workgroup_size(64)
fn show_nodes(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (i < params.count) {
        let radius = select(0.0, pow(0.75 * bodies[i].inertia.y / PI, 1.0 / 3.0), has_flag(i, BODY_NODE));
        node_particles[i] = ViewParticle(shown_position(i), radius, bodies[i].velocity, i, NONE, PARTICLE_BEAD, models[bodies[i].model].object, 0.0);
    }
}

@compute @workgroup_size(64)
fn read_states(@builtin(global_invocation_id) id: vec3u) {
    let k = flat_thread(id, 64u);
    if (k < showing.count) {
        let body = bodies[showing.first + k];
        let origin = body.position + rotate(body.rotation, models[body.model].origin);
        let rotation = quat_mul(body.rotation, models[body.model].rotation);
        states[k] = BodyState(origin, body.mass, rotation, body.velocity, body.temperature, body.spin, u32((body.flags & BODY_ASLEEP) != 0u));
    }
}

@compute @workgroup_size(64)
fn place_vertices(@builtin(global_invocation_id) id: vec3u) {
    let v = flat_thread(id, 64u);
    if (v >= showing.vertex_count) {
        return;
    }
    var vertex = ViewVertex();
    var heat = vec2f(0.0);
    var tint = vec4f(0.0);
    /* unroll */ for (var k = 0u; k < 4u; k++) {
        let i = skin[v].nodes[k];
        vertex.position += skin[v].weights[k] * shown_position(i);
        vertex.rest += skin[v].weights[k] * bodies[i].home;
        heat += skin[v].weights[k] * shown_heat(i);
        tint += skin[v].weights[k] * unpack4x8unorm(~tints[i]);
        atomicStore(&normal_sums[4u * v + k], 0);
    }
    if (models[bodies[skin[v].nodes.x].model].may_be_cut != 0u) {
        vertex.position += carried_offset(skin[v].nodes.x, skin[v].offset);
    }
    vertex.color = pack4x8unorm(tint);
    vertex.heat = pack2x16float(heat);
    vertices[v] = vertex;
}

@compute @workgroup_size(64)
fn show_facets(@builtin(global_invocation_id) id: vec3u) {
    let f = flat_thread(id, 64u);
    if (f >= showing.facet_count) {
        return;
    }
    let facet = facets[f];
    let shown = is_present(facet);
    let p = vertices[facet.vertices.x].position;
    let normal = normalize_or(cross(vertices[facet.vertices.y].position - p, vertices[facet.vertices.z].position - p), vec3f(0.0));
    for (var k = 0u; k < 3u; k++) {
        indices[3u * f + k] = select(facet.vertices.x, facet.vertices[k], shown);
        for (var axis = 0u; axis < 3u && shown; axis++) {
            atomicAdd(&normal_sums[4u * facet.vertices[k] + axis], i32(normal[axis] * 65536.0));
        }
    }
}

@compute @workgroup_size(64)
fn shade_vertices(@builtin(global_invocation_id) id: vec3u) {
    let v = flat_thread(id, 64u);
    if (v < showing.vertex_count) {
        let sum = vec3i(atomicLoad(&normal_sums[4u * v]), atomicLoad(&normal_sums[4u * v + 1u]), atomicLoad(&normal_sums[4u * v + 2u]));
        vertices[v].normal = normalize_or(vec3f(sum), vec3f(0.0, 1.0, 0.0));
    }
}

// @host
const JOINT_LINES = 48u; // Eight turns of a coil.

fn coil_point(j: u32, a: vec3f, b: vec3f, k: u32) -> vec3f {
    let wound = joints[j].kind == JOINT_SPRING && k > 1u && k + 1u < JOINT_LINES;
    let angle = f32(k) * PI / 3.0;
    let frame = quat_mul(shown_rotation(joints[j].a), joints[j].frame_a);
    let axis = normalize_or(b - a, vec3f(0.0, 1.0, 0.0));
    let u = normalize_or(cross(axis, rotate(frame, vec3f(0.8, 0.0, 0.6))), vec3f(1.0, 0.0, 0.0));
    return mix(a, b, f32(k) / f32(JOINT_LINES)) + select(0.0, 4.0 * joints[j].thickness, wound) * (u * cos(angle) + cross(axis, u) * sin(angle));
}

@compute @workgroup_size(64)
fn show_joints(@builtin(global_invocation_id) id: vec3u) {
    let k = flat_thread(id, 64u);
    if (k >= showing.count * JOINT_LINES) {
        return;
    }
    let j = showing.first + k / JOINT_LINES;
    let a = shown_position(joints[j].a) + rotate(shown_rotation(joints[j].a), joints[j].anchor_a);
    let b = shown_position(joints[j].b) + rotate(shown_rotation(joints[j].b), joints[j].anchor_b);
    let start = coil_point(j, a, b, k % JOINT_LINES);
    let whole = (joints[j].flags & JOINT_LIVE) != 0u;
    let end = select(start, coil_point(j, a, b, k % JOINT_LINES + 1u), whole);
    lines[showing.first_line + k] = ViewLine(start, select(0u, 0xff909090u, whole), end, joints[j].thickness);
}
