/* What covers the whole window: the gallery and the help. */
#include "window/ui.hpp"

namespace {

using namespace ui;

constexpr float CARD_WIDTH = 210, GAP = 16, HELP_COLUMN = 420;

SDL_Surface *load_thumbnail(const std::string &name) {
    const char *base = SDL_GetBasePath();
    for (const std::string &folder :
         {std::string(base ? base : "") + "../share/hearthglass/scenes", std::string(HG_SCENE_FOLDER)}) {
        SDL_Surface *read = SDL_LoadPNG(std::string(folder).append("/thumbnails/").append(name).append(".png").c_str());
        if (!read) continue;
        SDL_Surface *converted = SDL_ConvertSurface(read, SDL_PIXELFORMAT_RGBA32);
        SDL_DestroySurface(read);
        return converted;
    }
    return nullptr;
}

hg_texture *thumbnail(hg_interface *interface, const std::string &name) {
    auto [entry, is_new] = interface->thumbnails.try_emplace(name, nullptr);
    SDL_Surface *image = is_new ? load_thumbnail(name) : nullptr;
    if (image && image->pitch == 4 * image->w && std::max(image->w, image->h) <= 2048) {
        hg_texture_desc desc = {HG_FORMAT_RGBA8, uint32_t(image->w), uint32_t(image->h)};
        entry->second = hg_texture_create(interface->scope, "thumbnail", &desc);
        hg_texture_write(entry->second, 0, image->pixels);
    }
    SDL_DestroySurface(image);
    return entry->second;
}

bool scene_card(hg_shell *shell, Json scene, float width) {
    std::string name = scene["name"].text();
    ImVec2 at = ImGui::GetCursorScreenPos(), picture = {width, std::floor(width * 9 / 16)};
    bool pressed = ImGui::InvisibleButton(name.c_str(), picture + ImVec2(0, 32));
    if (!ImGui::IsItemVisible()) return pressed;
    bool current = name == status(shell, "scene").text(), hovered = ImGui::IsItemHovered();
    ImDrawList *list = ImGui::GetWindowDrawList();
    hg_texture *image = thumbnail(shell->interface, name);
    list->AddRectFilled(at, at + picture, WELL, 10);
    if (image)
        list->AddImageRounded(texture_id(image), at, at + picture, {0, 0}, {1, 1}, IM_COL32_WHITE, 10);
    else
        draw_icon("play", at + picture / 2, FAINT);
    list->AddRect(at, at + picture, current ? EMBER : hovered ? INK : WELL, 10, current || hovered ? 2.0f : 1.0f);
    ImVec4 clip = {at.x, at.y, at.x + width, at.y + picture.y + 32};
    list->AddText(nullptr, 0, at + ImVec2(2, picture.y + 7), current ? EMBER : INK, scene["title"].text().c_str(),
                  nullptr, 0, &clip);
    tip(scene["description"].text());
    return pressed;
}

/* Returns whether it was closed. */
bool sheet_heading(const hg_shell *shell, const char *heading, const char *line) {
    float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    title(shell, heading, 30);
    ImGui::SameLine(right - BUTTON);
    bool closed = button("close", "", "Close (Esc)");
    label(line, FAINT);
    return closed;
}

void help_row(const std::string &input, const std::string &action) {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 1);
    label(input);
    ImGui::SameLine(190);
    label(action, FAINT);
}

} // namespace

void ui::show_gallery(hg_shell *shell) {
    begin_sheet(shell, "gallery", IM_COL32(15, 13, 12, 246));
    if (sheet_heading(shell, "Hearthglass", "Choose a scene, or drop a scene, a mesh or a sky on the window."))
        shell->gallery_open = false;
    float room = ImGui::GetContentRegionAvail().x;
    int columns = std::max(int((room + GAP) / (CARD_WIDTH + GAP)), 1), column = 0;
    float width = std::floor((room + GAP) / float(columns) - GAP);
    std::string exhibit;
    for (Json scene : ask(shell, "gallery").items()) {
        if (scene["exhibit"].text() != exhibit) {
            exhibit = scene["exhibit"].text();
            column = 0;
            ImGui::Dummy({0, 10});
            title(shell, exhibit, 19, EMBER);
            ImGui::Spacing();
        }
        if (column++ % columns) ImGui::SameLine(0, GAP);
        if (!scene_card(shell, scene, width)) continue;
        hg_shell_report(shell, hg_shell_open(shell, scene["name"].text().c_str()));
        shell->gallery_open = false;
    }
    ImGui::End();
}

void ui::show_help(hg_shell *shell) {
    static const char *const window_keys[][2] = {{"G", "Scenes"},
                                                 {"Tab", "Panel"},
                                                 {"F2", "Screenshot"},
                                                 {"F11", "Full screen"},
                                                 {"Ctrl+O, Ctrl+S", "Open a file; save the scene"},
                                                 {"Ctrl+L, Ctrl+V", "Copy a link; open a copied one"},
                                                 {"Ctrl+click a number", "Type its value"}};
    begin_sheet(shell, "help", IM_COL32(15, 13, 12, 232));
    if (sheet_heading(shell, "Controls", "A scene file that is open reloads whenever it is saved."))
        shell->help_open = false;
    int columns = std::clamp(int(ImGui::GetContentRegionAvail().x / HELP_COLUMN), 1, 3);
    auto begin_group = [shell](const std::string &name) {
        ImGui::TableNextColumn();
        ImGui::Dummy({0, 14});
        title(shell, name, 19, EMBER);
    };
    if (ImGui::BeginTable("groups", columns)) {
        std::string group;
        for (Json entry : ask(shell, "help").items()) {
            if (entry["group"].text() != group) begin_group(group = entry["group"].text());
            help_row(entry["input"].text(), entry["action"].text());
        }
        begin_group("Window");
        for (const auto &keys : window_keys) help_row(keys[0], keys[1]);
        ImGui::EndTable();
    }
    ImGui::End();
}
