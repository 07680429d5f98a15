#include "backend/platform/database/result.h"

const Row *result_row(const Result *result) {
    return list_first(result->rows);
}

List result_column(Arena *arena, const Result *result, size_t column) {
    List texts = {0};
    LIST_EACH (const Row, row, result->rows) {
        list_append(arena, &texts, row_text(row, column));
    }
    return texts;
}

const char *row_text(const Row *row, size_t column) {
    g_assert(column < row->count);
    return row->values[column];
}

int64_t row_integer(const Row *row, size_t column) {
    const char *text = row_text(row, column);
    return text ? g_ascii_strtoll(text, NULL, 10) : 0;
}

bool row_bool(const Row *row, size_t column) {
    return row_integer(row, column) != 0;
}

Json *row_json(Arena *arena, const Row *row, size_t column) {
    return json_parse_stored(arena, row_text(row, column));
}

List row_strings(Arena *arena, const Row *row, size_t column) {
    return json_strings(arena, row_json(arena, row, column));
}
