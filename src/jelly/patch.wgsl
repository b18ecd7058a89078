// What patches of skin know of each other, which is made anew for every substep. It lies in a texture, a column of
// texels for each, in the order of `clustered`: neighbouring threads then read whole texels that are side by side.
#include "jelly/state.wgsl"

// @host
const JELLY_PATCH_TEXELS = 6u;
// @host
const JELLY_PATCH_ROW = 4096u; // Patches across the texture.

var patches: texture_2d<u32>;
var patches_out: texture_storage_2d<rgba32uint, write>;

struct Patch {
    position: vec3f,
    next: u32, // In its list of the spatial hash.
    normal: vec3f,
    body: u32, // Plus INNER for a cube with no skin.
    velocity: vec3f,
    cover: f32, // How many layers of other skin it met in the last substep.
    shear: vec3f, // How far it has slid over other jelly without slipping.
    cube: u32,
    area: f32,
    lightness: f32,
    cell: f32,
    flatness: f32,
    friction: f32,
    depth: f32,
}

fn patch_texel(index: u32, row: u32) -> vec2u {
    return vec2u(index % JELLY_PATCH_ROW, index / JELLY_PATCH_ROW * JELLY_PATCH_TEXELS + row);
}

// Texels whose fields go unused are not read.
fn patch_at(index: u32) -> Patch {
    var words: array<vec4u, JELLY_PATCH_TEXELS>;
    var reals: array<vec4f, JELLY_PATCH_TEXELS>;
    /* unroll */ for (var row = 0u; row < JELLY_PATCH_TEXELS; row++) {
        words[row] = textureLoad(patches, patch_texel(index, row), 0);
        reals[row] = bitcast<vec4f>(words[row]);
    }
    return Patch(reals[0].xyz, words[0].w, reals[1].xyz, words[1].w, reals[2].xyz, reals[2].w, reals[3].xyz, words[3].w,
        reals[4].x, reals[4].y, reals[4].z, reals[4].w, reals[5].x, reals[5].y);
}

// The last two texels change only with a search.
fn store_patch(index: u32, p: Patch) {
    textureStore(patches_out, patch_texel(index, 0u), vec4u(bitcast<vec3u>(p.position), p.next));
    textureStore(patches_out, patch_texel(index, 1u), vec4u(bitcast<vec3u>(p.normal), p.body));
    textureStore(patches_out, patch_texel(index, 2u), bitcast<vec4u>(vec4f(p.velocity, p.cover)));
    textureStore(patches_out, patch_texel(index, 3u), vec4u(bitcast<vec3u>(p.shear), p.cube));
    if (substep.searching != 0u) {
        textureStore(patches_out, patch_texel(index, 4u), bitcast<vec4u>(vec4f(p.area, p.lightness, p.cell, p.flatness)));
        textureStore(patches_out, patch_texel(index, 5u), bitcast<vec4u>(vec4f(p.friction, p.depth, 0.0, 0.0)));
    }
}
