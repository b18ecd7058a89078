/* The library must outlive leaks, failed allocations, lost devices and damaged checkpoints. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "exchange/archive.h"
#include "support/test.h"
#include "validate/validate.h"

#include <dlfcn.h>
#include <webgpu.h>

static const char *const scenes[] = {
    "{'version': 1, 'fire': {'cell': 0.1, 'bounds': [[-0.4, 0, -0.4], [0.4, 0.8, 0.4]]}, 'objects': [{'type': "
    "'burner'}]}",
    "{'version': 1, 'mpm': {'cell': 0.1}, 'objects': [{'type': 'mpm', 'position': [0, 0.2, 0]}]}",
    "{'version': 1, 'liquid': {'cell': 0.05, 'bounds': [[-0.2, 0, -0.2], [0.2, 0.4, 0.2]]}, 'objects': [{'type': "
    "'liquid', 'position': [0, 0.1, 0]}]}",
    "{'version': 1, 'objects': [{'type': 'body', 'position': [0, 0.2, 0]}, {'name': 'ledge', 'position': {'keys': [[0, "
    "[1, 0, 0]], [1, [2, 0, 0]]]}}]}",
    "{'version': 1, 'objects': [{'type': 'jelly', 'shape': {'box': [0.03, 0.03, 0.03]}, 'position': [0, 0.05, 0]}]}"};

typedef struct heap {
    long live, calls, failing_call;
} heap;

static heap counted;

static void *counting_allocator(void *context, void *memory, size_t size) {
    heap *self = context;
    if (size && ++self->calls == self->failing_call) return NULL;
    self->live += size ? !memory : -1;
    if (size) return realloc(memory, size);
    free(memory);
    return NULL;
}

/* The library's calls come here first. The failing one loses its usage, so WebGPU answers as it does when memory is
 * short: with an error, and an object that is fatal in a submission. */
static heap on_device;

WGPUBuffer wgpuDeviceCreateBuffer(WGPUDevice device, const WGPUBufferDescriptor *descriptor) {
    WGPUBufferDescriptor passed = *descriptor;
    if (++on_device.calls == on_device.failing_call) passed.usage = 0;
    return ((WGPUProcDeviceCreateBuffer)dlsym(RTLD_NEXT, __func__))(device, &passed);
}

WGPUTexture wgpuDeviceCreateTexture(WGPUDevice device, const WGPUTextureDescriptor *descriptor) {
    WGPUTextureDescriptor passed = *descriptor;
    if (++on_device.calls == on_device.failing_call) passed.usage = 0;
    return ((WGPUProcDeviceCreateTexture)dlsym(RTLD_NEXT, __func__))(device, &passed);
}

static hg_device_usage usage(void) {
    hg_device_usage now = {.size = sizeof now};
    assert_ok(hg_device_get_usage(test_device(), &now));
    return now;
}

static HG_PRINTF(3, 4) hg_status load(hg_device *device, hg_world **world, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    hg_status status = load_quoted_scene(device, world, format, arguments);
    va_end(arguments);
    return status;
}

/* A world's whole life; with `ticks` of zero it only starts. */
static hg_status live(const char *scene, uint32_t ticks) {
    hg_world *world = NULL;
    hg_stats *stats = NULL;
    const hg_views *views;
    hg_status status = load(test_device(), &world, "%s", scene);
    if (status == HG_OK) status = hg_world_set_quality(world, HG_QUALITY_LOW);
    if (status == HG_OK) status = hg_world_advance(world, ticks);
    if (status == HG_OK && ticks) status = hg_world_get_views(world, 0, &views);
    if (status == HG_OK && ticks) status = hg_stats_read(world, 0, &stats);
    hg_stats_destroy(stats);
    hg_world_destroy(world);
    return status;
}

TEST(two_hundred_worlds_leak_nothing) {
    hg_set_allocator(counting_allocator, &counted);
    /* The device keeps its kernels and its pools, so they are filled first. */
    for (size_t i = 0; i < 2 * HG_COUNT(scenes); i++) assert_ok(live(scenes[i % HG_COUNT(scenes)], 1));
    assert_ok(hg_device_wait(test_device()));
    long blocks = counted.live;
    uint64_t bytes = usage().bytes;
    for (size_t i = 0; i < 200; i++) assert_ok(live(scenes[i % HG_COUNT(scenes)], i >= 190));
    assert_ok(hg_device_wait(test_device()));
    assert_int_equal(counted.live, blocks);
    assert_int_equal(usage().bytes, bytes);
}

TEST(a_failed_allocation_is_an_error) {
    hg_set_allocator(counting_allocator, &counted);
    uint64_t bytes = usage().bytes;
    for (size_t i = 0; i < HG_COUNT(scenes); i++) {
        counted.calls = counted.failing_call = 0;
        assert_ok(live(scenes[i], 0));
        long calls = counted.calls, refusals = 0;
        for (long failing = 1; failing <= calls; failing += 1 + calls / 60) {
            counted.calls = 0;
            counted.failing_call = failing;
            hg_status status = live(scenes[i], 0);
            if (status != HG_OK) assert_status(status, HG_ERROR_MEMORY);
            refusals += status != HG_OK;
            counted.failing_call = 0;
            hg_device_clear_errors(test_device());
        }
        assert_true(refusals > 20);
        assert_ok(live(scenes[i], 1));
    }
    assert_int_equal(usage().bytes, bytes);
}

static hg_status draw(hg_world *world) {
    hg_renderer *renderer = NULL;
    const hg_views *views;
    uint8_t pixels[4 * 16 * 16];
    hg_frame_def frame = hg_frame_def_default();
    frame.width = frame.height = 16;
    hg_status status = hg_renderer_create(test_device(), &renderer);
    if (status == HG_OK) status = hg_world_get_views(world, 0, &views);
    if (status == HG_OK) status = hg_renderer_draw(renderer, views, &frame);
    if (status == HG_OK) status = hg_renderer_read_pixels(renderer, HG_PIXELS_SRGB8, pixels, sizeof pixels);
    hg_renderer_destroy(renderer);
    return status;
}

/* All that a host does with a world, of which one allocation fails. Returns the number that were asked for. */
static long use_with_failure(const char *scene, heap *failing, long call, hg_status expected) {
    hg_world *world = test_world("%s", scene);
    hg_stats *stats = NULL;
    void *saved = NULL;
    char *json = NULL;
    size_t size = 0;
    /* The host's memory while starting has a test of its own. */
    if (failing == &counted) assert_ok(hg_world_prepare(world));
    *failing = (heap){.live = failing->live, .failing_call = call};
    hg_status status = hg_world_advance(world, 2);
    if (status == HG_OK) status = hg_stats_read(world, 0, &stats);
    if (status == HG_OK) status = hg_scene_save(world, &json);
    if (status == HG_OK) status = hg_world_save_state(world, &saved, &size);
    if (status == HG_OK) status = draw(world);
    failing->failing_call = 0;
    if (status != HG_OK || (failing == &on_device && call && call <= failing->calls)) assert_status(status, expected);
    hg_stats_destroy(stats);
    hg_free(json);
    hg_free(saved);
    hg_world_destroy(world);
    hg_device_clear_errors(test_device());
    return failing->calls;
}

/* With HG_SWEEP set, every allocation has its turn. */
static void fail_in_turn(heap *failing, hg_status expected) {
    hg_set_allocator(counting_allocator, &counted);
    for (size_t i = 0; i < HG_COUNT(scenes); i++) {
        use_with_failure(scenes[i], failing, 0, HG_OK);
        long calls = use_with_failure(scenes[i], failing, 0, HG_OK);
        assert_true(calls > 20);
        assert_ok(hg_device_wait(test_device()));
        uint64_t bytes = usage().bytes;
        for (long call = 1 + (long)i; call <= calls; call += getenv("HG_SWEEP") ? 1 : 1 + calls / 8)
            use_with_failure(scenes[i], failing, call, expected);
        use_with_failure(scenes[i], failing, 0, HG_OK);
        assert_int_equal(usage().bytes, bytes);
    }
}

TEST(memory_may_run_out_while_stepping_saving_or_drawing) { fail_in_turn(&counted, HG_ERROR_MEMORY); }
TEST(the_device_may_refuse_any_buffer_or_texture) { fail_in_turn(&on_device, HG_ERROR_GPU); }

TEST(a_steady_step_creates_nothing) {
    for (size_t i = 0; i < HG_COUNT(scenes); i++) {
        hg_world *world = test_world("%s", scenes[i]);
        assert_ok(hg_world_advance(world, 14));
        uint64_t created = usage().resources_created;
        assert_ok(hg_world_advance(world, 4));
        assert_int_equal(usage().resources_created, created);
        hg_world_destroy(world);
    }
}

TEST(a_lost_device_is_an_error_and_its_checkpoint_carries_on) {
    hg_device *device;
    hg_world *world;
    void *saved;
    size_t size;
    assert_ok(hg_device_create(NULL, &device));
    assert_ok(load(device, &world, "%s", scenes[3]));
    assert_ok(hg_world_set_quality(world, HG_QUALITY_LOW));
    assert_ok(hg_world_advance(world, 6));
    assert_ok(hg_world_save_state(world, &saved, &size));
    assert_ok(hg_world_advance(world, 2));
    hg_gpu_lose(device);
    hg_stats *stats;
    assert_status(hg_world_step(world), HG_ERROR_DEVICE_LOST);
    assert_status(hg_stats_read(world, 0, &stats), HG_ERROR_DEVICE_LOST);
    hg_world_destroy(world);
    hg_device_destroy(device);

    world = test_world("%s", scenes[3]);
    ((uint8_t *)saved)[size / 2] ^= 4;
    assert_status(hg_world_load_state(world, saved, size), HG_ERROR_IO);
    ((uint8_t *)saved)[size / 2] ^= 4;
    assert_status(hg_world_load_state(world, saved, size - 1), HG_ERROR_IO);
    assert_ok(hg_world_load_state(world, saved, size));
    assert_near(test_object(world, "ledge").position.x, 1.1, 1e-6);
    hg_world_destroy(world);
    world = test_world("%s", scenes[0]);
    assert_status(hg_world_load_state(world, saved, size), HG_ERROR_INVALID);
    hg_world_destroy(world);
    hg_free(saved);
}

TEST(a_piece_that_overstates_its_size_is_refused_before_it_takes_memory) {
    uint32_t value = 7;
    hg_archive writer = {.owner = "test"};
    hg_archive_value(&writer, "piece", value);
    const uint64_t claimed = 1u << 30;
    memcpy(writer.written.data + sizeof(uint64_t), &claimed, sizeof claimed);
    hg_archive reader = {
        .restoring = true, .data = (uint8_t *)writer.written.data, .size = writer.written.length, .owner = "test"};
    hg_set_allocator(counting_allocator, &counted);
    counted.calls = 0;
    size_t bytes;
    assert_null(hg_archive_old_piece(&reader, "piece", claimed, &bytes));
    assert_status(reader.status, HG_ERROR_IO);
    assert_int_equal(counted.calls, 0);
    hg_free(writer.written.data);
}

TEST_MAIN(cmocka_unit_test(two_hundred_worlds_leak_nothing), cmocka_unit_test(a_failed_allocation_is_an_error),
          cmocka_unit_test(memory_may_run_out_while_stepping_saving_or_drawing),
          cmocka_unit_test(the_device_may_refuse_any_buffer_or_texture),
          cmocka_unit_test(a_steady_step_creates_nothing),
          cmocka_unit_test(a_lost_device_is_an_error_and_its_checkpoint_carries_on),
          cmocka_unit_test(a_piece_that_overstates_its_size_is_refused_before_it_takes_memory))
