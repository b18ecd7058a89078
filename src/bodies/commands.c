/* What the host asks of bodies: forces, poses and grips. */
#include "bodies/twin.h"

#include <stdlib.h>

uint32_t hg_bodies_count(const hg_object *object) { return ((const hg_tenant *)object->solver_data)->bodies.count; }

static hg_status queue_command(hg_bodies *self, uint32_t body, wgsl_command command) {
    command.body = body;
    command.order = (uint32_t)self->commands.count;
    self->clock.unsettled = HG_FEEDBACK_LAG + 1;
    self->clock.asleep = false;
    return hg_array_push(self->commands, command) ? HG_OK : hg_fail_memory();
}

hg_status hg_bodies_command(hg_bodies *self, const hg_object *object, uint32_t index, wgsl_command command) {
    hg_run run = ((const hg_tenant *)object->solver_data)->bodies;
    if (index != UINT32_MAX) run = (hg_run){run.first + index, 1};
    for (uint32_t i = run.first; i < run.first + run.count; i++)
        if (hg_body_at(self, i)->mass > 0 || command.kind == WGSL_COMMAND_POSE) HG_TRY(queue_command(self, i, command));
    self->clock.wake = self->clock.wake || command.kind == WGSL_COMMAND_POSE;
    return HG_OK;
}

static int compare_commands(const void *left, const void *right) {
    const wgsl_command *a = left, *b = right;
    return a->body != b->body ? (a->body < b->body ? -1 : 1) : (a->order < b->order ? -1 : 1);
}

void hg_bodies_obey(hg_bodies *self) {
    if (self->twin) hg_twin_obey(self);
    uint32_t count[4] = {(uint32_t)self->commands.count};
    if (!count[0]) return;
    qsort(self->commands.items, count[0], sizeof(wgsl_command), compare_commands);
    hg_buffer_reserve(self->command_buffer, count[0] * sizeof(wgsl_command));
    hg_buffer_write(self->command_buffer, 0, self->commands.items, count[0] * sizeof(wgsl_command));
    hg_bind_uniform(self->scope, "command_count", count, sizeof count);
    hg_bodies_run(self, "bodies/commands.wgsl:obey_commands", count[0]);
    self->commands.count = 0;
    self->loaded = true;
}

hg_status hg_bodies_hold_grips(hg_bodies *self) {
    self->grips = (wgsl_grips){0};
    const hg_grip *grips = hg_exchange_grips(self->context->exchange);
    for (uint32_t g = 0; g < HG_MAX_GRIPS; g++) {
        const hg_tenant *tenant =
            grips[g].object && hg_bodies_owns(grips[g].object) ? grips[g].object->solver_data : NULL;
        uint32_t body = grips[g].hit.element;
        if (!tenant || body - tenant->bodies.first >= tenant->bodies.count) continue;
        /* One node cannot bear the whole body's inertia. */
        float mass = fminf(tenant->mass, 60 * hg_model_at(self, hg_body_at(self, body)->model)->unit_mass);
        self->grips.list[g] = (wgsl_grip){grips[g].target, body, grips[g].hit.local, mass};
        HG_TRY(queue_command(self, body, (wgsl_command){.kind = WGSL_COMMAND_GRIP}));
    }
    hg_bind_uniform(self->scope, "grips", &self->grips, sizeof self->grips);
    return HG_OK;
}
