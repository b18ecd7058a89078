// At each sort, lists the solids that may reach each node before the next.
#include "exchange/solids.wgsl"
#include "mpm/rider.wgsl"

// In cells: how near a solid must be at a sort to matter before the next, by when it may have moved one more.
const THICK_REACH = 2.0;
// @host
const MPM_THIN_REACH = 3.4;

// Threads that share each node's search. Among crowds of balls one alone would keep the card waiting.
override SEARCHERS: u32 = 1u;

struct Nearest {
    riders: vec3u, // Plus one, or zero.
    distances: vec3f,
}

var<workgroup> searched: array<Nearest, 64u * SEARCHERS>;

// Keeps the nearest three in order. Ties go to the lower index, because the exchange's lists are in no order.
fn keep_nearest(kept: Nearest, rider: u32, distance: f32) -> Nearest {
    let before = (kept.distances < vec3f(distance)) | ((kept.distances == vec3f(distance)) & (kept.riders < vec3u(rider)));
    let shifted = vec3<bool>(false, !before.x, !before.y);
    return Nearest(select(select(vec3u(rider), kept.riders.xxy, shifted), kept.riders, before),
        select(select(vec3f(distance), kept.distances.xxy, shifted), kept.distances, before));
}

fn solids_near(x: vec3f, searcher: u32) -> Nearest {
    var kept = Nearest(vec3u(0u), vec3f(HUGE));
    let range = nearby_range(x);
    for (var entry = range.x + searcher; entry < range.y; entry += SEARCHERS) {
        let index = nearby_proxy(entry);
        let flags = riders[index].flags;
        let reach = grid.spacing * select(THICK_REACH, MPM_THIN_REACH, (flags & RIDER_THIN) != 0u);
        let centre = riders[riders[index].body].position + substep.coast * riders[riders[index].body].velocity;
        let clearance = distance(x, centre) - length(riders[index].offset) - riders[index].shape.reach - riders[index].skin;
        if ((flags & RIDER_ABSENT) == 0u && clearance < min(reach, kept.distances.z + grid.spacing)) {
            let found = touch_rider(index, x, substep.coast).distance;
            if (found < reach) {
                kept = keep_nearest(kept, index + 1u, found);
            }
        }
    }
    return kept;
}

// Merges what the searchers of a page's node found.
fn store_near(node: u32, x: vec3f) {
    var kept = searched[node % 64u];
    for (var other = node % 64u + 64u; other < 64u * SEARCHERS; other += 64u) {
        /* unroll */ for (var k = 0u; k < 3u; k++) {
            kept = keep_nearest(kept, searched[other].riders[k], searched[other].distances[k]);
        }
    }
    var divider = 0u;
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        if (divider == 0u && kept.riders[k] != 0u && (riders[kept.riders[k] - 1u].flags & RIDER_THIN) != 0u) {
            divider = kept.riders[k];
        }
    }
    nears[node].face = vec4f(0.0);
    nears[node].riders = kept.riders;
    nears[node].divider = divider;
    atomicStore(&nears[node].creases[0], 0u);
    atomicStore(&nears[node].creases[1], 0u);
    if (kept.riders.x != 0u) {
        pages.list[node / 64u].near_solid = 1u;
        if (HAS_CREASES) {
            let touch = touch_rider(kept.riders.x - 1u, x, substep.coast);
            nears[node].nearest_face = pack4x8snorm(vec4f(touch.normal, touch.distance / (FACE_RANGE * grid.spacing)));
        }
    }
}

var<workgroup> page_count: u32;

@compute @workgroup_size(64u * SEARCHERS)
fn find_solids(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (thread == 0u) {
        page_count = pages.count;
    }
    let count = workgroupUniformLoad(&page_count);
    for (var page = group.x + 1u; page < count; page += groups.x) {
        let x = node_position(4u * unpack_cell(pages.list[page].block) + node_of_page(thread));
        searched[thread] = solids_near(x, thread / 64u);
        workgroupBarrier();
        if (thread < 64u) {
            store_near(64u * page + thread, x);
        }
        workgroupBarrier();
    }
}
