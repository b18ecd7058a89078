/* Tearing. A body parts along a plane through its most stretched cube, across the stretch. Each side becomes a body
 * with a closed skin of its own, on the same lattice, so its nodes go on exactly as they were. */
#include "jelly/jelly.h"

#include <string.h>

#define LEAST_PIECE 10.0f /* Cells³. */

static float side_of(hg_vec4 plane, hg_vec3 point) { return hg_dot(hg_xyz(plane), point) - plane.w; }

/* In cells³. */
static float volume_behind(const hg_mould *mould, hg_vec4 plane) {
    float volume = 0;
    for (uint32_t n = 0; n < mould->cage.node_count; n++) {
        float depth = -side_of(plane, mould->cage.nodes[n]) / mould->cage.cell;
        volume += hg_mould_mass(mould, n) * HG_CLAMP(depth + 0.5f, 0, 1);
    }
    return volume;
}

static hg_vec4 flipped(hg_vec4 plane) { return hg_v4(hg_scale(hg_xyz(plane), -1), -plane.w); }

/* Leaves the greater side behind the plane, and moves it inwards until the lesser is big enough to have a cage. */
static bool choose_plane(const hg_mould *mould, hg_jelly_tear tear, hg_vec4 *plane) {
    const hg_cage *cage = &mould->cage;
    uint32_t x = tear.direction % 3, y = tear.direction / 3 % 3, z = tear.direction / 9;
    hg_vec3 normal = hg_normalize(hg_v3((float)x - 1, (float)y - 1, (float)z - 1));
    hg_vec3 centre = hg_madd(cage->nodes[cage->cubes[tear.cube].nodes[0]], hg_splat(0.5f), cage->cell);
    *plane = hg_v4(normal, hg_dot(normal, centre));
    if (volume_behind(mould, *plane) < volume_behind(mould, flipped(*plane))) *plane = flipped(*plane);
    for (int i = 0; i < 16 && volume_behind(mould, flipped(*plane)) < LEAST_PIECE; i++) plane->w -= 0.25f * cage->cell;
    return fminf(volume_behind(mould, *plane), volume_behind(mould, flipped(*plane))) >= LEAST_PIECE;
}

/* The object's shape, less a block beyond each cut. */
static hg_status carve(const hg_jelly_body *piece, hg_shape **shape) {
    const hg_common *common = &piece->object->common;
    hg_bounds bounds = hg_bounds_transform(hg_shape_get_bounds(common->shape), HG_POSE_IDENTITY, common->scale);
    float side = 2 * hg_length(hg_bounds_size(bounds));
    hg_shape_def block_def = hg_shape_def_default(HG_SHAPE_BOX);
    block_def.dimensions = hg_splat(side);
    hg_shape *block;
    HG_TRY(hg_shape_create(&block_def, &block));

    hg_shape_part parts[1 + HG_JELLY_MAX_CUTS] = {
        {.shape = common->shape, .pose = HG_POSE_IDENTITY, .scale = common->scale}};
    for (uint32_t i = 0; i < piece->cut_count; i++) {
        hg_vec3 normal = hg_xyz(piece->cuts[i]), centre = hg_bounds_centre(bounds);
        hg_pose pose = {hg_madd(centre, normal, side / 2 - side_of(piece->cuts[i], centre)),
                        hg_quat_between(hg_v3(0, 1, 0), normal)};
        parts[1 + i] = (hg_shape_part){.shape = block, .pose = pose, .scale = hg_splat(1), .subtract = 1};
    }
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_BLEND);
    def.parts = parts;
    def.part_count = 1 + piece->cut_count;
    def.smoothing = 0.3f * piece->mould->cage.cell;
    hg_status status = hg_shape_create(&def, shape);
    hg_shape_release(block);
    return status;
}

/* Turns a copy of the whole body into the piece behind the plane. */
static hg_status make_piece(hg_jelly *jelly, hg_jelly_body *piece, hg_vec4 plane) {
    const hg_mould *whole = piece->mould;
    piece->cuts[piece->cut_count++] = plane;
    hg_shape *shape;
    HG_TRY(carve(piece, &shape));
    hg_recipe recipe = whole->recipe;
    float share = hg_shape_mass(shape, hg_splat(1)).area / hg_shape_mass(whole->shape, recipe.scale).area;
    /* This happens in the middle of play, so the new skins are made coarser, and sooner. */
    recipe.triangles = (uint32_t)fmaxf(share * fminf((float)recipe.triangles, 48000), 300);
    recipe.scale = hg_splat(1);
    if (piece->limp) recipe.face_scale = 0;
    hg_status status = hg_mould_create(shape, &recipe, whole, &piece->mould);
    hg_shape_release(shape);
    HG_TRY(status);
    piece->origin = HG_JELLY_TORN;
    piece->old_mould = whole;
    if (hg_array_push(jelly->moulds, piece->mould)) return HG_OK;
    hg_mould_destroy(piece->mould);
    return hg_fail_memory();
}

hg_status hg_jelly_tear_body(hg_jelly *jelly, hg_jelly_tear tear) {
    if (tear.body >= jelly->bodies.count || jelly->bodies.count >= HG_JELLY_MAX_BODIES ||
        jelly->tears.count >= HG_JELLY_MAX_TEARS)
        return HG_OK;
    hg_jelly_body greater = jelly->bodies.items[tear.body], lesser = greater;
    hg_vec4 plane;
    if (tear.cube >= greater.mould->cage.cube_count || greater.cut_count == HG_JELLY_MAX_CUTS ||
        !choose_plane(greater.mould, tear, &plane))
        return HG_OK;
    lesser.limp = true;
    hg_status status = make_piece(jelly, &greater, plane);
    if (status == HG_OK) status = make_piece(jelly, &lesser, flipped(plane));
    if (status == HG_ERROR_MEMORY) return status;
    if (status != HG_OK) return HG_OK; /* One side would be too thin for a cage, so it holds. */

    if (!hg_array_reserve(jelly->bodies, jelly->bodies.count + 1)) return hg_fail_memory();
    if (!hg_array_push(jelly->tears, tear)) return hg_fail_memory();
    hg_jelly_body *place = jelly->bodies.items + tear.body;
    memmove(place + 1, place, (jelly->bodies.count++ - tear.body) * sizeof *place);
    place[0] = greater;
    place[1] = lesser;
    jelly->needs_layout = true;
    return HG_OK;
}
