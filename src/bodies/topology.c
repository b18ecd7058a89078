/* Lists, for each body, the joints and elements that act on it and the bodies that they tie it to. */
#include "bodies/internal.h"

typedef struct tie {
    uint32_t bodies[4], count, link, step; /* Body k's link is link + k·step. */
} tie;

/* Joints come first, then elements. */
static tie tie_at(const hg_bodies *self, uint32_t index) {
    if (index < self->joints.count) {
        const wgsl_joint *joint = hg_joint_at(self, index);
        return (tie){{joint->a, joint->b}, joint->flags & WGSL_JOINT_LIVE ? 2 : 0, index, 0};
    }
    uint32_t e = index - self->joints.count;
    const wgsl_element *element = hg_element_at(self, e);
    const uint32_t *n = element->nodes;
    uint32_t count = element->kind == WGSL_ELEMENT_GONE ? 0 : element->kind == WGSL_ELEMENT_THREAD ? 2 : 4;
    return (tie){{n[0], n[1], n[2], n[3]}, count, WGSL_LINK_ELEMENT | 4 * e, 1};
}

static tie tie_of_link(const hg_bodies *self, uint32_t link) {
    return tie_at(self, link < WGSL_LINK_ELEMENT ? link : self->joints.count + (link & ~WGSL_LINK_ELEMENT) / 4);
}

/* A counting sort. Afterwards ends[i] is where body i's links end. */
static uint32_t *sort_links(hg_bodies *self, uint32_t *ends) {
    uint32_t ties = self->joints.count + self->elements.count, total = 0;
    for (uint32_t i = 0; i < ties; i++) {
        tie t = tie_at(self, i);
        for (uint32_t k = 0; k < t.count; k++) ends[t.bodies[k]]++;
    }
    self->linked = 0;
    for (uint32_t i = 0; i < self->bodies.count; i++) {
        uint32_t count = ends[i];
        if (count) self->linked = i + 1;
        ends[i] = total;
        total += count;
    }
    uint32_t *sorted = hg_alloc(total + 1, sizeof *sorted);
    for (uint32_t i = 0; sorted && i < ties; i++) {
        tie t = tie_at(self, i);
        for (uint32_t k = 0; k < t.count; k++) sorted[ends[t.bodies[k]]++] = t.link + k * t.step;
    }
    return sorted;
}

/* `seen` holds, for each body, the latest whose partner it was. */
static bool upload_links(hg_bodies *self, const uint32_t *ends, const uint32_t *sorted, uint32_t *seen) {
    size_t count = 2 * (size_t)self->linked + 1;
    uint32_t *words = hg_alloc(count + 4 * (size_t)ends[self->bodies.count - 1], sizeof *words);
    if (!words) return false;
    for (uint32_t i = 0; i < self->linked; i++) {
        uint32_t first = i ? ends[i - 1] : ends[0];
        words[2 * i] = (uint32_t)count;
        for (uint32_t k = first; k < ends[i]; k++) words[count++] = sorted[k];
        words[2 * i + 1] = (uint32_t)count;
        seen[i] = i;
        for (uint32_t k = first; k < ends[i]; k++) {
            tie t = tie_of_link(self, sorted[k]);
            for (uint32_t m = 0; m < t.count; m++) {
                if (seen[t.bodies[m]] != i) words[count++] = t.bodies[m];
                seen[t.bodies[m]] = i;
            }
        }
    }
    words[2 * self->linked] = (uint32_t)count;
    hg_buffer_reserve(self->links, count * sizeof *words);
    hg_buffer_write(self->links, 0, words, count * sizeof *words);
    hg_free(words);
    return true;
}

hg_status hg_bodies_link(hg_bodies *self) {
    uint32_t *ends = hg_alloc(self->bodies.count, sizeof *ends), *seen = hg_alloc(self->bodies.count, sizeof *seen);
    uint32_t *sorted = ends && seen ? sort_links(self, ends) : NULL;
    bool done = sorted && upload_links(self, ends, sorted, seen);
    hg_free(ends);
    hg_free(seen);
    hg_free(sorted);
    return done ? HG_OK : hg_fail_memory();
}
