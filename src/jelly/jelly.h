/* The jelly solver's state on the host, which its files share. docs/jelly.md says which file does what. */
#ifndef HG_JELLY_JELLY_H
#define HG_JELLY_JELLY_H

#include "exchange/solver.h"
#include "jelly/decor.gen.h"
#include "jelly/mould.h"
#include "jelly/params.h"

#define HG_JELLY_MAX_BODIES 4000
#define HG_JELLY_MAX_SUBSTEPS 96
#define HG_JELLY_MAX_TEARS 256
#define HG_JELLY_MAX_CUTS 8 /* Of one piece. */
#define HG_JELLY_FACE_VERTICES (WGSL_JELLY_FEATURES * WGSL_JELLY_FEATURE_COLUMNS * WGSL_JELLY_FEATURE_ROWS)
#define HG_JELLY_BEAD_VERTICES (WGSL_JELLY_SPLASHES * WGSL_JELLY_BEADS * WGSL_JELLY_BEAD_COLUMNS * WGSL_JELLY_BEAD_ROWS)
#define HG_JELLY_MARK_VERTICES (WGSL_JELLY_SPLASHES * WGSL_JELLY_MARK_COLUMNS * WGSL_JELLY_MARK_ROWS)

extern const hg_solver hg_jelly_solver;

typedef enum hg_jelly_origin {
    HG_JELLY_NEW,  /* It starts from its object's pose. */
    HG_JELLY_KEPT, /* It goes on from `old_index` and `old_first_node`. */
    HG_JELLY_TORN  /* Likewise, but those are of the body that it was torn from, which had `old_mould`. */
} hg_jelly_origin;

/* One copy of an object, or one piece of that. */
typedef struct hg_jelly_body {
    hg_object *object;
    uint32_t copy;
    hg_mould *mould;
    float size, pace;                /* Its lengths and rates over the reference's. */
    bool limp;                       /* The lesser piece of a torn body has no muscles. */
    hg_vec4 cuts[HG_JELLY_MAX_CUTS]; /* Planes at rest, as outward normal and offset. */
    uint32_t cut_count;
    hg_jelly_origin origin;
    uint32_t old_index, old_first_node;
    const hg_mould *old_mould;
} hg_jelly_body;

typedef struct hg_jelly_tear {
    uint32_t body, cube, direction;
} hg_jelly_tear;

/* What ticks change on the host. */
typedef struct hg_jelly_progress {
    uint32_t ticks;        /* That the GPU has taken. */
    uint32_t stirred;      /* The value of `ticks` when something last happened that could wake a body. */
    uint32_t rearranged;   /* And when bodies were last numbered anew. */
    uint32_t table;        /* Of the spatial hash, that was filled last. */
    uint64_t surroundings; /* A hash of gravity, the floor and the colliders. */
    uint32_t pending_tear;
    bool disturbed; /* By an edit, since the last tick. */
    bool sheltered; /* A lone body stands clear of everything, and is moving gently. */
    bool settled;
    float speed; /* Of the fastest body. */
    hg_bounds bounds;
} hg_jelly_progress;

/* Parts that stand still, parts that move, and the swing's ropes. */
typedef struct hg_prop_shapes {
    hg_shape *frame, *moving, *trim;
} hg_prop_shapes;

typedef struct hg_jelly {
    const hg_context *context;
    hg_solver_instance *instance;
    hg_scope *scope;
    HG_ARRAY(hg_jelly_body) bodies;
    HG_ARRAY(wgsl_jelly_traits) traits; /* One for each body, as of the last commit. */
    HG_ARRAY(hg_mould *) moulds;
    HG_ARRAY(hg_jelly_tear) tears;
    hg_object *props[WGSL_JELLY_PROPS];
    hg_prop_shapes prop_shapes[2];
    struct {
        hg_buffer *traits, *cubes, *links, *tables, *skin_points, *states, *nodes, *surfels, *commons, *status, *frames;
        hg_buffer *skin_vertices, *skin_indices, *face_vertices, *face_indices, *mark_vertices, *mark_indices,
            *bead_vertices, *bead_indices;
        hg_buffer *eyelids, *prop_instances;
    } buffers;
    hg_texture *patches;
    struct {
        uint32_t nodes, surfels, vertices, indices, faces, splashers;
    } total;
    /* The greatest of any one body. */
    struct {
        uint32_t nodes, cubes, vertices, triangles, color;
        float cell;
    } most;
    bool has_small, has_large;
    bool needs_layout, needs_traits;
    hg_jelly_progress progress;
    bool published; /* Whether its nodes are among the proxies. */
    uint64_t skin_revision, props_revision;
    wgsl_jelly_hands hands;
    wgsl_jelly_substep substep;
} hg_jelly;

/* sizing.c: how fine, how stiff and how quick each body is. */
hg_status hg_jelly_check(const hg_context *context);
hg_status hg_jelly_recipe(const hg_context *context, const hg_object *object, hg_recipe *recipe);
float hg_jelly_size(const hg_object *object);
float hg_jelly_pace(const hg_context *context, float size);
/* Fills all but the places of its records. */
void hg_jelly_describe(const hg_jelly *jelly, const hg_jelly_body *body, wgsl_jelly_traits *traits);
uint32_t hg_jelly_substeps(const hg_jelly *jelly, float dt);

/* layout.c: gives the bodies their places in the buffers, keeping the state of those that had one. */
hg_status hg_jelly_lay_out(hg_jelly *jelly);

/* step.c */
void hg_jelly_publish(void *self, const hg_tick *tick);
hg_status hg_jelly_advance(void *self, const hg_tick *tick);
void hg_jelly_collect(void *self, const hg_tick *tick);
/* Dispatches a kernel with a thread for each of `items` in each body. */
void hg_jelly_dispatch(hg_jelly *jelly, const char *kernel, uint32_t items);
/* Measures and skins every body, between ticks. */
void hg_jelly_refresh(hg_jelly *jelly, bool measure);
/* Slots in each table of the spatial hash. */
uint32_t hg_jelly_slots(const hg_jelly *jelly);
float hg_jelly_from_ordered(uint32_t bits);

/* tear.c: replaces a body with two, if it has room to part there. */
hg_status hg_jelly_tear_body(hg_jelly *jelly, hg_jelly_tear tear);

/* props.c */
hg_status hg_jelly_add_prop(hg_jelly *jelly, hg_object *object);
void hg_jelly_place_prop(hg_jelly *jelly, const hg_object *object, bool removed);
hg_status hg_jelly_present_props(hg_jelly *jelly, hg_views *views);
void hg_jelly_release_props(hg_jelly *jelly);

/* views.c */
bool hg_jelly_stirs(const void *self, double before, double after);
hg_status hg_jelly_present(void *self, hg_views *views);

#endif
