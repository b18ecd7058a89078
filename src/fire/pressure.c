/* Schedules the pressure solve of pressure.wgsl and multigrid.wgsl. */
#include "fire/state.h"

#define POLISHED_RESIDUAL 0.015f /* Below this, fewer and dearer cycles are cheaper. */
#define BRICK_LEVELS 3           /* The coarse levels that are stored by brick. */

static uint32_t longest_side(const wgsl_fire_level *level) {
    return HG_MAX(level->cells[0], HG_MAX(level->cells[1], level->cells[2]));
}

void hg_fire_create_hierarchy(hg_fire *fire) {
    wgsl_fire_levels *levels = &fire->levels;
    uint32_t total = 0;
    for (uint32_t index = 1; index <= BRICK_LEVELS || levels->top == 0; index++) {
        wgsl_fire_level *level = &levels->levels[index];
        for (int axis = 0; axis < 3; axis++) level->cells[axis] = hg_ceil_div(8 * fire->plan.bricks[axis], 1u << index);
        level->first = total;
        total += index <= BRICK_LEVELS ? fire->plan.slots * (512 >> 3 * index)
                                       : level->cells[0] * level->cells[1] * level->cells[2];
        if (levels->top == 0 && longest_side(level) <= 8) levels->top = index;
        levels->count = index + 1;
    }
    hg_scope *scope = fire->scope;
    hg_bind_uniform(scope, "hierarchy", levels, sizeof *levels);
    hg_bind(scope, "stencils_out", hg_buffer_create(scope, "stencils", (uint64_t)total * 16));
    hg_buffer_create(scope, "coarse_residuals", (uint64_t)total * 4);
    hg_buffer_create(scope, "coarse_drafts", (uint64_t)total * 4);
    hg_buffer_create(scope, "coarse_corrections", (uint64_t)total * 4);
    hg_buffer_create(scope, "products", (uint64_t)fire->plan.slots * 48);
    fire->solve = hg_buffer_create(scope, "solve", sizeof(wgsl_fire_solve));
    hg_bind(scope, "solve_out", fire->solve);
}

static void on_level(hg_fire *fire, const char *kernel, wgsl_fire_cycle cycle, uint32_t level, uint32_t tile) {
    const uint32_t *cells = fire->levels.levels[level].cells;
    cycle.level = level;
    hg_bind_uniform(fire->scope, "cycle", &cycle, sizeof cycle);
    hg_dispatch_3d(fire->scope, kernel, hg_ceil_div(cells[0], tile), hg_ceil_div(cells[1], tile),
                   hg_ceil_div(cells[2], tile));
}

static void iterate(hg_fire *fire, wgsl_fire_cycle cycle) {
    for (uint32_t level = BRICK_LEVELS + 1; level <= fire->levels.top; level++)
        on_level(fire, "fire/multigrid.wgsl:coarsen_residuals", cycle, level, 4);

    hg_buffer *groups = cycle.index == 0 ? fire->groups : fire->solve;
    for (uint32_t level = fire->levels.top + 1; level-- > 0;) {
        for (uint32_t pass = 0; pass <= (level < fire->levels.top ? cycle.polished : 0); pass++) {
            hg_bind_constant(fire->scope, "POLISH", pass);
            if (level > 0)
                on_level(fire, "fire/multigrid.wgsl:relax_coarse", cycle, level, 8);
            else
                hg_dispatch_indirect(fire->scope, "fire/multigrid.wgsl:relax_fine", groups, 0);
        }
    }
    hg_dispatch_indirect(fire->scope, "fire/pressure.wgsl:multiply", groups, 0);
    hg_dispatch(fire->scope, "fire/pressure.wgsl:choose_step", 1);
    hg_dispatch_indirect(fire->scope, "fire/pressure.wgsl:update", fire->solve,
                         offsetof(wgsl_fire_solve, update_groups));
}

void hg_fire_project(hg_fire *fire) {
    wgsl_fire_cycle cycle = {.count = fire->progress.iterations, .tolerance = fire->settings->residual};
    cycle.polished = cycle.tolerance < POLISHED_RESIDUAL;
    hg_fire_on_bricks(fire, "fire/pressure.wgsl:begin");
    for (uint32_t level = BRICK_LEVELS + 1; level <= fire->levels.top; level++)
        on_level(fire, "fire/multigrid.wgsl:coarsen_stencils", cycle, level, 4);
    for (; cycle.index < cycle.count; cycle.index++) iterate(fire, cycle);
    hg_fire_on_bricks(fire, "fire/pressure.wgsl:project");
}
