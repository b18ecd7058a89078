/* What the flags ask of a bake's outputs, and the mistakes that are easily made with them. */
#ifndef HG_CLI_EXPORTS_H
#define HG_CLI_EXPORTS_H

#include "cli/options.h"
#include "io/output.h"

hg_status exports_plan(const options *given, hg_world *world, hg_export *settings);
/* Refuses an output that would replace the scene's file, its sky or one of its meshes. */
hg_status exports_spare_inputs(const hg_output *output, const hg_world *world, const char *scene);
/* Which of a volume, particles and surfaces the frame has, as HG_NEED_ flags. */
uint32_t exports_found_in(const hg_frame *frame);
void exports_warn_if_empty(const hg_output *output, uint32_t found);

#endif
