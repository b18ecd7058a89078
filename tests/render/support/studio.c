#include "render/support/studio.h"

#include "core/half.h"
#include "render/environment.h"

studio *studio_create(uint32_t width, uint32_t height) {
    studio *set = hg_alloc(1, sizeof *set);
    assert_non_null(set);
    hg_param_table_defaults(&hg_camera_type.params, &set->camera);
    hg_param_table_defaults(&hg_render_type.params, &set->render);
    set->render.bloom = set->render.vignette = 0;
    set->render.contrast = set->render.saturation = 1;
    set->views = (hg_views){
        .bounds = {{-1, -1, -1}, {1, 1, 1}}, .world = &set->world, .camera = &set->camera, .render = &set->render};
    set->scope = hg_scope_create(test_device(), "studio");
    set->frame = hg_frame_def_default();
    set->frame.width = width;
    set->frame.height = height;
    set->pixels = hg_alloc((size_t)width * height, sizeof *set->pixels);
    assert_ok(hg_renderer_create(test_device(), &set->renderer));
    return set;
}

void studio_destroy(studio *set) {
    for (size_t i = 0; i < set->views.instances.count; i++) hg_shape_release(set->views.instances.items[i].shape);
    hg_renderer_destroy(set->renderer);
    hg_scope_destroy(set->scope);
    hg_free(set->views.instances.items);
    hg_free(set->views.meshes.items);
    hg_free(set->views.particles.items);
    hg_free(set->views.lines.items);
    hg_free(set->pixels);
    hg_free(set);
}

static void surround(studio *set, float above, float below, hg_vec3 towards, float irradiance) {
    hg_environment map;
    assert_ok(hg_environment_create(&map, 128));
    float side = (float)HG_PI / (float)map.height, nearest = -1;
    uint32_t sun = 0;
    for (uint32_t i = 0; i < map.width * map.height; i++) {
        hg_vec3 direction = hg_environment_direction(&map, i % map.width, i / map.width);
        map.texels[i] = hg_v4(hg_splat(direction.y > 0 ? above : below), 1);
        if (hg_dot(direction, towards) <= nearest) continue;
        nearest = hg_dot(direction, towards);
        sun = i;
    }
    float rise = hg_environment_direction(&map, 0, sun / map.width).y;
    map.texels[sun] = hg_v4(hg_splat(map.texels[sun].x + irradiance / (side * side * sqrtf(1 - rise * rise))), 1);
    assert_ok(hg_renderer_set_environment(set->renderer, &map.texels[0].x, map.width, map.height, 4));
    hg_free(map.texels);
}

void studio_sky(studio *set, float above, float below) { surround(set, above, below, hg_v3(0, 1, 0), 0); }

void studio_sun(studio *set, float sky, hg_vec3 towards, float irradiance) {
    surround(set, sky, sky, hg_normalize(towards), irradiance);
}

void studio_look(studio *set, hg_vec3 from, hg_vec3 at, float height) {
    hg_camera camera = {sizeof camera, from, at, 35, height};
    assert_ok(hg_camera_get_matrices(&camera, (float)set->frame.width / (float)set->frame.height, &set->frame.view,
                                     &set->frame.projection));
}

hg_material studio_matt(hg_vec3 color) {
    return (hg_material){.visible = true, .color = color, .roughness = 1, .refraction = 1.5f};
}

hg_material studio_glass(float refraction, hg_vec3 absorption) {
    return (hg_material){
        .visible = true, .color = {1, 1, 1}, .transmission = 1, .refraction = refraction, .absorption = absorption};
}

hg_material studio_lamp(hg_vec3 emission) {
    return (hg_material){.visible = true, .roughness = 1, .emission = emission};
}

hg_span studio_span(studio *set, const void *records, uint32_t count, size_t size) {
    hg_buffer *buffer = hg_buffer_create(set->scope, "records", count * size);
    hg_buffer_write(buffer, 0, records, count * size);
    return (hg_span){.buffer = buffer, .count = count};
}

hg_instance_view *studio_shape(studio *set, hg_shape_kind kind, hg_vec3 dimensions, hg_vec3 position,
                               hg_material look) {
    hg_shape_def def = hg_shape_def_default(kind);
    def.dimensions = dimensions;
    wgsl_view_instance instance = {
        .position = position, .rotation = HG_QUAT_IDENTITY, .scale = {1, 1, 1}, .color = UINT32_MAX};
    hg_instance_view view = {.material = look, .instances = studio_span(set, &instance, 1, sizeof instance)};
    assert_ok(hg_shape_create(&def, &view.shape));
    assert_true(hg_array_push(set->views.instances, view));
    return &set->views.instances.items[set->views.instances.count - 1];
}

hg_mesh_view *studio_square(studio *set, hg_vec3 centre, float size, hg_material look, uint32_t flags) {
    static const uint32_t indices[] = {0, 1, 3, 0, 3, 2};
    wgsl_view_vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        hg_vec3 position = hg_madd(centre, hg_v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, 0), 0.5f * size);
        vertices[i] =
            (wgsl_view_vertex){.position = position, .color = UINT32_MAX, .normal = {0, 0, 1}, .rest = position};
    }
    hg_mesh_view view = {.material = look,
                         .flags = flags,
                         .vertices = studio_span(set, vertices, 4, sizeof vertices[0]),
                         .indices = studio_span(set, indices, 6, sizeof indices[0]),
                         .bounds = {vertices[0].position, vertices[3].position}};
    assert_true(hg_array_push(set->views.meshes, view));
    return &set->views.meshes.items[set->views.meshes.count - 1];
}

void studio_particles(studio *set, hg_bounds box, float spacing, uint32_t kind, hg_vec3 color) {
    hg_vec3 cells = hg_scale(hg_bounds_size(box), 1 / spacing);
    uint32_t nx = (uint32_t)lroundf(cells.x), ny = (uint32_t)lroundf(cells.y),
             count = nx * ny * (uint32_t)lroundf(cells.z);
    uint32_t packed = 0xff000000u;
    for (int channel = 0; channel < 3; channel++)
        packed |= (uint32_t)lroundf(255 * sqrtf(hg_axis(color, channel))) << 8 * channel;
    float radius = spacing * cbrtf(3 / (4 * (float)HG_PI));
    wgsl_view_particle *particles = hg_alloc(count, sizeof *particles);
    assert_non_null(particles);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / nx, slab = row / ny;
        hg_vec3 cell = {(float)(i % nx) + 0.5f, (float)(row % ny) + 0.5f, (float)slab + 0.5f};
        particles[i] = (wgsl_view_particle){
            .position = hg_madd(box.min, cell, spacing), .radius = radius, .id = i, .color = packed, .kind = kind};
    }
    hg_particle_view view = {studio_matt(color), studio_span(set, particles, count, sizeof *particles), 1u << kind,
                             radius, box};
    assert_true(hg_array_push(set->views.particles, view));
    hg_free(particles);
}

static void store_texel(uint16_t *texels, size_t index, hg_vec4 value) {
    const float channels[4] = {value.x, value.y, value.z, value.w};
    for (size_t i = 0; i < 4; i++) texels[4 * index + i] = hg_to_half(channels[i]);
}

void studio_gas(studio *set, hg_vec3 origin, float cell, uint32_t bricks, studio_field *field, hg_vec3 velocity) {
    uint32_t side = bricks * HG_TILE, *table = hg_alloc((size_t)bricks * bricks * bricks, sizeof *table);
    size_t count = (size_t)side * side * side;
    uint16_t *texels = hg_alloc(3 * count, 4 * sizeof *texels);
    assert_true(table && texels);
    for (size_t i = 0; i < count; i++) {
        const size_t at[3] = {i % side, i / side % side, i / side / side};
        size_t brick[3];
        float cells[3];
        for (int axis = 0; axis < 3; axis++) {
            brick[axis] = at[axis] / HG_TILE;
            cells[axis] = (float)(brick[axis] * HG_BRICK + at[axis] % HG_TILE) - 0.5f;
        }
        hg_vec4 state = field(hg_madd(origin, hg_v3(cells[0], cells[1], cells[2]), cell));
        size_t slot = brick[0] + bricks * (brick[1] + bricks * brick[2]);
        if (state.y > 0 || state.z > 0) table[slot] = (uint32_t)slot + 1;
        store_texel(texels, i, state);
        store_texel(texels, count + i, (hg_vec4){state.x, state.z});
        store_texel(texels, 2 * count + i, hg_v4(velocity, 0));
    }
    hg_texture *textures[3];
    for (size_t i = 0; i < 3; i++) {
        textures[i] = hg_texture_create(set->scope, "field",
                                        &(hg_texture_desc){HG_FORMAT_RGBA16F, side, side, side, .volume = true});
        hg_texture_write(textures[i], 0, texels + 4 * i * count);
    }
    set->views.wants = HG_WANT_FIELDS;
    set->views.volume =
        (hg_volume_view){.origin = origin,
                         .cell = cell,
                         .bricks = {bricks, bricks, bricks},
                         .table = studio_span(set, table, bricks * bricks * bricks, sizeof *table).buffer,
                         .tiles = {bricks, bricks, bricks},
                         .state = textures[0],
                         .smooth = textures[1],
                         .flow = textures[2],
                         .look = {.brightness = 1, .smoke = 1}};
    hg_free(table);
    hg_free(texels);
}

void studio_draw(studio *set) {
    set->views.revision++;
    for (uint32_t sample = 0; sample < set->frame.samples; sample++) {
        hg_frame_def frame = set->frame;
        frame.sample = sample;
        assert_ok(hg_renderer_draw(set->renderer, &set->views, &frame));
    }
    assert_ok(hg_renderer_read_pixels(set->renderer, HG_PIXELS_LINEAR, set->pixels,
                                      sizeof *set->pixels * set->frame.width * set->frame.height));
}

hg_vec4 studio_pixel(const studio *set, float u, float v) {
    assert_true(u >= 0 && u < 1 && v >= 0 && v < 1);
    return set
        ->pixels[(uint32_t)(v * (float)set->frame.height) * set->frame.width + (uint32_t)(u * (float)set->frame.width)];
}

hg_vec4 studio_pixel_at(const studio *set, hg_vec3 point) {
    hg_vec3 clip = hg_mat4_project(hg_mat4_mul(set->frame.projection, set->frame.view), point);
    return studio_pixel(set, 0.5f + 0.5f * clip.x, 0.5f - 0.5f * clip.y);
}

hg_vec4 studio_mean(const studio *set) {
    uint32_t count = set->frame.width * set->frame.height;
    hg_vec4 sum = {0};
    for (uint32_t i = 0; i < count; i++)
        sum = hg_v4(hg_add(hg_xyz(sum), hg_xyz(set->pixels[i])), sum.w + set->pixels[i].w);
    return hg_v4(hg_scale(hg_xyz(sum), 1 / (float)count), sum.w / (float)count);
}
