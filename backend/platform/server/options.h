/* The settings of `backflow serve`. Each is an option and a BACKFLOW_… variable: see options.c. */
#pragma once

#include "engine/base/base.h"

typedef struct Options {
    const char *listen;
    const char *data; /* the folder; with --db it may not exist yet */
    const char *db;   /* NULL for the private MariaDB */
    bool demo;
    const char *config; /* a key file with the settings of brokers, mail and the like; or NULL */
    const char *public_url; /* as browsers reach the server; NULL when not set */
    const char *time_zone;  /* NULL is UTC */
    int threads;
    int connections;
    int memory; /* in MiB */
    const char *log_level;
    const char *log_format;
    const char *trusted_proxy;   /* addresses or networks, with commas between */
    const char *user_header;     /* the header in which that proxy names the user */
    const char *tenant_networks; /* private ones that are open to every tenant, in the same form */
} Options;

/* Reads the environment, then the arguments after the sub-command. Prints and exits on --help.
 * `arguments` gets those that are no options; if it is NULL, they are refused. */
bool options_read(Arena *arena, int argc, char **argv, const char *usage, Options *options,
                  List *arguments, Error *error);
