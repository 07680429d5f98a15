/* Tasks, rounds and events. */
#include "engine/api/view/view.h"

static void put_id(Arena *arena, Json *view, const char *key, const char *instance_id,
                   Number number) {
    json_put_string(arena, view, key, record_id(arena, instance_id, number));
}

static void put_handling(Arena *arena, Json *view, const char *instance_id, const Task *task) {
    if (task->paused_for) {
        json_put_bool(arena, view, "paused", true);
    }
    if (task->is_delegated) {
        json_put_bool(arena, view, "delegated", true);
        json_put_string(arena, view, "owner", task->owner);
    }
    if (task->added_to) {
        put_id(arena, view, "addedTo", instance_id, task->added_to);
        json_put_string(arena, view, "position", signer_position_name(task->position));
    }
    if (task->asked_again_for) {
        json_put_string(arena, view, "askedAgainFor", task->asked_again_for);
        json_put_strings(arena, view, "changedVariables", task->changed_variables);
    }
}

static void put_end(Arena *arena, Json *view, const char *instance_id, const Task *task) {
    json_put_string(arena, view, "decision", decision_name(task->decision));
    json_put_string(arena, view, "comment", task->comment);
    json_put_string(arena, view, "closedBy", task->closed_by);
    json_put_string(arena, view, "endReason", task->end_reason);
    json_put_integer(arena, view, "endedIn", task->ended_in);
    put_id(arena, view, "carriedFrom", instance_id, task->carried_from);
}

Json *view_task(Arena *arena, const char *instance_id, const Task *task) {
    Json *view = json_new_object(arena);
    put_id(arena, view, "id", instance_id, task->number);
    put_id(arena, view, "instanceId", instance_id, task->process);
    json_put_string(arena, view, "activityId", task->activity_id);
    json_put_string(arena, view, "name", task->name);
    json_put_string(arena, view, "assignee", task->assignee);
    json_put_strings(arena, view, "candidateUsers", task->candidate_users);
    json_put_strings(arena, view, "candidateGroups", task->candidate_groups);
    json_put_integer(arena, view, "roundNo", task->round_no);
    json_put_time(arena, view, "createdAt", task->created_at_ms);
    json_put_time(arena, view, "dueAt", task->due_at_ms);
    put_handling(arena, view, instance_id, task);
    if (task->decision != DECISION_OPEN) {
        put_end(arena, view, instance_id, task);
        json_put_time(arena, view, "endedAt", task->ended_at_ms);
    }
    return view;
}

static int in_order_of_closing(const void *left, const void *right) {
    return (*(Task *const *)left)->ended_in - (*(Task *const *)right)->ended_in;
}

static Json *view_opinion(Arena *arena, const char *instance_id, const Task *task) {
    Json *view = json_new_object(arena);
    put_id(arena, view, "taskId", instance_id, task->number);
    json_put_string(arena, view, "user", task->assignee);
    put_end(arena, view, instance_id, task);
    json_put_time(arena, view, "at", task->ended_at_ms);
    return view;
}

Json *view_round(Arena *arena, const char *instance_id, const Round *round, List tasks) {
    Json *view = json_new_object(arena);
    put_id(arena, view, "id", instance_id, round->number);
    put_id(arena, view, "instanceId", instance_id, round->process);
    json_put_string(arena, view, "activityId", round->activity_id);
    json_put_string(arena, view, "name", round->name);
    json_put_integer(arena, view, "roundNo", round->round_no);
    json_put_strings(arena, view, "participantSnapshot", round->snapshot);
    json_put_strings(arena, view, "added", round->added);
    json_put_strings(arena, view, "removed", round->removed);
    json_put_string(arena, view, "basis", round->basis);
    json_put(arena, view, "replacements",
             round->replacements ? json_copy(arena, round->replacements) : json_new_array(arena));
    put_id(arena, view, "sourceTaskId", instance_id, round->source_task);
    json_put_string(arena, view, "decision", decision_name(round->decision));
    json_put_integer(arena, view, "openedIn", round->opened_in);
    json_put_time(arena, view, "startedAt", round->started_at_ms);
    json_put_time(arena, view, "endedAt", round->ended_at_ms);

    /* Somebody whose task was cancelled gave no opinion. */
    Json *opinions = json_put(arena, view, "opinions", json_new_array(arena));
    Json *cancelled = json_put(arena, view, "cancelled", json_new_array(arena));
    tasks = list_copy(arena, tasks);
    list_sort(&tasks, in_order_of_closing);
    LIST_EACH (const Task, task, tasks) {
        json_append(arena, task->decision == DECISION_CANCELLED ? cancelled : opinions,
                    view_opinion(arena, instance_id, task));
    }
    return view;
}

Json *view_events(Arena *arena, const char *instance_id, List events) {
    Json *items = json_new_array(arena);
    LIST_EACH (const Event, event, events) {
        Json *item = json_append(arena, items, json_new_object(arena));
        json_put_string(arena, item, "type", event_type_name(event->type));
        json_put_string(arena, item, "activityId", event->activity_id);
        put_id(arena, item, "taskId", instance_id, event->task);
        json_put_string(arena, item, "reason", event->reason);
        if (event->user) {
            json_put_string(arena, item, "user", event->user);
        }
        if (event->process != ROOT_EXECUTION) {
            put_id(arena, item, "instanceId", instance_id, event->process);
        }
    }
    return items;
}
