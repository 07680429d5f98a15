/* Executions, and what they wait for. */
#include "backend/flowable/rest/listing.h"

static const Member EXECUTION_LIST_MEMBERS[] = {
    LINKED("id", "url", "/runtime/executions", "id"),
    LINKED("parentId", "parentUrl", "/runtime/executions", "parent_id"),
    LINKED("superExecutionId", "superExecutionUrl", "/runtime/executions", "super_execution_id"),
    INSTANCE_MEMBERS(RUNNING_INSTANCES),
    {"suspended", AS_BOOL, "is_suspended"},
    {"activityId", AS_TEXT, "activity_id"},
    {"tenantId", AS_TEXT, "tenant_id"},
    {0},
};

#define WAITS_FOR(kind)                                                                            \
    "seat = 0 AND (x.instance_id, x.number) IN (SELECT instance_id, execution FROM ru_wait"        \
    " WHERE tenant = @ AND kind = '" kind "' AND name = ?)"

#define ITSELF_WAITS_FOR(kind)                                                                     \
    "seat = 0 AND (SELECT 1 FROM ru_wait w WHERE w.instance_id = x.instance_id"                    \
    " AND w.execution = x.number AND CONCAT(w.kind) = '" kind "' AND w.name = ? LIMIT 1)"

/* Within one instance, MariaDB must not begin with all who wait for that name. */
static bool narrow_subscriptions(Work *work, Json *parameters, Error *error G_GNUC_UNUSED) {
    Arena *arena = work->arena;
    for (const char *const *name =
             PARAMS("messageEventSubscriptionName", "signalEventSubscriptionName");
         *name; name++) {
        if (json_get_string(parameters, "processInstanceId") && json_get(parameters, *name)) {
            json_set(arena, parameters, arena_printf(arena, "%sInInstance", *name),
                     json_copy(arena, json_get(parameters, *name)));
            json_remove(parameters, *name);
        }
    }
    return true;
}

static const Filter EXECUTION_FILTERS[] = {
    {"id", by_text, ID_IS("id")},
    {"processInstanceId", by_text, "process_instance_id = ?"},
    {"processInstanceIds", by_texts, "process_instance_id IN ?"},
    {"processDefinitionKey", by_column, "process_key"},
    {"processDefinitionId", by_column, "definition_id"},
    {"activityId", by_text, NAMES_NODE},
    {"activityId", by_text, "activity_id = ? AND is_active"},
    {"parentId", by_text, ID_IS("parent_id")},
    {"messageEventSubscriptionName", by_text, WAITS_FOR("message")},
    {"signalEventSubscriptionName", by_text, WAITS_FOR("signal")},
    {"messageEventSubscriptionNameInInstance", by_text, ITSELF_WAITS_FOR("message")},
    {"signalEventSubscriptionNameInInstance", by_text, ITSELF_WAITS_FOR("signal")},
    {"processInstanceBusinessKey processBusinessKey", by_text,
     "business_key = ? AND x.instance_id IN"
     " (SELECT instance_id FROM hi_process WHERE tenant = @ AND business_key = ?)"},
    {"variables", by_variables,
     "SELECT 1 FROM fl_execution_variable v WHERE v.instance_id = x.instance_id AND v.execution_id = x.id"},
    {"processInstanceVariables", by_variables, PROCESS_VARIABLES},
    TENANT_FILTERS,
    {0},
};

const RestListing EXECUTIONS = {
    .what = {"an execution", "执行"},
    .view = "fl_execution",
    .has_id = ID_IS("id"),
    .members = EXECUTION_LIST_MEMBERS,
    .filters = EXECUTION_FILTERS,
    .sorts = PARAMS("processInstanceId", "", "processDefinitionId", "definition_id",
                    "processDefinitionKey", "process_key", "tenantId", ""),
    .unique_columns = "instance_id, process, number, seat",
    .narrowing = {.parameters = PARAMS("variables", "processInstanceVariables")},
    .prepare = narrow_subscriptions,
};

static const Member SUBSCRIPTION_MEMBERS[] = {
    LINKED("id", "url", "/runtime/event-subscriptions", "id"),
    {"eventType", AS_TEXT, "type"},
    {"eventName", AS_TEXT, "name"},
    {"activityId", AS_TEXT, "activity_id"},
    EXECUTION_MEMBERS,
    INSTANCE_MEMBERS(RUNNING_INSTANCES),
    DEFINITION_MEMBERS,
    {"created", AS_TIME, "created_at_ms"},
    {"configuration", AS_TEXT, "configuration"},
    {"tenantId", AS_TEXT, "tenant_id"},
    {0},
};

static const Filter SUBSCRIPTION_FILTERS[] = {
    {"id", by_text, "id = ?"},
    {"eventType", by_column, "type"},
    {"eventName", by_column, "name"},
    {"activityId", by_column, "activity_id"},
    {"executionId", by_text, ID_IS("execution_id")},
    {"processInstanceId", by_text, "process_instance_id = ?"},
    {"processDefinitionId", by_column, "definition_id"},
    {"createdBefore", by_time, "created_at_ms < ?"},
    {"createdAfter", by_time, "created_at_ms > ?"},
    TENANT_FILTERS,
    {0},
};

const RestListing SUBSCRIPTIONS = {
    .what = {"an event subscription", "事件订阅"},
    .view = "fl_subscription",
    .has_id = ID_IS("id"),
    .members = SUBSCRIPTION_MEMBERS,
    .null_members = "scopeId scopeType subScopeId scopeDefinitionId",
    .filters = SUBSCRIPTION_FILTERS,
    .sorts = PARAMS("id", "", "created", "created_at_ms", "executionId", "execution_id",
                    "processInstanceId", "process_instance_id", "processDefinitionId",
                    "definition_id", "tenantId", ""),
    .unique_columns = "instance_id, number, id",
};

static const Member TREE_MEMBERS[] = {
    {"id", AS_TEXT, "id"},
    {"parent", AS_TEXT, "parent_id"},
    {"activity", AS_TEXT, "IF(is_active, activity_id, NULL)"},
    {0},
};

const RestListing EXECUTIONS_OF_INSTANCE = {.view = "fl_execution",
                                            .has_id = "process_instance_id = ?",
                                            .members = TREE_MEMBERS,
                                            .unique_columns = "number, seat"};
