// Rays from the host, and each solver's nearest hit on each. The host takes the nearest of all.

// @host
const RAY_CAPACITY = 64u;

// @host
struct Ray {
    origin: vec3f,
    length: f32,
    direction: vec3f, // Unit.
}

// @host
struct Rays {
    count: u32,
    list: array<Ray, 64>,
}

// @host
struct RayHit {
    normal: vec3f,
    distance: f32,
    local: vec3f, // Whatever lets the solver find this point of the element again, when it is gripped.
    object: u32, // Zero for a miss.
    copy: u32,
    element: u32,
}

var<uniform> rays: Rays;
var<storage, read_write> ray_hits: array<RayHit>;

// One thread answers each ray that the solver's objects meet.
fn answer_ray(owner: u32, ray: u32, hit: RayHit) {
    ray_hits[owner * RAY_CAPACITY + ray] = hit;
}

// ---- The nearest of many elements, each tried by its own thread ----

// The kernel that offers hits runs twice: to find each ray's least distance, then to name the element that has it.
override NAMING_HITS: bool = false;

// Three words a ray: the distance's bits, and the name. All are inverted, so that zero means nothing and atomicMax
// finds the least.
var<storage, read_write> nearest_hits: array<atomic<u32>>;

// `slack` allows for the two runs rounding differently.
fn offer_hit(ray: u32, distance: f32, slack: f32, name: vec2u) {
    if (!NAMING_HITS) {
        atomicMax(&nearest_hits[3u * ray], ~bitcast<u32>(abs(distance)));
    } else if (distance <= bitcast<f32>(~atomicLoad(&nearest_hits[3u * ray])) + slack) {
        atomicMax(&nearest_hits[3u * ray + 1u], ~name.x);
        atomicMax(&nearest_hits[3u * ray + 2u], ~name.y);
    }
}

struct NearestHit {
    distance: f32,
    name: vec2u, // All ones for a miss.
}

// Leaves the ray ready for the next solver.
fn take_nearest_hit(ray: u32) -> NearestHit {
    let distance = bitcast<f32>(~atomicExchange(&nearest_hits[3u * ray], 0u));
    let first = ~atomicExchange(&nearest_hits[3u * ray + 1u], 0u);
    return NearestHit(distance, vec2u(first, ~atomicExchange(&nearest_hits[3u * ray + 2u], 0u)));
}
