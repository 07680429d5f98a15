#include "backend/http/openapi.h"

#include <string.h>

#include "backend/http/contract.h"
#include "backend/http/schema.h"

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

static void put_content(Arena *arena, Json *holder, const char *text, const Shape *shape) {
    const char *type = shape ? JSON_CONTENT_TYPE : contract_file_type(arena, text);
    Json *content = type ? object_at(arena, object_at(arena, holder, "content"), type) : NULL;
    if (shape) {
        json_put(arena, content, "schema", shape_to_schema(arena, shape));
    }
}

static void put_response(Arena *arena, Json *operation, int status, const char *text,
                         const Shape *shape) {
    Json *response = object_at(arena, object_at(arena, operation, "responses"),
                               status ? arena_printf(arena, "%d", status) : "default");
    json_put_string(arena, response, "description", status ? "Done" : "Refused or failed");
    put_content(arena, response, text, shape);
}

static void add_parameters(Arena *arena, Json *parameters, const char *place, const Shape *object) {
    for (size_t i = 0; i < object->parts.count; i++) {
        const Shape *member = object->parts.items[i];
        Json *parameter =
            params_to_json(arena, PARAMS("name", object->words.items[i], "in", place));
        json_put_bool(arena, parameter, "required", !member->is_optional);
        if (member->is_optional && string_equals(place, "query")) {
            json_put_bool(arena, parameter, "allowEmptyValue", true); /* it counts as absent */
        }
        json_put(arena, parameter, "schema", shape_to_schema(arena, member));
        json_append(arena, parameters, parameter);
    }
}

static const Shape *shape_of_path(Arena *arena, const char *path) {
    List names = {0};
    LIST_EACH (const char, segment, strings_split(arena, path, "/")) {
        if (*segment == '{') {
            list_append_all(arena, &names, strings_split(arena, segment, "{*}"));
        }
    }
    return shape_read(arena, arena_printf(arena, "{%s}", strings_join(arena, names, ",")), NULL);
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

static void put_operation(Arena *arena, Json *paths, const RouteTable *table, const Route *route,
                          GHashTable *shapes) {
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
    const Contract contract = contract_read(arena, route, shapes);
    Json *parameters = json_put(arena, operation, "parameters", json_new_array(arena));
    add_parameters(arena, parameters, "path", shape_of_path(arena, route->path));
    add_parameters(arena, parameters, "query", contract.query);
    if (string_equals(route->method, "POST") && route->access != ACCESS_PUBLIC) {
        add_parameters(arena, parameters, "header", shape_read(arena, "{Idempotency-Key?}", NULL));
    }
    if (route->body) {
        put_content(arena, object_at(arena, operation, "requestBody"), route->body, contract.body);
    }
    int status = route->status ? route->status : route->reply ? 200 : 204;
    put_response(arena, operation, status, route->reply, contract.reply);
    if (route->other_status) {
        put_response(arena, operation, route->other_status, route->reply, contract.reply);
    }
    put_response(arena, operation, 0, NULL, shape_read(arena, "Failure", shapes));
}

Json *openapi_document(Arena *arena, const RouteTable *const *tables) {
    Json *document = json_parse_stored(arena, OUTLINE);
    Json *schemas = json_get(json_get(document, "components"), "schemas");
    GHashTable *shapes = contract_shapes(arena, tables);
    for (; *tables; tables++) {
        const RouteTable *table = *tables;
        for (const NamedShape *one = table->shapes; one && one->name; one++) {
            json_put(arena, schemas, one->name,
                     shape_to_schema(arena, g_hash_table_lookup(shapes, one->name)));
        }
        for (const Route *route = table->routes; route->method && !table->is_unlisted; route++) {
            if (!(route->flags & ROUTE_UNLISTED)) {
                put_operation(arena, json_get(document, "paths"), table, route, shapes);
            }
        }
    }
    return document;
}
