/* wgpu-native 27 answers a lost device with a Rust panic wherever webgpu.h gives it no way to report one: in
 * submitting, polling, presenting and releasing. At the C boundary that panic becomes an abort. By then the failed call
 * has returned its locks, so the abort can be caught. tests/gpu/loss.c reproduces it. */
#ifndef HG_GPU_BACKEND_NATIVE_TRAP_H
#define HG_GPU_BACKEND_NATIVE_TRAP_H

#include <stdbool.h>

/* False if `call` aborted. Aborts anywhere else go to whatever handled them before. Windows allows no such trap. */
bool hg_trap(void (*call)(void *context), void *context);
/* Whether that has happened on this thread. Rust then takes it to be panicking for good, and wgpu-native frees what is
 * released only with its instance, or when it is destroyed outright. */
bool hg_trap_sprung(void);

#endif
