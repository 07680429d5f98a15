/* The engine with its records in memory, for the designer's trial run and for tests. It stores
 * documents as a database would, so a command that fails changes nothing. One instance each. */
#pragma once

#include "engine/api/engine.h"

typedef struct Sandbox {
    Arena *arena;       /* holds it, and all that it returns */
    World world;        /* set `now_ms` as time passes; the catalog and directory may be replaced */
    Instance *instance; /* as of the last command that succeeded; NULL before the start */
    Changes changes;    /* of that command */

    List definitions;
    List people;       /* of Person: add to these to fill the directory */
    List empty_groups; /* ids */
    List departments;  /* of Department */
    const char *document;
    GTree *tasks; /* documents by number */
    GTree *rounds;
    GHashTable *round_ends;
    GHashTable *large_values;
    List trail;
    GHashTable *leases; /* add to it to hold a job: until when (an int64_t *), by its number */
} Sandbox;

Sandbox *sandbox_new(Arena *arena, int64_t now_ms);
/* Makes it the latest version of its key. */
const Definition *sandbox_publish(Sandbox *sandbox, const Process *process, bool is_sound);
bool sandbox_run(Sandbox *sandbox, const Command *command, Error *error);
/* A copy of the instance as it is stored, for a view that may change it. */
Instance *sandbox_load(Sandbox *sandbox, Error *error);

/* Copies, by number. */
List sandbox_open_tasks(Sandbox *sandbox);
List sandbox_rounds(Sandbox *sandbox);
List sandbox_round_tasks(Sandbox *sandbox, Number round);
/* Of Wait. */
List sandbox_waits(Sandbox *sandbox);
/* That person, with their groups from the directory. */
Actor sandbox_actor(const Sandbox *sandbox, const char *user);
