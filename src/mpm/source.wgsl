// What the particles of one object have in common, beside their material.
// @host
struct MpmSource {
    object: u32,
    color: u32,
    molten_color: u32,
    melting_point: f32, // K.
    latent_heat: f32, // Of melting, J/kg. Zero for what never melts.
    // An array in a uniform needs a stride that is a multiple of 16.
    spare: u32,
    spares: vec2u,
}

var<uniform> particle_sources: array<MpmSource, 128>;
