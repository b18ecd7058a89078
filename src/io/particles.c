/* Particles as binary little-endian PLY, in order of id. */
#include "io/output.h"
#include "world/world.h"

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

/* A key is an id above the particle's number, counted through all of the frame's lists. */
typedef uint64_t key;

#define DIGIT_BITS 11
#define CHUNK_PARTICLES 8192 /* Written at a time, so that they stay in the cache. */

/* Each solver numbers its own particles, so in a scene with several the top bits tell them apart. */
static uint32_t unique_id(const hg_world *world, const wgsl_view_particle *particle) {
    static const uint32_t ranges[HG_OWNER_COUNT] = {
        [HG_OWNER_WORLD] = 7, [HG_OWNER_FIRE] = 6, [HG_OWNER_JELLY] = 5, [HG_OWNER_BODIES] = 4, [HG_OWNER_LIQUID] = 2};
    const hg_entry *entry = hg_entry_at(world, particle->object);
    hg_owner owner = entry ? entry->owner : HG_OWNER_WORLD;
    bool alone = (world->running[owner].context.present & ~1u) == 1u << owner;
    return alone ? particle->id : particle->id + (ranges[owner] << 29);
}

/* A radix sort between the two arrays, which skips the digits that all ids share. Returns the one with the result. */
static const key *sort_by_id(key *from, key *to, size_t count) {
    key differing = 0;
    for (size_t i = 0; i < count; i++) differing |= from[i] ^ from[0];
    for (int shift = 32; shift < 64; shift += DIGIT_BITS) {
        const key mask = (1u << DIGIT_BITS) - 1;
        if (!(differing >> shift & mask)) continue;
        uint32_t starts[(1u << DIGIT_BITS) + 1] = {0};
        for (size_t i = 0; i < count; i++) starts[(from[i] >> shift & mask) + 1]++;
        for (size_t digit = 0; digit < mask; digit++) starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++) to[starts[from[i] >> shift & mask]++] = from[i];
        key *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

static size_t list_keys(const hg_world *world, const hg_frame *frame, key *keys) {
    size_t count = 0, number = 0;
    for (size_t i = 0; i < frame->particles.count; i++) {
        const wgsl_view_particle *particles = frame->particles.items[i].data;
        for (size_t p = 0; p < frame->particles.items[i].count; p++, number++)
            if (particles[p].radius > 0) keys[count++] = (key)unique_id(world, &particles[p]) << 32 | number;
    }
    return count;
}

static const wgsl_view_particle *particle_of(const hg_frame *frame, key wanted) {
    uint32_t number = (uint32_t)wanted;
    const hg_records *list = frame->particles.items;
    while (number >= list->count) number -= list++->count;
    return (const wgsl_view_particle *)list->data + number;
}

static void pack(const hg_export *settings, const hg_frame *frame, const key *keys, size_t count, ply_particle *to) {
    /* This loop misses the cache at nearly every turn, so it is kept short, for the misses to overlap. */
    for (size_t i = 0; i < count; i++) {
        const wgsl_view_particle *from = particle_of(frame, keys[i]);
        to[i] = (ply_particle){from->position,
                               from->velocity,
                               from->radius,
                               (uint32_t)(keys[i] >> 32),
                               {(uint8_t)from->color, (uint8_t)(from->color >> 8), (uint8_t)(from->color >> 16)},
                               (uint8_t)from->kind};
    }
    hg_mat4 axes = hg_export_axes(settings);
    for (size_t i = 0; i < count && axes.m[5] != 1; i++) {
        to[i].position = hg_mat4_project(axes, to[i].position);
        to[i].velocity = hg_mat4_project(axes, to[i].velocity);
        to[i].radius *= axes.m[0];
    }
}

static hg_status write_sorted(const hg_export *settings, const hg_frame *frame, const key *keys, size_t count,
                              ply_particle *chunk, const char *path) {
    hg_text header = {0};
    hg_text_print(&header,
                  "ply\nformat binary_little_endian 1.0\ncomment Hearthglass; velocity is per second; fps %g\nelement "
                  "vertex %zu\n%s",
                  settings->fps, count, properties);
    hg_file_stream file = hg_file_begin(path);
    if (header.failed) file.status = hg_fail_memory();
    hg_file_append(&file, header.data, header.length);
    hg_free(header.data);
    for (size_t first = 0; first < count && file.status == HG_OK; first += CHUNK_PARTICLES) {
        size_t taken = HG_MIN(count - first, CHUNK_PARTICLES);
        pack(settings, frame, keys + first, taken, chunk);
        hg_file_append(&file, chunk, taken * sizeof *chunk);
    }
    return hg_file_end(&file);
}

static hg_status write_particles(const hg_export *settings, const hg_frame *frame, const char *path) {
    size_t most = 0;
    for (size_t i = 0; i < frame->particles.count; i++) most += frame->particles.items[i].count;
    key *keys = hg_realloc(NULL, 2 * most, sizeof *keys);
    ply_particle *chunk = hg_realloc(NULL, CHUNK_PARTICLES, sizeof *chunk);
    size_t count = keys ? list_keys(settings->world, frame, keys) : 0;
    hg_status status = keys && chunk
                           ? write_sorted(settings, frame, sort_by_id(keys, keys + most, count), count, chunk, path)
                           : hg_fail_memory();
    hg_free(keys);
    hg_free(chunk);
    return status;
}

const hg_output_kind hg_particle_output = {"ply", HG_NEED_PARTICLES, write_particles};
