// At each sort, tells the nodes in a crease of one solid about its second face. A distance field gives a node only the
// nearer face, along which material would slide on into the other. The particles that lie against that one know its normal.
#include "mpm/rider.wgsl"

const CREASE_GAP = 0.5; // In cells. Particles this near to a face speak for it.
const CREASE_COSINE = 0.8; // Faces that differ by less are one curved surface.

// A node keeps the normal that differs most from its own.
fn offer_crease(node: u32, twin: bool, normal: vec3f, cosine: f32) {
    let word = pack4x8snorm(vec4f(normal, 0.5 - 0.5 * cosine));
    if (atomicLoad(&nears[node].creases[u32(twin)]) < word) {
        atomicMax(&nears[node].creases[u32(twin)], word);
    }
}

fn tell_nodes(i: u32, origin: vec3u) {
    let place = places[i].xyz;
    let corner = first_node(place) - origin;
    let rider = nears[tile_node(corner + 1u)].riders.x;
    if (rider == 0u || riders[rider - 1u].shape.kind != SHAPE_FIELD) {
        return;
    }
    let touch = touch_rider(rider - 1u, place_position(place), substep.coast);
    if (touch.distance > CREASE_GAP * grid.spacing) {
        return;
    }
    for (var k = 0u; k < 27u; k++) {
        let stencil = stencil_node(place_fraction(place), k);
        let node = tile_node(corner + stencil.step);
        let twin = ((tags[i].across >> k) & 1u) != 0u;
        let face = unpack4x8snorm(nears[node].nearest_face);
        let cosine = select(1.0, -1.0, twin) * dot(face.xyz, touch.normal);
        // Round an outer edge, the second face lies behind the first.
        let ahead = FACE_RANGE * face.w - dot(stencil.arm + touch.normal * (touch.distance / grid.spacing), face.xyz) > 0.0;
        if (nears[node].riders.x == rider && cosine < CREASE_COSINE && (twin || ahead)) {
            offer_crease(node, twin, touch.normal, cosine);
        }
    }
}

@compute @workgroup_size(64)
fn find_creases(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var index = group.x; ; index += groups.x) {
        let run = open_chunk(index, thread);
        if (run.count == 0u) {
            return;
        }
        for (var i = run.first + thread; i < run.first + run.count * run.near_solid; i += 64u) {
            if ((tags[i].word & TAG_DEAD) == 0u) {
                tell_nodes(i, 4u * unpack_cell(run.block));
            }
        }
    }
}
