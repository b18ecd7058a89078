/* Reading statistics, by name or as JSON. */
#include "world/stats.h"

#include <string.h>

void hg_stats_destroy(hg_stats *stats) {
    if (!stats) return;
    hg_arena_release(&stats->names);
    hg_free(stats->objects.items);
    hg_free(stats->probes.items);
    hg_free(stats->figures.items);
    hg_free(stats);
}

static hg_status find(const void *records, size_t count, size_t size, const char *name, const char *what,
                      size_t *index) {
    hg_nearest nearest = {.wanted = name};
    for (int offering = 0; offering < 2; offering++)
        for (*index = 0; *index < count; ++*index) {
            const char *known = *(const char *const *)(const void *)((const char *)records + *index * size);
            if (hg_same_name(known, name)) return HG_OK;
            if (offering && *index < 1000) hg_nearest_offer(&nearest, known);
        }
    return hg_nearest_fail(&nearest, what);
}

#define FIND(array, name, what, index) find((array).items, (array).count, sizeof *(array).items, name, what, index)

hg_status hg_stats_get_object(const hg_stats *stats, const char *name, hg_object_stats *object) {
    size_t index;
    if (!stats || !name) return hg_fail_null("hg_stats_get_object");
    HG_TRY(FIND(stats->objects, name, "object", &index));
    return hg_sized_write(object, &stats->objects.items[index].figures, sizeof *object, "hg_object_stats");
}

hg_status hg_stats_get_probe(const hg_stats *stats, const char *name, hg_vec3 *value) {
    size_t index;
    if (!stats || !name || !value) return hg_fail_null("hg_stats_get_probe");
    HG_TRY(FIND(stats->probes, name, "probe", &index));
    *value = stats->probes.items[index].value;
    return HG_OK;
}

hg_status hg_stats_get_figure(const hg_stats *stats, const char *path, double *value) {
    size_t index;
    if (!stats || !path || !value) return hg_fail_null("hg_stats_get_figure");
    HG_TRY(FIND(stats->figures, path, "figure", &index));
    *value = stats->figures.items[index].value;
    return HG_OK;
}

hg_status hg_stats_get_figure_at(const hg_stats *stats, uint32_t index, const char **path, double *value) {
    if (!stats || !path || !value) return hg_fail_null("hg_stats_get_figure_at");
    if (index >= stats->figures.count) return hg_fail(HG_ERROR_UNKNOWN, "there is no figure %u", index);
    *path = stats->figures.items[index].path;
    *value = stats->figures.items[index].value;
    return HG_OK;
}

static void write_object(hg_text *out, const hg_measured_object *object) {
    hg_put_open(out, object->name, '{');
    hg_put_vec3(out, "position", object->figures.position);
    hg_put_vec3(out, "velocity", object->figures.velocity);
    hg_put_vec3(out, "min", object->figures.bounds.min);
    hg_put_vec3(out, "max", object->figures.bounds.max);
    hg_put_number(out, "count", (double)object->figures.count);
    hg_put_number(out, "volume", (float)object->figures.volume);
    hg_put_number(out, "mass", (float)object->figures.mass);
    hg_text_add(out, "}");
}

hg_status hg_stats_to_json(const hg_stats *stats, uint64_t frame, char **json) {
    if (!stats || !json) return hg_fail_null("hg_stats_to_json");
    hg_text out = {0};
    hg_put_open(&out, NULL, '{');
    hg_put_number(&out, "frame", (double)frame);
    hg_put_number(&out, "time", round((stats->time + stats->offset) * 1e9) / 1e9);
    hg_put_open(&out, "objects", '{');
    for (size_t i = 0; i < stats->objects.count; i++) write_object(&out, &stats->objects.items[i]);
    hg_text_add(&out, "}");
    hg_put_open(&out, "probes", '{');
    for (size_t i = 0; i < stats->probes.count; i++) {
        const hg_measured_probe *probe = &stats->probes.items[i];
        if (probe->vector)
            hg_put_vec3(&out, probe->name, probe->value);
        else
            hg_put_number(&out, probe->name, probe->value.x);
    }
    for (size_t i = 0; i < stats->figures.count; i++) {
        const hg_measured_figure *figure = &stats->figures.items[i];
        if (!i || strcmp(figure[-1].group, figure->group) != 0) {
            hg_text_add(&out, "}");
            hg_put_open(&out, figure->group, '{');
        }
        hg_put_number(&out, figure->path + strlen(figure->group) + 1, figure->value);
    }
    hg_text_add(&out, "}}");
    return hg_text_finish(&out, json);
}
