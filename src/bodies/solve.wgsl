// The iterations of Augmented Vertex Block Descent (Giles, Diaz and Yuksel 2025). Each body in turn takes a Newton
// step with its neighbours held still. The dual update needs no pass of its own: a constraint's last body to move
// makes it, while the constraint is still in the cache.
#include "bodies/contact.wgsl"
#include "bodies/crew.wgsl"
#include "bodies/element.wgsl"
#include "bodies/grips.wgsl"

// @host
struct Sweep {
    colour: u32, // From 0. For `sweep_rest`, the first of those that remain.
    iterations: u32,
}

var<uniform> sweep: Sweep;

override HAS_JOINTS: bool = false;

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

// The size of the crew that one of the colour's threads is in.
fn crew_at(roster: Roster, thread: u32) -> u32 {
    let passed = vec4u(vec4u(thread) >= roster.ends);
    return max(dot(CREWS, vec4u(1u, passed.xyz) - passed), 1u);
}

// One workgroup's turn, as the colour's threads from `first` on.
fn relax(roster: Roster, first: u32, local: u32) {
    let thread = first + local;
    let passed = vec4u(vec4u(thread) >= roster.ends);
    let lanes = crew_at(roster, thread);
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
    block = share_block(local, lanes, crew_at(roster, first), block);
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
