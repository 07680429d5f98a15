/* The people, departments or groups of a roster: those that exist, with the file's laid over them.
 * A file may refer to one by its id or by its name, in any letter case. */
#pragma once

#include "backend/people/directory/organisation.h"

typedef struct Entry {
    const char *id;
    const void *before; /* the User or Department as it is stored; NULL for a new one */
    void *after;        /* as it will be; NULL while the file leaves it alone */
    const char *above;  /* the manager or the parent */
    int row;            /* that changes it; 0 for none */
    int walk;           /* for register_find_cycle */
} Entry;

typedef struct Register {
    Arena *arena;
    const ErrorType *unknown;
    GHashTable *by_id;
    GHashTable *by_name;
    List changed; /* of Entry, in the order of the file */
    int walk_count;
} Register;

/* `unknown` is the error for a reference that finds nothing. */
Register register_new(Arena *arena, const ErrorType *unknown);
Entry *register_add(Register *entries, const char *id);
/* By its exact id. NULL gives NULL. */
Entry *register_get(const Register *entries, const char *id);
/* Lets `name`, which may be NULL, refer to the entry. */
void register_name(Register *entries, const char *name, Entry *entry);
/* By its exact id, or else by a name that only one has. */
Entry *register_find(const Register *entries, const char *reference, Error *error);

/* The ids that lead from an entry above this one back to itself, if there is such a circle that no
 * earlier call has found. All calls together visit each entry once. */
List register_find_cycle(Register *entries, Entry *entry);
