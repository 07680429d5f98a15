#include "backend/http/listing.h"
#include "backend/http/route.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/directory/tenants.h"
#include "backend/people/sign_in/password.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/server/revisions.h"
#include "engine/base/time.h"

static const ErrorType TENANT_NOT_FOUND = {"tenant_not_found",
                                           ERROR_NOT_FOUND,
                                           {"There is no tenant “{id}”.", "租户“{id}”不存在。"},
                                           {"Check the id.", "请检查租户标识。"}};

static const ErrorType TENANT_EXISTS = {"tenant_exists",
                                        ERROR_CONFLICT,
                                        {"The tenant “{id}” exists already.", "租户“{id}”已存在。"},
                                        {"Choose another id.", "请使用其他标识。"}};

static const ErrorType DEFAULT_TENANT_NEEDED = {
    "default_tenant_needed",
    ERROR_REFUSED,
    {"The default tenant cannot be disabled.", "不能停用默认租户。"},
    {"Its admins manage all the others.", "其他租户都由它的管理员管理。"}};

static Sql *select_tenants(Arena *arena) {
    return sql_of(arena, "SELECT t.id, t.name, t.is_disabled, t.created_at_ms,"
                         " (SELECT COUNT(*) FROM id_user WHERE tenant = t.id AND NOT has_left)"
                         " FROM id_tenant t WHERE TRUE");
}

static Json *show_tenant(Arena *arena, const Row *row) {
    Json *tenant = params_to_json(arena, PARAMS("id", row_text(row, 0), "name", row_text(row, 1)));
    json_put_bool(arena, tenant, "disabled", row_bool(row, 2));
    json_put_time(arena, tenant, "createdAt", row_integer(row, 3));
    json_put_integer(arena, tenant, "userCount", row_integer(row, 4));
    return tenant;
}

static Json *load(Work *work, const char *id, Error *error) {
    Sql *sql = select_tenants(work->arena);
    sql_add(sql, " AND t.id = %s FOR UPDATE", id);
    const Result *result = work_write(work, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    if (result && !row) {
        error_raise(error, &TENANT_NOT_FOUND, PARAMS("id", id));
    }
    return row ? show_tenant(work->arena, row) : NULL;
}

static bool list_tenants(Request *request, Error *error) {
    return listing_reply(request, select_tenants(request->arena), "t", show_tenant, error);
}

static bool add_tenant(Request *request, Error *error) {
    const char *id = NULL;
    const char *name = NULL;
    const char *password = NULL;
    const Json *body = request_json(request, error);
    if (!body || !fields_only(body, PARAMS("id", "name", "adminPassword"), error) ||
        !field_text(body, "id", REQUIRED, IDENTITY_ID_MAX, &id, error) ||
        !field_text(body, "name", REQUIRED, IDENTITY_NAME_MAX, &name, error) ||
        !field_text(body, "adminPassword", REQUIRED, PASSWORD_LENGTH_MAX, &password, error)) {
        return false;
    }
    if (!tenant_create(request->work, id, name, password, error)) {
        return error->type == &DATABASE_DUPLICATE &&
               error_raise(error, &TENANT_EXISTS, PARAMS("id", id));
    }
    const Json *tenant = load(request->work, id, error);
    return tenant && reply_json(request, 201, tenant);
}

static bool change_tenant(Request *request, Error *error) {
    Work *work = request->work;
    const char *id = request_path(request, "id");
    const Json *body = request_json(request, error);
    const Json *before = body ? load(work, id, error) : NULL;
    const char *name = json_get_string(before, "name");
    bool is_disabled = json_get_bool(before, "disabled");
    if (!before || !fields_only(body, PARAMS("name", "disabled"), error) ||
        !field_text(body, "name", json_get(body, "name") ? REQUIRED : OPTIONAL, IDENTITY_NAME_MAX,
                    &name, error) ||
        !field_bool(body, "disabled", OPTIONAL, &is_disabled, error)) {
        return false;
    }
    if (is_disabled && string_equals(id, DEFAULT_TENANT)) {
        return error_raise(error, &DEFAULT_TENANT_NEEDED, NULL);
    }
    Sql *sql = sql_of(work->arena, "UPDATE id_tenant SET name = %s, is_disabled = %d WHERE id = %s",
                      name, is_disabled, id);
    const Json *after = work_write(work, sql, error) ? load(work, id, error) : NULL;
    const Json *changes = changes_between(work->arena, before, after);
    if (!after || (changes && !audit_log_add(work, "tenant.changed", id, changes, error))) {
        return false;
    }
    /* The record belongs to the operator's tenant, but the stale accounts are the other's. */
    work->caller.tenant = id;
    work_announce(work, SUBJECT_PEOPLE);
    return reply_json(request, 200, after);
}

static const Route ROUTES[] = {
    {"GET", "/tenants", ACCESS_OPERATOR, list_tenants, .summary = "List tenants", .query = "{q?}",
     .reply = "page(Tenant)"},
    {"POST", "/tenants", ACCESS_OPERATOR, add_tenant,
     .summary = "Add a tenant, with its first user, admin", .body = "{id, name, adminPassword}",
     .reply = "Tenant", .status = 201},
    {"PATCH", "/tenants/{id}", ACCESS_OPERATOR, change_tenant,
     .summary = "Rename a tenant, or shut its users out", .body = "{name?, disabled?: boolean}",
     .reply = "Tenant"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Tenant", "{id, name, disabled: boolean, createdAt: time, userCount: integer}"},
    {0},
};

const RouteTable tenant_routes = {
    .prefix = API_PREFIX, .tag = "Operations", .routes = ROUTES, .shapes = SHAPES};
