/* What each kind of node does. User tasks have a folder of their own: approval/. */
#pragma once

#include "engine/runtime/run/agenda.h"

/* joins.c */
bool node_is_join(const Node *node);
void join_arrive(Run *run, const Arrival *arrival);
/* Puts a token at a join, without asking whether the join can fire. */
Execution *join_hold(Run *run, Execution *scope, const Node *join, Input input, Number number);
/* Fires one inclusive join that need wait no longer. False if there is none. */
bool inclusive_joins_fire(Run *run);

/* scopes.c */
/* `parent` is the call activity, or NULL for the root. */
Execution *process_open(Run *run, Execution *parent, const Definition *definition);
/* Gives a process or sub-process its data objects, and arms its event sub-processes. */
void scope_prepare(Run *run, Execution *scope);
void scope_arm(Run *run, Execution *scope);
void scope_start_at(Run *run, Execution *scope, const Node *start_event);
void sub_process_start(Run *run, Execution *execution);
/* Cancels all that runs in a scope, but not its own boundary events. */
void scope_clear(Run *run, Execution *scope, Cause cause);
/* Finishes every scope and group that has nothing left to do. False if there is none. */
bool scopes_complete(Run *run);
/* Ends the whole request at once. */
void instance_end(Run *run, Status status, Cause cause);
/* Ends it as refused (拒绝), at a step where people are asked. */
void instance_refuse(Run *run, const Execution *step);

/* call_activity.c */
void call_activity_start(Run *run, Execution *execution);
void call_activity_return(Run *run, Execution *called);

/* multi_instance.c */
/* The elements of a multi-instance node, as an array; nulls where it has only a cardinality. */
const Json *group_elements(Run *run, Execution *group);
/* The element and index variables of one of them. `seat` counts from 1. */
Json *group_element_variables(Run *run, const Node *node, const Json *element, int seat);
bool group_size_is_allowed(Run *run, const Node *node, size_t size);
void group_start(Run *run, Execution *group);
void group_count_element(Run *run, Execution *group, int seat);
/* Starts the next elements, or finishes the group. False if it has to wait. */
bool group_advance(Run *run, Execution *group);

/* events.c */
void start_event_start(Run *run, Execution *execution);
void end_event_start(Run *run, Execution *execution);
void end_event_note_outcome(Execution *process, const Node *end_event);
void throw_event_start(Run *run, Execution *execution);
/* Gives a BPMN error to the nearest event that catches it. */
void error_throw(Run *run, Execution *thrower, const char *code);

/* conditions.c: fires one conditional event whose condition has come true. False if none has. */
bool conditions_fire(Run *run);

/* triggers.c */
/* Of the message or signal that the execution's node sends or waits for. */
const char *trigger_name(Run *run, Execution *execution);
/* The escalation that `thrower` raises has reached the listener. */
void trigger_escalate(Run *run, Execution *listener, const Execution *thrower);
/* Makes the execution wait for its node's timer, message, signal or condition. */
void trigger_wait(Run *run, Execution *execution);
/* What a message is matched by, or sent with. NULL where there is no such key. */
const char *trigger_correlation_key(Run *run, const Execution *execution);
/* Renews each subscription to a message whose key is a variable that has changed. */
void subscriptions_follow_variables(Run *run);
/* Gives `parent` a listener for each of the events. */
void listeners_arm(Run *run, Execution *parent, List events);
void event_gateway_start(Run *run, Execution *execution);
/* What the execution waited for has happened. `wait` is NULL for an error or a trigger by hand. */
void trigger_fire(Run *run, Execution *execution, const Wait *wait, const Json *variables);
/* When a timer is next due, or 0. `last` is the wait that has just fired, or NULL. */
int64_t timer_due(Run *run, Site site, TimerKind kind, const Expression *timer, const Wait *last);

/* service_task.c */
void service_task_start(Run *run, Execution *execution);
void service_task_complete(Run *run, Execution *execution, const Json *result);
/* What a job is given: its mapped inputs, or else all that its execution sees. */
Json *service_task_input(Run *run, Execution *execution);
