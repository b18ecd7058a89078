/* Failing with a message, and keeping lists of distinct messages. */
#ifndef HG_CORE_ERROR_H
#define HG_CORE_ERROR_H

#include "hearthglass/base.h"

#ifdef __GNUC__
#define HG_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define HG_PRINTF(text, first)
#endif

#define HG_MESSAGE_SIZE 2048

/* Records the message for hg_last_error. Arguments may include hg_last_error() itself, to add context. */
HG_PRINTF(1, 2) void hg_set_error(const char *format, ...);
/* Yields `status`. Name the cause, then the remedy. */
#define hg_fail(status, ...) (hg_set_error(__VA_ARGS__), (status))
#define hg_fail_memory() hg_fail(HG_ERROR_MEMORY, "out of memory: close other programs, or use a smaller scene")
#define hg_fail_null(function) hg_fail(HG_ERROR_INVALID, "%s: a required argument is null", function)

/* Returns from the calling function unless the call gives HG_OK. */
#define HG_TRY(call)                                                                                                   \
    do {                                                                                                               \
        hg_status tried_ = (call);                                                                                     \
        if (tried_ != HG_OK) return tried_;                                                                            \
    } while (0)

#define HG_LOG_CAPACITY 64

/* Distinct messages, oldest first. Zeroed, it is empty; full, it ignores more. */
typedef struct hg_log {
    char *messages[HG_LOG_CAPACITY];
    uint32_t count;
} hg_log;

/* A message that is there already is dropped, so leave changing numbers out of one that may repeat. */
HG_PRINTF(2, 3) void hg_log_add(hg_log *log, const char *format, ...);
const char *hg_log_get(const hg_log *log, uint32_t index);
void hg_log_clear(hg_log *log);

#endif
