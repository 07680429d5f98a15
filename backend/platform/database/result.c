#include "backend/platform/database/result.h"

#include <string.h>

#include "engine/base/digits.h"

const Row *result_row(const Result *result) {
    return list_first(result->rows);
}

List result_column(Arena *arena, const Result *result, const char *column) {
    List texts = {0};
    LIST_EACH (const Row, row, result->rows) {
        list_append(arena, &texts, row_text(row, column));
    }
    return texts;
}

const char *row_text(const Row *row, const char *column) {
    for (size_t i = 0; i < row->names.count; i++) {
        const char *name = row->names.items[i];
        if (*name == *column && strcmp(name, column) == 0) {
            return row->values[i];
        }
    }
    g_error("A row has no column %s.", column);
}

int64_t row_integer(const Row *row, const char *column) {
    const char *text = row_text(row, column);
    return text ? digits_read(text) : 0;
}

bool row_bool(const Row *row, const char *column) {
    return row_integer(row, column) != 0;
}

Json *row_json(Arena *arena, const Row *row, const char *column) {
    return json_parse_stored(arena, row_text(row, column));
}

List row_strings(Arena *arena, const Row *row, const char *column) {
    return json_strings(arena, row_json(arena, row, column));
}
