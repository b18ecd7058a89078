/* libFuzzer target: any bytes either load or fail with a file and line, and what loads saves to a fixed point.
 * Seed it with scenes/ and bench/. */
#include "hearthglass/scene.h"

#include <stdlib.h>
#include <string.h>

static hg_world *load(const void *text, size_t length) {
    hg_scene_def def = hg_scene_def_default();
    def.name = "fuzz";
    def.text = text;
    def.length = length;
    hg_world *world = NULL;
    if (hg_scene_load(NULL, &def, &world) != HG_OK && strncmp(hg_last_error(), "fuzz:", 5) != 0) abort();
    return world;
}

static char *save_and_destroy(hg_world *world) {
    char *json = NULL;
    if (!world || hg_scene_save(world, &json) != HG_OK) abort();
    hg_world_destroy(world);
    return json;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    hg_world *world = load(data, size);
    if (!world) return 0;
    char *first = save_and_destroy(world), *second = save_and_destroy(load(first, strlen(first)));
    char *third = save_and_destroy(load(second, strlen(second)));
    if (strcmp(second, third) != 0) abort();
    hg_free(first);
    hg_free(second);
    hg_free(third);
    return 0;
}
