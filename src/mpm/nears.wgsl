// At each sort, lists the solids that may reach each node before the next.
#include "exchange/solids.wgsl"
#include "mpm/rider.wgsl"

// In cells: how near a solid must be at a sort to matter before the next, by when it may have moved one more.
const THICK_REACH = 2.0;
// @host
const MPM_THIN_REACH = 3.4;

// Keeps the nearest three in order. Ties go to the lower index, because the exchange's lists are in no order.
fn keep_nearest(kept: ptr<function, vec3u>, distances: ptr<function, vec3f>, rider: u32, distance: f32) {
    let before = (*distances < vec3f(distance)) | ((*distances == vec3f(distance)) & (*kept < vec3u(rider)));
    let shifted = vec3<bool>(false, !before.x, !before.y);
    *kept = select(select(vec3u(rider), (*kept).xxy, shifted), *kept, before);
    *distances = select(select(vec3f(distance), (*distances).xxy, shifted), *distances, before);
}

fn solids_near(x: vec3f) -> MpmNear {
    var kept = vec3u(0u);
    var distances = vec3f(HUGE);
    let range = nearby_range(x);
    for (var entry = range.x; entry < range.y; entry++) {
        let index = nearby_proxy(entry);
        let flags = riders[index].flags;
        let reach = grid.spacing * select(THICK_REACH, MPM_THIN_REACH, (flags & RIDER_THIN) != 0u);
        let centre = riders[riders[index].body].position + substep.coast * riders[riders[index].body].velocity;
        let clearance = distance(x, centre) - length(riders[index].offset) - riders[index].shape.reach - riders[index].skin;
        if ((flags & RIDER_ABSENT) == 0u && clearance < min(reach, distances.z + grid.spacing)) {
            let found = touch_rider(index, x, substep.coast).distance;
            if (found < reach) {
                keep_nearest(&kept, &distances, index + 1u, found);
            }
        }
    }
    var divider = 0u;
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        if (divider == 0u && kept[k] != 0u && (riders[kept[k] - 1u].flags & RIDER_THIN) != 0u) {
            divider = kept[k];
        }
    }
    return MpmNear(vec4f(0.0), kept, divider);
}

@compute @workgroup_size(64)
fn find_solids(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var page = group.x + 1u; page < pages.count; page += groups.x) {
        let near = solids_near(node_position(4u * unpack_cell(pages.list[page].block) + node_of_page(thread)));
        nears[64u * page + thread] = near;
        if (near.riders.x != 0u) {
            pages.list[page].near_solid = 1u;
        }
    }
}
