/* The data that each person had before them when they decided, replayed from the audit trail. */
#pragma once

#include "backend/features/audit/dossier.h"

typedef struct SeenData {
    /* [{variables, largeVariables: {name: digest}, attachments: [id]}]. Those who saw the same
     * share one. */
    Json *versions;
    Json *values;        /* the large ones, by digest */
    GHashTable *by_task; /* an index into `versions`, as Json, by the task's id */
} SeenData;

/* Tasks that passed by themselves or were cancelled get no entry. */
bool seen_data_replay(const Dossier *dossier, List closed_tasks, SeenData *seen, Error *error);
