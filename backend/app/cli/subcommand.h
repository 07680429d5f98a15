/* A sub-command of `backflow`. main.c lists them. */
#pragma once

#include "engine/base/base.h"

enum {
    EXIT_WRONG_CALL = 2
};

typedef struct Subcommand {
    const char *name;
    Text summary; /* one line, for `backflow --help` */
    /* argv[0] is the sub-command's name. Returns the exit status. */
    int (*run)(int argc, char **argv);
} Subcommand;

/* From LC_ALL, LC_MESSAGES or LANG. */
Language terminal_language(void);
/* Prints the message and the hint on standard error. */
void terminal_print_error(const Error *error);
