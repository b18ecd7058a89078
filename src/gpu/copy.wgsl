// A plain copy, by which `hearthglass bench` measures the device's bandwidth and the cost of a dispatch.
#include "gpu/common.wgsl"

var<storage, read> copy_from: array<vec4u>;
var<storage, read_write> copy_to: array<vec4u>;

@compute @workgroup_size(256)
fn copy(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 256u);
    if (i < arrayLength(&copy_to)) {
        copy_to[i] = copy_from[i];
    }
}
