/* Opening a device in the browser. The rest of the back end is backend_web.js. */
#include "gpu/backend.h"

#ifdef __EMSCRIPTEN__
_Static_assert(HG_FORMAT_COUNT == 17 && HG_MAX_TARGETS == 4 && HG_TIMESTAMP_CAPACITY == 4096 &&
                   sizeof(hg_backend_slot) == 5 * 4 && sizeof(hg_backend_pipeline) == 22 * 4 &&
                   sizeof(hg_backend_entry) == 5 * 4 && sizeof(hg_backend_pass) == 37 * 4 &&
                   sizeof(hg_backend_region) == 6 * 4,
               "backend_web.js reads these structs word by word: change it too");
#endif

hg_backend *hg_web_open(void *device);
double hg_web_limit(hg_backend *backend, const char *name);
uint32_t hg_web_has_feature(hg_backend *backend, const char *name);
uint32_t hg_web_describe(hg_backend *backend, char *name, uint32_t capacity);

hg_status hg_backend_adapter(uint32_t index, hg_adapter_info *info) {
    (void)index;
    (void)info;
    return hg_fail(HG_ERROR_UNKNOWN, "browsers do not list adapters: open a device, then ask hg_device_get_info");
}

hg_status hg_backend_open(const hg_device_def *def, hg_backend **backend, hg_adapter_info *info) {
    hg_backend *opened = *backend = hg_web_open(def->host_device);
    if (!opened)
        return hg_fail(HG_ERROR_NO_DEVICE, "no GPUDevice was given: register one, and pass its handle as host_device");
    *info = (hg_adapter_info){
        .size = sizeof *info,
        .backend = "WebGPU",
        .driver = "browser",
        .max_binding_bytes = (uint64_t)hg_web_limit(opened, "maxStorageBufferBindingSize"),
        .max_buffer_bytes = (uint64_t)hg_web_limit(opened, "maxBufferSize"),
        .max_texture_2d = (uint32_t)hg_web_limit(opened, "maxTextureDimension2D"),
        .max_texture_3d = (uint32_t)hg_web_limit(opened, "maxTextureDimension3D"),
        .max_workgroup_bytes = (uint32_t)hg_web_limit(opened, "maxComputeWorkgroupStorageSize"),
        .max_workgroup_threads = (uint32_t)hg_web_limit(opened, "maxComputeInvocationsPerWorkgroup"),
        .timestamps = hg_web_has_feature(opened, "timestamp-query"),
    };
    info->software = hg_web_describe(opened, info->name, sizeof info->name);
    return HG_OK;
}
