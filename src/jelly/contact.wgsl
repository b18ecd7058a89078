// What acts on one cube's patch of skin: grips, walls and the floor.
#include "jelly/working.wgsl"

const GRIP_STIFFNESS = 474.0; // Over the body's mass, 1/s²: 90 N/m for 190 g.
const GRIP_DAMPING = 0.5; // Of critical.
const GRIP_REACH = 0.14;
const FINGERTIP = 0.028;
const GRIP_SPEED = 1.8;
const SLIDING = 0.65; // Sliding friction over static.
const RECOVERY_SPEED = 0.15; // At which skin that began inside a solid comes out.
const BOUNCE_SPEED = 0.18;

// The inverse mass of the point at `local`.
fn point_lightness(c: ptr<function, Corners>, local: vec3f) -> f32 {
    var sum = 0.0;
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        sum += (*c)[k].w * corner_weight(local, k) * corner_weight(local, k);
    }
    return sum;
}

// `shove` is mass times distance.
fn shove_point(c: ptr<function, Corners>, local: vec3f, shove: vec3f) {
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        (*c)[k] += vec4f((*c)[k].w * corner_weight(local, k) * shove, 0.0);
    }
}

fn at_most(v: vec3f, limit: f32) -> vec3f {
    return v * min(1.0, limit / max(length(v), 1e-20));
}

// A force on one point would draw out a needle. The jelly around a grip is firmer by this factor, so that it comes
// along as it would under a fingertip.
fn pinch(cube: u32, grips: u32) -> f32 {
    var nearness = 0.0;
    for (var left = grips; left != 0u; left &= left - 1u) {
        let hand = hands.list[firstTrailingBit(left)];
        let apart = unpack_place(cubes[body.first_cube + hand.cube].place) + hand.local - unpack_place(cubes[body.first_cube + cube].place) - 0.5;
        nearness = max(nearness, 1.0 - length(apart) / (FINGERTIP * span()));
    }
    return 1.0 + 40.0 * nearness * nearness * nearness;
}

// A damped spring of limited force, whose far end chases the hand at a limited speed and never gets far ahead.
fn pull_grip(c: ptr<function, Corners>, index: u32) {
    let hand = hands.list[index];
    let origin = states[body_index].origin;
    let point = trilinear(*c, hand.local);
    let grip = &commons.yard.grips[index];
    let held = origin + body.cell * point;
    let before = *grip;
    let fresh = before.serial != hand.serial;
    var aim = select(before.aim, held, fresh);
    let h = substep.h * body.pace;
    let goal = held + at_most(hand.goal - held, GRIP_REACH * body.size);
    aim += at_most((goal - aim) * (1.0 - exp(-85.0 * h)), GRIP_SPEED * body.size * h);

    let compliance = 1.0 / (GRIP_STIFFNESS * body.volume * h * h);
    let most = body.grip_strength * REFERENCE_GRAVITY * span() * body.volume * h * h;
    let gap = (aim - origin) / body.cell - point;
    let damping = 2.0 * GRIP_DAMPING / (sqrt(GRIP_STIFFNESS) * h);
    let widening = gap - select((before.aim - before.point) / body.cell, gap, fresh);
    let shove = (gap + damping * widening) / ((1.0 + damping) * point_lightness(c, hand.local) + compliance);
    shove_point(c, hand.local, at_most(shove, most));
    *grip = JellyGrip(aim, hand.serial, origin + body.cell * trilinear(*c, hand.local));
}

// In cage units, at the end of the substep.
struct Wall {
    normal: vec3f,
    offset: f32,
    velocity: vec3f,
    friction: f32,
}

// All that is read for a cube before its turn comes.
struct CubeSkin {
    nodes: CubeNodes,
    area: f32,
    samples: array<u32, 6>,
    wall: Wall, // With a normal of zero if there is none.
}

fn skin_of(cube: u32, feeling: bool) -> CubeSkin {
    var skin = CubeSkin(nodes_of(cube), cubes[body.first_cube + cube].area, cubes[body.first_cube + cube].samples, Wall());
    if (feeling) {
        let surfel = &surfels[body.first_surfel + cube];
        skin.wall = Wall((*surfel).wall_normal, (*surfel).wall_offset, (*surfel).wall_velocity, (*surfel).wall_friction);
    }
    return skin;
}

// The first sample that lies in the wall; or 6.
fn first_sunken(c: Corners, samples: array<u32, 6>, wall: Wall) -> u32 {
    var heights: array<vec4f, 2>;
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        heights[k / 4u][k % 4u] = dot(wall.normal, c[k].xyz);
    }
    let lower = min(heights[0], heights[1]);
    var first = 6u;
    if (min(least(lower.xyz), lower.w) < wall.offset + 0.3) {
        /* unroll */ for (var i = 0u; i < 6u; i++) {
            let local = unpack_sample(samples[i]);
            let square = mix(heights[0], heights[1], local.z);
            let edge = mix(square.xy, square.zw, local.y);
            first = min(first, select(6u, i, mix(edge.x, edge.y, local.x) < wall.offset));
        }
    }
    return first;
}

// Lifts each sunken sample out of the wall, and takes back its sliding as far as Coulomb's law allows.
fn meet_wall(c: ptr<function, Corners>, skin: CubeSkin, wall: Wall, first: u32) {
    var settled: Corners;
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        settled[k] = vec4f(node_at(body.first_node + skin.nodes.ids[k / 4u][k % 4u]).position, 0.0);
    }
    let unit_step = span() * body.pace * substep.h;
    for (var i = first; i < 6u; i++) {
        // An array that a variable indexes would leave the registers.
        var packed = 0u;
        /* unroll */ for (var k = 0u; k < 6u; k++) {
            packed = select(packed, skin.samples[k], k == i);
        }
        let local = unpack_sample(packed);
        let point = trilinear(*c, local);
        let depth = wall.offset - dot(wall.normal, point);
        if (depth <= 0.0) {
            continue;
        }
        let motion = point - trilinear(settled, local) - substep.h * wall.velocity;
        let approach = -dot(motion, wall.normal);
        let rebound = select(0.0, body.restitution * approach, approach > BOUNCE_SPEED * unit_step);
        let lift = max(min(depth, approach + RECOVERY_SPEED * unit_step), 0.0) + rebound;
        let slide = motion + approach * wall.normal;
        let held = wall.friction * lift * inverseSqrt(max(dot(slide, slide), 1e-30));
        shove_point(c, local, (lift * wall.normal - select(SLIDING * held, 1.0, held >= 1.0) * slide) / point_lightness(c, local));
    }
    if (wall.normal.y > 0.4) {
        states[body_index].supported = 1u;
    }
}

fn floor_wall() -> Wall {
    let offset = (CLEARANCE * body.size - states[body_index].origin.y) / body.cell;
    return Wall(UP, select(-HUGE, offset, substep.floor != 0u), vec3f(0.0), sqrt(body.friction * substep.floor_friction));
}

// What holds for a body through all the substeps of a dispatch.
struct Surroundings {
    floor: Wall,
    grips: u32,
    feeling: bool,
    traction: f32, // The share of friction that is left.
}

fn surroundings() -> Surroundings {
    let state = &states[body_index];
    return Surroundings(floor_wall(), (*state).grips, is_feeling(body_index), select(1.0, 0.25, (*state).slipping != 0u));
}

fn touch_cube(cube: u32, skin: CubeSkin, around: Surroundings) {
    if (skin.area == 0.0 && around.grips == 0u) {
        return;
    }
    var corners = load_corners(skin.nodes);
    var changed = around.grips != 0u;
    for (var left = around.grips; left != 0u; left &= left - 1u) {
        if (hands.list[firstTrailingBit(left)].cube == cube) {
            pull_grip(&corners, firstTrailingBit(left));
        }
    }
    // The floor comes last, so that nothing is pressed through it.
    var wall = skin.wall;
    var walls = 2u;
    if (all(wall.normal == vec3f(0.0))) {
        wall = around.floor;
        walls = 1u;
    }
    for (; walls > 0u && skin.area > 0.0; walls--) {
        let first = first_sunken(corners, skin.samples, wall);
        if (first < 6u) {
            wall.friction *= around.traction;
            meet_wall(&corners, skin, wall, first);
            changed = true;
        }
        wall = around.floor;
    }
    if (changed) {
        store_corners(skin.nodes, corners);
    }
}
