// Where boxes and balls meet. Nothing here indexes a local array, so it all stays in registers.
#include "bodies/quad.wgsl"

// Up to four points on a's surface, and the gap at each.
struct Meeting {
    normal: vec3f, // From b to a.
    separation: f32, // No more than their distance; negative when they overlap.
    points: Quad,
    gaps: vec4f,
    count: u32,
}

fn meeting_at(normal: vec3f, gap: f32, point: vec3f) -> Meeting {
    return Meeting(normal, gap, quad_of(point), vec4f(gap), 1u);
}

// The same meeting, seen from b.
fn reversed(m: Meeting) -> Meeting {
    return Meeting(-m.normal, m.separation, quad_along(m.points, m.normal, -m.gaps), m.gaps, m.count);
}

// The outward normal, then the signed distance, for a ball, a box, a rounded box or a cylinder.
fn primitive_distance(part: Part, point: vec3f) -> vec4f {
    let p = unrotate(part.rotation, point - part.position);
    var q = abs(p) - part.extent;
    var side = select(vec3f(1.0), vec3f(-1.0), p < vec3f(0.0));
    if (part.kind == PART_CYLINDER) {
        q = vec3f(length(p.xz) - part.extent.x, q.y, -HUGE);
        side = normalize_or(vec3f(p.x, 0.0, p.z), vec3f(1.0, 0.0, 0.0)) + vec3f(0.0, side.y, 0.0);
    }
    let outside = max(q, vec3f(0.0));
    let way = normalize_or(outside, unit_axis(greatest_axis(q)));
    let normal = side * select(way, way.xyx, part.kind == PART_CYLINDER);
    return vec4f(rotate(part.rotation, normal), length(outside) + min(greatest(q), 0.0) - part.radius);
}

fn meet_ball(ball: Part, other: Part) -> Meeting {
    let found = primitive_distance(other, ball.position);
    return meeting_at(found.xyz, found.w - ball.radius, ball.position - ball.radius * found.xyz);
}

// Twelve candidates on a face: x and y lie in it, and z is the gap. Those that are ruled out have a gap of NO_GAP.
struct Candidates {
    entries: Quad,
    exits: Quad,
    corners: Quad,
}

const NO_GAP = 1.0e9;

fn valid_score(q: Quad, score: vec4f) -> vec4f {
    return select(score, vec4f(-HUGE), q.z >= vec4f(NO_GAP));
}

// The candidate with the best score, and that score.
fn best_candidate(c: Candidates, entries: vec4f, exits: vec4f, at_corners: vec4f) -> vec4f {
    var score = valid_score(c.entries, entries);
    var best = c.entries;
    let second = valid_score(c.exits, exits);
    var better = second > score;
    best = Quad(select(best.x, c.exits.x, better), select(best.y, c.exits.y, better), select(best.z, c.exits.z, better));
    score = max(score, second);
    let third = valid_score(c.corners, at_corners);
    better = third > score;
    best = Quad(select(best.x, c.corners.x, better), select(best.y, c.corners.y, better), select(best.z, c.corners.z, better));
    score = max(score, third);
    return vec4f(quad_sum(best, greatest_lane(score)), greatest4(score));
}

fn farthest_along(c: Candidates, way: vec3f) -> vec4f {
    return best_candidate(c, quad_dot(c.entries, way), quad_dot(c.exits, way), quad_dot(c.corners, way));
}

fn flat_squares(q: Quad, p: vec3f) -> vec4f {
    return (q.x - p.x) * (q.x - p.x) + (q.y - p.y) * (q.y - p.y);
}

fn add_point(m: ptr<function, Meeting>, point: vec3f, gap: f32) {
    let here = lane((*m).count) > vec4f(0.0);
    let p = (*m).points;
    (*m).points = Quad(select(p.x, vec4f(point.x), here), select(p.y, vec4f(point.y), here), select(p.z, vec4f(point.z), here));
    (*m).gaps = select((*m).gaps, vec4f(gap), here);
    (*m).count++;
}

// A slight slope added to depth, so that rounding does not choose among level points.
const TIE_BREAK = vec3f(0.004, 0.0027, -1.0);

// Keeps the deepest point, the farthest from it, and the farthest on each side of those two.
fn choose_points(c: Candidates, tolerance: f32) -> Meeting {
    let first = farthest_along(c, TIE_BREAK);
    if (first.w == -HUGE) {
        return Meeting();
    }
    // Chromium 156 on SwiftShader loses a point that is added to a constant, empty Meeting.
    var m = meeting_at(vec3f(0.0), first.z, first.xyz);
    let second = best_candidate(c, flat_squares(c.entries, first.xyz), flat_squares(c.exits, first.xyz), flat_squares(c.corners, first.xyz));
    if (second.w < tolerance * tolerance) {
        return m;
    }
    add_point(&m, second.xyz, second.z);
    let across = vec3f(first.y - second.y, second.x - first.x, 0.0) * inverseSqrt(second.w);
    let left = farthest_along(c, across);
    let right = farthest_along(c, -across);
    if (left.w - dot(first.xyz, across) > tolerance) {
        add_point(&m, left.xyz, left.z);
    }
    if (right.w + dot(first.xyz, across) > tolerance) {
        add_point(&m, right.xyz, right.z);
    }
    return m;
}

fn edge_points(start: Quad, edge: Quad, t: vec4f, valid: vec4<bool>, limit: f32) -> Quad {
    let p = quad_add(start, quad_scale(edge, clamp(t, vec4f(0.0), vec4f(1.0))));
    return Quad(p.x, p.y, select(vec4f(NO_GAP), p.z, valid & (p.z < vec4f(limit))));
}

// Clips the parallelogram centre ± e ± f to the rectangle ±extent in the plane z = 0.
fn clip_face(centre: vec3f, e: vec3f, f: vec3f, extent: vec2f, limit: f32) -> Candidates {
    let around_x = vec4f(1.0, -1.0, -1.0, 1.0);
    let around_y = vec4f(1.0, 1.0, -1.0, -1.0);
    let start = quad_along(quad_along(quad_of(centre), e, around_x), f, around_y);
    let edge = Quad(start.x.yzwx - start.x, start.y.yzwx - start.y, start.z.yzwx - start.z);
    let per_x = 1.0 / select(edge.x, vec4f(1e-12), abs(edge.x) < vec4f(1e-12));
    let per_y = 1.0 / select(edge.y, vec4f(1e-12), abs(edge.y) < vec4f(1e-12));
    let roomy = 1.002 * extent;
    let enter = max(max(-start.x * per_x - roomy.x * abs(per_x), -start.y * per_y - roomy.y * abs(per_y)), vec4f(0.0));
    let leave = min(min(-start.x * per_x + roomy.x * abs(per_x), -start.y * per_y + roomy.y * abs(per_y)), vec4f(1.0));

    let x = around_x * extent.x;
    let y = around_y * extent.y;
    let area = e.x * f.y - e.y * f.x;
    let per_area = 1.0 / select(area, 1e-20, abs(area) < 1e-20);
    let s = ((x - centre.x) * f.y - (y - centre.y) * f.x) * per_area;
    let t = ((y - centre.y) * e.x - (x - centre.x) * e.y) * per_area;
    let z = centre.z + s * e.z + t * f.z;
    let covered = (max(abs(s), abs(t)) <= vec4f(1.0)) & (z < vec4f(limit)) & vec4<bool>(abs(area) >= 1e-20);
    let crosses = enter <= leave;
    return Candidates(edge_points(start, edge, enter, crosses, limit), edge_points(start, edge, leave, crosses, limit), Quad(x, y, select(vec4f(NO_GAP), z, covered)));
}

// The face of b that looks along its `axis` towards a, against the face of a that is most opposed to it.
fn meet_face(a: Part, b: Part, axis: vec3f, limit: f32, tolerance: f32) -> Meeting {
    let axes_a = axes_of(a.rotation);
    let axes_b = axes_of(b.rotation);
    let normal = axes_b * axis * sign_of(dot(axes_b * axis, a.position - b.position));
    let frame = mat3x3f(axes_b * axis.zxy, axes_b * axis.yzx, normal);
    let origin = b.position + normal * dot(b.extent, axis);
    let facing = normal * axes_a;
    let opposed = unit_axis(greatest_axis(abs(facing)));
    let centre = a.position - axes_a * (opposed * a.extent) * sign_of(dot(facing, opposed));
    let e = axes_a * (opposed.zxy * a.extent);
    let f = axes_a * (opposed.yzx * a.extent);
    let extent = vec2f(dot(b.extent, axis.zxy), dot(b.extent, axis.yzx));
    var m = choose_points(clip_face((centre - origin) * frame, e * frame, f * frame, extent, limit), tolerance);
    let p = m.points;
    m.points = quad_along(quad_along(quad_along(quad_of(origin), frame[0], p.x), frame[1], p.y), normal, p.z);
    m.normal = normal;
    return m;
}

// The point of the segment p ± u that is nearest the segment q ± v.
fn nearest_on_segment(p: vec3f, u: vec3f, q: vec3f, v: vec3f) -> vec3f {
    let d = q - p;
    let uu = max(dot(u, u), 1e-20);
    let vv = max(dot(v, v), 1e-20);
    let uv = dot(u, v);
    let s = clamp((dot(d, u) * vv - dot(d, v) * uv) / max(uu * vv - uv * uv, 1e-30), -1.0, 1.0);
    let t = clamp((s * uv - dot(d, v)) / vv, -1.0, 1.0);
    return p + u * clamp((t * uv + dot(d, u)) / uu, -1.0, 1.0);
}

fn corner_towards(part: Part, way: vec3f) -> vec3f {
    return select(part.extent, -part.extent, unrotate(part.rotation, way) < vec3f(0.0));
}

// Tests the fifteen separating axes. Points more than `margin` beyond the nearest are left out.
fn meet_boxes(a: Part, b: Part, margin: f32, size: f32) -> Meeting {
    let axes_b = axes_of(b.rotation);
    let turned = transpose(axes_b) * axes_of(a.rotation);
    let d = (a.position - b.position) * axes_b;
    let apart_a = abs(d * turned) - a.extent - b.extent * abs_matrix(turned);
    let apart_b = abs(d) - b.extent - abs_matrix(turned) * a.extent;
    let on_a = greatest(apart_a) > greatest(apart_b) + 0.002 * size;
    let face_apart = select(greatest(apart_b), greatest(apart_a), on_a);
    let face = unit_axis(greatest_axis(select(apart_b, apart_a, on_a)));

    var edge = vec4f(0.0, 0.0, 0.0, -HUGE);
    var edges = vec2u(0u);
    /* unroll */ for (var i = 0u; i < 3u; i++) {
        /* unroll */ for (var j = 0u; j < 3u; j++) {
            let across = cross(turned[i], unit_axis(j));
            let squared = dot(across, across);
            let way = across * inverseSqrt(max(squared, 1e-6));
            let apart = abs(dot(d, way)) - dot(abs(way), b.extent) - dot(abs(way * turned), a.extent);
            if (squared > 1e-3 && apart > edge.w) {
                edge = vec4f(way * sign_of(dot(d, way)), apart);
                edges = vec2u(i, j);
            }
        }
    }
    let separation = max(face_apart, edge.w);
    // An edge axis that is nearly a face's would give one point where a stack needs four.
    let like_face = abs(dot(edge.xyz, select(face, turned * face, on_a))) > 0.98;
    var m = Meeting();
    if (like_face || edge.w < face_apart + 0.01 * size) {
        var incident = a;
        var reference = b;
        if (on_a) {
            incident = b;
            reference = a;
        }
        m = meet_face(incident, reference, face, max(separation, 0.0) + margin, 0.02 * size);
        if (on_a) {
            m = reversed(m);
        }
        m.separation = face_apart;
    }
    if (m.count == 0u && edge.w >= face_apart - 0.01 * size && (!like_face || edge.w > 0.0)) {
        let normal = axes_b * edge.xyz;
        let along_a = unit_axis(edges.x);
        let along_b = unit_axis(edges.y);
        let p = a.position + rotate(a.rotation, corner_towards(a, -normal) * (1.0 - along_a));
        let q = b.position + axes_b * (corner_towards(b, normal) * (1.0 - along_b));
        m = meeting_at(normal, edge.w, nearest_on_segment(p, rotate(a.rotation, along_a * a.extent), q, axes_b * (along_b * b.extent)));
    }
    return m;
}
