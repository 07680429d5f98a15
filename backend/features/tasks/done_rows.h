/* A row of Done by me shows the values that its decision was given for. */
#pragma once

#include "backend/http/request.h"
#include "engine/sight/sight.h"

typedef struct ListedTask {
    int64_t instance_id;
    const Task *task;
    Json *item; /* its TaskRow */
    Sight *sight;
} ListedTask;

/* Where the data of a ListedTask has moved on, turns its `summary` back and marks what changed.
 * Each such request's trail is read once, and no other's at all. It also marks the approvals that
 * were taken back. */
bool done_rows_turn_back(Request *request, List rows, Error *error);
