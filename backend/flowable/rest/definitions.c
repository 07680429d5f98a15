#include "backend/flowable/rest/definitions.h"

#include "backend/flowable/rest/operation.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/server/revisions.h"
#include "backend/platform/support/clock.h"
#include "backend/store/repository/catalog.h"

static const ErrorType START_UNCLEAR = {
    "start_unclear",
    ERROR_MALFORMED,
    {"Name exactly one of processDefinitionId, processDefinitionKey and message.",
     "processDefinitionId、processDefinitionKey 和 message 必须且只能指定一个。"},
    {"A tenantId does not go with a processDefinitionId.",
     "指定 processDefinitionId 时不能再指定 tenantId。"}};

static const ErrorType NOTHING_TO_START = {
    "nothing_to_start",
    ERROR_MALFORMED,
    {"No process definition answers to “{name}”.", "没有与“{name}”对应的流程定义。"},
    {"Deploy it first.", "请先部署。"}};

static const Member MEMBERS[] = {
    LINKED("id", "url", "/repository/process-definitions", "id"),
    {"key", AS_TEXT, "process_key"},
    {"version", AS_INTEGER, "version"},
    {"name", AS_TEXT, "name"},
    {"description", AS_TEXT, "description"},
    {"tenantId", AS_TEXT, "tenant_id"},
    LINKED("deploymentId", "deploymentUrl", "/repository/deployments", "deployment_id"),
    {"resource", AS_LINK,
     "CONCAT('/repository/deployments/', deployment_id, '/resources/', resource_name)"},
    {"category", AS_TEXT, "category"},
    {"graphicalNotationDefined", AS_BOOL, "has_diagram"},
    {"suspended", AS_BOOL, "is_suspended"},
    {"startFormDefined", AS_BOOL, "has_start_form"},
    {0},
};

static const Filter FILTERS[] = {
    {"key", by_column, "process_key"},
    {"name", by_column, "name"},
    {"category", by_column, "category"},
    {"categoryNotEquals", by_text, "NOT category <=> ?"},
    {"resourceName", by_column, "resource_name"},
    {"version", by_integer, "version = ?"},
    {"latest", when_true, "is_latest"},
    {"suspended", by_bool, "is_suspended = ?"},
    {"deploymentId parentDeploymentId", by_text, "CONCAT(deployment_id) = ?"},
    {"startableByUser", by_user,
     "id IN (SELECT definition_id FROM re_starter"
     " WHERE IF(is_group, principal IN &, principal = ?))"},
    TENANT_FILTERS,
    {0},
};

const RestListing DEFINITIONS = {
    .what = {"a process definition", "流程定义"},
    .view = "fl_definition",
    .has_id = "id = ?",
    .members = MEMBERS,
    .null_members = "diagramResource",
    .filters = FILTERS,
    .sorts = PARAMS("name", "name", "id", "id", "key", "process_key", "category", "category",
                    "version", "version", "deploymentId", "deployment_id", "tenantId", ""),
    .unique_columns = "process_key, version",
};

const char *definition_open_file(Work *work, const char *id, Stream *file, Error *error) {
    const char *tenant = work->caller.tenant;
    Sql *sql =
        sql_of(work->arena,
               "SELECT content, resource_name FROM fl_definition WHERE tenant = %s AND id = %s",
               tenant, id);
    const Result *result = work_read(work, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    if (result && !row) {
        flowable_not_found(DEFINITIONS.what, id, error);
    }
    return row && content_open(work, row_integer(row, "content"), file, error)
               ? row_text(row, "resource_name")
               : NULL;
}

static bool set_category(Work *work, const Json *definition, const char *category, Error *error) {
    const char *id = json_get_string(definition, "id");
    Sql *sql =
        sql_of(work->arena, "UPDATE re_definition SET category = %s WHERE id = %s", category, id);
    const Json *details =
        params_to_json(work->arena, PARAMS("definitionId", id, "category", category));
    return work_write(work, sql, error) &&
           audit_log_add(work, "model.changed", json_get_string(definition, "key"), details, error);
}

/* Only an admin suspends a whole process, so no program may undo that. */
static bool check_process_open(Work *work, const char *key, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "SELECT 1 FROM re_process WHERE tenant = %s AND process_key = %s"
                      " AND is_suspended",
                      work->caller.tenant, key);
    const Result *suspended = work_read(work, sql, error);
    const Text cause = {"An admin has suspended the whole process “{id}”. Ask one to resume it.",
                        "管理员已暂停整个流程“{id}”，请联系管理员恢复。"};
    return suspended && (!result_row(suspended) || flowable_conflict(cause, key, error));
}

/* Flowable suspends one version. */
static bool write_suspension(Work *work, const Json *definition, bool is_suspended, Error *error) {
    const char *id = json_get_string(definition, "id");
    const char *key = json_get_string(definition, "key");
    Sql *sql = sql_of(work->arena, "UPDATE re_definition SET is_suspended = %d WHERE id = %s",
                      is_suspended, id);
    work_announce(work, SUBJECT_DEFINITIONS);
    return work_write(work, sql, error) &&
           audit_log_add(work, is_suspended ? "model.suspended" : "model.resumed", key,
                         params_to_json(work->arena, PARAMS("definitionId", id)), error) &&
           work_commit(work, error);
}

static bool set_suspension(Work *work, const Json *definition, const Json *body, Error *error) {
    const char *id = json_get_string(definition, "id");
    bool suspends = string_equals(json_get_string(body, "action"), "suspend");
    if (!shape_require("{action: 'activate'|'suspend', date?: time, ...}", body, error)) {
        return false;
    }
    if (json_get_time(work->arena, body, "date") > clock_now_ms()) {
        return field_refuse(
            "date",
            (Text){"left out: a suspension cannot be planned ahead", "空：不支持定时挂起或激活"},
            error);
    }
    if (json_get_bool(definition, "suspended") == suspends) {
        return flowable_conflict((Text){"{id} is in that state already.", "{id} 已处于该状态。"},
                                 id, error);
    }
    const Command command = {.kind = suspends ? COMMAND_SUSPEND : COMMAND_RESUME};
    return check_process_open(work, json_get_string(definition, "key"), error) &&
           write_suspension(work, definition, suspends, error) &&
           (!filter_is_true(json_get(body, "includeProcessInstances")) ||
            flowable_run_on_instances(work, id,
                                      suspends ? SQL_TEXT("status <> 'suspended'")
                                               : SQL_TEXT("status = 'suspended'"),
                                      &command, error));
}

bool definition_update(Work *work, const Json *input, Error *error) {
    const Json *definition =
        rest_listing_find(work, &DEFINITIONS, json_get_string(input, "id"), error);
    const char *category = json_get_string(input, "category");
    return definition && (category ? set_category(work, definition, category, error)
                                   : set_suspension(work, definition, input, error));
}

static const Definition *by_key(Work *work, const char *key, Error *error) {
    Catalog catalog = catalog_open(work->server, work->arena, work->caller.tenant);
    const Definition *definition = catalog.latest(catalog.context, key, error);
    if (error->type == &DEFINITION_NOT_FOUND) {
        error_raise(error, &NOTHING_TO_START, PARAMS("name", key));
    }
    return definition &&
                   catalog_check_start(work->server, work->arena, &work->caller, definition, error)
               ? definition
               : NULL;
}

static const Definition *by_condition(Work *work, const char *condition, const char *value,
                                      Error *error) {
    RestListing listing = DEFINITIONS;
    listing.has_id = condition;
    const Json *found = rest_listing_find(work, &listing, value, error);
    const char *id = json_get_string(found, "id");
    if (!found && error->type->kind == ERROR_NOT_FOUND) {
        error_raise(error, &NOTHING_TO_START, PARAMS("name", value));
    } else if (json_get_bool(found, "suspended")) {
        error_raise(error, &DEFINITION_SUSPENDED, PARAMS("name", id));
        return NULL;
    }
    Catalog catalog = catalog_open(work->server, work->arena, work->caller.tenant);
    return id ? catalog.by_id(catalog.context, id, error) : NULL;
}

static bool choose_by_message(Work *work, const char *message, Command *start, Error *error) {
    start->start.definition =
        by_condition(work,
                     "is_latest AND process_key IN (SELECT process_key FROM re_start_event"
                     " WHERE tenant = @ AND kind = 'message' AND name = ?)",
                     message, error);
    LIST_EACH (const Node, event,
               start->start.definition ? start->start.definition->process->scope.start_events
                                       : (List){0}) {
        if (event->trigger.kind == TRIGGER_MESSAGE && string_equals(event->trigger.name, message)) {
            start->start.event = event;
        }
    }
    return start->start.definition;
}

bool definition_choose(Work *work, const Json *body, Command *start, Error *error) {
    const char *id = json_get_string(body, "processDefinitionId");
    const char *key = json_get_string(body, "processDefinitionKey");
    const char *message = json_get_string(body, "message");
    const char *tenant = json_get_string(body, "tenantId");
    if (!!id + !!key + !!message != 1 || (id && !string_is_empty(tenant))) {
        return error_raise(error, &START_UNCLEAR, NULL);
    }
    if (!flowable_check_tenant(work, tenant, error)) {
        return false;
    }
    if (message) {
        return choose_by_message(work, message, start, error);
    }
    start->start.definition =
        key ? by_key(work, key, error) : by_condition(work, DEFINITIONS.has_id, id, error);
    return start->start.definition;
}
