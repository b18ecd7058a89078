/* Line icons on a grid of 18 units, as short programs: M and L move and draw, Z closes the line, F fills it, ; ends it,
 * O is a circle, D a disc, and A an arc about a point, with its radius and its two angles in degrees. */
#include "window/ui.hpp"

#include <cstring>

namespace {

const struct {
    const char *name, *path;
} icons[] = {
    {"play", "M 5 2.5 L 15.5 9 L 5 15.5 F"},
    {"pause", "M 4 3 L 7.5 3 L 7.5 15 L 4 15 F M 10.5 3 L 14 3 L 14 15 L 10.5 15 F"},
    {"step", "M 3.5 3.5 L 11.5 9 L 3.5 14.5 F M 14 3.5 L 14 14.5"},
    {"reset", "A 9 9.5 6 215 520 M 3.2 2 L 3.6 6.4 L 8 6.2"},
    {"scenes", "M 2 2 L 7.5 2 L 7.5 7.5 L 2 7.5 Z M 10.5 2 L 16 2 L 16 7.5 L 10.5 7.5 Z "
               "M 2 10.5 L 7.5 10.5 L 7.5 16 L 2 16 Z M 10.5 10.5 L 16 10.5 L 16 16 L 10.5 16 Z"},
    {"grab", "M 4 2 L 14.5 10 L 9.5 10.8 L 6 15.5 Z"},
    {"stir", "A 9 9 1.6 0 180 A 10.4 9 3 180 360 A 8.6 9 4.8 0 180 A 10.2 9 6.4 180 340"},
    {"plough", "A 12 8 7 125 235 M 5 8 L 1 8 M 1 15.5 L 9 15.5 L 13 9.5 L 17 15.5"},
    {"scoop", "A 6.5 10 5 0 180 Z M 11.5 10 L 16.5 2.5"},
    {"shoot", "O 9 9 5.5 D 9 9 1.2 M 9 1 L 9 5 M 9 13 L 9 17 M 1 9 L 5 9 M 13 9 L 17 9"},
    {"hand", "M 1.8 9 A 10.5 11.5 5 150 0 L 15.5 5.5 M 12.5 9 L 12.5 2.8 M 9.5 9 L 9.5 1.5 M 6.5 10.5 L 6.5 3"},
    {"fly", "M 1.5 8 L 16.5 2 L 12 16 L 8.2 10.4 Z M 8.2 10.4 L 16.5 2"},
    {"home", "M 1.5 9 L 9 2 L 16.5 9 M 4 7.5 L 4 15.5 L 14 15.5 L 14 7.5"},
    {"photo", "M 1.5 5 L 5.5 5 L 7 2.8 L 11 2.8 L 12.5 5 L 16.5 5 L 16.5 15 L 1.5 15 Z O 9 9.7 2.8"},
    {"link", "M 7.5 5.5 A 5 9 3.5 270 90 L 7.5 12.5 M 10.5 5.5 A 13 9 3.5 270 450 L 10.5 12.5 M 6 9 L 12 9"},
    {"save", "M 9 2 L 9 11.5 M 5 7.8 L 9 11.8 L 13 7.8 M 2.5 12 L 2.5 15.5 L 15.5 15.5 L 15.5 12"},
    {"open", "M 1.5 3.5 L 7 3.5 L 8.8 5.8 L 16.5 5.8 L 16.5 14.5 L 1.5 14.5 Z"},
    {"sound", "M 1.5 6.5 L 4.8 6.5 L 9 3 L 9 15 L 4.8 11.5 L 1.5 11.5 Z A 9 9 3.8 -42 42 ; A 9 9 7 -45 45"},
    {"muted", "M 1.5 6.5 L 4.8 6.5 L 9 3 L 9 15 L 4.8 11.5 L 1.5 11.5 Z M 12 6.5 L 17 11.5 M 17 6.5 L 12 11.5"},
    {"help", "A 9 5.8 3.5 185 420 L 9 10.2 L 9 12 D 9 15.4 1.1"},
    {"panel", "M 2 4 L 16 4 M 2 9 L 16 9 M 2 14 L 16 14 D 12 4 2.2 D 6 9 2.2 D 11 14 2.2"},
    {"close", "M 4 4 L 14 14 M 14 4 L 4 14"},
    {"open fold", "M 5.5 7.5 L 9 11 L 12.5 7.5"},
    {"shut fold", "M 7.5 5.5 L 11 9 L 7.5 12.5"},
};

constexpr float WIDTH = 1.5f, RADIANS = 0.0174533f;

void draw_path(const char *path, ImVec2 corner, ImU32 color) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    auto number = [&path] {
        char *end;
        double value = SDL_strtod(path, &end);
        path = end;
        return float(value);
    };
    while (*path) {
        char verb = *path++;
        if (verb == ' ') continue;
        if (verb == 'F') list->PathFillConvex(color);
        if (verb == 'Z') list->PathStroke(color, WIDTH, ImDrawFlags_Closed);
        if (verb != 'L' && verb != 'A') list->PathStroke(color, WIDTH);
        if (!std::strchr("MLODA", verb)) continue;
        float x = number(), y = number(), radius = verb == 'M' || verb == 'L' ? 0 : number();
        ImVec2 at = corner + ImVec2(x, y);
        if (verb == 'M' || verb == 'L') list->PathLineTo(at);
        if (verb == 'O') list->AddCircle(at, radius, color, 24, WIDTH);
        if (verb == 'D') list->AddCircleFilled(at, radius, color, 12);
        if (verb != 'A') continue;
        float from = number() * RADIANS, to = number() * RADIANS, trim = 0.02f * (to - from);
        list->PathArcTo(at, radius, from + trim, to - trim, 14); /* Trimmed, since repeated points spoil a join. */
    }
    list->PathStroke(color, WIDTH);
}

} // namespace

void ui::draw_icon(const char *name, ImVec2 centre, ImU32 color) {
    for (const auto &icon : icons)
        if (std::strcmp(icon.name, name) == 0) draw_path(icon.path, centre - ImVec2(9, 9), color);
}
