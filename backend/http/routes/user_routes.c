#include "backend/http/listing.h"
#include "backend/http/route.h"
#include "backend/people/directory/users.h"

static bool add_flag(const Request *request, Sql *sql, const char *name, const char *condition,
                     Error *error) {
    bool value = false;
    if (!request_query_bool(request, name, &value, error)) {
        return false;
    }
    if (request_query(request, name)) {
        sql_add(sql, " AND %d = ", value);
        sql_add_raw(sql, condition);
    }
    return true;
}

static void add_filters(const Request *request, Sql *sql) {
    const char *ids = request_query(request, "ids");
    const char *group = request_query(request, "group");
    const char *department = request_query(request, "department");
    if (ids) {
        sql_add(sql, " AND u.id IN ");
        sql_add_strings(sql, strings_split(request->arena, ids, ","));
    }
    if (group) {
        sql_add(
            sql,
            " AND u.id IN (SELECT user_id FROM id_membership WHERE tenant = %s AND group_id = %s)",
            request->caller.tenant, group);
    }
    if (department) {
        sql_add(sql, " AND u.department = %s", department);
    }
}

static Json *show_user(Arena *arena, const Row *row) {
    return user_to_json(arena, user_from_row(arena, row));
}

static bool list_users(Request *request, Error *error) {
    Sql *sql = sql_new(request->arena);
    user_add_select(sql, request->caller.tenant);
    add_filters(request, sql);
    return add_flag(request, sql, "hasLeft", "u.has_left", error) &&
           add_flag(request, sql, "serviceAccount", "u.is_service_account", error) &&
           add_flag(request, sql, "hasSubstitute", "(u.substitute IS NOT NULL)", error) &&
           listing_reply(request, sql, "u", show_user, error);
}

static Json *show_person(Arena *arena, const Row *row) {
    Json *person =
        params_to_json(arena, PARAMS("id", row_text(row, 0), "name", row_text(row, 1), "department",
                                     row_text(row, 2), "departmentName", row_text(row, 3)));
    json_put_bool(arena, person, "hasLeft", row_bool(row, 4));
    return person;
}

/* Whoever is asked for by id is shown, since old records name leavers and services too. */
static bool list_people(Request *request, Error *error) {
    Sql *sql = sql_of(request->arena,
                      "SELECT u.id, u.name, u.department, d.name, u.has_left FROM id_user u"
                      " LEFT JOIN id_department d ON d.tenant = u.tenant AND d.id = u.department"
                      " WHERE u.tenant = %s",
                      request->caller.tenant);
    add_filters(request, sql);
    if (!request_query(request, "ids")) {
        sql_add(sql, " AND NOT u.has_left AND NOT u.is_service_account");
    }
    return listing_reply(request, sql, "u", show_person, error);
}

static bool fetch_user(Request *request, Error *error) {
    const Json *user = user_fetch(request->work, request_path(request, "id"), error);
    return user && reply_json(request, 200, user);
}

static bool save_user(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    return body && user_save(request->work, request_path(request, "id"), body, error) &&
           fetch_user(request, error);
}

static const Route ROUTES[] = {
    {"GET", "/users", MAY_MANAGE_PEOPLE, list_users, .summary = "List users",
     .query = "{q?, ids?, group?, department?, hasLeft?: boolean, serviceAccount?: boolean,"
              " hasSubstitute?: boolean}",
     .reply = "page(User)"},
    {"GET", "/users/{id}", MAY_MANAGE_PEOPLE, fetch_user, .summary = "Fetch a user",
     .reply = "User"},
    {"PUT", "/users/{id}", MAY_MANAGE_PEOPLE, save_user,
     .summary = "Add a user, or change the fields that are given",
     .body = "{name?, password?, roles?: [Role]|{add?: [Role], remove?: [Role]},"
             " groups?: [string]|{add?: [string], remove?: [string]}, manager?, email?,"
             " language?: 'en'|'zh-CN', department?, hasLeft?: boolean, substitute?,"
             " awayFrom?: time, awayUntil?: time, serviceAccount?: boolean}",
     .reply = "User"},
    {"GET", "/people", ACCESS_SIGNED_IN, list_people, .summary = "Look up colleagues' names",
     .query = "{q?, ids?, group?, department?}",
     .reply = "page({id, name, department?, departmentName?, hasLeft: boolean})"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Role", "'designer'|'auditor'|'admin'|'service'"},
    {"User", "{" USER_SHAPE_MEMBERS "}"},
    {0},
};

const RouteTable user_routes = {
    .prefix = API_PREFIX, .tag = "People", .routes = ROUTES, .shapes = SHAPES};
