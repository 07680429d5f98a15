/* Open and historic tasks. */
#include "backend/flowable/rest/listing.h"

#define SCOPE_MEMBERS "scopeDefinitionId scopeId subScopeId scopeType propagatedStageInstanceId"
#define SHARED_MEMBERS                                                                             \
    {"name", AS_TEXT, "name"}, {"description", AS_TEXT, "description"},                            \
        {"owner", AS_TEXT, "owner"}, {"assignee", AS_TEXT, "assignee"},                            \
        {"dueDate", AS_TIME, "due_at_ms"}, {"priority", AS_INTEGER, "priority"},                   \
        {"claimTime", AS_TIME, "claimed_at_ms"}, {"taskDefinitionKey", AS_TEXT, "activity_id"},    \
        {"category", AS_TEXT, "category"}, {"formKey", AS_TEXT, "form_key"},                       \
        {"tenantId", AS_TEXT, "tenant_id"}, DEFINITION_MEMBERS

static const Member OPEN_MEMBERS[] = {
    LINKED("id", "url", "/runtime/tasks", "id"),
    SHARED_MEMBERS,
    LINKED("parentTaskId", "parentTaskUrl", "/runtime/tasks", "parent_task_id"),
    INSTANCE_MEMBERS(RUNNING_INSTANCES),
    EXECUTION_MEMBERS,
    {"delegationState", AS_TEXT, "delegation"},
    {"createTime", AS_TIME, "created_at_ms"},
    {"suspended", AS_BOOL, "is_suspended"},
    {0},
};

static const Member HISTORIC_MEMBERS[] = {
    LINKED("id", "url", "/history/historic-task-instances", "id"),
    SHARED_MEMBERS,
    INSTANCE_MEMBERS(HISTORIC_INSTANCES),
    {"parentTaskId", AS_TEXT, "parent_task_id"},
    {"executionId", AS_TEXT, "execution_id"},
    {"deleteReason", AS_TEXT, "delete_reason"},
    {"startTime", AS_TIME, "created_at_ms"},
    {"endTime", AS_TIME, "ended_at_ms"},
    {"durationInMillis", AS_INTEGER, "ended_at_ms - created_at_ms"},
    {"workTimeInMillis", AS_INTEGER, "ended_at_ms - claimed_at_ms"},
    {0},
};

#define HAS_LINK(condition)                                                                        \
    "(SELECT 1 FROM fl_task_link link WHERE link.instance_id = x.instance_id"                      \
    " AND link.number = x.number AND (" condition ") LIMIT 1)"
#define HAS_CANDIDATE(condition) HAS_LINK("link.type = 'candidate' AND (" condition ")")
#define HAS_USER_AS_CANDIDATE HAS_CANDIDATE("link.user_id = ? OR link.group_id IN &")

static const Filter SHARED_FILTERS[] = {
    {"taskId", by_text, ID_IS("id")},
    {"taskIds", by_texts, ID_IS_AMONG("id")},
    {"name taskName", by_column, "name"},
    {"description taskDescription", by_column, "description"},
    {"owner taskOwner", by_column, "owner"},
    {"category taskCategory", by_column, "category"},
    {"categoryIn taskCategoryIn", by_texts, "category IN ?"},
    {"priority taskPriority", by_integer, "priority = ?"},
    {"minimumPriority taskMinPriority", by_integer, "priority >= ?"},
    {"maximumPriority taskMaxPriority", by_integer, "priority <= ?"},
    {"involvedUser taskInvolvedUser", by_text,
     "? IN (assignee, owner) OR " HAS_LINK("link.user_id = ?")},
    {"taskDefinitionKey", by_column, "activity_id"},
    {"taskDefinitionKeys", by_texts, "activity_id IN ?"},
    {"processInstanceId", by_text, "process_instance_id = ?"},
    {"processInstanceIdIn", by_texts, "process_instance_id IN ?"},
    {"processInstanceIdWithChildren", by_text,
     "x.instance_id IN # AND x.process IN (WITH RECURSIVE family AS ("
     " SELECT number FROM hi_process WHERE api_id = ? UNION SELECT called.number"
     " FROM family JOIN hi_process called ON called.calling_process = family.number"
     " WHERE called.instance_id IN #) SELECT number FROM family)"},
    {"processInstanceBusinessKey processBusinessKey", by_column, "business_key"},
    {"processDefinitionId", by_column, "definition_id"},
    {"processDefinitionKey", by_column, "process_key"},
    {"processDefinitionName", by_column, "definition_name"},
    {"executionId", by_text, ID_IS("execution_id")},
    {"parentTaskId", by_text, "parent_task_id = ?"},
    {"excludeSubTasks", when_true, "parent_task_id IS NULL"},
    {"createdOn taskCreatedOn", by_time, "created_at_ms = ?"},
    {"createdBefore taskCreatedBefore", by_time, "created_at_ms < ?"},
    {"createdAfter taskCreatedAfter", by_time, "created_at_ms > ?"},
    {"dueDate dueOn", by_time, "due_at_ms = ?"},
    {"dueBefore dueDateBefore", by_time, "due_at_ms < ?"},
    {"dueAfter dueDateAfter", by_time, "due_at_ms > ?"},
    {"withoutDueDate", when_true, "due_at_ms IS NULL"},
    {"taskVariables", by_variables,
     "SELECT 1 FROM fl_task_variable v WHERE v.instance_id = x.instance_id"
     " AND v.number = x.number AND v.task_id IS NOT NULL"},
    {"processInstanceVariables processVariables variables", by_variables, PROCESS_VARIABLES},
    {"candidateUserIgnoringAssignee", by_user, HAS_USER_AS_CANDIDATE},
    {"candidateGroupIgnoringAssignee candidateGroupsIgnoringAssignee"
     " candidateGroupInIgnoringAssignee taskCandidateGroupIgnoringAssignee",
     by_texts, HAS_CANDIDATE("link.group_id IN ?")},
    {"candidateOrAssignedIgnoringAssignee", by_user, "assignee = ? OR " HAS_USER_AS_CANDIDATE},
    TENANT_FILTERS,
    {0},
};

#define IS_AMONG(select) "(x.open_instance_id, x.open_number) IN (" select ")"
#define OFFERED_TO_USER                                                                            \
    "SELECT instance_id, number FROM ru_candidate WHERE tenant = @"                                \
    " AND (is_group = 0 AND principal = ? OR is_group = 1 AND principal IN & AND NOT barred <=> ?)"

static const Filter OPEN_FILTERS[] = {
    {"assignee", by_column, "open_assignee"},
    {"unassigned", by_bool, "open_assignee IS NULL"},
    {"delegationState", by_text, "delegation = LOWER(?)"},
    {"active", by_bool, "is_suspended <> ?"},
    {"candidateUser", by_user, IS_AMONG(OFFERED_TO_USER)},
    {"candidateGroup candidateGroups candidateGroupIn", by_texts,
     IS_AMONG("SELECT instance_id, number FROM ru_candidate"
              " WHERE tenant = @ AND is_group = 1 AND principal IN ?")},
    {"candidateOrAssigned", by_user,
     IS_AMONG("SELECT * FROM (" OFFERED_TO_USER " UNION SELECT instance_id, number FROM ru_task"
              " WHERE tenant = @ AND assignee = ?) theirs")},
    {0},
};

static const Filter HISTORIC_FILTERS[] = {
    /* The list of those who take part has an index, and the assignee has none. */
    {"taskAssignee", by_text,
     "x.instance_id IN (SELECT instance_id FROM hi_participant"
     " WHERE tenant = @ AND is_group = 0 AND principal = ?)"},
    {"taskAssignee", by_column, "assignee"},
    {"taskCandidateGroup", by_text, "assignee IS NULL AND " HAS_CANDIDATE("link.group_id = ?")},
    {"taskDeleteReason", by_column, "delete_reason"},
    {"withoutDeleteReason", when_true, "delete_reason IS NULL"},
    {"finished", by_bool, "(ended_at_ms IS NOT NULL) = ?"},
    {"processFinished", by_bool,
     "process_instance_id IS NOT NULL AND (process_ended_at_ms IS NOT NULL) = ?"},
    {"taskCompletedOn", by_time, "ended_at_ms = ?"},
    {"taskCompletedBefore", by_time, "ended_at_ms < ?"},
    {"taskCompletedAfter", by_time, "ended_at_ms > ?"},
    {0},
};

/* With ignoreAssignee, each filter on candidates gives way to its twin above. */
static bool choose_candidate_filters(Work *work, Json *parameters, Error *error G_GNUC_UNUSED) {
    if (!filter_is_true(json_get(parameters, "ignoreAssignee")) &&
        !filter_is_true(json_get(parameters, "ignoreTaskAssignee"))) {
        return true;
    }
    JSON_EACH (parameter, parameters) {
        if (g_str_has_prefix(parameter->string, "candidate") ||
            g_str_has_prefix(parameter->string, "taskCandidate")) {
            parameter->string = arena_printf(work->arena, "%sIgnoringAssignee", parameter->string);
        }
    }
    return true;
}

/* clang-format off */
#define SHARED_SORTS                                                                               \
    "name", "name",                                                                                \
    "description", "description",                                                                  \
    "dueDate", "due_at_ms",                                                                        \
    "priority", "priority",                                                                        \
    "executionId", "execution_id",                                                                 \
    "processInstanceId", "process_instance_id",                                                    \
    "assignee", "assignee",                                                                        \
    "owner", "owner",                                                                              \
    "tenantId", ""

static const char *const OPEN_SORTS[] = {
    "id", "",
    "createTime", "open_created_at_ms",
    SHARED_SORTS,
    NULL};

static const char *const HISTORIC_SORTS[] = {
    "taskInstanceId", "",
    "start", "created_at_ms",
    "startTime", "created_at_ms",
    "endTime", "ended_at_ms",
    "duration", "ended_at_ms - created_at_ms",
    "deleteReason", "delete_reason",
    "processDefinitionId", "definition_id",
    "taskDefinitionKey", "activity_id",
    SHARED_SORTS,
    NULL};
/* clang-format on */

#define BY_INSTANCES_VARIABLES PARAMS("processInstanceVariables", "processVariables", "variables")
#define TASK_LISTING                                                                               \
    .what = {"a task", "任务"}, .view = "fl_task", .has_id = ID_IS("id"),                          \
    .null_members = SCOPE_MEMBERS, .filters = SHARED_FILTERS, .prepare = choose_candidate_filters, \
    .finish = include_task_variables

const RestListing TASKS = {
    TASK_LISTING,
    .condition = "x.open_tenant = @",
    .members = OPEN_MEMBERS,
    .more_filters = OPEN_FILTERS,
    .sorts = OPEN_SORTS,
    .narrowing = {.parameters = BY_INSTANCES_VARIABLES},
    .unique_columns = "open_instance_id, open_number",
};

const RestListing HISTORIC_TASKS = {
    TASK_LISTING,
    .members = HISTORIC_MEMBERS,
    .more_filters = HISTORIC_FILTERS,
    .sorts = HISTORIC_SORTS,
    .narrowing = {.parameters = BY_INSTANCES_VARIABLES, .has_history = true},
    .unique_columns = "instance_id, number",
};
