/* Sand, goo, snow and water by MLS-MPM. docs/mpm.md maps the method to these files. */
#ifndef HG_MPM_MPM_H
#define HG_MPM_MPM_H

#include "geometry/surfacing.h"
#include "mpm/births.gen.h"
#include "mpm/drains.gen.h"
#include "mpm/plan.h"

#define HG_MPM_MOST_VIEWS 32
#define HG_MPM_LEAST_CHUNK 128u /* One particle for each thread of a workgroup. */

typedef HG_ARRAY(hg_vec3) hg_mpm_points;

/* A fill or an emitter. Its index, twice over, is that of its material. */
typedef struct hg_mpm_source {
    hg_object *object; /* Null while the entry is free. */
    /* An emitter's openings in its own frame, and what they were made for. */
    hg_mpm_points nozzles;
    hg_vec3 nozzle_direction;
    uint64_t nozzle_shape;
} hg_mpm_source;

/* All that ticks change on the host. */
typedef struct hg_mpm_progress {
    uint64_t issued; /* Births asked for. */
    uint32_t substeps, sorts;
    uint32_t capacity, page_capacity;
    uint32_t has_twins; /* The layout of the sums. */
    uint32_t has_newborn, has_nozzles;
    float kick;                               /* The length of the last substep. */
    float launch_speeds[HG_FEEDBACK_LAG + 1]; /* Of what entered in the ticks that feedback has yet to show. */
    float owed[WGSL_MPM_SOURCES];             /* The fraction of a particle that each emitter carries over. */
    uint32_t emitted[WGSL_MPM_SOURCES];
    hg_vec4 nozzle_velocities[WGSL_MPM_SOURCES];
} hg_mpm_progress;

typedef struct hg_mpm {
    const hg_context *context;
    hg_scope *scope;
    hg_primitives primitives;
    hg_mpm_plan plan;
    hg_mpm_progress progress;
    hg_mpm_load load;
    uint32_t has_thin;  /* Twins may be in use. */
    uint32_t has_pools; /* The layout of the sums, with progress.has_twins. */
    hg_mpm_source sources[WGSL_MPM_SOURCES];
    HG_ARRAY(hg_object *) drains;
    HG_ARRAY(wgsl_mpm_drain) drain_copies;
    HG_ARRAY(wgsl_mpm_birth) newborn;
    double planned, retired; /* Particles that the sources may come to; and of those, removed since the last tick. */

    /* Derived from the sources at each commit. */
    uint32_t kinds;
    float wave_speed, mass_unit, friction, solid_share;
    bool mixed_friction, mixed_density, melts;

    /* Guesses at how many workgroups are needed. Kernels stride over any more. */
    uint32_t chunk_groups, page_groups;

    hg_buffer *status, *places, *places_out, *tags, *tags_out, *shears, *shears_out, *records, *ranks, *order;
    hg_buffer *blocks, *chunks, *pages, *sums, *velocities, *census, *nears, *riders, *turnings, *uplifts, *pushes,
        *births;
    hg_buffer *drain_shapes, *medium_sums, *shown[HG_MPM_MOST_VIEWS];
    hg_surfacer *surfacers[HG_MPM_KINDS];
} hg_mpm;

extern const hg_solver hg_mpm_solver;

static inline const hg_mpm_settings *hg_mpm_settings_of(const hg_mpm *mpm) { return mpm->context->settings->params; }
static inline bool hg_mpm_meets(const hg_mpm *mpm, hg_owner owner) { return (mpm->context->present >> owner) & 1; }
static inline bool hg_mpm_has_kind(const hg_mpm *mpm, int kind) { return (mpm->kinds >> kind) & 1; }
/* No particle or slot has an index this high. */
static inline uint32_t hg_mpm_most_particles(const hg_mpm *mpm) {
    return (uint32_t)HG_MIN(mpm->progress.issued, mpm->progress.capacity);
}

/* storage.c */
void hg_mpm_create_buffers(hg_mpm *mpm);
/* Grows the buffers to suit the capacities, the kinds and the proxies. */
void hg_mpm_fit_buffers(hg_mpm *mpm);
void hg_mpm_reserve_particles(hg_mpm *mpm, double count);
void hg_mpm_reserve_pages(hg_mpm *mpm, double count);
/* Makes a buffer, or grows it. */
hg_buffer *hg_mpm_reserve(hg_mpm *mpm, hg_buffer **buffer, const char *name, uint64_t bytes);
/* `tick` is null between ticks. */
void hg_mpm_bind_grid(hg_mpm *mpm, const hg_tick *tick);
void hg_mpm_each_particle(hg_mpm *mpm, const char *kernel);
void hg_mpm_each_chunk(hg_mpm *mpm, const char *kernel);
void hg_mpm_each_page(hg_mpm *mpm, const char *kernel);
void hg_mpm_archive(void *self, hg_archive *archive);

/* births.c */
hg_status hg_mpm_fill(hg_mpm *mpm, uint32_t source);
void hg_mpm_retire(hg_mpm *mpm, uint32_t source);
/* Births wait on the host until they are admitted, or make a full batch. */
hg_status hg_mpm_add_birth(hg_mpm *mpm, wgsl_mpm_birth birth);
hg_status hg_mpm_admit_newborn(hg_mpm *mpm);
uint32_t hg_mpm_seed(const hg_mpm *mpm, const hg_object *object, uint32_t salt);

/* emitters.c */
hg_status hg_mpm_emit(hg_mpm *mpm, const hg_tick *tick);

/* drains.c */
hg_status hg_mpm_drain(hg_mpm *mpm);

/* schedule.c */
typedef struct hg_mpm_schedule {
    uint32_t substeps, sorts;
    uint32_t proxies;
    bool riding;   /* Some proxies answer to pushes. */
    bool thin;     /* Some may be thin. */
    bool creased;  /* Material may slide into a crease of a collider. The parts of bodies are convex. */
    bool immersed; /* The tetrahedral liquid is present. */
} hg_mpm_schedule;

/* Call it once a tick. */
hg_mpm_schedule hg_mpm_make_schedule(hg_mpm *mpm, const hg_tick *tick);

/* step.c */
hg_status hg_mpm_advance(void *self, const hg_tick *tick);

/* observe.c */
hg_status hg_mpm_present(void *self, hg_views *views);
void hg_mpm_measure(void *self);
void hg_mpm_report(hg_report *report);
void hg_mpm_raycast(void *self, uint32_t count);

#endif
