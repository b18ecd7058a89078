/* A fire, from nothing to a picture: fire fire.ppm */
#include <hearthglass/hearthglass.h>
#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 320 };
static unsigned char pixels[WIDTH * HEIGHT][4];

int main(int argc, char **argv) {
    hg_device *device = NULL;
    hg_world *world = NULL;
    hg_renderer *renderer = NULL;
    hg_object_id burner;
    const hg_views *views;
    hg_frame_def frame = hg_frame_def_default();
    frame.width = WIDTH, frame.height = HEIGHT;

    bool failed = hg_device_create(NULL, &device) || hg_world_create(device, &world) ||
                  hg_object_create(world, "burner", &burner) || hg_object_set_number(world, burner, "power", 20000) ||
                  hg_world_advance(world, 30) || hg_world_get_views(world, 0, &views) ||
                  hg_renderer_create(device, &renderer) || hg_renderer_draw(renderer, views, &frame) ||
                  hg_renderer_read_pixels(renderer, HG_PIXELS_SRGB8, pixels, sizeof pixels);
    if (failed) fprintf(stderr, "%s\n", hg_last_error());
    hg_renderer_destroy(renderer), hg_world_destroy(world), hg_device_destroy(device);

    FILE *file = failed ? NULL : fopen(argc > 1 ? argv[1] : "fire.ppm", "wb");
    if (!file) return 1;
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) fwrite(pixels[i], 3, 1, file);
    return fclose(file) != 0;
}
