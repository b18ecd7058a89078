// The records that solvers write for the renderer and the exporters. All are in world space.

// @host
struct ViewVertex {
    position: vec3f,
    color: u32, // pack4x8unorm; multiplies the material's. Alpha is opacity.
    normal: vec3f,
    heat: u32, // pack2x16float of temperature in K, or 0, and charring from 0 to 1.
    rest: vec3f, // Where it began, so that textures stay on it.
    foam: f32,
}

// @host
struct ViewInstance {
    position: vec3f, // Of the shape's origin.
    heat: u32, // As for a vertex.
    rotation: vec4f,
    scale: vec3f, // Zero hides it.
    color: u32,
}

// @host
const PARTICLE_WATER = 0u;
// @host
const PARTICLE_GOO = 1u;
// @host
const PARTICLE_SAND = 2u;
// @host
const PARTICLE_SNOW = 3u;
// @host
const PARTICLE_SPARK = 4u;
// @host
const PARTICLE_BEAD = 5u; // A plain ball: spray, or a particle shown for inspection.

// @host
struct ViewParticle {
    position: vec3f,
    radius: f32, // Of a ball of its volume. Zero hides it.
    velocity: vec3f,
    id: u32, // Stable for its life.
    // pack4x8unorm of the square root of linear colour. Alpha is 1 at a plain surface, and falls as the particle stands
    // more alone; but it is exactly 0 where others hide it from every side.
    color: u32,
    kind: u32,
    object: u32,
    value: f32, // Foam from 0 to 1; for a spark, temperature in K.
}

// @host
struct ViewLine {
    start: vec3f,
    color: u32,
    end: vec3f,
    width: f32, // In metres; zero for a hairline.
}
