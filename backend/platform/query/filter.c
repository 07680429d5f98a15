#include "backend/platform/query/filter.h"

#include <string.h>

#include "backend/platform/shape/fields.h"
#include "backend/platform/support/ids.h"
#include "engine/base/time.h"

typedef struct Operand {
    const Sql *value;
    List texts;
    List more;
} Operand;

void sql_add_instances(Sql *sql, List ids) {
    sql_add(sql, "(0");
    LIST_EACH (const char, id, ids) {
        sql_add(sql, ",%ld", (int64_t)g_ascii_strtoll(id, NULL, 10));
    }
    sql_add(sql, ")");
}

static bool fill(const Work *work, Sql *sql, SqlText condition, Operand operand) {
    sql_add(sql, " AND (");
    for (const char *letter = condition.text; *letter; letter++) {
        if (*letter == '?') {
            sql_add_part(sql, operand.value);
        } else if (*letter == '@') {
            sql_add(sql, "%s", work->caller.tenant);
        } else if (*letter == '#') {
            sql_add_instances(sql, operand.texts);
        } else if (*letter == '&') {
            sql_add_strings(sql, operand.more);
        } else {
            g_string_append_c(sql->text, *letter);
        }
    }
    sql_add(sql, ")");
    return true;
}

void condition_add(const Work *work, Sql *sql, SqlText condition, const char *value, List more) {
    Arena *arena = sql->arena;
    fill(
        work, sql, condition,
        (Operand){sql_of(arena, "%s", value), value ? list_of_one(arena, value) : (List){0}, more});
}

static const char *text_of(const Json *value) {
    return json_is_number(value) ? json_number_text(value) : json_string(value);
}

const char *filter_text(const Json *value, Error *error) {
    if (!text_of(value)) {
        field_refuse(value->string, (Text){"a text", "文本"}, error);
    }
    return text_of(value);
}

bool filter_is_true(const Json *value) {
    return cJSON_IsTrue(value) ||
           (json_string(value) && g_ascii_strcasecmp(json_string(value), "true") == 0);
}

bool by_text(Work *work, Sql *sql, SqlText condition, const Json *value, Error *error) {
    const char *text = filter_text(value, error);
    condition_add(work, sql, condition, text, (List){0});
    return text;
}

bool by_part(Work *work, Sql *sql, SqlText condition, const Json *value, Error *error) {
    const char *text = filter_text(value, error);
    condition_add(work, sql, condition, sql_containing(sql->arena, text ? text : ""), (List){0});
    return text;
}

bool by_column(Work *work, Sql *sql, SqlText condition, const Json *value, Error *error) {
    const char *column = condition.text;
    condition.text = g_str_has_suffix(value->string, "LikeIgnoreCase")
                         ? arena_printf(sql->arena, "LOWER(%s) LIKE LOWER(?)", column)
                         : arena_printf(sql->arena, "%s %s ?", column,
                                        g_str_has_suffix(value->string, "Like") ? "LIKE" : "=");
    return by_text(work, sql, condition, value, error);
}

bool by_texts(Work *work, Sql *sql, SqlText condition, const Json *value, Error *error) {
    List texts = json_string(value) ? strings_split(sql->arena, json_string(value), ",")
                                    : json_strings(sql->arena, value);
    if (!texts.count) {
        const Text expected = {"a list of texts that is not empty", "非空的文本列表"};
        return field_refuse(value->string, expected, error);
    }
    Sql *list = sql_new(sql->arena);
    sql_add_strings(list, texts);
    return fill(work, sql, condition, (Operand){list, .texts = texts});
}

static bool fill_integer(const Work *work, Sql *sql, SqlText condition, int64_t number) {
    return fill(work, sql, condition, (Operand){.value = sql_of(sql->arena, "%ld", number)});
}

bool by_integer(Work *work, Sql *sql, SqlText condition, const Json *value, Error *error) {
    const char *text = text_of(value);
    int64_t number = 0;
    return text && g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, &number, NULL)
               ? fill_integer(work, sql, condition, number)
               : field_refuse(value->string, (Text){"a whole number", "整数"}, error);
}

static bool read_time(const Json *value, int64_t *instant_ms, Error *error) {
    const char *text = text_of(value);
    *instant_ms = json_integer(value);
    return json_is_integer(value) ||
           (text && time_parse(text, NULL, instant_ms, &(Error){.arena = error->arena})) ||
           field_refuse(value->string, (Text){"a date in ISO 8601", "ISO 8601 格式的日期"}, error);
}

bool by_time(Work *work, Sql *sql, SqlText condition, const Json *value, Error *error) {
    int64_t instant_ms = 0;
    return read_time(value, &instant_ms, error) && fill_integer(work, sql, condition, instant_ms);
}

bool by_time_of_id(Work *work, Sql *sql, SqlText condition, const Json *value, Error *error) {
    int64_t instant_ms = 0;
    return read_time(value, &instant_ms, error) &&
           fill_integer(work, sql, condition, id_lowest_at(instant_ms));
}

bool by_bool(Work *work, Sql *sql, SqlText condition, const Json *value,
             Error *error G_GNUC_UNUSED) {
    return fill_integer(work, sql, condition, filter_is_true(value));
}

bool when_true(Work *work, Sql *sql, SqlText condition, const Json *value, Error *error) {
    return !filter_is_true(value) || by_bool(work, sql, condition, value, error);
}

static bool answers_to(const Filter *filter, List names, const char *parameter) {
    LIST_EACH (const char, name, names) {
        const char *rest = g_str_has_prefix(parameter, name) ? parameter + strlen(name) : "-";
        if (!*rest || (filter->kind == by_column &&
                       g_strv_contains(PARAMS("Like", "LikeIgnoreCase"), rest))) {
            return true;
        }
    }
    return false;
}

bool filters_add(Work *work, Sql *sql, const Filter *filters, const Json *given, Error *error) {
    for (const Filter *filter = filters; filter && filter->names; filter++) {
        List names = strings_split(sql->arena, filter->names, " ");
        JSON_EACH (value, given) {
            if (!json_is_null(value) && answers_to(filter, names, value->string) &&
                !filter->kind(work, sql, (SqlText){filter->condition}, value, error)) {
                return false;
            }
        }
    }
    return true;
}
