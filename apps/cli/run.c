#include "cli/bake.h"
#include "cli/wedge.h"

int command_run(const options *given) {
    hg_device *device = NULL;
    bake_catch_interrupt();
    int status = given->wedges.count ? run_wedge(given, &device)
                                     : bake_scene(given, hg_path_name(given->words.items[0]), &device);
    hg_device_destroy(device);
    return status;
}
