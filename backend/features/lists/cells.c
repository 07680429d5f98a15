/* What a row of a list may hold, and how it is written. */
#include <string.h>

#include "backend/features/lists/lists.h"
#include "backend/people/directory/organisation.h"
#include "backend/platform/server/audit_log.h"
#include "engine/base/working_time.h"
#include "engine/expression/numeric.h"

enum {
    KEY_LENGTH_MAX = 128,
    TEXT_LENGTH_MAX = 1000,
    ROW_BYTES_MAX = 8192, /* since each request that reads it keeps a copy */
};

static const ErrorType ROW_TOO_LARGE = {
    "list_row_too_large",
    ERROR_TOO_LARGE,
    {"A row of a list may hold at most 8 KiB.", "列表的一行最多只能有 8 KiB 的内容。"},
    {"Shorten its texts.", "请缩短其中的文字。"}};

const char *column_title(const Json *column) {
    const char *name = json_get_string(column, "name");
    return name ? name : json_get_string(column, "id");
}

bool column_is(const Json *column, const char *type) {
    return string_equals(json_get_string(column, "type"), type);
}

bool cell_check(const Json *column, const Json *value, Error *error) {
    const char *title = column_title(column);
    const char *text = json_string(value);
    Numeric number;
    int day = 0;
    if (column_is(column, "number")) {
        return (json_is_number(value) && numeric_parse(json_number_text(value), &number) &&
                numeric_is_finite(number)) ||
               field_refuse(title, (Text){"a number", "数字"}, error);
    }
    if (column_is(column, "boolean")) {
        return cJSON_IsBool(value) ||
               field_refuse(title, (Text){"true or false", "true 或 false"}, error);
    }
    if (column_is(column, "date")) {
        return (text && day_parse(text, &day)) ||
               field_refuse(title, (Text){"a date like 2027-01-31", "形如 2027-01-31 的日期"},
                            error);
    }
    return (text && g_utf8_strlen(text, -1) <= TEXT_LENGTH_MAX) ||
           field_refuse(title,
                        (Text){"text of at most 1,000 characters", "不超过 1,000 个字符的文本"},
                        error);
}

bool row_key_check(const char *key, Error *error) {
    bool is_valid = *key && g_utf8_strlen(key, -1) <= KEY_LENGTH_MAX &&
                    !g_strv_contains(PARAMS(".", ".."), key);
    for (const char *at = key; is_valid && *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_at_an_end = at == key || !*g_utf8_next_char(at);
        is_valid = !g_unichar_iscntrl(letter) && !(is_at_an_end && g_unichar_isspace(letter));
    }
    return is_valid ||
           field_refuse("key",
                        (Text){"one line of at most 128 characters, with no space at either end",
                               "不超过 128 个字符的一行文字，且首尾没有空格"},
                        error);
}

bool row_size_check(Arena *arena, const Json *cells, Error *error) {
    return strlen(json_print(arena, cells)) <= ROW_BYTES_MAX ||
           error_raise(error, &ROW_TOO_LARGE, NULL);
}

Json *row_cells(Arena *arena, const DataList *list, const Json *values) {
    Json *cells = json_new_object(arena);
    JSON_EACH (column, list->columns) {
        const char *id = json_get_string(column, "id");
        const Json *value = json_get(values, id);
        if (!json_is_null(value) && !string_equals(json_string(value), "")) {
            json_put_copy(arena, cells, id, value);
        }
    }
    return cells;
}

const char *row_label_of(const DataList *list, const char *key, const Json *cells) {
    JSON_EACH (column, list->columns) {
        if (column_is(column, "text")) {
            const char *text = json_get_string(cells, json_get_string(column, "id"));
            return text ? text : key;
        }
    }
    return key;
}

void row_add_write(Work *work, Arena *arena, SqlRows *rows, const DataList *list, const char *key,
                   const Json *cells) {
    rows->head = "INSERT INTO ge_list_row (tenant, list_id, row_key, label, cells) VALUES";
    rows->tail = "ON DUPLICATE KEY UPDATE label = VALUES(label), cells = VALUES(cells)";
    sql_add(sql_row(arena, rows), "(%s,%s,%s,%s,%s)", work->caller.tenant, list->id, key,
            row_label_of(list, key, cells), json_print(arena, cells));
}

/* By the titles that people know, with null for an empty one. */
static Json *titled(Arena *arena, const DataList *list, const Json *cells) {
    Json *all = json_new_object(arena);
    JSON_EACH (column, list->columns) {
        json_put_copy(arena, all, column_title(column),
                      json_get(cells, json_get_string(column, "id")));
    }
    return all;
}

const Json *row_note_change(Arena *arena, List *records, const DataList *list, const char *key,
                            const Json *before, const Json *after) {
    const Json *cells =
        changes_between(arena, titled(arena, list, before), titled(arena, list, after));
    if (!cells && before && after) {
        return NULL;
    }
    cells = cells ? cells : json_new_object(arena);
    Json *details = params_to_json(arena, PARAMS("key", key));
    json_put_copy(arena, details, "values", cells);
    audit_log_gather(arena, records,
                     !before ? "list.row-created"
                     : after ? "list.row-changed"
                             : "list.row-deleted",
                     list->id, details);
    return cells;
}
