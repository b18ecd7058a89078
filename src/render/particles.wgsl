// Splats particles as balls from a compute pass: one sweep keeps the nearest depth in each pixel, and a second lets
// whichever ball won it say what it is. All three sums are integers, so the order of threads does not matter.
#include "exchange/view.wgsl"
#include "render/frame.wgsl"

var<storage, read> view_particles: array<ViewParticle>;
var<storage, read_write> splat_depths: array<atomic<u32>>;
var<storage, read_write> splat_looks: array<atomic<u32>>;
var<storage, read_write> splat_chords: array<atomic<u32>>;


// Water and goo, rather than sand, snow and beads.
override FLUID: bool = false;

// @host
const CHORD_UNITS = 65536.0f; // In the stage's radius.
const WIDEST_SPLAT = 72.0; // Pixels. Lavapipe allows a thread 65,535 iterations.

struct Ball {
    at: vec3f, // Pixel and depth.
    radius: f32,
    reach: f32, // The radius in pixels; zero if there is nothing to draw.
    low: vec2i,
    high: vec2i,
    seed: u32,
    particle: ViewParticle,
}

fn ball_of(thread: u32) -> Ball {
    var ball: Ball;
    ball.high = vec2i(-1);
    if (thread / batch.parts >= batch_count()) {
        return ball;
    }
    let particle = view_particles[batch.first + thread / batch.parts];
    let part = thread % batch.parts;
    let whole = FLUID || particle.kind == PARTICLE_BEAD;
    if (particle.radius <= 0.0 || particle.kind == PARTICLE_SPARK || (particle.kind <= PARTICLE_GOO) != FLUID
        || (whole && part > 0u) || !is_finite3(particle.position)) {
        return ball;
    }
    ball.particle = particle;
    ball.seed = scramble(particle.id * 0x9e3779b9u + part);
    var centre = particle.position;
    ball.radius = particle.radius;
    if (FLUID) {
        // Balls must overlap to make a sheet, but spray is better small.
        ball.radius *= select(1.75 - 0.7 * saturate(particle.value), 1.7, particle.kind == PARTICLE_GOO);
    } else if (!whole) {
        // A particle stands for many grains: scatter a few of them through its volume.
        let draw = unpack4x8unorm(ball.seed);
        let share = pow(f32(batch.parts), -1.0 / 3.0);
        centre += (draw.xyz + unpack4x8unorm(scramble(ball.seed)).xyz - 1.0) * (2.1 * (1.0 - share) * particle.radius);
        centre.y = select(centre.y, abs(centre.y), stage_has(HAS_FLOOR));
        ball.radius *= share * (0.7 + 0.5 * draw.w);
    }
    ball.at = project(lens, centre);
    if (lens.range == 0.0 && ball.at.z < lens.near + ball.radius) {
        return ball;
    }
    ball.reach = clamp(ball.radius / footprint(lens, ball.at.z), 0.62, WIDEST_SPLAT);
    let at = clamp(ball.at.xy, vec2f(-1e5), vec2f(1e5));
    ball.low = max(vec2i(ceil(at - ball.reach - 0.5)), vec2i(0));
    ball.high = min(vec2i(floor(at + ball.reach - 0.5)), vec2i(lens.size) - 1);
    return ball;
}

// The ball's normal at a pixel: right, down, and the square of towards the lens, which is negative outside it.
fn ball_normal(ball: Ball, x: i32, y: i32) -> vec3f {
    let offset = (vec2f(vec2i(x, y)) + 0.5 - ball.at.xy) / ball.reach;
    return vec3f(offset, 1.0 - dot(offset, offset));
}

fn ball_depth(ball: Ball, normal: vec3f) -> u32 {
    return to_splat(ball.at.z - ball.radius * sqrt(normal.z));
}

@compute @workgroup_size(64)
fn splat_depth(@builtin(global_invocation_id) id: vec3u) {
    let ball = ball_of(flat_thread(id, 64u));
    for (var y = ball.low.y; y <= ball.high.y; y++) {
        for (var x = ball.low.x; x <= ball.high.x; x++) {
            let normal = ball_normal(ball, x, y);
            let pixel = u32(y) * lens.size.x + u32(x);
            if (normal.z > 0.0 && atomicLoad(&splat_depths[pixel]) < ball_depth(ball, normal)) {
                atomicMax(&splat_depths[pixel], ball_depth(ball, normal));
            }
        }
    }
}

// From the top: 2 bits of kind, 18 of colour, and 12 of normal for a grain or of foam for a fluid.
@compute @workgroup_size(64)
fn splat_look(@builtin(global_invocation_id) id: vec3u) {
    let ball = ball_of(flat_thread(id, 64u));
    let kind = ball.particle.kind;
    var color = unpack4x8unorm(ball.particle.color).rgb;
    if (kind == PARTICLE_SAND) {
        color = sqrt(vary_color(color * color, 0.1 + materials[batch.material].variation, ball.seed));
    }
    let code = vec3u(saturate(color) * 63.0 + 0.5);
    let look = ((kind & 3u) << 30u) | (code.r << 24u) | (code.g << 18u) | (code.b << 12u);
    for (var y = ball.low.y; y <= ball.high.y; y++) {
        for (var x = ball.low.x; x <= ball.high.x; x++) {
            let normal = ball_normal(ball, x, y);
            let pixel = u32(y) * lens.size.x + u32(x);
            // The two sweeps may round differently, so the last few bits are forgiven.
            if (normal.z > -1e-4 && atomicLoad(&splat_depths[pixel]) <= ball_depth(ball, max(normal, vec3f(0.0))) + 64u) {
                let tilt = vec2u(saturate(normal.xy * 0.5 + 0.5) * 63.0 + 0.5);
                let rest = select((tilt.x << 6u) | tilt.y, u32(saturate(ball.particle.value) * 4095.0), FLUID);
                atomicMax(&splat_looks[pixel], look | rest);
            }
        }
    }
}

// Adds up the length of fluid along each sight line, at half resolution. Every ball adds its true volume, unless
// something opaque hides it.
@compute @workgroup_size(64)
fn splat_chord(@builtin(global_invocation_id) id: vec3u) {
    let ball = ball_of(flat_thread(id, 64u));
    if (ball.reach == 0.0) {
        return;
    }
    let reach = max(ball.reach, 2.0);
    let width = reach * footprint(lens, ball.at.z);
    let radius = ball.particle.radius;
    let chord = 2.0 * radius * radius * radius / (width * width) * CHORD_UNITS / stage.radius;
    let size = vec2i((lens.size + 1u) / 2u);
    let at = clamp(ball.at.xy, vec2f(-1e5), vec2f(1e5));
    let low = max(vec2i(ceil((at - reach - 1.0) * 0.5)), vec2i(0));
    let high = min(vec2i(floor((at + reach - 1.0) * 0.5)), size - 1);
    let magnified = 2.0 * vec2f(textureDimensions(scene_depth)) / vec2f(lens.size);
    let rounding = f32(ball.seed & 255u) / 256.0;
    for (var y = low.y; y <= high.y; y++) {
        for (var x = low.x; x <= high.x; x++) {
            let offset = (vec2f(vec2i(x, y)) * 2.0 + 1.0 - at) / reach;
            let height = 1.0 - dot(offset, offset);
            if (height > 0.0 && ball.at.z - radius < textureLoad(scene_depth, vec2i(vec2f(vec2i(x, y)) * magnified), 0).x) {
                atomicAdd(&splat_chords[y * size.x + x], u32(chord * sqrt(height) + rounding));
            }
        }
    }
}
