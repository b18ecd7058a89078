// Smooths splatted balls into a surface, with the narrow-range filter of Truong and Yuksel 2018.
#include "render/splats.wgsl"

// @host
struct FluidFilter {
    axis: vec2f,
    reach: f32, // In particles' radii.
    taps: u32, // The most on each side.
}

var<uniform> fluid_filter: FluidFilter;
var fluid_surface: texture_2d<u32>;
var fluid_out: texture_storage_2d<rgba32uint, write>;
// Every other sweep parks its result in these, which spares a second texture.
var<storage, read_write> parked_first: array<vec2u>;
var<storage, read_write> parked_last: array<vec2u>;

override PARKING: bool = false;

// Balls bulge through the walls. Cutting that off gives flat sides and straight edges, as in a tank.
fn trimmed_depth(pixel: vec2u, depth: f32) -> f32 {
    let sight = sight_of(lens, vec2f(pixel) + 0.5);
    let step = select(sight.step, vec3f(1e-9), abs(sight.step) < vec3f(1e-9));
    let low = (fluid_walls.low - sight.origin) / step;
    let high = (fluid_walls.high - sight.origin) / step;
    let entry = greatest(min(low, high));
    // Hollows between the balls are filled out to the wall.
    let trimmed = select(depth, entry, depth < entry + 1.5 * stage.droplet && entry > lens.near);
    return select(trimmed, FAR, entry > least(max(low, high)));
}

// A row of balls has a scalloped outline. A pixel in one of its notches has balls to both sides and one beneath, and
// takes after those.
fn fill_notch(pixel: vec2i) -> Fluid {
    let inset = stage.droplet / footprint(lens, max(dot(stage.centre - lens.eye, lens.forward), stage.radius));
    var spoke = vec2f(inset, 0.0);
    var found = pixel;
    var depth = FAR;
    /* unroll */ for (var i = 0u; i < 12u; i++) {
        let beneath = pixel + vec2i(round(spoke));
        if (splatted_depth(beneath) < FAR) {
            let aside = vec2i(round(2.2 * vec2f(-spoke.y, spoke.x)));
            let sides = vec2f(splatted_depth(pixel + aside), splatted_depth(pixel - aside));
            if (max(sides.x, sides.y) < min(depth, splatted_depth(beneath) + 8.0 * stage.droplet)) {
                found = beneath;
                depth = 0.5 * (sides.x + sides.y);
            }
        }
        spoke = mat2x2f(0.866, 0.5, -0.5, 0.866) * spoke;
    }
    var fluid = splatted_fluid(found);
    fluid.depth = depth;
    return fluid;
}

@compute @workgroup_size(8, 8)
fn gather_fluid(@builtin(global_invocation_id) id: vec3u) {
    if (any(id.xy >= lens.size)) {
        return;
    }
    var fluid = splatted_fluid(vec2i(id.xy));
    if (fluid.depth >= FAR) {
        fluid = fill_notch(vec2i(id.xy));
    }
    if (fluid_walls.present != 0u && fluid.depth < FAR) {
        fluid.depth = trimmed_depth(id.xy, fluid.depth);
    }
    fluid.thickness = max(fluid.thickness, 2.0 * stage.droplet);
    textureStore(fluid_out, id.xy, pack_fluid(fluid));
}

fn fluid_at(pixel: vec2i) -> Fluid {
    return unpack_fluid(textureLoad(fluid_surface, clamp_pixel(lens, pixel), 0));
}

fn sweep_input(pixel: vec2i) -> Fluid {
    if (PARKING) {
        return fluid_at(pixel);
    }
    return unpack_fluid(vec4u(parked_first[pixel_index(pixel)], parked_last[pixel_index(pixel)]));
}

fn sweep_output(pixel: vec2i, fluid: Fluid) {
    let words = pack_fluid(fluid);
    if (PARKING) {
        parked_first[pixel_index(pixel)] = words.xy;
        parked_last[pixel_index(pixel)] = words.zw;
    } else {
        textureStore(fluid_out, pixel, words);
    }
}

@compute @workgroup_size(8, 8)
fn filter_fluid(@builtin(global_invocation_id) id: vec3u) {
    if (any(id.xy >= lens.size)) {
        return;
    }
    let centre = sweep_input(vec2i(id.xy));
    if (centre.depth >= FAR) {
        sweep_output(vec2i(id.xy), centre);
        return;
    }
    let radius = stage.droplet;
    // Churned water is choppy on the scale of a particle, and glitters.
    let calm = 1.0 - 0.55 * saturate(centre.foam / RUFFLED);
    let reach = clamp(calm * fluid_filter.reach * radius / footprint(lens, centre.depth), 1.5, 200.0) / length(fluid_filter.axis);
    let taps = min(u32(ceil(reach)), fluid_filter.taps);
    let stride = max(reach / f32(taps), 1.0);
    let band = 7.0 * radius;
    var accepted = vec4f(-band, band, -band, band); // On each side, relative to the centre.
    var depth = vec2f(0.0, 1.0);
    var amounts = vec3f(centre.thickness, centre.foam, 1.0);
    var color = vec4f(centre.color, centre.goo);
    for (var i = 1u; i <= taps; i++) {
        let offset = vec2i(fluid_filter.axis * round(f32(i) * stride));
        let a = sweep_input(vec2i(id.xy) + offset);
        let b = sweep_input(vec2i(id.xy) - offset);
        let gaps = vec2f(a.depth, b.depth) - centre.depth;
        // Something in front is dropped with its mirror image, which would otherwise tilt the surface.
        if (any(gaps < accepted.xz)) {
            continue;
        }
        let along = f32(i) * stride / reach;
        let weight = exp(-3.0 * along * along);
        // Something far behind counts as just behind, which rounds the silhouette.
        let near = gaps <= accepted.yw;
        let counted = select(vec2f(depth.x / depth.y + 1.5 * radius), gaps, near);
        depth += weight * vec2f(counted.x + counted.y, 2.0);
        let widened = vec4f(min(accepted.xz, gaps - band), max(accepted.yw, gaps + band)).xzyw;
        accepted = select(accepted, widened, near.xxyy);
        let shares = weight * vec2f(near);
        amounts += shares.x * vec3f(a.thickness, a.foam, 1.0) + shares.y * vec3f(b.thickness, b.foam, 1.0);
        color += shares.x * vec4f(a.color, a.goo) + shares.y * vec4f(b.color, b.goo);
    }
    color /= amounts.z;
    // Colours blend over a shorter way than depth, so that two goos that meet keep their edge.
    color = mix(color, vec4f(centre.color, centre.goo), 0.35);
    let smoothed = Fluid(centre.depth + depth.x / depth.y, amounts.x / amounts.z, amounts.y / amounts.z, color.rgb, color.a);
    sweep_output(vec2i(id.xy), smoothed);
}

// The slope of depth along one axis, from the side that stays on the surface.
fn fluid_tangent(pixel: vec2i, axis: vec2i, depth: f32) -> vec3f {
    let ahead = fluid_at(pixel + axis).depth - depth;
    let behind = depth - fluid_at(pixel - axis).depth;
    let limit = 3.0 * footprint(lens, depth);
    var slope = select(ahead, behind, abs(behind) < abs(ahead));
    if (max(abs(ahead), abs(behind)) < limit) {
        slope = 0.5 * (ahead + behind);
    }
    slope = select(slope, 0.0, abs(slope) > 20.0 * limit);
    let at = vec2f(pixel) + 0.5;
    return point_at(lens, at + vec2f(axis), depth + slope) - point_at(lens, at, depth);
}

fn fluid_normal(pixel: vec2i, depth: f32, view: vec3f) -> vec3f {
    let scale = 1.0 / footprint(lens, depth);
    let across = cross(fluid_tangent(pixel, vec2i(0, 1), depth) * scale, fluid_tangent(pixel, vec2i(1, 0), depth) * scale);
    let normal = normalize_or(across, view);
    return select(normal, -normal, dot(normal, view) < 0.0);
}
