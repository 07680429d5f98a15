/* A sub-command of `backflow`. main.c lists them. */
#pragma once

#include "backend/platform/server/server.h"
#include "validator-cli/terminal.h"

typedef struct Subcommand {
    const char *name;
    Text summary; /* one line, for `backflow --help` */
    /* argv[0] is the sub-command's name. Returns the exit status. NULL is maintenance_run. */
    int (*run)(int argc, char **argv);
    /* The rest are for maintenance_run. */
    const char *usage; /* the arguments, and what the command does */
    size_t arguments_min;
    size_t arguments_max;
    /* The server has its options, and is closed afterwards. */
    bool (*work)(Server *server, List arguments, Error *error);
} Subcommand;
