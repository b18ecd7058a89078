#include "gpu/backend_native_worker.h"

#ifdef _WIN32

bool hg_worker_start(hg_worker *worker, void (*work)(void *context), void *context) {
    (void)worker, (void)work, (void)context;
    return false;
}

void hg_worker_join(hg_worker *worker) { (void)worker; }

#else

#include <unistd.h>

/* Shader compilers recurse deeply, and some systems give a thread half a megabyte. */
#define STACK_BYTES (8u << 20)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t freed = PTHREAD_COND_INITIALIZER;
static long working;

static void take_processor(void) {
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    pthread_mutex_lock(&lock);
    while (working && working >= processors) pthread_cond_wait(&freed, &lock);
    working++;
    pthread_mutex_unlock(&lock);
}

static void free_processor(void) {
    pthread_mutex_lock(&lock);
    working--;
    pthread_cond_signal(&freed);
    pthread_mutex_unlock(&lock);
}

static void *run(void *context) {
    const hg_worker *worker = context;
    worker->work(worker->context);
    free_processor();
    return NULL;
}

bool hg_worker_start(hg_worker *worker, void (*work)(void *context), void *context) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    take_processor();
    *worker = (hg_worker){.work = work, .context = context};
    bool started = pthread_create(&worker->thread, &attributes, run, worker) == 0;
    pthread_attr_destroy(&attributes);
    if (started) return true;
    worker->work = NULL;
    free_processor();
    return false;
}

void hg_worker_join(hg_worker *worker) {
    if (worker->work) pthread_join(worker->thread, NULL);
    worker->work = NULL;
}

#endif
