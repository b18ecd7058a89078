// What the bodies solver keeps on the GPU. Rigid bodies, the nodes of cloth and soft bodies, and colliders share one
// array, so that one broadphase, one colouring and one loop serve them all. Body 0 is the floor and the fixed world.
#include "gpu/common.wgsl"

// @host
const BODY_LIVE = 1u;
// @host
const BODY_NODE = 2u; // A point mass: it does not turn.
// @host
const BODY_INNER = 4u; // Touches nothing: a buried node, or a collider that is not solid.
// @host
const BODY_COLLIDER = 8u;
// @host
const BODY_ASLEEP = 16u;
const BODY_GRIPPED = 32u;
const BODY_SPENT = 64u; // Burnt through, so that it holds nothing.
const BODY_ALOFT = 128u; // Nothing fixed bears on its island.
// @host
const BODY_NEW = 256u; // It has been deep inside something ever since it was made.
const BODY_SOAKED = 4096u; // Cloth that lies in water. See soaking.wgsl.

// A body's frame has its origin at the centre of mass, and lies along the principal axes.
// @host
struct Body {
    position: vec3f,
    mass: f32, // Zero for what cannot be pushed.
    rotation: vec4f,
    velocity: vec3f,
    model: u32,
    spin: vec3f, // rad/s, world frame.
    flags: u32,
    inertia: vec3f, // A node has none, and keeps here its unburnt mass, its volume and its area.
    calm: f32, // Seconds for which it has been nearly still.
    aim: vec3f, // The turn that it would make in this step if left alone.
    touch_first: u32,
    lead: vec3f, // Distance that it covers in this step before a bounce, beyond what its new velocity explains.
    touch_count: u32,
    acceleration: vec3f, // In the last step, without `push`.
    colour: u32, // In the last tick, from 1.
    push: vec3f, // m/s² from the host and from other solvers, during this tick.
    temperature: f32, // K, of the surface.
    twist: vec3f, // rad/s², likewise. A node does not turn, and keeps here the last tick's push from other solvers.
    burnt: f32, // The share of its fuel that is gone.
    home: vec3f, // Where it began.
    wetness: f32,
}

// The unknowns: how far a body has moved since the step began. Neighbours read only this.
struct Step {
    shift: vec3f,
    colour: u32, // Zero if it is not being solved.
    turn: vec3f, // A rotation vector.
    moved: f32, // By the latest iteration, m. Between steps, negative marks a deep overlap.
}

// What the copies of one object share.
// @host
struct Model {
    centre: vec3f, // With `extent`, a box around it in the body's frame.
    first_part: u32,
    extent: vec3f,
    end_part: u32,
    friction: f32,
    restitution: f32,
    reach: f32, // From the body's origin to its farthest point.
    size: f32, // Half of its least width.
    skin: f32, // A node's radius against wide, rigid things.
    clearance: f32, // And against the floor.
    drag: f32, // 1/s.
    spin_drag: f32,
    origin: vec3f, // Of the shape that is drawn, in the body's frame.
    object: u32,
    rotation: vec4f,
    scale: vec3f,
    first_body: u32,
    copy_bodies: u32, // In each copy of the object.
    blade: u32, // The body that cuts it, or zero.
    volume: f32, // Of one body.
    area: f32,
    mass: f32, // Of one body, unburnt.
    fuel: f32, // The share of its mass that can burn.
    ignition: f32, // K.
    burn_rate: f32, // kg/(m² s).
    first_proxy: u32,
    first_outline: u32,
    outlines: u32,
    self_contact: u32,
    pinned_cloth: u32,
    air: f32, // Multiplies the air's pressure on cloth.
    unit_mass: f32, // For statistics: typical of the object's bodies.
}

// @host
const PART_BALL = 0u;
// @host
const PART_BOX = 1u;
// @host
const PART_ROUNDED = 2u; // A box grown by `radius`, as a capsule is.
// @host
const PART_CYLINDER = 3u;
// @host
const PART_HULL = 4u;
// @host
const PART_TRIANGLE = 5u; // In the plane y = 0.
// @host
const PART_BRANCH = 6u; // A box around the parts that follow, up to `skip`.
const PART_PLATE = 7u; // A triangle between nodes, made afresh for each step.

// A convex piece of a model. A model's parts form a tree, laid out depth first.
// @host
struct Part {
    position: vec3f,
    kind: u32,
    rotation: vec4f,
    extent: vec3f, // Half lengths, without `radius`.
    radius: f32,
    first: u32, // In `corners`: its vertices, then for each face a plane and eight vertex numbers.
    vertices: u32,
    faces: u32, // For a triangle, a bit for each edge that is a true ridge.
    skip: u32, // Parts to pass over if this one is missed.
}

// Four vectors, by component, so that a manifold's points are worked on together.
struct Quad {
    x: vec4f,
    y: vec4f,
    z: vec4f,
}

// @host
const CONTACT_BYTES = 192u;
// @host
const PART_BITS = 10u;

// A manifold between two parts. It keeps its slot for as long as they stay near each other.
struct Contact {
    normal: vec3f, // From b to a.
    penalty: f32, // N/m, shared among the points.
    offset: vec3f, // From b's origin to a's.
    friction: f32,
    a: u32, // One that can be pushed, or a plate's first node.
    b: u32,
    parts: u32, // a's in the low PART_BITS, b's above. For a plate, b's and then the plate, both counted from 1.
    state: u32, // The number of points in the low byte; above it, the last tick in which the pair was found.
    arm: Quad, // From a's origin.
    error: Quad, // The gap and the slip that this step is to close.
    force: Quad, // The multipliers: on a, N.
}

// @host
const JOINT_BALL = 0u;
// @host
const JOINT_HINGE = 1u;
// @host
const JOINT_SLIDER = 2u;
// @host
const JOINT_WELD = 3u;
// @host
const JOINT_DISTANCE = 4u;
// @host
const JOINT_SPRING = 5u;

// @host
const JOINT_LIVE = 1u;
// @host
const JOINT_FRESH = 2u; // Its anchors and frames are still in world space.
// @host
const JOINT_COLLIDES = 4u;
// @host
const JOINT_BURIED = 128u; // Its first body is tied off where a collider may be, and meets none.
// A fresh joint's anchors may be left to be found: a's at its centre, b's at its own or on a's, or both midway.
// @host
const JOINT_AT_A = 8u;
// @host
const JOINT_AT_B = 16u;
// @host
const JOINT_MIDWAY = 32u;
// @host
const JOINT_ON_A = 64u;

// Up to eight scalar rows, which joint.wgsl lists. The axis is x in each frame.
// @host
struct Joint {
    anchor_a: vec3f,
    a: u32,
    anchor_b: vec3f,
    b: u32,
    frame_a: vec4f,
    frame_b: vec4f,
    force: array<f32, 8>,
    slack: array<f32, 8>, // The part of each row's value that this step leaves alone.
    penalty: vec2f, // For lengths, then for angles.
    flags: u32,
    length: f32, // Of a distance joint or spring at rest. Negative until it is measured.
    // From here on, what the host may change while it runs.
    kind: u32,
    rows: u32, // A bit for each that is in use.
    low: f32,
    high: f32,
    twist: f32,
    speed: f32,
    effort: f32, // The motor's greatest force or torque.
    damping: f32,
    stiffness: vec2f, // Zero is rigid.
    strength: vec2f, // Zero never breaks.
    object: u32,
    thickness: f32, // As drawn, m.
}

// @host
const ELEMENT_GONE = 0u;
// @host
const ELEMENT_THREAD = 1u; // a: rest length, stiffness, breaking tension, least penalty. b: multiplier, penalty.
// @host
const ELEMENT_BEND = 2u; // a: weights. b: the four outer threads. c: rest curvature, stiffness, the shared thread.
// @host
const ELEMENT_TET = 3u; // xyz: rows of the inverse rest matrix. w: V μ, V Λ, and the damping time.

// @host
struct Element {
    nodes: vec4u,
    a: vec4f,
    b: vec4f,
    c: vec4f,
    kind: u32,
    volume: f32,
}

// A triangle that is there while the elements that it `needs` are whole, and the one that `hides` it is gone.
// @host
struct Facet {
    vertices: vec3u,
    hides: u32,
    needs: vec3u,
}

// A link names a joint, or with this bit an element and which of its four nodes.
// @host
const LINK_ELEMENT = 0x80000000u;
// @host
const COLOUR_LIMIT = 128u;
// @host
const WIDE_COLOURS = 32u; // The most that get a dispatch of their own.

// @host
struct BodiesParams {
    gravity: vec3f,
    h: f32, // One step, s.
    wind: vec3f,
    dt: f32, // One tick.
    count: u32,
    linked: u32, // Bodies from here on have no joint or element.
    joint_count: u32,
    element_count: u32,
    contact_capacity: u32,
    stamp: u32, // Counts ticks, and is never zero.
    correction: f32, // 1 − α: the share of old error that a step removes.
    decay: f32, // Of multipliers, each step.
    joint_decay: f32, // Lower where short steps allow it, because loops of joints tremble on long memories.
    least_penalty: f32, // Times mass.
    load_penalty: f32, // Times force: the most that a penalty may grow to.
    most_penalty: f32, // Enough to hold up the whole scene. Constraints that contradict each other stop here.
    sag: f32, // g h², the distance on which a step works.
    slip_limit: f32,
    rest_motion: f32, // m a step.
    parting: f32, // The most overlap that a step removes, m.
    bounce_speed: f32,
    sleep_speed: f32,
    sleep_time: f32,
    wake: u32,
    has_floor: u32,
    plate_count: u32,
    node_radius: f32, // The greatest.
    crew_limits: vec3u, // The most constraints of a body that gets 1, 4 or 16 threads.
    width: f32, // The geometric mean over the bodies.
}

// @host
struct Grip {
    goal: vec3f,
    body: u32, // Zero while it is free.
    local: vec3f,
    mass: f32, // Of all that it has to move.
}

// @host
struct Grips {
    list: array<Grip, 16>,
}

// @host
struct BodiesStatus {
    ticks: u32,
    bodies: u32,
    awake: u32,
    colours: u32,
    recoloured: u32,
    contacts: u32, // Slots wanted.
    overflow: u32,
    crowded: u32, // Times that a body found no colour.
    non_finite: atomic<u32>,
    broken: atomic<u32>,
    fuel_released: array<atomic<u32>, 2>,
    population: array<u32, 32>, // Threads that each colour needs.
    // From here on, filled when measuring. The first three are the bits of floats, and the others wide sums.
    penetration: atomic<u32>,
    drift: atomic<u32>,
    joint_gap: atomic<u32>,
    touching: atomic<u32>,
    sums: array<atomic<u32>, 8>,
}

var<uniform> params: BodiesParams;
var<uniform> grips: Grips;
var<storage, read_write> bodies: array<Body>;
var<storage, read_write> steps: array<Step>;
var<storage, read> models: array<Model>;
var<storage, read> parts: array<Part>;
var<storage, read> corners: array<vec4f>;
var<storage, read_write> contacts: array<Contact>;
// Each body's contacts, in order of partner: the partner, then twice the slot, plus one if this body is b.
// A plate's contact has an entry for each node, on both sides, with the node's corner from 1 in the top two bits.
var<storage, read_write> touches: array<vec2u>;
var<storage, read_write> joints: array<Joint>;
var<storage, read_write> elements: array<Element>;
// For body i, words 2i to 2i + 2 say where its links start, where its partners start, and where they end.
var<storage, read> links: array<u32>;
// The triangles between nodes, which stop what is too narrow or too sharp for the nodes themselves.
var<storage, read> plates: array<Facet>;
var<storage, read_write> status: BodiesStatus;

// ---- Scratch for one tick: counters, then a word for each body in each region, then the plates' nodes. ----

var<storage, read_write> work: array<atomic<u32>>;
var<storage, read> worked: array<u32>; // The same, once nothing writes it.

const SLOTS_TAKEN = 0u;
const TOUCH_TOTAL = 1u;
const PENDING_TOTAL = 2u;
const CROWDED_TOTAL = 3u;
const BODY_TOTAL = 4u;
const COLOURS_USED = 5u;
const COLOUR_STARTS = 128u;
const CREW_COUNTS = 256u; // For each colour, the bodies that have each of the four crews.
// @host
const WORK_HEAD = 768u;

const DEGREE = 0u;
const PARENT = 1u;
const ISLAND = 2u;
const COLOUR = 3u;
const RANK = 4u;
const PENDING = 5u;
const ORDER = 6u;
// @host
const EMPTIED_REGIONS = 7u;
const FORETOLD = 7u; // Three regions: how far it was expected to go in this tick.
const SETBACK = COLOUR; // Three that colouring has done with: what is taken off this step's move.
// @host
const WORK_REGIONS = 10u;

// Bits of the ISLAND region: two for an island, kept at its root, and two for a body itself.
const RESTLESS = 1u;
const SUPPORTED = 2u;
const GROUNDED = 4u;
const EXCUSED = 8u; // A joint lets it pass through something near.

fn region(which: u32, i: u32) -> u32 {
    return WORK_HEAD + which * params.count + i;
}

fn load_vector(which: u32, i: u32) -> vec3f {
    return bitcast<vec3f>(vec3u(atomicLoad(&work[region(which, i)]), atomicLoad(&work[region(which + 1u, i)]), atomicLoad(&work[region(which + 2u, i)])));
}

fn store_vector(which: u32, i: u32, v: vec3f) {
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        atomicStore(&work[region(which + k, i)], bitcast<u32>(v[k]));
    }
}

override TEAM: u32 = 128u; // Threads in a workgroup of the sweeps, and in the kernels that run as one workgroup.

// A crew is the threads that share one body's constraints. The largest come first, so none straddles two workgroups.
const CREWS = vec4u(TEAM, 16u, 4u, 1u);

override HAS_LINKS: bool = false;
override HAS_ELEMENTS: bool = false;
override HAS_PLATES: bool = false;

const CORNER_SHIFT = 30u;

fn touch_slot(touch: vec2u) -> u32 {
    return (touch.y & ((1u << CORNER_SHIFT) - 1u)) / 2u;
}

fn is_plate_pair(a: u32, pair_parts: u32) -> bool {
    return HAS_PLATES && (pair_parts & ((1u << PART_BITS) - 1u)) != 0u && has_flag(a, BODY_NODE);
}

fn plate_of(pair_parts: u32) -> u32 {
    return (pair_parts >> PART_BITS) - 1u;
}

// Where the scratch has a copy of a plate's three nodes, for kernels with no binding to spare. The first is zero if
// the plate is gone.
fn plate_copy(plate: u32) -> u32 {
    return region(WORK_REGIONS, 3u * plate);
}

fn link_range(i: u32) -> vec2u {
    if (!HAS_LINKS || i >= params.linked) {
        return vec2u(0u);
    }
    return vec2u(links[2u * i], links[2u * i + 1u]);
}

fn partner_range(i: u32) -> vec2u {
    if (!HAS_LINKS || i >= params.linked) {
        return vec2u(0u);
    }
    return vec2u(links[2u * i + 1u], links[2u * i + 2u]);
}

// Where a body's contacts with `partner` begin, or would.
fn first_touch_from(i: u32, partner: u32) -> u32 {
    var low = bodies[i].touch_first;
    var high = low + bodies[i].touch_count;
    while (low < high) {
        let middle = (low + high) / 2u;
        if (touches[middle].x < partner) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return low;
}

fn has_flag(i: u32, flag: u32) -> bool {
    return (bodies[i].flags & flag) != 0u;
}

fn is_free(i: u32) -> bool {
    return has_flag(i, BODY_LIVE) && bodies[i].mass > 0.0;
}

fn is_solved(i: u32) -> bool {
    return is_free(i) && !has_flag(i, BODY_ASLEEP);
}

fn is_cloth(model: u32) -> bool {
    return models[model].clearance > 0.0;
}

// Half the thickness of the surface between a model's nodes.
fn plate_radius(model: u32) -> f32 {
    return max(models[model].clearance, 0.04 * models[model].reach);
}

fn is_whole(e: u32) -> bool {
    return e != NONE && elements[e].kind != ELEMENT_GONE;
}

fn is_present(facet: Facet) -> bool {
    return is_whole(facet.needs.x) && is_whole(facet.needs.y) && is_whole(facet.needs.z) && !is_whole(facet.hides);
}

fn copy_of(i: u32) -> u32 {
    let model = bodies[i].model;
    return (i - models[model].first_body) / models[model].copy_bodies;
}

// The change in spin from an angular impulse.
fn turn_from(i: u32, moment: vec3f) -> vec3f {
    if (bodies[i].mass == 0.0 || has_flag(i, BODY_NODE)) {
        return vec3f(0.0);
    }
    return rotate(bodies[i].rotation, unrotate(bodies[i].rotation, moment) / bodies[i].inertia);
}

fn inverse_mass(i: u32) -> f32 {
    return select(0.0, 1.0 / max(bodies[i].mass, 1e-30), bodies[i].mass > 0.0);
}

fn axes_of(q: vec4f) -> mat3x3f {
    let d = 2.0 * q.xyz;
    let s = d * q.xyz;
    let p = d * q.yzx;
    let w = d * q.w;
    return mat3x3f(1.0 - s.y - s.z, p.x + w.z, p.z - w.y, p.x - w.z, 1.0 - s.x - s.z, p.y + w.x, p.z + w.y, p.y - w.x, 1.0 - s.x - s.y);
}

fn abs_matrix(m: mat3x3f) -> mat3x3f {
    return mat3x3f(abs(m[0]), abs(m[1]), abs(m[2]));
}

fn unit_axis(axis: u32) -> vec3f {
    return vec3f(vec3u(axis) == vec3u(0u, 1u, 2u));
}

fn greatest_axis(v: vec3f) -> u32 {
    return select(select(2u, 1u, v.y >= v.z), 0u, v.x >= v.y && v.x >= v.z);
}

fn middle_of(v: vec3f) -> f32 {
    return max(min(v.x, v.y), min(max(v.x, v.y), v.z));
}

fn sign_of(x: f32) -> f32 {
    return select(1.0, -1.0, x < 0.0);
}

// A part of body i, on world axes, with the body's origin at `origin`.
fn placed_part(i: u32, index: u32, origin: vec3f) -> Part {
    var part = parts[index];
    part.position = origin + rotate(bodies[i].rotation, part.position);
    part.rotation = quat_mul(bodies[i].rotation, part.rotation);
    return part;
}

// A gap may close wholly, but overlap is removed slowly, so that removing it throws nothing. Past the parting speed a
// slight slope is left, from which statistics recover the depth.
// @host
const DEEP_SLOPE = 0.002;

fn gap_error(gaps: vec4f) -> vec4f {
    let eased = params.correction * gaps;
    return max(gaps, max(eased, DEEP_SLOPE * (eased + params.parting) - params.parting));
}

fn gap_of_error(error: vec4f) -> vec4f {
    return min(error, min(error, (error + params.parting) / DEEP_SLOPE - params.parting) / params.correction);
}

// ---- Penalties. They carry no fixed scale: the least is the lighter body's m/h², the most follows the load. ----

// Against something fixed, the block solve is exact whatever the penalty, so a stiffer one only helps.
fn lighter_of(a: f32, b: f32) -> f32 {
    return select(min(a, b), 4.0 * max(a, b), a == 0.0 || b == 0.0);
}

fn aged_penalty(penalty: f32, mass: f32, load: f32) -> f32 {
    return max(params.least_penalty * mass, min(min(0.99 * penalty, params.load_penalty * load), 1.0e6 * params.least_penalty * mass));
}

// A row is stiffened only while it is stalled: violated by more than its bodies are still moving. Stiffening one
// that is converging anyway, as in a collision between equals, would slow the descent and lose momentum.
fn ramped_penalty(penalty: f32, load: f32, force_change: f32, moved: f32) -> f32 {
    let stalled = force_change > 2.0 * penalty * moved;
    return select(penalty, max(penalty, min(2.0 * penalty, min(params.load_penalty * load, params.most_penalty))), stalled);
}
