/* The data that each person had before them when they decided, replayed from the audit trail. */
#pragma once

#include "backend/features/audit/dossier.h"
#include "backend/platform/support/spool.h"

/* A person's decision on a task. */
typedef struct Decided {
    int ended_in;
    Number process;
    const Node *step;
    Json *saw; /* the replay sets it: an index into `data` */
} Decided;

/* Writes two members of a pack, each followed by a comma:
 * - `values`: the large ones, by digest;
 * - `data`: [{variables, largeVariables: {name: digest}, attachments: [id]}]. Those who saw the
 * same share one. `decisions` has a Decided by each task's id. */
bool seen_data_write(const Dossier *dossier, GHashTable *decisions, Spool *pack, Error *error);
