/* The history of activities and variables, and comments. */
#include "backend/flowable/rest/listing.h"
#include "backend/flowable/rest/variables.h"

static const Member ACTIVITY_MEMBERS[] = {
    {"id", AS_TEXT, "id"},
    {"activityId", AS_TEXT, "activity_id"},
    {"activityName", AS_TEXT, "name"},
    {"activityType", AS_TEXT, "type"},
    DEFINITION_MEMBERS,
    INSTANCE_MEMBERS(HISTORIC_INSTANCES),
    {"executionId", AS_TEXT, "execution_id"},
    {"taskId", AS_TEXT, "task_id"},
    {"calledProcessInstanceId", AS_TEXT, "called_instance_id"},
    {"assignee", AS_TEXT, "assignee"},
    {"startTime", AS_TIME, "started_at_ms"},
    {"endTime", AS_TIME, "ended_at_ms"},
    {"durationInMillis", AS_INTEGER, "ended_at_ms - started_at_ms"},
    {"tenantId", AS_TEXT, "tenant_id"},
    {0},
};

static const Filter ACTIVITY_FILTERS[] = {
    {"activityId", by_column, "activity_id"},
    {"activityInstanceId", by_text, ID_IS("id")},
    {"activityName", by_column, "name"},
    {"activityType", by_column, "type"},
    {"executionId", by_text, ID_IS("execution_id")},
    {"finished", by_bool, "(ended_at_ms IS NOT NULL) = ?"},
    {"taskAssignee", by_column, "assignee"},
    {"processInstanceId", by_text, "process_instance_id = ?"},
    {"processInstanceIds", by_texts, "process_instance_id IN ?"},
    {"processDefinitionId", by_column, "definition_id"},
    {"onlyTasks", when_true, "task_id IS NOT NULL"},
    TENANT_FILTERS,
    {0},
};

/* Reading the trails is nine tenths of the work, and they list no user task. */
static bool skip_trails(Work *work, Json *parameters, Error *error) {
    const char *id = json_get_string(parameters, "activityId");
    bool has_only_tasks = string_equals(json_get_string(parameters, "activityType"), "userTask");
    if (id && !has_only_tasks && !json_get(parameters, "processInstanceId")) {
        const Result *others = work_read(
            work,
            sql_of(work->arena,
                   "SELECT 1 FROM re_activity WHERE id = %s AND type <> 'userTask' LIMIT 1", id),
            error);
        if (!others) {
            return false;
        }
        has_only_tasks = !result_row(others);
    }
    json_set(work->arena, parameters, "onlyTasks", json_new_bool(work->arena, has_only_tasks));
    return true;
}

const RestListing HISTORIC_ACTIVITIES = {
    .view = "fl_activity",
    .members = ACTIVITY_MEMBERS,
    .filters = ACTIVITY_FILTERS,
    .sorts =
        PARAMS("startTime", "started_at_ms", "endTime", "ended_at_ms", "duration",
               "ended_at_ms - started_at_ms", "activityId", "activity_id", "activityName", "name",
               "activityType", "type", "activityInstanceId", "", "executionId", "execution_id",
               "processDefinitionId", "definition_id", "processInstanceId", "", "tenantId", ""),
    .unique_columns = "instance_id, position, id",
    .is_read_whole = true,
    .prepare = skip_trails,
};

static const Member VARIABLE_MEMBERS[] = {
    {"id", AS_TEXT, "id"},
    INSTANCE_MEMBERS(HISTORIC_INSTANCES),
    {"taskId", AS_TEXT, "task_id"},
    {"executionId", AS_TEXT, "execution_id"},
    {"name", AS_TEXT, "name"},
    {"value", AS_TEXT, "value"},
    {"type", AS_TEXT, "declared_type"},
    {0},
};

static const Filter VARIABLE_FILTERS[] = {
    {"processInstanceId", by_text, "process_instance_id = ?"},
    {"executionId", by_text, ID_IS("execution_id")},
    {"taskId", by_text, ID_IS("task_id")},
    {"excludeTaskVariables", when_true, "task_id IS NULL"},
    {"excludeLocalVariables", when_true, "task_id IS NULL AND execution_id = process_instance_id"},
    {"variableName", by_column, "name"},
    {0},
};

static bool nest_variables(Work *work, const Json *parameters G_GNUC_UNUSED, Json *items,
                           Error *error G_GNUC_UNUSED) {
    Arena *arena = work->arena;
    JSON_EACH (item, items) {
        const Json *value = json_parse_stored(arena, json_get_string(item, "value"));
        bool is_global = string_equals(json_get_string(item, "executionId"),
                                       json_get_string(item, "processInstanceId")) &&
                         !json_get_string(item, "taskId");
        json_put(arena, item, "variable",
                 flowable_variable_show(arena, json_get_string(item, "name"), value,
                                        json_get_string(item, "type"),
                                        is_global ? "global" : "local"));
        json_remove(item, "name");
        json_remove(item, "value");
        json_remove(item, "type");
    }
    return true;
}

const RestListing HISTORIC_VARIABLES = {
    .view = "fl_variable",
    .members = VARIABLE_MEMBERS,
    .filters = VARIABLE_FILTERS,
    .sorts = PARAMS("variableName", "name", "processInstanceId", ""),
    .unique_columns = "instance_id, id",
    .is_read_whole = true,
    .finish = nest_variables,
};

#define TIED_INSTANCE "IF(is_for_instance, process_instance_id, NULL)"

static const Member COMMENT_MEMBERS[] = {
    {"id", AS_TEXT, "id"},
    {"author", AS_TEXT, "author"},
    {"message", AS_TEXT, "message"},
    {"time", AS_TIME, "at_ms"},
    {"taskId", AS_TEXT, "task_id"},
    {"taskUrl", AS_LINK, "CONCAT('/runtime/tasks/', task_id, '/comments/', id)"},
    {"processInstanceId", AS_TEXT, TIED_INSTANCE},
    {"processInstanceUrl", AS_LINK,
     "CONCAT('" HISTORIC_INSTANCES "/', " TIED_INSTANCE ", '/comments/', id)"},
    {0},
};

#define COMMENTS_WHERE(condition)                                                                  \
    {                                                                                              \
        .what = {"a comment", "评论"}, .view = "fl_comment", .has_id = (condition),                \
        .members = COMMENT_MEMBERS, .unique_columns = "seq DESC"                                   \
    }

const RestListing COMMENTS_OF_TASK = COMMENTS_WHERE(ID_IS("task_id"));
const RestListing COMMENTS_OF_INSTANCE =
    COMMENTS_WHERE("process_instance_id = ? AND is_for_instance");
