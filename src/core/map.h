/* A hash table from 64-bit keys, themselves usually hashes, to pointers. */
#ifndef HG_CORE_MAP_H
#define HG_CORE_MAP_H

#include "core/memory.h"

/* Zeroed, it is empty. Slots with a null value are free. */
typedef struct hg_map {
    struct hg_map_slot {
        uint64_t key;
        void *value;
    } *slots;
    size_t count, capacity;
} hg_map;

/* Null when the key is absent. */
void *hg_map_get(const hg_map *map, uint64_t key);
/* Adds or replaces. False when memory is short. */
bool hg_map_put(hg_map *map, uint64_t key, void *value);
void hg_map_remove(hg_map *map, uint64_t key);
void hg_map_clear(hg_map *map);

uint64_t hg_hash_text(const char *text);
/* The same for names that differ only in ASCII letter case. */
uint64_t hg_hash_name(const char *name);
/* Chains one word onto a hash, faster than hg_hash. */
static inline uint64_t hg_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15ull;
    return hash ^ (hash >> 29);
}

#endif
