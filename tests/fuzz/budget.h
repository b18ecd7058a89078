/* An allowance of memory for one input. It bounds the work of shapes and patterns, and makes allocations fail at
 * points that the input chooses. */
#ifndef HG_FUZZ_BUDGET_H
#define HG_FUZZ_BUDGET_H

#include "hearthglass/hearthglass.h"

#include <stdlib.h>

static size_t budget_left;

static void *budget_allocator(void *context, void *memory, size_t size) {
    (void)context;
    if (size > budget_left) return NULL;
    budget_left -= size;
    if (size) return realloc(memory, size);
    free(memory);
    return NULL;
}

static inline void budget_set(size_t bytes) {
    budget_left = bytes;
    hg_set_allocator(budget_allocator, NULL);
}

#endif
