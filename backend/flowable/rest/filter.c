#include "backend/flowable/rest/filter.h"

#include <string.h>

#include "backend/people/directory/directory.h"
#include "engine/base/time.h"

enum {
    VARIABLE_FILTERS_MAX = 20
};

typedef struct Operand {
    const char *sql;
    List texts;
    List groups;
} Operand;

void filter_add_instances(Sql *sql, List ids) {
    sql_add_raw(sql, "(0");
    LIST_EACH (const char, id, ids) {
        sql_add(sql, ",%ld", (int64_t)g_ascii_strtoll(id, NULL, 10));
    }
    sql_add_raw(sql, ")");
}

static void add_condition(Sql *sql, const char *tenant, const char *condition, Operand operand) {
    sql_add_raw(sql, " AND (");
    for (const char *letter = condition; *letter; letter++) {
        if (*letter == '?') {
            sql_add_raw(sql, operand.sql);
        } else if (*letter == '@') {
            sql_add(sql, "%s", tenant);
        } else if (*letter == '#') {
            filter_add_instances(sql, operand.texts);
        } else if (*letter == '&') {
            sql_add_strings(sql, operand.groups);
        } else {
            g_string_append_c(sql->text, *letter);
        }
    }
    sql_add_raw(sql, ")");
}

static Operand text_operand(Arena *arena, const char *text) {
    return (Operand){.sql = sql_of(arena, "%s", text)->text->str,
                     .texts = text ? list_of_one(arena, text) : (List){0}};
}

void filter_add_condition(Sql *sql, const char *tenant, const char *condition, const char *value) {
    add_condition(sql, tenant, condition, text_operand(sql->arena, value));
}

static const char *text_of(const Json *value) {
    return json_is_number(value) ? json_number_text(value) : json_string(value);
}

static bool read_texts(const Json *value, Operand *operand, Error *error) {
    Arena *arena = error->arena;
    operand->texts = json_string(value) ? strings_split(arena, json_string(value), ",")
                                        : json_strings(arena, value);
    Sql *list = sql_new(arena);
    sql_add_strings(list, operand->texts);
    operand->sql = list->text->str;
    return operand->texts.count ||
           field_refuse(value->string,
                        (Text){"a list of texts that is not empty", "非空的文本列表"}, error);
}

static bool read_number(FilterKind kind, const Json *value, Operand *operand, Error *error) {
    const char *text = text_of(value);
    int64_t number = 0;
    if (kind == BY_TIME && !json_is_integer(value)) {
        if (!text || !time_parse(text, NULL, &number, &(Error){.arena = error->arena})) {
            return field_refuse(value->string, (Text){"a date in ISO 8601", "ISO 8601 格式的日期"},
                                error);
        }
    } else if (!text || !g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, &number, NULL)) {
        return field_refuse(value->string, (Text){"a whole number", "整数"}, error);
    }
    operand->sql = arena_printf(error->arena, "%ld", number);
    return true;
}

static bool read_operand(FilterKind kind, const Json *value, Operand *operand, Error *error) {
    switch (kind) {
    case BY_COLUMN:
    case BY_TEXT:
    case BY_USER:
        *operand = text_operand(error->arena, text_of(value));
        return text_of(value) || field_refuse(value->string, (Text){"a text", "文本"}, error);
    case BY_TEXTS:
        return read_texts(value, operand, error);
    case BY_INTEGER:
    case BY_TIME:
        return read_number(kind, value, operand, error);
    default:
        operand->sql = flowable_is_true(value) ? "TRUE" : "FALSE";
        return true;
    }
}

static bool read_groups(const Request *request, const char *user, List *groups, Error *error) {
    Directory directory;
    if (!directory_open(request->server, request->arena, request->caller.tenant, &directory,
                        error)) {
        return false;
    }
    const Person *person = directory.person(directory.context, user);
    *groups = person ? person->groups : (List){0};
    return true;
}

static bool add_variable_filters(Sql *sql, const char *select, const Json *filters, Error *error) {
    if (!cJSON_IsArray(filters) || json_count(filters) > VARIABLE_FILTERS_MAX) {
        return field_refuse(filters->string,
                            (Text){"an array of at most 20 {name, value, operation}",
                                   "不超过 20 个 {name, value, operation} 的数组"},
                            error);
    }
    JSON_EACH (filter, filters) {
        sql_add_raw(sql, arena_printf(sql->arena, " AND (%s", select));
        if (!variable_filter_add(sql, filter, error)) {
            return false;
        }
        sql_add_raw(sql, " LIMIT 1)");
    }
    return true;
}

/* NULL unless the filter answers to that parameter. */
static const char *condition_for(Arena *arena, const Filter *filter, List names,
                                 const char *parameter) {
    if (filter->kind != BY_COLUMN) {
        return strings_contain(names, parameter) ? filter->sql : NULL;
    }
    LIST_EACH (const char, name, names) {
        const char *suffix = g_str_has_prefix(parameter, name) ? parameter + strlen(name) : NULL;
        if (string_equals(suffix, "") || string_equals(suffix, "Like")) {
            return arena_printf(arena, "%s %s ?", filter->sql,
                                string_is_empty(suffix) ? "=" : "LIKE");
        }
        if (string_equals(suffix, "LikeIgnoreCase")) {
            return arena_printf(arena, "LOWER(%s) LIKE LOWER(?)", filter->sql);
        }
    }
    return NULL;
}

static bool add_filter(Sql *sql, const Request *request, FilterKind kind, const char *condition,
                       const Json *value, Error *error) {
    if (json_is_null(value) || (kind == WHEN_TRUE && !flowable_is_true(value))) {
        return true;
    }
    if (kind == BY_VARIABLES) {
        return add_variable_filters(sql, condition, value, error);
    }
    Operand operand = {0};
    if (!read_operand(kind, value, &operand, error) ||
        (kind == BY_USER && !read_groups(request, text_of(value), &operand.groups, error))) {
        return false;
    }
    add_condition(sql, request->caller.tenant, condition, operand);
    return true;
}

bool filter_add_all(Sql *sql, const Request *request, const Filter *filters, const Json *parameters,
                    Error *error) {
    for (const Filter *filter = filters; filter && filter->names; filter++) {
        List names = strings_split(sql->arena, filter->names, " ");
        JSON_EACH (value, parameters) {
            const char *condition = condition_for(sql->arena, filter, names, value->string);
            if (condition && !add_filter(sql, request, filter->kind, condition, value, error)) {
                return false;
            }
        }
    }
    return true;
}
