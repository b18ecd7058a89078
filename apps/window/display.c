#include "window/shell.h"

#include "gpu/backend_native_trap.h"

#include <webgpu.h>

struct hg_display {
    hg_device *device;
    hg_scope *scope;
    WGPUSurface surface;
    WGPUSurfaceConfiguration configuration;
    SDL_MetalView metal;
    WGPUSurfaceTexture next;
    WGPUTexture picture;
    WGPUTextureView picture_view, frame_view;
    hg_texture *adopted_picture, *adopted_frame;
};

static WGPUSurface create_surface(hg_display *display, SDL_Window *window) {
    SDL_PropertiesID native = SDL_GetWindowProperties(window);
    WGPUSurfaceSourceXlibWindow x11 = {{.sType = WGPUSType_SurfaceSourceXlibWindow},
                                       SDL_GetPointerProperty(native, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL),
                                       (uint64_t)SDL_GetNumberProperty(native, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0)};
    WGPUSurfaceSourceWaylandSurface wayland = {
        {.sType = WGPUSType_SurfaceSourceWaylandSurface},
        SDL_GetPointerProperty(native, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, NULL),
        SDL_GetPointerProperty(native, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, NULL)};
    WGPUSurfaceSourceWindowsHWND windows = {
        {.sType = WGPUSType_SurfaceSourceWindowsHWND},
        SDL_GetPointerProperty(native, SDL_PROP_WINDOW_WIN32_INSTANCE_POINTER, NULL),
        SDL_GetPointerProperty(native, SDL_PROP_WINDOW_WIN32_HWND_POINTER, NULL)};
    if (SDL_GetPointerProperty(native, SDL_PROP_WINDOW_COCOA_WINDOW_POINTER, NULL))
        display->metal = SDL_Metal_CreateView(window);
    WGPUSurfaceSourceMetalLayer metal = {{.sType = WGPUSType_SurfaceSourceMetalLayer},
                                         display->metal ? SDL_Metal_GetLayer(display->metal) : NULL};
    WGPUSurfaceDescriptor descriptor = {.nextInChain = x11.display       ? &x11.chain
                                                       : wayland.display ? &wayland.chain
                                                       : windows.hwnd    ? &windows.chain
                                                       : metal.layer     ? &metal.chain
                                                                         : NULL};
    return descriptor.nextInChain ? wgpuInstanceCreateSurface(hg_gpu_native_instance(display->device), &descriptor)
                                  : NULL;
}

/* The interface blends in sRGB values, as its colours are designed, so the format must not convert them. */
static WGPUTextureFormat choose_format(const hg_display *display) {
    WGPUSurfaceCapabilities offered = {0};
    WGPUTextureFormat chosen = WGPUTextureFormat_Undefined;
    if (wgpuSurfaceGetCapabilities(display->surface, hg_gpu_native_adapter(display->device), &offered) !=
        WGPUStatus_Success)
        return chosen;
    for (size_t i = 0; i < offered.formatCount; i++)
        if (offered.formats[i] == WGPUTextureFormat_BGRA8Unorm || offered.formats[i] == WGPUTextureFormat_RGBA8Unorm)
            chosen = offered.formats[i];
    wgpuSurfaceCapabilitiesFreeMembers(offered);
    return chosen;
}

hg_status hg_display_create(SDL_Window *window, hg_device *device, hg_display **result) {
    hg_display *display = *result = hg_alloc(1, sizeof *display);
    if (!display) return hg_fail_memory();
    display->device = device;
    display->scope = hg_scope_create(device, "display");
    display->surface = create_surface(display, window);
    display->configuration = (WGPUSurfaceConfiguration){.device = hg_gpu_native_device(device),
                                                        .usage = WGPUTextureUsage_RenderAttachment,
                                                        .presentMode = WGPUPresentMode_Fifo};
    if (display->surface) display->configuration.format = choose_format(display);
    if (display->configuration.format != WGPUTextureFormat_Undefined) return HG_OK;
    return hg_fail(HG_ERROR_NO_DEVICE, "%s cannot draw to this %s display: use `hearthglass run` to render to files",
                   hg_gpu_info(device)->name, SDL_GetCurrentVideoDriver());
}

/* wgpu-native aborts in each of these if it finds the device lost. */
static void configure(void *context) {
    hg_display *display = context;
    wgpuSurfaceConfigure(display->surface, &display->configuration);
}

static void get_next(void *context) {
    hg_display *display = context;
    wgpuSurfaceGetCurrentTexture(display->surface, &display->next);
}

static void present(void *context) {
    hg_display *display = context;
    wgpuSurfacePresent(display->surface);
}

static void release_frame(void *context) {
    hg_display *display = context;
    wgpuTextureRelease(display->next.texture);
}

static void attempt(hg_display *display, void (*call)(void *context)) {
    if (!hg_trap(call, display)) hg_gpu_lose(display->device);
}

static void release_picture(hg_display *display) {
    if (!display->picture) return;
    hg_gpu_flush(display->device);
    hg_texture_destroy(display->adopted_picture);
    wgpuTextureViewRelease(display->picture_view);
    wgpuTextureRelease(display->picture);
}

void hg_display_destroy(hg_display *display) {
    if (!display) return;
    hg_device_wait(display->device);
    release_picture(display);
    hg_scope_destroy(display->scope);
    if (display->surface) wgpuSurfaceRelease(display->surface);
    if (display->metal) SDL_Metal_DestroyView(display->metal);
    hg_free(display);
}

bool hg_display_resize(hg_display *display, uint32_t width, uint32_t height) {
    if (width == display->configuration.width && height == display->configuration.height) return false;
    release_picture(display);
    display->configuration.width = width;
    display->configuration.height = height;
    attempt(display, configure);
    WGPUTextureDescriptor descriptor = {.usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding,
                                        .dimension = WGPUTextureDimension_2D,
                                        .size = {width, height, 1},
                                        .format = WGPUTextureFormat_RGBA8Unorm,
                                        .mipLevelCount = 1,
                                        .sampleCount = 1};
    display->picture = wgpuDeviceCreateTexture(display->configuration.device, &descriptor);
    display->picture_view = wgpuTextureCreateView(display->picture, NULL);
    display->adopted_picture =
        hg_texture_adopt(display->scope, display->picture_view, &(hg_texture_desc){HG_FORMAT_RGBA8, width, height});
    return true;
}

void *hg_display_picture_view(const hg_display *display) { return display->picture_view; }
hg_texture *hg_display_picture(const hg_display *display) { return display->adopted_picture; }

hg_texture *hg_display_acquire(hg_display *display) {
    display->next = (WGPUSurfaceTexture){0};
    attempt(display, get_next);
    WGPUSurfaceTexture next = display->next;
    if (next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal &&
        next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
        if (next.texture) attempt(display, release_frame);
        if (next.status != WGPUSurfaceGetCurrentTextureStatus_Timeout) attempt(display, configure);
        return NULL;
    }
    bool blue_first = display->configuration.format == WGPUTextureFormat_BGRA8Unorm;
    hg_texture_desc desc = {blue_first ? HG_FORMAT_BGRA8 : HG_FORMAT_RGBA8, display->configuration.width,
                            display->configuration.height};
    display->frame_view = wgpuTextureCreateView(next.texture, NULL);
    return display->adopted_frame = hg_texture_adopt(display->scope, display->frame_view, &desc);
}

void hg_display_present(hg_display *display) {
    if (!display->frame_view) return;
    if (hg_gpu_flush(display->device) == HG_OK) attempt(display, present);
    hg_texture_destroy(display->adopted_frame);
    wgpuTextureViewRelease(display->frame_view);
    attempt(display, release_frame);
    display->frame_view = NULL;
}
