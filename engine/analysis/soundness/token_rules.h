/* What the engine may do at a node, whatever the data is. Each nested scope counts as one step. */
#pragma once

#include "engine/analysis/soundness/soundness.h"

/* A node leaves by one LEAVE_ALONE flow, or by all its LEAVE_ALWAYS flows with any choice of its
 * LEAVE_OPTIONAL ones. It takes at least one. */
typedef enum LeaveMode {
    LEAVE_ALONE,
    LEAVE_ALWAYS,
    LEAVE_OPTIONAL,
    LEAVE_NEVER,
    LEAVE_ASIDE, /* a non-interrupting event: the host keeps its token */
} LeaveMode;

/* One for each of its outgoing flows. */
const LeaveMode *node_leave_modes(Arena *arena, const Node *node);
/* An end event that no token of its scope outlives, such as a terminate or error end. */
bool node_ends_scope(const Node *node);
/* Its start events or, in a drawing that has none, the nodes that no flow enters. */
List scope_entries(Arena *arena, const Scope *scope);
/* Its entries, and the event sub-processes from whose boundary events a path leads into it. */
List scope_beginnings(Arena *arena, const Scope *scope, bool with_side_paths);
/* The targets of its flows, and its boundary events. */
List node_successors(Arena *arena, const Node *node);
/* The sources of its flows, or its host. */
List node_predecessors(Arena *arena, const Node *node);
/* By index, the nodes to which a path leads from `from`, those included. */
bool *nodes_reached(Arena *arena, const Scope *scope, List from, bool follows_side_paths);
/* By index, the nodes to which a path leads from `from` that does not enter `avoided`. */
const bool *nodes_reached_avoiding(Arena *arena, List from, const Node *avoided);
/* Whether an event can end the scope wherever its tokens are. */
bool scope_can_be_interrupted(const Scope *scope);
