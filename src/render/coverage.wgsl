// Which pixels a triangle covers, for drawing by compute passes. Corners are snapped to 1/256 of a pixel and edges are
// tested in integers, so two triangles that share an edge never share a pixel or miss one. An edge with an end behind
// the eye or far off the picture is tested in homogeneous coordinates (Olano and Greer 1997), so nothing is clipped.
#include "render/frame.wgsl"

const SUBPIXELS = 256;
const GUARD_BAND = 65536.0; // Pixels.

struct Coverage {
    corners: mat3x3f, // The place in pixels times w, and w.
    snapped: array<vec2i, 3>,
    in_band: vec3<bool>,
    depths: vec3f,
    winding: f32, // The sign of its area in the picture.
    low: vec2i, // The pixels that it may cover; none if this passes `high`.
    high: vec2i,
}

// Twice the signed area of two sides, with the exact sign. Integers wrap, but not when the answer is small.
fn exact_cross(a: vec2i, b: vec2i) -> f32 {
    let estimate = f32(a.x) * f32(b.y) - f32(a.y) * f32(b.x);
    return select(estimate, f32(a.x * b.y - a.y * b.x), abs(estimate) < 0x1p30f);
}

// The least and greatest corners, in pixels, of the part that is beyond the near plane.
fn visible_box(corners: mat3x3f, depths: vec3f) -> vec4f {
    var box = vec4f(HUGE, HUGE, -HUGE, -HUGE);
    let beyond = select(depths - lens.near, vec3f(1.0), lens.range > 0.0);
    /* unroll */ for (var k = 0u; k < 6u; k++) {
        let a = k % 3u;
        let b = (k + 1u + k / 3u) % 3u;
        if (max(beyond[a], beyond[b]) > 0.0) {
            let end = mix(corners[a], corners[b], select(beyond[a] / (beyond[a] - beyond[b]), 0.0, beyond[a] > 0.0));
            let at = end.xy / max(end.z, 1e-20);
            box = vec4f(min(box.xy, at - 1.0), max(box.zw, at + 1.0));
        }
    }
    return box;
}

fn cover_triangle(points: mat3x3f) -> Coverage {
    var c: Coverage;
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        let clip = lens.clip * vec4f(points[k], 1.0);
        let scaled = (clip.xy * vec2f(0.5, -0.5) + 0.5 * clip.w) * vec2f(lens.size);
        c.corners[k] = vec3f(scaled, clip.w);
        c.in_band[k] = all(abs(scaled) < vec2f(GUARD_BAND * clip.w));
        c.snapped[k] = vec2i(round(select(vec2f(0.0), scaled / clip.w, c.in_band[k]) * f32(SUBPIXELS)));
        c.depths[k] = dot(points[k] - lens.eye, lens.forward);
    }
    if (all(c.in_band)) {
        c.winding = sign(exact_cross(c.snapped[1] - c.snapped[0], c.snapped[2] - c.snapped[0]));
        c.low = (min(c.snapped[0], min(c.snapped[1], c.snapped[2])) + (SUBPIXELS / 2 - 1)) >> vec2u(8u);
        c.high = (max(c.snapped[0], max(c.snapped[1], c.snapped[2])) - SUBPIXELS / 2) >> vec2u(8u);
    } else {
        c.winding = sign(dot(c.corners[0], cross(c.corners[1] - c.corners[0], c.corners[2] - c.corners[0])));
        let box = clamp(visible_box(c.corners, c.depths), vec4f(-1.0), vec4f(GUARD_BAND));
        c.low = vec2i(box.xy);
        c.high = vec2i(box.zw);
    }
    let sound = c.winding != 0.0 && is_finite3(c.depths);
    c.low = max(c.low, vec2i(0));
    c.high = select(vec2i(-1), min(c.high, vec2i(lens.size) - 1), sound);
    return c;
}

// Anticlockwise in the world, whether or not the lens mirrors it.
fn faces_lens(c: Coverage) -> bool {
    return c.winding * dot(cross(normalize(lens.right), normalize(lens.down)), lens.forward) < 0.0;
}

// The first and last columns that it may cover in a row.
fn covered_span(c: Coverage, row: i32) -> vec2i {
    var span = vec2f(vec2i(c.low.x, c.high.x));
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        let a = c.snapped[k];
        let edge = vec2f(c.snapped[(k + 1u) % 3u] - a);
        if (c.in_band[k] && c.in_band[(k + 1u) % 3u] && edge.y != 0.0) {
            let x = (f32(a.x) + f32(row * SUBPIXELS + SUBPIXELS / 2 - a.y) * edge.x / edge.y) / f32(SUBPIXELS);
            span = select(vec2f(max(span.x, x - 1.0), span.y), vec2f(span.x, min(span.y, x)), c.winding * edge.y > 0.0);
        }
    }
    return vec2i(clamp(span, vec2f(-1.0), vec2f(GUARD_BAND)));
}

// The corners' weights at a pixel's centre, corrected for perspective; or zeros if it is outside.
fn corner_weights(c: Coverage, pixel: vec2i) -> vec3f {
    var weights: vec3f;
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        let a = (k + 1u) % 3u;
        let b = (k + 2u) % 3u;
        if (c.in_band[a] && c.in_band[b]) {
            let edge = c.snapped[b] - c.snapped[a];
            let area = exact_cross(edge, pixel * SUBPIXELS + SUBPIXELS / 2 - c.snapped[a]);
            // A centre that is on the edge counts as a hair to the left, or failing that, below.
            let tie = 0.01 * f32(sign(select(edge.x, edge.y, edge.y != 0)));
            weights[k] = select(area, tie, area == 0.0) * (c.corners[a].z * c.corners[b].z / f32(SUBPIXELS * SUBPIXELS));
        } else {
            weights[k] = dot(cross(c.corners[a], c.corners[b]), vec3f(vec2f(pixel) + 0.5, 1.0));
        }
    }
    return select(vec3f(0.0), weights / (weights.x + weights.y + weights.z), least(c.winding * weights) > 0.0);
}
