// Jelly as fluids and grains see it: a ball at each of the nodes that fill it.
#include "exchange/facing.wgsl"
#include "exchange/solids.wgsl"
#include "jelly/state.wgsl"

// Within a tick, a push on the skin moves the jelly behind it too, so a ball there has this many times its mass more.
// Fluids would otherwise sweep it aside, and it would sink into them until its tension came through.
const BACKING = 2.0;

// Balls reach to the skin, so the way out is that in which they shrink.
fn way_out(index: u32, node: u32) -> vec3f {
    let body = &traits[index];
    let own = &links[(*body).first_link + node];
    var fit = SlopeFit();
    /* unroll */ for (var i = 0u; i < 14u; i++) {
        let other = select((*own).neighbours[i], node, (*own).neighbours[i] == NONE);
        let edge = nodes[(*body).first_node + other].position - nodes[(*body).first_node + node].position;
        add_to_fit(&fit, edge, (*own).ball - links[(*body).first_link + other].ball);
    }
    return fitted_facing(fit);
}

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

    let facing = way_out(id.y, id.x);
    let mass = (*link).ball_mass * (1.0 + BACKING * length(facing));
    var proxy: Proxy;
    proxy.position = states[id.y].origin + cell * node.position;
    proxy.inverse_mass = 1.0 / (mass * (*body).density * cell * cell * cell);
    proxy.rotation = vec4f(0.0, 0.0, 0.0, 1.0);
    proxy.velocity = cell * node.velocity;
    proxy.friction = (*body).friction;
    proxy.owner = select(NONE, OWNER_JELLY, (*link).ball > 0.0);
    // The rest of the body is taken to go on bearing the last tick's load. To carry on its acceleration too is unstable.
    proxy.acceleration = -cell * node.load * node.mass / mass;
    proxy.object = (*body).object;
    proxy.copy = (*body).copy;
    proxy.body = first_proxy(OWNER_JELLY) + number;
    proxy.shape.scale = vec3f(1.0);
    proxy.shape.radius = cell * (*link).ball;
    proxy.shape.centre = facing;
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
