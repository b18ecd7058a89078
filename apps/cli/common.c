#include "cli/common.h"

#include "cli/effect.h"
#include "gpu/gpu.h"
#include "io/load.h"

#include <string.h>
#include <time.h>

int fail_running(hg_status status) {
    if (status == HG_OK) return 0;
    fflush(stdout);
    fprintf(stderr, "error: %s\n", hg_last_error());
    return EXIT_FAILED;
}

int fail_input(hg_status status) {
    bool machine = status >= HG_ERROR_MEMORY && status <= HG_ERROR_DEVICE_LOST;
    return !fail_running(status) ? 0 : machine ? EXIT_FAILED : EXIT_BAD_INPUT;
}

bool is_software(const hg_device *device) { return hg_gpu_info(device)->software; }

hg_status open_device(const options *given, hg_device **device) {
    hg_device_def def = hg_device_def_default();
    def.adapter = (int32_t)given->adapter;
    def.default_limits = given->default_limits;
    HG_TRY(hg_device_create(&def, device));
    if (is_software(*device) && !given->quiet)
        fprintf(
            stderr,
            "No GPU is in use: running on the software adapter, %s, which is far slower. The default quality is low.\n",
            hg_gpu_info(*device)->name);
    return HG_OK;
}

static hg_status apply_setting(hg_world *world, const char *setting) {
    const char *equals = strchr(setting, '=');
    if (!equals) return hg_fail(HG_ERROR_INVALID, "--set %s: write it as PATH=VALUE, as in fire.cell=0.01", setting);
    char path[256];
    snprintf(path, sizeof path, "%.*s", (int)(equals - setting), setting);
    hg_status status = hg_scene_set(world, path, equals + 1);
    return status == HG_OK ? HG_OK : hg_fail(status, "--set %s", hg_last_error());
}

hg_status open_world(hg_device *device, const char *scene, const options *given, hg_world **world) {
    *world = NULL;
    if (!is_model(scene)) HG_TRY(effect_check_unused(given, scene));
    HG_TRY(is_model(scene) ? effect_load(device, given, scene, world) : hg_load_scene(device, scene, world));
    if (given->quality >= 0) HG_TRY(hg_world_set_quality(*world, (hg_quality)given->quality));
    for (size_t i = 0; i < given->settings.count; i++) HG_TRY(apply_setting(*world, given->settings.items[i]));
    return hg_load_animations(*world, scene, given->plain_rigs);
}

void print_warnings(const hg_world *world, uint32_t *printed) {
    for (; hg_world_get_warning(world, *printed); ++*printed)
        fprintf(stderr, "warning: %s\n", hg_world_get_warning(world, *printed));
}

bool is_chosen(const char *name, const word_list *words) {
    for (size_t i = 0; i < words->count; i++) {
        size_t length = strlen(words->items[i]);
        if (strncmp(name, words->items[i], length) == 0 && (!name[length] || name[length] == '-')) return true;
    }
    return !words->count;
}

int print_text(hg_text *text) {
    char *string;
    hg_status status = hg_text_finish(text, &string);
    if (status == HG_OK) puts(string);
    hg_free(string);
    return fail_running(status);
}

double wall_seconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
