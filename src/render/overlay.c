#include "render/overlay.h"

#include "render/renderer.h"

void hg_overlay_clear(hg_renderer *renderer) {
    for (int i = 0; renderer && i < HG_OVERLAY_LAYERS; i++) renderer->overlays[i].count = 0;
}

/* Room for some vertices at the end of a layer, or null. */
static wgsl_overlay_vertex *extend(hg_renderer *renderer, int layer, size_t count) {
    if (!renderer || !count) return NULL;
    hg_overlay_layer *vertices = &renderer->overlays[layer];
    if (!hg_array_reserve(*vertices, vertices->count + count)) return NULL;
    vertices->count += count;
    return vertices->items + vertices->count - count;
}

static uint32_t kind_of(hg_overlay_style style) {
    return WGSL_OVERLAY_FLAT | (style == HG_OVERLAY_DEPTH ? WGSL_OVERLAY_HIDDEN_BY_SOLIDS : 0);
}

static const hg_vec2 quad_corners[6] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};

void hg_overlay_line(hg_renderer *renderer, hg_vec3 from, hg_vec3 to, float width, hg_vec4 color,
                     hg_overlay_style style) {
    wgsl_overlay_vertex *vertices = extend(renderer, HG_OVERLAY_GIZMOS, 6);
    uint32_t kind = WGSL_OVERLAY_LINE | (kind_of(style) & WGSL_OVERLAY_HIDDEN_BY_SOLIDS);
    for (int i = 0; vertices && i < 6; i++)
        vertices[i] = (wgsl_overlay_vertex){quad_corners[i].x < 0 ? from : to, kind, color,
                                            hg_v4(hg_sub(to, from), 0.5f * width * quad_corners[i].y)};
}

void hg_overlay_triangle(hg_renderer *renderer, const hg_vec3 corners[3], hg_vec4 color, hg_overlay_style style) {
    wgsl_overlay_vertex *vertices = extend(renderer, HG_OVERLAY_GIZMOS, 3);
    for (int i = 0; vertices && i < 3; i++) vertices[i] = (wgsl_overlay_vertex){corners[i], kind_of(style), color};
}

hg_status hg_overlay_set_image(hg_renderer *renderer, const uint8_t *rgba, uint32_t width, uint32_t height) {
    if (!renderer || !rgba) return hg_fail_null("hg_overlay_set_image");
    renderer->overlay_image =
        hg_render_texture(renderer, "overlay_image", (hg_texture_desc){HG_FORMAT_RGBA8, width, height});
    hg_texture_write(renderer->overlay_image, 0, rgba);
    return hg_gpu_status(renderer->device);
}

void hg_overlay_panel(hg_renderer *renderer, hg_pose pose, hg_vec2 size, float radius, hg_vec4 region, hg_vec4 color) {
    wgsl_overlay_vertex *vertices = extend(renderer, HG_OVERLAY_PANELS, 6);
    float shorter = fminf(size.x, size.y), unit = HG_CLAMP(radius, 1e-3f * shorter, 0.5f * shorter);
    bool pictured = region.z != region.x && region.w != region.y;
    for (int i = 0; vertices && i < 6; i++) {
        hg_vec2 corner = quad_corners[i];
        hg_vec3 offset = {0.5f * size.x * corner.x, 0.5f * size.y * corner.y, 0};
        hg_vec2 uv = {corner.x < 0 ? region.x : region.z, corner.y < 0 ? region.w : region.y};
        vertices[i] =
            (wgsl_overlay_vertex){hg_pose_apply(pose, offset),
                                  WGSL_OVERLAY_PANEL,
                                  color,
                                  {offset.x / unit, offset.y / unit, 0.5f * size.x / unit, 0.5f * size.y / unit},
                                  pictured ? uv : (hg_vec2){-1, -1}};
    }
}

void hg_overlay_hand(hg_renderer *renderer, const hg_mesh *mesh, const float *opacity, hg_vec4 tint) {
    size_t count = mesh ? (size_t)3 * mesh->triangle_count : 0;
    wgsl_overlay_vertex *vertices = extend(renderer, HG_OVERLAY_HANDS, count);
    for (size_t i = 0; vertices && i < count; i++) {
        uint32_t index = mesh->indices[i];
        vertices[i] = (wgsl_overlay_vertex){mesh->positions[index], WGSL_OVERLAY_HAND | WGSL_OVERLAY_HIDDEN_BY_SOLIDS,
                                            hg_v4(hg_xyz(tint), tint.w * (opacity ? opacity[index] : 1)),
                                            hg_v4(mesh->normals[index], 0)};
    }
}

static size_t count_vertices(const hg_renderer *renderer) {
    size_t count = 0;
    for (int i = 0; i < HG_OVERLAY_LAYERS; i++) count += renderer->overlays[i].count;
    return count;
}

bool hg_render_upload_overlays(hg_renderer *renderer) {
    if (!count_vertices(renderer)) return false;
    hg_buffer *buffer =
        hg_render_buffer(renderer, "overlay_vertices", count_vertices(renderer) * sizeof(wgsl_overlay_vertex));
    uint64_t offset = 0;
    for (int i = 0; i < HG_OVERLAY_LAYERS; i++) {
        uint64_t bytes = renderer->overlays[i].count * sizeof(wgsl_overlay_vertex);
        if (bytes) hg_buffer_write(buffer, offset, renderer->overlays[i].items, bytes);
        offset += bytes;
    }
    if (!renderer->overlay_image) hg_render_blank(renderer, "overlay_image", HG_FORMAT_RGBA16F, false);
    hg_vec4 size = {(float)renderer->frame.width, (float)renderer->frame.height};
    hg_bind_uniform(renderer->scope, "overlay_size", &size, sizeof size);
    return true;
}

void hg_render_overlays(hg_renderer *renderer) {
    hg_draw(renderer->scope, &(hg_draw_desc){.shader = "render/overlay.wgsl:overlay_vertex:overlay_fragment",
                                             .blend = {HG_BLEND_PREMULTIPLIED},
                                             .count = (uint32_t)count_vertices(renderer),
                                             .instances = 1});
}
