// Where any two convex parts meet. GJK (Gilbert, Johnson and Keerthi 1988) finds the normal, and the features that
// face each other along it are clipped for the points. Parts that touch are first drawn apart along the best normal
// so far, which GJK then improves: that descends to the least penetration without a second algorithm.
#include "bodies/boxes.wgsl"

var<private> plate_corners: mat3x3f; // Of the PART_PLATE in hand, in its frame.

// The farthest point along `way`, leaving out the part's radius.
fn support(part: Part, way: vec3f) -> vec3f {
    let d = unrotate(part.rotation, way);
    var p = select(part.extent, -part.extent, d < vec3f(0.0));
    if (part.kind == PART_CYLINDER) {
        p = part.extent.x * normalize_or(vec3f(d.x, 0.0, d.z), vec3f(0.0)) + vec3f(0.0, p.y, 0.0);
    }
    if (HAS_PLATES && part.kind == PART_PLATE) {
        p = plate_corners * unit_axis(greatest_axis(d * plate_corners));
    }
    var best = -HUGE;
    for (var k = 0u; k < part.vertices; k++) {
        let corner = corners[part.first + k].xyz;
        if (dot(corner, d) > best) {
            best = dot(corner, d);
            p = corner;
        }
    }
    return part.position + rotate(part.rotation, p);
}

fn apart_along(a: Part, b: Part, normal: vec3f) -> f32 {
    return dot(support(a, -normal) - support(b, normal), normal);
}

fn segment_share(p: vec3f, q: vec3f) -> f32 {
    return clamp(dot(p, p - q) / max(dot(p - q, p - q), 1e-30), 0.0, 1.0);
}

// The weights of a triangle's point that is nearest the origin, given that it is not on the edge opposite corner 0.
fn nearest_weights(t: mat3x3f) -> vec3f {
    let n = cross(t[1] - t[0], t[2] - t[0]);
    let areas = vec3f(dot(cross(t[1], t[2] - t[1]), n), dot(cross(t[2], t[0] - t[2]), n), dot(cross(t[0], t[1] - t[0]), n));
    if (least(areas) > 0.0 && dot(n, n) > 1e-10 * dot(t[1] - t[0], t[1] - t[0]) * dot(t[2] - t[0], t[2] - t[0])) {
        return areas / (areas.x + areas.y + areas.z);
    }
    let s = segment_share(t[0], t[1]);
    let r = segment_share(t[0], t[2]);
    let first = vec3f(1.0 - s, s, 0.0);
    let second = vec3f(1.0 - r, 0.0, r);
    return select(second, first, dot(t * first, t * first) <= dot(t * second, t * second));
}

struct Nearest {
    between: vec3f, // From b to a.
    on_a: vec3f,
}

// The parts are apart once a is moved by `lift`, so the simplex never needs a fourth corner.
fn nearest_points(a: Part, b: Part, lift: vec3f, guess: vec3f) -> Nearest {
    var simplex = mat3x3f();
    var on_a = mat3x3f();
    var found = Nearest(guess, vec3f(0.0));
    for (var pass_index = 0u; pass_index < 20u; pass_index++) {
        let p = support(a, -found.between);
        let w = p + lift - support(b, found.between);
        if (pass_index == 0u) {
            simplex = mat3x3f(w, w, w);
            on_a = mat3x3f(p, p, p);
            found = Nearest(w, p);
            continue;
        }
        let squared = dot(found.between, found.between);
        if (squared - dot(found.between, w) < 1e-5 * squared) {
            break;
        }
        var best = squared;
        var old = simplex;
        var old_on_a = on_a;
        for (var k = 0u; k < 3u; k++) {
            let triangle = mat3x3f(w, old[0], old[1]);
            let weights = nearest_weights(triangle);
            let v = triangle * weights;
            if (dot(v, v) < best) {
                best = dot(v, v);
                simplex = triangle;
                on_a = mat3x3f(p, old_on_a[0], old_on_a[1]);
                found = Nearest(v, on_a * weights);
            }
            old = mat3x3f(old[1], old[2], old[0]);
            old_on_a = mat3x3f(old_on_a[1], old_on_a[2], old_on_a[0]);
        }
        if (best >= squared) {
            break;
        }
    }
    return found;
}

// The best of the last normal, the line of centres, and both parts' axes.
fn first_normal(a: Part, b: Part, former: vec3f) -> vec4f {
    let d = a.position - b.position;
    var best = vec4f(0.0, 1.0, 0.0, -HUGE);
    for (var k = 0u; k < 8u; k++) {
        var way = rotate(select(b.rotation, a.rotation, k >= 3u), unit_axis(k % 3u));
        way = select(way * sign_of(dot(way, d)), normalize_or(select(d, former, k == 7u), vec3f(0.0, 1.0, 0.0)), k >= 6u);
        let apart = apart_along(a, b, way);
        if (apart > best.w) {
            best = vec4f(way, apart);
        }
    }
    return best;
}

// Two outlines of up to eight vertices, a's then b's; and the candidates, as a point on a with its gap.
var<private> outlines: array<vec3f, 16>;
var<private> candidates: array<vec4f, 26>;
var<private> candidate_count: u32;

fn hull_face(part: Part, d: vec3f, at: u32) -> vec4f {
    var face = 0u;
    var best = -HUGE;
    for (var k = 0u; k < part.faces; k++) {
        let row = part.first + part.vertices + 3u * k;
        if (dot(corners[row].xyz, d) > best) {
            best = dot(corners[row].xyz, d);
            face = row;
        }
    }
    var count = 0u;
    for (; count < 8u && corners[face + 1u + count / 4u][count % 4u] >= 0.0; count++) {
        outlines[at + count] = corners[part.first + u32(corners[face + 1u + count / 4u][count % 4u])].xyz;
    }
    return vec4f(corners[face].xyz, f32(count));
}

fn cylinder_feature(part: Part, d: vec3f, at: u32) -> vec4f {
    let flat = vec3f(d.x, 0.0, d.z);
    if (abs(d.y) < 0.7) {
        outlines[at] = part.extent.x * normalize(flat) + vec3f(0.0, part.extent.y, 0.0);
        outlines[at + 1u] = outlines[at] * vec3f(1.0, -1.0, 1.0);
        return vec4f(d, 2.0);
    }
    // An octagon with a corner at the lowest point of the rim, unless it lies flat.
    var spoke = part.extent.x * select(vec3f(1.0, 0.0, 0.0), normalize_or(flat, flat), dot(flat, flat) > 1e-4);
    for (var k = 0u; k < 8u; k++) {
        outlines[at + k] = spoke + vec3f(0.0, sign_of(d.y) * part.extent.y, 0.0);
        spoke = 0.70710678 * vec3f(spoke.x - spoke.z, 0.0, spoke.x + spoke.z);
    }
    return vec4f(0.0, sign_of(d.y), 0.0, 8.0);
}

fn box_feature(part: Part, d: vec3f, at: u32) -> vec4f {
    if (part.extent.x == 0.0 && part.extent.z == 0.0) {
        outlines[at] = part.extent;
        outlines[at + 1u] = -part.extent;
        return vec4f(d, select(1.0, 2.0, part.extent.y > 0.0));
    }
    let axis = unit_axis(greatest_axis(abs(d)));
    let normal = axis * sign_of(dot(d, axis));
    outlines[at] = part.extent * (normal + axis.zxy + axis.yzx);
    outlines[at + 1u] = part.extent * (normal - axis.zxy + axis.yzx);
    outlines[at + 2u] = part.extent * (normal - axis.zxy - axis.yzx);
    outlines[at + 3u] = part.extent * (normal + axis.zxy - axis.yzx);
    return vec4f(normal, 4.0);
}

// Writes the face, edge or point that looks along `way`. Returns its normal and its number of vertices.
fn feature(part: Part, way: vec3f, at: u32) -> vec4f {
    let d = unrotate(part.rotation, way);
    var found = vec4f(0.0, sign_of(d.y), 0.0, 3.0);
    if (part.kind == PART_TRIANGLE) {
        /* unroll */ for (var k = 0u; k < 3u; k++) {
            outlines[at + k] = corners[part.first + k].xyz;
        }
    } else if (HAS_PLATES && part.kind == PART_PLATE) {
        /* unroll */ for (var k = 0u; k < 3u; k++) {
            outlines[at + k] = plate_corners[k];
        }
    } else if (part.kind == PART_HULL) {
        found = hull_face(part, d, at);
    } else if (part.kind == PART_CYLINDER) {
        found = cylinder_feature(part, d, at);
    } else {
        found = box_feature(part, d, at);
    }
    for (var k = 0u; k < u32(found.w); k++) {
        outlines[at + k] = part.position + rotate(part.rotation, outlines[at + k]) + part.radius * way;
    }
    return vec4f(rotate(part.rotation, found.xyz), found.w);
}

fn add_candidate(point: vec3f, gap: f32, limit: f32) {
    if (gap < limit && candidate_count < 26u) {
        candidates[candidate_count] = vec4f(point, gap);
        candidate_count++;
    }
}

// Clips the edges of the outline at `own` to the other's prism along the normal. With `whole` unset, only vertices
// that are inside count, because the crossings are known already.
fn clip_outline(own: u32, count: u32, face: vec4f, normal: vec3f, limit: f32, whole: bool) {
    let other = 8u - own;
    let sides = u32(face.w);
    let slope = dot(face.xyz, normal);
    let winding = sign_of(dot(cross(outlines[other + 1u] - outlines[other], outlines[other + 2u] - outlines[other]), normal));
    for (var k = 0u; k < select(count, 1u, count == 2u) && abs(slope) > 0.3; k++) {
        let p = outlines[own + k];
        let edge = outlines[own + (k + 1u) % count] - p;
        var span = vec2f(0.0, 1.0);
        for (var s = 0u; s < sides; s++) {
            let corner = outlines[other + s];
            let inward = winding * cross(normal, outlines[other + (s + 1u) % sides] - corner);
            let depth = dot(p - corner, inward) + 1e-4 * dot(inward, inward);
            let rate = dot(edge, inward);
            let t = -depth / select(rate, 1e-20, abs(rate) < 1e-20);
            span = select(vec2f(max(span.x, t), span.y), vec2f(span.x, min(span.y, t)), rate <= -1e-20);
        }
        for (var end = 0u; end < select(1u, 2u, whole) && span.x <= span.y && (whole || span.x == 0.0); end++) {
            let point = p + edge * select(span.x, span.y, end == 1u);
            let height = dot(point - outlines[other], face.xyz) / slope;
            add_candidate(select(point - height * normal, point, own == 0u), select(-height, height, own == 0u), limit);
        }
    }
}

// Two segments that lie side by side touch along their overlap.
fn clip_segments(normal: vec3f, limit: f32) {
    let u = outlines[1] - outlines[0];
    let v = outlines[9] - outlines[8];
    if (dot(u, v) * dot(u, v) < 0.998 * dot(u, u) * dot(v, v)) {
        return;
    }
    let ends = vec2f(dot(outlines[8] - outlines[0], u), dot(outlines[9] - outlines[0], u)) / dot(u, u);
    if (max(ends.x, ends.y) > 0.0 && min(ends.x, ends.y) < 1.0) {
        /* unroll */ for (var k = 0u; k < 2u; k++) {
            let p = outlines[0] + u * saturate(ends[k]);
            add_candidate(p, dot(p - outlines[8] - v * dot(p - outlines[8], v) / dot(v, v), normal), limit);
        }
    }
}

// Chooses as choose_points does.
fn reduce_candidates(normal: vec3f, separation: f32, tolerance: f32) -> Meeting {
    var m = Meeting(normal, separation, Quad(), vec4f(0.0), 0u);
    var first = vec3f(0.0);
    var way = vec3f(0.004, 0.0013, 0.0027);
    for (var choice = 0u; choice < 4u; choice++) {
        var best = -HUGE;
        var chosen = vec4f(0.0);
        for (var k = 0u; k < candidate_count; k++) {
            let d = candidates[k].xyz - first;
            let score = select(dot(d, way) - select(0.0, candidates[k].w, choice == 0u), length(cross(d, normal)), choice == 1u);
            if (score > best) {
                best = score;
                chosen = candidates[k];
            }
        }
        if (choice == 0u || best > tolerance) {
            add_point(&m, chosen.xyz, chosen.w);
        } else if (choice == 1u) {
            break;
        }
        first = select(first, chosen.xyz, choice == 0u);
        way = select(-way, normalize_or(cross(chosen.xyz - first, normal), way), choice == 1u);
    }
    return m;
}

// A mesh's flat and hollow edges must not catch what slides over them, so only a ridge may tilt the normal.
fn smoothed_normal(triangle: Part, normal: vec3f, centre: vec3f) -> vec3f {
    let d = unrotate(triangle.rotation, normal);
    var ridge = false;
    var best = -HUGE;
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        let edge = corners[triangle.first + (k + 1u) % 3u].xyz - corners[triangle.first + k].xyz;
        let outward = dot(normalize_or(cross(edge, vec3f(0.0, 1.0, 0.0)), edge), d);
        ridge = select(ridge, (triangle.faces & (1u << k)) != 0u, outward > best);
        best = max(best, outward);
    }
    let up = rotate(triangle.rotation, vec3f(0.0, 1.0, 0.0));
    return select(up * sign_of(dot(up, centre - triangle.position)), normal, ridge);
}

// `known` is the normal where there can be no doubt, as on the floor; otherwise zero.
fn meet_convex(a: Part, b: Part, former: vec3f, known: vec3f, margin: f32, size: f32) -> Meeting {
    var best = vec4f(known, 0.0);
    var witness = support(a, -known);
    if (all(known == vec3f(0.0))) {
        best = first_normal(a, b, former);
        for (var descent = 0u; descent < 4u; descent++) {
            let lift = max(0.1 * size - best.w, 0.0) * best.xyz;
            let found = nearest_points(a, b, lift, best.xyz);
            let way = normalize_or(found.between, best.xyz);
            let settled = dot(way, best.xyz) > 0.99999 || all(lift == vec3f(0.0));
            best = vec4f(way, length(found.between) - dot(lift, way));
            witness = found.on_a;
            if (settled) {
                break;
            }
        }
    } else {
        best.w = dot(witness - support(b, known), known);
    }
    let separation = best.w - a.radius - b.radius;
    var normal = best.xyz;
    if (b.kind == PART_TRIANGLE) {
        normal = smoothed_normal(b, normal, a.position);
    }
    witness -= a.radius * normal;
    let face_a = feature(a, -normal, 0u);
    let face_b = feature(b, normal, 8u);
    if (face_b.w > 2.0 && dot(face_b.xyz, normal) > 0.9995) {
        normal = face_b.xyz;
    } else if (face_a.w > 2.0 && dot(face_a.xyz, normal) < -0.9995) {
        normal = -face_a.xyz;
    }
    let limit = max(separation, 0.0) + margin;
    candidate_count = 0u;
    for (var side = 0u; side < 2u; side++) {
        let own = select(face_a, face_b, side == 1u);
        let other = select(face_b, face_a, side == 1u);
        if (own.w > 1.0 && other.w > 2.0) {
            clip_outline(8u * side, u32(own.w), other, normal, limit, side == 0u || own.w == 2.0);
        }
    }
    if (face_a.w == 2.0 && face_b.w == 2.0) {
        clip_segments(normal, limit);
    }
    var deepest = HUGE;
    for (var k = 0u; k < candidate_count; k++) {
        deepest = min(deepest, candidates[k].w);
    }
    if (deepest > separation + 0.01 * size) {
        add_candidate(witness, separation, HUGE);
    }
    return reduce_candidates(normal, separation, 0.02 * size);
}
