#include "backend/http/listing.h"
#include "backend/http/route.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"
#include "backend/platform/server/audit_log.h"

static const ErrorType DEPARTMENT_NOT_FOUND = {
    "department_not_found",
    ERROR_NOT_FOUND,
    {"There is no department “{id}”.", "部门“{id}”不存在。"},
    {"Check the id.", "请检查部门编号。"}};

static const ErrorType DEPARTMENT_IN_USE = {
    "department_in_use",
    ERROR_CONFLICT,
    {"“{name}” still has people or departments in it.", "“{name}”下仍有人员或子部门。"},
    {"Move them elsewhere first.", "请先将其移到其他部门。"}};

static Sql *select_departments(const Work *work) {
    return sql_of(
        work->arena,
        "SELECT d.id, d.name, d.parent, d.head, h.name, (SELECT COUNT(*) FROM id_user u"
        " WHERE u.tenant = d.tenant AND u.department = d.id AND NOT u.has_left)"
        " FROM id_department d LEFT JOIN id_user h ON h.tenant = d.tenant AND h.id = d.head"
        " WHERE d.tenant = %s",
        work->caller.tenant);
}

static Json *show_department(Arena *arena, const Row *row) {
    Json *department = params_to_json(
        arena, PARAMS("id", row_text(row, 0), "name", row_text(row, 1), "parent", row_text(row, 2),
                      "head", row_text(row, 3), "headName", row_text(row, 4)));
    json_put_integer(arena, department, "memberCount", row_integer(row, 5));
    return department;
}

static Json *load(Work *work, const char *id, Error *error) {
    Sql *sql = select_departments(work);
    sql_add(sql, " AND d.id = %s", id);
    const Result *result = work_read(work, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    if (result && !row) {
        error_raise(error, &DEPARTMENT_NOT_FOUND, PARAMS("id", id));
    }
    return row ? show_department(work->arena, row) : NULL;
}

bool department_save(Work *work, const char *id, const Json *fields, Error *error) {
    if (!identity_check_id(id, error) || !organisation_lock(work, error)) {
        return false;
    }
    const Json *before = load(work, id, error);
    const char *name = json_get_string(before, "name");
    const char *parent = json_get_string(before, "parent");
    const char *head = json_get_string(before, "head");
    Presence naming = !before || json_get(fields, "name") ? REQUIRED : OPTIONAL;
    if ((!before && error->type != &DEPARTMENT_NOT_FOUND) ||
        !fields_only(fields, PARAMS("name", "parent", "head", "id", "headName", "memberCount"),
                     error) ||
        !field_text(fields, "name", naming, IDENTITY_NAME_MAX, &name, error) ||
        !field_clearable_text(fields, "parent", IDENTITY_ID_MAX, &parent, error) ||
        !field_clearable_text(fields, "head", IDENTITY_ID_MAX, &head, error) ||
        !hierarchy_check(work, HIERARCHY_DEPARTMENTS, id, parent, error) ||
        !organisation_require_user(work, head, error)) {
        return false;
    }
    const Json *after =
        params_to_json(work->arena, PARAMS("name", name, "parent", parent, "head", head));
    const Json *changes = changes_between(work->arena, before, after);
    Sql *sql = sql_of(
        work->arena,
        "REPLACE INTO id_department (tenant, id, name, parent, head) VALUES (%s, %s, %s, %s, %s)",
        work->caller.tenant, id, name, parent, head);
    const char *action = before ? "department.changed" : "department.created";
    return !changes ||
           (work_write(work, sql, error) && audit_log_add(work, action, id, changes, error));
}

static bool list_departments(Request *request, Error *error) {
    return listing_reply(request, select_departments(request->work), "d", show_department, error);
}

static bool fetch_department(Request *request, Error *error) {
    const Json *department = load(request->work, request_path(request, "id"), error);
    return department && reply_json(request, 200, department);
}

static bool save_department(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    return body && department_save(request->work, request_path(request, "id"), body, error) &&
           fetch_department(request, error);
}

/* Unlike a PUT, it does not bring back a department that has been deleted. */
static bool change_department(Request *request, Error *error) {
    return request_json(request, error) && organisation_lock(request->work, error) &&
           load(request->work, request_path(request, "id"), error) &&
           save_department(request, error);
}

/* Those who have left do not keep a department alive. */
static bool delete_department(Request *request, Error *error) {
    Work *work = request->work;
    const char *tenant = request->caller.tenant;
    const char *id = request_path(request, "id");
    const Json *department = organisation_lock(work, error) ? load(work, id, error) : NULL;
    Sql *sql =
        sql_of(request->arena,
               "SELECT 1 FROM id_department WHERE tenant = %s AND parent = %s LIMIT 1", tenant, id);
    sql_statement(sql, "DELETE FROM id_department WHERE tenant = %s AND id = %s", tenant, id);
    sql_statement(sql, "UPDATE id_user SET department = NULL WHERE tenant = %s AND department = %s",
                  tenant, id);
    const Result *children = department ? work_write(work, sql, error) : NULL;
    if (!children) {
        return false;
    }
    if (result_row(children) || json_get_integer(department, "memberCount")) {
        return error_raise(error, &DEPARTMENT_IN_USE,
                           PARAMS("name", json_get_string(department, "name")));
    }
    return audit_log_add(work, "department.deleted", id, department, error) &&
           reply_nothing(request);
}

static const Route ROUTES[] = {
    {"GET", "/departments", ACCESS_SIGNED_IN, list_departments, .summary = "List departments",
     .query = "{q?}", .reply = "page(Department)"},
    {"GET", "/departments/{id}", ACCESS_SIGNED_IN, fetch_department,
     .summary = "Fetch a department", .reply = "Department"},
    {"PUT", "/departments/{id}", MAY_MANAGE_PEOPLE, save_department,
     .summary = "Add a department, or change the fields that are given",
     .body = "{name?, parent?, head?}", .reply = "Department"},
    {"PATCH", "/departments/{id}", MAY_MANAGE_PEOPLE, change_department,
     .summary = "Change a department that exists", .body = "{name?, parent?, head?}",
     .reply = "Department"},
    {"DELETE", "/departments/{id}", MAY_MANAGE_PEOPLE, delete_department,
     .summary = "Delete an empty department"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Department", "{id, name, parent?, head?, headName?, memberCount: integer}"},
    {0},
};

const RouteTable department_routes = {
    .prefix = API_PREFIX, .tag = "People", .routes = ROUTES, .shapes = SHAPES};
