/* What sub-commands share that work on a server's database, with the options of `serve`. */
#pragma once

#include "backend/app/cli/subcommand.h"
#include "backend/app/parts.h"

/* Returns the exit status. */
int maintenance_run(const Subcommand *command, int argc, char **argv);

/* Fails if neither --db nor the data folder holds a database, where a server would make one. */
bool maintenance_require_data(const Server *server, Error *error);
/* Reaches that database, also beside a running server, so that work_run can be used. */
bool maintenance_connect(Server *server, Error *error);
