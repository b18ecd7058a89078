/* libFuzzer target: any bytes either load or fail with a file and line. What loads passes the solvers' checks or is
 * refused by them, and saves to a fixed point. */
#include "budget.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

#define ALLOWANCE (1 << 20)

static hg_world *load(const void *text, size_t length) {
    hg_scene_def def = hg_scene_def_default();
    def.name = "fuzz";
    def.text = text;
    def.length = length;
    hg_world *world = NULL;
    if (hg_scene_load(NULL, &def, &world) != HG_OK && strncmp(hg_last_error(), "fuzz:", 5) != 0) abort();
    return world;
}

static char *save(const hg_world *world) {
    char *json = NULL;
    if (!world || hg_scene_save(world, &json) != HG_OK) abort();
    return json;
}

static char *load_and_save(const char *json) {
    hg_world *world = load(json, strlen(json));
    char *again = save(world);
    hg_world_destroy(world);
    return again;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    budget_set(ALLOWANCE);
    hg_world *world = load(data, size);
    if (!world) return 0;
    budget_set(SIZE_MAX);
    char *first = save(world), *second = load_and_save(first);
    /* The first save may still change once, as rotations are normalised. */
    char *third = strcmp(first, second) != 0 ? load_and_save(second) : NULL;
    if (third && strcmp(second, third) != 0) abort();
    hg_free(first);
    hg_free(second);
    hg_free(third);

    budget_set(ALLOWANCE);
    if (hg_world_check(world) != HG_OK && strlen(hg_last_error()) < 10) abort();
    hg_world_destroy(world);
    return 0;
}

/* ---- Mutations that keep a scene well formed, and so reach past the parser ---- */

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static uint32_t pick(uint32_t *seed, size_t count) { return (uint32_t)(hg_random(seed) * (float)count) % count; }

static double awkward_number(uint32_t *seed) {
    return pick(seed, 4) ? (pick(seed, 4) ? 1 : -1) * pow(10, (double)pick(seed, 19) - 9) : pick(seed, 4);
}

/* A key of a type that the text mentions, with a value at an end of its range or anywhere. */
static void write_member(const char *text, uint32_t *seed, char *out, size_t size) {
    hg_known_type known;
    for (int tries = 0; !(known = hg_known_type_get(pick(seed, 32))).type || tries < 20; tries++)
        if (known.type && strstr(text, known.type->name)) break;
    const hg_param *param = hg_type_param(known.type, pick(seed, hg_type_param_count(known.type)));
    double v[3];
    hg_param_limits(param, &v[0], &v[1]);
    v[2] = awkward_number(seed);
    double a = v[pick(seed, 3)], b = v[pick(seed, 3)], c = v[pick(seed, 3)];
    if (param->kind == HG_PARAM_CHOICE)
        snprintf(out, size, "\"%s\":\"%s\",", param->name, param->choices[pick(seed, (size_t)v[1] + 1)]);
    else if (param->kind == HG_PARAM_BOOL)
        snprintf(out, size, "\"%s\":%s,", param->name, a > 0 ? "true" : "false");
    else if (param->kind == HG_PARAM_TEXT)
        snprintf(out, size, "\"%s\":\"a\",", param->name);
    else if (hg_param_value_count(param) == 3)
        snprintf(out, size, "\"%s\":[%g,%g,%g],", param->name, a, b, c);
    else
        snprintf(out, size, pick(seed, 8) ? "\"%s\":%g," : "\"%s\":{\"keys\":[[0,%g],[%g,%g]]},", param->name, a, v[2],
                 b);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    char text[4096], piece[256];
    if (size < 2 || size >= sizeof text || pick(&seed, 2)) return LLVMFuzzerMutate(data, size, most);
    memcpy(text, data, size);
    text[size] = 0;
    size_t at = pick(&seed, size), replaced = 0;
    if (pick(&seed, 2)) {
        at += strcspn(text + at, "0123456789");
        replaced = strspn(text + at, "0123456789.e+-");
        snprintf(piece, sizeof piece, "%g", awkward_number(&seed));
    } else {
        while (at && text[at - 1] != '{') at--;
        write_member(text, &seed, piece, sizeof piece);
    }
    size_t length = strlen(piece);
    if (size - replaced + length > most) return LLVMFuzzerMutate(data, size, most);
    memcpy(data + at, piece, length); /* NOLINT(bugprone-not-null-terminated-result): it goes mid-text. */
    memcpy(data + at + length, text + at + replaced, size - at - replaced);
    return size - replaced + length;
}
