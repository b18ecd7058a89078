#include "core/memory.h"

#include "core/math.h"

#include <stdlib.h>
#include <string.h>

static hg_allocator *allocator;
static void *allocator_context;

void hg_set_allocator(hg_allocator *hook, void *context) {
    allocator = hook;
    allocator_context = context;
}

void hg_free(void *memory) {
    if (memory && allocator)
        allocator(allocator_context, memory, 0);
    else
        free(memory);
}

void *hg_realloc(void *memory, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size) return NULL;
    size_t bytes = HG_MAX(count * size, 1);
    return allocator ? allocator(allocator_context, memory, bytes) : realloc(memory, bytes);
}

void *hg_alloc(size_t count, size_t size) {
    void *memory = hg_realloc(NULL, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *hg_duplicate(const void *memory, size_t size) {
    void *copy = hg_realloc(NULL, size, 1);
    return copy && size ? memcpy(copy, memory, size) : copy;
}

char *hg_duplicate_text(const char *text) { return hg_duplicate(text, strlen(text) + 1); }

bool hg_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity) return true;
    size_t larger = HG_MAX(needed, *capacity * 2 + 4);
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = hg_realloc(memory, larger, item_size);
    if (!memory) return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = larger;
    return true;
}

void hg_array_remove_pointer(void *items, size_t *count, const void *pointer) {
    char *bytes = items;
    for (size_t i = *count; i-- > 0;) {
        if (memcmp(bytes + i * sizeof pointer, (const void *)&pointer, sizeof pointer) != 0) continue;
        memmove(bytes + i * sizeof pointer, bytes + --*count * sizeof pointer, sizeof pointer);
        return;
    }
}

struct hg_arena_block {
    struct hg_arena_block *next;
    size_t used, capacity;
    _Alignas(16) unsigned char bytes[];
};

void *hg_arena_alloc(hg_arena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 4 / size) return NULL;
    size_t bytes = (size_t)hg_round_up(count * size, 16);
    struct hg_arena_block *block = arena->blocks;
    if (!block || block->capacity - block->used < bytes) {
        size_t capacity = HG_MAX(bytes, 64 * 1024);
        block = hg_alloc(1, sizeof *block + capacity);
        if (!block) return NULL;
        block->next = arena->blocks;
        block->capacity = capacity;
        arena->blocks = block;
    }
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

void hg_arena_release(hg_arena *arena) {
    while (arena->blocks) {
        struct hg_arena_block *next = arena->blocks->next;
        hg_free(arena->blocks);
        arena->blocks = next;
    }
}

/* How many bytes after the size field both sides know. */
static hg_status shared_bytes(const void *theirs, size_t our_size, const char *type_name, size_t *bytes) {
    uint32_t size;
    memcpy(&size, theirs, sizeof size);
    if (size <= sizeof size || size > 65536)
        return hg_fail(HG_ERROR_INVALID, "this %s has a size of %u: set its first field to sizeof(%s)", type_name, size,
                       type_name);
    *bytes = HG_MIN(size, our_size) - sizeof size;
    return HG_OK;
}

hg_status hg_sized_read(void *ours, size_t our_size, const void *theirs, const char *type_name) {
    if (!theirs) return HG_OK;
    size_t bytes = 0;
    HG_TRY(shared_bytes(theirs, our_size, type_name, &bytes));
    memcpy((uint32_t *)ours + 1, (const uint32_t *)theirs + 1, bytes);
    return HG_OK;
}

hg_status hg_sized_write(void *theirs, const void *ours, size_t our_size, const char *type_name) {
    if (!theirs) return hg_fail_null(type_name);
    size_t bytes = 0;
    HG_TRY(shared_bytes(theirs, our_size, type_name, &bytes));
    memcpy((uint32_t *)theirs + 1, (const uint32_t *)ours + 1, bytes);
    return HG_OK;
}

void hg_sized_init(void *theirs, uint32_t their_size, const void *defaults, size_t our_size) {
    if (!theirs || their_size < sizeof their_size) return;
    memset(theirs, 0, their_size);
    memcpy(theirs, defaults, HG_MIN(their_size, our_size));
    memcpy(theirs, &their_size, sizeof their_size);
}

uint64_t hg_hash(uint64_t hash, const void *data, size_t size) {
    const unsigned char *bytes = data;
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 0x100000001b3ull;
    return hash;
}
