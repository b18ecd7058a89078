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
