/* The bars around the picture, and the interface's life. */
#include "window/ui.hpp"

#include <new>

extern "C" const unsigned char hg_window_shader[];

namespace {

using namespace ui;

constexpr float BAR = BUTTON + 10;

ImVec2 display() { return ImGui::GetIO().DisplaySize; }

/* Text straight on the picture, over a soft shadow that keeps it readable on any stage. */
float write_on_picture(ImVec2 at, ImFont *font, float size, ImU32 color, const std::string &text, float width) {
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    for (ImVec2 offset : {ImVec2(0, 1), ImVec2(1, 1), ImVec2(-1, 1), ImVec2(0, 2)})
        list->AddText(font, size, at + offset, IM_COL32(0, 0, 0, 50), text.c_str(), nullptr, width);
    list->AddText(font, size, at, color, text.c_str(), nullptr, width);
    return font->CalcTextSizeA(size, FLT_MAX, width, text.c_str()).y;
}

void show_picture(hg_shell *shell) {
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    const ImU32 shade = IM_COL32(8, 6, 5, 110);
    list->AddImage(texture_id(hg_display_picture(shell->display)), {0, 0}, display());
    list->AddRectFilledMultiColor({0, 0}, {display().x, 130}, shade, shade, 0, 0);
    list->AddRectFilledMultiColor({0, display().y - 90}, display(), 0, 0, shade, shade);
    if (status(shell, "camera").text() != "fly") return;
    list->AddCircle(display() / 2, 7, INK, 20, 1.5f);
    list->AddCircleFilled(display() / 2, 1.5f, INK);
}

void show_heading(hg_shell *shell) {
    begin_card(shell, "scenes", {MARGIN, MARGIN}, {0, 0});
    if (button("scenes", "Scenes", "Choose a scene (G)")) shell->gallery_open = true;
    ImVec2 at = {2 * MARGIN + ImGui::GetWindowWidth(), MARGIN};
    ImGui::End();
    float width = std::min(display().x - at.x - 300, 640.0f);
    std::string name = hg_path_name(status(shell, "title").text().c_str());
    at.y += write_on_picture(at, shell->interface->bold, 23, INK, name, width) + 2;
    if (width > 280)
        write_on_picture(at, ImGui::GetFont(), TEXT_SIZE, IM_COL32(243, 236, 226, 210),
                         status(shell, "description").text(), width);
}

bool next_button(const char *icon, const std::string &caption, const std::string &help, bool lit = false) {
    ImGui::SameLine(0, 2);
    return button(icon, caption, help, lit);
}

void show_actions(hg_shell *shell) {
    begin_card(shell, "actions", {display().x - MARGIN, MARGIN}, {1, 0});
    bool muted = status(shell, "muted").is_true();
    if (button("open", "", "Open a scene, a mesh or a sky (Ctrl+O)")) hg_shell_choose_file(shell);
    if (next_button("save", "", "Save the scene (Ctrl+S)")) hg_shell_report(shell, hg_shell_save(shell));
    if (next_button("link", "", "Copy a link (Ctrl+L)")) hg_shell_report(shell, hg_shell_copy_link(shell));
    if (next_button("photo", "", "Screenshot (F2)")) hg_shell_report(shell, hg_shell_screenshot(shell));
    if (next_button(muted ? "muted" : "sound", "", "Mute (M)")) hg_shell_command(shell, "mute", nullptr);
    if (next_button("help", "", "Controls (H)")) shell->help_open = true;
    if (next_button("panel", "", "Settings and objects (Tab)", shell->panel_open)) shell->panel_open ^= true;
    ImGui::End();
}

void show_tools(hg_shell *shell) {
    static const char *const tools[][2] = {{"grab", "Grab, throw and select (1)"},
                                           {"stir", "Stir (2)"},
                                           {"plough", "Plough (3)"},
                                           {"scoop", "Scoop (4)"},
                                           {"shoot", "Shoot boxes (5)"}};
    bool hand = status(shell, "hand").is_true();
    begin_card(shell, "tools", {MARGIN, display().y / 2}, {0, 0.5f});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
    for (const auto &tool : tools) {
        if (!button(tool[0], "", tool[1], !hand && status(shell, "tool").text() == tool[0])) continue;
        hg_shell_command(shell, "hand", "off");
        hg_shell_command(shell, "tool", tool[0]);
    }
    if (button("hand", "", "Reach in with a glass hand (V)", hand)) hg_shell_command(shell, "hand", nullptr);
    ImGui::PopStyleVar();
    ImGui::End();
}

void show_transport(hg_shell *shell) {
    bool paused = status(shell, "paused").is_true();
    double speed = status(shell, "speed").number();
    char factor[16];
    snprintf(factor, sizeof factor, "%g×", speed);
    begin_card(shell, "transport", {display().x / 2, display().y - MARGIN}, {0.5f, 1});
    if (button("reset", "", "Reset (R)")) hg_shell_command(shell, "reset", nullptr);
    if (next_button(paused ? "play" : "pause", "", "Play or pause (P)", paused))
        hg_shell_command(shell, "toggle_pause", nullptr);
    if (next_button("step", "", "One step (.)")) hg_shell_command(shell, "step", nullptr);
    if (next_button(nullptr, factor, "Slow motion (T)", speed != 1)) hg_shell_command(shell, "speed", nullptr);
    if (next_button("fly", "", "Fly (F)", status(shell, "camera").text() == "fly"))
        hg_shell_command(shell, "camera", "fly");
    if (next_button("home", "", "First view (C)")) hg_shell_command(shell, "camera", "home");
    ImGui::End();
}

/* Nothing here changes while the scene sleeps, so that the window need not be drawn. */
void show_status(hg_shell *shell) {
    char pace[128];
    bool asleep = status(shell, "asleep").is_true(), paused = status(shell, "paused").is_true();
    if (asleep)
        snprintf(pace, sizeof pace, "At rest");
    else if (paused)
        snprintf(pace, sizeof pace, "%.2f s  ·  paused", status(shell, "time").number());
    else
        snprintf(pace, sizeof pace, "%.1f s  ·  %.1f ms  ·  %.0f%% speed", status(shell, "time").number(),
                 status(shell, "frame_ms").number(), 100 * status(shell, "pace").number());
    std::string counts = capitalised(status(shell, "quality").text());
    for (Json count : status(shell, "counts").items())
        counts += "  ·  " + count["name"].text() + " " + abbreviated(count["count"].number());
    ImVec2 at = {MARGIN + 2, display().y - MARGIN - 36};
    if (display().x < 760) at += ImVec2(display().y < 520 ? BAR + 8 : 0, -BAR - 6);
    write_on_picture(at, ImGui::GetFont(), 13.5f, INK, pace, 0);
    write_on_picture(at + ImVec2(0, 18), ImGui::GetFont(), 13.5f, IM_COL32(243, 236, 226, 190), counts, 0);
}

void show_messages(hg_shell *shell) {
    std::string failure = status(shell, "error").text(), notice = status(shell, "notice").text();
    std::string text = !failure.empty() ? failure : shell->problem[0] ? shell->problem : notice;
    if (text.empty()) return;
    bool bad = text != notice;
    float room = display().x - (shell->panel_open ? PANEL_WIDTH + MARGIN : 0);
    begin_card(shell, "message", {room / 2, display().y - 2 * MARGIN - BAR}, {0.5f, 1}, {}, {16, 11});
    if (bad) title(shell, failure.empty() ? "That did not work" : "The scene has stopped", TEXT_SIZE, ALARM);
    paragraph(text, INK, std::min(room - 60, 520.0f));
    if (bad && button(nullptr, failure.empty() ? "Dismiss" : "Try again", "", true)) {
        shell->problem[0] = 0;
        if (!failure.empty()) hg_shell_command(shell, "reset", nullptr);
    }
    ImGui::End();
}

void announce_warnings(hg_shell *shell) {
    hg_interface *interface = shell->interface;
    std::vector<Json> warnings = status(shell, "warnings").items();
    if (interface->generation != status(shell, "generation").number()) interface->warnings_seen = 0;
    interface->generation = status(shell, "generation").number();
    if (interface->warnings_seen < warnings.size() && status(shell, "notice").text().empty())
        hg_shell_command(shell, "notify", warnings[interface->warnings_seen++].text().c_str());
}

const char *read_clipboard(ImGuiContext *) {
    static std::string kept;
    char *text = SDL_GetClipboardText();
    kept = text;
    SDL_free(text);
    return kept.c_str();
}

} // namespace

hg_status hg_interface_create(hg_shell *shell) {
    hg_interface *interface = shell->interface = new (std::nothrow) hg_interface;
    if (!interface) return hg_fail_memory();
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext *, const char *text) {
        SDL_SetClipboardText(text);
    };
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = read_clipboard;
    apply_theme(interface);
    hg_gpu_add_source(shell->device, "window/interface.wgsl", reinterpret_cast<const char *>(hg_window_shader));
    interface->scope = hg_scope_create(shell->device, "interface");
    interface->corners = hg_buffer_create(interface->scope, "corners", 1 << 18);
    interface->indices = hg_buffer_create(interface->scope, "indices", 1 << 17);
    return hg_gpu_status(shell->device);
}

void hg_interface_destroy(hg_shell *shell) {
    if (!shell->interface) return;
    ImGui::DestroyContext();
    hg_scope_destroy(shell->interface->scope);
    hg_arena_release(&shell->interface->answers);
    delete shell->interface;
    shell->interface = nullptr;
}

bool hg_interface_update(hg_shell *shell, float dt) {
    hg_interface *interface = shell->interface;
    hg_arena_release(&interface->answers);
    interface->covered.clear();
    begin_frame(shell, dt);
    show_picture(shell);
    announce_warnings(shell);
    if (shell->help_open) {
        show_help(shell);
    } else if (shell->gallery_open) {
        show_gallery(shell);
    } else {
        for (auto show :
             {show_heading, show_actions, show_tools, show_transport, show_status, show_panel, show_messages})
            show(shell);
    }
    ImGui::Render();
    uint64_t before = interface->drawn_hash;
    interface->drawn_hash = hash_frame();
    return interface->drawn_hash != before;
}
