// Bodies as the other solvers feel them, and what those solvers do to them: pushing, wetting and burning.
#include "bodies/balls.wgsl"

// One proxy of a rigid model: its whole shape, or a part of a compound, in the body's frame.
// @host
struct Outline {
    position: vec3f,
    rotation: vec4f,
    shape: Shape,
}

var<storage, read> model_outlines: array<Outline>;

const AMBIENT = 288.15; // K.
const BOILING = 373.15;
const HOTTEST = 1000.0; // Giving off fuel takes up whatever heat would raise a surface beyond this.
const RADIATION = 5.1e-8; // Emissivity times Stefan's constant, W/(m² K⁴).
const CONVECTION = 10.0; // W/(m² K).
const SPECIFIC_HEAT = 1500.0; // J/(kg K), of wood and cotton.
const HEATED_SKIN = 0.15; // kg/m² that warms before a thick solid ignites.
const FLAME_FEEDBACK = 30.0e3; // W/m² that a surface gets back from its own flames, which the grid cannot resolve.
const PILOT = 1.0e6; // J/kg that the vapour leaves with.
const DRYING = 0.2; // 1/s.
const BURNT_THROUGH = 0.6;

fn first_proxy_of(i: u32) -> u32 {
    let model = bodies[i].model;
    return first_proxy(OWNER_BODIES) + models[model].first_proxy + (i - models[model].first_body) * models[model].outlines;
}

fn has_proxies(i: u32) -> bool {
    return i < params.count && has_flag(i, BODY_LIVE) && !has_flag(i, BODY_COLLIDER);
}

@compute @workgroup_size(64)
fn publish(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (!has_proxies(i)) {
        return;
    }
    let weightless = take_ballast(i);
    bodies[i].push -= weightless;
    let body = bodies[i];
    let model = models[body.model];
    var proxy = Proxy();
    proxy.position = body.position;
    proxy.inverse_mass = inverse_mass(i);
    proxy.rotation = body.rotation;
    proxy.velocity = body.velocity;
    proxy.friction = model.friction;
    proxy.spin = body.spin;
    proxy.restitution = model.restitution;
    proxy.owner = OWNER_BODIES;
    proxy.acceleration = select(vec3f(0.0), body.acceleration - weightless, is_solved(i));
    proxy.object = model.object;
    proxy.copy = copy_of(i);
    proxy.body = first_proxy_of(i);
    if (has_flag(i, BODY_NODE)) {
        give_ball(i, &proxy);
        proxy.owner = select(proxy.owner, NONE, has_flag(i, BODY_SPENT));
        proxies_out[proxy.body] = proxy;
        return;
    }
    let x = turn_from(i, vec3f(1.0, 0.0, 0.0));
    let y = turn_from(i, vec3f(0.0, 1.0, 0.0));
    proxy.inverse_inertia = vec3f(x.x, y.y, turn_from(i, vec3f(0.0, 0.0, 1.0)).z);
    proxy.inverse_products = vec3f(x.y, x.z, y.z);
    for (var k = 0u; k < model.outlines; k++) {
        let outline = model_outlines[model.first_outline + k];
        proxy.rotation = quat_mul(body.rotation, outline.rotation);
        proxy.offset = unrotate(outline.rotation, outline.position);
        proxy.shape = outline.shape;
        proxies_out[proxy.body + k] = proxy;
    }
}

// An impulse is spread over the tick as a force, so that one which balances gravity leaves a body truly at rest.
@compute @workgroup_size(64)
fn take_reactions(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (!has_proxies(i)) {
        return;
    }
    let reaction = reaction_on(first_proxy_of(i));
    let push = reaction.impulse * inverse_mass(i) / params.dt;
    let twist = turn_from(i, reaction.moment) / params.dt;
    bodies[i].push += push;
    bodies[i].twist = select(bodies[i].twist + twist, push, has_flag(i, BODY_NODE));
    if (length(push) + length(twist) * models[bodies[i].model].reach > 0.01 * length(params.gravity)) {
        bodies[i].calm = 0.0;
    }
}

// A point on the box around one of the body's parts.
fn surface_point(i: u32, seed: ptr<function, u32>) -> vec3f {
    let model = bodies[i].model;
    var index = models[model].first_part + u32(random(seed) * f32(models[model].end_part - models[model].first_part));
    while (parts[index].kind == PART_BRANCH) {
        index++;
    }
    let part = placed_part(i, index, bodies[i].position);
    let extent = part.extent + part.radius;
    let areas = extent.yzx * extent.zxy;
    let pick = random(seed) * (areas.x + areas.y + areas.z);
    let p = 2.0 * random3(seed) - 1.0;
    let face = unit_axis(u32(pick > areas.x) + u32(pick > areas.x + areas.y));
    return part.position + rotate(part.rotation, mix(p, sign(p), face) * extent);
}

fn release_fuel(i: u32, mass: f32, area: f32) {
    let cell = max(media.grids[MEDIUM_GAS].cell, 1e-6);
    let count = u32(clamp(area / (cell * cell), 1.0, 32.0));
    var seed = scramble(i) + params.stamp * 0x85ebca6bu;
    for (var k = 0u; k < count; k++) {
        let share = mass / f32(count);
        add_source(MEDIUM_GAS, surface_point(i, &seed), Source(share * bodies[i].velocity, share * PILOT, share, 0.0));
    }
    let wide = to_wide(mass);
    atomicAdd(&status.fuel_released[1], wide_carry(atomicAdd(&status.fuel_released[0], wide.x), wide));
}

// One temperature stands for a body's hottest side. Above the ignition point it gives off fuel at a steady rate.
@compute @workgroup_size(64)
fn burn(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (!has_proxies(i) || models[bodies[i].model].fuel == 0.0) {
        return;
    }
    let body = bodies[i];
    let model = models[body.model];
    let is_node = has_flag(i, BODY_NODE);
    let unburnt = select(model.mass, body.inertia.x, is_node);
    let area = select(model.area, body.inertia.z, is_node);
    let reaction = reaction_on(first_proxy_of(i));
    let liquid = max(medium_at(MEDIUM_LIQUID, body.position).water, medium_at(MEDIUM_GRAINS, body.position).water);
    let wetness = select(max(body.wetness - DRYING * params.dt, 0.0), 1.0, reaction.wetness > 0.0 || liquid > 0.05);
    let alight = body.temperature >= model.ignition && body.burnt < 1.0 && wetness == 0.0;

    // A flame reaches about a quarter of a solid's surface.
    let flux = reaction.heat / (params.dt * area * select(0.25, 1.0, is_node)) + select(0.0, FLAME_FEEDBACK, alight);
    let t = max(body.temperature, AMBIENT);
    let cooling = CONVECTION + RADIATION * (t * t + AMBIENT * AMBIENT) * (t + AMBIENT);
    let capacity = SPECIFIC_HEAT * min(HEATED_SKIN, unburnt / area) / params.dt;
    let warmed = AMBIENT + (capacity * (t - AMBIENT) + flux) / (capacity + cooling);
    bodies[i].temperature = clamp(warmed, AMBIENT, select(HOTTEST, BOILING, wetness > 0.0));
    bodies[i].wetness = wetness;
    if (wetness > 0.0 && t > BOILING) {
        add_source(MEDIUM_GAS, body.position, Source(vec3f(0.0), 0.0, 0.0, (t - BOILING) * capacity * params.dt * area / 2.26e6));
    }
    if (!alight) {
        return;
    }
    let burnt = min(body.burnt + model.burn_rate * area * params.dt / (model.fuel * unburnt), 1.0);
    release_fuel(i, (burnt - body.burnt) * model.fuel * unburnt, area);
    bodies[i].burnt = burnt;
    bodies[i].calm = 0.0;
    bodies[i].flags |= select(0u, BODY_SPENT, burnt >= select(BURNT_THROUGH, 1.0, is_node));
    if (body.mass > 0.0) {
        bodies[i].mass = unburnt * (1.0 - model.fuel * burnt);
        bodies[i].inertia *= select(bodies[i].mass / body.mass, 1.0, is_node);
    }
}
