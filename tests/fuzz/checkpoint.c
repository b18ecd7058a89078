/* libFuzzer target for the checkpoint reader. Random bytes never pass the checksum, so they also go straight to the
 * reader of pieces behind it; and what the writer makes of them must read back the same. */
#include "exchange/archive.h"
#include "hearthglass/world.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static hg_world *world;
    if (!world && hg_world_create(NULL, &world) != HG_OK) abort();
    if (hg_world_load_state(world, data, size) == HG_OK) abort();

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
    return 0;
}
