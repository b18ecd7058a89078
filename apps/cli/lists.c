/* The commands that list scenes and devices. */
#include "cli/common.h"
#include "cli/effect.h"
#include "world/world.h"

static int print_effect(const options *given, const char *model) {
    char *scene = NULL;
    int exit_status = fail_input(effect_write(given, model, &scene));
    if (!exit_status) exit_status = fputs(scene, stdout) < 0;
    hg_free(scene);
    return exit_status;
}

static int print_scene(const options *given, const char *name) {
    if (is_model(name)) return print_effect(given, name);
    if (fail_input(effect_check_unused(given, name))) return EXIT_BAD_INPUT;
    const char *text = hg_scene_builtin_text(name);
    hg_world *none;
    if (!text) return fail_input(hg_scene_load_builtin(NULL, name, &none));
    return fputs(text, stdout) < 0;
}

int command_scenes(const options *given) {
    if (given->words.count) return print_scene(given, given->words.items[0]);
    hg_text out = {0};
    const char *name;
    for (uint32_t i = 0; (name = hg_scene_builtin_name(i)); i++) {
        hg_world *world;
        hg_status status = hg_scene_load_builtin(NULL, name, &world);
        if (status != HG_OK) return fail_running(status);
        const hg_about_settings *about = hg_world_section(world, &hg_about_type)->params;
        if (given->json) {
            hg_text_add(&out, i ? ",\n " : "[");
            hg_put_open(&out, NULL, '{');
            hg_put_string(&out, "name", name);
            hg_put_string(&out, "title", about->title);
            hg_put_string(&out, "exhibit", about->exhibit);
            hg_put_string(&out, "description", about->description);
            hg_text_add(&out, "}");
        } else {
            hg_text_print(&out, "%s%-18s %-13s %s", i ? "\n" : "", name, about->exhibit ? about->exhibit : "",
                          about->description ? about->description : "");
        }
        hg_world_destroy(world);
    }
    if (given->json) hg_text_add(&out, "]");
    return print_text(&out);
}

int command_devices(const options *given) {
    hg_text out = {0};
    hg_adapter_info info = {.size = sizeof info};
    uint32_t count = 0;
    for (; hg_adapter_get(count, &info) == HG_OK; count++) {
        if (!given->json) {
            hg_text_print(&out, "%s%u  %s (%s%s)\n   driver %s; arrays up to %llu MiB%s%s", count ? "\n" : "", count,
                          info.name, info.backend, info.software ? ", software adapter" : "", info.driver,
                          (unsigned long long)((info.max_binding_bytes + 256) >> 20),
                          info.timestamps ? "; timestamps" : "", info.subgroups ? "; subgroups" : "");
            continue;
        }
        hg_text_add(&out, count ? ",\n " : "[");
        hg_put_open(&out, NULL, '{');
        hg_put_number(&out, "index", count);
        hg_put_string(&out, "name", info.name);
        hg_put_string(&out, "backend", info.backend);
        hg_put_string(&out, "driver", info.driver);
        hg_put_bool(&out, "software", info.software);
        hg_put_number(&out, "max_binding_bytes", (double)info.max_binding_bytes);
        hg_text_add(&out, "}");
    }
    if (given->json && count) hg_text_add(&out, "]");
    hg_device *none;
    return count ? print_text(&out) : fail_running(hg_device_create(NULL, &none));
}
