/* The engine's state as the API shows it. The server and the designer's trial run both use these.
 */
#pragma once

#include "engine/api/engine.h"
#include "engine/sight/redact.h"

/* Instance, for the root or a called instance (`process`, which may have just ended). `open_tasks`
 * are those of the whole document. It holds what `sight` shows. */
Json *view_instance(Arena *arena, const World *world, const Instance *instance,
                    const Execution *process, List open_tasks, Sight *sight, Error *error);
/* The `executions` of that: [{id, parentId, activityId, active}]. */
Json *view_executions(Arena *arena, const Instance *instance, const Execution *process,
                      List open_tasks);
/* What an execution sees, as an object. */
Json *view_variables(Arena *arena, const World *world, const Execution *execution, Error *error);

/* Task. A closed one also has its decision, who closed it, when and why. */
Json *view_task(Arena *arena, const char *instance_id, const Task *task);
/* Round. `tasks` are its closed tasks. */
Json *view_round(Arena *arena, const char *instance_id, const Round *round, List tasks);
/* An operation's `events`. */
Json *view_events(Arena *arena, const char *instance_id, List events);

/* The answer of GET /tasks/{id}/reject-targets. It changes nothing. An admin may ask about any
 * task. Fails as a reject would, if the task is closed or somebody else's. */
Json *view_reject_targets(Arena *arena, const World *world, Instance *instance, Number task,
                          const Actor *actor, Language language, Error *error);

/* What the actor may do now, as command_action names: ["approve", "add-signer", …]. For a closed
 * task that is at most "take-back". With no task (0), the actions on the request as a whole. */
Json *view_actions(Arena *arena, const World *world, Instance *instance, Number task,
                   const Actor *actor);

/* Who would be asked after `command` (a start or an approval, whose form may be half filled) if
 * all approved: {items: [{activityId, name, roundNo, people, groups, outcome, reason, changed}],
 * complete, stoppedBy}. An outcome is `asked`, `carried` or `skipped`; the reason says why a step
 * is skipped or asked again. It stops where it would go beyond `sight`. The instance must be
 * thrown away afterwards. */
Json *view_route(Arena *arena, const World *world, Instance *instance, const Command *command,
                 Sight *sight, Language language, Error *error);

/* What a job is given: its bf:body, its mapped inputs, or else all that its execution sees. */
Json *view_job_input(Arena *arena, const World *world, Instance *instance, Number wait,
                     Error *error);
