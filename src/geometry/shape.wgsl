// The distance to a shape, in the shape's frame.
#include "gpu/common.wgsl"

// @host
const SHAPE_BOX = 0u; // Also spheres, capsules and sheets: a box of half lengths `extent`, grown by `radius`.
// @host
const SHAPE_CYLINDER = 1u; // Radius extent.x and half height extent.y, grown by `radius`.
// @host
const SHAPE_FIELD = 2u; // Sampled over the box `centre` ± `extent`.

// @host
struct Shape {
    extent: vec3f,
    kind: u32,
    scale: vec3f, // Applied to everything else here but `reach`.
    radius: f32,
    centre: vec3f,
    reach: f32, // No point of the scaled shape is farther than this from its origin.
    texel: u32, // The field's first texel and its cells a side, each as three times ten bits.
    cells: u32,
    open: u32, // Non-zero when it has no inside, so that the distance is never negative.
    thickness: f32, // Of its thinnest part, roughly, m; zero when open.
}

var shape_fields: texture_3d<f32>;

// The outward normal, then the signed distance.
fn shape_distance(shape: Shape, point: vec3f) -> vec4f {
    let p = point / shape.scale;
    let q = abs(p) - shape.extent;
    let outside = max(q, vec3f(0.0));
    let inward = select(vec3f(0.0), vec3f(1.0), q == vec3f(greatest(q)));
    let normal = normalize_or(outside, normalize(inward)) * select(vec3f(1.0), vec3f(-1.0), p < vec3f(0.0));
    let gradient = normal / shape.scale;
    return vec4f(gradient, length(outside) + min(greatest(q), 0.0) - shape.radius) / length(gradient);
}
