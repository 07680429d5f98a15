#include "tests/backend/access/strangers/attempts.h"

#include <string.h>

#include "backend/app/parts.h"
#include "backend/http/contract.h"
#include "backend/http/schema.h"
#include "tests/backend/harness/harness.h"

static Json *parsed(const char *text) {
    return json_parse_stored(test_arena(), json_from_quotes(test_arena(), text));
}

static Json *plain_value(const Json *schema) {
    const char *type = json_get_string(schema, "type");
    if (json_get(schema, "enum")) {
        return json_copy(test_arena(), json_first(json_get(schema, "enum")));
    }
    for (const char *const *pair = PARAMS("integer", "1", "number", "1", "boolean", "true", "array",
                                          "['legal']", "object", "{}");
         *pair; pair += 2) {
        if (string_equals(type, pair[0])) {
            return parsed(pair[1]);
        }
    }
    return parsed("'legal'");
}

/* Its required members, and with `is_full` each other one that can name something. */
static Json *object_of_shape(const Company *company, const char *shape, bool is_full) {
    Arena *arena = test_arena();
    static GHashTable *named;
    named = named ? named : contract_shapes(arena, PARTS.routes);
    const Json *schema = shape_to_schema(arena, shape_read(arena, shape, named));
    List required = json_strings(arena, json_get(schema, "required"));
    Json *object = json_new_object(arena);
    JSON_EACH (member, json_get(schema, "properties")) {
        bool is_address = strcasestr(member->string, "url");
        const Json *aimed = json_get(company->members, is_address ? "url" : member->string);
        if (strings_contain(required, member->string) || (is_full && aimed)) {
            json_put_copy(arena, object, member->string, aimed ? aimed : plain_value(member));
        }
    }
    return object;
}

static void add_printed(List *texts, const Json *value) {
    strings_add_once(test_arena(), texts, json_print(test_arena(), value));
}

/* Flowable's routes have no shapes, and say what to do in `action`. */
static List bodies_without_shape(const Company *company) {
    List bodies = {0};
    add_printed(&bodies, parsed("{}"));
    add_printed(&bodies, parsed("[{'name': 'secret', 'value': 1}]"));
    add_printed(
        &bodies,
        parsed(
            "{'name': 'secret', 'value': 1, 'message': 'x', 'user': 'li', 'type': 'candidate'}"));
    for (const char *const *action = PARAMS("complete", "suspend", "execute", "trigger"); *action;
         action++) {
        Json *body = json_copy(test_arena(), company->members);
        json_remove(body, "variables");
        json_put_string(test_arena(), body, "action", *action);
        add_printed(&bodies, body);
    }
    return bodies;
}

static List bodies_for(const Company *company, const RouteTable *table, const Route *route) {
    bool only_asks = string_equals(route->method, "GET") || string_equals(route->method, "DELETE");
    List bodies = {0};
    if (only_asks || (!route->body && !table->is_unlisted)) {
        list_append(test_arena(), &bodies, "");
    } else if (!route->body) {
        bodies = bodies_without_shape(company);
    } else if (*route->body != '{') {
        add_printed(&bodies, json_get(company->members, "variables"));
    } else {
        add_printed(&bodies, object_of_shape(company, route->body, false));
        add_printed(&bodies, object_of_shape(company, route->body, true));
    }
    return bodies;
}

static const char *parameter(const Json *member) {
    const char *text = json_string(member) ? json_string(member) : json_print(test_arena(), member);
    g_autofree char *encoded = g_uri_escape_string(text, NULL, FALSE);
    return TEXT("&%s=%s", member->string, encoded);
}

/* The required parameters alone, and for a list also with each filter that can name something. */
static List queries_for(const Company *company, const RouteTable *table, const Route *route) {
    const char *shape = route->query ? route->query : "{}";
    const char *required = "?";
    JSON_EACH (member, object_of_shape(company, shape, false)) {
        required = TEXT("%s%s", required, parameter(member));
    }
    List queries = list_of_one(test_arena(), required);
    if (!strchr(route->path, '{') && string_equals(route->method, "GET")) {
        JSON_EACH (member,
                   table->is_unlisted ? company->members : object_of_shape(company, shape, true)) {
            list_append(test_arena(), &queries, TEXT("%s%s", required, parameter(member)));
        }
    }
    return queries;
}

static const char *fill(const char *pattern, const char *first, const char *others) {
    List segments = {0};
    LIST_EACH (const char, segment, strings_split(test_arena(), pattern, "/")) {
        list_append(test_arena(), &segments, *segment == '{' ? first : segment);
        first = *segment == '{' ? others : first;
    }
    return TEXT("//%s", strings_join(test_arena(), segments, "/"));
}

const char *decoy_of(const char *id) {
    char *decoy = arena_copy_string(test_arena(), id);
    size_t digits = strspn(id, G_CSET_DIGITS);
    char *changed = &decoy[digits > 9 ? digits - 9 : strlen(id) > 9 ? strlen(id) - 9 : 1];
    *changed = *changed == '7' ? '8' : '7';
    return decoy;
}

/* The ids of its tasks and called instances begin with the request's. */
static const char *without_request(const Company *company, const char *text) {
    const char *id = list_last(company->instance_ids);
    GString *changed = g_string_append(arena_string_buffer(test_arena()), text);
    g_string_replace(changed, id, decoy_of(id), 0);
    return changed->str;
}

static void add_decoy(const Company *company, Attempt *attempt, const char *other_path) {
    const char *path = without_request(company, other_path);
    const char *body = attempt->body ? without_request(company, attempt->body) : NULL;
    if (!string_equals(path, attempt->path) || !string_equals(body, attempt->body)) {
        attempt->decoy_path = path;
        attempt->decoy_body = body;
    }
}

List attempts_on(const Company *company, const RouteTable *table, const Route *route) {
    Arena *arena = test_arena();
    const char *pattern = TEXT("%s%s", table->prefix, route->path);
    const char *place = strchr(pattern, '{');
    List ids = list_copy(arena, company->secret_ids);
    list_append_all(arena, &ids, company->known_ids);
    List nothing = list_of_one(arena, "");
    List bodies = bodies_for(company, table, route);
    List queries = queries_for(company, table, route);
    List attempts = {0};
    LIST_EACH (const char, id, place ? ids : nothing) {
        LIST_EACH (const char, part,
                   place && strchr(place + 1, '{') ? company->part_ids : nothing) {
            for (size_t i = 0; i < bodies.count * queries.count; i++) {
                const char *body = bodies.items[i % bodies.count];
                const char *query = queries.items[i / bodies.count];
                Attempt *attempt = ARENA_NEW(arena, Attempt);
                *attempt = (Attempt){.path = TEXT("%s%s", fill(pattern, id, part), query),
                                     .body = *body ? body : NULL,
                                     .id = place ? id : NULL};
                const char *other = fill(pattern, place ? decoy_of(id) : id, part);
                add_decoy(company, attempt, TEXT("%s%s", other, query));
                list_append(arena, &attempts, attempt);
            }
        }
    }
    return attempts;
}
