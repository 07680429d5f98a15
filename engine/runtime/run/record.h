/* The one way in which a request's data is written, so that its record is always computed. */
#pragma once

#include "engine/definition/form/write.h"
#include "engine/runtime/run/variables.h"

/* Completes `write` with the site's record, variables and person. The site's `extra` counts as
 * stored. */
Write record_write_at(Run *run, Site site, Write write);
/* Each variable updates the nearest one of its name, or else is made on the process. */
void record_write(Run *run, Execution *execution, Write write);
/* What comes from outside, and from no step's person: its values must meet their fields' rules.
 * `variables` may be NULL. */
void record_receive(Run *run, Execution *execution, const Json *variables);
/* The first values of a process, which is to begin at `start`. */
void record_open(Run *run, Execution *process, const Node *start, Write write);

/* The initiator's variable and the data objects. `start` may be NULL. */
Json *variables_at_start(Arena *arena, const Process *process, const Node *start,
                         const char *initiator);
/* Of a step, those that are not its process's. */
List variables_local_names(Arena *arena, const Execution *execution);
/* What applicant() gives for somebody now, in that department or else their main one. NULL for
 * nobody. */
Json *applicant_describe(Arena *arena, const Directory *directory, const char *user,
                         const char *department);
