#include "backend/delivery/outbox/events.h"

#include "engine/api/view/view.h"
#include "engine/state/amendment.h"

static const char *const TYPE_OF_EVENT[EVENT_TYPE_COUNT] = {
    [EVENT_PROCESS_STARTED] = "instance.started",
    [EVENT_PROCESS_ENDED] = "instance.ended",
    [EVENT_PROCESS_SUSPENDED] = "instance.suspended",
    [EVENT_PROCESS_RESUMED] = "instance.resumed",
    [EVENT_PROCESS_VOIDED] = "instance.voided",
    [EVENT_COPIED] = "instance.copied",
    [EVENT_TASK_CREATED] = "task.created",
    [EVENT_TASK_ASSIGNED] = "task.assigned",
    [EVENT_TASK_REMINDED] = "task.reminded",
    [EVENT_TASK_COMPLETED] = "task.completed",
    [EVENT_TASK_CANCELLED] = "task.cancelled",
};

static const char *const TYPE_OF_COMMAND[COMMAND_KIND_COUNT] = {
    [COMMAND_RECALL] = "instance.recalled",
    [COMMAND_TAKE_BACK] = "instance.taken-back",
    [COMMAND_MOVE] = "instance.moved",
};

/* A called instance that has just ended is no longer in the tree. */
static const Execution *find_process(const Operation *operation, Number number) {
    const Instance *instance = operation->stored->instance;
    if (number <= ROOT_EXECUTION) {
        return instance->root;
    }
    LIST_EACH (const Execution, process, operation->changes.processes) {
        if (process->number == number) {
            return process;
        }
    }
    const Execution *running = instance_find_execution(instance, number);
    return running ? running : instance->root;
}

static Json *describe_process(Arena *arena, const Instance *instance, const Execution *process) {
    const ProcessState *state = process->process_state;
    const Process *model = process->definition->process;
    Json *described =
        params_to_json(arena, PARAMS("id", instance_id_of(arena, instance, process->number),
                                     "rootId", instance->id, "key", model->key, "processName",
                                     model->name, "name", state->name, "businessKey",
                                     state->business_key, "initiator", instance->initiator,
                                     "status", status_name(instance_status(instance, process)),
                                     "endActivityId", state->end_activity_id));
    if (instance->amends && !process->parent) {
        json_put(arena, described, "amends", amendment_link(arena, instance->amends));
    }
    if (instance->amendment && !process->parent) {
        json_put_copy(arena, described, "amendment", instance->amendment);
    }
    json_put_integer(arena, described, "version", process->definition->version);
    return described;
}

Json *event_content(Arena *arena, const Operation *operation, Number process) {
    Json *content = json_new_object(arena);
    for (const char *const *key = PARAMS("at", "seq", "action", "actor"); *key; key++) {
        json_put_copy(arena, content, *key, json_get(operation->record, *key));
    }
    json_put_string(arena, content, "comment", quote_shortened(arena, operation->command.comment));
    json_put_string(arena, content, "correlationId",
                    json_get_string(operation->command.details, "correlationId"));
    json_put(
        arena, content, "instance",
        describe_process(arena, operation->stored->instance, find_process(operation, process)));
    return content;
}

GHashTable *changed_tasks(Arena *arena, const Operation *operation) {
    GHashTable *changed = arena_pointer_map(arena);
    LIST_EACH (Task, task, operation->changes.tasks) {
        g_hash_table_insert(changed, NUMBER_KEY(task->number), task);
    }
    return changed;
}

const Task *event_task(const Operation *operation, GHashTable *changed, const Event *event,
                       Error *error) {
    const Task *task = g_hash_table_lookup(changed, NUMBER_KEY(event->task));
    return task ? task : stored_instance_task(operation->stored, event->task, error);
}

bool operation_has_rejected(const Operation *operation) {
    return !TYPE_OF_COMMAND[operation->command.kind] &&
           json_first(json_get(operation->changes.details, "targets"));
}

static void put_whole_comment(Arena *arena, Json *content, const Operation *operation) {
    json_remove(content, "comment");
    json_put_string(arena, content, "comment", operation->command.comment);
}

/* As against the many tasks and called instances that one command may open or close. */
static bool is_about_what_was_acted_on(const Operation *operation, const Event *event,
                                       const char *type) {
    if (g_str_has_prefix(type, "instance.")) {
        return event->process <= ROOT_EXECUTION;
    }
    return event->task && event->task == operation->command.task;
}

static void post_move_back(const Posting *posting, const Operation *operation) {
    const char *type = operation_has_rejected(operation) ? "instance.rejected"
                                                         : TYPE_OF_COMMAND[operation->command.kind];
    if (type && posting_wants(posting, type)) {
        Arena *arena = posting->arena;
        Json *content = event_content(arena, operation, ROOT_EXECUTION);
        put_whole_comment(arena, content, operation);
        json_put_copy(arena, content, "taskId", json_get(operation->record, "taskId"));
        json_put_copy(arena, content, "details", operation->changes.details);
        posting_add(posting, type, content);
    }
}

bool post_events(const Posting *posting, const Operation *operation, Error *error) {
    Arena *arena = posting->arena;
    GHashTable *changed = changed_tasks(arena, operation);
    /* Once for each type, since a copy makes an event for each reader. */
    GHashTable *types_with_whole_comment = arena_string_map(arena);
    post_move_back(posting, operation);
    LIST_EACH (const Event, event, operation->changes.events) {
        const char *type = event->type == EVENT_LISTENER
                               ? arena_printf(arena, LISTENER_EVENT_PREFIX "%s", event->reason)
                               : TYPE_OF_EVENT[event->type];
        if (!type || !posting_wants(posting, type)) {
            continue;
        }
        Json *content = event_content(arena, operation, event->process);
        if (is_about_what_was_acted_on(operation, event, type) &&
            g_hash_table_add(types_with_whole_comment, (char *)type)) {
            put_whole_comment(arena, content, operation);
            const Json *vote = json_get(operation->changes.details, "failedVote");
            if (vote) {
                json_put_copy(arena, content, "failedVote", vote);
            }
        }
        json_put_string(arena, content, "activityId", event->activity_id);
        json_put_string(arena, content, "user", event->user);
        json_put_string(arena, content, "reason", event->reason);
        if (event->task) {
            const Task *task = event_task(operation, changed, event, error);
            if (!task) {
                return false;
            }
            json_put(arena, content, "task",
                     view_task(arena, operation->stored->instance->id, task));
        }
        posting_add(posting, type, content);
    }
    return true;
}
