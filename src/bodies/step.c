/* One tick: find pairs and colour the bodies once, then take several steps, each with fresh manifolds. */
#include "bodies/solve.gen.h"
#include "bodies/twin.h"

#include <stdlib.h>
#include <string.h>

#define DECAY 0.96f         /* αγ: the share of a multiplier that the next step starts from. */
#define KEEP 0.95f          /* α: the share of old error that a step leaves. */
#define FUSED_ITERATIONS 10 /* In one dispatch: some software adapters stop a kernel that loops for long. */
#define SETTLING_PASSES 32  /* The fewest in a tick, just after many bodies have been added. */
#define LOW_TIER_SWEEPS 360 /* Dispatches a tick that the iterations may take at the low tier. */
#define MANY_BODIES 60000   /* Enough to fill a large card. */
#define CONTACT_GROUPS 8192 /* The most workgroups that share the contacts. */

/* How the iterations are dispatched. */
typedef struct schedule {
    uint32_t wide; /* Colours that have a dispatch each; one workgroup takes the rest. */
    uint32_t groups[WGSL_WIDE_COLOURS];
} schedule;

static uint32_t team_of(const hg_bodies *self) { return self->context->limits.software ? 64 : 128; }

static bool is_small(const hg_bodies *self) {
    return self->census.moving <= (self->context->limits.software ? 600 : self->census.elements ? 48 : 96);
}

/* The most constraints that get a crew of 1, 4 and 16. Threads share a body sooner while there are idle ones. */
static const uint32_t *crew_limits(const hg_bodies *self) {
    static const uint32_t emulated[] = {64, 96, 128}, one_group[] = {2, 16, 96}, few[] = {1, 8, 48},
                          many[] = {2, 12, 64};
    if (self->context->limits.software) return emulated;
    return is_small(self) ? one_group : self->census.moving > MANY_BODIES ? many : few;
}

void hg_bodies_run(hg_bodies *self, const char *kernel, uint64_t threads) {
    if (threads) hg_dispatch(self->scope, kernel, hg_ceil_div(threads, 64));
}

/* Small steps do more for stiffness than iterations do, so the work that a scene can afford goes to them first. */
static void choose_steps(hg_bodies *self, float dt) {
    static const float budgets[HG_QUALITY_COUNT] = {4e4f, 3e5f, 1.2e6f, 4e6f}; /* Bodies times passes, a tick. */
    static const uint32_t most_steps[HG_QUALITY_COUNT] = {8, 10, 12, 24};
    hg_quality quality = self->context->quality;
    float passes = budgets[quality] / (float)HG_MAX(self->census.moving, 1);
    uint32_t iterations = self->census.elements ? 5 : self->census.joints ? 12 : 8;
    float wanted = ceilf(dt / fminf(self->census.step, 1.0f / 240) - 0.01f);
    self->substeps = (uint32_t)HG_CLAMP(fminf(wanted, passes / (float)iterations), self->census.elements ? 4 : 1,
                                        most_steps[quality]);
    self->iterations = (uint32_t)HG_CLAMP(passes / (float)self->substeps, 4, iterations);
    if (self->settings->substeps > 0) self->substeps = (uint32_t)self->settings->substeps;
    if (self->settings->iterations > 0) self->iterations = (uint32_t)self->settings->iterations;
    /* New stacks have no multipliers yet, and would slump while they find their loads. */
    if (self->clock.upheaval) self->iterations = HG_MAX(self->iterations, SETTLING_PASSES / self->substeps);
}

static wgsl_bodies_params make_params(const hg_bodies *self, float dt) {
    const hg_bodies_settings *settings = self->settings;
    const hg_world_settings *world = self->context->world;
    float h = dt / (float)self->substeps, sag = fmaxf(hg_length(world->gravity), 2) * h * h;
    /* Penalty that the iterations cannot converge on acts as extra inertia. So fewer of them get less, and so do short
     * steps, which are stiff enough without it. */
    float least_penalty = HG_CLAMP(0.1f * (float)self->iterations, 0.3f, 1), load_penalty = HG_CLAMP(120 * h, 0.5f, 2);
    return (wgsl_bodies_params){.gravity = world->gravity,
                                .h = h,
                                .wind = settings->wind,
                                .dt = dt,
                                .count = self->bodies.count,
                                .linked = self->linked,
                                .joint_count = self->joints.count,
                                .element_count = self->elements.count,
                                .contact_capacity = self->clock.contact_capacity,
                                .width = self->census.width,
                                .node_radius = self->census.node_radius,
                                .stamp = self->clock.stamp,
                                .correction = 1 - KEEP,
                                .decay = DECAY,
                                .joint_decay = HG_CLAMP(1 - 0.0005f / h, 0.8f, DECAY),
                                .least_penalty = least_penalty / (h * h),
                                .load_penalty = load_penalty / sag,
                                .most_penalty = 4 * self->census.mass / (h * h),
                                .sag = sag,
                                .slip_limit = (1 - KEEP) * 2 / (float)self->iterations,
                                .rest_motion = sag,
                                .parting = settings->parting_speed * h,
                                .bounce_speed = settings->bounce_speed,
                                .sleep_speed = settings->sleep_speed,
                                .sleep_time = settings->sleep ? 1 : FLT_MAX,
                                .wake = self->clock.wake,
                                .has_floor = world->floor,
                                .plate_count = hg_bodies_plate_count(self)};
}

void hg_bodies_bind(hg_bodies *self) {
    float dt = self->params.dt;
    choose_steps(self, dt);
    self->params = make_params(self, dt);
    memcpy(self->params.crew_limits, crew_limits(self), sizeof self->params.crew_limits);
    hg_scope *scope = self->scope;
    hg_bind_uniform(scope, "params", &self->params, sizeof self->params);
    hg_bind_constant(scope, "HAS_CONVEX", self->census.convex);
    hg_bind_constant(scope, "HAS_TREES", self->census.trees);
    hg_bind_constant(scope, "HAS_JOINTS", self->census.joints);
    hg_bind_constant(scope, "HAS_ELEMENTS", self->census.elements);
    hg_bind_constant(scope, "HAS_PLATES", self->census.plates);
    hg_bind_constant(scope, "HAS_LINKS", self->census.joints || self->census.elements);
    hg_bind_constant(scope, "HAS_ISLANDS", hg_bodies_has_islands(self));
    hg_bind_constant(scope, "TEAM", team_of(self));
}

/* ---- What the host asks for ---- */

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

static hg_status hold_grips(hg_bodies *self) {
    wgsl_grips held = {0};
    const hg_grip *grips = hg_exchange_grips(self->context->exchange);
    for (uint32_t g = 0; g < HG_MAX_GRIPS; g++) {
        const hg_tenant *tenant =
            grips[g].object && hg_bodies_owns(grips[g].object) ? grips[g].object->solver_data : NULL;
        uint32_t body = grips[g].hit.element;
        if (!tenant || body - tenant->bodies.first >= tenant->bodies.count) continue;
        /* One node cannot bear the whole body's inertia. */
        float mass = fminf(tenant->mass, 60 * hg_model_at(self, hg_body_at(self, body)->model)->unit_mass);
        held.list[g] = (wgsl_grip){grips[g].target, body, grips[g].hit.local, mass};
        HG_TRY(queue_command(self, body, (wgsl_command){.kind = WGSL_COMMAND_GRIP}));
    }
    hg_bind_uniform(self->scope, "grips", &held, sizeof held);
    return HG_OK;
}

/* ---- The tick ---- */

static void heed_feedback(hg_bodies *self, const wgsl_bodies_status *seen) {
    hg_bodies_clock *clock = &self->clock;
    /* Room for the contacts that there will be, if they keep growing, by the time that this is heard again. */
    uint64_t growth =
        seen->contacts > clock->contacts_before && clock->contacts_before ? seen->contacts - clock->contacts_before : 0;
    uint64_t wanted = (uint64_t)seen->contacts + seen->contacts / 8 + 8 * growth;
    clock->contacts_before = seen->contacts;
    hg_bodies_reserve_contacts(self, wanted);
    if (seen->overflow)
        hg_log_add(self->context->warnings, "bodies ran out of room for contacts, and some passed through each other: "
                                            "raise bodies.contacts");
    if (seen->crowded)
        hg_log_add(self->context->warnings,
                   "over a hundred bodies overlap in one place, so some had to wait their turn "
                   "to part: spread them out");
}

static void follow_world(hg_bodies *self) {
    const hg_world_settings *world = self->context->world;
    wgsl_model *floor_model = hg_model_at(self, 0);
    bool changed = hg_distance(self->clock.gravity, world->gravity) > 0 || self->params.has_floor != world->floor;
    if (floor_model->friction != world->floor_friction) {
        floor_model->friction = world->floor_friction;
        hg_buffer_write(self->models.buffer, 0, floor_model, sizeof *floor_model);
        changed = true;
    }
    self->clock.gravity = world->gravity;
    self->clock.wake = self->clock.wake || changed;
    if (changed) self->clock.unsettled = HG_FEEDBACK_LAG + 1;
}

static void take_loads(hg_bodies *self) {
    hg_bodies_obey(self);
    if (self->company) hg_bodies_run(self, "bodies/coupling.wgsl:take_reactions", self->bodies.count);
    if (self->census.combustible && self->company & 1u << HG_OWNER_FIRE)
        hg_bodies_run(self, "bodies/coupling.wgsl:burn", self->bodies.count);
    if (self->census.cloth && self->company & (1u << HG_OWNER_LIQUID | 1u << HG_OWNER_MPM)) {
        hg_bodies_run(self, "bodies/soaking.wgsl:soak", self->linked);
        hg_exchange_stir_liquid(self->context->exchange);
    }
    if (self->census.cloth) {
        hg_bodies_run(self, "bodies/air.wgsl:feel_air", self->linked);
        hg_bodies_run(self, "bodies/links.wgsl:drop_bends", self->elements.count);
    }
    self->loaded = self->loaded || self->company || self->census.cloth;
}

static void colour_bodies(hg_bodies *self, const wgsl_bodies_status *seen) {
    uint32_t count = self->bodies.count, pending = seen ? seen->recoloured + count / 64 : count;
    hg_bodies_run(self, "bodies/colour.wgsl:review_colours", count);
    /* A round settles about half of what is left, until one workgroup can manage it. */
    for (uint32_t left = pending; left > 256; left = left * (seen ? 2 : 3) / 4)
        hg_bodies_run(self, "bodies/colour.wgsl:colour_round", pending);
    hg_dispatch(self->scope, "bodies/colour.wgsl:finish_colours", 1);
    hg_dispatch(self->scope, "bodies/order.wgsl:rank_bodies", hg_ceil_div(count, WGSL_COLOUR_LIMIT));
    hg_dispatch(self->scope, "bodies/order.wgsl:order_bodies", hg_ceil_div(count, WGSL_COLOUR_LIMIT));
}

/* Any schedule gives every body its turn; feedback only makes it quick. */
static schedule plan_sweeps(const hg_bodies *self, const wgsl_bodies_status *seen) {
    schedule plan = {0};
    if (is_small(self)) return plan;
    uint32_t width = team_of(self), most = WGSL_WIDE_COLOURS;
    if (self->context->quality == HG_QUALITY_LOW)
        most = HG_MIN(most, HG_MAX(LOW_TIER_SWEEPS / (self->substeps * self->iterations), 2) - 1);
    bool trusted = seen && (seen->awake > self->census.moving / 2 || self->context->limits.software);
    for (uint32_t c = 0; c < most; c++) {
        uint32_t population = seen ? seen->population[c] : 0;
        /* What sleeps may wake at any moment. */
        if (!trusted && c < 8)
            population = HG_MAX(population, self->census.moving / (self->context->limits.software ? 4 : 1));
        if (population > width) plan.wide = c + 1;
        plan.groups[c] = hg_ceil_div(population + population / 8 + 1, width);
    }
    return plan;
}

static void iterate(hg_bodies *self, const schedule *plan) {
    for (uint32_t done = 0; done < self->iterations;) {
        wgsl_sweep sweep = {.iterations =
                                plan->wide || !is_small(self) ? 1 : HG_MIN(self->iterations - done, FUSED_ITERATIONS)};
        for (; sweep.colour < plan->wide; sweep.colour++) {
            hg_bind_uniform(self->scope, "sweep", &sweep, sizeof sweep);
            hg_dispatch(self->scope, "bodies/solve.wgsl:sweep_colour", plan->groups[sweep.colour]);
        }
        hg_bind_uniform(self->scope, "sweep", &sweep, sizeof sweep);
        hg_dispatch(self->scope, "bodies/solve.wgsl:sweep_rest", 1);
        done += sweep.iterations;
    }
}

static void bounce(hg_bodies *self) {
    if (self->bodies.count <= 1024) {
        hg_dispatch(self->scope, "bodies/impacts.wgsl:strike_all", 1);
        return;
    }
    for (int round = 0; round < 3; round++) {
        hg_bodies_run(self, "bodies/impacts.wgsl:name_blows", self->bodies.count);
        hg_bodies_run(self, "bodies/impacts.wgsl:strike_blows", self->bodies.count);
    }
}

static void step(hg_bodies *self, const schedule *plan, uint32_t contact_threads) {
    hg_bind_constant(self->scope, "ON_PLATES", false);
    hg_bodies_run(self, "bodies/narrowphase.wgsl:collide", contact_threads);
    hg_bind_constant(self->scope, "ON_PLATES", true);
    if (self->census.plates) hg_bodies_run(self, "bodies/narrowphase.wgsl:collide_plates", contact_threads);
    if (self->census.joints) hg_bodies_run(self, "bodies/links.wgsl:ready_joints", self->joints.count);
    if (self->census.elements) hg_bodies_run(self, "bodies/links.wgsl:ready_elements", self->elements.count);
    if (self->census.bouncy) bounce(self);
    hg_bodies_run(self, "bodies/integrate.wgsl:predict", self->bodies.count);
    iterate(self, plan);
    hg_bodies_run(self, "bodies/strays.wgsl:halt_strays", self->bodies.count);
    if (self->census.elements) hg_bodies_run(self, "bodies/momentum.wgsl:weigh_drift", self->bodies.count);
    hg_bodies_run(self, "bodies/integrate.wgsl:finish", self->bodies.count);
}

hg_status hg_bodies_advance(void *solver, const hg_tick *tick) {
    hg_bodies *self = solver;
    hg_bodies_clock *clock = &self->clock;
    const wgsl_bodies_status *seen = tick->feedback;
    follow_world(self);
    HG_TRY(hg_bodies_follow_colliders(self));
    HG_TRY(hold_grips(self));
    if (seen) heed_feedback(self, seen);
    clock->asleep = seen && seen->awake == 0 && clock->unsettled == 0 && !self->company;
    if (clock->upheaval) seen = NULL;
    /* Stamps keep alternating between odd and even when they wrap, and are never zero. */
    clock->stamp = clock->stamp == 0xfffffe ? 1 : clock->stamp + 1;
    hg_bodies_bind(self);
    if (self->twin) return hg_twin_advance(self);

    uint32_t contacts = seen ? seen->contacts + seen->contacts / 2 + 64 : clock->contact_capacity;
    uint32_t contact_threads = HG_MIN(contacts, 64 * CONTACT_GROUPS);
    schedule plan = plan_sweeps(self, seen);
    take_loads(self);
    hg_bodies_find_pairs(self, contact_threads);
    colour_bodies(self, seen);
    for (uint32_t i = 0; i < self->substeps; i++) step(self, &plan, contact_threads);
    if (self->loaded) hg_bodies_run(self, "bodies/commands.wgsl:drop_loads", self->bodies.count);

    self->loaded = clock->wake = false;
    clock->unsettled -= clock->unsettled > 0;
    clock->upheaval -= clock->upheaval > 0;
    return HG_OK;
}
