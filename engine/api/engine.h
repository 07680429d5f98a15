/* Decides what happens next in one instance. It has no I/O and no clock, so equal input gives
 * equal output. Everything that it returns lives in `arena`. */
#pragma once

#include "engine/state/changes.h"
#include "engine/state/command.h"
#include "engine/state/world.h"

#define DEFINITION_NOT_FOUND_CODE "definition_not_found", ERROR_NOT_FOUND
#define INSTANCE_NOT_FOUND_CODE "instance_not_found", ERROR_NOT_FOUND
extern const ErrorType TASK_NOT_FOUND;
extern const ErrorType INSTANCE_SUSPENDED;
extern const ErrorType WAIT_GONE;

/* An instance that waits for its COMMAND_START. The id must hold no hyphen. */
Instance *instance_new(Arena *arena, const char *id);

/* Carries out one command: changes `instance` in place and fills `changes`. After a failure the
 * instance is half changed, and must be thrown away. An ended instance may be given, so that a
 * late command learns what happened. The actor's right to a task, a cancel or a recall is checked
 * here; roles are the caller's concern. */
bool engine_decide(Arena *arena, const World *world, Instance *instance, const Command *command,
                   Changes *changes, Error *error);

/* Whether the command's actor may give it now. It looks at the kind, the actor and the task alone,
 * and changes nothing. */
bool engine_allows(Arena *arena, const World *world, Instance *instance, const Command *command);
/* The same, with the reason. */
bool engine_check(Arena *arena, const World *world, Instance *instance, const Command *command,
                  Error *error);

/* Whether the task is theirs: they are its assignee or, while it has none, a candidate. */
bool task_is_for(const Task *task, const Actor *actor);
