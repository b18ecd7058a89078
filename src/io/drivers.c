#include "io/drivers.h"

#include "io/file.h"

#include <stdlib.h>
#include <unistd.h>

void hg_add_software_driver(void) {
#ifdef __linux__
    char program[HG_PATH_SIZE] = "", installed[HG_PATH_SIZE];
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) program[0] = 0;
    hg_path_resolve(program, "../lib/hearthglass/software_adapter.json", installed);
    const char *manifest = hg_file_is_plain(installed) ? installed : HG_SOFTWARE_DRIVER;
    if (hg_file_is_plain(manifest)) setenv("VK_ADD_DRIVER_FILES", manifest, 0);
    /* Without it, Mesa prints a complaint about Wayland at every start. */
    setenv("XDG_RUNTIME_DIR", "/tmp", 0);
#endif
}
