#include "backend/instances/filters.h"

#include "backend/support/ids.h"

enum {
    SEARCH_WORDS_MAX = 8
};

static bool read_part(List parts, size_t index, int64_t *value) {
    return g_ascii_string_to_signed(parts.items[index], 10, 0, INT64_MAX, value, NULL);
}

bool cursor_read(const Request *request, Page *page, Cursor *cursor, Error *error) {
    *cursor = (Cursor){0};
    if (!request_page(request, page, error)) {
        return false;
    }
    if (!page->after) {
        return true;
    }
    List parts = strings_split(request->arena, page->after, "_");
    return (parts.count == 3 && read_part(parts, 0, &cursor->time_ms) &&
            read_part(parts, 1, &cursor->instance_id) && read_part(parts, 2, &cursor->number)) ||
           page_refuse_cursor(error);
}

const char *cursor_format(Arena *arena, Cursor cursor) {
    return arena_printf(arena, "%ld_%ld_%ld", cursor.time_ms, cursor.instance_id, cursor.number);
}

Cursor cursor_of_row(const Row *row) {
    return (Cursor){row_integer(row, 0), row_integer(row, 1), row_integer(row, 2)};
}

void filters_add(Sql *sql, const Request *request, const char *more) {
    Arena *arena = request->arena;
    const char *key = request_query(request, "key");
    if (key) {
        sql_add(sql, " AND p.process_key = %s", key);
    }
    const char *search = request_query(request, "q");
    List words = strings_split(arena, search ? search : "", " ");
    for (size_t i = 0; i < MIN(words.count, SEARCH_WORDS_MAX); i++) {
        sql_add_raw(sql,
                    " AND (LOWER(CONCAT_WS(' ', p.name, p.business_key,"
                    " p.process_key, p.initiator, " PROCESS_NAME ","
                    " (SELECT name FROM id_user WHERE tenant = p.tenant AND id = p.initiator),");
        sql_add_raw(sql, more);
        sql_add(sql, ")) LIKE LOWER(%s) OR p.instance_id = %ld)",
                sql_containing(arena, words.items[i]), id_parse(words.items[i]));
    }
}
