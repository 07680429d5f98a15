/* Flowable's four lists of jobs. */
#include "backend/flowable/rest/listing.h"

static const Member MEMBERS[] = {
    {"id", AS_TEXT, "id"},
    {"url", AS_LINK, "CONCAT('/management/', list, '/', id)"},
    {"correlationId", AS_TEXT, "id"},
    INSTANCE_MEMBERS(RUNNING_INSTANCES),
    DEFINITION_MEMBERS,
    EXECUTION_MEMBERS,
    {"elementId", AS_TEXT, "activity_id"},
    {"elementName", AS_TEXT, "activity_name"},
    {"handlerType", AS_TEXT, "handler_type"},
    {"retries", AS_INTEGER, "attempts_left"},
    {"exceptionMessage", AS_TEXT, "last_error"},
    {"dueDate", AS_TIME, "due_at_ms"},
    {"createTime", AS_TIME, "created_at_ms"},
    {"lockOwner", AS_TEXT, "locked_by"},
    {"lockExpirationTime", AS_TIME, "locked_until_ms"},
    {"tenantId", AS_TEXT, "tenant_id"},
    {0},
};

static const Filter FILTERS[] = {
    {"id", by_text, ID_IS("id")},
    {"processInstanceId", by_text, "process_instance_id = ?"},
    {"executionId", by_text, ID_IS("execution_id")},
    {"processDefinitionId", by_column, "definition_id"},
    {"elementId", by_column, "activity_id"},
    {"elementName", by_column, "activity_name"},
    {"handlerType", by_column, "handler_type"},
    {"timersOnly", when_true, "type = 'timer'"},
    {"messagesOnly", when_true, "type = 'message'"},
    {"dueBefore", by_time, "due_at_ms < ?"},
    {"dueAfter", by_time, "due_at_ms > ?"},
    {"executable", when_true, "due_at_ms <= UNIX_TIMESTAMP(NOW(3)) * 1000"},
    {"withException", when_true, "last_error IS NOT NULL"},
    {"exceptionMessage", by_column, "last_error"},
    TENANT_FILTERS,
    {0},
};

#define SORTS                                                                                      \
    PARAMS("id", "", "dueDate", "due_at_ms", "createTime", "created_at_ms", "executionId",         \
           "execution_id", "processInstanceId", "", "retries", "attempts_left", "tenantId", "")

static bool check_one_type(Work *work G_GNUC_UNUSED, Json *parameters, Error *error) {
    return !json_get(parameters, "timersOnly") || !json_get(parameters, "messagesOnly") ||
           field_refuse("timersOnly",
                        (Text){"left out with messagesOnly", "空（已指定 messagesOnly 时）"},
                        error);
}

#define JOB_LISTING(lists)                                                                         \
    {                                                                                              \
        .what = {"a job", "作业"}, .view = "fl_job", .condition = "list IN (" lists ")",           \
        .has_id = ID_IS("id"), .members = MEMBERS, .filters = FILTERS, .sorts = SORTS,             \
        .unique_columns = "instance_id, number, id", .prepare = check_one_type                     \
    }

const RestListing DUE_JOBS = JOB_LISTING("'jobs'");
const RestListing TIMER_JOBS = JOB_LISTING("'timer-jobs'");
const RestListing DEAD_JOBS = JOB_LISTING("'deadletter-jobs'");
const RestListing SUSPENDED_JOBS = JOB_LISTING("'suspended-jobs'");
/* Activiti 5 has one list, so its clients also execute timers that are not yet due. */
const RestListing EXECUTABLE_JOBS = JOB_LISTING("'jobs', 'timer-jobs'");
