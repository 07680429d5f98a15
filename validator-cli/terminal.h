/* What every command that runs in a terminal shares. */
#pragma once

#include "engine/base/error.h"

enum {
    EXIT_WRONG_CALL = 2
};

/* Once, before anything else. `program` is the name that --help shows. */
void terminal_start(const char *program);
/* From LC_ALL, LC_MESSAGES or LANG. */
Language terminal_language(void);
/* Prints the message and the hint on standard error. */
void terminal_print_error(const Error *error);
