/* The built-in scenes, in the order for showing. Only their "about" is read, so that no shape is built. */
#include "sandbox/state.h"
#include "scene/json.h"

#include <stdlib.h>
#include <string.h>

static const char *const exhibits[] = {"Fire", "Sand and goo", "Bodies", "Liquid", "Jelly", "One world"};

static const char *keep_text(hg_sandbox *sandbox, const hg_json *about, const char *key, const char *fallback) {
    const hg_json *value = about ? hg_json_get(about, key) : NULL;
    if (!value || value->kind != HG_JSON_STRING) return fallback;
    size_t size = strlen(value->string) + 1;
    char *copy = hg_arena_alloc(&sandbox->gallery_memory, size, 1);
    return copy ? memcpy(copy, value->string, size) : fallback;
}

static hg_gallery_entry describe(hg_sandbox *sandbox, const char *name) {
    const char *text = hg_scene_builtin_text(name);
    hg_arena scratch = {0};
    const hg_json *root;
    uint32_t line;
    const hg_json *about =
        hg_json_parse(text, strlen(text), &scratch, &root, &line) == HG_OK ? hg_json_get(root, "about") : NULL;
    const hg_json *order = about ? hg_json_get(about, "order") : NULL;
    hg_gallery_entry entry = {.name = name,
                              .order = order && order->kind == HG_JSON_NUMBER ? (int)order->number : 1000};
    entry.title = keep_text(sandbox, about, "title", name);
    entry.exhibit = keep_text(sandbox, about, "exhibit", "More");
    entry.description = keep_text(sandbox, about, "description", "");
    while (entry.rank < (int)HG_COUNT(exhibits) && strcmp(entry.exhibit, exhibits[entry.rank]) != 0) entry.rank++;
    hg_arena_release(&scratch);
    return entry;
}

static int compare(const void *first, const void *second) {
    const hg_gallery_entry *a = first, *b = second;
    return a->rank != b->rank     ? a->rank - b->rank
           : a->order != b->order ? a->order - b->order
                                  : strcmp(a->name, b->name);
}

hg_status hg_gallery_load(hg_sandbox *sandbox) {
    uint32_t count = 0;
    while (hg_scene_builtin_name(count)) count++;
    sandbox->gallery = hg_arena_alloc(&sandbox->gallery_memory, count + 1, sizeof *sandbox->gallery);
    if (!sandbox->gallery) return hg_fail_memory();
    for (uint32_t i = 0; i < count; i++) sandbox->gallery[i] = describe(sandbox, hg_scene_builtin_name(i));
    qsort(sandbox->gallery, count, sizeof *sandbox->gallery, compare);
    sandbox->gallery_count = count;
    return HG_OK;
}
