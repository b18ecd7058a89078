// See surfacing.h. Samples lie at the centres of cells. Each cube of eight samples that the surface crosses gets one
// vertex, and each edge that it crosses gets a quad. A ring of empty samples outside the bounds closes the surface.
#include "gpu/common.wgsl"

// @host
const SURFACING_GROUP = 128u;
// Large particles go to coarser grids, so that each touches only 27 cells.
// @host
const SURFACING_LEVELS = 6u;

// @host
struct SurfacingParams {
    origin: vec3f,
    first: u32,
    size: vec3f,
    most: u32,
    stride: u32,
    foam_word: u32,
    counter_index: u32, // NONE when there are `most` particles.
    vertex_capacity: u32,
    index_capacity: u32,
    relaxation: f32,
    grids: array<vec4u, 6>, // The cells of each level, and where they start.
}

// The layout of ViewVertex.
// @host
struct SurfaceVertex {
    position: vec3f,
    color: u32,
    normal: vec3f,
    heat: u32,
    rest: vec3f,
    foam: f32,
}

// A vertex while it is being smoothed, in cells.
// @host
struct SurfacePoint {
    position: vec3f,
    cube: u32,
    normal: vec3f,
    links: u32, // A bit for each face of its cube that the surface crosses; FREE unless it lies flat on a wall.
}

const FREE = 64u;
const FILL_UNIT = 0x1p18f;
// Sheets and drops that fill less than half of this are left out.
const THINNEST_FILL = 0.2;

var<uniform> surfacing: SurfacingParams;
var<storage, read> surfacing_particles: array<f32>;
var<storage, read> surfacing_counter: array<u32>;
var<storage, read> surfacing_distances: array<f32>;
var<storage, read_write> surfacing_sums: array<atomic<u32>>; // Fill and foam, for each cell of each level.
var<storage, read_write> surfacing_fill: array<vec2f>;
var<storage, read_write> surfacing_depths: array<f32>; // Positive inside.
var<storage, read_write> vertex_starts: array<u32>;
var<storage, read_write> quad_starts: array<u32>;
var<storage, read_write> surface_points: array<SurfacePoint>;
var<storage, read_write> surface_points_out: array<SurfacePoint>;
var<storage, read_write> surface_vertices: array<SurfaceVertex>;
var<storage, read_write> surface_indices: array<u32>;
var<storage, read_write> surface_counts: array<u32>; // As in hg_surface; then the vertices and quads wanted.

fn cell_count() -> vec3u {
    return surfacing.grids[0].xyz;
}

fn unflatten(index: u32, cells: vec3u) -> vec3u {
    return vec3u(index % cells.x, (index / cells.x) % cells.y, index / (cells.x * cells.y));
}

// Beyond the bounds it gives the nearest cell, so walls act as mirrors.
fn grid_index(level: u32, cell: vec3i) -> u32 {
    let grid = surfacing.grids[level];
    let c = vec3u(clamp(cell, vec3i(0), vec3i(grid.xyz) - 1));
    return grid.w + c.x + grid.x * (c.y + grid.y * c.z);
}

fn cube_corner(k: u32) -> vec3i {
    return vec3i((vec3u(k) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
}

fn axis_step(axis: u32) -> vec3i {
    return vec3i(vec3u(axis) == vec3u(0u, 1u, 2u));
}

@compute @workgroup_size(SURFACING_GROUP)
fn splat(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, SURFACING_GROUP);
    if (i >= surfacing.most || (surfacing.counter_index != NONE && i >= surfacing_counter[surfacing.counter_index])) {
        return;
    }
    let at = (surfacing.first + i) * surfacing.stride;
    let position = vec3f(surfacing_particles[at], surfacing_particles[at + 1u], surfacing_particles[at + 2u]);
    let radius = surfacing_particles[at + 3u];
    if (radius <= 0.0 || !is_finite3(position)) {
        return;
    }
    let spacing = 1.612 * radius * f32(cell_count().x) / surfacing.size.x;
    let level = u32(clamp(ceil(log2(spacing / 0.9)), 0.0, f32(SURFACING_LEVELS - 1u)));
    let per_metre = vec3f(surfacing.grids[level].xyz) / surfacing.size;
    let share = FILL_UNIT * 4.18879 * radius * radius * radius * per_metre.x * per_metre.y * per_metre.z;
    let foam = select(0.0, saturate(surfacing_particles[at + surfacing.foam_word]), surfacing.foam_word != 0u);
    let x = (position - surfacing.origin) * per_metre;
    if (any(x < vec3f(-0.5)) || any(x > vec3f(surfacing.grids[level].xyz) + 0.5)) {
        return;
    }
    // A quadratic B-spline.
    let f = fract(x);
    var weights = array(0.5 * (1.0 - f) * (1.0 - f), 0.75 - (f - 0.5) * (f - 0.5), 0.5 * f * f);
    for (var z = 0; z < 3; z++) {
        /* unroll */ for (var y = 0u; y < 3u; y++) {
            /* unroll */ for (var k = 0u; k < 3u; k++) {
                let cell = 2u * grid_index(level, vec3i(floor(x)) + vec3i(i32(k), i32(y), z) - 1);
                let part = share * weights[k].x * weights[y].y * weights[z].z;
                atomicAdd(&surfacing_sums[cell], u32(part + 0.5));
                if (foam > 0.02) {
                    atomicAdd(&surfacing_sums[cell + 1u], u32(part * foam + 0.5));
                }
            }
        }
    }
}

@compute @workgroup_size(SURFACING_GROUP)
fn add_levels(@builtin(global_invocation_id) id: vec3u) {
    let index = flat_thread(id, SURFACING_GROUP);
    if (index >= surfacing.grids[1].w) {
        return;
    }
    let centre = (vec3f(unflatten(index, cell_count())) + 0.5) / vec3f(cell_count());
    var fill = f32(atomicLoad(&surfacing_sums[2u * index]));
    let foam = f32(atomicLoad(&surfacing_sums[2u * index + 1u])) / max(fill, 1.0);
    let finest = fill;
    for (var level = 1u; level < SURFACING_LEVELS; level++) {
        let x = centre * vec3f(surfacing.grids[level].xyz) - 0.5;
        /* unroll */ for (var k = 0u; k < 8u; k++) {
            let weights = select(1.0 - fract(x), fract(x), cube_corner(k) == vec3i(1));
            let sum = atomicLoad(&surfacing_sums[2u * grid_index(level, vec3i(floor(x)) + cube_corner(k))]);
            fill += weights.x * weights.y * weights.z * f32(sum);
        }
    }
    surfacing_fill[index] = vec2f(fill / FILL_UNIT, foam);
    // For now, the least that counts as full. Large particles blur too widely to be told from a thin sheet.
    surfacing_depths[index] = mix(THINNEST_FILL, 1.0, saturate(8.0 * (fill - finest) / FILL_UNIT));
}

@compute @workgroup_size(SURFACING_GROUP)
fn depth_from_fill(@builtin(global_invocation_id) id: vec3u) {
    let index = flat_thread(id, SURFACING_GROUP);
    if (index >= surfacing.grids[1].w) {
        return;
    }
    let cell = vec3i(unflatten(index, cell_count()));
    let own = min(surfacing_fill[index].x, 1.0);
    var greatest_near = max(own, surfacing_depths[index]);
    for (var k = 0; k < 27 && own > 0.0 && own < 1.0; k++) {
        greatest_near = max(greatest_near, surfacing_fill[grid_index(0u, cell + vec3i(k % 3, (k / 3) % 3, k / 9) - 1)].x);
    }
    // Straightening the fill's S-curve keeps the surface from rippling as it passes through the grid.
    let share = clamp(own / min(greatest_near, 1.0), 0.02, 0.98);
    surfacing_depths[index] = log(share / (1.0 - share)) + 2.0 * (share - 0.5);
}

@compute @workgroup_size(SURFACING_GROUP)
fn depth_from_distance(@builtin(global_invocation_id) id: vec3u) {
    let index = flat_thread(id, SURFACING_GROUP);
    if (index < surfacing.grids[1].w) {
        surfacing_depths[index] = -surfacing_distances[index];
        surfacing_fill[index] = vec2f(0.0);
    }
}

// Cubes are counted from the one whose highest sample is the first cell.
fn cube_count() -> u32 {
    let cubes = cell_count() + 1u;
    return cubes.x * cubes.y * cubes.z;
}

fn cube_at(index: u32) -> vec3i {
    return vec3i(unflatten(index, cell_count() + 1u)) - 1;
}

fn cube_index(cube: vec3i) -> u32 {
    let cubes = cell_count() + 1u;
    let c = vec3u(cube + 1);
    return c.x + cubes.x * (c.y + cubes.y * c.z);
}

// A bit for each corner that is inside.
fn cube_mask(cube: vec3i) -> u32 {
    var mask = 0u;
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        let cell = cube + cube_corner(k);
        mask |= u32(all(vec3u(cell) < cell_count()) && surfacing_depths[grid_index(0u, cell)] > 0.0) << k;
    }
    return mask;
}

// A bit for each of the three edges from a cube's lowest corner that the surface crosses.
fn crossed_edges(mask: u32) -> u32 {
    let differs = mask ^ (0xffu * (mask & 1u));
    return ((differs >> 1u) & 3u) | ((differs >> 2u) & 4u);
}

@compute @workgroup_size(SURFACING_GROUP)
fn count_cubes(@builtin(global_invocation_id) id: vec3u) {
    let index = flat_thread(id, SURFACING_GROUP);
    if (index < cube_count()) {
        let mask = cube_mask(cube_at(index));
        vertex_starts[index] = u32(mask != 0u && mask != 0xffu);
        quad_starts[index] = countOneBits(crossed_edges(mask));
    }
}

// For each axis: −1 or +1 if the cube straddles a wall.
fn cube_walls(cube: vec3i) -> vec3f {
    return vec3f(cube + 1 == vec3i(cell_count())) - vec3f(cube == vec3i(-1));
}

// The mean of the crossings on a cube's edges, and the slope of the depth there. Samples are mirrored at walls.
fn place_point(index: u32, mask: u32) -> SurfacePoint {
    let cube = cube_at(index);
    var depths = array<f32, 8>();
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        depths[k] = surfacing_depths[grid_index(0u, cube + cube_corner(k))];
    }
    var sum = vec4f(0.0);
    var slope = vec3f(0.0);
    var links = 0u;
    for (var axis = 0u; axis < 3u; axis++) {
        for (var k = 0u; k < 8u; k++) {
            let other = k | (1u << axis);
            slope[axis] += depths[other] - depths[k];
            if ((depths[k] > 0.0) != (depths[other] > 0.0)) {
                sum += vec4f(vec3f(cube_corner(k)) + vec3f(axis_step(axis)) * depths[k] / (depths[k] - depths[other]), 1.0);
            }
        }
        let lower = (0x0f3355u >> (8u * axis)) & 0xffu;
        let upper = 0xffu ^ lower;
        links |= u32((mask & lower) != 0u && (mask & lower) != lower) << (2u * axis);
        links |= u32((mask & upper) != 0u && (mask & upper) != upper) << (2u * axis + 1u);
    }
    let walls = cube_walls(cube);
    let within = select(select(vec3f(0.5), sum.xyz / max(sum.w, 1.0), sum.w > 0.0), 0.5 - 0.02 * walls, walls != vec3f(0.0));
    let normal = normalize_or(select(walls, -slope, sum.w > 0.0), vec3f(0.0, 1.0, 0.0));
    return SurfacePoint(vec3f(cube) + 0.5 + within, index, normal, links | select(0u, FREE, sum.w > 0.0));
}

fn store_quad(quad: u32, cube: vec3i, axis: u32, inside_first: bool) {
    let u = axis_step((axis + 1u) % 3u);
    let v = axis_step((axis + 2u) % 3u);
    let ring = vec4u(vertex_starts[cube_index(cube - u - v)], vertex_starts[cube_index(cube - v)], vertex_starts[cube_index(cube)], vertex_starts[cube_index(cube - u)]);
    // The cube's own vertex has the highest number.
    let corners = select(vec4u(0u), select(ring.xwzy, ring, inside_first), ring.z < surfacing.vertex_capacity);
    if (6u * quad < surfacing.index_capacity) {
        /* unroll */ for (var k = 0u; k < 3u; k++) {
            surface_indices[6u * quad + k] = corners.xyz[k];
            surface_indices[6u * quad + 3u + k] = corners.xzw[k];
        }
    }
}

@compute @workgroup_size(SURFACING_GROUP)
fn make_net(@builtin(global_invocation_id) id: vec3u) {
    let index = flat_thread(id, SURFACING_GROUP);
    if (index == 0u) {
        surface_counts[0] = min(surface_counts[3], surfacing.vertex_capacity);
        surface_counts[1] = min(6u * surface_counts[4], surfacing.index_capacity);
        surface_counts[2] = surface_counts[3] - min(surface_counts[3], surfacing.vertex_capacity);
    }
    if (index >= cube_count() || vertex_starts[index + 1u] == vertex_starts[index]) {
        return;
    }
    let mask = cube_mask(cube_at(index));
    if (vertex_starts[index] < surfacing.vertex_capacity) {
        surface_points[vertex_starts[index]] = place_point(index, mask);
    }
    var quad = quad_starts[index];
    for (var edges = crossed_edges(mask); edges != 0u; edges &= edges - 1u) {
        store_quad(quad, cube_at(index), firstTrailingBit(edges), (mask & 1u) != 0u);
        quad++;
    }
}

// One pass of Taubin's filter, which takes out the particles' grain without shrinking. Normals are simply averaged.
@compute @workgroup_size(SURFACING_GROUP)
fn relax(@builtin(global_invocation_id) id: vec3u) {
    let index = flat_thread(id, SURFACING_GROUP);
    if (index >= surface_counts[0]) {
        return;
    }
    var point = surface_points[index];
    let cube = cube_at(point.cube);
    var sum = vec4f(0.0);
    var normal = point.normal;
    for (var face = 0u; face < 6u && (point.links & FREE) != 0u; face++) {
        if ((point.links & (1u << face)) != 0u) {
            let next = vertex_starts[cube_index(cube + axis_step(face >> 1u) * (2 * i32(face & 1u) - 1))];
            let other = surface_points[min(next, surface_counts[0] - 1u)];
            let weight = f32((other.links & FREE) != 0u);
            sum += weight * vec4f(other.position - point.position, 1.0);
            normal += weight * other.normal;
        }
    }
    normal = normalize_or(normal, point.normal);
    let shift = surfacing.relaxation * normal * dot(normal, sum.xyz) / max(sum.w, 1.0);
    point.position += shift * (1.0 - abs(cube_walls(cube)));
    point.normal = normal;
    surface_points_out[index] = point;
}

@compute @workgroup_size(SURFACING_GROUP)
fn make_vertices(@builtin(global_invocation_id) id: vec3u) {
    let index = flat_thread(id, SURFACING_GROUP);
    if (index >= surface_counts[0]) {
        return;
    }
    let point = surface_points[index];
    var foam = vec2f(0.0);
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        let sample = surfacing_fill[grid_index(0u, cube_at(point.cube) + cube_corner(k))];
        foam += sample.x * vec2f(sample.y, 1.0);
    }
    let position = surfacing.origin + surfacing.size * saturate(point.position / vec3f(cell_count()));
    surface_vertices[index] = SurfaceVertex(position, 0xffffffffu, point.normal, 0u, position, foam.x / max(foam.y, 1e-6));
}
