/* One client of the fault run, for one thread. */
#pragma once

#include "tests/backend/platform/faults/workload.h"

typedef struct Clerk {
    Arena *arena; /* for what it remembers */
    Client *client;
    Site *const *sites;
    Counts *counts;
    GRand *random;
    int number;
    atomic_bool gives_up;
    int command_count;
    List acknowledged; /* keys */
    List surprises;
} Clerk;

Clerk *clerk_new(Site *const sites[SERVER_COUNT], Counts *counts, int number, guint32 seed);

/* Answers live in `arena`. Both try the servers until one gives an answer other than 503. */
const Json *clerk_get(Clerk *clerk, Arena *arena, const char *user, const char *path);
/* `members` are those of the body beside its comment, each followed by a comma. NULL if the command
 * was refused. */
const Json *clerk_post(Clerk *clerk, Arena *arena, const char *user, const char *path,
                       const char *members);
void clerk_attach(Clerk *clerk, Arena *arena, const char *user, const char *instance_path);
