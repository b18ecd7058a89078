// Shades the surface of particle fluids. It may lie between any two layers of meshes, so it is offered before each.
#include "render/glass.wgsl"

var<uniform> ripple_phase: f32; // From 0 to 1. Every wave makes a whole number of turns in that time.

// The filter leaves no wave under a dozen radii long, so a lamp would show as one flat patch. Moving water gets the
// shorter ones as a sum of sines, except where a wall holds it flat.
fn rippled(normal: vec3f, point: vec3f, fluid: Fluid) -> vec3f {
    var steepness = 0.07 * saturate(fluid.foam / RUFFLED) * (1.0 - fluid.goo);
    if (fluid_walls.present != 0u) {
        steepness *= smoothstep(0.5, 3.0, least(min(point - fluid_walls.low, fluid_walls.high - point)) / stage.droplet);
    }
    let longest = 1.3 * sqrt(stage.droplet * stage.radius);
    // Noise bends the crests, and gathers the waves into patches.
    let unrest = noise4(0.7 * point / longest, 0.0);
    let at = point / longest + 0.35 * unrest.xyz;
    let blur = footprint(lens, fluid.depth) / longest;
    var heading = vec2f(1.0, 0.0);
    var waves = 1.0;
    var slope = vec3f(0.0);
    /* unroll */ for (var i = 0u; i < 10u; i++) {
        let along = normalize(vec3f(heading.x, f32(i % 3u) - 1.0, heading.y));
        let turns = waves * dot(at, along) + ripple_phase * f32(13u + 2u * i);
        slope += along * (cos(2.0 * PI * fract(turns)) * saturate(1.5 - 6.0 * blur * waves));
        heading = GOLDEN_TURN * heading;
        waves *= 1.2;
    }
    return normalize(normal + steepness * (1.0 + 0.7 * unrest.w) * (slope - normal * dot(normal, slope)));
}

// Near the edge of a large body the straight way through is short, but the bent ray turns inwards and is reflected
// along the walls. Without this, the body would fade away at its outline.
fn thickness_around(pixel: vec2u, fluid: Fluid) -> f32 {
    let radius = 0.15 * stage.radius;
    var spoke = vec2f(radius / footprint(lens, fluid.depth), 0.0);
    var sum = vec2f(fluid.thickness * fluid.thickness, fluid.thickness);
    for (var i = 0u; i < 12u; i++) {
        let other = fluid_at(vec2i(pixel) + vec2i(spoke * sqrt((f32(i) + 0.5) / 12.0)));
        let joined = saturate(1.0 - abs(other.depth - fluid.depth) / (2.5 * radius));
        sum += joined * other.thickness * vec2f(other.thickness, 1.0);
        spoke = GOLDEN_TURN * spoke;
    }
    return sum.x / max(sum.y, 1e-12);
}

fn cross_fluid(pixel: vec2u, fluid: Fluid, glass: Glass, view: vec3f) -> Passage {
    let inward = refract(-view, glass.normal, 1.0 / glass.refraction);
    let room = (opaque_depth(vec2f(pixel)) - glass.depth) / max(-dot(view, lens.forward), 0.1);
    var path = min(fluid.thickness, room);
    if (stage_has(HAS_FLOOR) && inward.y < 0.0) {
        path = min(path, max(glass.point.y, 0.0) / -inward.y);
    }
    // The far side is unknown, so the ray leaves as if through a slab, a little bent. At a rim, much is trapped.
    let touching = fluid.thickness > 0.7 * room;
    let kept = 1.0 - 0.7 * pow(1.0 - 0.999 * saturate(dot(glass.normal, view)), 2.0) * f32(!touching);
    let trapped = max(0.9 * thickness_around(pixel, fluid) - fluid.thickness, 0.0) * saturate(room / fluid.thickness - 0.8);
    let crossed = mix(path, min(fluid.thickness, room), 0.5) + trapped;
    return Passage(glass.point + inward * path, normalize(mix(-view, inward, 0.45)), crossed, touching, kept, vec3f(0.0));
}

// The deepest layer that lies before a depth; or NONE.
fn layer_before(pixel: vec2u, depth: f32) -> u32 {
    var found = NONE;
    for (var i = 0u; i < layer.count; i++) {
        found = select(found, i, entry_depth(pixel, i) <= depth);
    }
    return found;
}

@compute @workgroup_size(8, 8)
fn shade_fluid(@builtin(global_invocation_id) id: vec3u) {
    if (any(id.xy >= lens.size)) {
        return;
    }
    let fluid = fluid_at(vec2i(id.xy));
    let opaque = opaque_depth(vec2f(id.xy));
    if (layer.index == NONE) {
        textureStore(front_depth_out, id.xy, vec4f(min(min(fluid.depth, opaque), entry_depth(id.xy, 0u))));
    }
    if (fluid.depth >= opaque || layer_before(id.xy, fluid.depth) != layer.index) {
        textureStore(color_out, id.xy, textureLoad(color_in, id.xy, 0));
        return;
    }
    let point = point_at(lens, vec2f(id.xy) + 0.5, fluid.depth);
    let view = towards_eye(lens, point);
    let normal = facing(rippled(fluid_normal(vec2i(id.xy), fluid.depth, view), point, fluid), view);
    // The far side of a sheet or a drop reflects as much as the near one, and tints what it sends back.
    let thin = exp(-fluid.thickness / (12.0 * stage.droplet)) * (1.0 - fluid.goo);
    // Only a body of water can hold enough bubbles to be white.
    let foam = 0.6 * smoothstep(RUFFLED, 1.0, fluid.foam) * (1.0 - 0.85 * thin) * (1.0 - fluid.goo);
    let glass = Glass(point, fluid.depth, normal, mix(0.08, 0.14, fluid.goo), fluid_absorption(fluid),
        fluid.goo * 16.0 / stage.radius, mix(vec3f(1.0), fluid.color, 0.2 * thin), mix(1.333, 1.48, fluid.goo), 0.75 * fluid.color, 0.0, vec3f(0.0),
        foam, 1.1 * thin);
    textureStore(color_out, id.xy, shade_glass(id.xy, glass, view, cross_fluid(id.xy, fluid, glass, view)));
}
