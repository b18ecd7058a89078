/* Finding the software adapter that was installed with the program. */
#ifndef HG_IO_DRIVERS_H
#define HG_IO_DRIVERS_H

/* Adds it to the Vulkan loader's list, beside any real GPU. It changes the process's environment, which is why
 * programs call it and the library does not. */
void hg_add_software_driver(void);

#endif
