#include "cli/bake.h"

int command_run(const options *given) {
    hg_device *device = NULL;
    bake_catch_interrupt();
    int status = bake_scene(given, hg_path_name(given->words.items[0]), &device);
    hg_device_destroy(device);
    return status;
}
int command_print(const options *given) { return given == NULL; }
