/* An animated model, whatever file it came from: a tree of nodes, meshes that ride on them or are skinned to them, and
 * clips that move them. Zeroed, a rig is empty. The functions that add to it copy and check what they are given. */
#ifndef HG_GEOMETRY_RIG_H
#define HG_GEOMETRY_RIG_H

#include "core/memory.h"
#include "geometry/shape.h"

typedef struct hg_rig_node {
    const char *name;
    int32_t parent; /* An earlier node, or -1. */
    hg_mat4 rest;   /* To the parent's frame. */
} hg_rig_node;

typedef struct hg_rig_bone {
    uint32_t node, count;
    hg_mat4 offset; /* From the mesh's frame to the node's. */
    const uint32_t *vertices;
    const float *weights;
} hg_rig_bone;

typedef struct hg_rig_part {
    uint32_t node; /* Which carries it, unless it has bones. */
    hg_mesh mesh;
    HG_ARRAY(hg_rig_bone) bones;
} hg_rig_part;

typedef enum hg_rig_channel { HG_RIG_POSITION, HG_RIG_ROTATION, HG_RIG_SCALE, HG_RIG_CHANNELS } hg_rig_channel;

/* Values are joined by straight lines, and rotations by arcs. Two keys at one time make a step. */
typedef struct hg_rig_track {
    uint32_t count;
    const double *times;
    const hg_vec4 *values;
} hg_rig_track;

typedef struct hg_rig_clip {
    const char *name;
    double duration, rate; /* In its own unit of time, and how many of those make a second. */
    hg_rig_track *tracks;  /* HG_RIG_CHANNELS for each node. */
} hg_rig_clip;

typedef struct hg_rig {
    hg_arena memory;
    HG_ARRAY(hg_rig_node) nodes;
    HG_ARRAY(hg_rig_part) parts;
    HG_ARRAY(hg_rig_clip) clips;
} hg_rig;

/* All the nodes come before any clip. */
hg_status hg_rig_add_node(hg_rig *rig, const char *name, int32_t parent, const hg_mat4 *rest);
hg_status hg_rig_add_part(hg_rig *rig, uint32_t node, const hg_vec3 *points, uint32_t point_count,
                          const uint32_t *indices, uint32_t triangle_count);
/* To the latest part. */
hg_status hg_rig_add_bone(hg_rig *rig, uint32_t node, const hg_mat4 *offset, const uint32_t *vertices,
                          const float *weights, uint32_t count);
hg_status hg_rig_add_clip(hg_rig *rig, const char *name, double duration, double rate);
/* To the latest clip. A node that has any track takes its whole pose from its tracks. */
hg_status hg_rig_add_track(hg_rig *rig, uint32_t node, hg_rig_channel channel, const double *times,
                           const hg_vec4 *values, uint32_t count);
void hg_rig_free(hg_rig *rig);

/* By its name, or its number from 1. */
hg_status hg_rig_find_clip(const hg_rig *rig, const char *name, const hg_rig_clip **clip);
/* From a node's frame to the file's, at a time in the looping clip. */
hg_mat4 hg_rig_matrix(const hg_rig *rig, const hg_rig_clip *clip, uint32_t node, double seconds);
/* From a file's axes and unit to ours. A unit of zero counts as one. */
hg_mat4 hg_file_axes(bool z_up, double unit);

#endif
