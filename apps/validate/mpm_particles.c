#include "mpm_particles.h"

hg_status cloud_read(hg_world *world, particle_cloud *cloud) {
    const hg_views *views;
    HG_TRY(hg_world_get_views(world, 0, &views));
    cloud->count = 0;
    for (size_t v = 0; v < views->particles.count; v++) {
        hg_span span = views->particles.items[v].particles;
        if (!hg_array_reserve(*cloud, cloud->count + span.count + 1)) return hg_fail_memory();
        wgsl_view_particle *read = cloud->items + cloud->count;
        HG_TRY(hg_buffer_read_now(span.buffer, span.first * sizeof *read, read, span.count * sizeof *read));
        for (uint32_t i = 0; i < span.count; i++)
            if (read[i].radius > 0) cloud->items[cloud->count++] = read[i];
    }
    return HG_OK;
}

double cloud_reach(const particle_cloud *cloud, bool radial, double share) {
    double low = 0, high = 1e3;
    for (int halving = 0; halving < 24; halving++) {
        double middle = (low + high) / 2;
        size_t within = 0;
        for (size_t i = 0; i < cloud->count; i++) {
            hg_vec3 x = cloud->items[i].position;
            within += x.x * x.x + (radial ? x.z * x.z : 0) <= middle * middle;
        }
        *((double)within >= share * (double)cloud->count ? &high : &low) = middle;
    }
    return high;
}

double cloud_share_outside(const particle_cloud *cloud, hg_bounds box) {
    size_t outside = 0;
    for (size_t i = 0; i < cloud->count; i++)
        outside +=
            hg_least(hg_min3(hg_sub(cloud->items[i].position, box.min), hg_sub(box.max, cloud->items[i].position))) < 0;
    return (double)outside / (double)cloud->count;
}
