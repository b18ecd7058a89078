/* What the sandbox draws over a scene. Everything is in world space, is copied, and stays until it is cleared, so fill
 * it once a frame for both eyes. Colours are sRGB with straight alpha, and are shown as given, untouched by exposure.
 * When memory is short, the item is left out. */
#ifndef HG_RENDER_OVERLAY_H
#define HG_RENDER_OVERLAY_H

#include "geometry/shape.h"
#include "hearthglass/render.h"

typedef enum hg_overlay_style {
    HG_OVERLAY_ON_TOP, /* Flat colour over everything, in the order given: gizmos. */
    HG_OVERLAY_DEPTH   /* Flat colour that the scene's solids hide. */
} hg_overlay_style;

void hg_overlay_clear(hg_renderer *renderer);
/* `width` is in pixels. */
void hg_overlay_line(hg_renderer *renderer, hg_vec3 from, hg_vec3 to, float width, hg_vec4 color,
                     hg_overlay_style style);
/* Seen from both sides. */
void hg_overlay_triangle(hg_renderer *renderer, const hg_vec3 corners[3], hg_vec4 color, hg_overlay_style style);

/* Sets the one image that panels show: 8-bit sRGB with straight alpha, top row first. It outlasts hg_overlay_clear. */
hg_status hg_overlay_set_image(hg_renderer *renderer, const uint8_t *rgba, uint32_t width, uint32_t height);
/* A rectangle of `size` in the pose's xy plane, on top of the scene but under hands. It shows the part of the image
 * from (region.x, region.y) to (region.z, region.w), in 0 to 1 from the top left, times `color`; with an empty region,
 * `color` alone. Its corners are rounded by `radius`. */
void hg_overlay_panel(hg_renderer *renderer, hg_pose pose, hg_vec2 size, float radius, hg_vec4 region, hg_vec4 color);

/* A glass shell, already skinned. `opacity` has a number for each vertex, to fade it at the wrist; or is null. */
void hg_overlay_hand(hg_renderer *renderer, const hg_mesh *mesh, const float *opacity, hg_vec4 tint);

#endif
