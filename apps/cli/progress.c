#include "cli/progress.h"

#include "cli/common.h"

#include <math.h>
#include <unistd.h>

#define BAR_WIDTH 28

progress progress_begin(const char *label, uint32_t done, uint32_t total, bool silent) {
    double now = wall_seconds();
    return (progress){label, done, total, now, now, silent, isatty(STDERR_FILENO)};
}

void progress_erase(const progress *bar) {
    if (bar->terminal && !bar->silent) fputs("\r\033[K", stderr);
}

void progress_show(progress *bar, uint32_t done) {
    double now = wall_seconds();
    if (bar->silent || done <= bar->first || (now - bar->shown < (bar->terminal ? 0.1 : 10) && done > bar->first + 1))
        return;
    bar->shown = now;
    long left = lround((now - bar->started) / (done - bar->first) * (bar->total - done));
    progress_erase(bar);
    fprintf(stderr, "%.24s [", bar->label);
    for (uint64_t i = 0; i < BAR_WIDTH; i++) fputc(i * bar->total < (uint64_t)done * BAR_WIDTH ? '#' : '.', stderr);
    fprintf(stderr, "] frame %u/%u, %ld:%02ld left%s", done, bar->total, left / 60, left % 60,
            bar->terminal ? "" : "\n");
}
