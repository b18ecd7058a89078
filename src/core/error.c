#include "core/error.h"

#include "core/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char last_error[HG_MESSAGE_SIZE];

const char *hg_last_error(void) { return last_error; }

const char *hg_version(void) { return HG_VERSION; }

void hg_set_error(const char *format, ...) {
    char message[HG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(last_error, message, strlen(message) + 1);
}

void hg_log_add(hg_log *log, const char *format, ...) {
    if (!log || log->count == HG_LOG_CAPACITY) return;
    char message[HG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    for (uint32_t i = 0; i < log->count; i++)
        if (strcmp(log->messages[i], message) == 0) return;
    log->messages[log->count] = hg_duplicate_text(message);
    if (log->messages[log->count]) log->count++;
}

const char *hg_log_get(const hg_log *log, uint32_t index) { return index < log->count ? log->messages[index] : NULL; }

void hg_log_clear(hg_log *log) {
    while (log->count) hg_free(log->messages[--log->count]);
}
