/* Views made by hand, so that the renderer can be measured against exact answers with no solver involved. */
#ifndef HG_TEST_STUDIO_H
#define HG_TEST_STUDIO_H

#include "exchange/view.h"
#include "support/test.h"

typedef struct studio {
    hg_views views;
    hg_world_settings world;
    hg_camera_settings camera;
    hg_render_settings render;
    hg_scope *scope;
    hg_renderer *renderer;
    hg_frame_def frame;
    hg_vec4 *pixels; /* Linear light, from the latest studio_draw. */
} studio;

/* At the low tier, with no floor, bloom or grading. */
studio *studio_create(uint32_t width, uint32_t height);
void studio_destroy(studio *set);

/* Surrounds the scene with one radiance above the horizon and another below. */
void studio_sky(studio *set, float above, float below);
/* The same, with a small white sun of the given irradiance. */
void studio_sun(studio *set, float sky, hg_vec3 towards, float irradiance);
/* With a `height`, the camera is orthographic. */
void studio_look(studio *set, hg_vec3 from, hg_vec3 at, float height);

hg_material studio_matt(hg_vec3 color);
hg_material studio_glass(float refraction, hg_vec3 absorption);
/* Black, but for what it emits. */
hg_material studio_lamp(hg_vec3 emission);

hg_span studio_span(studio *set, const void *records, uint32_t count, size_t size);
hg_instance_view *studio_shape(studio *set, hg_shape_kind kind, hg_vec3 dimensions, hg_vec3 position, hg_material look);
/* A square of side `size` that faces +z. */
hg_mesh_view *studio_square(studio *set, hg_vec3 centre, float size, hg_material look, uint32_t flags);
/* Fills a box with particles on a lattice, so that they have the box's volume. */
void studio_particles(studio *set, hg_bounds box, float spacing, uint32_t kind, hg_vec3 color);

/* Temperature, heat release, soot and equivalence ratio at a point. */
typedef hg_vec4 studio_field(hg_vec3 point);
/* A cube of `bricks` a side, in which the gas all moves at `velocity`. Bricks that hold only air get no slot. */
void studio_gas(studio *set, hg_vec3 origin, float cell, uint32_t bricks, studio_field *field, hg_vec3 velocity);

void studio_draw(studio *set);
/* At a point of the picture, from 0 to 1 from the top left. */
hg_vec4 studio_pixel(const studio *set, float u, float v);
/* Where the camera shows a point of the world. */
hg_vec4 studio_pixel_at(const studio *set, hg_vec3 point);
hg_vec4 studio_mean(const studio *set);

#endif
