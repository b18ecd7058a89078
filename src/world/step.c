/* One tick. */
#include "world/world.h"

uint64_t hg_world_get_tick(const hg_world *world) { return world ? world->tick : 0; }

double hg_world_get_time(const hg_world *world) { return world && world->tick ? (double)world->tick / world->rate : 0; }

bool hg_world_is_asleep(const hg_world *world) {
    if (!world || !world->exchange || world->restless || world->moving.count || world->waiting.count) return false;
    for (int grip = 0; grip < HG_MAX_GRIPS; grip++)
        if (world->exchange->grips[grip].object) return false;
    HG_EACH_SOLVER(world, owner) {
        if (!hg_solvers[owner]->asleep || !hg_solvers[owner]->asleep(world->running[owner].instance.self)) return false;
    }
    return true;
}

static hg_status run_solvers(hg_world *world, const hg_feedback *feedback) {
    hg_tick ticks[HG_OWNER_COUNT];
    uint32_t solver_count = 0;
    HG_EACH_SOLVER(world, owner) {
        ticks[owner] = (hg_tick){world->tick, hg_world_get_time(world), hg_world_dt(world),
                                 feedback->data.owners >> owner & 1 ? feedback->data.status[owner] : NULL};
        solver_count++;
    }
    hg_exchange_begin_tick(world->exchange);
    HG_EACH_SOLVER(world, owner) {
        if (solver_count > 1 && hg_solvers[owner]->publish)
            hg_solvers[owner]->publish(world->running[owner].instance.self, &ticks[owner]);
    }
    hg_exchange_list_proxies(world->exchange);
    HG_EACH_SOLVER(world, owner) {
        HG_TRY(hg_solvers[owner]->advance(world->running[owner].instance.self, &ticks[owner]));
    }
    HG_EACH_SOLVER(world, owner) {
        if (solver_count > 1 && hg_solvers[owner]->collect)
            hg_solvers[owner]->collect(world->running[owner].instance.self, &ticks[owner]);
    }
    return HG_OK;
}

static hg_status step(hg_world *world, bool wait) {
    HG_TRY(hg_world_prepare(world));
    world->events.count = 0;
    if (hg_world_is_asleep(world)) {
        double before = hg_world_get_time(world);
        world->tick++;
        HG_EACH_SOLVER(world, owner) {
            const hg_solver *solver = hg_solvers[owner];
            world->revision +=
                solver->stirs && solver->stirs(world->running[owner].instance.self, before, hg_world_get_time(world));
        }
        return HG_OK;
    }
    hg_feedback *feedback = &world->feedback[world->feedback_count % HG_FEEDBACK_LAG];
    HG_TRY(hg_feedback_arrive(world, feedback, wait));
    HG_TRY(hg_feedback_take_events(world, feedback));
    HG_TRY(run_solvers(world, feedback));
    world->tick++;
    world->revision++;
    world->restless -= world->restless > 0;
    hg_feedback_request(world, feedback);
    hg_world_animate(world);
    return hg_gpu_flush(world->device);
}

hg_status hg_world_step(hg_world *world) { return step(world, false); }

hg_status hg_world_step_waiting(hg_world *world) { return step(world, true); }

hg_status hg_world_advance(hg_world *world, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) HG_TRY(step(world, true));
    return hg_world_prepare(world);
}
