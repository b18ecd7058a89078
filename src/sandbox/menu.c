/* The strip of modes below the scene, and the picker of scenes. Their labels and pictures are cells of one image. */
#include "render/overlay.h"
#include "sandbox/lettering.h"
#include "sandbox/xr.h"

#include <string.h>

#define CELL_WIDTH 208u
#define CELL_HEIGHT 150u
#define PICTURE_HEIGHT 117u
#define COLUMNS 9u
#define MOST_CELLS (COLUMNS * 13u) /* Within 2,048 pixels a side. */
#define STRIDE ((size_t)4 * COLUMNS * CELL_WIDTH)

#define BUTTON_WIDTH 0.13f
#define BUTTON_HEIGHT 0.075f
#define GAP 0.015f
#define TILT 0.42f
#define PAGE_COLUMNS 4u
#define PAGE_SIZE 12u

enum { MOVE, TURN, SIZE, SCENES, PAUSE, RESET, PREVIOUS, NEXT, WORD_COUNT };
static const struct word {
    const char *label, *command, *argument;
} words[WORD_COUNT] = {{"move", "gizmo", "move"},
                       {"turn", "gizmo", "turn"},
                       {"size", "gizmo", "size"},
                       {"scenes"},
                       {"pause", "toggle_pause"},
                       {"reset", "reset"},
                       {"back"},
                       {"more"}};

static uint32_t scene_count(const hg_sandbox *sandbox) {
    return HG_MIN(sandbox->gallery_count, MOST_CELLS - WORD_COUNT);
}
static uint32_t image_height(const hg_sandbox *sandbox) {
    return hg_ceil_div(WORD_COUNT + scene_count(sandbox), COLUMNS) * CELL_HEIGHT;
}

/* ---- The image ---- */

static hg_canvas cell_rows(const hg_sandbox *sandbox, uint32_t cell, uint32_t top, uint32_t height) {
    size_t row = cell / COLUMNS * CELL_HEIGHT + top, column = cell % COLUMNS * CELL_WIDTH;
    return (hg_canvas){sandbox->menu_image + row * STRIDE + 4 * column, STRIDE, CELL_WIDTH, height};
}

static bool create_image(hg_sandbox *sandbox) {
    if (sandbox->menu_image) return true;
    size_t bytes = STRIDE * image_height(sandbox);
    sandbox->menu_image = hg_alloc(bytes, 1);
    if (!sandbox->menu_image) return false;
    for (size_t i = 0; i < bytes; i++) sandbox->menu_image[i] = i % 4 == 3 ? 0 : 255;
    for (uint32_t i = 0; i < WORD_COUNT; i++) hg_letter(cell_rows(sandbox, i, 0, CELL_HEIGHT), words[i].label, 24);
    for (uint32_t i = 0; i < scene_count(sandbox); i++)
        hg_letter(cell_rows(sandbox, WORD_COUNT + i, PICTURE_HEIGHT, CELL_HEIGHT - PICTURE_HEIGHT),
                  sandbox->gallery[i].title, 14);
    return sandbox->menu_image_stale = true;
}

/* Each pixel is the mean of those that it covers. */
static void shrink(hg_canvas to, const uint8_t *rgba, uint64_t width, uint64_t height) {
    for (uint64_t y = 0; y < to.height; y++) {
        for (uint64_t x = 0; x < to.width; x++) {
            uint64_t left = x * width / to.width, right = HG_MAX((x + 1) * width / to.width, left + 1);
            uint64_t top = y * height / to.height, bottom = HG_MAX((y + 1) * height / to.height, top + 1);
            for (uint64_t channel = 0; channel < 4; channel++) {
                uint64_t sum = 0;
                for (uint64_t v = top; v < bottom; v++)
                    for (uint64_t u = left; u < right; u++) sum += rgba[4 * (v * width + u) + channel];
                to.pixels[y * to.stride + 4 * x + channel] = (uint8_t)(sum / ((right - left) * (bottom - top)));
            }
        }
    }
}

hg_status hg_sandbox_set_thumbnail(hg_sandbox *sandbox, const char *scene, const uint8_t *rgba, uint32_t width,
                                   uint32_t height) {
    if (!sandbox || !scene || !rgba || !width || !height) return hg_fail_null("hg_sandbox_set_thumbnail");
    hg_nearest nearest = {.wanted = scene};
    for (uint32_t i = 0; i < scene_count(sandbox); i++) {
        hg_nearest_offer(&nearest, sandbox->gallery[i].name);
        if (!hg_same_name(scene, sandbox->gallery[i].name)) continue;
        if (!create_image(sandbox)) return hg_fail_memory();
        shrink(cell_rows(sandbox, WORD_COUNT + i, 0, PICTURE_HEIGHT), rgba, width, height);
        sandbox->menu_image_stale = true;
        return HG_OK;
    }
    return hg_nearest_fail(&nearest, "scene");
}

/* ---- Layout ---- */

/* The middle of a cell, cut to the button's shape. */
static hg_vec4 cell_region(const hg_sandbox *sandbox, uint32_t cell, hg_vec2 size) {
    uint32_t column = cell % COLUMNS, row = cell / COLUMNS;
    float x = (column + 0.5f) * CELL_WIDTH, y = (row + 0.5f) * CELL_HEIGHT, width = COLUMNS * CELL_WIDTH;
    float across = CELL_WIDTH / 2.0f - 1, down = across * size.y / size.x, height = (float)image_height(sandbox);
    return (hg_vec4){(x - across) / width, (y - down) / height, (x + across) / width, (y + down) / height};
}

static hg_pose on_board(hg_pose board, float column, float y) {
    return hg_pose_mul(board, (hg_pose){{column * (BUTTON_WIDTH + GAP), y, 0}, HG_QUAT_IDENTITY});
}

static hg_button word_button(const hg_sandbox *sandbox, uint32_t index, hg_pose pose, float height, bool lit) {
    const struct word *word = &words[index];
    hg_vec2 size = {BUTTON_WIDTH, height};
    return (hg_button){word->label, word->command, word->argument, pose, size, cell_region(sandbox, index, size), lit};
}

static uint32_t lay_out_picker(const hg_sandbox *sandbox, hg_button *buttons) {
    const hg_xr *xr = sandbox->xr;
    hg_pose board = hg_pose_mul(xr->anchor, (hg_pose){{0, 0.22f, -0.04f}, hg_quat_exp(hg_v3(-TILT / 2, 0, 0))});
    hg_vec2 size = {BUTTON_WIDTH, BUTTON_WIDTH * CELL_HEIGHT / CELL_WIDTH};
    uint32_t count = 0, first = xr->page * PAGE_SIZE;
    for (; count < PAGE_SIZE && first + count < scene_count(sandbox); count++) {
        const char *name = sandbox->gallery[first + count].name;
        uint32_t row = count / PAGE_COLUMNS;
        hg_pose pose = on_board(board, count % PAGE_COLUMNS - 1.5f, (1.0f - row) * (size.y + GAP));
        hg_vec4 region = cell_region(sandbox, WORD_COUNT + first + count, size);
        buttons[count] = (hg_button){name, "open", name, pose, size, region, strcmp(name, sandbox->name) == 0};
    }
    for (uint32_t i = 0; i < 2; i++)
        buttons[count++] = word_button(sandbox, PREVIOUS + i, on_board(board, i - 0.5f, -0.195f), 0.045f, false);
    return count;
}

uint32_t hg_menu_lay_out(const hg_sandbox *sandbox, hg_button buttons[HG_MAX_BUTTONS]) {
    const hg_xr *xr = sandbox->xr;
    hg_pose board = hg_pose_mul(xr->anchor, (hg_pose){{0, -0.26f, 0.1f}, hg_quat_exp(hg_v3(-TILT, 0, 0))});
    const bool lit[] = {xr->picking_scene, sandbox->paused, false};
    for (uint32_t i = 0; i < 3; i++) {
        buttons[MOVE + i] =
            word_button(sandbox, MOVE + i, on_board(board, i - 1.0f, 0), BUTTON_HEIGHT, sandbox->gizmo.mode == i);
        buttons[SCENES + i] = word_button(sandbox, SCENES + i, on_board(board, i - 1.0f, -0.08f), 0.055f, lit[i]);
    }
    return PREVIOUS + (xr->picking_scene ? lay_out_picker(sandbox, buttons + PREVIOUS) : 0);
}

/* ---- Using it ---- */

int hg_menu_find(const hg_button *buttons, uint32_t count, hg_pose ray, float *distance) {
    hg_ray line = {ray.position, hg_rotate(ray.rotation, hg_v3(0, 0, -1)), 0};
    for (uint32_t i = 0; i < count; i++) {
        hg_vec3 met;
        hg_pose pose = buttons[i].pose;
        if (!hg_ray_meets_plane(line, pose.position, hg_rotate(pose.rotation, hg_v3(0, 0, 1)), &met)) continue;
        hg_vec3 local = hg_abs3(hg_pose_unapply(pose, met));
        if (2 * local.x > buttons[i].size.x + GAP || 2 * local.y > buttons[i].size.y + GAP) continue;
        *distance = hg_distance(met, ray.position);
        return (int)i;
    }
    return -1;
}

void hg_menu_press(hg_sandbox *sandbox, const hg_button *button) {
    hg_xr *xr = sandbox->xr;
    uint32_t pages = HG_MAX(hg_ceil_div(scene_count(sandbox), PAGE_SIZE), 1);
    if (button->command) {
        if (hg_sandbox_command(sandbox, button->command, button->argument) != HG_OK)
            hg_sandbox_notify(sandbox, "%s", hg_last_error());
        else if (strcmp(button->command, "open") == 0)
            xr->picking_scene = false;
    } else if (button->name == words[SCENES].label) {
        xr->picking_scene = !xr->picking_scene;
    } else {
        xr->page = (xr->page + (button->name == words[NEXT].label ? 1 : pages - 1)) % pages;
    }
}

void hg_menu_draw(hg_sandbox *sandbox) {
    static const hg_vec4 plain = {0.09f, 0.085f, 0.08f, 0.86f}, aimed = {0.3f, 0.27f, 0.24f, 0.92f};
    static const hg_vec4 lit = {0.86f, 0.42f, 0.13f, 0.95f}, white = {1, 1, 1, 1};
    if (!create_image(sandbox)) return;
    if (sandbox->menu_image_stale)
        hg_overlay_set_image(sandbox->renderer, sandbox->menu_image, COLUMNS * CELL_WIDTH, image_height(sandbox));
    sandbox->menu_image_stale = false;
    hg_button buttons[HG_MAX_BUTTONS];
    bool pointed_at[HG_MAX_BUTTONS + 1] = {0};
    uint32_t count = hg_menu_lay_out(sandbox, buttons);
    float scale = hg_xr_magnification(sandbox), distance;
    for (const hg_pinch *pinch = sandbox->xr->pinches; pinch < sandbox->xr->pinches + HG_MAX_PINCHES; pinch++)
        if (pinch->meaning == HG_PINCH_AIM || pinch->meaning == HG_PINCH_BUTTON)
            pointed_at[hg_menu_find(buttons, count, pinch->ray, &distance) + 1] = true;
    for (uint32_t i = 0; i < count; i++) {
        hg_pose pose = hg_xr_to_scene(sandbox, buttons[i].pose);
        hg_vec2 size = {buttons[i].size.x * scale, buttons[i].size.y * scale};
        hg_vec4 color = buttons[i].lit ? lit : pointed_at[i + 1] ? aimed : plain;
        hg_overlay_panel(sandbox->renderer, pose, size, 0.01f * scale, (hg_vec4){0}, color);
        hg_overlay_panel(sandbox->renderer, pose, size, 0.01f * scale, buttons[i].region, white);
    }
}
