/* Opens the window; or, with no display to put it on, renders the scene to a file. */
#include "cli/bake.h"
#include "cli/effect.h"

#ifdef HG_HAS_WINDOW
#include "window/window.h"
#endif

#include <stdlib.h>

static int render_instead(const options *given, const char *reason) {
    const char *scene = given->words.count ? given->words.items[0] : "torch";
    char name[HG_PATH_SIZE], path[HG_PATH_SIZE + 8];
    hg_path_vary(hg_path_name(scene), "", "png", name);
    snprintf(path, sizeof path, "out/%s", name);
    const char *output = path;
    fprintf(stderr, "%s, so %s will be rendered into %s instead.\n", reason, scene, path);
    options still = *given;
    still.words = (word_list){&scene, 1};
    still.outputs = (word_list){&output, 1};
    return command_run(&still);
}

#ifdef HG_HAS_WINDOW
/* A model with none of an effect's flags joins the first scene. */
static int open_window(const options *given) {
    const char *scene = given->words.count ? given->words.items[0] : NULL;
    char *text = NULL;
    int exit_status = fail_input(scene && is_model(scene) && effect_is_asked(given)
                                     ? effect_write(given, scene, &text)
                                     : effect_check_unused(given, scene ? scene : "the first scene"));
    if (!exit_status)
        exit_status = hg_window_run(scene, text, given->quality, given->settings.items, (int)given->settings.count);
    hg_free(text);
    return exit_status;
}
#endif

int command_view(const options *given) {
#ifdef HG_HAS_WINDOW
#ifdef __linux__
    const char *x11 = getenv("DISPLAY"), *wayland = getenv("WAYLAND_DISPLAY");
    if (!(x11 && *x11) && !(wayland && *wayland)) return render_instead(given, "There is no display");
#endif
    return open_window(given);
#else
    return render_instead(given, "The portable build has no window");
#endif
}
