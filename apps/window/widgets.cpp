/* The look: smoked glass cards over the picture, with one ember accent. */
#include "window/ui.hpp"

extern "C" {
extern const unsigned char hg_window_font[], hg_window_bold_font[];
extern const int hg_window_font_size, hg_window_bold_font_size;
}

namespace {

constexpr float LABEL_SHARE = 0.42f;
constexpr ImGuiWindowFlags BARE = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                  ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoNav;

ImFont *add_font(const unsigned char *data, int size) {
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    if (size == 0) return atlas->AddFontDefaultVector();
    return atlas->AddFontFromMemoryTTF(const_cast<unsigned char *>(data), size, ui::TEXT_SIZE, &config);
}

void note_cover(hg_shell *shell) {
    ImVec2 from = ImGui::GetWindowPos(), to = from + ImGui::GetWindowSize();
    shell->interface->covered.emplace_back(from.x, from.y, to.x, to.y);
}

} // namespace

void ui::apply_theme(hg_interface *interface) {
    add_font(hg_window_font, hg_window_font_size);
    interface->bold = add_font(hg_window_bold_font, hg_window_bold_font_size);
    ImGuiStyle &style = ImGui::GetStyle();
    style.FontSizeBase = TEXT_SIZE;
    style.WindowRounding = 12;
    style.PopupRounding = style.ChildRounding = 8;
    style.FrameRounding = style.ScrollbarRounding = 6;
    style.GrabRounding = 4;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 6};
    style.ItemInnerSpacing = {3, 4};
    style.ScrollbarSize = 9;
    style.GrabMinSize = 6;
    style.WindowMinSize = {8, 8};
    const struct {
        ImU32 color;
        std::vector<ImGuiCol> uses;
    } palette[] = {
        {INK, {ImGuiCol_Text}},
        {FAINT, {ImGuiCol_TextDisabled}},
        {GLASS, {ImGuiCol_WindowBg}},
        {IM_COL32(34, 31, 29, 252), {ImGuiCol_PopupBg}},
        {IM_COL32(255, 244, 230, 24), {ImGuiCol_Border, ImGuiCol_Separator}},
        {WELL, {ImGuiCol_FrameBg, ImGuiCol_Button}},
        {HOVER,
         {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive,
          ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab}},
        {IM_COL32(255, 146, 64, 70), {ImGuiCol_Header, ImGuiCol_TextSelectedBg, ImGuiCol_ScrollbarGrabHovered}},
        {EMBER, {ImGuiCol_CheckMark, ImGuiCol_ScrollbarGrabActive, ImGuiCol_InputTextCursor}},
        {0,
         {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_NavCursor}},
    };
    for (const auto &entry : palette)
        for (ImGuiCol use : entry.uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(entry.color);
}

void ui::begin_card(hg_shell *shell, const char *name, ImVec2 position, ImVec2 pivot, ImVec2 size, ImVec2 padding) {
    ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::Begin(name, nullptr, BARE | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    note_cover(shell);
}

void ui::begin_sheet(hg_shell *shell, const char *name, ImU32 color) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {36, 28});
    ImGui::Begin(name, nullptr, BARE);
    ImGui::PopStyleVar(3);
    ImGui::PopStyleColor();
    scroll_by_finger(shell);
    note_cover(shell);
}

/* ---- Text. It comes from scenes, so it is never a format or an ImGui label. ---- */

void ui::label(const std::string &text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopStyleColor();
}

void ui::paragraph(const std::string &text, ImU32 color, float width) {
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
    label(text, color);
    ImGui::PopTextWrapPos();
}

void ui::title(const hg_shell *shell, const std::string &text, float size, ImU32 color) {
    ImGui::PushFont(shell->interface->bold, size);
    label(text, color);
    ImGui::PopFont();
}

void ui::tip(const std::string &text) {
    if (text.empty() || ImGui::IsItemActive() || !ImGui::BeginItemTooltip()) return;
    paragraph(text, INK, 300);
    ImGui::EndTooltip();
}

std::string ui::capitalised(std::string text) {
    if (!text.empty()) text[0] = char(SDL_toupper(text[0]));
    return text;
}

std::string ui::abbreviated(double count) {
    char text[32];
    if (count >= 1e6)
        snprintf(text, sizeof text, "%.2f M", count / 1e6);
    else if (count >= 1e4)
        snprintf(text, sizeof text, "%.0f k", count / 1e3);
    else
        snprintf(text, sizeof text, "%.0f", count);
    return text;
}

/* ---- Controls ---- */

bool ui::button(const char *icon, const std::string &caption, const std::string &help, bool lit) {
    ImVec2 text = ImGui::CalcTextSize(caption.c_str()), at = ImGui::GetCursorScreenPos();
    float indent = icon ? BUTTON : 11;
    ImVec2 size = {caption.empty() ? BUTTON : indent + text.x + 11, BUTTON};
    bool pressed = ImGui::InvisibleButton(help.empty() ? caption.c_str() : help.c_str(), size);
    ImDrawList *list = ImGui::GetWindowDrawList();
    if (lit || ImGui::IsItemHovered()) list->AddRectFilled(at, at + size, lit ? EMBER : HOVER, 8);
    if (icon) draw_icon(icon, at + ImVec2(BUTTON, BUTTON) / 2, lit ? ON_EMBER : INK);
    list->AddText(at + ImVec2(indent, std::floor((BUTTON - text.y) / 2)), lit ? ON_EMBER : INK, caption.c_str());
    tip(help);
    return pressed;
}

std::string ui::segments(const char *id, const std::vector<std::string> &names, const std::string &current) {
    std::string pressed;
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImVec2 at = ImGui::GetCursorScreenPos(), size = {ImGui::GetContentRegionAvail().x, 28};
    list->AddRectFilled(at, at + size, WELL, 8);
    size.x /= float(names.size());
    ImGui::PushID(id);
    for (const std::string &name : names) {
        if (&name != names.data()) ImGui::SameLine(0, 0);
        if (ImGui::InvisibleButton(name.c_str(), size)) pressed = name;
        bool lit = name == current;
        at = ImGui::GetItemRectMin();
        if (lit || ImGui::IsItemHovered()) list->AddRectFilled(at + ImVec2(2, 2), at + size - ImVec2(2, 2), HOVER, 6);
        std::string shown = capitalised(name);
        list->AddText(at + (size - ImGui::CalcTextSize(shown.c_str())) / 2, lit ? EMBER : INK, shown.c_str());
    }
    ImGui::PopID();
    return pressed;
}

bool ui::toggle(const char *id, bool on) {
    ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(0, 3);
    bool pressed = ImGui::InvisibleButton(id, {32, ImGui::GetFrameHeight()});
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(at, at + ImVec2(32, 18), on ? EMBER : HOVER, 9);
    list->AddCircleFilled(at + ImVec2(on ? 23 : 9, 9), 6.5f, on ? ON_EMBER : FAINT);
    return pressed;
}

bool ui::begin_choice(const char *id, const std::string &current) {
    ImVec2 mark =
        ImGui::GetCursorScreenPos() + ImVec2(ImGui::GetContentRegionAvail().x - 13, ImGui::GetFrameHeight() / 2);
    draw_icon("open fold", mark, FAINT);
    return ImGui::BeginCombo(id, current.c_str(), ImGuiComboFlags_NoArrowButton);
}

bool ui::fold(const hg_shell *shell, const std::string &name, bool open_at_first) {
    bool *open = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(name.c_str()), open_at_first);
    ImVec2 at = ImGui::GetCursorScreenPos(), size = {ImGui::GetContentRegionAvail().x, 28};
    if (ImGui::InvisibleButton(name.c_str(), size)) *open = !*open;
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImU32 color = ImGui::IsItemHovered() ? INK : *open ? EMBER : FAINT;
    std::string shown = name;
    for (char &c : shown) c = char(SDL_toupper(c));
    list->AddLine(at, at + ImVec2(size.x, 0), WELL);
    list->AddText(shell->interface->bold, 12.5f, at + ImVec2(0, 10), color, shown.c_str());
    draw_icon(*open ? "open fold" : "shut fold", at + ImVec2(size.x - 8, 16), color);
    return *open;
}

void ui::row(const std::string &name, const std::string &help, ImU32 color) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImVec2 size = {std::floor(ImGui::GetContentRegionAvail().x * LABEL_SHARE), ImGui::GetFrameHeight()};
    ImVec4 clip = {at.x, at.y, at.x + size.x - 4, at.y + size.y};
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, at + ImVec2(0, ImGui::GetStyle().FramePadding.y), color,
                                        name.c_str(), nullptr, 0, &clip);
    ImGui::Dummy(size);
    tip(help);
    ImGui::SameLine(0, 0);
    ImGui::SetNextItemWidth(-FLT_MIN);
}
