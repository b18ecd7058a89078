/* Generated from commands.wgsl by `make generate`. Do not edit. */
#ifndef HG_BODIES_COMMANDS_GEN_H
#define HG_BODIES_COMMANDS_GEN_H

#include "hearthglass/base.h"
#include "bodies/records.gen.h"
#include "bodies/scratch.gen.h"
#include "gpu/common.gen.h"
#include "bodies/state.gen.h"

#include <assert.h>

#define WGSL_COMMAND_FORCE (0u)
#define WGSL_COMMAND_TORQUE (1u)
#define WGSL_COMMAND_IMPULSE (2u)
#define WGSL_COMMAND_ANGULAR_IMPULSE (3u)
#define WGSL_COMMAND_VELOCITY (4u)
#define WGSL_COMMAND_POSE (5u)
#define WGSL_COMMAND_GRIP (6u)

typedef struct wgsl_command {
    hg_vec3 value;
    uint32_t kind;
    hg_vec4 extra;
    uint32_t body;
    uint32_t order;
    uint32_t padding_40[2];
} wgsl_command;
static_assert(offsetof(wgsl_command, value) == 0, "layout");
static_assert(offsetof(wgsl_command, kind) == 12, "layout");
static_assert(offsetof(wgsl_command, extra) == 16, "layout");
static_assert(offsetof(wgsl_command, body) == 32, "layout");
static_assert(offsetof(wgsl_command, order) == 36, "layout");
static_assert(sizeof(wgsl_command) == 48, "layout");

#endif
