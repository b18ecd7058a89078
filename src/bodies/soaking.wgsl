// Cloth in water. To a fluid its balls make a slab a cell thick, which would float whatever its density and be crumpled
// by the pressure on its rim. So once it has no dry side to keep dry, it leaves the fluid's solve: it is buoyed by its
// true volume and dragged like a thin plate, and the liquid gets the opposite of that drag.
#include "bodies/air.wgsl"
#include "bodies/balls.wgsl"

const PLATE_DRAG = 0.6; // Half of a plate's drag coefficient.
const CREEP = 0.05; // m/s, added to the slip for the viscous part of the drag.

// The share of space that is liquid or particle water.
fn wetness_of(medium: u32, x: vec3f) -> f32 {
    let found = medium_at(medium, x);
    return select(found.water, found.fill, medium == MEDIUM_LIQUID);
}

// MPM cannot feel soaked cloth, so there it stays solid if it is pinned and may bear a load.
fn is_soaked_by(medium: u32, i: u32, normal: vec3f) -> bool {
    let body = bodies[i];
    let grid = media.grids[medium];
    let reach = LAYER_BALL * 2.0 * models[body.model].reach + 0.5 * grid.cell + 0.5 * grid.cell / f32(max(grid.stride, 1u));
    let lower = normal * sign_of(dot(normal, params.gravity));
    let below = wetness_of(medium, body.position + reach * lower);
    let above = wetness_of(medium, body.position - reach * lower);
    let pinned = models[body.model].pinned_cloth != 0u;
    let sinks = body.inertia.x > body.inertia.y * medium_at(medium, body.position + reach * lower).density;
    let afloat = below > 0.5 && dot(lower, params.gravity) > 0.5 * length(params.gravity);
    let beneath = wetness_of(medium, body.position + reach * normalize_or(params.gravity, lower));
    let still_wet = has_flag(i, BODY_SOAKED) && max(max(below, above), max(beneath, wetness_of(medium, body.position))) > 0.2;
    let soaked = min(below, above) > 0.5 || (afloat && (sinks || !pinned)) || (still_wet && !pinned);
    return soaked && any(params.gravity != vec3f(0.0)) && (medium == MEDIUM_LIQUID || !pinned);
}

// What is left of a slip s after a tick of drag that takes away rate × (s + CREEP) × s, found implicitly.
fn slip_left(slip: vec3f, rate: f32) -> vec3f {
    let linear = 1.0 + rate * CREEP;
    return 2.0 * slip / (linear + sqrt(linear * linear + 4.0 * rate * length(slip)));
}

fn feel_water(medium: u32, i: u32, normal: vec3f) {
    let body = bodies[i];
    let water = medium_at(medium, body.position);
    let grid = media.grids[medium];
    let wetness = wetness_of(medium, body.position);
    // The medium blurs the surface over two cells.
    let buoyancy = -params.gravity * saturate(3.0 * wetness - 1.0) * water.density * body.inertia.y / body.mass;
    let slip = body.velocity + params.dt * (body.push + params.gravity + buoyancy) - water.velocity;
    let per_metre = saturate(2.0 * wetness) * water.density * 0.5 * body.inertia.z / body.mass;
    let rate = PLATE_DRAG * per_metre * params.dt;
    let across = normal * dot(slip, normal);
    var change = slip_left(across, rate) + slip_left(slip - across, SKIN_FRICTION * rate) - slip;
    // The liquid answers once a tick, so take no more than would stop half a cell of it.
    change *= min(1.0, 0.5 * grid.cell * per_metre * length(slip) / max(length(change), 1e-20));
    if (medium == MEDIUM_LIQUID) {
        add_source(MEDIUM_LIQUID, body.position, Source(-body.mass * change, 0.0, 0.0, 0.0));
    }
    // The tank's sides and bottom hold it too.
    let velocity = water.velocity + slip + change;
    let low = (grid.origin - body.position) / params.dt;
    let high = low + (vec3f(grid.cells) - 0.5) * grid.cell / params.dt;
    let held = clamp(velocity, min(low, vec3f(0.0)), max(high, vec3f(0.0, HUGE, 0.0)));
    bodies[i].push += buoyancy + (change + held - velocity) / params.dt;
    bodies[i].calm = select(0.0, body.calm, length(water.velocity) < params.sleep_speed && body.touch_count > 0u);
}

@compute @workgroup_size(64)
fn soak(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (i >= params.linked || !is_free(i) || !has_flag(i, BODY_NODE) || !is_cloth(bodies[i].model)) {
        return;
    }
    let normal = normalize_or(cloth_normal(i), vec3f(0.0, 1.0, 0.0));
    let x = bodies[i].position;
    let medium = select(MEDIUM_LIQUID, MEDIUM_GRAINS, wetness_of(MEDIUM_GRAINS, x) > wetness_of(MEDIUM_LIQUID, x));
    if (has_flag(i, BODY_SOAKED) && wetness_of(medium, x) > 0.01) {
        feel_water(medium, i, normal);
    }
    let soaked = is_soaked_by(MEDIUM_LIQUID, i, normal) || is_soaked_by(MEDIUM_GRAINS, i, normal);
    bodies[i].flags = (bodies[i].flags & ~BODY_SOAKED) | select(0u, BODY_SOAKED, soaked);
}
