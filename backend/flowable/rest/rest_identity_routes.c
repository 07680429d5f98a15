/* identity/users and groups. */
#include "backend/flowable/rest/identity.h"
#include "backend/people/directory/organisation.h"

static bool add_member(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    if (!input || !rest_group_add_member(request->work, input, error)) {
        return false;
    }
    const char *group = json_get_string(input, "id");
    const char *user = json_get_string(input, "userId");
    const char *url = flowable_url(
        request, arena_printf(request->arena, "/identity/groups/%s/members/%s", group, user));
    return reply_json(
        request, 201,
        params_to_json(request->arena, PARAMS("userId", user, "groupId", group, "url", url)));
}

#define USER_NAMES                                                                                 \
    "firstName?: " NAME_SHAPE ", lastName?: " NAME_SHAPE ", displayName?: " NAME_SHAPE ", ..."
#define GROUP_NAMES "name?: " NAME_SHAPE ", type?: " NAME_SHAPE ", ..."

static const Route ROUTES[] = {
    LIST_ROUTES("/identity/users", &REST_USERS),
    CHANGE_ROUTE("POST", "/identity/users", &REST_USERS, rest_user_create,
                 .body = "{id: " ID_SHAPE ", " USER_NAMES "}", .status = 201),
    CHANGE_ROUTE("PUT", "/identity/users/{id}", &REST_USERS, rest_user_update,
                 .body = "{" USER_NAMES "}"),
    REST_ROUTE("DELETE", "/identity/users/{id}", .act = rest_user_delete),
    LIST_ROUTES("/identity/groups", &REST_GROUPS),
    CHANGE_ROUTE("POST", "/identity/groups", &REST_GROUPS, rest_group_create,
                 .body = "{id: " ID_SHAPE ", " GROUP_NAMES "}", .status = 201),
    CHANGE_ROUTE("PUT", "/identity/groups/{id}", &REST_GROUPS, rest_group_update,
                 .body = "{" GROUP_NAMES "}"),
    REST_ROUTE("DELETE", "/identity/groups/{id}", .act = rest_group_delete),
    REST_ROUTE("POST", "/identity/groups/{id}/members", add_member,
               .body = "{userId: " ID_SHAPE ", ...}"),
    REST_ROUTE("DELETE", "/identity/groups/{id}/members/{userId}", .act = rest_group_remove_member),
    {0},
};

const RouteTable rest_identity_routes = {PROCESS_API_TABLE(ROUTES)};
