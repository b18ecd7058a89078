// Carries the exchange's proxies through the substeps of a tick, and hands back what they felt.
#include "exchange/solids.wgsl"
#include "mpm/pushes.wgsl"
#include "mpm/rider.wgsl"

// In cells: how near a solid must be at a sort to matter before the next, by when it may have moved one more.
const THICK_REACH = 2.0;
// @host
const MPM_THIN_REACH = 3.4;

fn is_ball(shape: Shape) -> bool {
    return shape.kind == SHAPE_BOX && all(shape.extent == vec3f(0.0));
}

// A wall is at least 0.3 cells thick, and a ball, which may be a node of cloth, is at least a cell wide.
fn skin_of(shape: Shape) -> f32 {
    if (is_ball(shape)) {
        return max(0.5 * grid.spacing - shape.reach, 0.0);
    }
    return 0.5 * max(0.3 * grid.spacing - shape.thickness, 0.0);
}

// Whether a proxy could reach the grid before the host hears of its speed.
fn approaches(proxy: Proxy) -> bool {
    let outside = max(grid.origin - proxy.position, proxy.position - node_position(grid.ghost_high));
    return greatest(outside) < length(proxy.offset) + proxy.shape.reach + 6.0 * grid.tick * length(proxy.velocity);
}

@compute @workgroup_size(64)
fn mount(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (i >= solids.count) {
        return;
    }
    let proxy = proxies[i];
    let thin = proxy.shape.thickness < 2.5 * grid.spacing && !is_ball(proxy.shape);
    let flags = select(select(0u, RIDER_THIN, thin) | select(RIDER_PUSHED, 0u, proxy.owner == OWNER_WORLD), RIDER_ABSENT, proxy.owner == NONE);
    riders[i] = MpmRider(proxy.position, flags, proxy.rotation, proxy.velocity, proxy.friction, proxy.spin, skin_of(proxy.shape), proxy.offset, proxy.body, 0.0, 0.0, proxy.shape);
    for (var word = 0u; word < PUSH_WORDS; word++) {
        atomicStore(&pushes[i * PUSH_WORDS + word], 0u);
    }
    let speed = greatest(abs(proxy.velocity)) + length(proxy.spin) * (length(proxy.offset) + proxy.shape.reach);
    if ((flags & RIDER_PUSHED) != 0u && is_finite(speed) && approaches(proxy)) {
        atomicMax(&status.solid_speed, bitcast<u32>(speed));
    }
}

// Solves (1 + inertia · I⁻¹) x = change, where I is the proxy's own inertia.
fn with_added_inertia(index: u32, inertia: f32, change: vec3f) -> vec3f {
    let a = vec3f(1.0, 0.0, 0.0) + proxy_turn(index, vec3f(inertia, 0.0, 0.0));
    let b = vec3f(0.0, 1.0, 0.0) + proxy_turn(index, vec3f(0.0, inertia, 0.0));
    let c = vec3f(0.0, 0.0, 1.0) + proxy_turn(index, vec3f(0.0, 0.0, inertia));
    return vec3f(dot(change, cross(b, c)), dot(change, cross(c, a)), dot(change, cross(a, b))) / dot(a, cross(b, c));
}

// A body's momentum is exact. But the nodes in contact follow whatever velocity it shows them, and if they outweigh
// it, the exchange overshoots and grows. So it approaches its momentum's velocity as if it carried their mass too,
// which is the inelastic collision of the two, and stable at any ratio.
@compute @workgroup_size(64)
fn ride(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (i >= solids.count || (riders[i].flags & RIDER_ABSENT) != 0u) {
        return;
    }
    var rider = riders[i];
    rider.position += substep.dt * rider.velocity;
    rider.rotation = normalize(quat_mul(quat_exp(substep.dt * rider.spin), rider.rotation));
    let body = rider.body;
    if ((rider.flags & RIDER_PUSHED) != 0u && proxies[body].inverse_mass > 0.0) {
        let total = push_on(body);
        let lightness = grid.mass_unit * proxies[body].inverse_mass;
        let velocity = proxies[body].velocity + (substep.time + substep.dt) * proxies[body].acceleration + lightness * total.linear.xyz;
        let spin = proxies[body].spin + proxy_turn(body, grid.mass_unit * total.angular.xyz);
        rider.velocity += (velocity - rider.velocity) / (1.0 + lightness * max(total.linear.w - rider.contact_mass, 0.0));
        rider.spin += with_added_inertia(body, grid.mass_unit * max(total.angular.w - rider.contact_inertia, 0.0), spin - rider.spin);
        rider.contact_mass = total.linear.w;
        rider.contact_inertia = total.angular.w;
    }
    riders[i] = rider;
}

@compute @workgroup_size(64)
fn dismount(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (i >= solids.count || (riders[i].flags & RIDER_PUSHED) == 0u || riders[i].body != i) {
        return;
    }
    let total = push_on(i);
    // Only water has no friction, so the greatest friction says whether all of this mass was wet.
    let wetness = select(0.0, total.linear.w * substep.dt, grid.friction == 0.0);
    add_reaction(i, Reaction(grid.mass_unit * total.linear.xyz, 0.0, grid.mass_unit * total.angular.xyz, grid.mass_unit * wetness));
}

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
        let centre = riders[index].position + substep.coast * riders[index].velocity;
        let clearance = distance(x, centre) - length(riders[index].offset) - riders[index].shape.reach - riders[index].skin;
        if ((flags & RIDER_ABSENT) == 0u && clearance < min(reach, distances.z + grid.spacing)) {
            let found = touch_rider(index, x).distance;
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
        let near = solids_near(node_position(4u * unpack_block(pages.list[page].block) + node_of_page(thread)));
        nears[64u * page + thread] = near;
        if (near.riders.x != 0u) {
            pages.list[page].near_solid = 1u;
        }
    }
}
