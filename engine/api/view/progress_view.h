/* How far a request has come, what lies ahead of it, and the steps of its model. */
#pragma once

#include "engine/api/engine.h"
#include "engine/sight/sight.h"

/* The ids of the nodes that `process` has passed, without those that a reject has undone. */
Json *view_passed(Arena *arena, const World *world, Instance *instance, Number process,
                  Error *error);

/* The ids of its steps that have a handler, but no finished run left for that to undo. */
List view_without_effect(Arena *arena, const Instance *instance, const Process *model,
                         Number process);

/* As view_route, for the steps that follow the open ones. The instance must be thrown away. */
Json *view_route_ahead(Arena *arena, const World *world, Instance *instance, Sight *sight,
                       Language language, Error *error);

/* Every node of a process: [{id, name, type}]. */
Json *view_activities(Arena *arena, const Process *process);

/* The steps whose approvers the initiator picks: [{activityId, name, multiple, people}]. `chosen`
 * is an instance's picks so far, or NULL. */
Json *view_choices(Arena *arena, const Process *process, const Json *chosen);
/* The names of the handlers that would run, in their order. `kind` is that of a recall, of a
 * take-back of `approval`, or of a cancellation, which undoes the same as a refusal or voiding. */
Json *view_handlers(Arena *arena, const World *world, Instance *instance, CommandKind kind,
                    const Task *approval, Sight *sight, Error *error);
