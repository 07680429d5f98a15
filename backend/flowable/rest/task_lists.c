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
    {"taskId", BY_TEXT, ID_IS("id")},
    {"taskIds", BY_TEXTS, ID_IS_AMONG("id")},
    {"name taskName", BY_COLUMN, "name"},
    {"description taskDescription", BY_COLUMN, "description"},
    {"owner taskOwner", BY_COLUMN, "owner"},
    {"category taskCategory", BY_COLUMN, "category"},
    {"categoryIn taskCategoryIn", BY_TEXTS, "category IN ?"},
    {"priority taskPriority", BY_INTEGER, "priority = ?"},
    {"minimumPriority taskMinPriority", BY_INTEGER, "priority >= ?"},
    {"maximumPriority taskMaxPriority", BY_INTEGER, "priority <= ?"},
    {"involvedUser taskInvolvedUser", BY_TEXT,
     "? IN (assignee, owner) OR " HAS_LINK("link.user_id = ?")},
    {"taskDefinitionKey", BY_COLUMN, "activity_id"},
    {"taskDefinitionKeys", BY_TEXTS, "activity_id IN ?"},
    {"processInstanceId", BY_TEXT, "process_instance_id = ?"},
    {"processInstanceIdIn", BY_TEXTS, "process_instance_id IN ?"},
    {"processInstanceIdWithChildren", BY_TEXT,
     "x.instance_id IN # AND x.process IN (WITH RECURSIVE family AS ("
     " SELECT number FROM hi_process WHERE api_id = ? UNION SELECT called.number"
     " FROM family JOIN hi_process called ON called.calling_process = family.number"
     " WHERE called.instance_id IN #) SELECT number FROM family)"},
    {"processInstanceBusinessKey processBusinessKey", BY_COLUMN, "business_key"},
    {"processDefinitionId", BY_COLUMN, "definition_id"},
    {"processDefinitionKey", BY_COLUMN, "process_key"},
    {"processDefinitionName", BY_COLUMN, "definition_name"},
    {"executionId", BY_TEXT, ID_IS("execution_id")},
    {"parentTaskId", BY_TEXT, "parent_task_id = ?"},
    {"excludeSubTasks", WHEN_TRUE, "parent_task_id IS NULL"},
    {"createdOn taskCreatedOn", BY_TIME, "created_at_ms = ?"},
    {"createdBefore taskCreatedBefore", BY_TIME, "created_at_ms < ?"},
    {"createdAfter taskCreatedAfter", BY_TIME, "created_at_ms > ?"},
    {"dueDate dueOn", BY_TIME, "due_at_ms = ?"},
    {"dueBefore dueDateBefore", BY_TIME, "due_at_ms < ?"},
    {"dueAfter dueDateAfter", BY_TIME, "due_at_ms > ?"},
    {"withoutDueDate", WHEN_TRUE, "due_at_ms IS NULL"},
    {"taskVariables", BY_VARIABLES,
     "SELECT 1 FROM fl_task_variable v WHERE v.instance_id = x.instance_id"
     " AND v.number = x.number AND v.task_id IS NOT NULL"},
    {"processInstanceVariables processVariables variables", BY_VARIABLES, PROCESS_VARIABLES},
    {"candidateUserIgnoringAssignee", BY_USER, HAS_USER_AS_CANDIDATE},
    {"candidateGroupIgnoringAssignee candidateGroupsIgnoringAssignee"
     " candidateGroupInIgnoringAssignee taskCandidateGroupIgnoringAssignee",
     BY_TEXTS, HAS_CANDIDATE("link.group_id IN ?")},
    {"candidateOrAssignedIgnoringAssignee", BY_USER, "assignee = ? OR " HAS_USER_AS_CANDIDATE},
    TENANT_FILTERS,
    {0},
};

#define IS_AMONG(select) "(x.open_instance_id, x.open_number) IN (" select ")"
#define OFFERED_TO_USER                                                                            \
    "SELECT instance_id, number FROM ru_candidate WHERE tenant = @"                                \
    " AND (is_group = 0 AND principal = ? OR is_group = 1 AND principal IN & AND NOT barred <=> ?)"

static const Filter OPEN_FILTERS[] = {
    {"assignee", BY_COLUMN, "open_assignee"},
    {"unassigned", WHEN_PRESENT, "open_assignee IS NULL"},
    {"delegationState", BY_TEXT, "delegation = LOWER(?)"},
    {"active", BY_BOOL, "is_suspended <> ?"},
    {"candidateUser", BY_USER, IS_AMONG(OFFERED_TO_USER)},
    {"candidateGroup candidateGroups candidateGroupIn", BY_TEXTS,
     IS_AMONG("SELECT instance_id, number FROM ru_candidate"
              " WHERE tenant = @ AND is_group = 1 AND principal IN ?")},
    {"candidateOrAssigned", BY_USER,
     IS_AMONG("SELECT * FROM (" OFFERED_TO_USER " UNION SELECT instance_id, number FROM ru_task"
              " WHERE tenant = @ AND assignee = ?) theirs")},
    {0},
};

static const Filter HISTORIC_FILTERS[] = {
    /* The list of those who take part has an index, and the assignee has none. */
    {"taskAssignee", BY_TEXT,
     "x.instance_id IN (SELECT instance_id FROM hi_participant"
     " WHERE tenant = @ AND is_group = 0 AND principal = ?)"},
    {"taskAssignee", BY_COLUMN, "assignee"},
    {"taskCandidateGroup", BY_TEXT, "assignee IS NULL AND " HAS_CANDIDATE("link.group_id = ?")},
    {"taskDeleteReason", BY_COLUMN, "delete_reason"},
    {"withoutDeleteReason", WHEN_TRUE, "delete_reason IS NULL"},
    {"finished", BY_BOOL, "(ended_at_ms IS NOT NULL) = ?"},
    {"processFinished", BY_BOOL,
     "process_instance_id IS NOT NULL AND (process_ended_at_ms IS NOT NULL) = ?"},
    {"taskCompletedOn", BY_TIME, "ended_at_ms = ?"},
    {"taskCompletedBefore", BY_TIME, "ended_at_ms < ?"},
    {"taskCompletedAfter", BY_TIME, "ended_at_ms > ?"},
    {0},
};

/* With ignoreAssignee, each filter on candidates gives way to its twin above. */
static bool choose_candidate_filters(Request *request, Json *parameters,
                                     Error *error G_GNUC_UNUSED) {
    if (!flowable_is_true(json_get(parameters, "ignoreAssignee")) &&
        !flowable_is_true(json_get(parameters, "ignoreTaskAssignee"))) {
        return true;
    }
    JSON_EACH (parameter, parameters) {
        if (g_str_has_prefix(parameter->string, "candidate") ||
            g_str_has_prefix(parameter->string, "taskCandidate")) {
            parameter->string =
                arena_printf(request->arena, "%sIgnoringAssignee", parameter->string);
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

#define TASK_LISTING                                                                               \
    .what = {"a task", "任务"}, .view = "fl_task", .has_id = ID_IS("id"),                          \
    .null_members = SCOPE_MEMBERS, .filters = SHARED_FILTERS, .prepare = choose_candidate_filters, \
    .finish = include_task_variables

const Listing TASKS = {
    TASK_LISTING,
    .condition = "x.tenant = @ AND x.open_tenant = @",
    .members = OPEN_MEMBERS,
    .more_filters = OPEN_FILTERS,
    .sorts = OPEN_SORTS,
    .unique_columns = "open_instance_id, open_number",
};

const Listing HISTORIC_TASKS = {
    TASK_LISTING,
    .condition = "x.tenant = @",
    .members = HISTORIC_MEMBERS,
    .more_filters = HISTORIC_FILTERS,
    .sorts = HISTORIC_SORTS,
    .unique_columns = "instance_id, number",
};
