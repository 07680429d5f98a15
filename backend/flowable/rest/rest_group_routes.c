/* identity/groups. */
#include "backend/flowable/rest/listing.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"

static const Member MEMBERS[] = {
    LINKED("id", "url", "/identity/groups", "id"),
    {"name", AS_TEXT, "name"},
    {"type", AS_TEXT, "type"},
    {0},
};

static const Filter FILTERS[] = {
    {"id", by_column, "id"},
    {"name", by_column, "name"},
    {"type", by_column, "type"},
    {"member", by_text,
     "id IN (SELECT group_id FROM id_membership WHERE tenant = @ AND user_id = ?)"},
    {0},
};

static const RestListing GROUPS = {
    .what = {"a group", "用户组"},
    .view = "fl_group",
    .condition = "x.tenant = @",
    .has_id = "id = ?",
    .members = MEMBERS,
    .filters = FILTERS,
    .sorts = PARAMS("id", "", "name", "name", "type", "type"),
    .unique_columns = "id",
};

/* `before` may be NULL. A group with no name is named by its id. */
static bool save(Request *request, const char *id, const Json *before, const Json *body,
                 Error *error) {
    const char *name = json_get_string(before, "name");
    const char *type = json_get_string(before, "type");
    if (!field_clearable_text(body, "name", IDENTITY_NAME_MAX, &name, error) ||
        !field_clearable_text(body, "type", IDENTITY_NAME_MAX, &type, error)) {
        return false;
    }
    Sql *sql = sql_of(request->arena, "REPLACE INTO id_group_type VALUES (%s, %s, %s)",
                      request->caller.tenant, id, type);
    return group_save(request->work, id,
                      params_to_json(request->arena, PARAMS("name", name ? name : id)), error) &&
           work_write(request->work, sql, error) &&
           rest_listing_reply_one(request, &GROUPS, id, before ? 200 : 201, error);
}

static bool create_group(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    const char *id = NULL;
    return body && field_text(body, "id", REQUIRED, IDENTITY_ID_MAX, &id, error) &&
           organisation_lock(request->work, error) &&
           rest_listing_check_absent(request, &GROUPS, id, error) &&
           save(request, id, NULL, body, error);
}

static const Json *lock_group(Request *request, Error *error) {
    return organisation_lock(request->work, error)
               ? rest_listing_find(request, &GROUPS, request_path(request, "id"), error)
               : NULL;
}

static bool update_group(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    const Json *before = body ? lock_group(request, error) : NULL;
    return before && save(request, request_path(request, "id"), before, body, error);
}

static bool delete_group(Request *request, Error *error) {
    return group_delete(request->work, request_path(request, "id"), error) &&
           reply_nothing(request);
}

static bool set_membership(Request *request, const char *user, bool is_member, Error *error) {
    Arena *arena = request->arena;
    const char *group = request_path(request, "id");
    const Json *person = lock_group(request, error) ? user_fetch(request->work, user, error) : NULL;
    if (!person) {
        return false;
    }
    List groups = json_strings(arena, json_get(person, "groups"));
    if (strings_contain(groups, group) == is_member) {
        return is_member
                   ? flowable_conflict(
                         (Text){"“{id}” is a member already.", "“{id}”已是该组成员。"}, user, error)
                   : flowable_not_found((Text){"a member", "成员"}, user, error);
    }
    groups = strings_without(arena, groups, list_of_one(arena, group));
    if (is_member) {
        list_append(arena, &groups, group);
    }
    Json *fields = json_new_object(arena);
    json_put_strings(arena, fields, "groups", groups);
    return user_save(request->work, user, fields, error);
}

static bool add_member(Request *request, Error *error) {
    const char *group = request_path(request, "id");
    const Json *body = request_json(request, error);
    const char *user = NULL;
    if (!body || !field_text(body, "userId", REQUIRED, IDENTITY_ID_MAX, &user, error) ||
        !set_membership(request, user, true, error)) {
        return false;
    }
    const char *url = flowable_url(
        request, arena_printf(request->arena, "/identity/groups/%s/members/%s", group, user));
    return reply_json(
        request, 201,
        params_to_json(request->arena, PARAMS("userId", user, "groupId", group, "url", url)));
}

static bool remove_member(Request *request, Error *error) {
    return set_membership(request, request_path(request, "user"), false, error) &&
           reply_nothing(request);
}

static const Route ROUTES[] = {
    LIST_ROUTES("/identity/groups", &GROUPS),
    REST_ROUTE("POST", "/identity/groups", create_group),
    REST_ROUTE("PUT", "/identity/groups/{id}", update_group),
    REST_ROUTE("DELETE", "/identity/groups/{id}", delete_group),
    REST_ROUTE("POST", "/identity/groups/{id}/members", add_member),
    REST_ROUTE("DELETE", "/identity/groups/{id}/members/{user}", remove_member),
    {0},
};

const RouteTable rest_group_routes = {PROCESS_API_TABLE(ROUTES)};
