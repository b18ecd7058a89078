/* Draws the views of a world. How the picture looks is set in the world's "render" and "camera" settings. */
#ifndef HEARTHGLASS_RENDER_H
#define HEARTHGLASS_RENDER_H

#include "hearthglass/world.h"

typedef struct hg_renderer hg_renderer;

HG_API hg_status hg_renderer_create(hg_device *device, hg_renderer **renderer);
HG_API void hg_renderer_destroy(hg_renderer *renderer);

/* A tier, or -1 to follow that of the world being drawn, which is the default. */
HG_API hg_status hg_renderer_set_quality(hg_renderer *renderer, int32_t quality);
/* Shades `scale` times as many pixels across, from 0.25 to 2, and resamples them to the picture's size. */
HG_API hg_status hg_renderer_set_resolution_scale(hg_renderer *renderer, float scale);
/* Lights the scene with an equirectangular map of linear floats, top row first, with 3 or 4 channels a pixel. The
 * host loads the file that `render.environment` names and passes it here. Null pixels restore the stage's own light. */
HG_API hg_status hg_renderer_set_environment(hg_renderer *renderer, const float *pixels, uint32_t width,
                                             uint32_t height, uint32_t channels);
/* Shows one link of the fire's shading chain, overriding `render.debug`. Null or "none" ends that. */
HG_API hg_status hg_renderer_set_debug_view(hg_renderer *renderer, const char *name);
/* The names that it accepts, "none" first; null past the last. */
HG_API const char *hg_debug_view_name(uint32_t index);
/* Outlines an object. A null id outlines nothing. */
HG_API void hg_renderer_select(hg_renderer *renderer, hg_object_id object);

/* ---- Cameras ---- */

typedef struct hg_camera {
    uint32_t size;
    hg_vec3 position, target;
    float fov;          /* Vertical, in degrees. */
    float ortho_height; /* m. Above zero, the projection is orthographic and shows this much. */
} hg_camera;

/* The camera that the scene states, or else one that frames it in a picture `aspect` times as wide as high. Set
 * `size` first. What is framed is the scene as it was built, so the shot is steady. */
HG_API hg_status hg_camera_from_views(const hg_views *views, float aspect, hg_camera *camera);
/* An orthographic camera that looks down -z at the whole of the gas, for flipbooks. */
HG_API hg_status hg_camera_from_volume(const hg_views *views, float aspect, hg_camera *camera);
/* World to eye, and eye to clip. The clip planes follow the distance to the target. */
HG_API hg_status hg_camera_get_matrices(const hg_camera *camera, float aspect, hg_mat4 *view, hg_mat4 *projection);

/* ---- Drawing ---- */

/* Of a host's texture. Each holds the tone-mapped picture; the formats named UNORM hold it sRGB-encoded. */
typedef enum hg_target_format {
    HG_TARGET_RGBA8_UNORM,
    HG_TARGET_RGBA8_SRGB,
    HG_TARGET_BGRA8_UNORM,
    HG_TARGET_BGRA8_SRGB,
    HG_TARGET_RGBA16_FLOAT
} hg_target_format;

/* All but the first show the gas alone, and hold data: read them as HG_PIXELS_LINEAR. */
typedef enum hg_render_output {
    HG_OUTPUT_PICTURE,
    HG_OUTPUT_SIX_WAY_POSITIVE, /* Smoke lit from the right, the top and the back; opacity. */
    HG_OUTPUT_SIX_WAY_NEGATIVE, /* Smoke lit from the left, the bottom and the front; emission. */
    /* Velocity to the right and upwards, in picture widths and heights a second; zero; opacity. The views must carry
     * the gas's velocity. */
    HG_OUTPUT_MOTION
} hg_render_output;

enum {
    HG_FRAME_TRANSPARENT = 1,         /* As `render.transparent`: no sky, and a floor that only catches shadows. */
    HG_FRAME_MULTIPLE_SCATTERING = 2, /* Light diffuses through smoke. For bakes. */
    HG_FRAME_NO_BLOOM = 4,
    HG_FRAME_NO_OVERLAYS = 8, /* Leaves out gizmos, panels, hands and the selection. */
    HG_FRAME_KEEP_TARGET = 16 /* Leaves what is outside the viewport as it is, for a second eye in one texture. */
};

typedef struct hg_frame_def {
    uint32_t size;
    uint32_t flags;         /* HG_FRAME_ flags. */
    uint32_t width, height; /* Of the picture. */
    /* World to eye, which may scale uniformly; and eye to clip, with depth from 0 near to 1 far. The frustum may be
     * asymmetric, infinite or orthographic. With an all-zero projection, hg_camera_from_views chooses both. */
    hg_mat4 view, projection;
    /* A WGPUTextureView, or the page's handle for one, that needs only to be a render attachment. With null, the
     * picture goes to the renderer's own image, for hg_renderer_request_pixels. */
    void *target;
    hg_target_format target_format;
    /* When the target is larger than the picture: its size, and the picture's top left corner in it. Otherwise zero,
     * and no viewport is set. */
    uint32_t target_width, target_height, x, y;
    /* Supersampling and motion blur: draw with `sample` from 0 to `samples` - 1, each time with the views and matrices
     * of a moment within the shutter. Each is jittered, and the last shows their mean. */
    uint32_t sample, samples;
    hg_render_output output;
} hg_frame_def;

HG_API void hg_frame_def_init(hg_frame_def *def, uint32_t size);
static inline hg_frame_def hg_frame_def_default(void) {
    hg_frame_def def;
    hg_frame_def_init(&def, sizeof def);
    return def;
}

/* Records and submits one picture, without waiting. Shadows and lighting are kept for as long as the views stay the
 * same, so for stereo draw the same views once for each eye. */
HG_API hg_status hg_renderer_draw(hg_renderer *renderer, const hg_views *views, const hg_frame_def *frame);

/* ---- Reading the renderer's own image ---- */

/* Four channels a pixel, top row first, with no padding. */
typedef enum hg_pixel_format {
    HG_PIXELS_SRGB8, /* Bytes: tone-mapped, with straight alpha, as PNG wants. */
    HG_PIXELS_LINEAR /* Floats: exposed light before tone mapping, with premultiplied alpha, as EXR wants. */
} hg_pixel_format;

/* Starts to read the latest picture that was drawn with no target. Any number of reads may be under way. */
HG_API hg_status hg_renderer_request_pixels(hg_renderer *renderer, hg_pixel_format format, hg_ticket *ticket);
/* `bytes` is the room in `pixels`. HG_PENDING until they are there; any other result spends the ticket. */
HG_API hg_status hg_renderer_collect_pixels(hg_renderer *renderer, hg_ticket ticket, void *pixels, size_t bytes);
/* The same, but it blocks natively. */
HG_API hg_status hg_renderer_wait_pixels(hg_renderer *renderer, hg_ticket ticket, void *pixels, size_t bytes);
/* Requests and waits. Native only. */
HG_API hg_status hg_renderer_read_pixels(hg_renderer *renderer, hg_pixel_format format, void *pixels, size_t bytes);

#endif
