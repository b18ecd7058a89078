// The iterations of Augmented Vertex Block Descent (Giles, Diaz and Yuksel 2025). Each body in turn takes a Newton
// step with its neighbours held still. The dual update needs no pass of its own: a constraint's last body to move
// makes it, while the constraint is still in the cache.
#include "bodies/contact.wgsl"
#include "bodies/element.wgsl"

// @host
struct Sweep {
    colour: u32, // From 0. For `sweep_rest`, the first of those that remain.
    iterations: u32,
}

var<uniform> sweep: Sweep;

override HAS_JOINTS: bool = false;

const GRIP_RATE = 30.0; // rad/s of a grip's critically damped spring.
const GRIP_ACCELERATION = 200.0; // The most that it gives to what it holds, m/s².

// Lavapipe can crash on indexing a uniform array in a branch that no thread takes, so the index is spelt out.
fn grip_at(g: u32) -> Grip {
    var goal = vec4u(0u);
    var held = vec4f(0.0);
    /* unroll */ for (var k = 0u; k < 16u; k++) {
        goal = select(goal, vec4u(bitcast<vec3u>(grips.list[k].goal), grips.list[k].body), g == k);
        held = select(held, vec4f(grips.list[k].local, grips.list[k].mass), g == k);
    }
    return Grip(bitcast<vec3f>(goal.xyz), goal.w, held.xyz, held.w);
}

fn add_grips(block: ptr<function, Block>, i: u32, own: Step) {
    for (var g = 0u; g < 16u; g++) {
        let grip = grip_at(g);
        if (grip.body != i) {
            continue;
        }
        let before = rotate(bodies[i].rotation, grip.local);
        let arm = rotate(quat_exp(own.turn), before);
        let spring = grip.mass * GRIP_RATE * GRIP_RATE;
        let damper = 2.0 * grip.mass * GRIP_RATE / params.h;
        let pull = spring * (grip.goal - bodies[i].position - own.shift - arm) - damper * (own.shift + arm - before);
        let held = min(1.0, grip.mass * GRIP_ACCELERATION / max(length(pull), 1e-20));
        for (var axis = 0u; axis < 3u; axis++) {
            let way = unit_axis(axis);
            add_row(block, way, cross(arm, way), held * dot(pull, way), held * (spring + damper));
        }
        // Fingers also keep a thing from spinning about the point that they hold.
        let steadying = 4.0 * greatest(bodies[i].inertia) / params.h;
        (*block).torque -= steadying * own.turn;
        (*block).angular.diagonal += steadying + held * length(pull) * length(arm);
    }
}

fn gather(i: u32, own: Step, lane_index: u32, lanes: u32) -> Block {
    var block = Block();
    let first = bodies[i].touch_first;
    let count = bodies[i].touch_count;
    for (var k = lane_index; k < count; k += lanes) {
        add_contact(&block, touches[first + k], own);
    }
    let range = link_range(i);
    for (var k = range.x + lane_index; k < range.y; k += lanes) {
        let link = links[k];
        if (HAS_JOINTS && link < LINK_ELEMENT) {
            add_joint(&block, link, i, own);
        } else if (HAS_ELEMENTS) {
            add_element(&block, link, i, own);
        }
    }
    if (lane_index == 0u && has_flag(i, BODY_GRIPPED)) {
        add_grips(&block, i, own);
    }
    return block;
}

// Adds inertia, and takes the Newton step.
fn descend(i: u32, own: Step, gathered: Block) -> Step {
    var block = gathered;
    let per_h2 = 1.0 / (params.h * params.h);
    let mass = bodies[i].mass * per_h2;
    block.force += mass * (params.h * bodies[i].velocity + bodies[i].lead - own.shift);
    block.linear.diagonal += mass;
    var change = mat2x3f();
    let inertia = bodies[i].inertia * per_h2;
    if (HAS_ELEMENTS && has_flag(i, BODY_NODE)) {
        change[0] = substitute(factor(block.linear, mass), block.force);
    } else {
        let axes = axes_of(bodies[i].rotation);
        block.torque += axes * (inertia * ((bodies[i].aim - own.turn) * axes));
        /* unroll */ for (var k = 0u; k < 3u; k++) {
            block.angular = with_outer(block.angular, axes[k], inertia[k]);
        }
        change = solve_block(block, mass, least(inertia));
    }
    if (!is_finite3(change[0] + change[1])) {
        return own;
    }
    let moved = length(change[0]) + length(change[1]) * sqrt(greatest(inertia) / mass);
    return Step(own.shift + change[0], own.colour, own.turn + change[1], moved);
}

fn update_duals(i: u32, own: Step, lane_index: u32, lanes: u32) {
    let first = bodies[i].touch_first;
    let count = bodies[i].touch_count;
    for (var k = lane_index; k < count; k += lanes) {
        update_contact(touches[first + k], own);
    }
    let range = link_range(i);
    for (var k = range.x + lane_index; k < range.y; k += lanes) {
        let link = links[k];
        if (HAS_JOINTS && link < LINK_ELEMENT) {
            update_joint(link, i, own);
        } else if (HAS_ELEMENTS) {
            update_element(link, i, own);
        }
    }
}

const BLOCK_WORDS = 27u;
const SHARE_ROW = TEAM + 1u; // Odd, so that a crew's threads read different banks.
var<workgroup> shares: array<f32, BLOCK_WORDS * SHARE_ROW>;

fn put_share(local: u32, row: u32, v: vec3f) {
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        shares[(3u * row + k) * SHARE_ROW + local] = v[k];
    }
}

fn get_share(local: u32, row: u32) -> vec3f {
    let at = 3u * row * SHARE_ROW + local;
    return vec3f(shares[at], shares[at + SHARE_ROW], shares[at + 2u * SHARE_ROW]);
}

// Gives every thread of a crew the sum of their blocks. Each adds up some of the words.
fn share_block(local: u32, lanes: u32, own: Block) -> Block {
    put_share(local, 0u, own.force);
    put_share(local, 1u, own.torque);
    put_share(local, 2u, own.linear.diagonal);
    put_share(local, 3u, own.linear.off);
    put_share(local, 4u, own.angular.diagonal);
    put_share(local, 5u, own.angular.off);
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        put_share(local, 6u + k, own.mixed[k]);
    }
    workgroupBarrier();
    let leader = local & ~(lanes - 1u);
    for (var word = local - leader; word < BLOCK_WORDS && lanes > 1u; word += lanes) {
        let first = word * SHARE_ROW + leader;
        var sum = 0.0;
        for (var at = first; at < first + lanes; at += 4u) {
            sum += (shares[at] + shares[at + 1u]) + (shares[at + 2u] + shares[at + 3u]);
        }
        shares[first] = sum;
    }
    workgroupBarrier();
    let linear = Symmetric(get_share(leader, 2u), get_share(leader, 3u));
    let angular = Symmetric(get_share(leader, 4u), get_share(leader, 5u));
    let mixed = mat3x3f(get_share(leader, 6u), get_share(leader, 7u), get_share(leader, 8u));
    let sum = Block(get_share(leader, 0u), get_share(leader, 1u), linear, angular, mixed);
    workgroupBarrier();
    return sum;
}

// One colour's bodies.
struct Roster {
    start: u32, // In the order.
    crews: vec4u, // How many have each.
    ends: vec4u, // The threads that they take, with those of the larger crews.
}

fn roster_of(colour: u32) -> Roster {
    let at = CREW_COUNTS + 4u * colour;
    let crews = vec4u(worked[at], worked[at + 1u], worked[at + 2u], worked[at + 3u]);
    let t = crews * CREWS;
    return Roster(worked[COLOUR_STARTS + colour], crews, vec4u(t.x, t.x + t.y, t.x + t.y + t.z, t.x + t.y + t.z + t.w));
}

// One workgroup's turn, as the colour's threads from `first` on.
fn relax(roster: Roster, first: u32, local: u32) {
    let thread = first + local;
    let passed = vec4u(vec4u(thread) >= roster.ends);
    let lanes = max(dot(CREWS, vec4u(1u, passed.xyz) - passed), 1u);
    let lane_index = local & (lanes - 1u);
    var i = 0u;
    var own = Step();
    var block = Block();
    if (passed.w == 0u) {
        let place = dot(passed, roster.crews) + ((thread - dot(passed, roster.crews * CREWS)) >> firstTrailingBit(lanes));
        i = worked[region(ORDER, roster.start + place)];
        own = steps[i];
        block = gather(i, own, lane_index, lanes);
    }
    if (first < roster.ends.z) {
        block = share_block(local, lanes, block);
    }
    if (passed.w == 0u) {
        own = descend(i, own, block);
        if (lane_index == 0u) {
            steps[i] = own;
        }
        update_duals(i, own, lane_index, lanes);
    }
}

@compute @workgroup_size(TEAM)
fn sweep_colour(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) local: u32) {
    let roster = roster_of(sweep.colour);
    for (var first = flat_group(group) * TEAM; first < roster.ends.w; first += groups.x * groups.y * TEAM) {
        relax(roster, first, local);
    }
}

// One workgroup takes the colours that are too small for a dispatch each. In a small scene that is all of them, for
// several iterations.
@compute @workgroup_size(TEAM)
fn sweep_rest(@builtin(local_invocation_index) local: u32) {
    let colours = worked[COLOURS_USED];
    for (var iteration = 0u; iteration < sweep.iterations; iteration++) {
        for (var colour = sweep.colour; colour < colours; colour++) {
            let roster = roster_of(colour);
            for (var first = 0u; first < roster.ends.w; first += TEAM) {
                relax(roster, first, local);
            }
            storageBarrier();
        }
    }
}
