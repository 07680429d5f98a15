#include "backend/flowable/rest/narrowing.h"

#include <string.h>

enum {
    CANDIDATES_MAX = 5000
};

/* Finds every spelling of the value in a document, and perhaps more. NULL if it cannot. */
static const char *pattern_of(Arena *arena, const Json *filter) {
    const Json *value = json_get(filter, "value");
    const char *type = json_get_string(filter, "type");
    const char *text = json_print(arena, value);
    /* A large value is stored apart from the document. */
    if (!string_equals(json_get_string(filter, "operation"), "equals") ||
        strlen(text) > JSON_LARGE_BYTES / 2) {
        return NULL;
    }
    bool is_numeric = !type || g_strv_contains(PARAMS("short", "integer", "long", "double"), type);
    if (json_is_number(value) && is_numeric && !strpbrk(text, "eE")) {
        text += *text == '-';
        return arena_printf(arena, "\"value\":(-?%.*s[.}]|[-.0-9]+[eE])", (int)strcspn(text, "."),
                            text);
    }
    if (!json_string(value) || (type && !string_equals(type, "string"))) {
        return NULL;
    }
    g_autofree char *quoted = g_regex_escape_string(text, -1);
    g_autofree char *bare = g_regex_escape_string(json_string(value), -1);
    return json_get_bool(filter, "isUntyped")
               ? arena_printf(arena, "\"value\":(%s|%s)", quoted, bare)
               : arena_printf(arena, "\"value\":%s", quoted);
}

static void add_search(const Work *work, Sql *sql, SqlText from, SqlText column,
                       const char *pattern) {
    sql_add_text(sql, from);
    sql_add(sql, " WHERE tenant = %s AND BINARY ", work->caller.tenant);
    sql_add_text(sql, column);
    sql_add(sql, " REGEXP BINARY %s", pattern);
}

/* Any other parameter may lead to an index, which is quicker than a search of all documents. */
static bool leaves_many(const char *parameter) {
    return g_str_has_prefix(parameter, "include") ||
           g_str_has_prefix(parameter, "processDefinition") ||
           g_strv_contains(PARAMS("start", "size", "sort", "order", "tenantId", "withoutTenantId",
                                  "finished", "active", "suspended", "excludeSubprocesses",
                                  "taskDefinitionKey", "activityId"),
                           parameter);
}

static const char *pattern_to_search(Arena *arena, const Narrowing *narrowing,
                                     const Json *parameters) {
    const char *pattern = NULL;
    JSON_EACH (parameter, parameters) {
        if (g_strv_contains(narrowing->parameters, parameter->string)) {
            JSON_EACH (filter, parameter) {
                pattern = pattern ? pattern : pattern_of(arena, filter);
            }
        } else if (!json_is_null(parameter) && !cJSON_IsFalse(parameter) &&
                   !leaves_many(parameter->string)) {
            return NULL;
        }
    }
    return pattern;
}

bool narrowing_add(Work *work, Sql *sql, const Narrowing *narrowing, const Json *parameters,
                   Error *error) {
    const char *pattern =
        narrowing->parameters ? pattern_to_search(work->arena, narrowing, parameters) : NULL;
    if (!pattern) {
        return true;
    }
    Sql *search = sql_new(work->arena);
    const SqlText document = {"document"};
    add_search(work, search, (SqlText){"SELECT id FROM ru_instance"}, document, pattern);
    if (narrowing->has_history) {
        add_search(work, search, (SqlText){" UNION ALL SELECT id FROM hi_instance"}, document,
                   pattern);
        add_search(work, search,
                   (SqlText){" UNION ALL SELECT instance_id FROM hi_process FORCE INDEX (PRIMARY)"},
                   (SqlText){"final_document"}, pattern);
    }
    sql_add(search, " LIMIT %d", CANDIDATES_MAX + 1);
    const Result *found = work_read(work, search, error);
    if (found && found->rows.count <= CANDIDATES_MAX) {
        sql_add(sql, " AND x.instance_id IN ");
        sql_add_instances(sql, result_column(work->arena, found, "id"));
    }
    return found;
}
