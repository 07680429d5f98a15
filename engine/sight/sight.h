/* What one person may see of one request, from the ways in which they take part in it.
 *
 * - A step shows its own process, and the processes that this calls. It does not show its caller.
 * - It hides what it lists in bf:hidden, in its own version and in each that the request has moved
 *   to since. It also hides what the models make from that, and its source on the far side of a
 *   call.
 * - In each process the person's nearest steps count. What one of those shows is shown.
 * - A copy lends the steps of its sender. It counts only where no step of the reader's own does,
 *   and lifts nothing that those hide.
 *
 * A NULL Sight sees everything. */
#pragma once

#include "engine/state/instance.h"

/* One way into a request: its start, a task or a copy. */
typedef struct Involvement {
    Number process;
    const Definition *definition;
    const char *activity_id; /* NULL in a copy from somebody who sees everything */
    List hidden;             /* beyond what the step hides */
    bool is_copy;
} Involvement;

typedef struct Sight Sight;

/* It shows nothing, until it is told the following. `user` may be NULL. */
Sight *sight_new(Arena *arena, const char *user);
/* Running or ended, callers first. The root's `caller` is 0. One that is known is passed over. */
void sight_add_process(Sight *sight, Number process, Number caller, const Definition *definition);
/* The same for the processes among `executions`. It takes a NULL Sight. */
void sight_add_processes(Sight *sight, List executions);
/* A version that the request has left, and the `mapping` of that move. Oldest first. */
void sight_add_move(Sight *sight, const Definition *from, const Json *mapping);
void sight_add_involvement(Sight *sight, Involvement involvement);

bool sight_shows(Sight *sight, Number process);
/* The variables that are hidden in a process which it shows, and the columns, as `lines.cost`.
 * A variable with hidden columns counts as shown: pass its value through value_as_seen. */
List sight_hidden(Sight *sight, Number process);
/* The same on the page of an open step, which also hides all that the step itself does. */
List sight_hidden_at(Sight *sight, const Execution *step);
bool sight_shows_variable(Sight *sight, Number process, const char *name);
/* Whether a variable is hidden, or a process is not shown. */
bool sight_hides_anything(Sight *sight);
/* Whether it shows the files that were attached to a process. A call that passes on all variables
 * passes on the files too. */
bool sight_shows_files(Sight *sight, Number process);
/* The outermost process that it shows. */
Number sight_entry(Sight *sight);
/* Of Involvement: what a copy from this person gives its reader. Not for a NULL Sight. */
List sight_lent(Sight *sight);
/* The nearest process around `execution` that the Sight has been told of. */
Number sight_known_process(Sight *sight, const Execution *execution);
