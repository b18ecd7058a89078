// Rasterises instances, meshes and lines. These shaders only record what they find, and leave shading to compute
// passes: a data-centre card runs vertex and fragment shaders on a small fraction of its cores.
#include "exchange/view.wgsl"
#include "render/light.wgsl"

// @host
struct ShapeVertex {
    position: vec3f,
    normal: vec3f,
}

var<storage, read> shape_vertices: array<ShapeVertex>;
var<storage, read> view_instances: array<ViewInstance>;
var<storage, read> view_vertices: array<ViewVertex>;
var<storage, read> view_lines: array<ViewLine>;

// The matrices turn anticlockwise triangles clockwise.
override MIRRORED: bool = false;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec4f, // And the cover.
    @location(1) color: vec4f,
    @location(2) rest: vec4f, // In metres; and the temperature.
    @location(3) point: vec3f,
    @location(4) @interpolate(flat) rotation: vec4f,
    @location(5) @interpolate(flat) box: vec4f, // Half lengths; and a seed.
}

// What lies before the light's box still casts a shadow, so it is flattened on to the near plane.
fn to_clip(point: vec3f) -> vec4f {
    let clip = lens.clip * vec4f(point, 1.0);
    return vec4f(clip.xy, select(clip.z, min(clip.z, 1.0), lens.range > 0.0), clip.w);
}

fn instance_corner(vertex: u32, copy: u32) -> Varyings {
    let instance = view_instances[batch.first + copy];
    let corner = shape_vertices[vertex];
    let local = corner.position * instance.scale;
    let point = instance.position + rotate(instance.rotation, local);
    let normal = normalize_or(corner.normal * instance.scale.yzx * instance.scale.zxy, corner.normal);
    let heat = unpack2x16float(instance.heat);
    return Varyings(to_clip(point), vec4f(rotate(instance.rotation, normal), heat.y), unpack4x8unorm(instance.color),
        vec4f(local, heat.x), point, instance.rotation,
        vec4f(batch.box * abs(instance.scale), f32(copy + min(batch.count - 1u, 1u))));
}

fn mesh_corner(index: u32) -> Varyings {
    let vertex = view_vertices[index];
    let heat = unpack2x16float(vertex.heat);
    return Varyings(to_clip(vertex.position), vec4f(vertex.normal, max(heat.y, vertex.foam)),
        unpack4x8unorm(vertex.color), vec4f(vertex.rest, heat.x), vertex.position, vec4f(0.0), vec4f(0.0));
}

@vertex
fn instance_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) copy: u32) -> Varyings {
    return instance_corner(vertex, copy);
}

@vertex
fn mesh_vertex(@builtin(vertex_index) index: u32) -> Varyings {
    return mesh_corner(index);
}

// A ribbon that faces the lens, with the normals of a tube.
@vertex
fn line_vertex(@builtin(vertex_index) vertex: u32) -> Varyings {
    let segment = view_lines[vertex / 6u];
    let corner = quad_corner(vertex);
    let centre = select(segment.start, segment.end, corner.x > 0.0);
    let view = towards_eye(lens, centre);
    let along = segment.end - segment.start;
    let side = normalize_or(cross(view, along), vec3f(0.0)) * corner.y;
    let hairline = 1.1 * footprint(lens, abs(dot(centre - lens.eye, lens.forward)));
    let point = centre + side * (0.5 * max(segment.width, hairline));
    let normal = select(view + vec3f(0.0, 1.0, 0.0), view * 0.6 + side, segment.width > 0.0);
    let color = unpack4x8unorm(segment.color);
    let hidden = (segment.width <= 0.0 && lens.is_light != 0u) || dot(along, along) == 0.0;
    return Varyings(select(to_clip(point), HIDDEN, hidden), vec4f(normal, 0.0), color, vec4f(0.0), point, vec4f(0.0),
        vec4f(0.0));
}

// The same positions alone, for passes that keep only depth.
@vertex
fn instance_depth(@builtin(vertex_index) vertex: u32, @builtin(instance_index) copy: u32) -> @builtin(position) vec4f {
    let instance = view_instances[batch.first + copy];
    return to_clip(instance.position + rotate(instance.rotation, shape_vertices[vertex].position * instance.scale));
}

@vertex
fn mesh_depth(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return to_clip(view_vertices[index].position);
}

// Real edges are a little worn, and the glint along them is what tells stacked boxes apart.
fn surface_normal(in: Varyings) -> vec3f {
    let normal = normalize_or(in.normal.xyz, vec3f(0.0, 1.0, 0.0));
    let bevel = min(0.16 * least(in.box.xyz), 0.04 * greatest(in.box.xyz));
    if (bevel <= 0.0) {
        return normal;
    }
    let beyond = max(abs(in.rest.xyz) - in.box.xyz + bevel, vec3f(0.0)) * sign(in.rest.xyz);
    return normalize_or(rotate(in.rotation, beyond / bevel), normal);
}

@fragment
fn solid_fragment(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4u {
    let material = materials[batch.material];
    var normal = surface_normal(in);
    let facing = dot(normal, towards_eye(lens, in.point));
    if (facing < 0.0 && (front == MIRRORED || facing < -0.3)) {
        normal = -normal;
    }
    var color = material.color * in.color.rgb;
    var rest = in.rest.xyz / material.span;
    if (in.box.w > 0.0) {
        let seed = u32(in.box.w) + batch.material * 0x9e3779b9u;
        color = vary_color(color, material.variation, seed);
        rest += (unpack4x8unorm(scramble(~seed)).xyz - 0.5) * 0.4;
    }
    return pack_fragment(Fragment(normal, color, rest, in.normal.w, in.rest.w, batch.material));
}

@fragment
fn mask_fragment() -> @location(0) vec4f {
    return vec4f(1.0);
}

// ---- Decals are painted on the nearest surface after refraction, so that it never doubles them ----

var front_depth: texture_2d<f32>;

@fragment
fn decal_fragment(in: Varyings) -> @location(0) vec4f {
    let material = materials[batch.material];
    let depth = dot(in.point - lens.eye, lens.forward);
    let slack = 0.015 * material.size + 2.0 * footprint(lens, depth);
    if (depth > textureLoad(front_depth, vec2i(in.clip.xy), 0).x + slack) {
        discard;
    }
    let normal = normalize_or(in.normal.xyz, vec3f(0.0, 1.0, 0.0));
    // Some of the main light comes through from behind, so that a face stays bright against it.
    let paint = material.color * in.color.rgb;
    let surface = Surface(in.point, normal, paint, material.emission + 0.12 * paint * stage.light_color, material.roughness,
        material.metallic, material.coat, 0.4);
    return vec4f(shade_surface(surface, towards_eye(lens, in.point), Exposure(vec3f(1.0), 1.0, 1.0)), 1.0) * in.color.a;
}

// ---- Draws whose count only the GPU knows ----

// @host
struct DrawTemplate {
    words: vec4u, // The first four of the indirect arguments.
    counted: u32, // The word that takes the count,
    factor: u32, // times this.
    slot: u32,
}

// @host
const DRAW_WORDS = 8u;

var<uniform> draw_template: DrawTemplate;
var<storage, read_write> draw_arguments: array<u32>;

@compute @workgroup_size(4)
fn count_draw(@builtin(local_invocation_index) word: u32) {
    draw_arguments[draw_template.slot * DRAW_WORDS + word] =
        select(draw_template.words[word], batch_count() * draw_template.factor, word == draw_template.counted);
}
