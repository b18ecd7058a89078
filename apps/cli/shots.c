#include "cli/shots.h"

#include "io/load.h"
#include "world/world.h"

#define PICTURES (HG_NEED_PICTURE | HG_NEED_LINEAR | HG_NEED_FLIPBOOK)

static const hg_camera_settings *camera_settings(const hg_world *world) {
    return hg_world_section(world, &hg_camera_type)->params;
}

static hg_status find_followed(hg_world *world, double offset, hg_vec3 *position) {
    const char *name = camera_settings(world)->follow;
    *position = hg_splat(0);
    if (!name) return HG_OK;
    hg_stats *stats;
    hg_object_stats object = {.size = sizeof object};
    HG_TRY(hg_stats_read(world, offset, &stats));
    hg_status status = hg_stats_get_object(stats, name, &object);
    hg_stats_destroy(stats);
    *position = hg_v3(object.position.x, 0, object.position.z); /* A hop should not shake the picture. */
    return status == HG_OK ? HG_OK : hg_fail(status, "camera.follow: %s", hg_last_error());
}

hg_status shots_begin(shots *self, hg_world *world, const char *scene, const options *given, const hg_export *settings,
                      uint32_t needs) {
    hg_device *device = hg_world_get_device(world);
    *self = (shots){.width = settings->width / HG_MAX(settings->columns, 1),
                    .height = settings->height / HG_MAX(settings->rows, 1),
                    .sheets = settings->sheets,
                    .framing.size = sizeof(hg_camera)};
    if (!(needs & (PICTURES | HG_NEED_EVENTS))) return HG_OK;
    self->samples = given->samples        ? (uint32_t)given->samples
                    : given->high_quality ? (is_software(device) ? 4 : 32)
                    : is_software(device) ? 1
                                          : 4;
    self->shutter = (given->shutter >= 0 ? given->shutter : given->high_quality ? 0.5 : 0) / given->fps;
    self->flags = (given->alpha ? HG_FRAME_TRANSPARENT : 0) | (given->high_quality ? HG_FRAME_MULTIPLE_SCATTERING : 0);
    uint32_t limit = hg_gpu_info(device)->max_texture_2d;
    if (HG_MAX(self->width, self->height) > limit)
        return hg_fail(HG_ERROR_CAPACITY, "--size may be at most %ux%u on this device", limit, limit);
    const hg_views *views;
    HG_TRY(hg_world_get_views(world, 0, &views));
    bool gas_alone = (needs & HG_NEED_FLIPBOOK) && views->volume.table;
    HG_TRY((gas_alone ? hg_camera_from_volume : hg_camera_from_views)(views, (float)self->width / (float)self->height,
                                                                      &self->framing));
    HG_TRY(find_followed(world, 0, &self->followed));
    if (!(needs & PICTURES)) return HG_OK;
    HG_TRY(hg_renderer_create(device, &self->renderer));
    return hg_load_environment(self->renderer, world, scene);
}

static hg_status aim(const shots *self, hg_world *world, double offset, hg_camera *camera) {
    const hg_camera_settings *stated = camera_settings(world);
    *camera = self->framing;
    if (camera->ortho_height > 0) return HG_OK;
    camera->fov = stated->fov;
    if (hg_distance(stated->position, stated->target) > 0 && hg_world_section(world, &hg_camera_type)->tracks.count) {
        camera->position = stated->position;
        camera->target = stated->target;
    }
    hg_vec3 followed;
    HG_TRY(find_followed(world, offset, &followed));
    camera->position = hg_add(camera->position, hg_sub(followed, self->followed));
    camera->target = hg_add(camera->target, hg_sub(followed, self->followed));
    return HG_OK;
}

static hg_status draw(const shots *self, hg_world *world, double offset, const hg_camera *camera,
                      hg_render_output output, uint32_t more_flags) {
    hg_frame_def def = hg_frame_def_default();
    def.width = self->width;
    def.height = self->height;
    def.flags = self->flags | more_flags;
    def.output = output;
    def.samples = self->samples;
    HG_TRY(hg_camera_get_matrices(camera, (float)self->width / (float)self->height, &def.view, &def.projection));
    for (def.sample = 0; def.sample < def.samples; def.sample++) {
        const hg_views *views;
        double moment = offset + self->shutter * ((def.sample + 0.5) / def.samples - 0.5);
        HG_TRY(hg_world_present(world, moment, output == HG_OUTPUT_MOTION ? HG_WANT_FIELDS : 0, &views));
        HG_TRY(hg_renderer_draw(self->renderer, views, &def));
    }
    return HG_OK;
}

hg_status shots_take(const shots *self, hg_world *world, double offset, hg_frame *frame) {
    static const hg_render_output cell_outputs[] = {HG_OUTPUT_PICTURE, HG_OUTPUT_SIX_WAY_POSITIVE,
                                                    HG_OUTPUT_SIX_WAY_NEGATIVE, HG_OUTPUT_MOTION};
    if (!(frame->needs & (PICTURES | HG_NEED_EVENTS))) return HG_OK;
    HG_TRY(aim(self, world, offset, &frame->camera));
    if (frame->needs & (HG_NEED_PICTURE | HG_NEED_LINEAR))
        HG_TRY(draw(self, world, offset, &frame->camera, HG_OUTPUT_PICTURE, 0));
    if (frame->needs & HG_NEED_PICTURE)
        HG_TRY(hg_frame_request_image(frame, self->renderer, HG_IMAGE_PICTURE, self->width, self->height));
    if (frame->needs & HG_NEED_LINEAR)
        HG_TRY(hg_frame_request_image(frame, self->renderer, HG_IMAGE_LINEAR, self->width, self->height));
    for (int i = 0; i < (int)self->sheets && (frame->needs & HG_NEED_FLIPBOOK); i++) {
        HG_TRY(draw(self, world, offset, &frame->camera, cell_outputs[i], HG_FRAME_TRANSPARENT | HG_FRAME_NO_BLOOM));
        HG_TRY(hg_frame_request_image(frame, self->renderer, HG_IMAGE_CELL + i, self->width, self->height));
    }
    return HG_OK;
}
