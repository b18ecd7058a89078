/* Work on another thread, with no more such threads at once than there are processors. */
#ifndef HG_GPU_BACKEND_NATIVE_WORKER_H
#define HG_GPU_BACKEND_NATIVE_WORKER_H

#include <stdbool.h>

#ifndef _WIN32
#include <pthread.h>
#endif

/* Zeroed, it is idle. It must not move while it works. */
typedef struct hg_worker {
    void (*work)(void *context);
    void *context;
#ifndef _WIN32
    pthread_t thread;
#endif
} hg_worker;

/* Waits for a processor to come free. False if there is no thread to be had, as on Windows: the work is not done. */
bool hg_worker_start(hg_worker *worker, void (*work)(void *context), void *context);
void hg_worker_join(hg_worker *worker);

#endif
