#include "cli/common.h"
#include "io/drivers.h"

#include <signal.h>
#include <string.h>

int main(int argc, char **argv) {
    const char *word = argc > 1 ? argv[1] : "--help";
    if (strcmp(word, "--version") == 0) return printf("hearthglass %s\n", hg_version()) < 0;
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_help(NULL);
        return argc > 1 ? 0 : EXIT_BAD_INPUT;
    }
    hg_nearest nearest = {.wanted = word};
    const command *chosen = commands;
    for (; chosen->name && strcmp(chosen->name, word) != 0; chosen++) hg_nearest_offer(&nearest, chosen->name);
    if (!chosen->name) return fail_input(hg_nearest_fail(&nearest, "command"));

#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); /* So that a file size limit is an error to report, as a full disk is. */
#endif
    hg_add_software_driver();
    options given;
    int status = fail_input(options_parse(chosen, argc - 2, argv + 2, &given));
    if (status == 0 && given.help)
        print_help(chosen);
    else if (status == 0)
        status = chosen->run(&given);
    options_free(&given);
    return status;
}
