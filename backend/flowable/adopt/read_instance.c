/* An instance's execution tree, with the instances that it calls. */
#include "backend/flowable/adopt/reader.h"

static const ErrorType HISTORY_MISSING = {
    "flowable_history_missing",
    ERROR_REFUSED,
    {"Flowable has no history of {id}, which alone tells its local variables and its progress.",
     "Flowable 没有 {id} 的历史记录，而其局部变量和进度只能从中得知。"},
    {"It needs the history level audit, Flowable's default. Finish this request there.",
     "需要 audit（Flowable 的默认值）历史级别。请在 Flowable 中办结该申请。"}};

bool instance_list(const InstanceReader *reader, const char *pattern, List *items) {
    RequestReader *request = reader->request;
    return origin_list(request->adopter->origin, origin_path(request->arena, pattern, reader->id),
                       items, request->error);
}

static Branch *branch_named(const InstanceReader *reader, const char *id) {
    return id ? g_hash_table_lookup(reader->branches, id) : NULL;
}

Branch *branch_of(const InstanceReader *reader, const Json *item) {
    return branch_named(reader, json_get_string(item, "executionId"));
}

bool branch_is_element(const Branch *branch) {
    return branch->parent &&
           string_equals(branch->parent->adopted.activity_id, branch->adopted.activity_id);
}

/* `branches` gets the root first, and each parent before its children. */
static bool read_tree(InstanceReader *reader, List *branches) {
    Arena *arena = reader->request->arena;
    List executions = {0};
    if (!instance_list(reader, "/runtime/executions?processInstanceId={id}", &executions)) {
        return false;
    }
    reader->branches = arena_string_map(arena);
    LIST_EACH (const Json, execution, executions) {
        Branch *branch = ARENA_NEW(arena, Branch);
        branch->id = json_get_string(execution, "id");
        branch->adopted.activity_id = json_get_string(execution, "activityId");
        g_hash_table_insert(reader->branches, (char *)branch->id, branch);
    }
    Branch *root = branch_named(reader, reader->id);
    if (!root) {
        return error_raise(reader->request->error, &ORIGIN_LACKS, PARAMS("url", reader->id));
    }
    root->adopted.activity_id = NULL;
    LIST_EACH (const Json, execution, executions) {
        Branch *branch = branch_named(reader, json_get_string(execution, "id"));
        Branch *parent = branch_named(reader, json_get_string(execution, "parentId"));
        if (branch != root) {
            branch->parent = parent ? parent : root;
            list_append(arena, &branch->parent->children, branch);
        }
    }
    *branches = list_of_one(arena, root);
    for (size_t i = 0; i < branches->count; i++) {
        list_append_all(arena, branches, ((Branch *)branches->items[i])->children);
    }
    return true;
}

/* History says when each token came, by which flow, and which instance it has called. */
static void apply_activity(const InstanceReader *reader, const Json *activity) {
    Branch *branch = branch_of(reader, activity);
    const char *activity_id = json_get_string(activity, "activityId");
    if (!branch) {
        return;
    }
    int64_t at_ms = origin_time(activity, "startTime");
    const Flow *flow = process_find_flow(reader->model, activity_id);
    if (flow && string_equals(flow->target->id, branch->adopted.activity_id) &&
        at_ms >= branch->arrived_at_ms) {
        branch->adopted.flow_id = flow->id;
        branch->arrived_at_ms = at_ms;
    }
    if (!string_equals(activity_id, branch->adopted.activity_id)) {
        return;
    }
    if (!json_get_string(activity, "endTime")) {
        branch->adopted.entered_at_ms = at_ms;
        branch->called_id = json_get_string(activity, "calledProcessInstanceId");
    }
    if (branch_is_element(branch)) {
        int64_t *first_ms = &branch->parent->adopted.entered_at_ms;
        *first_ms = *first_ms ? MIN(*first_ms, at_ms) : at_ms;
    }
}

/* A finished element stays in the tree, as does a sub-process with something to undo. Only the list
 * of active activities tells them apart. */
static bool mark_if_finished(const InstanceReader *reader, Branch *branch) {
    RequestReader *request = reader->request;
    const Node *node = process_find_node(reader->model, branch->adopted.activity_id);
    if (!node || node->kind == NODE_USER_TASK || !(branch_is_element(branch) || node->body) ||
        branch->children.count || branch->called_id) {
        return true;
    }
    const Json *active =
        origin_get(request->adopter->origin,
                   origin_path(request->arena, "/runtime/executions/{id}/activities", branch->id),
                   request->error);
    branch->adopted.is_finished = !json_first(active);
    return active;
}

static const Node *start_event_of(const InstanceReader *reader) {
    LIST_EACH (const Json, activity, reader->activities) {
        const Node *node =
            process_find_node(reader->model, json_get_string(activity, "activityId"));
        if (list_contains(reader->model->scope.start_events, node)) {
            return node;
        }
    }
    const Node *plain = reader->model->scope.start;
    return plain ? plain : list_first(reader->model->scope.start_events);
}

static int compare_seats(const void *left, const void *right) {
    return (*(const AdoptedExecution *const *)left)->seat -
           (*(const AdoptedExecution *const *)right)->seat;
}

static const AdoptedProcess *read_process(InstanceReader *reader, const Json *instance);

static bool read_called(const InstanceReader *reader, Branch *call) {
    RequestReader *request = reader->request;
    InstanceReader called;
    const char *path =
        origin_path(request->arena, "/runtime/process-instances/{id}", call->called_id);
    const Json *instance =
        reader_of_called(reader, call->adopted.activity_id, call->called_id, &called)
            ? origin_get(request->adopter->origin, path, request->error)
            : NULL;
    call->adopted.called = instance ? read_process(&called, instance) : NULL;
    return call->adopted.called;
}

static bool complete_branches(const InstanceReader *reader, List branches) {
    LIST_EACH (Branch, branch, branches) {
        if (!mark_if_finished(reader, branch) ||
            (branch->called_id && !read_called(reader, branch))) {
            return false;
        }
        LIST_EACH (const Branch, child, branch->children) {
            list_append(reader->request->arena, &branch->adopted.children, &child->adopted);
        }
        list_sort(&branch->adopted.children, compare_seats);
    }
    return true;
}

static bool read_state(InstanceReader *reader, bool is_suspended, AdoptedProcess *process) {
    List branches = {0};
    List tasks = {0};
    if (!read_tree(reader, &branches) || !history_read(reader)) {
        return false;
    }
    if (!reader->activities.count) {
        return error_raise(reader->request->error, &HISTORY_MISSING, PARAMS("id", reader->id));
    }
    LIST_EACH (const Json, activity, reader->activities) {
        apply_activity(reader, activity);
    }
    if (!jobs_read(reader, is_suspended) || !open_tasks_read(reader, &tasks) ||
        !variables_read(reader, process, tasks)) {
        return false;
    }
    process->past_tasks = closed_tasks_place(reader, branches);
    process->start_event = start_event_of(reader);
    bool is_complete =
        complete_branches(reader, branches) && finished_steps_read(reader, process, branches);
    process->executions = ((Branch *)list_first(branches))->adopted.children;
    return is_complete;
}

static const AdoptedProcess *read_process(InstanceReader *reader, const Json *instance) {
    RequestReader *request = reader->request;
    AdoptedProcess *process = ARENA_NEW(request->arena, AdoptedProcess);
    *process = (AdoptedProcess){
        .id = reader->id,
        .definition = adopted_definition(
            request->adopter, json_get_string(instance, "processDefinitionId"), request->error),
        .name = json_get_string(instance, "name"),
        .business_key = json_get_string(instance, "businessKey"),
        .started_at_ms = origin_time(instance, "startTime")};
    reader->model = process->definition ? process->definition->process : NULL;
    return reader->model && read_state(reader, json_get_bool(instance, "suspended"), process)
               ? process
               : NULL;
}

/* Many applications do not tell Flowable who is signed in, and set the variable themselves. */
static const char *initiator_of(const Json *instance, const AdoptedProcess *process) {
    const char *user = json_get_string(instance, "startUserId");
    LIST_EACH (const Variable, variable, string_is_empty(user) ? process->variables : (List){0}) {
        if (string_equals(variable->name, process->start_event->initiator_variable)) {
            user = json_is_integer(variable->value) ? json_number_text(variable->value)
                                                    : json_string(variable->value);
        }
    }
    return string_is_empty(user) ? NULL : user;
}

static int compare_times(const void *left, const void *right) {
    return g_strcmp0(json_get_string(*(const Json *const *)left, "writtenAt"),
                     json_get_string(*(const Json *const *)right, "writtenAt"));
}

const Adoption *request_read(const Adopter *adopter, const Json *instance, List *comments,
                             Error *error) {
    RequestReader request = {.adopter = adopter, .arena = error->arena, .error = error};
    InstanceReader reader = {.request = &request, .id = json_get_string(instance, "id")};
    const AdoptedProcess *process = read_process(&reader, instance);
    if (!process) {
        return NULL;
    }
    *comments = request.comments;
    list_sort(comments, compare_times);
    Adoption *adoption = ARENA_NEW(error->arena, Adoption);
    *adoption = (Adoption){process, initiator_of(instance, process),
                           json_get_bool(instance, "suspended"), request.barriers};
    return adoption;
}
