#include "backend/http/listing.h"
#include "backend/http/route.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/shape/list_field.h"

static const ErrorType GROUP_NOT_FOUND = {"group_not_found",
                                          ERROR_NOT_FOUND,
                                          {"There is no group “{id}”.", "用户组“{id}”不存在。"},
                                          {"Check the id.", "请检查用户组标识。"}};

static Json *load(Work *work, const char *id, Error *error) {
    Arena *arena = work->arena;
    const char *tenant = work->caller.tenant;
    Sql *sql = sql_of(arena, "SELECT name FROM id_group WHERE tenant = %s AND id = %s", tenant, id);
    size_t members = sql_statement(
        sql, "SELECT user_id FROM id_membership WHERE tenant = %s AND group_id = %s ORDER BY 1",
        tenant, id);
    const Result *results = work_read(work, sql, error);
    const Row *row = results ? result_row(results) : NULL;
    if (!row) {
        if (results) {
            error_raise(error, &GROUP_NOT_FOUND, PARAMS("id", id));
        }
        return NULL;
    }
    Json *group = params_to_json(arena, PARAMS("id", id, "name", row_text(row, 0)));
    json_put_strings(arena, group, "members", result_column(arena, &results[members], 0));
    json_put_integer(arena, group, "memberCount", (int64_t)results[members].rows.count);
    return group;
}

static bool set_members(Work *work, const char *id, List members, Error *error) {
    const char *tenant = work->caller.tenant;
    Sql *sql = sql_of(work->arena, "DELETE FROM id_membership WHERE tenant = %s AND group_id = %s",
                      tenant, id);
    sql_statement(sql,
                  "INSERT INTO id_membership (tenant, user_id, group_id)"
                  " SELECT tenant, id, %s FROM id_user WHERE tenant = %s AND id IN ",
                  id, tenant);
    sql_add_strings(sql, members);
    sql_add(sql, " RETURNING user_id");
    const Result *results = work_write(work, sql, error);
    if (!results) {
        return false;
    }
    List unknown =
        strings_without(work->arena, members, result_column(work->arena, &results[1], 0));
    return !unknown.count || error_raise(error, &USER_UNKNOWN, PARAMS("id", list_first(unknown)));
}

static bool record(Work *work, const char *id, const Json *before, Error *error) {
    Json *after = load(work, id, error);
    if (!after) {
        return false;
    }
    json_remove(after, "id");
    json_remove(after, "memberCount");
    const Json *changes = changes_between(work->arena, before, after);
    return !changes ||
           audit_log_add(work, before ? "group.changed" : "group.created", id, changes, error);
}

bool group_save(Work *work, const char *id, const Json *fields, Error *error) {
    if (!identity_check_id(id, error) || !organisation_lock(work, error)) {
        return false;
    }
    const Json *before = load(work, id, error);
    const char *name = before ? json_get_string(before, "name") : id;
    List members = {0};
    JSON_EACH (member, json_get(before, "members")) {
        list_append(work->arena, &members, json_string(member));
    }
    if ((!before && error->type != &GROUP_NOT_FOUND) ||
        !fields_only(fields, PARAMS("name", "members", "id", "memberCount"), error) ||
        !field_text(fields, "name", json_get(fields, "name") ? REQUIRED : OPTIONAL,
                    IDENTITY_NAME_MAX, &name, error) ||
        !field_list_change(fields, "members", IDENTITY_ID_MAX, &members, error)) {
        return false;
    }
    Sql *sql = sql_of(work->arena, "REPLACE INTO id_group (tenant, id, name) VALUES (%s, %s, %s)",
                      work->caller.tenant, id, name);
    return work_write(work, sql, error) &&
           (!json_get(fields, "members") || set_members(work, id, members, error)) &&
           record(work, id, before, error);
}

static Json *show_group(Arena *arena, const Row *row) {
    Json *group = params_to_json(arena, PARAMS("id", row_text(row, 0), "name", row_text(row, 1)));
    json_put_integer(arena, group, "memberCount", row_integer(row, 2));
    return group;
}

static bool list_groups(Request *request, Error *error) {
    Sql *sql = sql_of(request->arena,
                      "SELECT g.id, g.name, (SELECT COUNT(*) FROM id_membership m"
                      " WHERE m.tenant = g.tenant AND m.group_id = g.id)"
                      " FROM id_group g WHERE g.tenant = %s",
                      request->caller.tenant);
    return listing_reply(request, sql, "g", show_group, error);
}

static bool fetch_group(Request *request, Error *error) {
    const Json *group = load(request->work, request_path(request, "id"), error);
    return group && reply_json(request, 200, group);
}

static bool save_group(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    return body && group_save(request->work, request_path(request, "id"), body, error) &&
           fetch_group(request, error);
}

/* Unlike a PUT, it does not bring back a group that has been deleted. */
static bool change_group(Request *request, Error *error) {
    return request_json(request, error) && organisation_lock(request->work, error) &&
           load(request->work, request_path(request, "id"), error) && save_group(request, error);
}

bool group_delete(Work *work, const char *id, Error *error) {
    const Json *group = organisation_lock(work, error) ? load(work, id, error) : NULL;
    Sql *sql = sql_of(work->arena,
                      "DELETE g, t FROM id_group g LEFT JOIN id_group_type t USING (tenant, id)"
                      " WHERE g.tenant = %s AND g.id = %s",
                      work->caller.tenant, id);
    return group && work_write(work, sql, error) && set_members(work, id, (List){0}, error) &&
           audit_log_add(work, "group.deleted", id, group, error);
}

static bool delete_group(Request *request, Error *error) {
    return group_delete(request->work, request_path(request, "id"), error) &&
           reply_nothing(request);
}

#define GROUP_BODY "{name?, members?: [string]|{add?: [string], remove?: [string]}}"

static const Route ROUTES[] = {
    {"GET", "/groups", ACCESS_SIGNED_IN, list_groups, .summary = "List groups", .query = "{q?}",
     .reply = "page({id, name, memberCount: integer})"},
    {"GET", "/groups/{id}", MAY_MANAGE_PEOPLE, fetch_group, .summary = "Fetch a group",
     .reply = "Group"},
    {"PUT", "/groups/{id}", MAY_MANAGE_PEOPLE, save_group, .summary = "Add or change a group",
     .body = GROUP_BODY, .reply = "Group"},
    {"PATCH", "/groups/{id}", MAY_MANAGE_PEOPLE, change_group,
     .summary = "Change a group that exists", .body = GROUP_BODY, .reply = "Group"},
    {"DELETE", "/groups/{id}", MAY_MANAGE_PEOPLE, delete_group, .summary = "Delete a group"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Group", "{id, name, members: [string], memberCount: integer}"},
    {0},
};

const RouteTable group_routes = {
    .prefix = API_PREFIX, .tag = "People", .routes = ROUTES, .shapes = SHAPES};
