/* What an instance has behind it: its comments, and the steps that cannot be taken back. */
#include "backend/flowable/adopt/reader.h"

enum {
    /* A call takes two levels of the execution tree. */
    CALL_DEPTH_MAX = EXECUTION_DEPTH_MAX / 2
};

static const ErrorType CALLS_TOO_DEEP = {
    "origin_calls_too_deep",
    ERROR_REFUSED,
    {"Its calls are nested more than 64 deep.", "其调用的嵌套超过 64 层。"},
    {"Finish this request in Flowable.", "请在 Flowable 中办结该申请。"}};

static const Node *in_root_model(const InstanceReader *reader, const Node *node) {
    while (node && node->scope->owner) {
        node = node->scope->owner;
    }
    return reader->depth ? reader->call : node;
}

bool reader_of_called(const InstanceReader *caller, const char *activity_id, const char *id,
                      InstanceReader *called) {
    const Node *call = caller->model ? process_find_node(caller->model, activity_id) : NULL;
    *called = (InstanceReader){.request = caller->request,
                               .id = id,
                               .call = in_root_model(caller, call),
                               .depth = caller->depth + 1};
    return called->depth <= CALL_DEPTH_MAX ||
           error_raise(caller->request->error, &CALLS_TOO_DEEP, NULL);
}

/* History has a cancelled step like a finished one, but only a finished one took a flow. A reject
 * undoes neither the start of the root nor its event sub-processes. */
static void note_barrier(const InstanceReader *reader, const Json *activity) {
    RequestReader *request = reader->request;
    const Flow *flow = process_find_flow(reader->model, json_get_string(activity, "activityId"));
    const Node *node =
        flow && flow->source->is_barrier ? in_root_model(reader, flow->source) : NULL;
    if (!node || node->kind == NODE_START_EVENT || node->kind == NODE_EVENT_SUB_PROCESS) {
        return;
    }
    int64_t at_ms = origin_time(activity, "startTime");
    LIST_EACH (PassedBarrier, barrier, request->barriers) {
        if (barrier->node == node) {
            barrier->at_ms = MAX(barrier->at_ms, at_ms);
            return;
        }
    }
    PassedBarrier *barrier = ARENA_NEW(request->arena, PassedBarrier);
    *barrier = (PassedBarrier){node, at_ms};
    list_append(request->arena, &request->barriers, barrier);
}

/* One on a task is in the instance's list only if its writer asked for that. */
static bool read_comments(const InstanceReader *reader, const char *pattern, const char *id,
                          GHashTable *seen) {
    RequestReader *request = reader->request;
    Arena *arena = request->arena;
    const Json *comments =
        origin_get(request->adopter->origin, origin_path(arena, pattern, id), request->error);
    JSON_EACH (source, comments) {
        const char *comment_id = json_get_string(source, "id");
        const char *message = json_get_string(source, "message");
        if (!comment_id || string_is_empty(message) ||
            !g_hash_table_add(seen, (char *)comment_id)) {
            continue;
        }
        Json *comment = params_to_json(
            arena, PARAMS("message", message, "author", json_get_string(source, "author"),
                          "instance", reader->id, "task", json_get_string(source, "taskId")));
        json_put_time(arena, comment, "writtenAt", origin_time(source, "time"));
        json_put_bool(arena, comment, "onlyForTask", !json_get_string(source, "processInstanceId"));
        list_append(arena, &request->comments, comment);
    }
    return comments;
}

static bool read_all_comments(const InstanceReader *reader) {
    GHashTable *seen = arena_string_map(reader->request->arena);
    bool is_read = read_comments(reader, "/history/historic-process-instances/{id}/comments",
                                 reader->id, seen);
    LIST_EACH (const Json, task, reader->historic_tasks) {
        is_read = is_read && read_comments(reader, "/runtime/tasks/{id}/comments",
                                           json_get_string(task, "id"), seen);
    }
    return is_read;
}

static bool read_ended_call(const InstanceReader *reader, const Json *activity) {
    const char *id = json_get_string(activity, "calledProcessInstanceId");
    InstanceReader called;
    return !id || !json_get_string(activity, "endTime") ||
           (reader_of_called(reader, json_get_string(activity, "activityId"), id, &called) &&
            history_read(&called) && finished_steps_read(&called, NULL, (List){0}));
}

/* An ended instance may be of a version that was not adopted. Its comments still count. */
static const Process *model_of_ended(const InstanceReader *reader) {
    const char *id = json_get_string(list_first(reader->activities), "processDefinitionId");
    const Definition *definition =
        adopted_definition(reader->request->adopter, id, &(Error){.arena = reader->request->arena});
    return definition ? definition->process : NULL;
}

bool history_read(InstanceReader *reader) {
    if (!instance_list(
            reader,
            "/history/historic-activity-instances?sort=activityInstanceId&processInstanceId={id}",
            &reader->activities) ||
        !instance_list(reader, "/history/historic-task-instances?processInstanceId={id}",
                       &reader->historic_tasks)) {
        return false;
    }
    if (!reader->activities.count) {
        return true;
    }
    reader->model = reader->model ? reader->model : model_of_ended(reader);
    LIST_EACH (const Json, activity, reader->activities) {
        if (reader->model) {
            note_barrier(reader, activity);
        }
        if (!read_ended_call(reader, activity)) {
            return false;
        }
    }
    return read_all_comments(reader);
}
