/* The side panel: settings, objects and inspection. */
#include "window/ui.hpp"

#include <cstring>

namespace {

using namespace ui;

constexpr size_t PASSES_SHOWN = 24;

void command(hg_shell *shell, const char *name, const std::string &argument) {
    if (!argument.empty()) hg_shell_command(shell, name, argument.c_str());
}

void show_settings(hg_shell *shell) {
    std::string &section = shell->interface->section;
    std::vector<std::string> names;
    for (Json entry : ask(shell, "objects").items())
        if (entry["section"].is_true()) names.push_back(entry["name"].text());
    if (names.empty()) return;
    if (std::find(names.begin(), names.end(), section) == names.end()) section = names[0];
    for (auto first = names.begin(); first < names.end(); first += std::min<ptrdiff_t>(5, names.end() - first)) {
        std::string pressed =
            segments(first->c_str(), {first, first + std::min<ptrdiff_t>(5, names.end() - first)}, section);
        if (!pressed.empty()) section = pressed;
    }
    show_params(shell, section);
}

void show_object_list(hg_shell *shell, const std::string &selection) {
    std::vector<Json> entries = ask(shell, "objects").items();
    entries.erase(std::remove_if(entries.begin(), entries.end(), [](Json e) { return e["section"].is_true(); }),
                  entries.end());
    float line = ImGui::GetTextLineHeightWithSpacing();
    ImGui::BeginChild("list", {0, line * float(std::clamp<size_t>(entries.size(), 1, selection.empty() ? 24 : 6))});
    for (size_t i = 0; i < entries.size(); i++) {
        std::string name = entries[i]["name"].text(), type = entries[i]["type"].text();
        ImGui::PushID(int(i));
        if (ImGui::Selectable("##object", name == selection))
            hg_shell_command(shell, "select", name == selection ? "" : name.c_str());
        ImGui::PopID();
        ImGui::SameLine(6);
        label(name);
        ImGui::SameLine(ImGui::GetWindowWidth() - ImGui::CalcTextSize(type.c_str()).x - 14);
        label(type, FAINT);
    }
    ImGui::EndChild();
}

void show_objects(hg_shell *shell) {
    hg_interface *interface = shell->interface;
    std::string selection = status(shell, "selection").text();
    std::string shape = segments("add", {"+ sphere", "+ box", "+ capsule"}, "");
    if (!shape.empty()) command(shell, "add", shape.substr(2) + (interface->add_as_body ? " body" : ""));
    row("Free to fall", "Adds rigid bodies, rather than colliders that stay where they are put.");
    interface->add_as_body ^= toggle("body", interface->add_as_body);
    ImGui::Separator();
    show_object_list(shell, selection);
    if (selection.empty()) return;
    std::string action = segments("gizmo", {"move", "turn", "size", "delete"}, status(shell, "gizmo").text());
    if (action == "delete")
        hg_shell_command(shell, "delete", nullptr);
    else
        command(shell, "gizmo", action);
    show_params(shell, selection);
}

void show_quality(hg_shell *shell) {
    std::string tier = status(shell, "automatic").is_true() ? "auto" : status(shell, "quality").text();
    command(shell, "quality", segments("quality", {"auto", "low", "medium", "high", "ultra"}, tier));
    row("Adapt resolution", "Shades fewer pixels while frames stay slow.");
    if (toggle("adapt", status(shell, "adapt").is_true())) hg_shell_command(shell, "adapt", nullptr);
    row("Debug view", "Shows one link of the fire's shading chain.");
    if (begin_choice("##view", status(shell, "debug_view").text())) {
        for (uint32_t i = 0; hg_debug_view_name(i); i++)
            if (ImGui::Selectable(hg_debug_view_name(i))) command(shell, "debug_view", hg_debug_view_name(i));
        ImGui::EndCombo();
    }
    paragraph(std::string(hg_gpu_info(shell->device)->name) + ", " +
                  std::to_string(std::lround(status(shell, "bytes").number() / (1 << 20))) + " MB in use",
              FAINT);
}

void show_probe(hg_shell *shell) {
    if (!segments("probe", {"measure now"}, "").empty()) hg_shell_command(shell, "probe", nullptr);
    std::vector<Json> fields = ask(shell, "probe")["fields"].items();
    if (fields.empty() || !ImGui::BeginTable("fields", 4, ImGuiTableFlags_SizingStretchProp)) return;
    for (const char *heading : {"Field", "Least", "Most", "Bad"})
        if (ImGui::TableNextColumn()) label(heading, FAINT);
    for (Json field : fields) {
        if (ImGui::TableNextColumn()) label(field["name"].text(), field["non_finite"].is_true() ? ALARM : INK);
        for (const char *key : {"min", "max", "non_finite"})
            if (ImGui::TableNextColumn()) ImGui::Text("%.4g", field[key].number());
    }
    ImGui::EndTable();
}

void show_pass(hg_shell *shell, Json pass, double slowest) {
    std::string name = pass["name"].text();
    ImVec2 at = ImGui::GetCursorScreenPos();
    float width = ImGui::GetContentRegionAvail().x;
    ImVec2 bar = {width * float(pass["ms"].number() / slowest), ImGui::GetTextLineHeight() + 2};
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + bar, IM_COL32(255, 146, 64, 60), 3);
    size_t suffix = name.find(".wgsl");
    if (ImGui::Selectable((suffix == std::string::npos ? name : std::string(name).erase(suffix, 5)).c_str()))
        command(shell, "skip", name);
    tip("Click to leave it out, and see what the frame then costs.");
    ImGui::SameLine(width - 52);
    ImGui::Text("%7.2f", pass["ms"].number());
}

void show_profile(hg_shell *shell) {
    row("Time each pass", "Milliseconds of GPU time in one frame.");
    if (toggle("profile", status(shell, "profile").is_true())) hg_shell_command(shell, "profile", nullptr);
    char skip[128];
    SDL_utf8strlcpy(skip, status(shell, "skip").text().c_str(), sizeof skip);
    row("Leave out", "Skips every kernel whose name starts with this, such as fire/pressure.");
    if (ImGui::InputTextWithHint("##skip", "nothing", skip, sizeof skip, ImGuiInputTextFlags_EnterReturnsTrue))
        hg_shell_command(shell, "skip", skip);
    if (status(shell, "skip").text().size() && !segments("restore", {"put it back"}, "").empty())
        hg_shell_command(shell, "skip", nullptr);
    if (!status(shell, "profile").is_true()) return;
    std::vector<Json> passes = ask(shell, "profile").items();
    /* The interface is drawn when the scene is not, and showing its own time would keep it changing. */
    passes.erase(
        std::remove_if(passes.begin(), passes.end(), [](Json pass) { return pass["name"].text() == "interface"; }),
        passes.end());
    if (!hg_gpu_info(shell->device)->timestamps) paragraph("This GPU has no timestamps.", FAINT);
    for (size_t i = 0; i < std::min(passes.size(), PASSES_SHOWN); i++)
        show_pass(shell, passes[i], std::max(passes[0]["ms"].number(), 1e-9));
}

void show_faults(hg_shell *shell) {
    std::string &report = shell->interface->kernel_report;
    if (!segments("check", {"compile every kernel"}, "").empty()) {
        bool sound = hg_sandbox_command(shell->sandbox, "check_kernels", nullptr) == HG_OK;
        report = sound ? "Every kernel compiles." : hg_last_error();
        if (!sound) hg_device_clear_errors(shell->device);
    }
    std::vector<Json> errors = ask(shell, "errors").items();
    if (!report.empty()) paragraph(report, INK);
    if (errors.empty()) paragraph("The GPU has reported no errors.", FAINT);
    for (Json error : errors) paragraph(error.text(), ALARM);
    for (Json warning : status(shell, "warnings").items()) paragraph(warning.text(), EMBER);
}

void show_inspection(hg_shell *shell) {
    if (fold(shell, "quality", true)) show_quality(shell);
    if (fold(shell, "field probe", true)) show_probe(shell);
    if (fold(shell, "profiler", true)) show_profile(shell);
    if (fold(shell, "faults", true)) show_faults(shell);
}

} // namespace

void ui::show_panel(hg_shell *shell) {
    hg_interface *interface = shell->interface;
    std::string selection = status(shell, "selection").text();
    if (selection != interface->selection && !selection.empty()) interface->tab = "objects";
    interface->selection = selection;
    if (!shell->panel_open) return;
    ImVec2 display = ImGui::GetIO().DisplaySize;
    float top = 2 * MARGIN + BUTTON + 4, bottom = display.x < 1100 ? top : MARGIN;
    begin_card(shell, "panel", {display.x - MARGIN, top}, {1, 0}, {PANEL_WIDTH, display.y - top - bottom}, {14, 10});
    for (const char *tab : {"settings", "objects", "inspect"}) {
        if (button(nullptr, capitalised(tab), "", interface->tab == tab)) interface->tab = tab;
        if (std::strcmp(tab, "inspect") != 0) ImGui::SameLine();
    }
    ImGui::Spacing();
    ImGui::BeginChild(interface->tab.c_str());
    scroll_by_finger(shell);
    if (interface->tab == "settings")
        show_settings(shell);
    else if (interface->tab == "objects")
        show_objects(shell);
    else
        show_inspection(shell);
    ImGui::EndChild();
    ImGui::End();
}
