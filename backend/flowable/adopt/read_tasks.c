/* Open and closed tasks. */
#include "backend/flowable/adopt/reader.h"

static const ErrorType TASK_OUTSIDE_MODEL = {
    "task_outside_model",
    ERROR_REFUSED,
    {"Its task “{name}” ({id}) belongs to no step of the model.",
     "其任务“{name}”（{id}）不属于模型中的任何节点。"},
    {"A program has added it, for an added signer perhaps. Finish that task in Flowable first.",
     "该任务由程序添加（例如加签）。请先在 Flowable 中完成它。"}};

static bool refuse_task(const RequestReader *request, const Json *task) {
    return error_raise(
        request->error, &TASK_OUTSIDE_MODEL,
        PARAMS("name", json_get_string(task, "name"), "id", json_get_string(task, "id")));
}

static const char *user_at(const Json *object, const char *name) {
    const char *user = json_get_string(object, name);
    return string_is_empty(user) ? NULL : user;
}

static AdoptedTask *task_from(Arena *arena, const Json *source, const char *created_name) {
    AdoptedTask *adopted = ARENA_NEW(arena, AdoptedTask);
    adopted->id = json_get_string(source, "id");
    adopted->task = (Task){.activity_id = json_get_string(source, "taskDefinitionKey"),
                           .name = json_get_string(source, "name"),
                           .description = json_get_string(source, "description"),
                           .category = json_get_string(source, "category"),
                           .form_key = json_get_string(source, "formKey"),
                           .priority = (int)json_get_integer(source, "priority"),
                           .assignee = user_at(source, "assignee"),
                           .owner = user_at(source, "owner"),
                           .created_at_ms = origin_time(source, created_name),
                           .claimed_at_ms = origin_time(source, "claimTime"),
                           .due_at_ms = origin_time(source, "dueDate")};
    Task *task = &adopted->task;
    const char *delegation = json_get_string(source, "delegationState");
    task->is_delegated = task->owner && string_equals(delegation, "pending");
    if (task->owner && !delegation) {
        task->extras = params_to_json(arena, PARAMS("delegation", "none"));
    }
    return adopted;
}

static bool read_candidates(const RequestReader *request, AdoptedTask *adopted) {
    Arena *arena = request->arena;
    const char *path = origin_path(arena, "/runtime/tasks/{id}/identitylinks", adopted->id);
    const Json *links = origin_get(request->adopter->origin, path, request->error);
    JSON_EACH (link, links) {
        if (!string_equals(json_get_string(link, "type"), "candidate")) {
            continue;
        }
        if (user_at(link, "user")) {
            strings_add_once(arena, &adopted->task.candidate_users, user_at(link, "user"));
        } else if (user_at(link, "group")) {
            strings_add_once(arena, &adopted->task.candidate_groups, user_at(link, "group"));
        }
    }
    return links;
}

/* Many applications add a signer as a sub-task, which is in no instance's list of tasks. */
static bool check_no_sub_task(const RequestReader *request, const char *task_id) {
    const char *path =
        origin_path(request->arena,
                    "/history/historic-task-instances?finished=false&parentTaskId={id}", task_id);
    List sub_tasks = {0};
    return origin_list(request->adopter->origin, path, &sub_tasks, request->error) &&
           (!sub_tasks.count || refuse_task(request, list_first(sub_tasks)));
}

bool open_tasks_read(const InstanceReader *reader, List *tasks) {
    const RequestReader *request = reader->request;
    List sources = {0};
    if (!instance_list(reader, "/runtime/tasks?processInstanceId={id}", &sources)) {
        return false;
    }
    LIST_EACH (const Json, source, sources) {
        AdoptedTask *adopted = task_from(request->arena, source, "createTime");
        Branch *branch = branch_of(reader, source);
        const Node *node = process_find_node(reader->model, adopted->task.activity_id);
        if (!branch || branch->adopted.task || (node && node->kind != NODE_USER_TASK) ||
            !string_equals(branch->adopted.activity_id, adopted->task.activity_id) ||
            !branch->parent) {
            return refuse_task(request, source);
        }
        if (!check_no_sub_task(request, adopted->id) || !read_candidates(request, adopted)) {
            return false;
        }
        branch->adopted.task = adopted;
        list_append(request->arena, tasks, adopted);
    }
    return true;
}

/* From the start of Flowable's deleteReason to Task.end_reason. */
static const char *end_reason_of(const char *delete_reason) {
    static const char *const REASONS[][2] = {{"MI_END", "completion-condition"},
                                             {"Change ", "move"},
                                             {"boundary event", "boundary"},
                                             {"event subprocess", "event-sub-process"},
                                             {"terminate end event", "terminate"}};
    for (size_t i = 0; i < G_N_ELEMENTS(REASONS); i++) {
        if (g_str_has_prefix(delete_reason, REASONS[i][0])) {
            return REASONS[i][1];
        }
    }
    return delete_reason;
}

typedef struct ClosedTask {
    AdoptedTask *adopted;
    const Branch *branch; /* its execution, if that still exists */
} ClosedTask;

static int compare_ends(const void *left, const void *right) {
    int64_t left_ms = (*(const ClosedTask *const *)left)->adopted->task.ended_at_ms;
    int64_t right_ms = (*(const ClosedTask *const *)right)->adopted->task.ended_at_ms;
    return (left_ms > right_ms) - (left_ms < right_ms);
}

static List closed_tasks(const InstanceReader *reader) {
    Arena *arena = reader->request->arena;
    List tasks = {0};
    LIST_EACH (const Json, source, reader->historic_tasks) {
        const char *delete_reason = json_get_string(source, "deleteReason");
        ClosedTask *closed = ARENA_NEW(arena, ClosedTask);
        *closed = (ClosedTask){task_from(arena, source, "startTime"), branch_of(reader, source)};
        Task *task = &closed->adopted->task;
        task->ended_at_ms = origin_time(source, "endTime");
        task->decision = delete_reason ? DECISION_CANCELLED : DECISION_APPROVED;
        task->end_reason = delete_reason ? end_reason_of(delete_reason) : NULL;
        if (task->ended_at_ms) {
            list_append(arena, &tasks, closed);
        }
    }
    list_sort(&tasks, compare_ends);
    return tasks;
}

/* Takes out the latest approval at the signer's step: that of their own execution, if there is one.
 * In a sequence, an engine may have used another execution for each signer. */
static const AdoptedTask *take_approval(List *closed, const Branch *signer) {
    const ClosedTask *found = NULL;
    LIST_EACH (const ClosedTask, candidate, *closed) {
        const Task *task = &candidate->adopted->task;
        bool is_free = !candidate->branch && (!found || !found->branch);
        if (task->decision == DECISION_APPROVED && (candidate->branch == signer || is_free) &&
            string_equals(task->activity_id, signer->adopted.activity_id)) {
            found = candidate;
        }
    }
    list_remove(closed, found);
    return found ? found->adopted : NULL;
}

/* A sequence has an execution only for the signer whose turn it is. */
static void add_earlier_signers(Arena *arena, List *closed, const Branch *present) {
    for (int seat = present->adopted.seat - 1; seat > 0; seat--) {
        AdoptedExecution *earlier = ARENA_NEW(arena, AdoptedExecution);
        *earlier = (AdoptedExecution){.activity_id = present->adopted.activity_id,
                                      .task = take_approval(closed, present),
                                      .seat = seat};
        if (earlier->task) {
            list_append(arena, &present->parent->adopted.children, earlier);
        }
    }
}

List closed_tasks_place(const InstanceReader *reader, List branches) {
    Arena *arena = reader->request->arena;
    List closed = closed_tasks(reader);
    LIST_EACH (Branch, branch, branches) {
        const Node *node = process_find_node(reader->model, branch->adopted.activity_id);
        if (!node || !node_is_countersign(node) || !branch_is_element(branch)) {
            continue;
        }
        if (node->multi_instance->is_sequential) {
            add_earlier_signers(arena, &closed, branch);
        } else if (!branch->adopted.task) {
            branch->adopted.task = take_approval(&closed, branch);
        }
    }
    List past = {0};
    LIST_EACH (const ClosedTask, task, closed) {
        list_append(arena, &past, task->adopted);
    }
    return past;
}
