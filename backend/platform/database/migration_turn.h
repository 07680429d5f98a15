/* Lets one server at a time change the schema of a Galera cluster. Its locks are local to a node,
 * and views that are made on two nodes at once can deadlock all of them. */
#pragma once

#include "backend/platform/database/connection.h"

/* The row of ge_migration that stands for the turn. */
#define MIGRATION_TURN "under way"

/* Waits until no other server has the turn, or until that one must have died. Returns the time at
 * which it was taken, or 0 after a failure. */
int64_t migration_turn_take(Connection *connection, Error *error);
/* Leaves the turn alone if it has lapsed and passed to another server. */
void migration_turn_give_back(Connection *connection, int64_t taken_at_ms);
