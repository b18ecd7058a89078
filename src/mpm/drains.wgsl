// Removes the particles that have entered a drain during this tick.
#include "geometry/shape.wgsl"
#include "mpm/state.wgsl"

// @host
struct MpmDrain {
    rotation: vec4f,
    position: vec3f,
    shape: Shape,
}

// @host
struct MpmDraining {
    count: u32,
}

var<uniform> draining: MpmDraining;
var<storage, read> drains: array<MpmDrain>;

// Traces back along the tick's path, so that nothing steps over a thin drain.
fn has_entered(drain: MpmDrain, x: vec3f, velocity: vec3f) -> bool {
    let point = unrotate(drain.rotation, x - drain.position);
    let path = unrotate(drain.rotation, -grid.tick * velocity);
    var travelled = 0.0;
    for (var hop = 0u; hop < 4u && travelled <= length(path); hop++) {
        let gap = shape_distance(drain.shape, point + travelled * normalize_or(path, vec3f(0.0))).w;
        if (gap < select(0.0, 0.1 * grid.spacing, hop > 0u || drain.shape.open != 0u)) {
            return true;
        }
        travelled += gap;
    }
    return false;
}

@compute @workgroup_size(256)
fn drain(@builtin(global_invocation_id) id: vec3u) {
    let i = min(flat_thread(id, 256u), grid.capacity - 1u);
    let tag = tags[i];
    var entered = false;
    // Every thread runs this loop: Mesa 26's software adapter can crash in one that a whole wave has skipped.
    for (var k = 0u; k < draining.count; k++) {
        entered |= has_entered(drains[k], place_position(places[i].xyz), record_velocity(tag.slot));
    }
    if (entered && is_alive(flat_thread(id, 256u))) {
        atomicAdd(&status.drained, 1u);
        tags[i].word = remove_particle(tag);
    }
}
