// Bodies as the other solvers feel them, and what those solvers do to them: pushing, wetting and burning.
#include "bodies/state.wgsl"
#include "exchange/media.wgsl"
#include "exchange/solids.wgsl"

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

// Large enough to leave no hole between neighbours.
fn node_shape(i: u32) -> Shape {
    let model = bodies[i].model;
    let radius = select(0.8 * pow(bodies[i].inertia.y, 1.0 / 3.0), 1.5 * models[model].reach, is_cloth(model));
    // A sheet of balls is thinnest between them.
    let thickness = select(2.0, 0.7, is_cloth(model)) * radius;
    return Shape(vec3f(0.0), SHAPE_BOX, vec3f(1.0), radius, vec3f(0.0), radius, 0u, 0u, 0u, thickness);
}

// The inertia, per area, that cloth needs to bear the liquid or the grains round a point: kg/m².
fn ballast_for(medium: u32, x: vec3f) -> f32 {
    let cell = media.grids[medium].cell;
    var density = 0.0;
    for (var k = 0u; k < 6u; k++) {
        let found = medium_at(medium, x + unit_axis(k >> 1u) * (3.0 * cell * (f32(k & 1u) - 0.5)));
        density = max(density, select(0.0, found.density, found.fill > 0.1));
    }
    return density * (2.0 * cell + 50.0 * length(params.gravity) * params.dt * params.dt);
}

// Fluids learn of a cloth's tension a tick late, by when they would have swept so light a thing aside and passed
// through it. So while cloth that is pinned is near one, it moves as if it carried a layer of it, with no weight.
fn take_ballast(i: u32) {
    let body = bodies[i];
    let own = node_mass(i);
    let wanted = body.inertia.z * max(ballast_for(MEDIUM_LIQUID, body.position), ballast_for(MEDIUM_GRAINS, body.position));
    let kept = (body.mass - own) * max(1.0 - BALLAST_DRAINING * params.dt, 0.0);
    bodies[i].mass = own + max(wanted, select(0.0, kept, kept > 0.01 * own));
    let gained = min(body.mass / bodies[i].mass, 1.0);
    bodies[i].velocity *= gained;
    bodies[i].acceleration = mix(params.gravity, body.acceleration, gained);
}

const BALLAST_DRAINING = 6.0; // 1/s.

fn node_mass(i: u32) -> f32 {
    return bodies[i].inertia.x * (1.0 - models[bodies[i].model].fuel * bodies[i].burnt);
}

fn takes_ballast(i: u32) -> bool {
    return models[bodies[i].model].pinned_cloth != 0u && bodies[i].mass > 0.0;
}

// The part of gravity that would act on ballast.
fn ballast_weight(i: u32) -> vec3f {
    return select(vec3f(0.0), params.gravity * (1.0 - node_mass(i) * inverse_mass(i)), takes_ballast(i));
}

@compute @workgroup_size(64)
fn publish(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (!has_proxies(i)) {
        return;
    }
    if (takes_ballast(i)) {
        take_ballast(i);
    }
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
    proxy.acceleration = select(vec3f(0.0), body.acceleration - ballast_weight(i), is_solved(i));
    proxy.object = model.object;
    proxy.copy = copy_of(i);
    proxy.body = first_proxy_of(i);
    if (has_flag(i, BODY_NODE)) {
        proxy.shape = node_shape(i);
        proxy.owner = select(OWNER_BODIES, NONE, has_flag(i, BODY_SPENT));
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
    bodies[i].push += push - ballast_weight(i);
    bodies[i].twist += twist;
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
