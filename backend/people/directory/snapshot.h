/* What stands behind a Directory. Private to this folder. */
#pragma once

#include "backend/people/directory/directory.h"

/* Announced by a change that id_change does not describe. */
#define SUBJECT_DIRECTORY "directory"

typedef struct Snapshot {
    GHashTable *people;
    GHashTable *groups; /* to a List of user ids, in order */
    GHashTable *departments;
    const struct Snapshot *base; /* has whatever these tables lack; may be NULL */
} Snapshot;

Snapshot *snapshot_new(Arena *arena, const Snapshot *base);
Directory snapshot_directory(const Snapshot *snapshot);
/* Puts a person in place of the base's, also in their groups and their department. */
void snapshot_replace_person(Arena *arena, Snapshot *snapshot, const Person *person);
