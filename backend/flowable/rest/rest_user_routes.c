/* identity/users. A deleted user is one who has left, since audit trails name them. */
#include "backend/flowable/rest/listing.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"

static const Member MEMBERS[] = {
    LINKED("id", "url", "/identity/users", "id"),
    {"firstName", AS_TEXT, "first_name"},
    {"lastName", AS_TEXT, "last_name"},
    {"displayName", AS_TEXT, "display_name"},
    {"email", AS_TEXT, "email"},
    {"tenantId", AS_TEXT_IF_SET, "NULLIF(tenant_id, '')"},
    {0},
};

static const Filter FILTERS[] = {
    {"id", by_column, "id"},
    {"firstName", by_column, "first_name"},
    {"lastName", by_column, "last_name"},
    {"displayName", by_column, "display_name"},
    {"email", by_column, "email"},
    {"memberOfGroup", by_text,
     "id IN (SELECT user_id FROM id_membership WHERE tenant = @ AND group_id = ?)"},
    TENANT_FILTERS,
    {0},
};

const RestListing USERS = {
    .what = {"a user", "用户"},
    .view = "fl_user",
    .condition = "x.tenant = @",
    .has_id = "id = ?",
    .members = MEMBERS,
    .null_members = "pictureUrl",
    .filters = FILTERS,
    .sorts = PARAMS("id", "", "firstName", "first_name", "lastName", "last_name", "displayName",
                    "display_name", "email", "email"),
    .unique_columns = "id",
};

/* Otherwise a program could give an admin a new password, and so become one. */
static bool check_may_change(Request *request, const char *id, Error *error) {
    Sql *sql = sql_of(request->arena,
                      "SELECT 1 FROM id_user WHERE tenant = %s AND id = %s AND roles <> ''",
                      request->caller.tenant, id);
    const Result *with_roles =
        organisation_lock(request->work, error) ? work_read(request->work, sql, error) : NULL;
    return with_roles &&
           (!result_row(with_roles) || access_require(&request->caller, MAY_MANAGE_PEOPLE, error));
}

static const char *whole_name(Arena *arena, const char *id, const char *first, const char *last) {
    const char *name =
        g_strstrip(arena_printf(arena, "%s %s", first ? first : "", last ? last : ""));
    return *name ? name : id;
}

/* `before` may be NULL. */
static bool save(Request *request, const char *id, const Json *before, const Json *body,
                 Error *error) {
    Arena *arena = request->arena;
    const char *first = json_get_string(before, "firstName");
    const char *last = json_get_string(before, "lastName");
    const char *display = json_get_string(before, "displayName");
    const char *whole_before = whole_name(arena, id, first, last);
    bool had_display = display != NULL;
    if (!field_clearable_text(body, "firstName", IDENTITY_NAME_MAX, &first, error) ||
        !field_clearable_text(body, "lastName", IDENTITY_NAME_MAX, &last, error) ||
        !field_clearable_text(body, "displayName", IDENTITY_NAME_MAX, &display, error) ||
        !flowable_check_tenant(request, json_get_string(body, "tenantId"), error)) {
        return false;
    }
    const char *whole = whole_name(arena, id, first, last);
    Json *fields = json_new_object(arena);
    /* An admin may have renamed the user since. That stands until the client's names change. */
    bool keeps_name = before && !had_display && !display && string_equals(whole, whole_before);
    if (!keeps_name) {
        json_put_string(arena, fields, "name", display ? display : whole);
    }
    json_put_bool(arena, fields, "hasLeft", false);
    for (const char *const *name = PARAMS("email", "password"); *name; name++) {
        if (json_get(body, *name) || !before) {
            json_put_copy(arena, fields, *name, json_get(body, *name));
        }
    }
    Sql *names = sql_of(arena, "REPLACE INTO id_user_name VALUES (%s, %s, %s, %s, %d)",
                        request->caller.tenant, id, first, last, display != NULL);
    return user_save(request->work, id, fields, error) && work_write(request->work, names, error);
}

static bool create_user(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    const char *id = NULL;
    if (!body || !field_text(body, "id", REQUIRED, IDENTITY_ID_MAX, &id, error) ||
        !organisation_lock(request->work, error) ||
        !rest_listing_check_absent(request, &USERS, id, error) ||
        !check_may_change(request, id, error) || !save(request, id, NULL, body, error)) {
        return false;
    }
    return rest_listing_reply_one(request, &USERS, id, 201, error);
}

static bool update_user(Request *request, Error *error) {
    const char *id = request_path(request, "id");
    const Json *body = request_json(request, error);
    const Json *before = body && check_may_change(request, id, error)
                             ? rest_listing_find(request, &USERS, id, error)
                             : NULL;
    return before && save(request, id, before, body, error) &&
           rest_listing_reply_one(request, &USERS, id, 200, error);
}

static bool delete_user(Request *request, Error *error) {
    const char *id = request_path(request, "id");
    Json *fields = json_new_object(request->arena);
    json_put_bool(request->arena, fields, "hasLeft", true);
    json_put(request->arena, fields, "groups", json_new_array(request->arena));
    return check_may_change(request, id, error) && rest_listing_find(request, &USERS, id, error) &&
           user_save(request->work, id, fields, error) && reply_nothing(request);
}

static const Route ROUTES[] = {
    LIST_ROUTES("/identity/users", &USERS),
    REST_ROUTE("POST", "/identity/users", create_user),
    REST_ROUTE("PUT", "/identity/users/{id}", update_user),
    REST_ROUTE("DELETE", "/identity/users/{id}", delete_user),
    {0},
};

const RouteTable rest_user_routes = {PROCESS_API_TABLE(ROUTES)};
