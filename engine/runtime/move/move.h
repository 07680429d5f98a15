/* An admin's move: cancels tokens and puts new ones elsewhere, as one visit that consumes them. */
#pragma once

#include "engine/runtime/run/agenda.h"

#define MOVE_INVALID_CODE "move_invalid", ERROR_REFUSED

/* Carries out the command's `from` or `executions`, and `to`, in a root or called instance. */
void move_tokens(Run *run, Execution *process);

/* migrate.c: puts the root instance, with its tasks and waits, on the command's definition. */
void migrate_instance(Run *run);

/* move_request.c: what the command names. Both are empty on failure. */
List move_sources(Run *run, Execution *process);
List move_targets(Run *run, const Execution *process);

/* move_safety.c */
/* The join's flows that the moved tokens would have come by, and that no other token will. */
List move_flows_into(Run *run, const Execution *scope, List moved, const Node *join);
/* Fails with `move_unsafe` unless the scope's tokens, with those on the agenda, can all finish. */
void move_check_scope(Run *run, const Execution *scope);
