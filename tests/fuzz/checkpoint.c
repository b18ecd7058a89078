/* libFuzzer target for the checkpoint reader. Random bytes never pass the checksum, so they also go straight to the
 * reader of pieces behind it, and are spliced into a true checkpoint that is then sealed again. */
#include "hearthglass/scene.h"
#include "io/drivers.h"

/* The header and its checksum are private to that file. */
#include "world/checkpoint.c"

#include <stdlib.h>

/* The software adapter's compiler keeps some memory for good. Nothing of ours here is C++. */
const char *__lsan_default_suppressions(void) { return "leak:libstdc++"; }

static hg_world *world;
static void *original;
static size_t original_size;

static void make_original(void) {
    static const char scene[] = "{\"version\": 1, \"objects\": [{\"spin\": [0, 90, 0]}, {\"velocity\": [1, 0, 0]}]}";
    hg_scene_def def = hg_scene_def_default();
    def.text = scene;
    def.length = sizeof scene - 1;
    hg_device *device;
    hg_add_software_driver();
    if (hg_device_create(NULL, &device) != HG_OK || hg_scene_load(device, &def, &world) != HG_OK ||
        hg_world_set_quality(world, HG_QUALITY_LOW) != HG_OK || hg_world_advance(world, 4) != HG_OK ||
        hg_world_save_state(world, &original, &original_size) != HG_OK)
        abort();
}

/* Each three bytes are a place and its new value. Whatever loads must also step. */
static void load_spliced(const uint8_t *data, size_t size) {
    uint8_t *copy = memcpy(malloc(original_size), original, original_size);
    for (size_t i = 0; i + 3 <= size; i += 3) copy[(data[i] << 8 | data[i + 1]) % original_size] = data[i + 2];
    uint64_t sum = checksum(copy, original_size);
    memcpy(copy + offsetof(header, checksum), &sum, sizeof sum);
    if (hg_world_load_state(world, copy, original_size) == HG_OK) hg_world_advance(world, HG_FEEDBACK_LAG);
    hg_device_clear_errors(world->device);
    free(copy);
}

/* What the writer makes of any bytes must read back the same. */
static void read_pieces(const uint8_t *data, size_t size) {
    uint8_t piece[301] = {0};
    hg_archive hostile = {.restoring = true, .data = data, .size = size, .owner = "fuzz"};
    hg_archive_value(&hostile, "first", piece);
    hg_archive_bytes(&hostile, "second", piece, 7);

    uint8_t *copy = calloc(size + 1, 1);
    hg_archive writer = {.owner = "fuzz"};
    hg_archive_bytes(&writer, "first", (void *)data, size);
    hg_archive reader = {
        .restoring = true, .data = (uint8_t *)writer.written.data, .size = writer.written.length, .owner = "fuzz"};
    hg_archive_bytes(&reader, "first", copy, size);
    if (reader.status != HG_OK || memcmp(copy, data, size) != 0) abort();

    /* A true piece with one byte changed reaches further than anything random. */
    if (size >= 2) {
        writer.written.data[8 + data[0] % (writer.written.length - 8)] = (char)data[1];
        reader.cursor = 0;
        hg_archive_bytes(&reader, "first", copy, size);
    }
    free(copy);
    hg_free(writer.written.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!world) make_original();
    if (hg_world_load_state(world, data, size) == HG_OK) abort();
    read_pieces(data, size);
    if (size <= 24) load_spliced(data, size);
    return 0;
}
