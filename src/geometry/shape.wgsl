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
    centre: vec3f, // For a ball, the way that it faces, or zero. See facing_normal.
    reach: f32, // No point of the scaled shape is farther than this from its origin.
    texel: u32, // The field's first texel and its cells a side, each as three times ten bits.
    cells: u32,
    open: u32, // Non-zero when it has no inside, so that the distance is never negative.
    thickness: f32, // Of its thinnest part, roughly, m; zero when open.
}

var shape_fields: texture_3d<f32>;

// A flat face has one normal; beyond an edge, the normal points away from that edge.
fn shape_box_distance(p: vec3f, extent: vec3f) -> vec4f {
    let q = abs(p) - extent;
    let outside = max(q, vec3f(0.0));
    let inward = select(vec3f(0.0), vec3f(1.0), q == vec3f(greatest(q)));
    let normal = normalize_or(outside, normalize(inward)) * select(vec3f(1.0), vec3f(-1.0), p < vec3f(0.0));
    return vec4f(normal, length(outside) + min(greatest(q), 0.0));
}

// For a box or a cylinder, unscaled. A cylinder is a box in the plane through its axis and the point.
fn shape_primitive_distance(kind: u32, extent: vec3f, radius: f32, p: vec3f) -> vec4f {
    let is_round = kind == SHAPE_CYLINDER;
    let q = select(p, vec3f(length(p.xz), p.y, 0.0), is_round);
    let found = shape_box_distance(q, select(extent, vec3f(extent.xy, 1e18), is_round));
    let outward = normalize_or(vec3f(p.x, 0.0, p.z), vec3f(1.0, 0.0, 0.0));
    return vec4f(select(found.xyz, found.x * outward + vec3f(0.0, found.y, 0.0), is_round), found.w - radius);
}

// A texel of a solid holds the normal and the distance, in cells. That of a shell holds the offset from the nearest
// point instead of the normal: a distance with no sign cannot be interpolated down to zero, but the offset can.
fn shape_field_distance(shape: Shape, p: vec3f) -> vec4f {
    let cell = 2.0 * shape.extent.x / vec3f(unpack_cell(shape.cells)).x;
    let inside = clamp(p - shape.centre, -shape.extent, shape.extent);
    let at = vec3f(unpack_cell(shape.texel)) + 0.5 + (inside + shape.extent) / cell;
    let texel = textureSampleLevel(shape_fields, linear_clamp, at / vec3f(textureDimensions(shape_fields)), 0.0);
    let normal = normalize_or(texel.xyz, vec3f(0.0, 1.0, 0.0));
    let to_shell = mix(length(texel.xyz), texel.w, smoothstep(0.6, 1.0, texel.w));
    let gap = cell * select(texel.w, to_shell, shape.open != 0u);
    let beyond = p - shape.centre - inside;
    if (all(beyond == vec3f(0.0))) {
        return vec4f(normal, gap);
    }
    let offset = beyond + gap * normal;
    return vec4f(normalize_or(offset, normal), length(offset));
}

fn is_ball(shape: Shape) -> bool {
    return shape.kind == SHAPE_BOX && all(shape.extent == vec3f(0.0));
}

// A ball that is part of a larger solid faces out of that solid's skin. Its own normal would lead what is behind its
// centre farther in, and water creeps between neighbours whose normals differ. `facing` is shorter than a unit
// where the way out is unclear.
fn facing_normal(normal: vec3f, facing: vec3f) -> vec3f {
    return normalize_or(normal + 24.0 * facing, normal);
}

// The outward normal, then the signed distance. Under unequal scales, a curved shape gives the distance to a plane
// that touches it, which is exact near the surface.
fn shape_distance(shape: Shape, point: vec3f) -> vec4f {
    let p = point / shape.scale;
    var found: vec4f;
    if (shape.kind == SHAPE_FIELD) {
        found = shape_field_distance(shape, p);
    } else {
        found = shape_primitive_distance(shape.kind, shape.extent, shape.radius, p);
        found = vec4f(facing_normal(found.xyz, shape.centre), found.w);
    }
    let gradient = found.xyz / shape.scale;
    return vec4f(gradient, found.w) / length(gradient);
}
