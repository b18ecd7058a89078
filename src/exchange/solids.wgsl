// Proxies, by which solids are felt, and reactions, by which they feel.
// Reading solids takes two storage buffers, and reactions one more.
#include "geometry/shape.wgsl"
#include "gpu/wide.wgsl"

const OWNER_WORLD = 0u;
const OWNER_FIRE = 1u;
const OWNER_LIQUID = 2u;
const OWNER_MPM = 3u;
const OWNER_JELLY = 4u;
const OWNER_BODIES = 5u;
const ALL_OWNERS = 0x3fu;
// Cloth that lies in water. Its proxies are among those of bodies, and solids meet them, but fluids pass through.
const OWNER_SOAKED = 6u;

// A collider, a body or a part of one, or a ball at a node of cloth or jelly, as it is at the start of the tick.
// @host
struct Proxy {
    position: vec3f, // Of the centre of mass; a collider's origin.
    inverse_mass: f32, // Zero for what cannot be pushed.
    rotation: vec4f, // Of the shape.
    velocity: vec3f,
    friction: f32,
    spin: vec3f, // rad/s.
    restitution: f32,
    offset: vec3f, // From `position` to the shape's origin, in the shape's frame.
    owner: u32, // NONE for an empty slot.
    // What gravity, contacts and joints did to it in the last tick, without the reactions. A solver that moves a
    // light proxy along with its own substeps or its pressure solve adds this.
    acceleration: vec3f,
    object: u32,
    inverse_inertia: vec3f, // World frame: the diagonal, then xy, xz and yz.
    copy: u32,
    inverse_products: vec3f,
    body: u32, // The proxy that gathers its reactions: itself, or the first part of its compound.
    shape: Shape,
}

// @host
struct Solids {
    origin: vec3f, // Of the grid that lists the proxies near each cell.
    cell: f32,
    cells: vec3u, // Zero when there are so few proxies that all are tried.
    count: u32,
    reach: f32, // Distances up to this are exact.
    dt: f32,
    capacity: u32, // Of the lists.
    colliders: u32,
    first: array<vec4u, 2>, // See first_proxy.
}

var<uniform> solids: Solids;
var<storage, read> proxies: array<Proxy>;
// Where each cell's list ends, counted from the end of this table; then the lists, in no fixed order.
var<storage, read> proxy_lists: array<u32>;
// The same buffer as `proxies`, for owners to publish into. One kernel cannot use both names.
var<storage, read_write> proxies_out: array<Proxy>;

fn first_proxy(owner: u32) -> u32 {
    return solids.first[owner / 4u][owner % 4u];
}

struct Solid {
    normal: vec3f, // Outwards.
    distance: f32, // Negative inside. HUGE when nothing is near.
    velocity: vec3f, // Of the solid, at the point.
    proxy: u32, // NONE when nothing is near.
}

// The distance from `x` to one proxy, which has coasted for `t` seconds since the tick began.
fn proxy_solid(index: u32, x: vec3f, t: f32) -> Solid {
    let arm = x - proxies[index].position - t * proxies[index].velocity;
    let spin = proxies[index].spin;
    let rotation = quat_mul(quat_exp(t * spin), proxies[index].rotation);
    let found = shape_distance(proxies[index].shape, unrotate(rotation, arm) - proxies[index].offset);
    return Solid(rotate(rotation, found.xyz), found.w, proxies[index].velocity + cross(spin, arm), index);
}

// The range to pass to nearby_proxy, for the proxies that come within `solids.reach` of `x` during the tick. A ball is
// left out where another of the same owner is always clearly nearer.
fn nearby_range(x: vec3f) -> vec2u {
    if (solids.cells.x == 0u) {
        return vec2u(0u, solids.count);
    }
    let c = vec3u(clamp((x - solids.origin) / solids.cell, vec3f(0.0), vec3f(solids.cells - 1u)));
    let cell = c.x + solids.cells.x * (c.y + solids.cells.y * c.z);
    let start = select(proxy_lists[max(cell, 1u) - 1u], 0u, cell == 0u);
    return solids.cells.x * solids.cells.y * solids.cells.z + min(vec2u(start, proxy_lists[cell]), vec2u(solids.capacity));
}

// Marks an entry of the lists whose distance is that to its bounding sphere.
const LISTED_BALL = 0x80000000u;

fn nearby_entry(entry: u32) -> u32 {
    if (solids.cells.x == 0u) {
        return entry;
    }
    return proxy_lists[entry];
}

fn nearby_proxy(entry: u32) -> u32 {
    return nearby_entry(entry) & ~LISTED_BALL;
}

// To the proxy's bounding sphere; HUGE if it is not one of those owners'.
fn proxy_clearance(index: u32, x: vec3f, t: f32, owners: u32) -> f32 {
    let proxy = &proxies[index];
    let clearance = distance(x, (*proxy).position + t * (*proxy).velocity) - length((*proxy).offset) - (*proxy).shape.reach;
    return select(HUGE, clearance, ((owners >> min((*proxy).owner, 31u)) & 1u) != 0u);
}

// The nearest proxy within `solids.reach`, among the owners whose bits are set. The floor is not a proxy.
// The slowest thread sets a kernel's time, so entries are read four at once, and only the nearest ball is looked into.
fn nearest_solid(x: vec3f, t: f32, owners: u32) -> Solid {
    var nearest = Solid(vec3f(0.0, 1.0, 0.0), HUGE, vec3f(0.0), NONE);
    var least = solids.reach;
    var best = NONE;
    let range = nearby_range(x);
    for (var entry = range.x; entry < range.y; entry += 4u) {
        var listed: vec4u;
        var clearances: vec4f;
        /* unroll */ for (var k = 0u; k < 4u; k++) {
            listed[k] = nearby_entry(min(entry + k, range.y - 1u));
            clearances[k] = proxy_clearance(listed[k] & ~LISTED_BALL, x, t, owners);
        }
        var others = 0u;
        /* unroll */ for (var k = 0u; k < 4u; k++) {
            let index = listed[k] & ~LISTED_BALL;
            let nearer = clearances[k] < least || (clearances[k] == least && index < best);
            others |= u32(nearer && listed[k] == index && entry + k < range.y) << k;
            least = select(least, clearances[k], nearer && listed[k] != index);
            best = select(best, index, nearer && listed[k] != index);
        }
        for (; others != 0u; others &= others - 1u) {
            let index = nearby_proxy(entry + firstTrailingBit(others));
            let solid = proxy_solid(index, x, t);
            // A field may underestimate, and which proxies were passed over must not matter.
            let gap = max(solid.distance, clearances[firstTrailingBit(others)]);
            if (gap < least || (gap == least && index < best)) {
                nearest = solid;
                least = gap;
                best = index;
            }
        }
    }
    if (best != nearest.proxy) {
        let arm = x - proxies[best].position - t * proxies[best].velocity;
        let normal = facing_normal(normalize_or(arm, vec3f(0.0, 1.0, 0.0)), rotate(proxies[best].rotation, proxies[best].shape.centre));
        return Solid(normal, least, proxies[best].velocity + cross(proxies[best].spin, arm), best);
    }
    return nearest;
}

// The change in a proxy's spin from an angular impulse.
fn proxy_turn(index: u32, moment: vec3f) -> vec3f {
    let d = proxies[index].inverse_inertia;
    let p = proxies[index].inverse_products;
    return d * moment + vec3f(p.x * moment.y + p.y * moment.z, p.x * moment.x + p.z * moment.z, p.y * moment.x + p.z * moment.y);
}

// ---- Reactions: what other solvers have done to each proxy during this tick. ----

struct Reaction {
    impulse: vec3f, // N s.
    heat: f32, // J, taken up from the gas.
    moment: vec3f, // About its `position`, N m s.
    wetness: f32, // kg s of water that touched it.
}

// @host
const REACTION_WORDS = 16u;

var<storage, read_write> reactions: array<atomic<u32>>;

fn add_to_reaction(body: u32, channel: u32, value: f32) {
    if (value != 0.0 && is_finite(value)) {
        let at = body * REACTION_WORDS + 2u * channel;
        let wide = to_wide(value);
        let before = atomicAdd(&reactions[at], wide.x);
        atomicAdd(&reactions[at + 1u], wide_carry(before, wide));
    }
}

// `body` is a proxy's `body`. Sum within a workgroup first where many threads push one proxy.
fn add_reaction(body: u32, reaction: Reaction) {
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        add_to_reaction(body, axis, reaction.impulse[axis]);
        add_to_reaction(body, 4u + axis, reaction.moment[axis]);
    }
    add_to_reaction(body, 3u, reaction.heat);
    add_to_reaction(body, 7u, reaction.wetness);
}

// Gives a proxy an impulse at the point `x`.
fn push_proxy(index: u32, x: vec3f, impulse: vec3f) {
    add_reaction(proxies[index].body, Reaction(impulse, 0.0, cross(x - proxies[index].position, impulse), 0.0));
}

fn reaction_channel(body: u32, channel: u32) -> f32 {
    let at = body * REACTION_WORDS + 2u * channel;
    return from_wide(vec2u(atomicLoad(&reactions[at]), atomicLoad(&reactions[at + 1u])));
}

// The sum so far. It is whole only in a kernel that adds nothing.
fn reaction_on(body: u32) -> Reaction {
    let impulse = vec3f(reaction_channel(body, 0u), reaction_channel(body, 1u), reaction_channel(body, 2u));
    let moment = vec3f(reaction_channel(body, 4u), reaction_channel(body, 5u), reaction_channel(body, 6u));
    return Reaction(impulse, reaction_channel(body, 3u), moment, reaction_channel(body, 7u));
}
