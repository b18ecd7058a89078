/* A progress bar with the time left, on standard error. Where that is not a terminal, a line every so often. */
#ifndef HG_CLI_PROGRESS_H
#define HG_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    const char *label;
    uint32_t first, total;
    double started, shown;
    bool silent, terminal;
} progress;

progress progress_begin(const char *label, uint32_t done, uint32_t total, bool silent);
void progress_show(progress *bar, uint32_t done);
/* Makes room for another message. */
void progress_erase(const progress *bar);

#endif
