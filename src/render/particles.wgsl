// Splats particles as balls from a compute pass: one sweep keeps the nearest depth in each pixel, and a second lets
// whichever ball won it say what it is. All three sums are integers, so the order of threads does not matter.
#include "exchange/view.wgsl"
#include "render/frame.wgsl"

var<storage, read> view_particles: array<ViewParticle>;
var<storage, read_write> splat_depths: array<atomic<u32>>;
var<storage, read_write> splat_looks: array<atomic<u32>>;
var<storage, read_write> splat_chords: array<atomic<u32>>;

// @host
struct Splatting {
    lane_bits: u32, // A square of threads shares each ball, with two to this power along a side.
}

// @host
struct FluidWalls {
    low: vec3f,
    present: u32,
    high: vec3f,
}

var<uniform> splatting: Splatting;
var<uniform> fluid_walls: FluidWalls;

// Water and goo, rather than sand, snow and beads.
override FLUID: bool = false;
// Specks of spray may fall between pixels, so that they cover no more than they should and average into mist.
override SPECKS: bool = false;

// @host
const CHORD_UNITS = 65536.0f; // In the stage's radius.
const RUFFLED = 0.15; // Up to this, foam only roughens the surface. Fast water has that much.
const STREAK_SPEED = 1.5; // m/s. A drop this fast looks twice as long.
const LONGEST_STREAK = 3.0; // What a drop can gain, in its own widths.
// The kind, in a grain's look, of spray and of snow in the air: clear specks, which pass on the light that they catch.
const LOOK_MIST = 0u;
const WIDEST_SPLAT = 72.0; // Pixels. Lavapipe allows a thread 65,535 iterations.

struct Ball {
    at: vec3f, // Pixel and depth.
    radius: f32,
    reach: f32, // The radius in pixels; zero if there is nothing to draw.
    low: vec2i, // The first pixel for this thread.
    high: vec2i,
    streak: vec2f, // It is 1 / (1 − |streak|²) times as long in this direction.
}

// What one thread draws: its lane of one part of a particle.
struct Share {
    particle: ViewParticle, // With no radius if there is none.
    part: u32,
    lane: vec2i,
    seed: u32,
}

fn lanes() -> i32 {
    return 1 << splatting.lane_bits;
}

fn share_of(thread: u32) -> Share {
    let ball = thread >> (2u * splatting.lane_bits);
    let index = ball / batch.parts;
    var share: Share;
    if (index < batch_count() && is_finite3(view_particles[batch.first + index].position)) {
        share.particle = view_particles[batch.first + index];
        share.part = ball - index * batch.parts;
        share.lane = vec2i(vec2u(thread, thread >> splatting.lane_bits)) & vec2i(lanes() - 1);
        share.seed = scramble(share.particle.id * 0x9e3779b9u + share.part);
    }
    return share;
}

fn is_buried(particle: ViewParticle) -> bool {
    return particle.color >> 24u == 0u;
}

// From 0 in or on a body of material, to 1 for a particle with no neighbours.
fn solitude(particle: ViewParticle) -> f32 {
    return select(1.0 - unpack4x8unorm(particle.color).a, 0.0, is_buried(particle));
}

// A random offset of at most 1 along each axis, most often near zero; and a number from 0 to 1.
fn stray(seed: u32) -> vec4f {
    let draw = unpack4x8unorm(seed);
    return vec4f(draw.xyz + unpack4x8unorm(scramble(seed)).xyz - 1.0, draw.w);
}

fn with_pixels(placed: Ball, reach: vec2f, lane: vec2i) -> Ball {
    var ball = placed;
    let at = clamp(ball.at.xy, vec2f(-1e5), vec2f(1e5));
    ball.low = max(vec2i(ceil(at - reach - 0.5)), vec2i(0)) + lane;
    ball.high = min(vec2i(floor(at + reach - 0.5)), vec2i(lens.size) - 1);
    return ball;
}

fn ball_at(centre: vec3f, radius: f32, lane: vec2i) -> Ball {
    var ball = Ball(project(lens, centre), radius, 0.0, vec2i(0), vec2i(-1), vec2f(0.0));
    if (radius <= 0.0 || (lens.range == 0.0 && ball.at.z < lens.near + radius)) {
        return ball;
    }
    ball.reach = clamp(radius / footprint(lens, ball.at.z), select(0.62, 0.1, SPECKS), WIDEST_SPLAT);
    return with_pixels(ball, vec2f(ball.reach), lane);
}

// Water in flight is drawn out along its path, as the eye sees it.
fn streak_at(centre: vec3f, radius: f32, velocity: vec3f, lane: vec2i) -> Ball {
    var ball = ball_at(centre, radius, lane);
    let across = vec2f(dot(velocity, normalize(lens.right)), dot(velocity, normalize(lens.down)));
    let gain = min(length(across) / STREAK_SPEED, min(LONGEST_STREAK, WIDEST_SPLAT / max(ball.reach, 1.0) - 1.0));
    if (ball.reach == 0.0 || !(gain > 0.05)) {
        return ball;
    }
    ball.streak = normalize(across) * sqrt(gain / (1.0 + gain));
    let reach = ball.reach * (1.0 + gain * abs(normalize(across)));
    return with_pixels(ball, reach, lane);
}

// Balls must overlap to make a sheet, but a lone drop is small, and no two are alike.
fn fluid_radius(share: Share) -> f32 {
    if (share.particle.kind == PARTICLE_GOO) {
        return share.particle.radius * mix(1.7, 1.1, smoothstep(0.5, 1.0, solitude(share.particle)));
    }
    let drop = 0.3 + 0.6 * pow(stray(share.seed).w, 3.0);
    return share.particle.radius * mix(1.75, drop, smoothstep(0.25, 0.9, solitude(share.particle)));
}

fn ball_of(share: Share) -> Ball {
    let particle = share.particle;
    var centre = particle.position;
    var radius = particle.radius;
    if (particle.kind == PARTICLE_SPARK || (particle.kind <= PARTICLE_GOO) != FLUID) {
        radius = 0.0;
    } else if (FLUID) {
        radius = select(fluid_radius(share), 0.0, is_buried(particle));
        let flying = smoothstep(0.1, 0.7, solitude(particle)) * f32(particle.kind == PARTICLE_WATER);
        return streak_at(centre, radius, 0.6 * flying * particle.velocity, share.lane);
    } else if (particle.kind == PARTICLE_BEAD || is_buried(particle)) {
        radius *= f32(share.part == 0u);
    } else {
        // A particle stands for many grains. They are scattered widely enough to hide the rows that particles flow in,
        // but less so upwards, which would roughen a heap. In the air they spread as powder.
        let draw = stray(share.seed);
        let size = pow(f32(batch.parts), -1.0 / 3.0);
        let alone = smoothstep(0.5, 1.0, solitude(particle));
        centre += draw.xyz * mix(vec3f(3.6, 1.7, 3.6), vec3f(8.0), alone) * ((1.0 - size) * radius);
        centre.y = select(centre.y, abs(centre.y), stage_has(HAS_FLOOR));
        radius *= size * (0.7 + 0.5 * draw.w) * (1.0 - 0.3 * alone);
    }
    return ball_at(centre, radius, share.lane);
}

// The ball's normal at a pixel: right, down, and the square of towards the lens, which is negative outside it.
fn ball_normal(ball: Ball, x: i32, y: i32) -> vec3f {
    var offset = (vec2f(vec2i(x, y)) + 0.5 - ball.at.xy) / ball.reach;
    offset -= ball.streak * dot(offset, ball.streak);
    return vec3f(offset, 1.0 - dot(offset, offset));
}

fn ball_depth(ball: Ball, normal: vec3f) -> u32 {
    return to_splat(ball.at.z - ball.radius * sqrt(normal.z));
}

fn draw_depth(ball: Ball) {
    for (var y = ball.low.y; y <= ball.high.y; y += lanes()) {
        for (var x = ball.low.x; x <= ball.high.x; x += lanes()) {
            let normal = ball_normal(ball, x, y);
            let pixel = u32(y) * lens.size.x + u32(x);
            if (normal.z > 0.0 && atomicLoad(&splat_depths[pixel]) < ball_depth(ball, normal)) {
                atomicMax(&splat_depths[pixel], ball_depth(ball, normal));
            }
        }
    }
}

// From the top, a look is 2 bits of kind, 18 of colour, and 12 of normal for a grain or of foam for a fluid. `color` is
// the square root of linear colour.
fn draw_look(ball: Ball, kind: u32, color: vec3f, foam: f32) {
    let code = vec3u(saturate(color) * 63.0 + 0.5);
    let look = ((kind & 3u) << 30u) | (code.r << 24u) | (code.g << 18u) | (code.b << 12u);
    for (var y = ball.low.y; y <= ball.high.y; y += lanes()) {
        for (var x = ball.low.x; x <= ball.high.x; x += lanes()) {
            let normal = ball_normal(ball, x, y);
            let pixel = u32(y) * lens.size.x + u32(x);
            // The two sweeps may round differently, so the last few bits are forgiven.
            if (normal.z > -1e-4 && atomicLoad(&splat_depths[pixel]) <= ball_depth(ball, max(normal, vec3f(0.0))) + 64u) {
                let tilt = vec2u(saturate(normal.xy * 0.5 + 0.5) * 63.0 + 0.5);
                atomicMax(&splat_looks[pixel], look | select((tilt.x << 6u) | tilt.y, u32(saturate(foam) * 4095.0), FLUID));
            }
        }
    }
}

@compute @workgroup_size(64)
fn splat_depth(@builtin(global_invocation_id) id: vec3u) {
    draw_depth(ball_of(share_of(flat_thread(id, 64u))));
}

@compute @workgroup_size(64)
fn splat_look(@builtin(global_invocation_id) id: vec3u) {
    let share = share_of(flat_thread(id, 64u));
    var color = unpack4x8unorm(share.particle.color).rgb;
    if (share.particle.kind == PARTICLE_SAND) {
        color = sqrt(vary_color(color * color, 0.1 + materials[batch.material].variation, share.seed));
    }
    let ruffled = RUFFLED * saturate(0.5 * length(share.particle.velocity)) * f32(share.particle.kind == PARTICLE_WATER);
    let powder = share.particle.kind == PARTICLE_SNOW && solitude(share.particle) > mix(0.15, 0.5, stray(share.seed).w);
    draw_look(ball_of(share), select(share.particle.kind, LOOK_MIST, powder), color, max(share.particle.value, ruffled));
}

// Adds up the length of fluid along each sight line, at half resolution. Every ball adds its true volume, unless
// something opaque hides it.
@compute @workgroup_size(64)
fn splat_chord(@builtin(global_invocation_id) id: vec3u) {
    let share = share_of(flat_thread(id, 64u));
    let radius = share.particle.radius * f32(share.particle.kind <= PARTICLE_GOO);
    let ball = ball_at(share.particle.position, 1.75 * radius, vec2i(0));
    if (ball.reach == 0.0) {
        return;
    }
    let reach = max(ball.reach, 2.0);
    let width = reach * footprint(lens, ball.at.z);
    let chord = 2.0 * radius * radius * radius / (width * width) * CHORD_UNITS / stage.radius;
    let size = vec2i((lens.size + 1u) / 2u);
    let at = clamp(ball.at.xy, vec2f(-1e5), vec2f(1e5));
    let low = max(vec2i(ceil((at - reach - 1.0) * 0.5)), vec2i(0)) + share.lane;
    let high = min(vec2i(floor((at + reach - 1.0) * 0.5)), size - 1);
    let magnified = 2.0 * vec2f(textureDimensions(scene_depth)) / vec2f(lens.size);
    let rounding = f32(share.seed & 255u) / 256.0;
    for (var y = low.y; y <= high.y; y += lanes()) {
        for (var x = low.x; x <= high.x; x += lanes()) {
            let offset = (vec2f(vec2i(x, y)) * 2.0 + 1.0 - at) / reach;
            let height = 1.0 - dot(offset, offset);
            if (height > 0.0 && ball.at.z - radius < textureLoad(scene_depth, vec2i(vec2f(vec2i(x, y)) * magnified), 0).x) {
                atomicAdd(&splat_chords[y * size.x + x], u32(chord * sqrt(height) + rounding));
            }
        }
    }
}
