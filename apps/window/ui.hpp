/* The window's interface: Dear ImGui, laid out from the sandbox's answers. */
#ifndef HG_WINDOW_UI_HPP
#define HG_WINDOW_UI_HPP

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "window/shell.h"

namespace ui {

/* A JSON value. One that is missing reads as empty, zero and false. */
class Json {
  public:
    Json(const hg_json *value = nullptr) : value_(value) {}
    Json operator[](const char *key) const { return value_ ? hg_json_get(value_, key) : nullptr; }
    std::string text() const { return value_ && value_->kind == HG_JSON_STRING ? value_->string : ""; }
    double number() const {
        return value_ && (value_->kind == HG_JSON_NUMBER || value_->kind == HG_JSON_BOOL) ? value_->number : 0;
    }
    bool is_true() const { return number() != 0; }
    std::vector<Json> items() const {
        std::vector<Json> found;
        if (value_ && hg_json_is_container(value_)) HG_JSON_EACH(child, value_) found.emplace_back(child);
        return found;
    }

  private:
    const hg_json *value_;
};

/* Colours, in sRGB. */
constexpr ImU32 INK = IM_COL32(243, 236, 226, 255), FAINT = IM_COL32(168, 158, 146, 255);
constexpr ImU32 EMBER = IM_COL32(255, 146, 64, 255), ON_EMBER = IM_COL32(32, 18, 8, 255);
constexpr ImU32 GLASS = IM_COL32(22, 20, 19, 228), WELL = IM_COL32(255, 244, 230, 16);
constexpr ImU32 HOVER = IM_COL32(255, 244, 230, 34), ALARM = IM_COL32(255, 120, 104, 255);
constexpr float TEXT_SIZE = 15, MARGIN = 14, BUTTON = 34, PANEL_WIDTH = 340;

} // namespace ui

struct hg_interface {
    hg_scope *scope = nullptr;
    hg_buffer *corners = nullptr, *indices = nullptr;
    float scroll_start = NAN; /* While a finger scrolls. */
    uint64_t drawn_hash = 0;
    ImFont *bold = nullptr;
    hg_arena answers = {};                          /* Released every frame. */
    std::map<std::string, hg_texture *> thumbnails; /* Null for a scene that has none. */
    std::vector<ImVec4> covered;                    /* The corners of each window. */
    std::string tab = "settings", section, selection, kernel_report;
    size_t warnings_seen = 0;
    double generation = -1;
    bool add_as_body = false;
};

namespace ui {

inline Json ask(hg_shell *shell, const char *name, const char *argument = nullptr) {
    return hg_shell_ask(shell, &shell->interface->answers, name, argument);
}
inline Json status(const hg_shell *shell, const char *key) { return Json(shell->status)[key]; }
inline ImTextureID texture_id(hg_texture *texture) { return reinterpret_cast<uintptr_t>(texture); }

/* backend.cpp */
void begin_frame(hg_shell *shell, float dt);
/* Lets a finger that moves up or down drag the current window's contents. */
void scroll_by_finger(hg_shell *shell);
uint64_t hash_frame();

/* widgets.cpp */
void apply_theme(hg_interface *interface);
/* A floating card. `pivot` says which of its points is at `position`; a zero size fits the contents. */
void begin_card(hg_shell *shell, const char *name, ImVec2 position, ImVec2 pivot, ImVec2 size = {},
                ImVec2 padding = {5, 5});
/* Dims the whole window and takes its input. */
void begin_sheet(hg_shell *shell, const char *name, ImU32 color);
void tip(const std::string &text);
void label(const std::string &text, ImU32 color = INK);
void paragraph(const std::string &text, ImU32 color, float width = 0);
void title(const hg_shell *shell, const std::string &text, float size, ImU32 color = INK);
/* An icon, a caption or both. */
bool button(const char *icon, const std::string &caption, const std::string &help, bool lit = false);
/* Equal buttons across the width. Returns the one pressed, or "". */
std::string segments(const char *id, const std::vector<std::string> &names, const std::string &current);
bool toggle(const char *id, bool on);
/* Shows the present choice. If it returns true, list the others and call ImGui::EndCombo. */
bool begin_choice(const char *id, const std::string &current);
bool fold(const hg_shell *shell, const std::string &name, bool open_at_first);
/* Writes a name in the left column, and leaves the cursor in the right one. */
void row(const std::string &name, const std::string &help, ImU32 color = INK);
std::string capitalised(std::string text);
std::string abbreviated(double count);

/* icons.cpp */
void draw_icon(const char *name, ImVec2 centre, ImU32 color);

/* sheets.cpp, params.cpp and panel.cpp */
void show_gallery(hg_shell *shell);
void show_help(hg_shell *shell);
void show_params(hg_shell *shell, const std::string &name);
void show_panel(hg_shell *shell);

} // namespace ui

#endif
