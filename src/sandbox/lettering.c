#include "sandbox/lettering.h"

#include <string.h>

#define ADVANCE 6.2f /* Glyphs are 4 units wide and 6 tall. */
#define PEN 0.42f    /* Radius. */

/* Each stroke is a run of points "xy", with y upwards; a space lifts the pen. */
static const char characters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-'.,<>";
static const char *const glyphs[] = {
    "002640 1232",
    "00063645443303 3342413000",
    "4536160501103041",
    "00062644422000",
    "46060040 0333",
    "460600 0333",
    "45361605011030414323",
    "0006 4046 0343",
    "1636 2620 1030",
    "4641301001",
    "0006 4602 1340",
    "060040",
    "0006224640",
    "00064046",
    "100105163645413010",
    "00063645443303",
    "100105163645413010 2240",
    "00063645443303 2340",
    "453616050413334241301001",
    "0646 2620",
    "060110304146",
    "062046",
    "0610243046",
    "0046 0640",
    "062346 2320",
    "06460040",
    "100105163645413010",
    "152620 1030",
    "05163645440040",
    "05163645443323 334241301001",
    "30360242",
    "460604344341301001",
    "36160501103041423303",
    "064610",
    "13040516364544331302011030414233",
    "10304145361605041343",
    "1333",
    "2625",
    "2020",
    "2110",
    "360330",
    "164310",
};

static const char *find_glyph(char c) {
    const char *at = strchr(characters, c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
    return at && *at ? glyphs[at - characters] : "";
}

static float distance_to_glyph(const char *glyph, hg_vec3 p) {
    float nearest = FLT_MAX;
    for (const char *at = glyph; at[0] && at[2]; at += at[2] == ' ' ? 3 : 2) {
        if (at[2] == ' ') continue;
        hg_vec3 a = hg_v3(at[0] - '0', at[1] - '0', 0), along = hg_sub(hg_v3(at[2] - '0', at[3] - '0', 0), a);
        float t = hg_dot(hg_sub(p, a), along) / fmaxf(hg_dot(along, along), 1e-6f);
        nearest = fminf(nearest, hg_distance(p, hg_madd(a, along, HG_CLAMP(t, 0.0f, 1.0f))));
    }
    return nearest;
}

void hg_letter(hg_canvas canvas, const char *text, float height) {
    float length = (float)strlen(text), width = length * ADVANCE;
    float unit = fminf(height / 6, 0.92f * (float)canvas.width / fmaxf(width, 1));
    for (uint32_t y = 0; y < canvas.height; y++) {
        for (uint32_t x = 0; x < canvas.width; x++) {
            float across = (x + 0.5f - canvas.width / 2.0f) / unit + width / 2, index = floorf(across / ADVANCE);
            float up = 3 - (y + 0.5f - canvas.height / 2.0f) / unit;
            if (index < 0 || index >= length || fabsf(up - 3) > 4) continue;
            hg_vec3 p = hg_v3(across - index * ADVANCE - (ADVANCE - 4) / 2, up, 0);
            float cover = (PEN - distance_to_glyph(find_glyph(text[(size_t)index]), p)) * unit + 0.5f;
            uint8_t *pixel = canvas.pixels + y * canvas.stride + 4 * (size_t)x;
            for (int c = 0; c < 4; c++) pixel[c] = (uint8_t)hg_mix(pixel[c], 255, HG_CLAMP(cover, 0.0f, 1.0f));
        }
    }
}
