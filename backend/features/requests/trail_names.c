#include "backend/features/requests/trail_names.h"

#include "backend/access/visibility.h"
#include "backend/people/directory/directory.h"
#include "engine/definition/form/record.h"

struct TrailNames {
    const Directory *directory;
    List models;        /* of Process: the request's own first */
    GHashTable *called; /* the Process of each called instance, by its id */
    GHashTable *offers; /* by the task's id */
};

// clang-format off
static const Text ACTIONS[COMMAND_KIND_COUNT] = {
    [COMMAND_START] = {"Submitted", "提交申请"},
    [COMMAND_APPROVE] = {"Approved", "同意"},
    [COMMAND_REJECT] = {"Rejected", "驳回"},
    [COMMAND_REFUSE] = {"Refused for good", "拒绝"},
    [COMMAND_CLAIM] = {"Claimed", "认领"},
    [COMMAND_RELEASE] = {"Released", "取消认领"},
    [COMMAND_REASSIGN] = {"Reassigned", "改派"},
    [COMMAND_TRANSFER] = {"Transferred", "转办"},
    [COMMAND_DELEGATE] = {"Delegated", "委派"},
    [COMMAND_RESOLVE] = {"Handed back", "完成委派"},
    [COMMAND_ADD_SIGNER] = {"Added a signer", "加签"},
    [COMMAND_REMOVE_SIGNER] = {"Removed a signer", "减签"},
    [COMMAND_TAKE_BACK] = {"Took back their approval", "拿回"},
    [COMMAND_CANCEL] = {"Cancelled the request", "撤销申请"},
    [COMMAND_RECALL] = {"Recalled", "撤回"},
    [COMMAND_URGE] = {"Urged", "催办"},
    [COMMAND_COPY] = {"Copied", "抄送"},
    [COMMAND_COMMENT] = {"Commented", "发表评论"},
    [COMMAND_ATTACH] = {"Attached", "上传附件"},
    [COMMAND_ASK_TO_CHANGE] = {"Asked to change it", "申请变更"},
    [COMMAND_ASK_TO_VOID] = {"Asked to void it", "申请作废"},
    [COMMAND_SETTLE] = {"Decided on voiding or changing it", "处理作废或变更申请"},
    [COMMAND_SUSPEND] = {"Suspended", "挂起"},
    [COMMAND_RESUME] = {"Resumed", "恢复"},
    [COMMAND_MOVE] = {"Moved the request", "调整流程"},
    [COMMAND_SET_VARIABLES] = {"Changed the data", "修改数据"},
    [COMMAND_FIRE] = {"An event arrived", "事件触发"},
    [COMMAND_THROW_ERROR] = {"Reported an error", "报告错误"},
    [COMMAND_TRIGGER] = {"Let the process go on", "触发流程继续"},
    [COMMAND_EDIT_TASK] = {"Edited a task", "修改任务"},
    [COMMAND_EDIT_INSTANCE] = {"Edited the request", "修改申请信息"},
    [COMMAND_RESCHEDULE] = {"Rescheduled a timer", "调整定时器"},
    [COMMAND_DROP_JOB] = {"Dropped a job", "删除作业"},
    [COMMAND_WAIVE] = {"Waived a control", "豁免管控规则"},
    [COMMAND_MIGRATE] = {"Moved it to a newer version", "迁移到新版本"},
};
// clang-format on
static const Text ADOPTED = {"Brought it over from Flowable", "从 Flowable 接管"};
static const Text SKIPPED = {"Skipped the step", "跳过节点"};

static const Node *step_of(const TrailNames *names, const char *process_id, const char *id) {
    const Process *called = process_id ? g_hash_table_lookup(names->called, process_id) : NULL;
    const Node *node = called && id ? process_find_node(called, id) : NULL;
    for (size_t i = 0; id && !node && i < names->models.count; i++) {
        node = process_find_node(names->models.items[i], id);
    }
    return node;
}

const char *trail_step_name(const TrailNames *names, const char *process_id, const char *id) {
    const Node *node = step_of(names, process_id, id);
    return node ? node_label(node) : id;
}

/* Whether it finished a step at which the request is handed in, or only filled in. */
static bool is_submission(const TrailNames *names, const Json *operation) {
    JSON_EACH (event, json_get(operation, "events")) {
        const Node *step = step_of(names, json_get_string(event, "instanceId"),
                                   json_get_string(event, "activityId"));
        if (step &&
            string_equals(json_get_string(event, "taskId"), json_get_string(operation, "taskId"))) {
            const Flow *entry = list_first(step->incoming);
            return step->kind == NODE_START_EVENT ||
                   (step->assignment.is_initiator && entry &&
                    entry->source->kind == NODE_START_EVENT) ||
                   (!step->reject.kinds && (step->disabled_actions & ACTION_REFUSE));
        }
    }
    return false;
}

const char *action_in_words(const TrailNames *names, const Json *operation, Language language) {
    const Json *details = json_get(operation, "details");
    const char *action = json_get_string(operation, "action");
    if (json_get(details, "adoptedFrom") || json_get_bool(details, "skipped")) {
        return text_in(json_get(details, "adoptedFrom") ? ADOPTED : SKIPPED, language);
    }
    if (string_equals(action, command_action(COMMAND_APPROVE)) && is_submission(names, operation)) {
        return text_in(ACTIONS[COMMAND_START], language);
    }
    for (CommandKind kind = 0; kind < COMMAND_KIND_COUNT; kind++) {
        if (ACTIONS[kind].english && string_equals(command_action(kind), action)) {
            return text_in(ACTIONS[kind], language);
        }
    }
    return action;
}

static bool read_models(const Reading *reading, TrailNames *names, Error *error) {
    Arena *arena = reading->arena;
    const StoredInstance *stored = reading->stored;
    const Catalog *catalog = &stored->world.catalog;
    /* The request's processes, and then the versions that it was moved from. */
    const Result *outline =
        stored_instance_query(reading->stored, outline_query(arena, stored->instance->id), error);
    for (size_t i = 0; outline && i < 2; i++) {
        LIST_EACH (const Row, row, outline[i].rows) {
            const Definition *definition =
                catalog->by_id(catalog->context, row_text(row, "definition_id"), error);
            if (!definition) {
                return false;
            }
            list_append(arena, &names->models, definition->process);
            if (i == 0) {
                Number number = (Number)row_integer(row, "number");
                g_hash_table_insert(names->called,
                                    (char *)instance_id_of(arena, stored->instance, number),
                                    (Process *)definition->process);
            }
        }
    }
    return outline;
}

static const char *group_name(const Result *groups, const char *id) {
    LIST_EACH (const Row, row, groups->rows) {
        if (string_equals(row_text(row, "id"), id)) {
            return row_text(row, "name");
        }
    }
    return id;
}

static bool read_offers(const Reading *reading, TrailNames *names, Error *error) {
    Arena *arena = reading->arena;
    const StoredInstance *stored = reading->stored;
    Sql *sql =
        sql_of(arena,
               "SELECT * FROM (SELECT number, JSON_QUERY(document, '$.candidateUsers') AS users,"
               " JSON_QUERY(document, '$.candidateGroups') AS teams"
               " FROM (SELECT number, document FROM hi_task WHERE instance_id = %ld"
               " UNION ALL SELECT number, document FROM ru_task WHERE instance_id = %ld) t) o"
               " WHERE users IS NOT NULL OR teams IS NOT NULL",
               stored->id, stored->id);
    const Result *offers = stored_instance_query(reading->stored, sql, error);
    List ids = {0};
    LIST_EACH (const Row, row, offers ? offers->rows : (List){0}) {
        LIST_EACH (const char, id, row_strings(arena, row, "teams")) {
            strings_add_once(arena, &ids, id);
        }
    }
    sql = sql_of(arena, "SELECT id, name FROM id_group WHERE tenant = %s AND id IN ",
                 reading->work->caller.tenant);
    sql_add_strings(sql, ids);
    const Result *groups = offers ? stored_instance_query(reading->stored, sql, error) : NULL;
    if (!groups) {
        return false;
    }
    LIST_EACH (const Row, row, offers->rows) {
        List offered = {0};
        LIST_EACH (const char, id, row_strings(arena, row, "users")) {
            list_append(arena, &offered, directory_name(names->directory, id));
        }
        LIST_EACH (const char, id, row_strings(arena, row, "teams")) {
            list_append(arena, &offered, group_name(groups, id));
        }
        Number number = (Number)row_integer(row, "number");
        g_hash_table_insert(names->offers, (char *)instance_id_of(arena, stored->instance, number),
                            (char *)strings_join(arena, offered, " / "));
    }
    return true;
}

TrailNames *trail_names_read(const Reading *reading, const Directory *directory, Error *error) {
    TrailNames *names = ARENA_NEW(reading->arena, TrailNames);
    *names = (TrailNames){directory, .called = arena_string_map(reading->arena),
                          .offers = arena_string_map(reading->arena)};
    return read_models(reading, names, error) && read_offers(reading, names, error) ? names : NULL;
}

static const FormField *field_of(const TrailNames *names, const char *process_id,
                                 const char *variable) {
    const Process *called = process_id ? g_hash_table_lookup(names->called, process_id) : NULL;
    const Process *process = called ? called : list_first(names->models);
    const RecordField *field = record_find(process->record, variable);
    return field ? field->definition : NULL;
}

const char *trail_field_name(const TrailNames *names, const char *process_id,
                             const char *variable) {
    const FormField *field = field_of(names, process_id, variable);
    return field && field->label && *field->label ? field->label : variable;
}

const char *trail_value_text(Arena *arena, const TrailNames *names, const char *process_id,
                             const char *variable, const Json *value) {
    const FormField *field = json_string(value) ? field_of(names, process_id, variable) : NULL;
    JSON_EACH (option, field ? json_get(field->component, "values") : NULL) {
        const char *label = json_get_string(option, "label");
        if (label && string_equals(json_get_string(option, "value"), json_string(value))) {
            return label;
        }
    }
    return json_print(arena, value);
}

const char *trail_holder_name(const TrailNames *names, const Json *event) {
    const char *user = json_get_string(event, "user");
    const char *task = json_get_string(event, "taskId");
    const char *offered = task ? g_hash_table_lookup(names->offers, task) : NULL;
    if (user) {
        return directory_name(names->directory, user);
    }
    return offered ? offered : "";
}
