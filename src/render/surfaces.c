/* What an eye sees of surfaces: the opaque ones, then each transparent layer from the back, reflections, and decals. */
#include "render/renderer.h"

#define MAX_LAYERS 4

void hg_render_opaque(hg_renderer *renderer) {
    hg_scope *scope = renderer->scope;
    const wgsl_lens *lens = &renderer->lens;
    hg_render_blank(renderer, "solid_fragments", HG_FORMAT_R32U, false);
    hg_render_blank(renderer, "solid_depth", HG_FORMAT_DEPTH32F, false);
    if (renderer->passes & HG_DRAW_SOLID)
        hg_render_raster(renderer, &(hg_raster){"render/solids", HG_DRAW_SOLID, "solid_fragment",
                                                hg_render_image(renderer, "solid_fragments", HG_FORMAT_RGBA32U, lens),
                                                hg_render_image(renderer, "solid_depth", HG_FORMAT_DEPTH32F, lens),
                                                HG_CULL_BACK, .mirrored = renderer->mirrored});
    hg_render_splat_grains(renderer, lens);
    renderer->front = hg_render_image(renderer, "scene_depth", HG_FORMAT_R32F, lens);
    hg_bind_texture(scope, "depth_out", renderer->front);
    hg_bind_texture(scope, "normal_out", hg_render_image(renderer, "scene_normal", HG_FORMAT_R32U, lens));
    hg_render_pixels(renderer, "render/surfaces.wgsl:resolve", lens);

    hg_render_blank(renderer, "occlusion_map", HG_FORMAT_RGBA16F, false);
    if (renderer->tier != HG_QUALITY_LOW) {
        hg_bind_texture(scope, "occlusion_out", hg_render_image(renderer, "occlusion_map", HG_FORMAT_RGBA8, lens));
        hg_render_pixels(renderer, "render/surfaces.wgsl:occlude", lens);
    }
    wgsl_lens gloss = renderer->stage.flags & WGSL_HAS_REFLECTIONS ? *lens : hg_lens_resized(*lens, 1, 1);
    hg_bind_texture(scope, "gloss_out", hg_render_image(renderer, "gloss_map", HG_FORMAT_RGBA8, &gloss));
    hg_render_next_color(renderer);
    hg_render_pixels(renderer, "render/surfaces.wgsl:shade", lens);
    hg_bind_texture(scope, "front_depth", renderer->front);
}

typedef struct layer {
    hg_texture *fragments, *depth;
} layer;

static void peel(hg_renderer *renderer, hg_texture *behind, hg_raster raster) {
    hg_bind_constant(renderer->scope, "PEELING", behind != NULL);
    hg_render_blank(renderer, "peeled_depth", HG_FORMAT_DEPTH32F, false);
    if (behind) hg_bind_texture(renderer->scope, "peeled_depth", behind);
    raster.passes = HG_DRAW_GLASS;
    raster.mirrored = renderer->mirrored;
    hg_render_raster(renderer, &raster);
}

static void peel_entries(hg_renderer *renderer, layer layers[MAX_LAYERS]) {
    static const char *const fragments[MAX_LAYERS] = {"layer_0", "layer_1", "layer_2", "layer_3"};
    static const char *const depths[MAX_LAYERS] = {"layer_depth_0", "layer_depth_1", "layer_depth_2", "layer_depth_3"};
    for (uint32_t i = 0; i < HG_MIN(renderer->glass_layers, MAX_LAYERS); i++) {
        layers[i] = (layer){hg_render_image(renderer, fragments[i], HG_FORMAT_RGBA32U, &renderer->lens),
                            hg_render_image(renderer, depths[i], HG_FORMAT_DEPTH32F, &renderer->lens)};
        peel(
            renderer, i ? layers[i - 1].depth : NULL,
            (hg_raster){"render/glass entry", 0, "entry_fragment", layers[i].fragments, layers[i].depth, HG_CULL_BACK});
    }
}

static void shade_layer(hg_renderer *renderer, const char *kernel) {
    hg_texture *next = hg_render_image(renderer, "front_even", HG_FORMAT_R32F, &renderer->lens);
    if (next == renderer->front) next = hg_render_image(renderer, "front_odd", HG_FORMAT_R32F, &renderer->lens);
    hg_bind_texture(renderer->scope, "front_depth_out", next);
    hg_render_next_color(renderer);
    hg_render_pixels(renderer, kernel, &renderer->lens);
    hg_bind_texture(renderer->scope, "front_depth", renderer->front = next);
}

static void reflect(hg_renderer *renderer) {
    const wgsl_lens *lens = &renderer->lens;
    hg_bind_texture(renderer->scope, "reflection_out",
                    hg_render_image(renderer, "reflection_map", HG_FORMAT_RGBA16F, lens));
    hg_render_next_color(renderer);
    hg_render_pixels(renderer, "render/reflections.wgsl:trace_reflections", lens);
    hg_render_pixels(renderer, "render/reflections.wgsl:add_reflections", lens);
}

void hg_render_glass(hg_renderer *renderer) {
    hg_scope *scope = renderer->scope;
    bool fluid = renderer->stage.flags & WGSL_HAS_FLUID;
    layer layers[MAX_LAYERS] = {{0}};
    hg_bind_constant(scope, "WITH_GAS", renderer->stage.flags & WGSL_HAS_FIRE && !renderer->shown_debug);
    if (fluid) hg_render_smooth_fluid(renderer);
    peel_entries(renderer, layers);
    for (uint32_t i = HG_MIN(renderer->glass_layers, MAX_LAYERS); i-- > 0;) {
        peel(renderer, layers[i].depth,
             (hg_raster){"render/glass exit", 0, "exit_fragment",
                         hg_render_image(renderer, "exit_normals", HG_FORMAT_R32U, &renderer->lens),
                         hg_render_image(renderer, "exit_depth", HG_FORMAT_DEPTH32F, &renderer->lens), HG_CULL_FRONT});
        hg_bind_texture(scope, "entry_fragments", layers[i].fragments);
        hg_bind_texture(scope, "entry_depth", layers[i].depth);
        if (fluid) shade_layer(renderer, "render/glass.wgsl:shade_fluid");
        shade_layer(renderer, "render/glass.wgsl:shade_mesh");
    }
    hg_render_blank(renderer, "entry_depth", HG_FORMAT_DEPTH32F, false);
    if (fluid) shade_layer(renderer, "render/glass.wgsl:shade_fluid");
    if (renderer->stage.flags & WGSL_HAS_REFLECTIONS) reflect(renderer);
    if (renderer->passes & HG_DRAW_DECAL)
        hg_render_raster(
            renderer, &(hg_raster){"render/decals", HG_DRAW_DECAL, "decal_fragment", renderer->color, .blend = true});
}
