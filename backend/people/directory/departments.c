#include "backend/people/directory/organisation.h"
#include "backend/people/directory/posts.h"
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

static const Member MEMBERS[] = {
    {"id", AS_TEXT, "d.id"},
    {"name", AS_TEXT, "d.name"},
    {"parent", AS_TEXT, "d.parent"},
    {"head", AS_TEXT, "d.head"},
    {"headName", AS_TEXT, "h.name"},
    {"posts", AS_JSON, "d.posts"},
    {"memberCount", AS_INTEGER,
     "(SELECT COUNT(*) FROM id_user u"
     " WHERE u.tenant = d.tenant AND u.department = d.id AND NOT u.has_left)"
     " + (SELECT COUNT(*) FROM id_affiliation a STRAIGHT_JOIN id_user u ON u.tenant = a.tenant"
     " AND u.id = a.user_id WHERE a.tenant = d.tenant AND a.department = d.id AND NOT u.has_left)"},
    {0},
};
static const Filter FILTERS[] = {BY_ID_OR_NAME("d"), {0}};

const Listing DEPARTMENT_LIST = {
    "id_department d LEFT JOIN id_user h ON h.tenant = d.tenant AND h.id = d.head",
    "d.tenant = @",
    MEMBERS,
    FILTERS,
    .key = "d.id",
    .order = ALPHABETICAL,
    .has_id = "d.id = ?"};

Json *department_fetch(Work *work, const Json *input, Error *error) {
    return listing_find(work, &DEPARTMENT_LIST, json_get_string(input, "id"), &DEPARTMENT_NOT_FOUND,
                        error);
}

Json *department_save(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    if (!identity_check_id(id, error) || !organisation_lock_lightly(work, error)) {
        return NULL;
    }
    const Json *before = department_fetch(work, input, error);
    const char *name = json_get_string(before, "name");
    const char *parent = json_get_string(before, "parent");
    const char *head = json_get_string(before, "head");
    const Json *posts = json_get(before, "posts");
    if ((!before && error->type != &DEPARTMENT_NOT_FOUND) ||
        (!before && !identity_check_new_id(id, error)) ||
        !identity_read_name(input, &name, error) ||
        !field_clearable_text(input, "parent", IDENTITY_ID_MAX, &parent, error) ||
        !field_clearable_text(input, "head", IDENTITY_ID_MAX, &head, error) ||
        !posts_read_change(work, input, &posts, error) ||
        !hierarchy_check(work, HIERARCHY_DEPARTMENTS, id, parent, error) ||
        !organisation_require_user(work, head, error)) {
        return NULL;
    }
    Json *after = params_to_json(work->arena, PARAMS("name", name, "parent", parent, "head", head));
    json_put_copy(work->arena, after, "posts", posts);
    const Json *changes = changes_between(work->arena, before, after);
    Sql *sql =
        sql_of(work->arena,
               "REPLACE INTO id_department (tenant, id, name, parent, head, posts)"
               " VALUES (%s, %s, %s, %s, %s, %s)",
               work->caller.tenant, id, name, parent, head, posts_stored(work->arena, posts));
    const char *action = before ? "department.changed" : "department.created";
    bool is_saved = !changes || (organisation_note_department(work, id, error) &&
                                 work_write(work, sql, error) &&
                                 audit_log_add(work, action, id, changes, error));
    return is_saved ? department_fetch(work, input, error) : NULL;
}

bool department_delete(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    const char *tenant = work->caller.tenant;
    const Json *department =
        organisation_lock_lightly(work, error) ? department_fetch(work, input, error) : NULL;
    Sql *sql =
        sql_of(work->arena, "SELECT 1 FROM id_department WHERE tenant = %s AND parent = %s LIMIT 1",
               tenant, id);
    size_t leavers = sql_statement(
        sql,
        "SELECT id FROM id_user WHERE tenant = %s AND department = %s AND has_left"
        " UNION SELECT user_id FROM id_affiliation WHERE tenant = %s AND department = %s",
        tenant, id, tenant, id);
    sql_statement(sql, "DELETE FROM id_affiliation WHERE tenant = %s AND department = %s", tenant,
                  id);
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
    return organisation_note_department(work, id, error) &&
           organisation_note_people(work, result_column(work->arena, &children[leavers], "id"),
                                    error) &&
           audit_log_add(work, "department.deleted", id, department, error);
}
