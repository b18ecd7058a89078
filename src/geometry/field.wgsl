// Samples a shape into the texture of distance fields, one thread a texel. distance.c and bvh.c are its twins.
#include "geometry/shape.wgsl"

// Thirty bits of Morton code, then halving among equal codes, cannot go deeper.
// @host
const BVH_DEPTH = 60u;
// A node counts as a dipole beyond this many of its radii.
// @host
const DIPOLE_RADII = 2.0f;
// Boxes that could bring the nearest point less than 1% nearer are skipped. Otherwise a texel at the centre of a
// ball would visit every triangle.
const WORTH_VISITING = 0.98;

// @host
const PIECE_MESH = 2u; // After SHAPE_BOX and SHAPE_CYLINDER.
// @host
const PIECE_SHELL = 3u;
// @host
const PIECE_LATHE = 4u;

// @host
struct BvhNode {
    low: vec3f,
    link: u32, // A leaf's first triangle, or a branch's second child.
    high: vec3f,
    count: u32, // Of a leaf's triangles; zero for a branch.
    centre: vec3f, // Of its area.
    radius: f32,
    area_normal: vec3f,
    area: f32,
}

// A shape, or one part of a compound or a blend.
// @host
struct FieldPiece {
    position: vec3f, // From the field's centre.
    kind: u32,
    rotation: vec4f,
    scale: vec3f,
    subtract: u32,
    extent: vec3f,
    radius: f32,
    first_node: u32,
    first_triangle: u32,
    first_point: u32,
    point_count: u32,
}

// @host
struct FieldBuild {
    texel: vec3u,
    cell: f32,
    samples: vec3u,
    piece_count: u32,
    first_slice: u32,
    smoothing: f32,
    open: u32,
    unused: u32,
}

var<uniform> build: FieldBuild;
var<storage, read> pieces: array<FieldPiece>;
var<storage, read> nodes: array<BvhNode>;
var<storage, read> corners: array<u32>;
var<storage, read> points: array<f32>;
var field_out: texture_storage_3d<rgba16float, write>;

fn point_at(index: u32) -> vec3f {
    return vec3f(points[3u * index], points[3u * index + 1u], points[3u * index + 2u]);
}

// A triangle's corners as seen from p.
fn triangle_from(piece: FieldPiece, triangle: u32, p: vec3f) -> mat3x3f {
    let at = 3u * (piece.first_triangle + triangle);
    let first = piece.first_point;
    return mat3x3f(point_at(first + corners[at]) - p, point_at(first + corners[at + 1u]) - p, point_at(first + corners[at + 2u]) - p);
}

fn nearest_on_segment(a: vec3f, b: vec3f) -> vec3f {
    let along = b - a;
    return a + along * saturate(-dot(a, along) / max(dot(along, along), 1e-37));
}

fn shorter(a: vec3f, b: vec3f) -> vec3f {
    return select(a, b, dot(b, b) < dot(a, a));
}

fn nearest_on_triangle(t: mat3x3f, n: vec3f) -> vec3f {
    let sides = vec3f(dot(cross(t[0], t[1] - t[0]), n), dot(cross(t[1], t[2] - t[1]), n), dot(cross(t[2], t[0] - t[2]), n));
    let on_edge = shorter(shorter(nearest_on_segment(t[0], t[1]), nearest_on_segment(t[1], t[2])), nearest_on_segment(t[2], t[0]));
    return select(on_edge, n * (dot(t[0], n) / max(dot(n, n), 1e-37)), least(sides) >= 0.0 && dot(n, n) > 1e-37);
}

fn box_gap_squared(node: u32, p: vec3f) -> f32 {
    let gap = max(max(nodes[node].low - p, p - nodes[node].high), vec3f(0.0));
    return dot(gap, gap);
}

struct Nearest {
    offset: vec3f, // From the point to the mesh.
    face: vec3f,
}

fn nearest_on_mesh(piece: FieldPiece, p: vec3f) -> Nearest {
    var best = Nearest(vec3f(1e18), vec3f(0.0));
    var stack: array<u32, BVH_DEPTH>;
    stack[0] = piece.first_node;
    for (var depth = 1u; depth > 0u;) {
        depth--;
        let index = stack[depth];
        if (box_gap_squared(index, p) >= WORTH_VISITING * dot(best.offset, best.offset)) {
            continue;
        }
        let link = nodes[index].link;
        let count = nodes[index].count;
        for (var k = 0u; k < count; k++) {
            let t = triangle_from(piece, link + k, p);
            let face = cross(t[1] - t[0], t[2] - t[1]);
            let offset = nearest_on_triangle(t, face);
            if (dot(offset, offset) < dot(best.offset, best.offset)) {
                best = Nearest(offset, face);
            }
        }
        if (count == 0u) {
            let second = piece.first_node + link;
            let first_nearer = box_gap_squared(index + 1u, p) < box_gap_squared(second, p);
            stack[depth] = select(index + 1u, second, first_nearer);
            stack[depth + 1u] = select(second, index + 1u, first_nearer);
            depth += 2u;
        }
    }
    return best;
}

fn solid_angle(t: mat3x3f) -> f32 {
    let r = vec3f(length(t[0]), length(t[1]), length(t[2]));
    let below = r.x * r.y * r.z + dot(t[0], t[1]) * r.z + dot(t[1], t[2]) * r.x + dot(t[2], t[0]) * r.y;
    let above = dot(t[0], cross(t[1] - t[0], t[2] - t[0]));
    return select(2.0 * atan2(above, below), 0.0, above == 0.0);
}

// The fast winding number of Barill et al. 2018, which overlapping parts do not confuse.
fn winding(piece: FieldPiece, p: vec3f) -> f32 {
    var angle = 0.0;
    var stack: array<u32, BVH_DEPTH>;
    stack[0] = piece.first_node;
    for (var depth = 1u; depth > 0u;) {
        depth--;
        let index = stack[depth];
        let arm = nodes[index].centre - p;
        let span = length(arm);
        if (span > DIPOLE_RADII * nodes[index].radius) {
            angle += dot(arm, nodes[index].area_normal) / (span * span * span);
            continue;
        }
        let link = nodes[index].link;
        let count = nodes[index].count;
        for (var k = 0u; k < count; k++) {
            angle += solid_angle(triangle_from(piece, link + k, p));
        }
        if (count == 0u) {
            stack[depth] = piece.first_node + link;
            stack[depth + 1u] = index + 1u;
            depth += 2u;
        }
    }
    return angle / (4.0 * PI);
}

fn mesh_distance(piece: FieldPiece, p: vec3f) -> vec4f {
    let nearest = nearest_on_mesh(piece, p);
    let gap = length(nearest.offset);
    if (gap < 1e-3 * build.cell / greatest(piece.scale)) {
        return vec4f(normalize_or(nearest.face, vec3f(0.0, 1.0, 0.0)), 0.0);
    }
    let found = vec4f(-nearest.offset / gap, gap);
    if (piece.kind == PIECE_MESH && box_gap_squared(piece.first_node, p) == 0.0 && abs(winding(piece, p)) > 0.5) {
        return -found;
    }
    return found;
}

// The outline runs anticlockwise. Its edges along the axis bound nothing.
fn lathe_distance(piece: FieldPiece, p: vec3f) -> vec4f {
    let q = vec3f(length(p.xz), p.y, 0.0);
    var best = Nearest(vec3f(1e18), vec3f(0.0));
    var inside = false;
    for (var k = 0u; k < piece.point_count; k++) {
        let a = point_at(piece.first_point + k);
        let b = point_at(piece.first_point + (k + 1u) % piece.point_count);
        if (a.x + b.x == 0.0) {
            continue;
        }
        let offset = nearest_on_segment(a - q, b - q);
        if (dot(offset, offset) < dot(best.offset, best.offset)) {
            best = Nearest(offset, vec3f(b.y - a.y, a.x - b.x, 0.0));
        }
        if ((a.y > q.y) != (b.y > q.y) && q.x < mix(a.x, b.x, (q.y - a.y) / (b.y - a.y))) {
            inside = !inside;
        }
    }
    let gap = select(1.0, -1.0, inside) * length(best.offset);
    var n = normalize_or(best.face, vec3f(0.0, 1.0, 0.0));
    if (abs(gap) > 1e-3 * build.cell / greatest(piece.scale)) {
        n = -best.offset / gap;
    }
    return vec4f(n.x * normalize_or(vec3f(p.x, 0.0, p.z), vec3f(1.0, 0.0, 0.0)) + vec3f(0.0, n.y, 0.0), gap);
}

fn piece_distance(piece: FieldPiece, point: vec3f) -> vec4f {
    let p = unrotate(piece.rotation, point - piece.position) / piece.scale;
    var found: vec4f;
    if (piece.kind == PIECE_LATHE) {
        found = lathe_distance(piece, p);
    } else if (piece.kind >= PIECE_MESH) {
        found = mesh_distance(piece, p);
    } else {
        found = shape_primitive_distance(piece.kind, piece.extent, piece.radius, p);
    }
    let gradient = found.xyz / piece.scale;
    return vec4f(rotate(piece.rotation, gradient), found.w) / length(gradient);
}

// The quadratic smooth minimum, with its gradient.
fn melt(a: vec4f, b: vec4f, width: f32) -> vec4f {
    let share = 0.5 * max(width - abs(a.w - b.w), 0.0) / max(width, 1e-30);
    let nearer = select(a, b, b.w < a.w);
    let farther = select(b, a, b.w < a.w);
    return vec4f(mix(nearer.xyz, farther.xyz, share), nearer.w - share * share * width);
}

fn whole_distance(p: vec3f) -> vec4f {
    var whole = vec4f(0.0, 1.0, 0.0, 1e18);
    for (var i = 0u; i < build.piece_count; i++) {
        let side = select(1.0, -1.0, pieces[i].subtract != 0u);
        whole = side * melt(side * whole, piece_distance(pieces[i], p), build.smoothing);
    }
    return vec4f(normalize_or(whole.xyz, vec3f(0.0, 1.0, 0.0)), whole.w);
}

// Interpolation would open holes in a wall that is thinner than a cell. So each texel near the surface looks one
// cell behind it, and if that is outside again, the wall is grown until it must hold a sample.
const WALL_GROWTH = 0.55;

@compute @workgroup_size(4, 4, 4)
fn sample_field(@builtin(global_invocation_id) id: vec3u) {
    let at = id + vec3u(0u, 0u, build.first_slice);
    if (any(at >= build.samples)) {
        return;
    }
    var p = (vec3f(at) - 0.5 * vec3f(build.samples - 1u)) * build.cell;
    var texel: vec4f;
    for (var look = 0u; look < 2u; look++) {
        let found = whole_distance(p);
        let cells = found.w / build.cell;
        if (look == 1u) {
            texel.w -= select(0.0, WALL_GROWTH, cells > 0.02 && dot(found.xyz, texel.xyz) < -0.5);
            break;
        }
        texel = vec4f(found.xyz * select(1.0, cells, build.open != 0u), cells);
        if (build.open != 0u || abs(cells) > 2.0) {
            break;
        }
        p -= found.xyz * (found.w + build.cell);
    }
    textureStore(field_out, build.texel + at, texel);
}
