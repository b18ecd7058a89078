/* Feeds Dear ImGui from SDL, and draws its lists through src/gpu. */
#include "window/ui.hpp"

#include <imgui_internal.h>

namespace {

/* Units of the interface in one of SDL's window coordinates. */
float units(const hg_shell *shell) {
    return SDL_GetWindowPixelDensity(shell->window) / SDL_GetWindowDisplayScale(shell->window);
}

/* Only what editing text needs. */
ImGuiKey translate(SDL_Keycode key) {
    if (key >= SDLK_A && key <= SDLK_Z) return static_cast<ImGuiKey>(ImGuiKey_A + (key - SDLK_A));
    switch (key) {
    case SDLK_TAB: return ImGuiKey_Tab;
    case SDLK_LEFT: return ImGuiKey_LeftArrow;
    case SDLK_RIGHT: return ImGuiKey_RightArrow;
    case SDLK_HOME: return ImGuiKey_Home;
    case SDLK_END: return ImGuiKey_End;
    case SDLK_DELETE: return ImGuiKey_Delete;
    case SDLK_BACKSPACE: return ImGuiKey_Backspace;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return ImGuiKey_Enter;
    case SDLK_ESCAPE: return ImGuiKey_Escape;
    default: return ImGuiKey_None;
    }
}

bool handle_key(ImGuiIO &io, const SDL_KeyboardEvent &event) {
    io.AddKeyEvent(ImGuiMod_Ctrl, (event.mod & SDL_KMOD_CTRL) != 0);
    io.AddKeyEvent(ImGuiMod_Shift, (event.mod & SDL_KMOD_SHIFT) != 0);
    io.AddKeyEvent(ImGuiMod_Super, (event.mod & SDL_KMOD_GUI) != 0);
    if (io.WantTextInput || !event.down) io.AddKeyEvent(translate(event.key), event.down);
    return io.WantTextInput && event.down;
}

hg_texture *texture_of(ImTextureID id) { return reinterpret_cast<hg_texture *>(static_cast<uintptr_t>(id)); }

void update_texture(hg_scope *scope, ImTextureData *texture) {
    if (texture->Status == ImTextureStatus_WantCreate) {
        hg_texture_desc desc = {HG_FORMAT_RGBA8, uint32_t(texture->Width), uint32_t(texture->Height)};
        texture->SetTexID(ui::texture_id(hg_texture_create(scope, "glyphs", &desc)));
    }
    if (texture->Status == ImTextureStatus_WantCreate || texture->Status == ImTextureStatus_WantUpdates) {
        hg_texture_write(texture_of(texture->TexID), 0, texture->GetPixels());
        texture->SetStatus(ImTextureStatus_OK);
    } else if (texture->Status == ImTextureStatus_WantDestroy && texture->UnusedFrames > 0) {
        hg_texture_destroy(texture_of(texture->TexID));
        texture->SetTexID(ImTextureID_Invalid);
        texture->SetStatus(ImTextureStatus_Destroyed);
    }
}

template <typename T> void upload(hg_buffer *buffer, const std::vector<T> &items) {
    uint64_t bytes = items.size() * sizeof(T);
    if (bytes > hg_buffer_size(buffer)) hg_buffer_resize(buffer, 2 * bytes);
    hg_buffer_write(buffer, 0, items.data(), bytes);
}

void upload_lists(const hg_interface *interface, const ImDrawData *data) {
    std::vector<ImDrawVert> corners;
    std::vector<uint32_t> indices;
    for (const ImDrawList *list : data->CmdLists) {
        for (const ImDrawCmd &command : list->CmdBuffer)
            for (unsigned i = 0; i < command.ElemCount; i++)
                indices.push_back(uint32_t(corners.size()) + command.VtxOffset +
                                  list->IdxBuffer[int(command.IdxOffset + i)]);
        corners.insert(corners.end(), list->VtxBuffer.begin(), list->VtxBuffer.end());
    }
    upload(interface->corners, corners);
    upload(interface->indices, indices);
}

} // namespace

bool hg_interface_has_pointer(void) { return ImGui::GetIO().WantCaptureMouse; }

bool hg_interface_covers(const hg_shell *shell, float x, float y) {
    ImVec2 at = ImVec2(x, y) * units(shell);
    const std::vector<ImVec4> &covered = shell->interface->covered;
    return ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup) ||
           std::any_of(covered.begin(), covered.end(), [at](const ImVec4 &box) {
               return at.x >= box.x && at.y >= box.y && at.x < box.z && at.y < box.w;
           });
}

bool hg_interface_handle(hg_shell *shell, const SDL_Event *event) {
    ImGuiIO &io = ImGui::GetIO();
    bool locked = SDL_GetWindowRelativeMouseMode(shell->window);
    switch (event->type) {
    case SDL_EVENT_MOUSE_MOTION:
        io.AddMouseSourceEvent(event->motion.which == SDL_TOUCH_MOUSEID ? ImGuiMouseSource_TouchScreen
                                                                        : ImGuiMouseSource_Mouse);
        if (!locked) io.AddMousePosEvent(event->motion.x * units(shell), event->motion.y * units(shell));
        return false;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        if (locked && event->button.down) return false;
        io.AddMouseButtonEvent(event->button.button == SDL_BUTTON_LEFT ? 0 : 1, event->button.down);
        return event->button.down && hg_interface_covers(shell, event->button.x, event->button.y);
    case SDL_EVENT_MOUSE_WHEEL:
        io.AddMouseWheelEvent(0, event->wheel.y);
        return !locked && hg_interface_covers(shell, event->wheel.mouse_x, event->wheel.mouse_y);
    case SDL_EVENT_WINDOW_MOUSE_LEAVE: io.AddMousePosEvent(-FLT_MAX, -FLT_MAX); return false;
    case SDL_EVENT_TEXT_INPUT: io.AddInputCharactersUTF8(event->text.text); return true;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: return handle_key(io, event->key);
    default: return false;
    }
}

void ui::scroll_by_finger(hg_shell *shell) {
    const ImGuiIO &io = ImGui::GetIO();
    float &start = shell->interface->scroll_start;
    ImVec2 dragged = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left);
    if (io.MouseSource != ImGuiMouseSource_TouchScreen || !io.MouseDown[0])
        start = NAN;
    else if (std::isnan(start) && std::abs(dragged.y) > 2 * std::abs(dragged.x) &&
             ImGui::GetCurrentWindow()->InnerRect.Contains(io.MouseClickedPos[0]) &&
             !ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup))
        start = ImGui::GetScrollY();
    if (std::isnan(start)) return;
    ImGui::ClearActiveID(); /* What the finger came down on is not pressed. */
    ImGui::SetScrollY(start - dragged.y);
}

void ui::begin_frame(hg_shell *shell, float dt) {
    ImGuiIO &io = ImGui::GetIO();
    const hg_texture_desc *picture = hg_texture_describe(hg_display_picture(shell->display));
    float scale = SDL_GetWindowDisplayScale(shell->window);
    io.DisplaySize = ImVec2(float(picture->width), float(picture->height)) / scale;
    io.DisplayFramebufferScale = {scale, scale};
    io.DeltaTime = std::max(dt, 1e-4f);
    if (io.WantTextInput && !SDL_TextInputActive(shell->window)) SDL_StartTextInput(shell->window);
    if (!io.WantTextInput && SDL_TextInputActive(shell->window)) SDL_StopTextInput(shell->window);
    ImGui::NewFrame();
}

uint64_t ui::hash_frame() {
    uint64_t hash = HG_HASH_SEED;
    for (const ImDrawList *list : ImGui::GetDrawData()->CmdLists)
        hash = hg_hash(hash, list->VtxBuffer.Data, size_t(list->VtxBuffer.size_in_bytes()));
    return hash;
}

void hg_interface_draw(hg_shell *shell, hg_texture *target) {
    const hg_interface *interface = shell->interface;
    const ImDrawData *data = ImGui::GetDrawData();
    for (ImTextureData *texture : *data->Textures) update_texture(interface->scope, texture);
    upload_lists(interface, data);
    hg_vec4 size = {data->DisplaySize.x, data->DisplaySize.y, 0, 0};
    hg_bind_uniform(interface->scope, "display_size", &size, sizeof size);

    hg_pass_desc pass = {"interface"};
    pass.color[0].texture = target;
    pass.color[0].clear = {0.05f, 0.045f, 0.04f, 1};
    hg_draw_desc draw = {"window/interface.wgsl:place:paint"};
    draw.blend[0] = HG_BLEND_PREMULTIPLIED;
    draw.indices = interface->indices;
    draw.instances = 1;
    auto pixel = [data](float at, uint32_t limit) {
        return uint32_t(std::clamp(at * data->FramebufferScale.x + 0.5f, 0.0f, float(limit)));
    };
    uint32_t width = hg_texture_describe(target)->width, height = hg_texture_describe(target)->height;
    hg_pass_begin(shell->device, &pass);
    for (const ImDrawList *list : data->CmdLists) {
        for (const ImDrawCmd &command : list->CmdBuffer) {
            draw.first += draw.count;
            draw.count = command.ElemCount;
            uint32_t left = pixel(command.ClipRect.x, width), top = pixel(command.ClipRect.y, height);
            uint32_t right = pixel(command.ClipRect.z, width), bottom = pixel(command.ClipRect.w, height);
            if (right <= left || bottom <= top || !draw.count) continue;
            hg_pass_scissor(shell->device, left, top, right - left, bottom - top);
            hg_bind_texture(interface->scope, "image", texture_of(command.GetTexID()));
            hg_draw(interface->scope, &draw);
        }
    }
    hg_pass_end(shell->device);
}
