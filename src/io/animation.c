/* Replaces an object that has an animation by one keyframed object for each rigid piece of its model. The largest
 * keeps the object's name, and the others are "name/node". Emitters share their output by volume. */
#include "io/file.h"
#include "io/load.h"
#include "io/rig.h"
#include "world/world.h"

#include <assimp/scene.h>
#include <string.h>

typedef struct animated_piece {
    const hg_rig_piece *source;
    hg_shape *shape;
    float volume;
    hg_key *keys; /* `key_count` of position, then of rotation, then of scale. */
} animated_piece;

typedef struct animated {
    hg_world *world;
    hg_object *object;
    hg_rig rig;
    hg_mat4 axes;
    uint32_t key_count;
    HG_ARRAY(animated_piece) pieces;
} animated;

static bool is_amount(const char *name) { return strcmp(name, "power") == 0 || strcmp(name, "flow") == 0; }

static bool can_follow_animation(const hg_object *object) {
    double low[HG_PARAM_MAX_VALUES], flow[HG_PARAM_MAX_VALUES];
    hg_object_range(object, "flow", low, flow);
    return object->type == &hg_collider_type || hg_type_find_param(object->type, "power") >= 0 || flow[0] > 0;
}

/* From a piece's frame to the world's. The object's own keyframes carry the whole model along. */
static hg_mat4 world_matrix(const animated *self, const hg_rig_piece *piece, double time) {
    const hg_entry *entry = (const hg_entry *)self->object;
    hg_mat4 placed = hg_mat4_from_pose(hg_entry_pose(self->world, entry, time), self->object->common.scale);
    return hg_mat4_mul(hg_mat4_mul(placed, self->axes),
                       hg_rig_matrix(&self->rig, piece, time * self->object->common.animation.speed));
}

static hg_vec3 column(const hg_mat4 *m, size_t i) { return hg_v3(m->m[4 * i], m->m[4 * i + 1], m->m[4 * i + 2]); }

static void sample_keys(const animated *self, animated_piece *piece) {
    hg_mat4 undo_start = hg_mat4_inverse(world_matrix(self, piece->source, 0));
    for (size_t k = 0; k < self->key_count; k++) {
        double time = (double)k / self->world->settings->rate;
        hg_mat4 now = world_matrix(self, piece->source, time), change = hg_mat4_mul(now, undo_start);
        hg_vec3 x = column(&change, 0), y = column(&change, 1), position = column(&now, 3);
        hg_quat first = hg_quat_between(hg_v3(1, 0, 0), hg_normalize(x));
        hg_vec3 up = hg_unrotate(first, y);
        hg_quat q = hg_quat_mul(first, hg_quat_exp(hg_v3(atan2f(up.z, up.y), 0, 0)));
        double scale = fmax(cbrtf(fabsf(hg_dot(hg_cross(x, y), column(&change, 2)))), 1e-3);
        scale = round(scale * 1e3) / 1e3; /* So that rounding errors do not count as a change. */
        piece->keys[k] = (hg_key){time, {position.x, position.y, position.z}};
        piece->keys[k + self->key_count] = (hg_key){time, {q.x, q.y, q.z, q.w}};
        piece->keys[k + 2 * (size_t)self->key_count] = (hg_key){time, {scale, scale, scale}};
    }
}

static hg_status make_piece(animated *self, hg_rig_piece *source) {
    hg_mat4 start = world_matrix(self, source, 0);
    for (size_t i = 0; i < source->model.points.count; i++)
        source->model.points.items[i] =
            hg_sub(hg_mat4_project(start, source->model.points.items[i]), column(&start, 3));
    hg_shape_def def = hg_model_shape_def(&source->model);
    if (!def.triangle_count) def.kind = HG_SHAPE_HULL;
    animated_piece piece = {.source = source};
    hg_status status = hg_shape_create(&def, &piece.shape);
    if (status == HG_ERROR_INVALID) return HG_OK; /* A bone whose skin is flat adds nothing to its neighbours. */
    HG_TRY(status);
    piece.volume = hg_shape_mass(piece.shape, hg_splat(1)).volume;
    piece.keys = hg_alloc(3 * (size_t)self->key_count, sizeof *piece.keys);
    if (piece.keys) sample_keys(self, &piece);
    if (piece.keys && hg_array_push(self->pieces, piece)) return HG_OK;
    hg_shape_release(piece.shape);
    hg_free(piece.keys);
    return hg_fail_memory();
}

/* Gives `to` the original's value of one parameter, or its share of it. `to` may be the original. */
static hg_status copy_param(const animated *self, hg_object_id to, uint32_t index, double share) {
    const hg_object *from = self->object;
    const hg_param *param = hg_type_param(from->type, index);
    const hg_track *track = hg_object_track(from, index);
    double values[HG_PARAM_MAX_VALUES];
    if (param->kind == HG_PARAM_TEXT) {
        const char *text;
        HG_TRY(hg_object_get_text(self->world, from->id, param->name, &text));
        return hg_object_set_text(self->world, to, param->name, text);
    }
    if (!track || !track->keys) {
        hg_param_load(param, hg_object_base(from, index), values);
        values[0] *= share;
        return hg_object_set(self->world, to, param->name, values, hg_param_value_count(param));
    }
    hg_key *keys = hg_duplicate(track->keys, track->key_count * sizeof *keys);
    if (!keys) return hg_fail_memory();
    for (uint32_t k = 0; k < track->key_count; k++) keys[k].values[0] *= share;
    hg_status status = hg_object_set_keys(self->world, to, param->name, keys, track->key_count);
    hg_free(keys);
    return status;
}

static hg_status dress(const animated *self, hg_object_id id, const animated_piece *piece, double total_volume) {
    static const char *const keyed[] = {"position", "rotation", "scale"};
    const hg_type *type = self->object->type;
    for (uint32_t i = 0; i < hg_type_param_count(type); i++) {
        const hg_param *param = hg_type_param(type, i);
        if (is_amount(param->name))
            HG_TRY(copy_param(self, id, i, piece->volume / total_volume));
        else if (hg_object_stated(self->object, param->name) && param->kind != HG_PARAM_SHAPE &&
                 strcmp(param->name, "name") != 0)
            HG_TRY(copy_param(self, id, i, 1));
    }
    HG_TRY(hg_object_set_shape(self->world, id, piece->shape));
    HG_TRY(hg_object_set_text(self->world, id, "animation.clip", ""));
    /* The keyframes hold these already. */
    HG_TRY(hg_object_set_number(self->world, id, "angles", 0));
    if (type == &hg_collider_type) HG_TRY(hg_object_set_number(self->world, id, "velocity", 0));
    if (type == &hg_collider_type) HG_TRY(hg_object_set_number(self->world, id, "spin", 0));
    for (size_t i = 0; i < HG_COUNT(keyed); i++)
        HG_TRY(hg_object_set_keys(self->world, id, keyed[i], piece->keys + i * self->key_count, self->key_count));
    return HG_OK;
}

static hg_status replace(animated *self, const char *scene) {
    const hg_object *object = self->object;
    const hg_shape_def *mesh = hg_shape_def_of(object->common.shape);
    if (!mesh->source) return hg_fail(HG_ERROR_INVALID, "an animation needs a shape from a mesh file");
    if (!can_follow_animation(object))
        return hg_fail(HG_ERROR_INVALID, "only colliders and emitters can follow an animation");
    char path[HG_PATH_SIZE];
    hg_path_resolve(scene, mesh->source, path);
    self->axes = hg_model_axes(mesh->source_z_up, mesh->source_unit);
    HG_TRY(hg_rig_load(path, object->common.animation.clip, &self->rig));
    double key_count = ceil((double)object->common.animation.seconds * self->world->settings->rate) + 1;
    if (key_count * (double)self->rig.pieces.count > 4e6)
        return hg_fail(HG_ERROR_CAPACITY,
                       "its %zu pieces need more than 4 million keyframes: lower \"animation.seconds\"",
                       self->rig.pieces.count);
    self->key_count = (uint32_t)key_count;
    for (size_t i = 0; i < self->rig.pieces.count; i++) HG_TRY(make_piece(self, &self->rig.pieces.items[i]));
    if (!self->pieces.count) return hg_fail(HG_ERROR_INVALID, "%s has no solid piece to move", path);

    const animated_piece *largest = self->pieces.items, *end = largest + self->pieces.count;
    double total_volume = 1e-30;
    for (const animated_piece *piece = self->pieces.items; piece < end; piece++) {
        total_volume += piece->volume;
        if (piece->volume > largest->volume) largest = piece;
    }
    for (const animated_piece *piece = self->pieces.items; piece < end; piece++) {
        if (piece == largest) continue;
        hg_object_id id;
        char name[2048];
        snprintf(name, sizeof name, "%.512s/%s", hg_object_name(object), piece->source->node->mName.data);
        HG_TRY(hg_object_create(self->world, object->type->name, &id));
        HG_TRY(hg_object_set_source(self->world, id, object->file, object->line));
        (void)hg_object_set_text(self->world, id, "name", name); /* Nodes that share a name keep the world's. */
        HG_TRY(dress(self, id, piece, total_volume));
    }
    return dress(self, object->id, largest, total_volume);
}

hg_status hg_load_animations(hg_world *world, const char *scene) {
    for (size_t slot = HG_FIRST_OBJECT_SLOT; slot < world->slots.count; slot++) {
        animated self = {.world = world, .object = world->slots.items[slot]};
        if (!self.object || !self.object->common.animation.clip) continue;
        hg_status status = hg_object_blame(self.object, replace(&self, scene ? scene : ""));
        for (size_t i = 0; i < self.pieces.count; i++) {
            hg_shape_release(self.pieces.items[i].shape);
            hg_free(self.pieces.items[i].keys);
        }
        hg_free(self.pieces.items);
        hg_rig_free(&self.rig);
        HG_TRY(status);
    }
    return HG_OK;
}
