/* What sub-commands share that work on a server's database, with the options of `serve`. */
#pragma once

#include "backend/app/cli/subcommand.h"
#include "backend/app/parts.h"

typedef struct Maintenance {
    const char *usage; /* the arguments, and what the command does */
    size_t arguments_min;
    size_t arguments_max;
    /* The server has its options, and is closed afterwards. */
    bool (*work)(Server *server, List arguments, Error *error);
} Maintenance;

/* Returns the exit status. */
int maintenance_run(const Maintenance *maintenance, int argc, char **argv);

/* Fails if neither --db nor the data folder holds a database, where a server would make one. */
bool maintenance_require_data(const Server *server, Error *error);
/* Reaches that database, also beside a running server, so that work_run can be used. */
bool maintenance_connect(Server *server, Error *error);
