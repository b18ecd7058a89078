// Jelly as fluids and grains see it: a ball at each of the nodes that fill it.
#include "exchange/solids.wgsl"
#include "jelly/state.wgsl"

var<storage, read_write> published_velocities: array<vec4f>; // At the last tick; w is 1 once there has been one.

@compute @workgroup_size(JELLY_WIDE)
fn publish_balls(@builtin(global_invocation_id) id: vec3u) {
    let body = &traits[id.y];
    if (id.x >= (*body).node_count) {
        return;
    }
    let number = (*body).first_node + id.x;
    let node = nodes[number];
    let link = &links[(*body).first_link + id.x];
    let cell = (*body).cell;
    let earlier = published_velocities[number];
    published_velocities[number] = vec4f(node.velocity, 1.0);

    var proxy: Proxy;
    proxy.position = states[id.y].origin + cell * node.position;
    proxy.inverse_mass = 1.0 / ((*link).ball_mass * (*body).density * cell * cell * cell);
    proxy.rotation = vec4f(0.0, 0.0, 0.0, 1.0);
    proxy.velocity = cell * node.velocity;
    proxy.friction = (*body).friction;
    proxy.owner = select(NONE, OWNER_JELLY, (*link).ball > 0.0);
    let own = cell * ((node.velocity - earlier.xyz) / substep.dt - node.load * node.mass / (*link).ball_mass);
    proxy.acceleration = select(substep.gravity, own, earlier.w > 0.0);
    proxy.object = (*body).object;
    proxy.copy = (*body).copy;
    proxy.body = first_proxy(OWNER_JELLY) + number;
    proxy.shape.scale = vec3f(1.0);
    proxy.shape.radius = cell * (*link).ball;
    proxy.shape.reach = proxy.shape.radius;
    proxy.shape.thickness = 2.0 * proxy.shape.radius;
    proxies_out[proxy.body] = proxy;
}

// Every solver that pushes on the balls has advanced already. Its impulses are spread evenly over the tick.
@compute @workgroup_size(JELLY_WIDE)
fn take_reactions(@builtin(global_invocation_id) id: vec3u) {
    let body = &traits[id.y];
    if (id.x < (*body).node_count) {
        let number = (*body).first_node + id.x;
        let cell = (*body).cell;
        let mass = nodes[number].mass * (*body).density * cell * cell * cell;
        let load = reaction_on(first_proxy(OWNER_JELLY) + number).impulse / (mass * substep.dt);
        nodes[number].load = load / cell;
        // Sand that bears it is ground to walk on, and water that does is something to paddle in.
        if (load.y > 2.0 * length(substep.gravity)) {
            states[id.y].supported = 1u;
        }
    }
}
