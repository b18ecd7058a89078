// Draws transparent surfaces by compute passes, for render/layers.wgsl to read. One pass sorts the nearest entries of
// every sight line with a chain of atomics (Liu and others 2010, "FreePipe"). Then a pass finds the surface and
// the exit of each layer. Every word is a maximum, so the order of the triangles does not matter.
#include "render/coverage.wgsl"
#include "render/geometry.wgsl"
#include "render/layers.wgsl"

// The bytes before `depths`.
// @host
const PEELED_HEAD = 1048832u;
const MOST_SHARES = 131072u;
const NARROW_TRIANGLE = 24; // The most pixels in the box of one that a thread draws alone.
const SAME_DEPTH = 1e-5; // Relative.

// Workgroups share the rows of each wide triangle.
struct Peeled {
    share_counts: array<atomic<u32>, 64>, // The first two are used in turn.
    shares: array<vec2u, MOST_SHARES>, // A triangle, and which of its shares.
    depths: array<atomic<u32>>,
}

var<storage, read> triangle_indices: array<u32>;
var<storage, read_write> peeled: Peeled;
var<storage, read_write> peeled_entries: array<atomic<u32>>;
var<storage, read_write> peeled_exits: array<atomic<u32>>;

override INSTANCED: bool = false;
override SORTING: bool = false;

struct Triangle {
    vertices: vec3u,
    copy: u32,
    coverage: Coverage,
    enters: bool,
    leaves: bool,
}

fn corner_of(vertex: u32, copy: u32) -> Varyings {
    if (INSTANCED) {
        return instance_corner(vertex, copy);
    }
    return mesh_corner(vertex);
}

fn triangle_at(number: u32) -> Triangle {
    var triangle: Triangle;
    var first = batch.first + 3u * number;
    if (INSTANCED) {
        triangle.copy = number / layer.triangles;
        first = 3u * (number % layer.triangles);
    }
    var points: mat3x3f;
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        triangle.vertices[k] = first + k;
        if (layer.indexed != 0u) {
            triangle.vertices[k] = triangle_indices[first + k];
        }
        points[k] = corner_of(triangle.vertices[k], triangle.copy).point;
    }
    triangle.coverage = cover_triangle(points);
    triangle.enters = faces_lens(triangle.coverage) || layer.two_sided != 0u;
    triangle.leaves = !faces_lens(triangle.coverage) || layer.two_sided != 0u;
    return triangle;
}

// With the normal that it is shaded by.
fn blend_corners(triangle: Triangle, weights: vec3f) -> Varyings {
    var sum: Varyings;
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        let corner = corner_of(triangle.vertices[k], triangle.copy);
        sum.normal += weights[k] * corner.normal;
        sum.color += weights[k] * corner.color;
        sum.rest += weights[k] * corner.rest;
        sum.rotation = corner.rotation;
        sum.box = corner.box;
    }
    sum.normal = vec4f(surface_normal(sum), sum.normal.w);
    return sum;
}

// Each layer keeps the nearer of two depths, and passes the other on unless they differ only by rounding.
fn sort_entry(pixel: vec2u, depth: f32) {
    var key = to_splat(depth);
    for (var i = 0u; i < layer.count && key != 0u; i++) {
        let held = atomicMax(&peeled.depths[layer_word(pixel, i)], key);
        key = select(min(held, key), 0u, max(held, key) - min(held, key) <= 32u);
    }
}

fn peeled_depth(pixel: vec2u, index: u32) -> f32 {
    return from_splat(atomicLoad(&peeled.depths[layer_word(pixel, index)]));
}

fn describe_layers(triangle: Triangle, pixel: vec2u, weights: vec3f, depth: f32) {
    for (var index = layer.open.x; index < layer.open.y; index++) {
        let behind = depth / peeled_depth(pixel, index) - 1.0;
        if (triangle.enters && abs(behind) <= SAME_DEPTH) {
            let surface = blend_corners(triangle, weights);
            atomicMax(&peeled_entries[entry_word(pixel, index, 0u)], pack_normal(surface.normal.xyz, 16u));
            atomicMax(&peeled_entries[entry_word(pixel, index, 1u)], pack4x8unorm(vec4f(sqrt(saturate(surface.color.rgb)), surface.normal.w)));
            atomicMax(&peeled_entries[entry_word(pixel, index, 2u)], batch.material);
        } else if (triangle.leaves && behind > SAME_DEPTH) {
            // The nearest exit's normal wins by its top bits, which tell thicknesses 6% apart.
            let rank = u32(clamp(255.0 - 12.0 * log2(behind / SAME_DEPTH), 0.0, 255.0));
            atomicMax(&peeled_exits[exit_word(pixel, index, 0u)], select(to_splat(depth), bitcast<u32>(depth), lens.is_light != 0u));
            atomicMax(&peeled_exits[exit_word(pixel, index, 1u)], (rank << 24u) | pack_normal(blend_corners(triangle, weights).normal.xyz, 12u));
        }
    }
}

fn draw_pixel(triangle: Triangle, pixel: vec2i) {
    let weights = corner_weights(triangle.coverage, pixel);
    // What lies before the light's box still casts a shadow, so it is flattened on to the near plane.
    let depth = max(dot(weights, triangle.coverage.depths), 1e-6 * lens.range);
    if (weights.x <= 0.0 || select((depth < lens.near), (depth > lens.range), lens.range > 0.0)) {
        return;
    }
    if (SORTING) {
        sort_entry(vec2u(pixel), depth);
    } else {
        describe_layers(triangle, vec2u(pixel), weights, depth);
    }
}

// Draws every `stride`th pixel of every `stride`th row.
fn draw_rows(triangle: Triangle, first: vec2i, stride: vec2i) {
    for (var y = triangle.coverage.low.y + first.y; y <= triangle.coverage.high.y; y += stride.y) {
        let span = covered_span(triangle.coverage, y);
        for (var x = span.x + first.x; x <= span.y; x += stride.x) {
            draw_pixel(triangle, vec2i(x, y));
        }
    }
}

// Zero for a narrow triangle. A share is eight rows at a time.
fn count_shares(coverage: Coverage) -> u32 {
    let size = coverage.high - coverage.low + 1;
    return u32(select(clamp(size.x * size.y / 2048, 1, (size.y + 7) / 8), 0, size.x * size.y <= NARROW_TRIANGLE));
}

@compute @workgroup_size(64)
fn draw_triangles(@builtin(global_invocation_id) id: vec3u) {
    let number = flat_thread(id, 64u);
    if (number >= select(batch_count() / 3u, batch_count() * layer.triangles, INSTANCED)) {
        return;
    }
    let triangle = triangle_at(number);
    if (any(triangle.coverage.high < triangle.coverage.low) || (SORTING && !triangle.enters)) {
        return;
    }
    let shares = count_shares(triangle.coverage);
    if (shares > 0u) {
        let first = atomicAdd(&peeled.share_counts[layer.turn], shares);
        for (var i = 0u; i < shares && first + i < MOST_SHARES; i++) {
            peeled.shares[first + i] = vec2u(number, i);
        }
        if (first + shares <= MOST_SHARES) {
            return;
        }
        // With the list full, this thread draws it all. To draw a pixel twice changes nothing.
    }
    draw_rows(triangle, vec2i(0), vec2i(1));
}

@compute @workgroup_size(8, 8)
fn draw_wide_triangles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u,
    @builtin(num_workgroups) groups: vec3u) {
    if (group.x + thread.x + thread.y == 0u) {
        atomicStore(&peeled.share_counts[1u - layer.turn], 0u);
    }
    let count = min(atomicLoad(&peeled.share_counts[layer.turn]), MOST_SHARES);
    for (var i = group.x; i < count; i += groups.x) {
        let share = peeled.shares[i];
        let triangle = triangle_at(share.x);
        draw_rows(triangle, vec2i(thread.xy + vec2u(0u, 8u * share.y)), vec2i(8, 8 * i32(count_shares(triangle.coverage))));
    }
}

// Readies the pixels that the open layers have. Faces that coincide make only one layer.
@compute @workgroup_size(8, 8)
fn open_layers(@builtin(global_invocation_id) id: vec3u) {
    if (any(id.xy >= lens.size) || peeled_depth(id.xy, layer.open.x) >= FAR) {
        return;
    }
    for (var index = layer.open.y; index > layer.open.x;) {
        index--;
        let depth = peeled_depth(id.xy, index);
        if (depth >= FAR) {
            continue;
        }
        if (index > 0u && depth <= peeled_depth(id.xy, index - 1u) * (1.0 + SAME_DEPTH)) {
            atomicStore(&peeled.depths[layer_word(id.xy, index)], 0u);
        }
        /* unroll */ for (var i = 0u; i < ENTRY_WORDS; i++) {
            atomicStore(&peeled_entries[entry_word(id.xy, index, i)], 0u);
        }
        /* unroll */ for (var i = 0u; i < EXIT_WORDS; i++) {
            atomicStore(&peeled_exits[exit_word(id.xy, index, i)], 0u);
        }
    }
}
