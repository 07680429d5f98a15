/* repository/process-definitions. */
#include "backend/flowable/rest/listing.h"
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
    .condition = "x.tenant = @",
    .has_id = "id = ?",
    .members = MEMBERS,
    .null_members = "diagramResource",
    .filters = FILTERS,
    .sorts = PARAMS("name", "name", "id", "id", "key", "process_key", "category", "category",
                    "version", "version", "deploymentId", "deployment_id", "tenantId", ""),
    .unique_columns = "process_key, version",
};

static bool fetch_model(Request *request, Error *error) {
    const char *id = request_path(request, "id");
    const char *tenant = request->caller.tenant;
    Sql *sql =
        sql_of(request->arena,
               "SELECT content, resource_name FROM fl_definition WHERE tenant = %s AND id = %s",
               tenant, id);
    const Result *result = work_read(request->work, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    Bytes file = {0};
    if (!row) {
        return result && flowable_not_found(DEFINITIONS.what, id, error);
    }
    return content_load(request->server->database, request->arena, tenant, row_integer(row, 0),
                        &file, error) &&
           reply_file(request, row_text(row, 1), "application/xml", file.data, file.length);
}

static bool set_category(Request *request, const Json *definition, const Json *body, Error *error) {
    const char *id = json_get_string(definition, "id");
    const char *category = NULL;
    if (!field_text(body, "category", OPTIONAL, FLOWABLE_TEXT_MAX, &category, error)) {
        return false;
    }
    Sql *sql = sql_of(request->arena, "UPDATE re_definition SET category = %s WHERE id = %s",
                      category, id);
    const Json *details =
        params_to_json(request->arena, PARAMS("definitionId", id, "category", category));
    return work_write(request->work, sql, error) &&
           audit_log_add(request->work, "model.changed", json_get_string(definition, "key"),
                         details, error);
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

static bool set_suspension(Request *request, const Json *definition, const Json *body,
                           Error *error) {
    const char *id = json_get_string(definition, "id");
    int suspends = 0;
    int64_t date_ms = 0;
    if (!field_choice(body, "action", REQUIRED, PARAMS("activate", "suspend"), &suspends, error) ||
        !field_time(body, "date", OPTIONAL, &date_ms, error)) {
        return false;
    }
    if (date_ms > clock_now_ms()) {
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
    return check_process_open(request->work, json_get_string(definition, "key"), error) &&
           write_suspension(request->work, definition, suspends, error) &&
           (!filter_is_true(json_get(body, "includeProcessInstances")) ||
            flowable_run_on_instances(request, id,
                                      suspends ? "status <> 'suspended'" : "status = 'suspended'",
                                      &command, error));
}

static bool update_definition(Request *request, Error *error) {
    const char *id = request_path(request, "id");
    const Json *definition = rest_listing_find(request, &DEFINITIONS, id, error);
    const Json *body = definition ? request_json(request, error) : NULL;
    return body &&
           (json_is_null(json_get(body, "category")) ? set_suspension : set_category)(
               request, definition, body, error) &&
           rest_listing_reply_one(request, &DEFINITIONS, id, 200, error);
}

static const Route ROUTES[] = {
    LIST_ROUTES("/repository/process-definitions", &DEFINITIONS),
    REST_ROUTE("GET", "/repository/process-definitions/{id}/resourcedata", fetch_model),
    {"PUT", "/repository/process-definitions/{id}", MAY_USE_FLOWABLE_API, update_definition,
     .flags = ROUTE_LONG},
    {0},
};

const RouteTable rest_definition_routes = {PROCESS_API_TABLE(ROUTES)};
