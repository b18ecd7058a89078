#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */
#include "gpu/backend_native_trap.h"

static _Thread_local bool sprung;

bool hg_trap_sprung(void) { return sprung; }

#ifdef _WIN32

bool hg_trap(void (*call)(void *context), void *context) {
    call(context);
    return true;
}

#else

#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <unistd.h>

static _Thread_local sigjmp_buf *way_out;
static struct sigaction hosts;
static atomic_bool installed;

static void on_abort(int number, siginfo_t *info, void *machine) {
    /* One that another process sends is meant. */
    if (way_out && info->si_pid == getpid()) siglongjmp(*way_out, 1);
    if (hosts.sa_handler == SIG_IGN) return;
    if (hosts.sa_handler == SIG_DFL || hosts.sa_flags & SA_RESETHAND) signal(number, SIG_DFL);
    if (hosts.sa_handler == SIG_DFL)
        raise(number);
    else if (hosts.sa_flags & SA_SIGINFO)
        hosts.sa_sigaction(number, info, machine);
    else
        hosts.sa_handler(number);
}

/* The signal is left unblocked, so jumping out has no mask to restore, and a trap costs no system call. */
static void install(void) {
    struct sigaction ours = {.sa_sigaction = on_abort, .sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK};
    sigemptyset(&ours.sa_mask);
    sigaction(SIGABRT, &ours, &hosts);
}

/* A host may unload the library. */
__attribute__((destructor)) static void uninstall(void) {
    struct sigaction now;
    if (sigaction(SIGABRT, NULL, &now) == 0 && now.sa_sigaction == on_abort) sigaction(SIGABRT, &hosts, NULL);
}

bool hg_trap(void (*call)(void *context), void *context) {
    if (!atomic_exchange(&installed, true)) install();
    sigjmp_buf here;
    if (sigsetjmp(here, 0)) {
        way_out = NULL;
        sprung = true;
        return false;
    }
    way_out = &here;
    call(context);
    way_out = NULL;
    return true;
}

#endif
