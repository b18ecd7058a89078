/* libFuzzer target for the checkpoint reader. Random bytes never pass the checksum, so they also go straight to the
 * reader of pieces behind it, and are spliced into true checkpoints that are then sealed again. */
#include "forge.h"
#include "io/drivers.h"

#define SCENES HG_COUNT(forge_scenes)
#define EDIT_BYTES 8
#define MOST_ALLOCATED (256 << 20)

/* The software adapter's compiler keeps some memory for good. Nothing of ours here is C++. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void) { return "leak:libstdc++"; }

static hg_world *worlds[SCENES];
/* Each scene's as it was released, and as it is written now. */
static hg_text originals[SCENES][2];

static void *modest_allocator(void *context, void *memory, size_t size) {
    (void)context;
    if (size) return size > MOST_ALLOCATED ? NULL : realloc(memory, size);
    free(memory);
    return NULL;
}

static void make_originals(void) {
    hg_device *device;
    hg_device_def def = hg_device_def_default();
    def.default_limits = true;
    hg_set_allocator(modest_allocator, NULL);
    hg_add_software_driver();
    if (hg_device_create(&def, &device) != HG_OK) abort();
    for (size_t i = 0; i < SCENES; i++) {
        hg_text *both = originals[i];
        worlds[i] = forge_open(device, forge_scenes[i], &both[0]);
        if (hg_world_load_state(worlds[i], both[0].data, both[0].length) != HG_OK ||
            hg_world_save_state(worlds[i], (void **)&both[1].data, &both[1].length) != HG_OK)
            abort();
    }
}

/* The first byte chooses a checkpoint. Each edit after it is a piece, a way of counting, a place, and a value. */
static void load_forged(const uint8_t *data, size_t size) {
    const hg_text *original = &originals[data[0] % SCENES][data[0] / SCENES % 2];
    hg_text copy = {0};
    hg_text_append(&copy, original->data, original->length);
    uint32_t pieces = 0, value;
    for (piece_header head; forge_find(&copy, pieces, &head);) pieces++;
    for (const uint8_t *edit = data + 1; edit + EDIT_BYTES <= data + size; edit += EDIT_BYTES) {
        uint32_t place = (uint32_t)edit[2] | (uint32_t)edit[3] << 8;
        memcpy(&value, edit + 4, sizeof value);
        if (edit[1] < 240) {
            forge_word(&copy, edit[0] % pieces, place, edit[1] & 1, value);
            continue;
        }
        /* Anywhere at all, after which the pieces may no longer be found. */
        memcpy(copy.data + 4 * (size_t)(place % (copy.length / 4)), &value, sizeof value);
        break;
    }
    forge_try(worlds[data[0] % SCENES], &copy);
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
    if (!worlds[0]) make_originals();
    if (hg_world_load_state(worlds[0], data, size) == HG_OK) abort();
    read_pieces(data, size);
    if (size > EDIT_BYTES && size <= 1 + 16 * EDIT_BYTES) load_forged(data, size);
    return 0;
}
