#include "core/map.h"

#include <string.h>

static size_t home(const hg_map *map, uint64_t key) { return (size_t)hg_hash_word(0, key) & (map->capacity - 1); }

/* Linear probing: the key's slot, or the free one where it would go. */
static size_t find(const hg_map *map, uint64_t key) {
    size_t at = home(map, key);
    while (map->slots[at].value && map->slots[at].key != key) at = (at + 1) & (map->capacity - 1);
    return at;
}

void *hg_map_get(const hg_map *map, uint64_t key) { return map->count ? map->slots[find(map, key)].value : NULL; }

bool hg_map_put(hg_map *map, uint64_t key, void *value) {
    if (2 * (map->count + 1) > map->capacity) {
        hg_map larger = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
        larger.slots = hg_alloc(larger.capacity, sizeof *larger.slots);
        if (!larger.slots) return false;
        for (size_t i = 0; i < map->capacity; i++)
            if (map->slots[i].value) larger.slots[find(&larger, map->slots[i].key)] = map->slots[i];
        hg_free(map->slots);
        *map = larger;
    }
    struct hg_map_slot *slot = &map->slots[find(map, key)];
    map->count += !slot->value;
    *slot = (struct hg_map_slot){key, value};
    return true;
}

void hg_map_remove(hg_map *map, uint64_t key) {
    if (!hg_map_get(map, key)) return;
    size_t at = find(map, key);
    map->slots[at].value = NULL;
    map->count--;
    /* The rest of the run is placed afresh, so that no probe stops at the hole. */
    while (map->slots[at = (at + 1) & (map->capacity - 1)].value) {
        struct hg_map_slot moved = map->slots[at];
        map->slots[at].value = NULL;
        map->slots[find(map, moved.key)] = moved;
    }
}

void hg_map_clear(hg_map *map) {
    hg_free(map->slots);
    *map = (hg_map){0};
}

uint64_t hg_hash_text(const char *text) { return hg_hash(HG_HASH_SEED, text, strlen(text)); }

uint64_t hg_hash_name(const char *name) {
    uint64_t hash = HG_HASH_SEED;
    for (; *name; name++) hash = hg_hash_word(hash, (uint64_t)(*name >= 'A' && *name <= 'Z' ? *name + 32 : *name));
    return hash;
}
