/* Particles: grains and fluid are splatted by compute passes, and sparks are drawn as streaks. */
#include "render/renderer.h"

#include "render/fluid.gen.h"
#include "render/particles.gen.h"
#include "render/spray.gen.h"

#define FLUID_KINDS (1u << WGSL_PARTICLE_WATER | 1u << WGSL_PARTICLE_GOO)
#define HEAP_KINDS (1u << WGSL_PARTICLE_SAND | 1u << WGSL_PARTICLE_SNOW)
#define SPRAY_KINDS (1u << WGSL_PARTICLE_WATER)
#define GRAIN_KINDS (HEAP_KINDS | 1u << WGSL_PARTICLE_BEAD)

enum { RIPPLE_SECONDS = 8 }; /* After this long they repeat. */

static bool shows(const hg_particle_view *view, uint32_t kinds) {
    return view->kinds & kinds && !view->hidden && view->particles.buffer && view->particles.count;
}

static float typical_radius(const hg_views *views, uint32_t kinds) {
    float radius = 0;
    for (size_t i = 0; i < views->particles.count; i++)
        if (shows(&views->particles.items[i], kinds))
            radius = fmaxf(radius, fmaxf(views->particles.items[i].radius, 1e-9f));
    return radius;
}

/* There is one surface, so it can be trimmed only if all of the fluid lies within the same walls. */
static void bind_walls(hg_renderer *renderer) {
    hg_bounds walls = HG_BOUNDS_EMPTY;
    bool present = true;
    for (size_t i = 0; i < renderer->views->particles.count; i++) {
        const hg_particle_view *view = &renderer->views->particles.items[i];
        if (!shows(view, FLUID_KINDS)) continue;
        present &= hg_bounds_has_volume(view->walls);
        walls = hg_bounds_union(walls, view->walls);
    }
    wgsl_fluid_walls bound = {.low = walls.min, .present = present, .high = walls.max};
    hg_bind_uniform(renderer->scope, "fluid_walls", &bound, sizeof bound);
}

void hg_render_survey_particles(hg_renderer *renderer) {
    if (typical_radius(renderer->views, GRAIN_KINDS | SPRAY_KINDS) > 0) renderer->stage.flags |= WGSL_HAS_GRAINS;
    if (typical_radius(renderer->views, FLUID_KINDS) > 0) renderer->stage.flags |= WGSL_HAS_FLUID;
    renderer->stage.droplet = typical_radius(renderer->views, FLUID_KINDS);
    renderer->stage.grain = typical_radius(renderer->views, HEAP_KINDS);
    bind_walls(renderer);
}

/* Enough grains to look fine when the whole scene is in the picture, within the tier's budget. */
static uint32_t count_parts(const hg_renderer *renderer, const hg_particle_view *view, const wgsl_lens *lens) {
    static const float budgets[HG_QUALITY_COUNT] = {2.5e5f, 3e6f, 1.6e7f, 4e7f};
    if (!(view->kinds & HEAP_KINDS)) return 1;
    float pixels = view->radius / renderer->stage.radius * (float)renderer->lens.size[1];
    float parts = fminf(fmaxf(pixels * pixels * pixels, 6), budgets[renderer->tier] / (float)view->particles.count);
    return (uint32_t)HG_CLAMP(parts, 1, lens->is_light ? 8 : 256);
}

/* One thread would take long over a ball that covers many pixels, and there are then too few balls to fill a card. */
static uint32_t count_lane_bits(const hg_renderer *renderer, const wgsl_lens *lens, float radius, uint64_t balls) {
    float pixels = radius / renderer->stage.radius * (float)lens->size[1];
    uint32_t bits = 0;
    while (bits < 3 && pixels > 4 * (float)(1u << bits) && balls << 2 * bits < 1u << 23) bits++;
    return bits;
}

static void splat(hg_renderer *renderer, const char *kernel, uint32_t kinds, const wgsl_lens *lens) {
    hg_bind_constant(renderer->scope, "FLUID", kinds == FLUID_KINDS);
    hg_bind_constant(renderer->scope, "SPECKS", false);
    for (size_t i = 0; i < renderer->views->particles.count; i++) {
        const hg_particle_view *view = &renderer->views->particles.items[i];
        if (!shows(view, kinds)) continue;
        wgsl_batch batch = hg_batch_of(view->particles, renderer->particle_materials + (uint32_t)i);
        if (kinds != FLUID_KINDS) batch.parts = count_parts(renderer, view, lens);
        uint64_t balls = (uint64_t)batch.count * batch.parts;
        float radius = view->radius * (kinds == FLUID_KINDS ? 1.7f : 1 / cbrtf((float)batch.parts));
        wgsl_splatting splatting = {count_lane_bits(renderer, lens, radius, balls)};
        hg_bind_uniform(renderer->scope, "splatting", &splatting, sizeof splatting);
        hg_render_bind_batch(renderer, batch, view->particles.counter);
        hg_bind(renderer->scope, "view_particles", view->particles.buffer);
        hg_dispatch(renderer->scope, kernel, hg_ceil_div(balls << 2 * splatting.lane_bits, 64));
    }
}

/* Specks are a pixel wide or less when the whole scene is in the picture, and as many as will cover their particle. */
static void splat_spray(hg_renderer *renderer, bool looks) {
    static const float widths[HG_QUALITY_COUNT] = {0.9f, 0.75f, 0.55f, 0.5f};
    hg_bind_constant(renderer->scope, "LOOKS", looks);
    hg_bind_constant(renderer->scope, "SPECKS", true);
    hg_bind_uniform(renderer->scope, "splatting", &(wgsl_splatting){0}, sizeof(wgsl_splatting));
    for (size_t i = 0; i < renderer->views->particles.count; i++) {
        const hg_particle_view *view = &renderer->views->particles.items[i];
        if (!shows(view, SPRAY_KINDS)) continue;
        float pixels = view->radius / renderer->stage.radius * (float)renderer->lens.size[1];
        wgsl_spray spray = {.size = HG_CLAMP(widths[renderer->tier] / pixels, 0.06f, 0.5f)};
        spray.most = 0.6f / (spray.size * spray.size);
        wgsl_batch batch = hg_batch_of(view->particles, renderer->particle_materials + (uint32_t)i);
        batch.parts = 1 + (uint32_t)(spray.most / 16);
        hg_bind_uniform(renderer->scope, "spray", &spray, sizeof spray);
        hg_render_bind_batch(renderer, batch, view->particles.counter);
        hg_bind(renderer->scope, "view_particles", view->particles.buffer);
        hg_dispatch(renderer->scope, "render/spray.wgsl:splat_spray",
                    hg_ceil_div((uint64_t)batch.count * batch.parts, 64));
    }
}

/* Clears the buffer `store`, and binds it for the splatting kernel to write and for later ones to read. */
static void begin_splat(hg_renderer *renderer, const char *store, const char *written, const char *read,
                        uint64_t words) {
    hg_buffer *buffer = hg_render_buffer(renderer, store, words * sizeof(uint32_t));
    hg_buffer_clear_range(buffer, 0, words * sizeof(uint32_t));
    hg_bind(renderer->scope, written, buffer);
    hg_bind(renderer->scope, read, buffer);
}

void hg_render_splat_grains(hg_renderer *renderer, const wgsl_lens *lens) {
    uint64_t pixels = (uint64_t)lens->size[0] * lens->size[1];
    hg_render_blank_buffer(renderer, "grain_depths");
    hg_render_blank_buffer(renderer, "grain_looks");
    if (!(renderer->stage.flags & WGSL_HAS_GRAINS)) return;
    begin_splat(renderer, lens->is_light ? "light_grains" : "eye_depths", "splat_depths", "grain_depths", pixels);
    splat(renderer, "render/particles.wgsl:splat_depth", GRAIN_KINDS, lens);
    if (lens->is_light) return;
    begin_splat(renderer, "eye_looks", "splat_looks", "grain_looks", pixels);
    splat_spray(renderer, false);
    splat(renderer, "render/particles.wgsl:splat_look", GRAIN_KINDS, lens);
    splat_spray(renderer, true);
}

void hg_render_splat_fluid(hg_renderer *renderer, const wgsl_lens *lens) {
    uint64_t pixels = (uint64_t)lens->size[0] * lens->size[1];
    uint64_t coarse = (uint64_t)hg_ceil_div(lens->size[0], 2) * hg_ceil_div(lens->size[1], 2);
    if (!(renderer->stage.flags & WGSL_HAS_FLUID)) {
        hg_render_blank_buffer(renderer, "fluid_depths");
        hg_render_blank_buffer(renderer, "fluid_looks");
        hg_render_blank_buffer(renderer, "fluid_chords");
        return;
    }
    begin_splat(renderer, lens->is_light ? "light_depths" : "eye_depths", "splat_depths", "fluid_depths", pixels);
    begin_splat(renderer, lens->is_light ? "light_looks" : "eye_looks", "splat_looks", "fluid_looks", pixels);
    begin_splat(renderer, lens->is_light ? "light_chords" : "eye_chords", "splat_chords", "fluid_chords", coarse);
    if (lens->is_light)
        hg_bind_texture(renderer->scope, "scene_depth",
                        hg_render_image(renderer, "shadow_map", HG_FORMAT_R32F, &renderer->sun));
    splat(renderer, "render/particles.wgsl:splat_depth", FLUID_KINDS, lens);
    splat(renderer, "render/particles.wgsl:splat_look", FLUID_KINDS, lens);
    splat(renderer, "render/particles.wgsl:splat_chord", FLUID_KINDS, lens);
}

void hg_render_smooth_fluid(hg_renderer *renderer) {
    /* The diagonal sweeps keep the next two from leaving streaks, and the last two remove the steps between taps.
     * They come in pairs, of which the first parks its result. */
    static const wgsl_fluid_filter sweeps[] = {{{1, 1}, .reach = 4}, {{1, -1}, .reach = 4}, {{1, 0}, .reach = 6},
                                               {{0, 1}, .reach = 6}, {{1, 0}, .reach = 2},  {{0, 1}, .reach = 2}};
    const wgsl_lens *lens = &renderer->lens;
    hg_scope *scope = renderer->scope;
    uint64_t parked_bytes = (uint64_t)lens->size[0] * lens->size[1] * 2 * sizeof(uint32_t);
    hg_bind(scope, "parked_first", hg_render_buffer(renderer, "eye_depths", parked_bytes));
    hg_bind(scope, "parked_last", hg_render_buffer(renderer, "eye_looks", parked_bytes));
    hg_render_splat_fluid(renderer, lens);
    float phase = (float)fmod(renderer->views->time / RIPPLE_SECONDS, 1);
    hg_bind_uniform(scope, "ripple_phase", &phase, sizeof phase);
    /* The solids have been shaded, so their texture is free. */
    hg_bind_texture(scope, "fluid_out", hg_render_image(renderer, "solid_fragments", HG_FORMAT_RGBA32U, lens));
    hg_render_texture(renderer, "fluid_surface", (hg_texture_desc){HG_FORMAT_RGBA32U, 1, 1});
    hg_render_pixels(renderer, "render/fluid.wgsl:gather_fluid", lens);
    hg_bind_swap(scope, "fluid_surface", "fluid_out");
    for (size_t i = 0; i < HG_COUNT(sweeps); i++) {
        wgsl_fluid_filter sweep = sweeps[i];
        sweep.taps = 6 + 7 * renderer->tier;
        hg_bind_uniform(scope, "fluid_filter", &sweep, sizeof sweep);
        hg_bind_constant(scope, "PARKING", i % 2 == 0);
        hg_render_pixels(renderer, "render/fluid.wgsl:filter_fluid", lens);
        hg_bind_swap(scope, "fluid_surface", "fluid_out");
    }
}

void hg_render_sparks(hg_renderer *renderer) {
    const uint32_t sparks = 1u << WGSL_PARTICLE_SPARK;
    if (typical_radius(renderer->views, sparks) == 0) return;
    hg_pass_begin(renderer->device, &(hg_pass_desc){"render/sparks", {{.texture = renderer->color, .keep = true}}});
    for (size_t i = 0; i < renderer->views->particles.count; i++) {
        const hg_particle_view *view = &renderer->views->particles.items[i];
        if (!shows(view, sparks)) continue;
        hg_render_bind_batch(renderer, hg_batch_of(view->particles, 0), view->particles.counter);
        hg_bind(renderer->scope, "spark_particles", view->particles.buffer);
        hg_draw(renderer->scope, &(hg_draw_desc){.shader = "render/gas_draw.wgsl:spark_vertex:spark_fragment",
                                                 .blend = {HG_BLEND_ADD},
                                                 .count = 6 * view->particles.count,
                                                 .instances = 1});
    }
    hg_pass_end(renderer->device);
}
