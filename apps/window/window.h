/* The sandbox in a native window. */
#ifndef HG_WINDOW_H
#define HG_WINDOW_H

#ifdef __cplusplus
extern "C" {
#endif

/* Runs until the window closes. `scene` is a path, a built-in name, or null for the first of the gallery; a `quality`
 * of -1 is chosen by measuring; each setting is "path=json". With `text`, that is the scene and `scene` only names it.
 * Returns the exit status, having printed any failure. */
int hg_window_run(const char *scene, const char *text, int quality, const char *const *settings, int setting_count);

#ifdef __cplusplus
}
#endif

#endif
