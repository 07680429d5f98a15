/* Who may start a process, and for whom, from its model or from the note of that in re_definition.
 */
#pragma once

#include "backend/platform/server/caller.h"
#include "engine/state/world.h"

typedef struct Starters {
    List users;
    List groups;
    List departments;
} Starters;

/* In whose name a request is made, and for which of their departments. */
typedef struct Filing {
    const char *applicant;
    const char *department; /* NULL for somebody in none */
} Filing;

/* Whether a person can start it at all, and not only a timer, a message or a signal. */
bool process_starts_by_hand(const Process *process);
Starters process_starters(const Process *process);
/* Of Filing: the caller's own, and then those of the people for whom they may file. It is the
 * applicant who must be among the starters. */
List starters_filings(Arena *arena, const Directory *directory, const Caller *caller,
                      Starters starters);

/* For the column `starters`. */
const char *starters_note(Arena *arena, const Process *process);
/* Whether the caller may start it by hand, for anybody. */
bool starters_note_includes(Arena *arena, const Directory *directory, const char *note,
                            const Caller *caller);
