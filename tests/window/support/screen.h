/* An X server of the test's own, and programs run on it. */
#ifndef HG_TEST_SCREEN_H
#define HG_TEST_SCREEN_H

#include "support/test.h"

#include <sys/types.h>

#define PATIENCE 1200 /* Tenths of a second. */

/* `size` is as "560x400". It lasts until the program ends. Skips the test where Xvfb or xdotool is absent. */
void screen_open(const char *size);
/* Starts a program in the temporary folder. */
pid_t screen_start(char *const *words);
/* Waits for it, and gives its exit status. */
int screen_finish(pid_t child);
/* Words are separated by spaces. */
HG_PRINTF(1, 2) int xdotool(const char *format, ...);

#endif
