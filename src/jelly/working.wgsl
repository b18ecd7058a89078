// The body that a workgroup is solving, and the positions that it is solving for. These live in workgroup memory,
// or for a LARGE body in storage, where many workgroups share each phase of the substep.
#include "jelly/state.wgsl"

override LARGE: bool = false;
override THREADS: u32 = 256u;

var<private> body: JellyTraits;
var<private> body_index: u32;
var<private> substep_number: u32; // In the tick.
var<private> first_thread: u32; // A phase visits every thread_stride-th item, starting here.
var<private> thread_stride: u32;

var<workgroup> working_x: array<f32, JELLY_GROUP_NODES>;
var<workgroup> working_y: array<f32, JELLY_GROUP_NODES>;
var<workgroup> working_z: array<f32, JELLY_GROUP_NODES>;
var<workgroup> group_sums: array<atomic<i32>, 12>;
var<workgroup> group_flag: u32;

const SUM_UNIT = 0x1p21f;

// False if this kernel has nothing to do for the body.
fn take_body(index: u32, first: u32, stride: u32) -> bool {
    body = traits[index];
    body_index = index;
    substep_number = substep.index;
    first_thread = first;
    thread_stride = stride;
    return (body.node_count > JELLY_GROUP_NODES) == LARGE && states[index].asleep == 0u;
}

fn working(node: u32) -> vec3f {
    if (LARGE) {
        return node_at(body.first_node + node).trial;
    }
    return vec3f(working_x[node], working_y[node], working_z[node]);
}

fn set_working(node: u32, x: vec3f) {
    if (LARGE) {
        node_rows[4u * (body.first_node + node) + 3u] = bitcast<vec4u>(vec4f(x, 0.0));
    } else {
        working_x[node] = x.x;
        working_y[node] = x.y;
        working_z[node] = x.z;
    }
}

// What a thread needs to find a cube's corners. Reading it takes longer than most of what is then done with it.
struct CubeNodes {
    ids: array<vec4u, 2>,
    inverse_masses: array<vec4f, 2>,
}

fn nodes_of(cube: u32) -> CubeNodes {
    return CubeNodes(cubes[body.first_cube + cube].nodes, cubes[body.first_cube + cube].inverse_masses);
}

fn load_corners(cube: CubeNodes) -> Corners {
    var corners: Corners;
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        corners[k] = vec4f(working(cube.ids[k / 4u][k % 4u]), cube.inverse_masses[k / 4u][k % 4u]);
    }
    return corners;
}

fn store_corners(cube: CubeNodes, corners: Corners) {
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        set_working(cube.ids[k / 4u][k % 4u], corners[k].xyz);
    }
}

// This thread's first cube of a colour, and the colour's end. A colour seldom fills half a workgroup, so the halves
// take turns: one reads its cubes while the other is still solving.
fn color_range(color: u32) -> vec2u {
    let thread = select((first_thread + color * (THREADS / 2u)) % THREADS, first_thread, LARGE);
    return vec2u(traits[body_index].colors[color] + thread, traits[body_index].colors[color + 1u]);
}

fn synchronise() {
    if (LARGE) {
        storageBarrier();
    }
    workgroupBarrier();
}

// Whether any thread's `flag` is set.
fn any_in_group(flag: bool) -> bool {
    if (first_thread == 0u) {
        group_flag = 0u;
    }
    workgroupBarrier();
    if (flag) {
        group_flag = 1u;
    }
    return workgroupUniformLoad(&group_flag) != 0u;
}

// A barrier must follow.
fn clear_group_sums() {
    if (first_thread < 12u) {
        atomicStore(&group_sums[first_thread], 0);
    }
}

// Sums in fixed point, so that the order does not matter. There are three slots.
fn add_to_group(slot: u32, value: vec4f) {
    /* unroll */ for (var i = 0u; i < 4u; i++) {
        atomicAdd(&group_sums[4u * slot + i], i32(round(value[i] * SUM_UNIT)));
    }
}

fn group_sum(slot: u32) -> vec4f {
    var sum: vec4f;
    /* unroll */ for (var i = 0u; i < 4u; i++) {
        sum[i] = f32(atomicLoad(&group_sums[4u * slot + i])) / SUM_UNIT;
    }
    return sum;
}

fn elapsed() -> f32 {
    return f32(substep_number) * substep.h;
}

// Cells in a reference metre.
fn span() -> f32 {
    return body.size / body.cell;
}
