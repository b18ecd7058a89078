/* Shapes from JSON. */
#include "core/math.h"
#include "scene/reader.h"
#include "scene/shape_names.h"

#include <stdio.h>
#include <string.h>

static const char *const shape_keys[] = {HG_SHAPE_NAMES, "smoothing", "unit", "up", NULL};

/* Values too large for a float become infinite, which hg_shape_create refuses. */
static float narrow(double number) { return fabs(number) <= FLT_MAX ? (float)number : INFINITY; }
static hg_vec3 to_vec3(const double *numbers) {
    return hg_v3(narrow(numbers[0]), narrow(numbers[1]), narrow(numbers[2]));
}

static hg_status create(hg_reader *reader, const hg_json *value, const hg_shape_def *def, hg_shape **shape) {
    reader->line = value->line;
    hg_status status = hg_shape_create(def, shape);
    return status == HG_OK ? HG_OK : hg_fail(status, "\"shape\": %s", hg_last_error());
}

static hg_status read_primitive(hg_reader *reader, const hg_json *value, hg_shape_def *def, hg_shape **shape) {
    double numbers[3] = {0};
    bool spread = def->kind == HG_SHAPE_BOX || def->kind == HG_SHAPE_SHEET;
    HG_TRY(hg_read_numbers(reader, value, shape_keys[def->kind], hg_primitive_numbers(def->kind), spread, numbers));
    def->dimensions = to_vec3(def->kind == HG_SHAPE_SHEET ? (double[]){numbers[0], 0, numbers[1]} : numbers);
    float key[] = {(float)def->kind, def->dimensions.x, def->dimensions.y, def->dimensions.z, def->smoothing};
    hg_shape **known = (hg_shape **)hg_lookup_slot(&reader->shapes, &reader->arena, key, sizeof key);
    if (!known) return hg_fail_memory();
    if (!*known) HG_TRY(create(reader, value, def, known));
    *shape = hg_shape_retain(*known);
    return HG_OK;
}

static hg_status read_points(hg_reader *reader, const hg_json *list, const char *name, hg_shape_def *def) {
    bool outline = def->kind == HG_SHAPE_LATHE;
    if (list->kind != HG_JSON_ARRAY || !list->count || list[1].kind != HG_JSON_ARRAY)
        return hg_reader_wrong_type(reader, list, name,
                                    outline ? "a list of [radius, y] points" : "a list of [x, y, z] points");
    hg_vec3 *points = hg_arena_alloc(&reader->arena, list->count, sizeof *points);
    if (!points) return hg_fail_memory();
    HG_JSON_EACH(item, list) {
        double numbers[3] = {0};
        HG_TRY(hg_read_numbers(reader, item, name, outline ? 2 : 3, false, numbers));
        points[def->point_count++] = to_vec3(numbers);
    }
    def->points = points;
    return HG_OK;
}

static hg_status read_listed_mesh(hg_reader *reader, const hg_json *value, hg_shape_def *def, hg_shape **shape) {
    HG_TRY(hg_reader_check_keys(reader, value, (const char *const[]){"points", "triangles", NULL}));
    const hg_json *points = hg_json_get(value, "points"), *triangles = hg_json_get(value, "triangles");
    if (!points || !triangles || triangles->kind != HG_JSON_ARRAY)
        return hg_reader_fail(reader, value, "\"mesh\" takes a file's path, or lists of \"points\" and \"triangles\"");
    HG_TRY(read_points(reader, points, "points", def));
    uint32_t *indices = hg_arena_alloc(&reader->arena, triangles->count + 1, 3 * sizeof *indices);
    if (!indices) return hg_fail_memory();
    def->indices = indices;
    def->triangle_count = triangles->count;
    HG_JSON_EACH(item, triangles) {
        double corners[3] = {0};
        HG_TRY(hg_read_numbers(reader, item, "triangles", 3, false, corners));
        for (int i = 0; i < 3; i++) {
            if (corners[i] < 0 || corners[i] >= def->point_count || corners[i] != floor(corners[i]))
                return hg_reader_fail(reader, item, "\"triangles\" names point %g, but they are numbered from 0 to %u",
                                      corners[i], def->point_count - 1);
            *indices++ = (uint32_t)corners[i];
        }
    }
    return create(reader, value, def, shape);
}

static hg_status read_unit(hg_reader *reader, const hg_json *value, double *metres) {
    static const char *const names[] = {"m", "cm", "mm", "in", "ft", NULL};
    static const double sizes[] = {1, 0.01, 0.001, 0.0254, 0.3048};
    uint32_t index = 0;
    if (value->kind == HG_JSON_STRING) HG_TRY(hg_read_choice(reader, value, "unit", names, &index));
    *metres = value->kind == HG_JSON_NUMBER ? value->number : value->kind == HG_JSON_STRING ? sizes[index] : 0;
    if (*metres >= 1e-9 && *metres <= 1e6) return HG_OK;
    return hg_reader_wrong_type(reader, value, "unit",
                                "metres from 1e-9 to 1e6, or \"m\", \"cm\", \"mm\", \"in\" or \"ft\"");
}

static hg_status read_mesh_file(hg_reader *reader, const hg_json *object, const hg_json *value, hg_shape **shape) {
    hg_mesh_request request = {.size = sizeof request, .unit = 1};
    const hg_json *unit = hg_json_get(object, "unit"), *up = hg_json_get(object, "up");
    HG_TRY(hg_read_path(reader, value, "mesh", &request.path));
    if (unit) HG_TRY(read_unit(reader, unit, &request.unit));
    if (up) HG_TRY(hg_read_choice(reader, up, "up", (const char *const[]){"y", "z", NULL}, &request.z_up));
    if (!*request.path) return hg_reader_fail(reader, value, "\"mesh\" is empty, but must be a file's path");
    if (!reader->def.load_mesh)
        return hg_reader_fail(reader, value, "cannot load the mesh \"%.500s\": no mesh loader was given", request.path);

    hg_text key = {0};
    hg_text_print(&key, "mesh %u %a %s", request.z_up, request.unit, request.path);
    void **known = key.failed ? NULL : hg_lookup_slot(&reader->shapes, &reader->arena, key.data, key.length);
    hg_free(key.data);
    if (!known) return hg_fail_memory();
    if (!*known) {
        char cause[1024] = "";
        hg_shape *loaded = NULL;
        reader->line = value->line;
        hg_status status = reader->def.load_mesh(reader->def.context, &request, &loaded, cause, sizeof cause);
        cause[sizeof cause - 1] = 0;
        if (status != HG_OK || !loaded)
            return hg_fail(status > HG_PENDING ? status : HG_ERROR_IO, "\"mesh\" \"%.500s\": %s", request.path,
                           *cause ? cause : "it could not be loaded");
        *known = loaded;
    }
    *shape = hg_shape_retain(*known);
    return HG_OK;
}

static hg_status read_part_vector(hg_reader *reader, const hg_json *part, const char *name, uint32_t count,
                                  double *numbers) {
    const hg_json *value = hg_json_get(part, name);
    if (!value) return HG_OK;
    HG_TRY(hg_read_numbers(reader, value, name, count, strcmp(name, "scale") == 0, numbers));
    for (uint32_t i = 0; i < count; i++)
        if (fabs(numbers[i]) > 1e6)
            return hg_reader_fail(reader, value, "\"%s\" is %g, but must be from -1e6 to 1e6", name, numbers[i]);
    return HG_OK;
}

static hg_status read_part(hg_reader *reader, const hg_json *value, hg_shape_kind kind, hg_shape_part *part) {
    if (value->kind != HG_JSON_OBJECT || !value->count)
        return hg_reader_wrong_type(reader, value, shape_keys[kind],
                                    "made of parts such as {\"shape\": {\"sphere\": 1}}");
    HG_TRY(hg_reader_check_keys(
        reader, value, (const char *const[]){"shape", "position", "rotation", "angles", "scale", "subtract", NULL}));
    double position[3] = {0}, rotation[4] = {0, 0, 0, 1}, angles[3] = {0}, scale[3] = {1, 1, 1};
    HG_TRY(read_part_vector(reader, value, "position", 3, position));
    HG_TRY(read_part_vector(reader, value, "rotation", 4, rotation));
    HG_TRY(read_part_vector(reader, value, "angles", 3, angles));
    HG_TRY(read_part_vector(reader, value, "scale", 3, scale));
    hg_quat turn = hg_v4(to_vec3(rotation), (float)rotation[3]);
    float squares = hg_dot(hg_xyz(turn), hg_xyz(turn)) + turn.w * turn.w;
    if (squares < 1e-12f) return hg_reader_fail(reader, value, "\"rotation\" is all zeros: [0, 0, 0, 1] means no turn");
    if (fabsf(squares - 1) > 1e-6f) turn = hg_quat_normalize(turn);
    if (hg_json_get(value, "angles")) turn = hg_quat_mul(hg_quat_from_angles(to_vec3(angles)), turn);
    *part = (hg_shape_part){.pose = {to_vec3(position), turn}, .scale = to_vec3(scale)};

    const hg_json *subtract = hg_json_get(value, "subtract"), *shape = hg_json_get(value, "shape");
    if (subtract && subtract->kind != HG_JSON_BOOL)
        return hg_reader_wrong_type(reader, subtract, "subtract", "true or false");
    part->subtract = subtract && subtract->number != 0;
    if (part->subtract && kind != HG_SHAPE_BLEND)
        return hg_reader_fail(reader, subtract, "\"subtract\" works only in a \"blend\"");
    if (!shape) return hg_reader_fail(reader, value, "a part of a \"%s\" needs a \"shape\"", shape_keys[kind]);
    return hg_read_shape(reader, shape, &part->shape);
}

static hg_status read_parts(hg_reader *reader, const hg_json *list, hg_shape_def *def, hg_shape **shape) {
    if (list->kind != HG_JSON_ARRAY || !list->count)
        return hg_reader_wrong_type(reader, list, shape_keys[def->kind], "a list of one or more parts");
    HG_ARRAY(hg_shape_part) parts = {0};
    hg_status status = HG_OK;
    HG_JSON_EACH(item, list) {
        status = hg_array_push(parts, (hg_shape_part){0})
                     ? read_part(reader, item, def->kind, &parts.items[parts.count - 1])
                     : hg_fail_memory();
        if (status != HG_OK) break;
    }
    def->parts = parts.items;
    def->part_count = (uint32_t)parts.count;
    if (status == HG_OK) status = create(reader, list, def, shape);
    for (size_t i = 0; i < parts.count; i++)
        if (parts.items[i].shape) hg_shape_release(parts.items[i].shape);
    hg_free(parts.items);
    return status;
}

/* Finds the one member that names a kind of shape, and reads the options beside it. */
static hg_status read_kind(hg_reader *reader, const hg_json *object, hg_shape_def *def, const hg_json **value) {
    if (object->kind != HG_JSON_OBJECT)
        return hg_reader_wrong_type(reader, object, "shape",
                                    "an object such as {\"box\": [1, 1, 1]} or {\"sphere\": 0.5}");
    HG_TRY(hg_reader_check_keys(reader, object, shape_keys));
    for (int kind = 0; kind <= HG_SHAPE_BLEND; kind++) {
        const hg_json *member = hg_json_get(object, shape_keys[kind]);
        if (!member) continue;
        if (*value)
            return hg_reader_fail(reader, member, "\"shape\" is both a %s and a %s: keep one, or use a \"compound\"",
                                  shape_keys[def->kind], shape_keys[kind]);
        *value = member;
        def->kind = (hg_shape_kind)kind;
    }
    if (!*value)
        return hg_reader_fail(reader, object, "\"shape\" names no kind, such as \"box\", \"sphere\" or \"mesh\"");
    bool file = def->kind == HG_SHAPE_MESH && (*value)->kind != HG_JSON_OBJECT;
    if (!file && (hg_json_get(object, "unit") || hg_json_get(object, "up")))
        return hg_reader_fail(reader, object, "\"unit\" and \"up\" belong only beside a \"mesh\" file");
    const hg_json *smoothing = hg_json_get(object, "smoothing");
    double metres = 0;
    if (smoothing) HG_TRY(hg_read_numbers(reader, smoothing, "smoothing", 1, false, &metres));
    def->smoothing = narrow(metres);
    return HG_OK;
}

hg_status hg_read_shape(hg_reader *reader, const hg_json *object, hg_shape **shape) {
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_BOX);
    const hg_json *value = NULL;
    HG_TRY(read_kind(reader, object, &def, &value));
    if (hg_shape_is_primitive(def.kind)) return read_primitive(reader, value, &def, shape);
    if (def.kind == HG_SHAPE_COMPOUND || def.kind == HG_SHAPE_BLEND) return read_parts(reader, value, &def, shape);
    if (def.kind == HG_SHAPE_MESH)
        return value->kind == HG_JSON_OBJECT ? read_listed_mesh(reader, value, &def, shape)
                                             : read_mesh_file(reader, object, value, shape);
    HG_TRY(read_points(reader, value, shape_keys[def.kind], &def));
    return create(reader, value, &def, shape);
}
