/* Running and historic process instances. */
#include "backend/flowable/rest/listing.h"

#define CALLBACK_MEMBERS                                                                           \
    "callbackId callbackType referenceId referenceType propagatedStageInstanceId"
#define IS_INSTANCE "x.process_instance_id IS NOT NULL"
#define SHARED_MEMBERS                                                                             \
    {"name", AS_TEXT, "name"}, {"businessKey", AS_TEXT, "business_key"},                           \
        {"businessStatus", AS_TEXT, "status"}, DEFINITION_MEMBERS,                                 \
        {"processDefinitionName", AS_TEXT, "definition_name"},                                     \
        {"processDefinitionDescription", AS_TEXT, "definition_description"},                       \
        {"startUserId", AS_TEXT, "initiator"}, {"startTime", AS_TIME, "started_at_ms"},            \
        {"superProcessInstanceId", AS_TEXT, "super_process_instance_id"}, {                        \
        "tenantId", AS_TEXT, "tenant_id"                                                           \
    }

static const Member RUNNING_MEMBERS[] = {
    LINKED("id", "url", RUNNING_INSTANCES, "process_instance_id"),
    SHARED_MEMBERS,
    {"suspended", AS_BOOL, "is_suspended"},
    {"ended", AS_BOOL, "ended_at_ms IS NOT NULL"},
    {"completed", AS_BOOL, "ended_at_ms IS NOT NULL"},
    {0},
};

static const Member HISTORIC_MEMBERS[] = {
    LINKED("id", "url", HISTORIC_INSTANCES, "process_instance_id"),
    SHARED_MEMBERS,
    {"endTime", AS_TIME, "ended_at_ms"},
    {"durationInMillis", AS_INTEGER, "ended_at_ms - started_at_ms"},
    {"endUserId", AS_TEXT, "ended_by"},
    {"state", AS_TEXT, "state"},
    {"startActivityId", AS_TEXT, "start_activity_id"},
    {"endActivityId", AS_TEXT, "end_activity_id"},
    {"deleteReason", AS_TEXT, "delete_reason"},
    {0},
};

static const Filter FILTERS[] = {
    {"id processInstanceId", by_text, "process_instance_id = ?"},
    {"processInstanceIds", by_texts, "process_instance_id IN ?"},
    {"name processInstanceName", by_column, "name"},
    {"businessKey processBusinessKey", by_column, "business_key"},
    {"businessStatus processBusinessStatus", by_column, "status"},
    {"processDefinitionId", by_column, "definition_id"},
    {"processDefinitionIds", by_texts, "definition_id IN ?"},
    {"processDefinitionKey", by_column, "process_key"},
    {"processDefinitionKeys processDefinitionKeyIn", by_texts, "process_key IN ?"},
    {"excludeProcessDefinitionKeys processDefinitionKeyNotIn", by_texts, "process_key NOT IN ?"},
    {"processDefinitionName", by_column, "definition_name"},
    {"processDefinitionCategory", by_column, "definition_category"},
    {"processDefinitionVersion", by_integer, "definition_version = ?"},
    {"deploymentId", by_text, "CONCAT(deployment_id) = ?"},
    {"deploymentIdIn", by_texts, "CONCAT(deployment_id) IN ?"},
    {"startedBy", by_text, "initiator = ?"},
    {"startedBefore", by_time, "started_at_ms <= ?"},
    {"startedAfter", by_time, "started_at_ms >= ?"},
    {"finished", by_bool, "(ended_at_ms IS NOT NULL) = ?"},
    {"finishedBefore", by_time, "ended_at_ms <= ?"},
    {"finishedAfter", by_time, "ended_at_ms >= ?"},
    {"state", by_text, "state = ?"},
    {"suspended", by_bool, "is_suspended = ?"},
    {"activeActivityId", by_text, NAMES_NODE},
    {"activeActivityId", by_text,
     "SELECT 1 FROM fl_execution e WHERE e.instance_id = x.instance_id AND e.process = x.process"
     " AND e.is_active AND e.activity_id = ? LIMIT 1"},
    {"involvedUser", by_text,
     "x.instance_id IN (SELECT instance_id FROM hi_participant"
     " WHERE tenant = @ AND is_group = 0 AND principal = ?)"},
    {"superProcessInstanceId", by_text, ID_IS("super_process_instance_id")},
    {"subProcessInstanceId", by_text,
     "(x.instance_id, x.process) IN (SELECT instance_id, calling_process FROM hi_process WHERE api_id = ?)"},
    {"excludeSubprocesses", when_true, "process = 1"},
    {"variables", by_variables, PROCESS_VARIABLES},
    TENANT_FILTERS,
    {0},
};

/* clang-format off */
static const char *const RUNNING_SORTS[] = {
    "id", "",
    "processDefinitionId", "definition_id",
    "processDefinitionKey", "process_key",
    "startTime", "started_at_ms",
    "businessKey", "business_key",
    "tenantId", "",
    NULL};

static const char *const HISTORIC_SORTS[] = {
    "processInstanceId", "",
    "processDefinitionId", "definition_id",
    "businessKey", "business_key",
    "startTime", "started_at_ms",
    "endTime", "ended_at_ms",
    "duration", "ended_at_ms - started_at_ms",
    "tenantId", "",
    NULL};
/* clang-format on */

#define INSTANCE_LISTING                                                                           \
    .what = {"a process instance", "流程实例"}, .view = "fl_process",                              \
    .has_id = "process_instance_id = ?", .filters = FILTERS,                                       \
    .unique_columns = "instance_id, process", .finish = include_instance_variables

const RestListing INSTANCES = {
    INSTANCE_LISTING,
    .condition = IS_INSTANCE " AND x.status IN ('in-review', 'returned', 'suspended')",
    .members = RUNNING_MEMBERS,
    .null_members = "activityId " CALLBACK_MEMBERS,
    .sorts = RUNNING_SORTS,
    .narrowing = {.parameters = PARAMS("variables")},
};

const RestListing STARTED_INSTANCES = {
    INSTANCE_LISTING,
    .condition = IS_INSTANCE,
    .members = RUNNING_MEMBERS,
    .null_members = "activityId " CALLBACK_MEMBERS,
};

const RestListing HISTORIC_INSTANCE_LIST = {
    INSTANCE_LISTING,
    .condition = IS_INSTANCE,
    .members = HISTORIC_MEMBERS,
    .null_members = CALLBACK_MEMBERS,
    .sorts = HISTORIC_SORTS,
    .narrowing = {.parameters = PARAMS("variables"), .has_history = true},
};
