/* One frame of a bake, read back from the GPU. Once it has arrived, any thread may read it. */
#ifndef HG_IO_FRAME_H
#define HG_IO_FRAME_H

#include "exchange/view.h"
#include "hearthglass/query.h"
#include "hearthglass/render.h"
#include "io/image.h"

/* What outputs need of a frame. */
enum {
    HG_NEED_PICTURE = 1,
    HG_NEED_LINEAR = 2,
    HG_NEED_FLIPBOOK = 4,
    HG_NEED_PARTICLES = 8,
    HG_NEED_SURFACES = 16,
    HG_NEED_INSTANCES = 32,
    HG_NEED_VOLUME = 64,
    HG_NEED_STATS = 128,
    HG_NEED_EVENTS = 256
};

/* A flipbook cell has the first as bytes, and the others as floats. */
enum {
    HG_IMAGE_PICTURE,
    HG_IMAGE_LINEAR,
    HG_IMAGE_CELL,
    HG_IMAGE_POSITIVE,
    HG_IMAGE_NEGATIVE,
    HG_IMAGE_MOTION,
    HG_IMAGE_COUNT
};

/* The records of a span. */
typedef struct hg_records {
    hg_ticket ticket, counter;
    const void *data;
    uint32_t first, count;
} hg_records;

typedef struct hg_frame_mesh {
    const hg_object *object;
    hg_records vertices, indices; /* With no ticket for the indices, vertices go in threes. */
} hg_frame_mesh;

typedef struct hg_frame_instances {
    hg_instance_view view;
    hg_records instances;
} hg_frame_instances;

typedef struct hg_frame {
    uint32_t number, needs;
    double time;
    hg_image images[HG_IMAGE_COUNT];
    hg_ticket image_tickets[HG_IMAGE_COUNT];
    HG_ARRAY(hg_records) particles;
    HG_ARRAY(hg_frame_mesh) meshes;
    HG_ARRAY(hg_frame_instances) instances;
    hg_volume_view volume;
    uint32_t texels[2];
    hg_records table, state, smooth, flow;
    hg_ticket stats_ticket;
    hg_stats *stats;
    HG_ARRAY(hg_event) events; /* Since the frame before. */
    hg_camera camera;
} hg_frame;

/* Starts to read the parts of the world's views and statistics that the frame needs. */
hg_status hg_frame_request(hg_frame *frame, hg_world *world, double offset);
/* Starts to read the picture that the renderer has just drawn. */
hg_status hg_frame_request_image(hg_frame *frame, hg_renderer *renderer, int image, uint32_t width, uint32_t height);
hg_status hg_frame_wait(hg_frame *frame, hg_world *world, hg_renderer *renderer);
void hg_frame_release(hg_frame *frame, hg_device *device);

#endif
