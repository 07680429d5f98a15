/* Compares a variable, whose value is JSON text, with what a client names. */
#include <string.h>

#include "backend/flowable/rest/filter.h"
#include "backend/flowable/rest/variables.h"

enum {
    WORD_MAX = 255
};

typedef struct VariableRelation {
    const char *name;
    const char *operator;
    bool ignores_case;
    bool needs_text;
} VariableRelation;

static const VariableRelation RELATIONS[] = {
    {"equals", "=", false, false},
    {"notEquals", "<>", false, false},
    {"equalsIgnoreCase", "=", true, true},
    {"notEqualsIgnoreCase", "<>", true, true},
    {"like", "LIKE", false, true},
    {"likeIgnoreCase", "LIKE", true, true},
    {"greaterThan", ">", false, false},
    {"greaterThanOrEquals", ">=", false, false},
    {"lessThan", "<", false, false},
    {"lessThanOrEquals", "<=", false, false},
    {0},
};

#define AS_TEXT "IF(v.value LIKE '\"%%', JSON_VALUE(v.value, '$') COLLATE utf8mb4_nopad_bin, NULL)"
#define AS_NUMBER(text) "CAST(" text " AS DECIMAL(65, 30))"
#define AS_TIME(text) "CAST(REPLACE(REPLACE(" text ", 'T', ' '), 'Z', '') AS DATETIME(3))"

static const VariableRelation *find_relation(const Json *filter, Error *error) {
    const VariableRelation *relation = RELATIONS;
    while (relation->name && !string_equals(relation->name, json_get_string(filter, "operation"))) {
        relation++;
    }
    if (!relation->name) {
        field_refuse("operation",
                     (Text){"a comparison such as equals, like or greaterThan",
                            "equals、like、greaterThan 等比较方式"},
                     error);
        return NULL;
    }
    return relation;
}

static void add_sides(Sql *left, Sql *right, const FlowableVariable *wanted) {
    if (json_is_number(wanted->value)) {
        sql_add(left, "IF(v.value REGEXP '^[-0-9]', " AS_NUMBER("v.value") ", NULL)");
        sql_add(right, AS_NUMBER("%s"), json_number_text(wanted->value));
    } else if (wanted->type && g_strv_contains(PARAMS("date", "instant"), wanted->type)) {
        sql_add(left, AS_TIME(AS_TEXT));
        sql_add(right, AS_TIME("%s"), json_string(wanted->value));
    } else if (json_string(wanted->value)) {
        sql_add(left, AS_TEXT);
        sql_add(right, "%s", json_string(wanted->value));
    } else {
        sql_add(left, "v.value");
        sql_add(right, "%s", json_print(right->arena, wanted->value));
    }
}

/* A query string has no types, so there 7 stands for the number and for the text alike. */
static void add_untyped_sides(Sql *left, Sql *right, const VariableRelation *relation,
                              const char *text) {
    Json *number = json_parse(left->arena, text, strlen(text), &(Error){.arena = left->arena});
    if (json_is_number(number) && strstr(relation->name, "Than")) {
        add_sides(left, right, &(FlowableVariable){.value = number});
    } else {
        sql_add(left, "IFNULL(" AS_TEXT ", v.value)");
        sql_add(right, "%s", text);
    }
}

bool variable_filter_add(Sql *sql, const Json *filter, Error *error) {
    Arena *arena = sql->arena;
    const VariableRelation *relation = find_relation(filter, error);
    const char *name = NULL;
    if (!relation || !field_text(filter, "name", relation == RELATIONS ? OPTIONAL : REQUIRED,
                                 WORD_MAX, &name, error)) {
        return false;
    }
    Json *named = json_copy(arena, filter);
    json_set(arena, named, "name", json_new_string(arena, name ? name : "value"));
    FlowableVariable wanted;
    if (!flowable_variable_read(named, &wanted, error)) {
        return false;
    }
    if (json_is_null(wanted.value) || (relation->needs_text && !json_string(wanted.value))) {
        return field_refuse(
            "value", relation->needs_text ? (Text){"a text", "文本"} : (Text){"given", "非空值"},
            error);
    }
    if (name) {
        sql_add(sql, " AND v.name = %s", name);
    }
    Sql *left = sql_new(arena);
    Sql *right = sql_new(arena);
    if (json_get_bool(filter, "isUntyped") && json_string(wanted.value)) {
        add_untyped_sides(left, right, relation, json_string(wanted.value));
    } else {
        add_sides(left, right, &wanted);
    }
    const char *fold = relation->ignores_case ? "LOWER" : "";
    /* A value of another type is not equal. */
    bool holds_for_other_types = string_equals(relation->operator, "<>");
    sql_add_text(sql, (SqlText){arena_printf(arena, " AND IFNULL(%s(%s) %s %s(%s), %d)", fold,
                                             left->text->str, relation->operator, fold,
                                             right->text->str, holds_for_other_types)});
    return true;
}

bool variable_filters_from_text(Json *parameters, Error *error) {
    Arena *arena = error->arena;
    const char *text = json_get_string(parameters, "variables");
    if (!text) {
        return true;
    }
    const char *const *operations = PARAMS(
        "_eq_", "equals", "_neq_", "notEquals", "_gt_", "greaterThan", "_gteq_",
        "greaterThanOrEquals", "_lt_", "lessThan", "_lteq_", "lessThanOrEquals", "_like_", "like");
    Json *filters = json_new_array(arena);
    LIST_EACH (const char, part, strings_split(arena, text, ",")) {
        const char *const *operation = operations;
        while (*operation && !strstr(part, *operation)) {
            operation += 2;
        }
        if (!*operation) {
            return field_refuse("variables",
                                (Text){"written like orderId_eq_7", "形如 orderId_eq_7 的条件"},
                                error);
        }
        const char *sign = strstr(part, *operation);
        Json *filter = params_to_json(
            arena, PARAMS("name", arena_copy_bytes(arena, part, sign - part), "operation",
                          operation[1], "value", sign + strlen(*operation)));
        json_put_bool(arena, json_append(arena, filters, filter), "isUntyped", true);
    }
    json_set(arena, parameters, "variables", filters);
    return true;
}
