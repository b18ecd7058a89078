#include "sandbox/support/driver.h"

#include "scene/json.h"

static hg_sandbox *sandbox;
static hg_arena answers;
static double now;

hg_sandbox *drive_scene(const char *scene) {
    hg_sandbox_destroy(sandbox);
    sandbox = NULL;
    hg_arena_release(&answers);
    if (!scene) return NULL;
    assert_ok(hg_sandbox_create(test_device(), HG_QUALITY_LOW, &sandbox));
    hg_sandbox_resize(sandbox, 320, 180, 1);
    assert_ok(hg_sandbox_adopt(sandbox, test_world("%s", scene), "test"));
    drive_frames(1);
    return sandbox;
}

hg_status drive_after(double seconds) {
    HG_TRY(hg_device_wait(test_device()));
    return hg_sandbox_update(sandbox, now += seconds);
}

void drive_frames(int count) {
    for (int i = 0; i < count; i++) assert_ok(drive_after(1.0 / 60));
}

void drive_command(const char *name, const char *argument) { assert_ok(hg_sandbox_command(sandbox, name, argument)); }

void drive_key(const char *code) {
    assert_true(hg_sandbox_key(sandbox, code, true, 0));
    hg_sandbox_key(sandbox, code, false, 0);
}

void drive_drag(int32_t id, hg_vec2 from, hg_vec2 by, int frames, uint32_t flags) {
    hg_sandbox_pointer(sandbox, HG_POINTER_DOWN, id, from.x, from.y, flags);
    for (int i = 1; i <= frames; i++) {
        float along = (float)i / (float)frames;
        hg_sandbox_pointer(sandbox, HG_POINTER_MOVE, id, from.x + along * by.x, from.y + along * by.y, flags);
        drive_frames(1);
    }
}

void drive_lift(int32_t id, hg_vec2 at) { hg_sandbox_pointer(sandbox, HG_POINTER_UP, id, at.x, at.y, 0); }

void drive_tap(hg_vec2 at) {
    hg_sandbox_pointer(sandbox, HG_POINTER_DOWN, 0, at.x, at.y, 0);
    drive_lift(0, at);
    drive_frames(2);
}

static const hg_json *find(const char *question, const char *argument, const char *path) {
    const char *text = hg_sandbox_query(sandbox, question, argument);
    const hg_json *value;
    uint32_t line;
    assert_non_null(text);
    assert_ok(hg_json_parse(text, strlen(text), &answers, &value, &line));
    while (value && *path) {
        char key[64];
        int length = (int)strcspn(path, ".");
        snprintf(key, sizeof key, "%.*s", length, path);
        path += length + (path[length] == '.');
        if (value->kind != HG_JSON_ARRAY) {
            value = hg_json_get(value, key);
            continue;
        }
        unsigned long index = strtoul(key, NULL, 10);
        if (index >= value->count) return NULL;
        for (value++; index > 0; index--) value = hg_json_next(value);
    }
    return value;
}

double answer_number(const char *question, const char *path) {
    const hg_json *value = find(question, NULL, path);
    assert_true(value && (value->kind == HG_JSON_NUMBER || value->kind == HG_JSON_BOOL));
    return value->number;
}

hg_vec3 answer_vec3(const char *question, const char *path) {
    const hg_json *value = find(question, NULL, path);
    assert_true(value && value->kind == HG_JSON_ARRAY && value->count == 3);
    return hg_v3((float)value[1].number, (float)value[2].number, (float)value[3].number);
}

const char *answer_text(const char *question, const char *path) {
    const hg_json *value = find(question, NULL, path);
    return value && value->kind == HG_JSON_STRING ? value->string : "";
}

hg_vec2 place_of(const char *object) {
    const hg_json *value = find("locate", object, "");
    return (hg_vec2){(float)value[1].number, (float)value[2].number};
}

hg_vec3 param_of(const char *object, const char *name) {
    double values[HG_PARAM_MAX_VALUES] = {0};
    hg_world *world = hg_sandbox_get_world(sandbox);
    assert_ok(hg_object_get(world, test_find(world, object), name, values));
    return hg_v3((float)values[0], (float)values[1], (float)values[2]);
}

hg_object_stats state_of(const char *object) { return test_object(hg_sandbox_get_world(sandbox), object); }
