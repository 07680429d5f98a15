/* Walks over a model's flows, for the rules. Conditions are ignored. */
#pragma once

#include "engine/definition/model/model.h"

/* A breadth-first walk that meets each node once. */
typedef struct Walk Walk;

Walk *walk_new(Arena *arena);
/* Both do nothing with a node that the walk has seen. */
void walk_add(Walk *walk, const Node *node);
void walk_avoid(Walk *walk, const Node *node);
/* The targets of its flows, and its boundary events. */
void walk_add_successors(Walk *walk, const Node *node);
/* NULL at the end. */
const Node *walk_next(Walk *walk);
/* Follows successors until nothing is left. */
void walk_to_the_end(Walk *walk);
bool walk_has_seen(const Walk *walk, const Node *node);

/* The nearest parallel or inclusive join that all of a fork's branches reach, or NULL. */
const Node *fork_meeting_point(const Node *fork);
/* Only timers and signals start it, so its requests have no initiator and no business key. */
bool process_starts_by_itself(const Process *process);
