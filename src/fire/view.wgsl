// Copies the gas into the tiles of the volume view (exchange/volume.h).
#include "fire/blur.wgsl"
#include "fire/gas.wgsl"

override WITH_FLOW: bool = false;

// @host
struct FireAtlas {
    tiles: vec3u,
}

var<uniform> atlas: FireAtlas;
var view_state: texture_storage_3d<rgba16float, write>;
var view_smooth: texture_storage_3d<rgba16float, write>;
var view_flow: texture_storage_3d<rgba16float, write>;

// g/m³.
fn soot_density(place: u32) -> f32 {
    return gas_extras[place].x * 1e3 * FIRE_MOLES * fuel.soot_mass;
}

@compute @workgroup_size(256)
fn start_smoothing(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let slot = bricks[flat_group(group)].slot;
    for (var index = thread; slot != 0u && index < 512u; index += 256u) {
        let place = 512u * slot + index;
        set_halves(0u, place, vec4f(field(WARMTH, place), min(soot_density(place), 6e4), 0.0, 0.0));
    }
}

@compute @workgroup_size(256)
fn fill_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    let tile = vec3u(slot - 1u, (slot - 1u) / atlas.tiles.x, (slot - 1u) / (atlas.tiles.x * atlas.tiles.y)) % atlas.tiles;
    let lowest = select(-1, 0, bricks[brick].links[10] == FIRE_GROUND_SLOT);
    for (var i = thread; i < 1000u; i += 256u) {
        let within = vec3u(i, i / 10u, i / 100u) % 10u;
        let cell = max(vec3i(within) - 1, vec3i(-1, lowest, -1));
        let place = place_near(brick, cell);
        let gas = load_gas(place);
        let smoothed = halves(blur.plane, place);
        let texel = 10u * tile + within;
        let state = vec4f(FIRE_AMBIENT + field(WARMTH, place), field(GLOW, place), soot_density(place), min(equivalence_ratio(gas), 100.0));
        textureStore(view_state, texel, clamp(state, vec4f(0.0), vec4f(6e4)));
        textureStore(view_smooth, texel, vec4f(FIRE_AMBIENT + smoothed.x, smoothed.y, gas.steam * FIRE_MOLES * STEAM_MASS, gas.moles.x));
        if (WITH_FLOW) {
            let above = vec3u(place_near(brick, cell + axis_step(0u)), place_near(brick, cell + axis_step(1u)), place_near(brick, cell + axis_step(2u)));
            let centred = grid.wind + 0.5 * (lower_faces(place) + upper_faces(above));
            textureStore(view_flow, texel, vec4f(centred, clamp(pressure[place], -6e4, 6e4)));
        }
    }
}
