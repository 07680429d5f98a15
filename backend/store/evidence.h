/* What an operation's seal covers beside its record, so that the rows around the audit trail are as
 * hard to change unnoticed as the trail itself:
 *
 *     {"read": F, "wrote": {"state 1": F, "task 7": F, "round 5": F, "round-end 3": F},
 *      "locals": {name: {"value": …} or {"digest": …}}}
 *
 * Each F is the fingerprint of a stored text. `read` is that of the state which the operation
 * found. `locals` are the variables that its task saw other than the root instance's. */
#pragma once

#include "engine/state/instance.h"

#define ROW_STATE "state"
#define ROW_TASK "task"
#define ROW_ROUND "round"
#define ROW_ROUND_END "round-end"

/* `state` is NULL for a start. */
Json *evidence_new(Arena *arena, const char *state);
void evidence_note(Arena *arena, Json *evidence, const char *kind, Number number, const char *text);
/* `file` is {id, name, size, sha256}. */
void evidence_note_file(Arena *arena, Json *evidence, const Json *file);
/* Before the engine decides. */
void evidence_note_locals(Arena *arena, Json *evidence, const Instance *instance, const Task *task);

const char *fingerprint(Arena *arena, const char *text);
/* A key of `wrote`. */
const char *row_label(Arena *arena, const char *kind, Number number);
/* The key and the text of a row of hi_attachment. */
const char *file_label(Arena *arena, const char *id);
const char *file_text(Arena *arena, const Json *file);
/* The text of a ROW_ROUND_END. */
const char *round_end_text(Arena *arena, const char *decision, int64_t ended_at_ms);
