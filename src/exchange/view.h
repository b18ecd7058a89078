/* Neutral views of a world. Render and export read these, and never a solver's insides. */
#ifndef HG_EXCHANGE_VIEW_H
#define HG_EXCHANGE_VIEW_H

#include "core/memory.h"
#include "exchange/settings.h"
#include "exchange/stage.h"
#include "exchange/view.gen.h"
#include "exchange/volume.h"
#include "hearthglass/world.h"

/* A run of records in a buffer. */
typedef struct hg_span {
    hg_buffer *buffer;
    uint32_t first, count;
    /* When only the GPU knows how many there are: the u32 at `counter_index` holds it, and `count` is the most. */
    hg_buffer *counter;
    uint32_t counter_index;
} hg_span;

/* Copies of one shape: bodies, colliders, props. */
typedef struct hg_instance_view {
    const hg_object *object; /* Here and below, null for decoration, which is not exported. */
    hg_material material;
    hg_shape *shape;
    hg_span instances; /* ViewInstance. */
} hg_instance_view;

enum {
    HG_MESH_TWO_SIDED = 1, /* Cloth. */
    HG_MESH_DECAL = 2,     /* Drawn after refraction and casting no shadow, as a face is. */
    HG_MESH_CAUSTICS = 4,  /* Focuses light on the floor. */
    HG_MESH_TOY = 8        /* In a small scene, it is shown on a table. */
};

/* A surface that deforms: cloth, jelly, liquid. */
typedef struct hg_mesh_view {
    const hg_object *object;
    hg_material material;
    uint32_t flags;
    hg_span vertices;  /* ViewVertex. */
    hg_span indices;   /* u32, counted from the start of the vertex buffer. With no buffer, vertices go in threes. */
    hg_bounds bounds;  /* Holds it, perhaps loosely. */
    uint64_t revision; /* While this stays the same, and is not zero, so do the vertices. */
} hg_mesh_view;

typedef struct hg_particle_view {
    hg_material material;
    hg_span particles; /* ViewParticle, in any order. */
    uint32_t kinds;    /* Bit k is set if there may be particles of kind k. */
    float radius;      /* Typical. */
    hg_bounds bounds;
    bool hidden;     /* For export alone. */
    hg_bounds walls; /* That hold them in, and to which a fluid is trimmed; or all zero. */
} hg_particle_view;

typedef struct hg_line_view {
    hg_span lines; /* ViewLine. */
} hg_line_view;

/* What a consumer wants beyond the picture, so that drawing alone does not pay for it. */
enum { HG_WANT_PARTICLES = 1, HG_WANT_SURFACES = 2, HG_WANT_FIELDS = 4, HG_WANT_PIECES = 8 /* Beneath a skin. */ };

struct hg_views {
    double time;
    float offset;      /* Seconds from the latest tick, by which solvers carry poses and particles. */
    uint32_t wants;    /* HG_WANT_ flags. */
    uint64_t revision; /* Changes whenever anything here may have. */
    hg_quality quality;
    hg_bounds bounds;  /* Where the action is now, for shadows. */
    hg_bounds setting; /* The scene as it was built, for framing and for the scale of the stage. */
    const hg_world_settings *world;
    const hg_camera_settings *camera;
    const hg_render_settings *render;
    HG_ARRAY(hg_instance_view) instances;
    HG_ARRAY(hg_mesh_view) meshes;
    HG_ARRAY(hg_particle_view) particles;
    HG_ARRAY(hg_line_view) lines;
    hg_volume_view volume; /* Its `table` is null when there is no gas. */
};

#endif
