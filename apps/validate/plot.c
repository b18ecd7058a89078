#include "validate/plot.h"

#include "core/text.h"
#include "io/file.h"

enum { WIDTH = 640, HEIGHT = 400, LEFT = 70, RIGHT = 620, TOP = 20, BOTTOM = 345 };

typedef struct axis {
    double low, high, step;
} axis;

/* Widens a range to whole steps of 1, 2 or 5 times a power of ten. */
static axis fit_axis(double low, double high) {
    if (!(high > low))
        return fit_axis(isfinite(low) && low <= high ? low - 1 : 0, isfinite(low) && low <= high ? low + 1 : 1);
    double rough = (high - low) / 6, decade = pow(10, floor(log10(rough))), share = rough / decade;
    double step = decade * (share > 5 ? 10 : share > 2 ? 5 : share > 1 ? 2 : 1);
    return (axis){floor(low / step) * step, ceil(high / step) * step, step};
}

static double place(axis along, double value, double from, double to) {
    return from + (to - from) * (value - along.low) / (along.high - along.low);
}

static void add_label(hg_text *out, const char *attributes, double x, double y, const char *label) {
    hg_text_print(out, "<text x='%.1f' y='%.1f' %s>", x, y, attributes);
    for (const char *c = label; *c; c++)
        if (*c == '<' || *c == '&')
            hg_text_print(out, "&#%d;", *c);
        else
            hg_text_append(out, c, 1);
    hg_text_add(out, "</text>\n");
}

static void add_grid(hg_text *out, axis x, axis y) {
    for (long i = lround(x.low / x.step); i <= lround(x.high / x.step); i++) {
        double at = place(x, (double)i * x.step, LEFT, RIGHT);
        hg_text_print(out,
                      "<path d='M%.1f %dV%d' stroke='#e4e0da'/><text x='%.1f' y='%d' text-anchor='middle'>%g</text>\n",
                      at, TOP, BOTTOM, at, BOTTOM + 18, (double)i * x.step);
    }
    for (long i = lround(y.low / y.step); i <= lround(y.high / y.step); i++) {
        double at = place(y, (double)i * y.step, BOTTOM, TOP);
        hg_text_print(out,
                      "<path d='M%d %.1fH%d' stroke='#e4e0da'/><text x='%d' y='%.1f' text-anchor='end'>%g</text>\n",
                      LEFT, at, RIGHT, LEFT - 8, at + 4, (double)i * y.step);
    }
}

static void add_series(hg_text *out, const trial_series *series, uint32_t index, axis x, axis y) {
    static const char *const colors[] = {"#d9480f", "#1c64b4", "#2b8a3e", "#7048e8", "#495057", "#b08900"};
    const char *color = colors[index % HG_COUNT(colors)];
    const char *stroke = series->dots ? "stroke-width='7'" : "stroke-width='2'";
    hg_text_print(out, "<path fill='none' stroke='%s' %s stroke-linecap='round' stroke-linejoin='round' d='M%d %uh%d",
                  color, stroke, LEFT + (series->dots ? 20 : 12), TOP + 16 + 18 * index, series->dots ? 0 : 16);
    bool joined = false;
    for (const hg_vec2 *point = series->points; point < series->points + series->count; point++) {
        bool finite = isfinite(point->x) && isfinite(point->y);
        if (finite)
            hg_text_print(out, "%c%.1f %.1f%s", joined ? 'L' : 'M', place(x, point->x, LEFT, RIGHT),
                          place(y, point->y, BOTTOM, TOP), series->dots ? "h0" : "");
        joined = finite && !series->dots;
    }
    hg_text_add(out, "'/>\n");
    add_label(out, "", LEFT + 36, TOP + 20 + 18 * index, series->label);
}

hg_status plot_write(const char *path, const char *x_label, const char *y_label, const trial_series *series,
                     uint32_t count) {
    hg_bounds range = HG_BOUNDS_EMPTY;
    for (uint32_t s = 0; s < count; s++)
        for (uint32_t i = 0; i < series[s].count; i++) {
            hg_vec3 point = hg_v3(series[s].points[i].x, series[s].points[i].y, 0);
            if (hg_finite3(point)) range = hg_bounds_add(range, point);
        }
    axis x = fit_axis(range.min.x, range.max.x), y = fit_axis(range.min.y, range.max.y);
    hg_text out = {0};
    hg_text_print(&out,
                  "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' "
                  "font-size='13' fill='#222'>\n<rect width='100%%' height='100%%' fill='#fff'/>\n",
                  WIDTH, HEIGHT);
    add_grid(&out, x, y);
    add_label(&out, "text-anchor='middle'", (LEFT + RIGHT) / 2.0, HEIGHT - 12, x_label);
    add_label(&out, "text-anchor='middle' transform='rotate(-90)'", -(TOP + BOTTOM) / 2.0, 18, y_label);
    for (uint32_t s = 0; s < count; s++) add_series(&out, &series[s], s, x, y);
    hg_text_add(&out, "</svg>\n");
    return hg_file_write_text(path, &out);
}
