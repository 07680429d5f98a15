#include "backend/people/directory/tenants.h"

#include "backend/people/directory/organisation.h"
#include "backend/people/directory/user.h"
#include "backend/people/sign_in/password.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/server/revisions.h"
#include "backend/platform/support/clock.h"

const ErrorType TENANT_NOT_FOUND = {"tenant_not_found",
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

static const Member MEMBERS[] = {
    {"id", AS_TEXT, "t.id"},
    {"name", AS_TEXT, "t.name"},
    {"disabled", AS_BOOL, "t.is_disabled"},
    {"createdAt", AS_TIME, "t.created_at_ms"},
    {"userCount", AS_INTEGER,
     "(SELECT COUNT(*) FROM id_user WHERE tenant = t.id AND NOT has_left)"},
    {0},
};
static const Filter FILTERS[] = {BY_ID_OR_NAME("t"), {0}};

const Listing TENANT_LIST = {
    "id_tenant t",       NULL, MEMBERS, FILTERS, .key = "t.id", .order = ALPHABETICAL,
    .has_id = "t.id = ?"};

static Json *fetch(Work *work, const char *id, Error *error) {
    return listing_find(work, &TENANT_LIST, id, &TENANT_NOT_FOUND, error);
}

bool tenant_create(Work *work, const char *id, const char *name, const char *admin_password,
                   Error *error) {
    Arena *arena = work->arena;
    if (!identity_check_id(id, error) || !password_check_new(FIRST_ADMIN, admin_password, error)) {
        return false;
    }
    const User admin = {.person = {.id = FIRST_ADMIN, .name = "Admin"},
                        .password_hash = password_hash(arena, admin_password),
                        .roles = ROLES_ALL,
                        .created_at_ms = clock_now_ms()};
    Sql *sql = sql_of(arena, "INSERT INTO id_tenant (id, name, created_at_ms) VALUES (%s, %s, %ld)",
                      id, name, admin.created_at_ms);
    users_add_writes(sql, id, list_of_one(arena, &admin));
    const Json *details = changes_between(arena, NULL, params_to_json(arena, PARAMS("name", name)));
    return work_write(work, sql, error) &&
           audit_log_add(work, "tenant.created", id, details, error);
}

Json *tenant_add(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    if (tenant_create(work, id, json_get_string(input, "name"),
                      json_get_string(input, "adminPassword"), error)) {
        return fetch(work, id, error);
    }
    if (error->type == &DATABASE_DUPLICATE) {
        error_raise(error, &TENANT_EXISTS, PARAMS("id", id));
    }
    return NULL;
}

Json *tenant_change(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    Sql *lock = sql_of(work->arena, "SELECT 1 FROM id_tenant WHERE id = %s FOR UPDATE", id);
    const Json *before = work_write(work, lock, error) ? fetch(work, id, error) : NULL;
    const char *name = json_get_string(before, "name");
    bool is_disabled =
        json_get_bool(json_is_null(json_get(input, "disabled")) ? before : input, "disabled");
    if (!before || !identity_read_name(input, &name, error)) {
        return NULL;
    }
    if (is_disabled && string_equals(id, DEFAULT_TENANT)) {
        error_raise(error, &DEFAULT_TENANT_NEEDED, NULL);
        return NULL;
    }
    Sql *sql = sql_of(work->arena, "UPDATE id_tenant SET name = %s, is_disabled = %d WHERE id = %s",
                      name, is_disabled, id);
    Json *after = work_write(work, sql, error) ? fetch(work, id, error) : NULL;
    const Json *changes = changes_between(work->arena, before, after);
    if (!after || (changes && !audit_log_add(work, "tenant.changed", id, changes, error))) {
        return NULL;
    }
    /* The record belongs to the operator's tenant, but the stale accounts are the other's. */
    work->caller.tenant = id;
    work_announce(work, SUBJECT_PEOPLE);
    return after;
}
