/* Warns of objects that the cells of another solver cannot resolve. */
#include "world/world.h"

/* In cells of a fluid. Cloth is a ball at each node, so a coarse one holds the fluid well away from its surface. */
#define COARSEST_CLOTH 4.0f

/* The fewest of a solver's cells that something foreign must span. */
static const float least_spans[HG_OWNER_COUNT] = {
    [HG_OWNER_FIRE] = 1, [HG_OWNER_LIQUID] = 1, [HG_OWNER_MPM] = 1.5f, [HG_OWNER_JELLY] = 0.5f};

/* A solver's coarsest cell, and an object that has it. */
typedef struct sieve {
    hg_owner owner;
    const hg_object *object;
    float cell;
} sieve;

static bool is_fluid(hg_owner owner) { return owner == HG_OWNER_LIQUID || owner == HG_OWNER_MPM; }

/* Whether `host` feels things of `guest` through its own cells. To the gas, a small solid is a point, which is right.
 */
static bool meets(hg_owner host, hg_owner guest) {
    if (host == HG_OWNER_JELLY) return guest == HG_OWNER_BODIES;
    if (host == HG_OWNER_FIRE) return is_fluid(guest);
    return is_fluid(host) && guest != host && guest != HG_OWNER_FIRE;
}

static sieve find_sieve(const hg_world *world, hg_owner owner, const hg_context *context) {
    sieve found = {owner};
    for (size_t slot = HG_FIRST_OBJECT_SLOT; slot < world->slots.count; slot++) {
        const hg_entry *entry = hg_entry_at(world, slot);
        if (!entry || entry->owner != owner || !entry->object.common.shape) continue;
        float cell = hg_solvers[owner]->resolution(context, &entry->object).cell;
        if (cell > found.cell) found = (sieve){owner, &entry->object, cell};
        if (owner != HG_OWNER_JELLY) break; /* The others have one grid for all their objects. */
    }
    return found;
}

static void warn_of_pair(hg_log *warnings, const sieve *host, const hg_object *guest, hg_resolution own) {
    const char *solver = hg_solvers[host->owner]->settings->name, *other = hg_object_name(host->object);
    const char *type = guest->type->name, *name = hg_object_name(guest);
    hg_vec3 box = hg_mul(hg_bounds_size(hg_shape_get_bounds(guest->common.shape)), guest->common.scale);
    float size = own.girth > 0 ? own.girth : hg_greatest(box);
    if (size < least_spans[host->owner] * host->cell)
        hg_log_add(warnings,
                   "%s \"%s\" is too %s for %s's cells, so it and \"%s\" feel each other only roughly: enlarge it, or "
                   "set %s.cell to %.2g m or less",
                   type, name, own.girth > 0 ? "thin" : "small", solver, other,
                   host->owner == HG_OWNER_JELLY ? other : solver, size / 3);
    else if (own.sheet && is_fluid(host->owner) && own.cell > COARSEST_CLOTH * host->cell)
        hg_log_add(warnings,
                   "%s \"%s\" is too coarse for %s's cells, so \"%s\" meets it as a slab %.2g m thick: set its cell to "
                   "%.2g m or less",
                   type, name, solver, other, 1.5f * own.cell, 2 * host->cell);
}

void hg_world_check_pairings(hg_world *world, const hg_context contexts[HG_OWNER_COUNT]) {
    for (hg_owner host = HG_OWNER_WORLD + 1; host < HG_OWNER_COUNT; host++) {
        sieve found = {0};
        for (size_t slot = HG_FIRST_OBJECT_SLOT; world->owned[host] && slot < world->slots.count; slot++) {
            const hg_entry *entry = hg_entry_at(world, slot);
            if (!entry || !entry->owner || !entry->object.common.shape || !meets(host, entry->owner)) continue;
            const hg_object *guest = &entry->object;
            /* What a nozzle makes, or a drain takes, is not of its size. */
            if (hg_is_emitter_or_drain(guest)) continue;
            if (!found.owner) found = find_sieve(world, host, &contexts[host]);
            if (!found.object) break;
            hg_resolution own = {0};
            if (entry->owner == HG_OWNER_BODIES)
                own = hg_solvers[entry->owner]->resolution(&contexts[entry->owner], guest);
            warn_of_pair(&world->warnings, &found, guest, own);
        }
    }
}
