/* Replaces an object that has an animation by one keyframed object for each rigid piece of its model. The largest
 * keeps the object's name, and the others are "name/node". Emitters share their output by volume. */
#include "scene/animation.h"

#include "geometry/pieces.h"
#include "world/puppet.h"

#include <stdio.h>
#include <string.h>

#define MAX_KEYS 4e6

typedef struct animated_piece {
    uint32_t node;
    hg_shape *shape;
    float volume;
    hg_key *keys; /* `key_count` of position, then of rotation, then of scale. */
} animated_piece;

typedef struct animated {
    hg_world *world;
    hg_object *object;
    const hg_rig *rig;
    const hg_rig_clip *clip;
    hg_mat4 axes;
    uint32_t key_count;
    hg_pieces cut;
    hg_bound_node *nodes;
    HG_ARRAY(animated_piece) pieces;
    hg_puppet *puppet;
} animated;

static bool is_amount(const char *name) { return strcmp(name, "power") == 0 || strcmp(name, "flow") == 0; }

static bool can_follow_animation(const hg_object *object) {
    double low[HG_PARAM_MAX_VALUES], flow[HG_PARAM_MAX_VALUES];
    hg_object_range(object, "flow", low, flow);
    return object->type == &hg_collider_type || hg_type_find_param(object->type, "power") >= 0 || flow[0] > 0;
}

/* From a node's frame to the world's. The object's own keyframes carry the whole model along. */
static hg_mat4 world_matrix(const animated *self, uint32_t node, double time) {
    const hg_entry *entry = (const hg_entry *)self->object;
    hg_mat4 placed = hg_mat4_from_pose(hg_entry_pose(self->world, entry, time), self->object->common.scale);
    return hg_mat4_mul(hg_mat4_mul(placed, self->axes),
                       hg_rig_matrix(self->rig, self->clip, node, time * self->object->common.animation.speed));
}

static hg_vec3 column(const hg_mat4 *m, size_t i) { return hg_v3(m->m[4 * i], m->m[4 * i + 1], m->m[4 * i + 2]); }

static void sample_keys(const animated *self, animated_piece *piece) {
    hg_mat4 undo_start = hg_mat4_inverse(world_matrix(self, piece->node, 0));
    for (size_t k = 0; k < self->key_count; k++) {
        double time = (double)k / self->world->settings->rate;
        hg_mat4 now = world_matrix(self, piece->node, time), change = hg_mat4_mul(now, undo_start);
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

static bool has_skin(const hg_rig *rig) {
    for (size_t i = 0; i < rig->parts.count; i++)
        if (rig->parts.items[i].bones.count) return true;
    return false;
}

static hg_status make_piece(animated *self, hg_piece *source) {
    hg_mat4 start = self->nodes[source->node].start;
    hg_vec3 *points = source->mesh.positions.items;
    for (size_t i = 0; i < source->mesh.positions.count; i++)
        points[i] = hg_sub(hg_mat4_project(start, points[i]), column(&start, 3));
    hg_shape_def def = hg_shape_def_default(source->mesh.indices.count ? HG_SHAPE_MESH : HG_SHAPE_HULL);
    def.points = points;
    def.point_count = (uint32_t)source->mesh.positions.count;
    def.indices = source->mesh.indices.items;
    def.triangle_count = (uint32_t)(source->mesh.indices.count / 3);
    animated_piece piece = {.node = source->node};
    hg_status status = hg_shape_create(&def, &piece.shape);
    if (status == HG_ERROR_INVALID) return HG_OK; /* A bone whose skin is flat adds nothing to its neighbours. */
    HG_TRY(status);
    /* A finger needs no finer a field than the body has. */
    float whole = hg_greatest(
        hg_mul(hg_bounds_size(hg_shape_get_bounds(self->object->common.shape)), self->object->common.scale));
    if (has_skin(self->rig) && def.kind == HG_SHAPE_MESH)
        hg_shape_coarsen(piece.shape, whole / hg_greatest(hg_bounds_size(hg_shape_get_bounds(piece.shape))));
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

static hg_status make_pieces(animated *self, bool hulls) {
    HG_TRY(hg_pieces_cut(self->rig, hulls, &self->cut));
    double key_count = ceil((double)self->object->common.animation.seconds * self->world->settings->rate) + 1;
    if (key_count * (double)self->cut.count > MAX_KEYS)
        return hg_fail(HG_ERROR_CAPACITY,
                       "its %zu pieces need more than 4 million keyframes: lower \"animation.seconds\"",
                       self->cut.count);
    self->key_count = (uint32_t)key_count;
    for (size_t i = 0; i < self->cut.count; i++) HG_TRY(make_piece(self, &self->cut.items[i]));
    hg_pieces_free(&self->cut);
    return HG_OK;
}

static hg_status create_piece(animated *self, const animated_piece *piece, hg_object_id *id) {
    const hg_object *object = self->object;
    char name[2048];
    snprintf(name, sizeof name, "%.512s/%.1024s", hg_object_name(object), self->rig->nodes.items[piece->node].name);
    HG_TRY(hg_object_create(self->world, object->type->name, id));
    (void)hg_object_set_text(self->world, *id, "name", name); /* Nodes that share a name keep the world's. */
    return hg_object_set_source(self->world, *id, object->file, object->line);
}

static hg_status place_pieces(animated *self, double *total_volume) {
    const animated_piece *largest = self->pieces.items, *end = largest + self->pieces.count;
    for (const animated_piece *piece = self->pieces.items; piece < end; piece++) {
        *total_volume += piece->volume;
        if (piece->volume > largest->volume) largest = piece;
    }
    for (const animated_piece *piece = self->pieces.items; piece < end; piece++) {
        hg_object_id id = self->object->id;
        if (piece != largest) HG_TRY(create_piece(self, piece, &id));
        if (piece != largest) HG_TRY(dress(self, id, piece, *total_volume));
        self->nodes[piece->node].piece = (int32_t)self->puppet->pieces.count;
        if (!hg_array_push(self->puppet->pieces, hg_entry_at(self->world, id.index))) return hg_fail_memory();
    }
    return dress(self, self->object->id, largest, *total_volume);
}

static hg_status load_clip(animated *self, hg_rig_loader *load, void *context) {
    const hg_object *object = self->object;
    const hg_shape_def *mesh = hg_shape_def_of(object->common.shape);
    if (!mesh->source) return hg_fail(HG_ERROR_INVALID, "an animation needs a shape from a mesh file");
    if (!can_follow_animation(object))
        return hg_fail(HG_ERROR_INVALID, "only colliders and emitters can follow an animation");
    self->axes = hg_file_axes(mesh->source_z_up, mesh->source_unit);
    HG_TRY(load(context, mesh->source, &self->rig));
    if (!self->rig) return HG_OK;
    hg_status found = hg_rig_find_clip(self->rig, object->common.animation.clip, &self->clip);
    if (found != HG_OK) return hg_fail(found, "%s: %s", mesh->source, hg_last_error());
    self->nodes = hg_alloc(self->rig->nodes.count, sizeof *self->nodes);
    if (!self->nodes) return hg_fail_memory();
    for (uint32_t i = 0; i < self->rig->nodes.count; i++)
        self->nodes[i] = (hg_bound_node){world_matrix(self, i, 0), -1};
    return HG_OK;
}

static hg_status replace(animated *self, hg_rig_loader *load, void *context, bool usually_hulls) {
    const hg_common *common = &self->object->common;
    HG_TRY(load_clip(self, load, context));
    if (!self->rig) return HG_OK;
    bool skinned = has_skin(self->rig);
    bool hulls =
        hg_object_stated(self->object, "animation.fit") ? common->animation.fit == HG_FIT_HULLS : usually_hulls;
    bool drawn = skinned && self->object->type == &hg_collider_type && !hg_object_stated(self->object, "repeat.count");
    double enclosed =
        hg_shape_open_edges(common->shape) ? INFINITY : hg_shape_mass(common->shape, common->scale).volume;
    HG_TRY(make_pieces(self, hulls));
    if (!self->pieces.count) return hg_fail(HG_ERROR_INVALID, "its model has no solid piece to move");

    hg_puppet *puppet = self->puppet = hg_alloc(1, sizeof *puppet);
    if (!puppet) return hg_fail_memory();
    double total_volume = 1e-30;
    HG_TRY(hg_scene_save_object(self->world, self->object->id, &puppet->source));
    HG_TRY(place_pieces(self, &total_volume));
    if (drawn) HG_TRY(hg_puppet_dress(puppet, self->rig, self->nodes));
    puppet->unshared = skinned ? (float)fmin(enclosed / total_volume, 1) : 1;
    puppet->head = (hg_entry *)self->object;
    for (size_t i = 0; i < puppet->pieces.count; i++) puppet->pieces.items[i]->puppet = puppet;
    self->puppet = NULL;
    return HG_OK;
}

hg_status hg_scene_animate(hg_world *world, hg_rig_loader *load, void *context, bool usually_hulls) {
    for (size_t slot = HG_FIRST_OBJECT_SLOT; slot < world->slots.count; slot++) {
        animated self = {.world = world, .object = world->slots.items[slot]};
        if (!self.object || !self.object->common.animation.clip) continue;
        hg_status status = hg_object_blame(self.object, replace(&self, load, context, usually_hulls));
        for (size_t i = 0; i < self.pieces.count; i++) {
            hg_shape_release(self.pieces.items[i].shape);
            hg_free(self.pieces.items[i].keys);
        }
        hg_free(self.pieces.items);
        hg_free(self.nodes);
        hg_pieces_free(&self.cut);
        hg_puppet_dissolve(self.puppet);
        HG_TRY(status);
    }
    return HG_OK;
}
