/* Particles as binary little-endian PLY, in order of id. */
#include "io/output.h"
#include "world/world.h"

#include <string.h>

static const char properties[] = "property float x\nproperty float y\nproperty float z\n"
                                 "property float vx\nproperty float vy\nproperty float vz\n"
                                 "property float radius\nproperty uint id\n"
                                 "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar kind\n"
                                 "end_header\n";

typedef struct ply_particle {
    hg_vec3 position, velocity;
    float radius;
    uint32_t id;
    uint8_t color[3], kind;
} ply_particle;

typedef struct keyed {
    uint32_t id;
    const wgsl_view_particle *particle;
} keyed;

/* Each solver numbers its own particles, so in a scene with several the top bits tell them apart. */
static uint32_t unique_id(const hg_world *world, const wgsl_view_particle *particle) {
    static const uint32_t ranges[HG_OWNER_COUNT] = {
        [HG_OWNER_WORLD] = 7, [HG_OWNER_FIRE] = 6, [HG_OWNER_JELLY] = 5, [HG_OWNER_BODIES] = 4, [HG_OWNER_LIQUID] = 2};
    const hg_entry *entry = hg_entry_at(world, particle->object);
    hg_owner owner = entry ? entry->owner : HG_OWNER_WORLD;
    bool alone = (world->running[owner].context.present & ~1u) == 1u << owner;
    return alone ? particle->id : particle->id + (ranges[owner] << 29);
}

/* Two passes of 16 bits, which leave the result where it began. */
static bool sort_by_id(keyed *items, keyed *spare, size_t count) {
    size_t *starts = hg_realloc(NULL, 65537, sizeof *starts);
    for (int shift = 0; starts && shift < 32; shift += 16) {
        keyed *from = shift ? spare : items, *to = shift ? items : spare;
        memset(starts, 0, 65537 * sizeof *starts);
        for (size_t i = 0; i < count; i++) starts[(from[i].id >> shift & 0xffff) + 1]++;
        for (size_t digit = 0; digit < 65536; digit++) starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++) to[starts[from[i].id >> shift & 0xffff]++] = from[i];
    }
    bool sorted = starts != NULL;
    hg_free(starts);
    return sorted;
}

static hg_status write_particles(const hg_export *settings, const hg_frame *frame, const char *path) {
    size_t most = 0, count = 0;
    for (size_t i = 0; i < frame->particles.count; i++) most += frame->particles.items[i].count;
    keyed *order = hg_realloc(NULL, 2 * most, sizeof *order);
    for (size_t i = 0; order && i < frame->particles.count; i++) {
        const wgsl_view_particle *particles = frame->particles.items[i].data;
        for (size_t p = 0; p < frame->particles.items[i].count; p++)
            if (particles[p].radius > 0)
                order[count++] = (keyed){unique_id(settings->world, &particles[p]), &particles[p]};
    }
    hg_text out = {0};
    hg_text_print(&out,
                  "ply\nformat binary_little_endian 1.0\ncomment Hearthglass; velocity is per second; fps %g\nelement "
                  "vertex %zu\n%s",
                  settings->fps, count, properties);
    out.failed |= !order || !sort_by_id(order, order + most, count) ||
                  !hg_array_grow(&out.data, &out.capacity, out.length + count * sizeof(ply_particle), 1);
    hg_mat4 axes = hg_export_axes(settings);
    bool plain = axes.m[5] == 1;
    for (size_t i = 0; i < count && !out.failed; i++) {
        const wgsl_view_particle *from = order[i].particle;
        ply_particle record = {plain ? from->position : hg_mat4_project(axes, from->position),
                               plain ? from->velocity : hg_mat4_project(axes, from->velocity),
                               from->radius * axes.m[0],
                               order[i].id,
                               {(uint8_t)from->color, (uint8_t)(from->color >> 8), (uint8_t)(from->color >> 16)},
                               (uint8_t)from->kind};
        memcpy(out.data + out.length, &record, sizeof record);
        out.length += sizeof record;
    }
    hg_free(order);
    return hg_file_write_text(path, &out);
}

const hg_output_kind hg_particle_output = {"ply", HG_NEED_PARTICLES, write_particles};
