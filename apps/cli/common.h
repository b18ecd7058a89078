/* What the commands share. */
#ifndef HG_CLI_COMMON_H
#define HG_CLI_COMMON_H

#include "cli/options.h"
#include "hearthglass/hearthglass.h"
#include "io/file.h"

enum { EXIT_FAILED = 1, EXIT_BAD_INPUT = 2 };

/* Each prints the latest error, unless the status is HG_OK, and gives the exit status. A failure of the machine is
 * never bad input. */
int fail_input(hg_status status);
int fail_running(hg_status status);

hg_status open_device(const options *given, hg_device **device);
bool is_software(const hg_device *device);
/* Loads a scene or makes a model's, and applies --quality and --set. */
hg_status open_world(hg_device *device, const char *scene, const options *given, hg_world **world);
/* Prints those that `printed` does not count yet. */
void print_warnings(const hg_world *world, uint32_t *printed);
/* With no words, everything is chosen. A word is a whole name, or its start up to a hyphen. */
bool is_chosen(const char *name, const word_list *words);
/* Prints the text and releases it. */
int print_text(hg_text *text);
double wall_seconds(void);

#endif
