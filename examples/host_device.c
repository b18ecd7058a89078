/* A program that already has a WebGPU device lends it to Hearthglass, which steps a scene on it and draws into the
 * program's own texture. The program then reads that texture, as it would sample it in a pass of its own. */
#include <hearthglass/hearthglass.h>
#include <stdio.h>
#include <wgpu.h>

enum { SIDE = 128, BYTES = SIDE * SIDE * 4 };

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message, void *out,
                       void *unused) {
    (void)status, (void)message, (void)unused;
    *(WGPUAdapter *)out = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message, void *out,
                      void *unused) {
    (void)status, (void)message, (void)unused;
    *(WGPUDevice *)out = device;
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *out, void *unused) {
    (void)message, (void)unused;
    *(bool *)out = status == WGPUMapAsyncStatus_Success;
}

/* All that Hearthglass adds to the program. Its work is on the device's queue when this returns. */
static bool draw_scene(WGPUInstance instance, WGPUDevice host_device, WGPUTextureView target) {
    hg_device_def def = hg_device_def_default();
    def.host_instance = instance;
    def.host_device = host_device;
    hg_frame_def frame = hg_frame_def_default();
    frame.width = frame.height = SIDE;
    frame.target = target;
    frame.target_format = HG_TARGET_RGBA8_UNORM;

    hg_device *device = NULL;
    hg_world *world = NULL;
    hg_renderer *renderer = NULL;
    const hg_views *views;
    bool failed = hg_device_create(&def, &device) || hg_scene_load_builtin(device, "torch", &world) ||
                  hg_world_set_quality(world, HG_QUALITY_LOW) || hg_renderer_create(device, &renderer) ||
                  hg_world_advance(world, 20) || hg_world_get_views(world, 0, &views) ||
                  hg_renderer_draw(renderer, views, &frame);
    if (failed) fprintf(stderr, "%s\n", hg_last_error());
    hg_renderer_destroy(renderer);
    hg_world_destroy(world);
    hg_device_destroy(device);
    return !failed;
}

static int count_fiery_pixels(WGPUDevice device, WGPUTexture texture) {
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(
        device, &(WGPUBufferDescriptor){.usage = WGPUBufferUsage_CopyDst | WGPUBufferUsage_MapRead, .size = BYTES});
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    wgpuCommandEncoderCopyTextureToBuffer(
        encoder, &(WGPUTexelCopyTextureInfo){.texture = texture, .aspect = WGPUTextureAspect_All},
        &(WGPUTexelCopyBufferInfo){{0, 4 * SIDE, SIDE}, buffer}, &(WGPUExtent3D){SIDE, SIDE, 1});
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    WGPUQueue queue = wgpuDeviceGetQueue(device);
    wgpuQueueSubmit(queue, 1, &commands);
    bool mapped = false;
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, BYTES,
                       (WGPUBufferMapCallbackInfo){
                           .mode = WGPUCallbackMode_AllowProcessEvents, .callback = on_mapped, .userdata1 = &mapped});
    wgpuDevicePoll(device, true, NULL);
    const unsigned char *pixels = mapped ? wgpuBufferGetConstMappedRange(buffer, 0, BYTES) : NULL;
    int count = 0;
    for (int i = 0; pixels && i < BYTES; i += 4) count += pixels[i] > 150 && pixels[i] > pixels[i + 2] + 30;
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
    wgpuBufferRelease(buffer);
    wgpuQueueRelease(queue);
    return count;
}

int main(void) {
    WGPUInstanceExtras backends = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                   .backends = WGPUInstanceBackend_Primary};
    WGPUInstance instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &backends.chain});
    WGPUAdapter adapter = NULL;
    WGPUDevice device = NULL;
    wgpuInstanceRequestAdapter(instance, NULL,
                               (WGPURequestAdapterCallbackInfo){.callback = on_adapter, .userdata1 = (void *)&adapter});
    if (adapter)
        wgpuAdapterRequestDevice(adapter, NULL,
                                 (WGPURequestDeviceCallbackInfo){.callback = on_device, .userdata1 = (void *)&device});
    if (!device) return fputs("There is no WebGPU device.\n", stderr), 1;

    WGPUTexture texture = wgpuDeviceCreateTexture(
        device, &(WGPUTextureDescriptor){.usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc,
                                         .dimension = WGPUTextureDimension_2D,
                                         .size = {SIDE, SIDE, 1},
                                         .format = WGPUTextureFormat_RGBA8Unorm,
                                         .mipLevelCount = 1,
                                         .sampleCount = 1});
    WGPUTextureView view = wgpuTextureCreateView(texture, NULL);
    bool drawn = draw_scene(instance, device, view);
    if (drawn) printf("%d pixels of the host's texture show fire\n", count_fiery_pixels(device, texture));

    wgpuTextureViewRelease(view);
    wgpuTextureRelease(texture);
    wgpuDeviceRelease(device);
    wgpuAdapterRelease(adapter);
    wgpuInstanceRelease(instance);
    return !drawn;
}
