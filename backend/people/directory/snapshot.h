/* What stands behind a Directory. Private to this folder. */
#pragma once

#include "backend/people/directory/directory.h"

/* Announced by a change that id_change does not describe. */
#define SUBJECT_DIRECTORY "directory"

/* A key with no value hides the base's. */
typedef struct Snapshot {
    GHashTable *people;
    GHashTable *groups; /* to a List of user ids, in order */
    GHashTable *departments;
    const struct Snapshot *base; /* has whatever these tables lack; may be NULL */
} Snapshot;

Snapshot *snapshot_new(Arena *arena, const Snapshot *base);
Directory snapshot_directory(const Snapshot *snapshot);
/* These two come before people are replaced, and keep the members that the base has. */
void snapshot_add_group(Arena *arena, Snapshot *snapshot, const char *id);
void snapshot_replace_department(Arena *arena, Snapshot *snapshot, Department *department);
/* Puts a person in place of the base's, also in their groups and their department. */
void snapshot_replace_person(Arena *arena, Snapshot *snapshot, const Person *person);
