// Faces. Each feature is a small sheet, drawn flat in millimetres and then laid on the front of the skin.
#include "jelly/skin.wgsl"

// @host
const JELLY_FACE_NONE = 0u;
// @host
const JELLY_FACE_CHEERFUL = 1u;
// @host
const JELLY_FEATURES = 12u;
// @host
const JELLY_FEATURE_COLUMNS = 21u;
// @host
const JELLY_FEATURE_ROWS = 7u;
// The skin's depth is tabled on a square of this many points a side, reaching this far from the face's centre.
// @host
const JELLY_FACE_POINTS = 48u;
// @host
const JELLY_FACE_REACH = 0.022;

// @host
struct JellyMoment {
    gravity: vec3f,
    time: f32,
}

var<uniform> moment: JellyMoment;
var<storage, read> eyelids: array<f32>; // How shut each body's eyes are, by blinking.
var<storage, read_write> face_vertices: array<ViewVertex>;

const INK = vec4f(0.004, 0.012, 0.008, 1.0);

// Each from 0 to 1.
struct Mood {
    blink: f32,
    wince: f32,
    laugh: f32,
    gasp: f32,
}

struct Mark {
    point: vec2f,
    lift: f32,
    color: vec4f,
}

fn mood_of(index: u32) -> Mood {
    let state = &states[index];
    let free = moment.time - (*state).released_at;
    let laugh = smoothstep(0.22, 0.36, free) * (1.0 - smoothstep(1.35, 1.65, free));
    let landed = moment.time - (*state).landed_at;
    let jolt = smoothstep(0.0, 0.04, landed) * (1.0 - smoothstep(0.08, 0.17, landed));
    let gasp = smoothstep(0.1, 0.3, (*state).airborne * traits[index].pace) * f32((*state).prop == NONE);
    let joy = max(laugh, f32((*state).prop != NONE) * smoothstep(0.2, 0.5, length((*state).velocity) / (traits[index].size * traits[index].pace)));
    let calm = 1.0 - (*state).wince;
    return Mood(max(eyelids[index], jolt), (*state).wince, joy * calm, gasp * calm * (1.0 - joy));
}

// `uv` runs from -1 to 1, with columns gathered towards the ends so that they come out round.
fn oval(uv: vec2f, radii: vec2f) -> vec2f {
    return radii * vec2f(uv.x, uv.y * sqrt(max(1.0 - uv.x * uv.x, 0.0)));
}

// A line with round ends, which bows upwards in the middle by `bow`.
fn stroke(uv: vec2f, reach: f32, width: f32, bow: f32) -> vec2f {
    let taper = sqrt(max(1.0 - pow(max(abs(uv.x), 1e-6), 8.0), 0.0));
    return vec2f(reach * uv.x, bow * (0.5 - uv.x * uv.x) + 0.5 * width * uv.y * taper);
}

fn eye_radii(cheerful: bool) -> vec2f {
    return select(vec2f(2.8, 3.0), vec2f(3.25, 4.3), cheerful);
}

fn eye_centre(cheerful: bool) -> vec2f {
    return select(vec2f(8.0, 3.0), vec2f(9.5, 3.5), cheerful);
}

// Open it is a dome; shut, a sleepy arc; laughing, a happy one; and held, a chevron that points at the nose.
fn eye(uv: vec2f, mood: Mood, cheerful: bool) -> Mark {
    let radii = eye_radii(cheerful);
    var point = mix(oval(uv, radii * (1.0 + 0.1 * mood.gasp)), stroke(uv, radii.x, 1.1, -1.2), mood.blink);
    point = mix(point, stroke(uv, 1.1 * radii.x, 1.5, 2.4), mood.laugh);
    let chevron = stroke(uv, 0.75 * radii.y, 2.4, 0.0).yx + vec2f(radii.x * (1.7 * abs(uv.x) - 0.8), 0.0);
    point = mix(point, chevron, mood.wince);
    let dome = (1.0 - uv.x * uv.x) * (1.0 - uv.y * uv.y) * (1.0 - max(mood.blink, max(mood.laugh, mood.wince)));
    return Mark(eye_centre(cheerful) + point, 0.5 * dome, INK);
}

// Both eyes catch the light on the same side, so `side` undoes the mirroring.
fn glint(uv: vec2f, mood: Mood, cheerful: bool, side: f32, large: bool) -> Mark {
    let open = saturate(1.0 - 2.5 * max(mood.blink, max(mood.laugh, mood.wince)));
    let radii = eye_radii(cheerful);
    let place = radii * select(vec2f(0.35 * side, -0.42), vec2f(-0.28 * side, 0.38), large);
    let point = oval(uv, vec2f(radii.x * open * select(0.15, 0.33, large)));
    return Mark(eye_centre(cheerful) + place + point, 0.6, vec4f(1.0, 1.0, 1.0, open));
}

fn brow(uv: vec2f, mood: Mood) -> Mark {
    let raised = 1.2 * mood.gasp + 0.5 * mood.laugh - mood.wince * (0.6 + 0.9 * uv.x);
    return Mark(vec2f(9.7, 10.6 + raised) + stroke(uv, 2.2, 0.9, 0.8), 0.0, INK);
}

fn cheek(uv: vec2f, mood: Mood, cheerful: bool) -> Mark {
    let blush = (1.0 - uv.x * uv.x) * (1.0 - uv.y * uv.y) * (0.6 + 0.3 * max(mood.laugh, mood.wince));
    let color = select(vec3f(1.0, 0.22, 0.4), vec3f(1.0, 0.15, 0.14), cheerful);
    return Mark(select(vec2f(13.0, -2.0), vec2f(14.5, -3.5), cheerful) + oval(uv, vec2f(5.0, 3.2)), 0.0, vec4f(color, blush));
}

fn mouth(uv: vec2f, mood: Mood, cheerful: bool) -> vec2f {
    let chuckle = mood.laugh * (1.0 + 0.35 * sin(19.0 * moment.time));
    let bowl = sqrt(max(1.0 - uv.x * uv.x, 0.0)) * (4.4 + 1.8 * chuckle);
    let grin = vec2f((4.5 + 0.6 * chuckle) * uv.x, 0.9 + 0.5 * uv.x * uv.x + bowl * (uv.y - 1.0) / 2.0);
    var point = mix(stroke(uv, 4.3, 0.95, -2.2), grin, select(mood.laugh, 1.0, cheerful));
    point = mix(point, oval(uv, vec2f(2.1, 2.6)) - vec2f(0.0, 1.2), mood.gasp);
    let quiver = vec2f(0.0, 0.45 * sin(7.0 * uv.x + 33.0 * moment.time) - 1.0);
    return mix(point, stroke(uv, 4.2, 2.0, 1.0) + quiver, mood.wince) - vec2f(0.0, 3.3);
}

// Features in the order of painting. All but the last two come in mirrored pairs.
fn feature_mark(feature: u32, uv: vec2f, mood: Mood, cheerful: bool) -> Mark {
    let side = select(-1.0, 1.0, feature % 2u == 0u || feature >= 10u);
    var mark: Mark;
    switch (feature / 2u) {
        case 0u: { mark = cheek(uv, mood, cheerful); }
        case 1u: { mark = brow(uv, mood); mark.color.a = f32(cheerful); }
        case 2u: { mark = eye(uv, mood, cheerful); }
        case 3u, 4u: { mark = glint(uv, mood, cheerful, side, feature < 8u); }
        default: { mark = Mark(mouth(uv, mood, cheerful), 0.0, vec4f(0.03, 0.006, 0.006, 1.0)); }
    }
    if (feature == 11u) {
        let tongue = oval(uv, vec2f(0.6, 0.42)) - vec2f(0.0, 0.42);
        let shown = select(mood.laugh, 1.0, cheerful) * (1.0 - mood.wince);
        mark = Mark(mouth(tongue, mood, cheerful), 0.05, vec4f(0.9, 0.13, 0.16, shown));
    }
    mark.point.x *= side;
    return mark;
}

// The skin's normal and depth at a point of the face.
fn face_surface(index: u32, point: vec2f) -> vec4f {
    let last = f32(JELLY_FACE_POINTS - 1u);
    let place = clamp((0.5 + 0.5 * point / JELLY_FACE_REACH) * last, vec2f(0.0), vec2f(last - 0.001));
    var sum = vec4f(0.0);
    /* unroll */ for (var k = 0u; k < 4u; k++) {
        let corner = vec2u(place) + vec2u(k % 2u, k / 2u);
        let at = traits[index].face_table + 4u * (corner.x + JELLY_FACE_POINTS * corner.y);
        let entry = bitcast<vec4f>(vec4u(tables[at], tables[at + 1u], tables[at + 2u], tables[at + 3u]));
        sum += corner_weight(vec3f(fract(place), 0.0), k) * entry;
    }
    return sum;
}

@compute @workgroup_size(JELLY_WIDE)
fn draw_faces(@builtin(global_invocation_id) id: vec3u) {
    let body = &traits[id.y];
    let sheet = JELLY_FEATURE_COLUMNS * JELLY_FEATURE_ROWS;
    if (id.x >= JELLY_FEATURES * sheet || (*body).face_slot == NONE) {
        return;
    }
    let grid = vec2u(id.x % JELLY_FEATURE_COLUMNS, id.x % sheet / JELLY_FEATURE_COLUMNS);
    let even = 2.0 * vec2f(grid) / vec2f(vec2u(JELLY_FEATURE_COLUMNS, JELLY_FEATURE_ROWS) - 1u) - 1.0;
    let uv = vec2f(even.x * (1.5 - 0.5 * even.x * even.x), even.y);
    let mark = feature_mark(id.x / sheet, uv, mood_of(id.y), (*body).face == JELLY_FACE_CHEERFUL);

    let surface = face_surface(id.y, 0.001 * mark.point);
    let place = vec3f((*body).face_centre + 0.001 * (*body).face_span * mark.point, surface.w);
    let at = vec3u(clamp(place, vec3f(0.0), vec3f((*body).cells - 1u)));
    let cube = tables[(*body).lattice_table + at.x + (*body).cells.x * (at.y + (*body).cells.y * at.z)];
    let local = place - unpack_place(cubes[(*body).first_cube + cube].place);
    var vertex = carried_vertex(id.y, JellySkinPoint(local, cube, surface.xyz));
    vertex.position += vertex.normal * (0.001 * (0.15 + mark.lift) * (*body).face_span * (*body).cell);
    // The table holds no normal where the face runs off the body.
    vertex.color = pack4x8unorm(vec4f(mark.color.rgb, mark.color.a * smoothstep(0.8, 0.95, length(surface.xyz))));
    face_vertices[(*body).face_slot * JELLY_FEATURES * sheet + id.x] = vertex;
}
