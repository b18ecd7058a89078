// Things that are only seen: the beads and wet marks of a splash, which follow from the clock, and the props' parts.
#include "jelly/face.wgsl"
#include "jelly/props.wgsl"

// @host
const JELLY_BEADS = 10u; // In a splash.
// @host
const JELLY_BEAD_COLUMNS = 13u;
// @host
const JELLY_BEAD_ROWS = 8u;
// @host
const JELLY_MARK_COLUMNS = 49u;
// @host
const JELLY_MARK_ROWS = 5u;

var<storage, read_write> bead_vertices: array<ViewVertex>;
var<storage, read_write> mark_vertices: array<ViewVertex>;
var<storage, read_write> prop_instances: array<ViewInstance>;

fn landing_speed(index: u32, splash: JellySplash) -> f32 {
    return -splash.velocity.y / (traits[index].size * traits[index].pace);
}

// A bead flies until it is back at the height that it left, then flattens and shrinks away where it lies.
fn bead_vertex(index: u32, splash: JellySplash, number: u32, grid: vec2u) -> ViewVertex {
    let body = &traits[index];
    var seed = splash.seed + 977u * number;
    let chance = random3(&seed);
    let speed = landing_speed(index, splash);
    let angle = (f32(number) + chance.x) * 2.0 * PI / f32(JELLY_BEADS);
    let outwards = vec3f(cos(angle), 0.0, sin(angle));
    let direction = mix(0.35, 0.9, chance.y) * outwards + mix(0.55, 1.3, chance.z) * UP;
    let launch = 0.55 * min(speed, 0.9) * (*body).size * (*body).pace * direction + 0.35 * splash.velocity * (1.0 - UP);
    let age = moment.time - splash.time;
    let flight = min(age, 2.0 * launch.y / max(-moment.gravity.y, 0.1));
    let thrown = speed > 0.28 && age >= 0.0 && (number < 7u || random(&seed) < 0.5);
    let radius = f32(thrown) * (*body).size * mix(0.0013, 0.0035, random(&seed)) * saturate(1.0 - (age - flight) / 0.6);
    let start = splash.position + 0.027 * (*body).size * outwards + 0.6 * radius * UP;
    let position = start + flight * (launch + 0.5 * flight * moment.gravity);
    let angles = PI * vec2f(2.0, 1.0) * vec2f(grid) / vec2f(vec2u(JELLY_BEAD_COLUMNS, JELLY_BEAD_ROWS) - 1u);
    let ball = vec3f(sin(angles.y) * cos(angles.x), cos(angles.y), sin(angles.y) * sin(angles.x));
    let squash = mix(vec3f(1.0), vec3f(1.3, 0.6, 1.3), saturate((age - flight) / 0.05));
    return ViewVertex(position + radius * squash * ball, 0xffffffffu, normalize(ball / squash), 0u, start, 0.0);
}

// A dark, glossy core and a fainter halo, with a ragged outline. It spreads, then dries from the edge.
fn mark_vertex(index: u32, splash: JellySplash, grid: vec2u) -> ViewVertex {
    let size = traits[index].size;
    var seed = splash.seed;
    let speed = landing_speed(index, splash);
    let force = saturate((speed - 0.18) / 0.42);
    let age = moment.time - splash.time;
    let wetness = f32(speed > 0.18 && age >= 0.0) * (1.0 - smoothstep(0.55, mix(1.3, 1.45, force), age));
    let angle = 2.0 * PI * f32(grid.x) / f32(JELLY_MARK_COLUMNS - 1u);
    let ragged = 1.0 + dot(vec3f(0.06, 0.035, 0.02), sin(vec3f(3.0, 7.0, 11.0) * angle + 2.0 * PI * random3(&seed)));
    let spread = mix(0.7, 1.05, smoothstep(0.0, 0.18, age)) * mix(0.8, 1.0, wetness);
    var rings = array(vec2f(0.0, 0.6), vec2f(0.95, 0.66), vec2f(1.0, 0.26), vec2f(1.12, 0.18), vec2f(1.2, 0.0));
    let radius = size * mix(0.036, 0.052, force) * spread * ragged * rings[grid.y].x * f32(wetness > 0.0);
    let position = splash.position + vec3f(radius * cos(angle), -0.3 * CLEARANCE * size, radius * sin(angle));
    let color = pack4x8unorm(vec4f(0.02, 0.008, 0.002, wetness * rings[grid.y].y));
    return ViewVertex(vec3f(position.x, max(position.y, 0.5 * CLEARANCE * size), position.z), color, UP, 0u, position, 0.0);
}

@compute @workgroup_size(JELLY_WIDE)
fn draw_splashes(@builtin(global_invocation_id) id: vec3u) {
    let slot = traits[id.y].splash_slot;
    let mark = JELLY_MARK_COLUMNS * JELLY_MARK_ROWS;
    if (slot != NONE && id.x < JELLY_SPLASHES * mark) {
        let grid = vec2u(id.x % JELLY_MARK_COLUMNS, id.x % mark / JELLY_MARK_COLUMNS);
        mark_vertices[slot * JELLY_SPLASHES * mark + id.x] = mark_vertex(id.y, states[id.y].splashes[id.x / mark], grid);
    }
    let bead = JELLY_BEAD_COLUMNS * JELLY_BEAD_ROWS;
    let spray = JELLY_BEADS * bead;
    if (slot != NONE && id.x < JELLY_SPLASHES * spray) {
        let grid = vec2u(id.x % JELLY_BEAD_COLUMNS, id.x % bead / JELLY_BEAD_COLUMNS);
        let splash = states[id.y].splashes[id.x / spray];
        bead_vertices[slot * JELLY_SPLASHES * spray + id.x] = bead_vertex(id.y, splash, id.x % spray / bead, grid);
    }
}

// Two instances for each prop: one for the parts that stand still, and one for those that move.
@compute @workgroup_size(JELLY_PROPS)
fn place_props(@builtin(local_invocation_index) slot: u32) {
    let prop = &commons.yard.props[slot];
    let scale = vec3f((*prop).size);
    let seat = prop_seat(slot);
    var moving = ViewInstance(seat.position, 0u, seat.rotation, scale, 0xffffffffu);
    if ((*prop).kind == JELLY_TRAMPOLINE) {
        // The mat is a dish 1 cm deep, which is flattened to the depth of the moment, or turned over.
        moving.scale.y = max(abs((*prop).offset) / 0.01, 0.02 * (*prop).size);
        moving.rotation = select(seat.rotation, vec4f(1.0, 0.0, 0.0, 0.0), (*prop).offset > 0.0);
    }
    prop_instances[2u * slot] = ViewInstance((*prop).position, 0u, prop_rotation(slot), scale, 0xffffffffu);
    prop_instances[2u * slot + 1u] = moving;
}
