// The walls that hold a fluid also hold what floats in it. The fluid's own pressure would otherwise drive it through.
#include "exchange/solids.wgsl"

struct Tank {
    low: vec3f,
    high: vec3f,
    cell: f32,
    on_floor: bool, // Its bottom is the world's floor, which the body's own solver meets.
}

// The point of a body that lies farthest in a direction, as an arm from its centre of mass.
fn farthest_arm(body: u32, direction: vec3f, t: f32) -> vec3f {
    let centre = proxies[body].position + t * proxies[body].velocity;
    var farthest = vec3f(0.0);
    for (var part = body; part < solids.count && proxies[part].body == body && proxies[part].owner != NONE; part++) {
        let beyond = rotate(proxies[part].rotation, proxies[part].offset) + direction * (4.0 * proxies[part].shape.reach);
        let solid = proxy_solid(part, centre + beyond, t);
        // A ball's normal may be bent towards the way that it faces.
        let arm = beyond - select(solid.normal, direction, is_ball(proxies[part].shape)) * solid.distance;
        farthest = select(farthest, arm, dot(arm - farthest, direction) > 0.0);
    }
    return farthest;
}

// An inelastic contact with each side and the bottom, for a body whose centre is inside. It is `t` into the tick, and
// will move for `dt` with the velocity and spin in `coming`.
fn hold_in_tank(body: u32, tank: Tank, coming: mat2x3f, t: f32, dt: f32) {
    let centre = proxies[body].position + t * proxies[body].velocity;
    var motion = coming;
    for (var wall = 0u; wall < 6u && all(centre >= tank.low) && all(centre <= tank.high); wall++) {
        let upper = (wall & 1u) != 0u;
        let outwards = vec3f(vec3u(wall >> 1u) == vec3u(0u, 1u, 2u)) * select(-1.0, 1.0, upper);
        if (outwards.y > 0.0 || (outwards.y < 0.0 && tank.on_floor)) {
            continue;
        }
        let arm = farthest_arm(body, outwards, t);
        let gap = dot(outwards, select(tank.low, tank.high, upper) - centre - arm);
        // Overlap is undone by the tick, since a speed that grew as steps shrank would shrink them further.
        let allowed = select(gap / dt, 0.2 * max(gap, -tank.cell) / solids.dt, gap < 0.0);
        let excess = dot(motion[0] + cross(motion[1], arm), outwards) - allowed;
        let lever = cross(arm, outwards);
        let size = max(excess, 0.0) / (proxies[body].inverse_mass + dot(lever, proxy_turn(body, lever)));
        add_reaction(body, Reaction(-size * outwards, 0.0, -size * lever, 0.0));
        motion -= size * mat2x3f(proxies[body].inverse_mass * outwards, proxy_turn(body, lever));
    }
}
