/* A control for each row of a parameter table. Each gives back the JSON of an edit, or nothing. */
#include "window/ui.hpp"

namespace {

using ui::Json;

constexpr ImGuiSliderFlags EXACT = ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_ClampOnInput;

template <typename Write> std::string to_json(Write write) {
    hg_text text = {};
    write(&text);
    std::string json(text.data ? text.data : "", text.length);
    hg_free(text.data);
    return json;
}

std::string quoted(const std::string &value) {
    return to_json([&](hg_text *text) { hg_text_quote(text, value.c_str()); });
}

/* Rounded to what the panel shows, so that saved scenes read well. */
std::string numbers(const double *values, size_t count, bool whole = false) {
    std::string json;
    for (size_t i = 0; i < count; i++) {
        char text[32];
        SDL_snprintf(text, sizeof text, whole ? "%.0f" : "%.5g", values[i]);
        json += (i ? "," : "") + std::string(text);
    }
    return count > 1 ? "[" + json + "]" : json;
}

std::vector<double> flatten(Json value) {
    std::vector<double> found;
    for (Json item : value.items()) {
        if (item.items().empty()) found.push_back(item.number());
        for (Json inner : item.items()) found.push_back(inner.number());
    }
    return found;
}

std::string number_format(Json param) {
    std::string format = param["kind"].text() == "int" ? "%.0f " : "%.4g ";
    std::string unit = param["unit"].text();
    if (unit.rfind("1/", 0) == 0) unit.erase(0, 1); /* "30 1/s" would read as one number. */
    for (char c : unit) format += c == '%' ? "%%" : std::string(1, c);
    return format;
}

/* A range that a slider can resolve gets one, drawn as a level. Others are dragged in proportion to their value. */
std::string edit_number(Json param) {
    double value = param["value"].number(), low = param["min"].number(), high = param["max"].number();
    double typical = std::max(std::abs(value), std::abs(param["default"].number()));
    bool whole = param["kind"].text() == "int", logarithmic = param["logarithmic"].is_true() && low > 0;
    bool changed, slides = logarithmic || high - low <= 40 * std::max(std::abs(param["default"].number()), 0.5);
    if (slides) {
        double share = logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
        ImVec2 at = ImGui::GetCursorScreenPos();
        ImVec2 level = {ImGui::GetContentRegionAvail().x * float(std::clamp(share, 0.0, 1.0)), ImGui::GetFrameHeight()};
        if (level.x > 1) ImGui::GetWindowDrawList()->AddRectFilled(at, at + level, IM_COL32(255, 146, 64, 78), 6);
        changed =
            ImGui::SliderScalar("##value", ImGuiDataType_Double, &value, &low, &high, number_format(param).c_str(),
                                EXACT | (logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    } else {
        float speed = float((whole ? std::max(typical, 30.0) : typical > 0 ? typical : 0.5) / 150);
        changed = ImGui::DragScalar("##value", ImGuiDataType_Double, &value, speed, &low, &high,
                                    number_format(param).c_str(), EXACT);
    }
    return changed ? numbers(&value, 1, whole) : "";
}

bool drag_numbers(const char *id, Json param, double *values, size_t count) {
    double low = param["min"].number(), high = param["max"].number(), largest = param["unit"].text() == "°" ? 90 : 0.5;
    for (size_t i = 0; i < count; i++) largest = std::max(largest, std::abs(values[i]));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, ImGui::GetStyle().FramePadding.y});
    bool changed = ImGui::DragScalarN(id, ImGuiDataType_Double, values, int(count), float(largest / 200), &low, &high,
                                      count > 3 ? "%.2f" : "%.3g", EXACT);
    ImGui::PopStyleVar();
    return changed;
}

std::string edit_vector(Json param) {
    std::vector<double> values = flatten(param["value"]);
    if (param["kind"].text() != "bounds")
        return drag_numbers("##value", param, values.data(), values.size()) ? numbers(values.data(), values.size())
                                                                            : "";
    bool changed = drag_numbers("##least", param, values.data(), 3);
    ui::row("", "");
    changed |= drag_numbers("##greatest", param, values.data() + 3, 3);
    return changed ? "[" + numbers(values.data(), 3) + "," + numbers(values.data() + 3, 3) + "]" : "";
}

/* Parameters hold linear light, and the picker shows it as a screen would. */
std::string edit_color(Json param) {
    std::vector<double> values = flatten(param["value"]);
    float shown[3];
    for (size_t i = 0; i < 3; i++) shown[i] = float(std::pow(values[i], 1 / 2.2));
    if (ImGui::ColorButton("##swatch", {shown[0], shown[1], shown[2], 1}, ImGuiColorEditFlags_NoTooltip,
                           {ImGui::GetContentRegionAvail().x, 0}))
        ImGui::OpenPopup("picker");
    if (!ImGui::BeginPopup("picker")) return "";
    bool changed =
        ImGui::ColorPicker3("##value", shown, ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex);
    for (size_t i = 0; changed && i < 3; i++) values[i] = std::pow(shown[i], 2.2);
    changed |= drag_numbers("Linear", param, values.data(), 3);
    ImGui::EndPopup();
    return changed ? numbers(values.data(), 3) : "";
}

std::string edit_choice(Json param) {
    std::string json, current = param["value"].text();
    if (!ui::begin_choice("##value", current)) return json;
    for (Json choice : param["choices"].items())
        if (ImGui::Selectable(choice.text().c_str(), choice.text() == current)) json = quoted(choice.text());
    ImGui::EndCombo();
    return json;
}

std::string edit_text(Json param) {
    char text[HG_PATH_SIZE];
    SDL_utf8strlcpy(text, param["value"].text().c_str(), sizeof text);
    return ImGui::InputText("##value", text, sizeof text, ImGuiInputTextFlags_EnterReturnsTrue) ? quoted(text) : "";
}

std::string edit(Json param) {
    std::string kind = param["kind"].text();
    bool on = param["value"].is_true();
    if (kind == "bool") return !ui::toggle("##value", on) ? "" : on ? "false" : "true";
    if (kind == "int" || kind == "float") return edit_number(param);
    if (kind == "color") return edit_color(param);
    if (kind == "choice") return edit_choice(param);
    return kind == "text" ? edit_text(param) : edit_vector(param);
}

void show_param(hg_shell *shell, const std::string &owner, Json param) {
    std::string path = owner + "." + param["name"].text(), unit = param["unit"].text();
    std::string help = param["help"].text() + "\n\n" + path + (unit.empty() ? "" : ", in " + unit);
    if (!param["live"].is_true()) help += "\nChanging it starts the scene again.";
    if (param["keyed"].is_true()) help += "\nChanging it removes its keyframes.";
    ImGui::PushID(path.c_str());
    bool unit_in_label = !unit.empty() && !param["value"].items().empty();
    ui::row(param["label"].text() + (unit_in_label ? ", " + unit : ""), help,
            param["keyed"].is_true() ? ui::EMBER : ui::INK);
    std::string json = edit(param);
    ImGui::PopID();
    if (!json.empty() && hg_shell_command(shell, "set", (path + "=" + json).c_str())) shell->problem[0] = 0;
}

std::string group_of(Json param) { return param["advanced"].is_true() ? "advanced" : param["group"].text(); }

} // namespace

void ui::show_params(hg_shell *shell, const std::string &name) {
    Json panel = ask(shell, "panel", name.c_str());
    std::vector<std::string> groups;
    for (Json param : panel["params"].items())
        if (std::find(groups.begin(), groups.end(), group_of(param)) == groups.end()) groups.push_back(group_of(param));
    std::stable_partition(groups.begin(), groups.end(), [](const std::string &group) { return group != "advanced"; });
    paragraph(panel["help"].text(), FAINT);
    ImGui::PushID(panel["type"].text().c_str());
    for (const std::string &group : groups) {
        if (!fold(shell, group.empty() ? "general" : group, group != "advanced" && group != "repeat")) continue;
        for (Json param : panel["params"].items())
            if (group_of(param) == group) show_param(shell, name, param);
    }
    ImGui::PopID();
}
