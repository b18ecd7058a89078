/* Bodies and colliders as one animated glTF 2.0: a mesh for each shape, and a node for each copy. */
#include "io/output.h"
#include "world/world.h"

#include <string.h>

enum { FLOAT = 5126, UNSIGNED_INT = 5125, VERTICES = 34962, INDICES = 34963 };

/* A record holds each view as this, then its instances. */
typedef struct view_record {
    uint32_t object, count;
    uint64_t shape;
} view_record;

static hg_status record_poses(const hg_export *settings, const hg_frame *frame, hg_text *record) {
    (void)settings;
    hg_text_append(record, (const char *)&(view_record){0}, sizeof(view_record)); /* So that no record is empty. */
    for (const hg_frame_instances *each = frame->instances.items;
         each && each < frame->instances.items + frame->instances.count; each++) {
        view_record head = {each->view.object->id.index, each->instances.count, hg_shape_hash(each->view.shape)};
        hg_text_append(record, (const char *)&head, sizeof head);
        hg_text_append(record, each->instances.data, head.count * sizeof(wgsl_view_instance));
    }
    return HG_OK;
}

/* The arrays of the JSON, without their brackets, and the binary chunk. */
typedef struct document {
    hg_text nodes, roots, meshes, materials, accessors, buffer_views, samplers, channels, binary;
    uint32_t node_count, mesh_count, accessor_count, sampler_count;
    HG_ARRAY(hg_text) frames;
    uint32_t times; /* The accessor that all samplers share. */
    double fps;
} document;

static uint32_t add_accessor(document *out, const void *data, size_t count, size_t width, int component, int target,
                             const hg_bounds *range) {
    static const char *const types[] = {NULL, "SCALAR", NULL, "VEC3", "VEC4"};
    hg_put_key(&out->buffer_views, NULL);
    hg_text_print(&out->buffer_views, "{\"buffer\": 0, \"byteOffset\": %zu, \"byteLength\": %zu", out->binary.length,
                  4 * width * count);
    if (target) hg_put_number(&out->buffer_views, "target", target);
    hg_text_add(&out->buffer_views, "}");
    hg_text_append(&out->binary, data, 4 * width * count);
    hg_put_key(&out->accessors, NULL);
    hg_text_print(&out->accessors, "{\"bufferView\": %u, \"componentType\": %d, \"count\": %zu, \"type\": \"%s\"",
                  out->accessor_count, component, count, types[width]);
    for (int end = 0; range && end < 2; end++) {
        hg_put_open(&out->accessors, end ? "max" : "min", '[');
        for (int axis = 0; axis < (int)width; axis++)
            hg_put_number(&out->accessors, NULL, hg_axis(end ? range->max : range->min, axis));
        hg_text_add(&out->accessors, "]");
    }
    hg_text_add(&out->accessors, "}");
    return out->accessor_count++;
}

static hg_status add_mesh(document *out, const hg_instance_view *view) {
    const hg_mesh *mesh = hg_shape_surface(view->shape);
    hg_vec3 *normals = mesh ? hg_duplicate(mesh->normals, mesh->vertex_count * sizeof *normals) : NULL;
    if (!normals) return hg_fail_memory();
    hg_bounds range = HG_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        range = hg_bounds_add(range, mesh->positions[i]);
        normals[i] = hg_length(normals[i]) > 0 ? hg_normalize(normals[i]) : hg_v3(0, 1, 0);
    }
    uint32_t first = add_accessor(out, mesh->positions, mesh->vertex_count, 3, FLOAT, VERTICES, &range);
    add_accessor(out, normals, mesh->vertex_count, 3, FLOAT, VERTICES, NULL);
    add_accessor(out, mesh->indices, 3 * (size_t)mesh->triangle_count, 1, UNSIGNED_INT, INDICES, NULL);
    hg_free(normals);
    hg_put_key(&out->meshes, NULL);
    hg_text_print(
        &out->meshes,
        "{\"primitives\": [{\"attributes\": {\"POSITION\": %u, \"NORMAL\": %u}, \"indices\": %u, \"material\": %u}]}",
        first, first + 1, first + 2, out->mesh_count++);
    const hg_material *look = &view->material;
    hg_put_key(&out->materials, NULL);
    hg_text_print(&out->materials,
                  "{\"pbrMetallicRoughness\": {\"baseColorFactor\": [%g, %g, %g, 1], \"metallicFactor\": %g, "
                  "\"roughnessFactor\": %g}}",
                  look->color.x, look->color.y, look->color.z, look->metallic, look->roughness);
    return HG_OK;
}

/* The instances of a view in one frame's record. `skipped` counts the views before it of the same object and shape. */
static const wgsl_view_instance *find_instances(const hg_text *record, view_record wanted, uint32_t skipped,
                                                size_t *cursor, uint32_t *count) {
    for (size_t at = skipped ? 0 : *cursor, lap = 0; lap < 2; at = 0, lap++) {
        uint32_t seen = 0;
        for (view_record head; record->length - at >= sizeof head; at += head.count * sizeof(wgsl_view_instance)) {
            memcpy(&head, record->data + at, sizeof head);
            at += sizeof head;
            if (head.count > (record->length - at) / sizeof(wgsl_view_instance)) break;
            if (head.object != wanted.object || head.shape != wanted.shape || seen++ < skipped) continue;
            *count = head.count;
            *cursor = at + head.count * sizeof(wgsl_view_instance);
            return (const void *)(record->data + at);
        }
    }
    *count = 0;
    return NULL;
}

/* Gives the open node a property from its first value, and a channel if that ever changes. */
static void add_property(document *out, const char *path, const float *values, size_t width) {
    hg_put_open(&out->nodes, path, '[');
    for (size_t i = 0; i < width; i++) hg_put_number(&out->nodes, NULL, values[i]);
    hg_text_add(&out->nodes, "]");
    size_t frames = out->frames.count, bytes = width * sizeof *values;
    if (memcmp((const void *)values, (const void *)(values + width), (frames - 1) * bytes) == 0) return;
    hg_put_key(&out->samplers, NULL);
    hg_text_print(&out->samplers, "{\"input\": %u, \"output\": %u}", out->times,
                  add_accessor(out, values, frames, width, FLOAT, 0, NULL));
    hg_put_key(&out->channels, NULL);
    hg_text_print(&out->channels, "{\"sampler\": %u, \"target\": {\"node\": %u, \"path\": \"%s\"}}",
                  out->sampler_count++, out->node_count, path);
}

/* One view's instances in every frame, and room for one node's channels. */
typedef struct tracks {
    const wgsl_view_instance **instances;
    uint32_t *counts;
    size_t *cursors;
    hg_vec3 *positions, *scales;
    hg_quat *rotations;
} tracks;

static void add_node(document *out, const tracks *track, const hg_object *object, uint32_t copy, bool numbered) {
    for (size_t f = 0; f < out->frames.count; f++) {
        wgsl_view_instance instance = copy < track->counts[f] ? track->instances[f][copy] : (wgsl_view_instance){0};
        hg_quat q = hg_quat_normalize(instance.rotation), before = f ? track->rotations[f - 1] : q;
        bool far_side = hg_dot(hg_xyz(q), hg_xyz(before)) + q.w * before.w < 0;
        track->positions[f] = hg_finite3(instance.position) ? instance.position : hg_splat(0);
        track->rotations[f] = far_side ? (hg_quat){-q.x, -q.y, -q.z, -q.w} : q;
        track->scales[f] = instance.scale;
    }
    char name[300];
    snprintf(name, sizeof name, numbered ? "%.250s.%u" : "%.250s", hg_object_name(object), copy);
    hg_put_open(&out->nodes, NULL, '{');
    hg_put_string(&out->nodes, "name", name);
    hg_put_number(&out->nodes, "mesh", out->mesh_count - 1);
    add_property(out, "translation", &track->positions->x, 3);
    add_property(out, "rotation", &track->rotations->x, 4);
    add_property(out, "scale", &track->scales->x, 3);
    hg_text_add(&out->nodes, "}");
    hg_put_number(&out->roots, NULL, out->node_count++);
}

static hg_status add_views(document *out, const hg_views *views, hg_arena *arena) {
    size_t frames = out->frames.count;
    tracks track = {hg_arena_alloc(arena, frames, sizeof(void *)),  hg_arena_alloc(arena, frames, sizeof(uint32_t)),
                    hg_arena_alloc(arena, frames, sizeof(size_t)),  hg_arena_alloc(arena, frames, sizeof(hg_vec3)),
                    hg_arena_alloc(arena, frames, sizeof(hg_vec3)), hg_arena_alloc(arena, frames, sizeof(hg_quat))};
    float *times = hg_arena_alloc(arena, frames, sizeof *times);
    if (!track.instances || !track.counts || !track.cursors || !track.positions || !track.scales || !track.rotations ||
        !times)
        return hg_fail_memory();
    for (size_t f = 0; f < frames; f++) times[f] = (float)((double)(f + 1) / out->fps);
    out->times =
        add_accessor(out, times, frames, 1, FLOAT, 0, &(hg_bounds){hg_splat(times[0]), hg_splat(times[frames - 1])});
    for (const hg_instance_view *view = views->instances.items;
         view && view < views->instances.items + views->instances.count; view++) {
        if (!view->object) continue;
        uint32_t most = 0, skipped = 0;
        for (const hg_instance_view *before = view;
             before > views->instances.items && before[-1].object == view->object; before--)
            skipped += hg_shape_hash(before[-1].shape) == hg_shape_hash(view->shape);
        for (size_t f = 0; f < frames; f++) {
            track.instances[f] = find_instances(&out->frames.items[f],
                                                (view_record){view->object->id.index, 0, hg_shape_hash(view->shape)},
                                                skipped, &track.cursors[f], &track.counts[f]);
            most = HG_MAX(most, track.counts[f]);
        }
        if (most) HG_TRY(add_mesh(out, view));
        for (uint32_t copy = 0; copy < most; copy++) add_node(out, &track, view->object, copy, most > 1);
    }
    return HG_OK;
}

/* glTF forbids empty arrays. */
static void put_array(hg_text *json, const char *key, const hg_text *members) {
    json->failed |= members->failed;
    if (!members->length) return;
    hg_put_open(json, key, '[');
    hg_text_append(json, members->data, members->length);
    hg_text_add(json, "]");
}

static void put_document(hg_text *json, const document *out, const char *binary_name) {
    hg_text_add(json,
                "{\"asset\": {\"version\": \"2.0\", \"generator\": \"Hearthglass\"}, \"scene\": 0, \"scenes\": [{");
    put_array(json, "nodes", &out->roots);
    hg_text_add(json, "}]");
    put_array(json, "nodes", &out->nodes);
    put_array(json, "meshes", &out->meshes);
    put_array(json, "materials", &out->materials);
    put_array(json, "accessors", &out->accessors);
    put_array(json, "bufferViews", &out->buffer_views);
    if (out->sampler_count) {
        hg_text_add(json, ", \"animations\": [{\"name\": \"simulation\"");
        put_array(json, "samplers", &out->samplers);
        put_array(json, "channels", &out->channels);
        hg_text_add(json, "}]");
    }
    hg_text_print(json, ", \"buffers\": [{\"byteLength\": %zu%s", out->binary.length,
                  binary_name ? ", \"uri\": \"" : "");
    for (const char *c = binary_name; c && *c; c++)
        hg_text_print(json, *c == '.' || (*c >= 'a' && *c <= 'z') ? "%c" : "%%%02X", (unsigned char)*c);
    hg_text_add(json, binary_name ? "\"}]}" : "}]}");
    json->failed |= out->binary.failed;
}

static hg_status write_document(const document *out, const hg_output *output) {
    hg_text file = {0};
    if (output->kind == &hg_gltf_output) {
        char beside[HG_PATH_SIZE];
        hg_path_vary(output->path, "", "bin", beside);
        HG_TRY(hg_file_write(beside, out->binary.data, out->binary.length));
        put_document(&file, out, hg_path_name(beside));
        return hg_file_write_text(output->path, &file);
    }
    if (out->binary.length > INT32_MAX)
        return hg_fail(HG_ERROR_CAPACITY, "%s would pass 2 GiB: write a .gltf instead, or fewer frames", output->path);
    uint32_t head[5] = {0x46546c67, 2, 0, 0, 0x4e4f534a}, binary_head[2] = {(uint32_t)out->binary.length, 0x004e4942};
    hg_text_append(&file, (const char *)head, sizeof head);
    put_document(&file, out, NULL);
    hg_text_append(&file, "   ", -file.length & 3);
    head[3] = (uint32_t)(file.length - sizeof head);
    hg_text_append(&file, (const char *)binary_head, sizeof binary_head);
    hg_text_append(&file, out->binary.data, out->binary.length);
    head[2] = (uint32_t)file.length;
    if (!file.failed) memcpy(file.data, head, sizeof head);
    return hg_file_write_text(output->path, &file);
}

static hg_status build(document *out, const hg_export *settings, hg_output *output, hg_arena *arena) {
    hg_output_rewind(output);
    do {
        if (!hg_array_push(out->frames, (hg_text){0})) return hg_fail_memory();
        HG_TRY(hg_output_next(output, &out->frames.items[out->frames.count - 1]));
    } while (out->frames.items[out->frames.count - 1].length);
    hg_free(out->frames.items[--out->frames.count].data);
    const hg_views *views;
    HG_TRY(hg_world_present(settings->world, 0, HG_WANT_PIECES, &views));
    HG_TRY(add_views(out, views, arena));
    return write_document(out, output);
}

static hg_status finish_gltf(const hg_export *settings, hg_output *output) {
    document out = {.fps = settings->fps};
    hg_arena arena = {0};
    hg_status status = build(&out, settings, output, &arena);
    for (size_t f = 0; f < out.frames.count; f++) hg_free(out.frames.items[f].data);
    const hg_text *parts[] = {&out.nodes,        &out.roots,    &out.meshes,   &out.materials, &out.accessors,
                              &out.buffer_views, &out.samplers, &out.channels, &out.binary};
    for (size_t i = 0; i < HG_COUNT(parts); i++) hg_free(parts[i]->data);
    hg_free(out.frames.items);
    hg_arena_release(&arena);
    return status;
}

const hg_output_kind hg_glb_output = {"glb", HG_NEED_INSTANCES, .record = record_poses, .finish = finish_gltf};
const hg_output_kind hg_gltf_output = {"gltf", HG_NEED_INSTANCES, .record = record_poses, .finish = finish_gltf};
