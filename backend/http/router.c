#include "backend/http/router.h"

#include <string.h>

#include "backend/http/contract.h"

static const ErrorType ROUTE_NOT_FOUND = {
    "route_not_found",
    ERROR_NOT_FOUND,
    {"There is nothing at {path}.", "{path} 不存在。"},
    {"/api/v1/openapi.json lists the routes.", "所有接口见 /api/v1/openapi.json。"}};

static const ErrorType METHOD_NOT_ALLOWED = {
    "method_not_allowed",
    ERROR_MALFORMED,
    {"{path} does not take {method}.", "{path} 不支持 {method} 方法。"},
    {"Use {allowed}.", "请使用 {allowed}。"}};

typedef struct Pattern {
    const RouteTable *table;
    const char *prefix;
    const Route *route;
    List segments;
    bool takes_rest;
    /* A letter for each segment, such that the most exact pattern sorts first. */
    const char *rank;
    Contract contract;
} Pattern;

struct Router {
    List patterns;
};

static int compare_patterns(const void *left, const void *right) {
    return strcmp((*(const Pattern *const *)left)->rank, (*(const Pattern *const *)right)->rank);
}

static Pattern *pattern_new(Arena *arena, const RouteTable *table, const char *prefix,
                            const Route *route) {
    const char *path = arena_printf(arena, "%s%s", prefix, route->path);
    Pattern *pattern = ARENA_NEW(arena, Pattern);
    *pattern = (Pattern){table, prefix, route, strings_split(arena, path, "/"),
                         .takes_rest = g_str_has_suffix(path, "*}")};
    GString *rank = arena_string_buffer(arena);
    LIST_EACH (const char, segment, pattern->segments) {
        g_string_append_c(rank, *segment != '{' ? 'a' : strchr(segment, '*') ? 'c' : 'b');
    }
    pattern->rank = rank->str;
    return pattern;
}

Router *router_new(Arena *arena, const RouteTable *const *tables) {
    Router *router = ARENA_NEW(arena, Router);
    for (const RouteTable *const *table = tables; *table; table++) {
        for (const Route *route = (*table)->routes; route->method; route++) {
            list_append(arena, &router->patterns,
                        pattern_new(arena, *table, (*table)->prefix, route));
            for (const char *const *other = (*table)->other_prefixes; other && *other; other++) {
                list_append(arena, &router->patterns, pattern_new(arena, *table, *other, route));
            }
        }
    }
    GHashTable *shapes = contract_shapes(arena, tables);
    LIST_EACH (Pattern, pattern, router->patterns) {
        pattern->contract = contract_read(arena, pattern->route, shapes);
    }
    list_sort(&router->patterns, compare_patterns);
    return router;
}

static void choose_table_by_prefix(const Router *router, Request *request) {
    const char *path = request->path;
    LIST_EACH (const Pattern, pattern, router->patterns) {
        size_t length = strlen(pattern->prefix);
        if ((!request->prefix || length > strlen(request->prefix)) &&
            strncmp(path, pattern->prefix, length) == 0 && (path[length] == '/' || !path[length])) {
            request->table = pattern->table;
            request->prefix = pattern->prefix;
        }
    }
}

static bool matches(const Pattern *pattern, List segments) {
    size_t count = pattern->segments.count - pattern->takes_rest;
    if (pattern->takes_rest ? segments.count < count : segments.count != count) {
        return false;
    }
    for (size_t i = count; i-- > 0;) {
        const char *expected = pattern->segments.items[i];
        const char *segment = segments.items[i];
        if (*expected == '{' ? !*segment : strcmp(expected, segment) != 0) {
            return false;
        }
    }
    return true;
}

static void take(const Pattern *pattern, Request *request, List segments) {
    Arena *arena = request->arena;
    request->route = pattern->route;
    request->contract = &pattern->contract;
    request->table = pattern->table;
    request->prefix = pattern->prefix;
    request->path_values = json_new_object(arena);
    for (size_t i = 0; i < pattern->segments.count; i++) {
        const char *place = pattern->segments.items[i];
        if (*place != '{') {
            continue;
        }
        List parts = {0};
        for (size_t j = i; j < (strchr(place, '*') ? segments.count : i + 1); j++) {
            list_append(arena, &parts, segments.items[j]);
        }
        const char *name = arena_copy_bytes(arena, place + 1, strcspn(place + 1, "*}"));
        json_put_string(arena, request->path_values, name, strings_join(arena, parts, "/"));
    }
}

bool router_find(const Router *router, Request *request, List segments, Error *error) {
    const char *method = string_equals(request->method, "HEAD") ? "GET" : request->method;
    List allowed = {0};
    LIST_EACH (const Pattern, pattern, router->patterns) {
        if (!matches(pattern, segments)) {
            continue;
        }
        /* The pages take every path, but not an unknown one under the API's prefix. */
        if (pattern->takes_rest) {
            choose_table_by_prefix(router, request);
            if (!string_equals(pattern->prefix, request->prefix)) {
                continue;
            }
        }
        if (string_equals(pattern->route->method, method)) {
            take(pattern, request, segments);
            return true;
        }
        if (!pattern->takes_rest) {
            strings_add_once(request->arena, &allowed, pattern->route->method);
        }
    }
    choose_table_by_prefix(router, request);
    if (!allowed.count) {
        return error_raise(error, &ROUTE_NOT_FOUND, PARAMS("path", request->path));
    }
    return error_raise(error, &METHOD_NOT_ALLOWED,
                       PARAMS("path", request->path, "method", request->method, "allowed",
                              strings_join(request->arena, allowed, ", ")));
}
