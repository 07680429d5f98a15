/* The OpenAPI document, made from the route tables. */
#include <string.h>

#include "backend/http/route.h"
#include "backend/http/shape.h"

static const char OUTLINE[] =
    "{\"openapi\": \"3.1.0\", \"info\": {\"title\": \"Backflow\", \"version\": \"" BACKFLOW_VERSION
    "\"},"
    " \"servers\": [{\"url\": \"/\"}], \"security\": [{\"token\": []}], \"paths\": {},"
    " \"components\": {\"schemas\": {},"
    " \"securitySchemes\": {\"token\": {\"type\": \"http\", \"scheme\": \"bearer\"}}}}";

/* The member of that name, which is added if it is not there. */
static Json *object_at(Arena *arena, Json *parent, const char *key) {
    Json *object = json_get(parent, key);
    return object ? object : json_put(arena, parent, key, json_new_object(arena));
}

static bool put_content(Arena *arena, Json *holder, const char *shape, Error *error) {
    Json *content = object_at(arena, holder, "content");
    if (g_str_has_prefix(shape, "file(")) {
        const char *type = shape + strlen("file(");
        object_at(arena, content, arena_copy_bytes(arena, type, strcspn(type, ")")));
        return true;
    }
    Json *schema = shape_to_schema(arena, shape, error);
    return schema &&
           json_put(arena, object_at(arena, content, JSON_CONTENT_TYPE), "schema", schema);
}

static bool put_response(Arena *arena, Json *operation, int status, const char *shape,
                         Error *error) {
    Json *response = object_at(arena, object_at(arena, operation, "responses"),
                               status ? arena_printf(arena, "%d", status) : "default");
    json_put_string(arena, response, "description", status ? "Done" : "Refused or failed");
    return !shape || put_content(arena, response, shape, error);
}

/* `shape` is an object's, and each of its members becomes a parameter. */
static bool add_parameters(Arena *arena, Json *parameters, const char *place, const char *shape,
                           Error *error) {
    const Json *schema = shape_to_schema(arena, shape, error);
    JSON_EACH (member, json_get(schema, "properties")) {
        const Json *if_given = json_first(json_get(member, "anyOf"));
        Json *parameter = params_to_json(arena, PARAMS("name", member->string, "in", place));
        json_put_bool(arena, parameter, "required", !if_given);
        if (if_given && string_equals(place, "query")) {
            json_put_bool(arena, parameter, "allowEmptyValue", true); /* it counts as absent */
        }
        json_put_copy(arena, parameter, "schema", if_given ? if_given : member);
        json_append(arena, parameters, parameter);
    }
    return schema;
}

static const char *shape_of_path(Arena *arena, const char *path) {
    List names = {0};
    LIST_EACH (const char, segment, strings_split(arena, path, "/")) {
        if (*segment == '{') {
            list_append_all(arena, &names, strings_split(arena, segment, "{*}"));
        }
    }
    return arena_printf(arena, "{%s}", strings_join(arena, names, ","));
}

static bool put_parameters(Arena *arena, Json *operation, const Route *route, Error *error) {
    Json *list = json_put(arena, operation, "parameters", json_new_array(arena));
    bool is_paged = route->reply && g_str_has_prefix(route->reply, "page(");
    bool takes_key = string_equals(route->method, "POST") && route->access != ACCESS_PUBLIC;
    return add_parameters(arena, list, "path", shape_of_path(arena, route->path), error) &&
           (!route->query || add_parameters(arena, list, "query", route->query, error)) &&
           (!is_paged ||
            add_parameters(arena, list, "query", "{limit?: integer, after?}", error)) &&
           (!takes_key || add_parameters(arena, list, "header", "{Idempotency-Key?}", error));
}

static const char *describe_access(Arena *arena, Permission access) {
    if (access == ACCESS_PUBLIC || access == ACCESS_SIGNED_IN) {
        return access == ACCESS_PUBLIC ? "Needs no sign-in." : "Needs a sign-in.";
    }
    if (access == ACCESS_OPERATOR) {
        return "Needs an admin of the default tenant.";
    }
    return arena_printf(arena, "Needs the role %s.",
                        strings_join(arena, access_role_names(arena, access), " or "));
}

/* POST /tasks/{id}/approve is post_tasks_id_approve. */
static const char *operation_id(Arena *arena, const char *method, const char *path) {
    const char *rest = path + (g_str_has_prefix(path, API_PREFIX) ? strlen(API_PREFIX) : 0);
    List words = strings_split(arena, arena_printf(arena, "%s%s", method, rest), "/{}-.");
    return strings_join(arena, words, "_");
}

static bool put_operation(Arena *arena, Json *paths, const RouteTable *table, const Route *route,
                          Error *error) {
    const char *pattern = arena_printf(arena, "%s%s", table->prefix, route->path);
    const char *path = strings_join(arena, strings_split(arena, pattern, "*"), "");
    const char *method = arena_own(arena, g_ascii_strdown(route->method, -1), g_free);
    Json *operation = params_to_json(arena, PARAMS("operationId", operation_id(arena, method, path),
                                                   "summary", route->summary, "description",
                                                   describe_access(arena, route->access)));
    json_put(arena, object_at(arena, paths, path), method, operation);
    json_put_strings(arena, operation, "tags", list_of_one(arena, table->tag));
    if (route->access == ACCESS_PUBLIC) {
        json_put(arena, operation, "security", json_new_array(arena));
    }
    int status = route->status ? route->status : route->reply ? 200 : 204;
    return put_parameters(arena, operation, route, error) &&
           (!route->body ||
            put_content(arena, object_at(arena, operation, "requestBody"), route->body, error)) &&
           put_response(arena, operation, status, route->reply, error) &&
           (!route->other_status ||
            put_response(arena, operation, route->other_status, route->reply, error)) &&
           put_response(arena, operation, 0, "Failure", error);
}

static bool add_table(Arena *arena, Json *document, const RouteTable *table, Error *error) {
    Json *schemas = json_get(json_get(document, "components"), "schemas");
    for (const NamedShape *shape = table->shapes; shape && shape->name; shape++) {
        Json *schema = shape_to_schema(arena, shape->shape, error);
        if (!schema) {
            return false;
        }
        json_put(arena, schemas, shape->name, schema);
    }
    for (const Route *route = table->routes; route->method && !table->is_unlisted; route++) {
        if (!(route->flags & ROUTE_UNLISTED) &&
            !put_operation(arena, json_get(document, "paths"), table, route, error)) {
            return false;
        }
    }
    return true;
}

static bool describe_api(Request *request, Error *error) {
    Json *document = json_parse_stored(request->arena, OUTLINE);
    for (const RouteTable *const *table = ROUTE_TABLES; *table; table++) {
        if (!add_table(request->arena, document, *table, error)) {
            return false;
        }
    }
    return reply_json(request, 200, document);
}

static const Route ROUTES[] = {
    {"GET", "/openapi.json", ACCESS_PUBLIC, describe_api, .summary = "This document",
     .reply = "object"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Error", "{code, message, hint?, params: object}"},
    {"Failure", "{error: Error}"},
    {0},
};

const RouteTable openapi_routes = {
    .prefix = API_PREFIX, .tag = "Operations", .routes = ROUTES, .shapes = SHAPES};
