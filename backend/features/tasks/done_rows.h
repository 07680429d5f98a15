/* A row of Done by me shows the values that its decision was given for. */
#pragma once

#include "backend/features/requests/lists.h"

/* Where the data of a Listed has moved on, turns its `summary` back and marks what changed.
 * Each such request's trail is read once, and no other's at all. It also marks the approvals that
 * were taken back. */
bool done_rows_turn_back(Work *work, List rows, Error *error);
