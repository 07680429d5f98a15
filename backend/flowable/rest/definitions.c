#include "backend/flowable/rest/definitions.h"

#include "backend/flowable/rest/operation.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/server/revisions.h"
#include "backend/platform/support/clock.h"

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

bool definition_read_file(Work *work, const char *id, UploadedFile *file, Error *error) {
    const char *tenant = work->caller.tenant;
    Sql *sql =
        sql_of(work->arena,
               "SELECT content, resource_name FROM fl_definition WHERE tenant = %s AND id = %s",
               tenant, id);
    const Result *result = work_read(work, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    if (!row) {
        return result && flowable_not_found(DEFINITIONS.what, id, error);
    }
    file->name = row_text(row, "resource_name");
    return content_load(work->server->database, work->arena, tenant, row_integer(row, "content"),
                        &file->bytes, error);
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
