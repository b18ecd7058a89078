// White water: a foaming particle is drawn with a cloud of specks, far smaller than itself. They are splatted as grains,
// so those in the air are lit as mist, and those under the surface are seen through it as bubbles.
#include "render/particles.wgsl"

// @host
struct Spray {
    size: f32, // The radius of a speck, in those of a particle.
    most: f32, // Specks for a particle that is all foam.
}

var<uniform> spray: Spray;

override LOOKS: bool = false; // The second sweep.

// In seconds. Specks trail along the velocity by as much as this.
const TRAIL = 0.008;

@compute @workgroup_size(64)
fn splat_spray(@builtin(global_invocation_id) id: vec3u) {
    let share = share_of(flat_thread(id, 64u));
    let particle = share.particle;
    if (particle.kind != PARTICLE_WATER || particle.radius <= 0.0) {
        return;
    }
    let alone = smoothstep(0.15, 0.9, solitude(particle));
    let airy = smoothstep(0.0, 0.3, solitude(particle));
    let foam = saturate(max(1.3 * particle.value - 0.03, 0.25 * alone * alone * saturate(length(particle.velocity))));
    let count = spray.most * foam * select(0.55 - 0.15 * airy, 0.12, is_buried(particle)) - stray(share.seed).w;
    // A streak covers no more than its speck would.
    let thinning = inverseSqrt(1.0 + min(airy * length(particle.velocity) / STREAK_SPEED, LONGEST_STREAK));
    for (var k = share.part; f32(k) < count; k += batch.parts) {
        let seed = scramble(particle.id * 0x85ebca6bu + k);
        let draw = stray(seed);
        let trail = TRAIL * stray(scramble(~seed)).x * particle.velocity;
        var centre = particle.position + (draw.xyz * mix(3.2, 8.0, alone) + vec3f(0.0, 0.6, 0.0)) * particle.radius + alone * trail;
        centre.y = select(centre.y, abs(centre.y), stage_has(HAS_FLOOR));
        if (fluid_walls.present != 0u) {
            // Folded back inside, bubbles against a wall are seen through the water.
            let inset = vec3f(particle.radius, 0.0, particle.radius);
            centre = fluid_walls.low + inset + abs(centre - fluid_walls.low - inset);
            centre = fluid_walls.high - inset - abs(fluid_walls.high - inset - centre);
        }
        // The last speck shrinks away as the foam fades.
        let radius = spray.size * particle.radius * (0.5 + draw.w * draw.w) * saturate(count - f32(k));
        let ball = streak_at(centre, radius * thinning, airy * particle.velocity, vec2i(0));
        if (LOOKS) {
            draw_look(ball, LOOK_MIST, vec3f(0.97, 0.99, 1.0), 0.0);
        } else {
            draw_depth(ball);
        }
    }
}
