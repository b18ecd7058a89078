// Opens and closes the figures of a tick.
#include "exchange/events.wgsl"
#include "liquid/state.wgsl"

@compute @workgroup_size(1)
fn begin_tick() {
    status.wanted_leaves = 0u;
    status.wanted_nodes = 0u;
    status.wanted_tets = 0u;
    status.wanted_particles = 0u;
    status.most_iterations = vec2u(0u);
    atomicStore(&status.top_speed, 0u);
    empty_status(LIQUID_SPLASH, 10u);
    empty_status(LIQUID_BOILING, 2u);
}

// Tells the synthesiser of the splashing and the boiling in this tick.
@compute @workgroup_size(1)
fn end_tick() {
    let duration = liquid.time + liquid.dt;
    let objects = vec2u(liquid_materials[particles[0].material].object, 0u);
    let energy = status_sum(LIQUID_SPLASH, 4u);
    if (energy > 0.0) {
        let means = status_vector(LIQUID_SPLASH) / energy;
        let centre = to_world(means.xyz * vec3f(liquid.cells));
        emit_event(Event(centre, EVENT_SPLASH, objects, vec2u(0u), energy / duration, means.w, liquid.cell));
    }
    let boiling = status_sum(LIQUID_BOILING, 0u);
    if (boiling > 0.0) {
        emit_event(Event(to_world(particles[0].position), EVENT_STEAM, objects, vec2u(0u), boiling / duration, 0.0, liquid.cell));
    }
}
