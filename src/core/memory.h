/* Allocation through the host's hook, growable arrays, arenas, and size-first structs. */
#ifndef HG_CORE_MEMORY_H
#define HG_CORE_MEMORY_H

#include "core/error.h"

#define HG_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed, or null when memory is short or the product overflows. Release it with hg_free. */
void *hg_alloc(size_t count, size_t size);
void *hg_realloc(void *memory, size_t count, size_t size);
void *hg_duplicate(const void *memory, size_t size);
char *hg_duplicate_text(const char *text);

/* Zeroed, it is empty. Release it with hg_free(array.items). */
#define HG_ARRAY(type)                                                                                                 \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

bool hg_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);
/* Both yield false when memory is short, and leave the array as it was. */
#define hg_array_reserve(array, needed)                                                                                \
    hg_array_grow((void *)&(array).items, &(array).capacity, (needed), sizeof *(array).items)
#define hg_array_push(array, ...)                                                                                      \
    (hg_array_reserve(array, (array).count + 1)                                                                        \
         ? ((array).items[(array).count] = (__VA_ARGS__), (array).count += 1, true)                                    \
         : false)

/* Takes one pointer out of an array of pointers, moving the last into its place. */
#define hg_array_remove(array, pointer) hg_array_remove_pointer((void *)(array).items, &(array).count, (pointer))
void hg_array_remove_pointer(void *items, size_t *count, const void *pointer);

/* Many allocations with one release. Zeroed, it is empty. */
typedef struct hg_arena {
    struct hg_arena_block *blocks;
} hg_arena;

/* Zeroed and aligned to 16 bytes, or null. */
void *hg_arena_alloc(hg_arena *arena, size_t count, size_t size);
void hg_arena_release(hg_arena *arena);

/* Public structs start with a uint32_t size and only ever grow. These copy the part that both sides know. */
/* Lays the caller's struct over `ours`, which holds the defaults. A null struct changes nothing. */
hg_status hg_sized_read(void *ours, size_t our_size, const void *theirs, const char *type_name);
/* Fills the caller's struct, whose size must be set. */
hg_status hg_sized_write(void *theirs, const void *ours, size_t our_size, const char *type_name);
/* The body of every hg_..._def_init. */
void hg_sized_init(void *theirs, uint32_t their_size, const void *defaults, size_t our_size);

/* FNV-1a. Chain calls by passing one's result to the next. */
#define HG_HASH_SEED 0xcbf29ce484222325ull
uint64_t hg_hash(uint64_t hash, const void *data, size_t size);

#endif
