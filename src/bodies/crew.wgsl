// Sums the blocks of the threads that share a body.
#include "bodies/block.wgsl"

var<workgroup> shares: array<vec4f, 4u * TEAM>;

// Each thread gets the sum over itself and the three others that are `stride` apart, if they are of its crew.
fn sum_fours(local: u32, lanes: u32, stride: u32, own: mat4x4f) -> mat4x4f {
    /* unroll */ for (var row = 0u; row < 4u; row++) {
        shares[row * TEAM + local] = own[row];
    }
    workgroupBarrier();
    var sum = own;
    if (stride < lanes) {
        let first = local & ~(3u * stride);
        let far = select(0u, 2u * stride, 2u * stride < lanes);
        /* unroll */ for (var row = 0u; row < 4u; row++) {
            let at = row * TEAM + first;
            sum[row] = shares[at] + shares[at + stride] + f32(far != 0u) * (shares[at + far] + shares[at + far + stride]);
        }
    }
    workgroupBarrier();
    return sum;
}

// Gives every thread of a crew of `lanes` the same sum. `widest` is the largest crew in the workgroup.
fn share_block(local: u32, lanes: u32, widest: u32, own: Block) -> Block {
    let m = own.mixed;
    var a = mat4x4f(vec4f(own.force, m[0].x), vec4f(own.torque, m[0].y), vec4f(own.linear.diagonal, m[0].z), vec4f(own.linear.off, 0.0));
    var b = mat4x4f(vec4f(own.angular.diagonal, m[1].x), vec4f(own.angular.off, m[1].y), vec4f(m[2], m[1].z), vec4f(0.0));
    for (var stride = 1u; stride < widest; stride *= 4u) {
        a = sum_fours(local, lanes, stride, a);
        b = sum_fours(local, lanes, stride, b);
    }
    let mixed = mat3x3f(transpose(a)[3].xyz, transpose(b)[3].xyz, b[2].xyz);
    return Block(a[0].xyz, a[1].xyz, Symmetric(a[2].xyz, a[3].xyz), Symmetric(b[0].xyz, b[1].xyz), mixed);
}
