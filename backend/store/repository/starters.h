/* Who may start a process, from its model or from the note of that in re_definition. */
#pragma once

#include "backend/platform/server/caller.h"
#include "engine/definition/model/model.h"

/* Whether a person can start it at all, and not only a timer, a message or a signal. */
bool process_starts_by_hand(const Process *process);
bool starters_include(const Caller *caller, List users, List groups);

/* For the column `starters`. */
const char *starters_note(Arena *arena, const Process *process);
/* Whether the caller may start it by hand. */
bool starters_note_includes(Arena *arena, const char *note, const Caller *caller);
