/* Distances and rays on the host. shape.wgsl and field.wgsl do the same on the GPU. */
#include "geometry/shape_data.h"

static const hg_vec3 up = {0, 1, 0};

static hg_vec3 normalize_or(hg_vec3 v, hg_vec3 fallback) { return hg_length(v) > 1e-18f ? hg_normalize(v) : fallback; }
static hg_vec4 negated(hg_vec4 v) { return (hg_vec4){-v.x, -v.y, -v.z, -v.w}; }

/* ---- Primitives ---- */

static inline wgsl_shape describe_unscaled(const hg_shape_def *def) {
    hg_vec3 d = def->dimensions;
    if (def->kind == HG_SHAPE_SPHERE) return (wgsl_shape){.radius = d.x};
    if (def->kind == HG_SHAPE_CAPSULE) return (wgsl_shape){.extent = {0, d.y / 2, 0}, .radius = d.x};
    if (def->kind == HG_SHAPE_SHEET) return (wgsl_shape){.extent = {d.x / 2, 0, d.z / 2}, .open = 1};
    bool box = def->kind == HG_SHAPE_BOX;
    hg_vec3 half = box ? hg_scale(d, 0.5f) : hg_v3(d.x, d.y / 2, d.x);
    float radius = HG_MIN(def->smoothing, hg_least(half));
    return (wgsl_shape){
        .kind = box ? WGSL_SHAPE_BOX : WGSL_SHAPE_CYLINDER, .extent = hg_sub(half, hg_splat(radius)), .radius = radius};
}

/* Folds the scale into its sizes, wherever that is exact. */
static inline wgsl_shape apply_scale(wgsl_shape s, hg_vec3 scale) {
    bool uniform = scale.x == scale.y && scale.y == scale.z;
    s.scale = scale;
    if (uniform || (s.radius == 0 && (s.kind == WGSL_SHAPE_BOX || scale.x == scale.z))) {
        s.extent = hg_mul(s.extent, scale);
        s.radius *= scale.x;
        s.scale = hg_splat(1);
    }
    return s;
}

wgsl_shape hg_primitive_describe(const hg_shape *shape, hg_vec3 scale) {
    wgsl_shape s = describe_unscaled(&shape->def);
    hg_vec3 scaled = hg_mul(s.extent, scale);
    bool box = s.kind == WGSL_SHAPE_BOX;
    s.reach = (box ? hg_length(scaled) : hypotf(fmaxf(scaled.x, scaled.z), scaled.y)) + s.radius * hg_greatest(scale);
    s.thickness = 2 * hg_least(hg_madd(scaled, scale, s.radius));
    return apply_scale(s, scale);
}

static hg_vec4 box_distance(hg_vec3 p, hg_vec3 extent) {
    hg_vec3 q = hg_sub(hg_abs3(p), extent), outside = hg_max3(q, hg_splat(0));
    float deepest = hg_greatest(q);
    hg_vec3 inward = hg_v3(q.x == deepest, q.y == deepest, q.z == deepest);
    hg_vec3 n = hg_normalize(hg_length(outside) > 0 ? outside : inward);
    return (hg_vec4){p.x < 0 ? -n.x : n.x, p.y < 0 ? -n.y : n.y, p.z < 0 ? -n.z : n.z,
                     hg_length(outside) + HG_MIN(deepest, 0)};
}

/* Turns a result in the plane of (radius, height) about y, to pass through p. */
static hg_vec4 revolve(hg_vec4 flat, hg_vec3 p) {
    hg_vec3 outward = normalize_or(hg_v3(p.x, 0, p.z), hg_v3(1, 0, 0));
    return (hg_vec4){flat.x * outward.x, flat.y, flat.x * outward.z, flat.w};
}

static hg_vec4 primitive_distance(const wgsl_shape *s, hg_vec3 p) {
    hg_vec4 found =
        s->kind == WGSL_SHAPE_BOX
            ? box_distance(p, s->extent)
            : revolve(box_distance(hg_v3(hypotf(p.x, p.z), p.y, 0), hg_v3(s->extent.x, s->extent.y, 1e18f)), p);
    found.w -= s->radius;
    return found;
}

/* ---- The other kinds, unscaled ---- */

/* Nearer than this, the direction to the surface is lost in rounding. */
static float touching(const hg_shape *shape) { return 4e-6f * shape->reach; }

static hg_vec4 lathe_distance(const hg_shape *shape, hg_vec3 p) {
    const hg_shape_def *def = &shape->def;
    hg_vec3 q = hg_v3(hypotf(p.x, p.z), p.y, 0), away = hg_splat(1e18f), face = up;
    bool inside = false;
    for (uint32_t i = 0; i < def->point_count; i++) {
        hg_vec3 a = def->points[i], b = def->points[(i + 1) % def->point_count], along = hg_sub(b, a);
        if (a.x + b.x == 0 || hg_length(along) == 0) continue;
        float t = hg_dot(hg_sub(q, a), along) / hg_dot(along, along);
        hg_vec3 offset = hg_sub(q, hg_madd(a, along, HG_CLAMP(t, 0.0f, 1.0f)));
        if (hg_dot(offset, offset) < hg_dot(away, away)) {
            away = offset;
            face = hg_v3(along.y, -along.x, 0);
        }
        if ((a.y > q.y) != (b.y > q.y) && q.x < hg_mix(a.x, b.x, (q.y - a.y) / along.y)) inside = !inside;
    }
    float gap = inside ? -hg_length(away) : hg_length(away);
    return revolve(hg_v4(fabsf(gap) > touching(shape) ? hg_scale(away, 1 / gap) : hg_normalize(face), gap), p);
}

static bool is_wound(const hg_shape *shape, hg_vec3 p) {
    if (hg_least(hg_sub(p, shape->bounds.min)) < 0 || hg_least(hg_sub(shape->bounds.max, p)) < 0) return false;
    return fabsf(hg_bvh_winding(&shape->bvh, &shape->solid, p)) > 0.5f;
}

static hg_vec4 mesh_distance(const hg_shape *shape, hg_vec3 p) {
    hg_bvh_point nearest = hg_bvh_nearest(&shape->bvh, &shape->solid, p);
    float side = !shape->open_edges && is_wound(shape, p) ? -1.0f : 1.0f;
    hg_vec3 direction = nearest.distance > touching(shape) ? hg_scale(hg_sub(p, nearest.position), side)
                                                           : hg_mesh_area_normal(&shape->solid, nearest.triangle);
    return hg_v4(normalize_or(direction, up), side * nearest.distance);
}

/* The quadratic smooth minimum, with its gradient. */
static hg_vec4 melt(hg_vec4 a, hg_vec4 b, float width) {
    float share = width > 0 ? 0.5f * HG_MAX(width - fabsf(a.w - b.w), 0) / width : 0;
    hg_vec4 nearer = b.w < a.w ? b : a, farther = b.w < a.w ? a : b;
    return hg_v4(hg_lerp(hg_xyz(nearer), hg_xyz(farther), share), nearer.w - share * share * width);
}

/* Whether sampling a part is sure to give more than `distance`. */
static bool is_beyond(const hg_shape_part *part, hg_vec3 local, float distance) {
    float gap = hg_length(hg_div(local, part->scale)) - part->shape->reach;
    return hg_shape_is_primitive(part->shape) && gap > 0 && 0.99f * gap * hg_least(part->scale) > distance;
}

static hg_vec4 parts_distance(const hg_shape_def *def, hg_vec3 p) {
    float width = def->kind == HG_SHAPE_BLEND ? def->smoothing : 0;
    hg_vec4 whole = hg_v4(up, 1e18f);
    for (uint32_t i = 0; i < def->part_count; i++) {
        const hg_shape_part *part = &def->parts[i];
        hg_vec3 local = hg_pose_unapply(part->pose, p);
        if (is_beyond(part, local, fabsf(whole.w) + width)) continue;
        hg_vec4 found = hg_shape_sample(part->shape, part->scale, local);
        found = hg_v4(hg_rotate(part->pose.rotation, hg_xyz(found)), found.w);
        whole = part->subtract ? negated(melt(negated(whole), found, width)) : melt(whole, found, width);
    }
    return hg_v4(normalize_or(hg_xyz(whole), up), whole.w);
}

hg_vec4 hg_shape_sample(const hg_shape *shape, hg_vec3 scale, hg_vec3 point) {
    hg_vec4 found;
    if (hg_shape_is_primitive(shape)) {
        wgsl_shape described = apply_scale(describe_unscaled(&shape->def), scale);
        scale = described.scale;
        found = primitive_distance(&described, hg_div(point, scale));
    } else if (shape->def.part_count) {
        found = parts_distance(&shape->def, hg_div(point, scale));
    } else if (shape->def.kind == HG_SHAPE_LATHE) {
        found = lathe_distance(shape, hg_div(point, scale));
    } else {
        found = mesh_distance(shape, hg_div(point, scale));
    }
    hg_vec3 gradient = hg_div(hg_xyz(found), scale);
    float stretch = 1 / hg_length(gradient);
    return hg_v4(hg_scale(gradient, stretch), found.w * stretch);
}

float hg_shape_distance(const hg_shape *shape, hg_vec3 scale, hg_vec3 point) {
    return hg_shape_sample(shape, scale, point).w;
}

bool hg_shape_contains(const hg_shape *shape, hg_vec3 point, float *clearance) {
    float distance = hg_shape_distance(shape, hg_splat(1), point);
    if (shape->open_edges && !hg_shape_is_primitive(shape)) {
        /* A hole has no triangles to be near, so the winding number itself must say how far its half level is. */
        float winding = fabsf(hg_bvh_winding(&shape->bvh, &shape->solid, point));
        *clearance = distance * HG_MIN(fabsf(winding - 0.5f), 0.5f);
        return winding > 0.5f;
    }
    *clearance = fabsf(distance) * (shape->def.part_count ? 0.25f : 1.0f); /* Stretched parts overstate depths. */
    return distance < 0;
}

float hg_shape_thickness(const hg_shape *shape, hg_vec3 scale) {
    if (hg_shape_is_primitive(shape)) return hg_primitive_describe(shape, scale).thickness;
    if (shape->open_edges) return 0;
    if (shape->def.kind != HG_SHAPE_COMPOUND) /* Exact for a plate or a wall. */
        return (float)(2 * shape->moments.volume / shape->area) * hg_least(scale);
    float thinnest = FLT_MAX;
    for (uint32_t i = 0; i < shape->def.part_count; i++)
        thinnest = fminf(thinnest, hg_shape_thickness(shape->def.parts[i].shape, shape->def.parts[i].scale));
    return thinnest * hg_least(scale);
}

/* ---- Rays ---- */

/* A primitive is convex, so stepping to each touching plane in turn never passes it, and converges as Newton's
 * method does. */
static float raycast_convex(const hg_shape *shape, hg_vec3 scale, hg_vec3 origin, hg_vec3 direction, hg_vec3 *normal) {
    float along = 0, tolerance = 1e-6f * (hg_length(origin) + shape->reach * hg_greatest(scale));
    for (int step = 0; step < 48; step++) {
        hg_vec4 found = hg_shape_sample(shape, scale, hg_madd(origin, direction, along));
        float closing = -hg_dot(hg_xyz(found), direction);
        if (found.w <= tolerance) {
            *normal = shape->open_edges ? hg_v3(0, origin.y < 0 ? -1.0f : 1.0f, 0) : hg_xyz(found);
            return along;
        }
        if (closing <= 1e-7f) break;
        along += found.w / closing;
    }
    return -1;
}

float hg_shape_raycast(const hg_shape *shape, hg_vec3 scale, hg_vec3 origin, hg_vec3 direction, hg_vec3 *normal) {
    hg_vec3 unwanted;
    if (!normal) normal = &unwanted;
    if (hg_shape_is_primitive(shape)) return raycast_convex(shape, scale, origin, direction, normal);
    hg_bvh_point hit = hg_bvh_raycast(&shape->bvh, &shape->solid, hg_div(origin, scale), hg_div(direction, scale));
    if (hit.distance < 0) return -1;
    *normal = normalize_or(hg_div(hg_mesh_area_normal(&shape->solid, hit.triangle), scale), up);
    if (hg_dot(*normal, direction) > 0) *normal = hg_scale(*normal, -1);
    return hit.distance;
}
