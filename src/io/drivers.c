#include "io/drivers.h"

#include <stdio.h>
#include <stdlib.h>

void hg_add_software_driver(void) {
#ifdef __linux__
    FILE *manifest = fopen(HG_SOFTWARE_DRIVER, "r");
    if (!manifest) return;
    fclose(manifest);
    setenv("VK_ADD_DRIVER_FILES", HG_SOFTWARE_DRIVER, 0);
    /* Without it, Mesa prints a complaint about Wayland at every start. */
    setenv("XDG_RUNTIME_DIR", "/tmp", 0);
#endif
}
