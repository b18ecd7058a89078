/* A driver that loses its device. wgpu-native opens the Vulkan loader by name, and is given this program instead, which
 * passes everything on until the chosen call. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#define VK_NO_PROTOTYPES
#include "gpu/backend_native_trap.h"
#include "support/test.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vulkan/vulkan_core.h>

static struct {
    PFN_vkGetInstanceProcAddr find;
    PFN_vkGetDeviceProcAddr find_on_device;
    VkDevice device;
    int buffers;
    const char *fatal; /* The function that first reports the loss, */
    int calls_left;    /* and after how many calls. */
    bool lost;
} driver;

#define REAL(name) ((PFN_##name)driver.find_on_device(driver.device, #name))

static bool is_lost(const char *function) {
    driver.lost |= driver.fatal && strcmp(function, driver.fatal) == 0 && driver.calls_left-- == 0;
    if (driver.lost) REAL(vkDeviceWaitIdle)(driver.device); /* A lost device runs nothing more. */
    return driver.lost;
}

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *work, VkFence fence) {
    return is_lost(__func__) ? VK_ERROR_DEVICE_LOST : REAL(vkQueueSubmit)(queue, count, work, fence);
}

static VkResult wait_for(VkDevice device, const VkSemaphoreWaitInfo *awaited, uint64_t timeout) {
    return is_lost(__func__) ? VK_ERROR_DEVICE_LOST : REAL(vkWaitSemaphores)(device, awaited, timeout);
}

static VkResult ask(VkDevice device, VkSemaphore semaphore, uint64_t *value) {
    return is_lost(__func__) ? VK_ERROR_DEVICE_LOST : REAL(vkGetSemaphoreCounterValue)(device, semaphore, value);
}

static VkResult create_buffer(VkDevice device, const VkBufferCreateInfo *about, const VkAllocationCallbacks *memory,
                              VkBuffer *buffer) {
    driver.buffers++;
    return REAL(vkCreateBuffer)(device, about, memory, buffer);
}

static void destroy_buffer(VkDevice device, VkBuffer buffer, const VkAllocationCallbacks *memory) {
    driver.buffers--;
    REAL(vkDestroyBuffer)(device, buffer, memory);
}

static PFN_vkVoidFunction find_on_device(VkDevice device, const char *name) {
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } ours[] = {{"vkQueueSubmit", (PFN_vkVoidFunction)submit},
                {"vkWaitSemaphores", (PFN_vkVoidFunction)wait_for},
                {"vkGetSemaphoreCounterValue", (PFN_vkVoidFunction)ask},
                {"vkCreateBuffer", (PFN_vkVoidFunction)create_buffer},
                {"vkDestroyBuffer", (PFN_vkVoidFunction)destroy_buffer}};
    driver.device = device;
    for (size_t i = 0; i < HG_COUNT(ours); i++)
        if (strcmp(name, ours[i].name) == 0) return ours[i].function;
    return driver.find_on_device(device, name);
}

HG_VISIBLE PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name) {
    PFN_vkVoidFunction found = driver.find(instance, name);
    if (!found || strcmp(name, "vkGetDeviceProcAddr") != 0) return found;
    driver.find_on_device = (PFN_vkGetDeviceProcAddr)found;
    return (PFN_vkVoidFunction)find_on_device;
}

HG_VISIBLE void *dlopen(const char *name, int flags) {
    void *(*open_library)(const char *, int) = (void *(*)(const char *, int))dlsym(RTLD_NEXT, "dlopen");
    void *library = open_library(name, flags);
    if (!library || !name || strcmp(name, "libvulkan.so.1") != 0) return library;
    driver.find = (PFN_vkGetInstanceProcAddr)dlsym(library, "vkGetInstanceProcAddr");
    return open_library(NULL, flags);
}

static const char scene[] = "{\"version\": 1, \"objects\": [{\"name\": \"ledge\", \"velocity\": [1, 0, 0]}]}";

static hg_world *open_world(void) {
    hg_device *device;
    hg_world *world;
    hg_scene_def def = hg_scene_def_default();
    def.text = scene;
    def.length = sizeof scene - 1;
    driver.lost = false;
    driver.fatal = NULL;
    assert_ok(hg_device_create(NULL, &device));
    assert_ok(hg_scene_load(device, &def, &world));
    return world;
}

static void close_world(hg_world *world) {
    hg_device *device = hg_world_get_device(world);
    hg_world_destroy(world);
    hg_device_destroy(device);
}

/* All on one thread, so every loss but the first also shows that the thread could go on after the one before. */
TEST(a_loss_in_any_call_is_an_error_and_a_new_device_carries_on) {
    static const char *const functions[] = {"submit", "wait_for", "ask"};
    void *saved;
    size_t size;
    hg_world *world = open_world();
    assert_ok(hg_world_advance(world, 6));
    assert_ok(hg_world_save_state(world, &saved, &size));
    close_world(world);
    for (int i = 0; i < 3 * (int)HG_COUNT(functions); i++) {
        world = open_world();
        assert_ok(hg_world_load_state(world, saved, size));
        assert_near(test_object(world, "ledge").position.x, 0.1, 1e-6);
        driver.fatal = functions[i / 3];
        driver.calls_left = i % 3;
        hg_status status = HG_OK;
        for (int tick = 0; status == HG_OK && tick < 20; tick++)
            if ((status = hg_world_advance(world, 1)) == HG_OK) status = hg_device_wait(hg_world_get_device(world));
        assert_status(status, HG_ERROR_DEVICE_LOST);
        assert_contains(hg_last_error(), "create a new device");
        hg_stats *stats;
        assert_status(hg_stats_read(world, 0, &stats), HG_ERROR_DEVICE_LOST);
        close_world(world);
    }
    hg_free(saved);
    assert_int_equal(driver.buffers, 0);
}

TEST(buffers_are_still_freed_on_a_thread_that_has_met_a_loss) {
    hg_world *world = open_world();
    driver.lost = true;
    assert_status(hg_world_advance(world, 4), HG_ERROR_DEVICE_LOST);
    close_world(world);
    world = open_world();
    int buffers[4];
    for (size_t i = 0; i < HG_COUNT(buffers); i++) {
        assert_ok(hg_world_advance(world, 4));
        assert_ok(hg_device_wait(hg_world_get_device(world)));
        assert_ok(hg_world_reset(world));
        buffers[i] = driver.buffers;
    }
    assert_int_equal(buffers[3], buffers[1]);
    close_world(world);
}

static void *lose_while_closing(void *world) {
    driver.lost = true;
    close_world(world);
    return NULL;
}

TEST(a_loss_may_first_show_when_the_device_is_destroyed) {
    hg_world *world = open_world();
    assert_ok(hg_world_advance(world, 2));
    assert_ok(hg_device_wait(hg_world_get_device(world)));
    pthread_t fresh;
    assert_int_equal(pthread_create(&fresh, NULL, lose_while_closing, world), 0);
    assert_int_equal(pthread_join(fresh, NULL), 0);
    assert_int_equal(driver.buffers, 0);
}

static void do_nothing(void *context) { (void)context; }
static void leave_with_seven(int number) { _exit(number == SIGABRT ? 7 : 1); }

static int status_of_an_abort(void (*handler)(int)) {
    int status = 0;
    pid_t child = fork();
    if (!child) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(SIGABRT, handler);
        hg_trap(do_nothing, NULL);
        abort();
    }
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

/* This runs first, before the library has set its trap. */
TEST(the_hosts_own_aborts_are_left_to_the_host) {
    assert_int_equal(WTERMSIG(status_of_an_abort(SIG_DFL)), SIGABRT);
    assert_int_equal(WEXITSTATUS(status_of_an_abort(leave_with_seven)), 7);
}

TEST_MAIN(cmocka_unit_test(the_hosts_own_aborts_are_left_to_the_host),
          cmocka_unit_test(a_loss_in_any_call_is_an_error_and_a_new_device_carries_on),
          cmocka_unit_test(buffers_are_still_freed_on_a_thread_that_has_met_a_loss),
          cmocka_unit_test(a_loss_may_first_show_when_the_device_is_destroyed))
