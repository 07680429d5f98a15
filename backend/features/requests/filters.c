#include "backend/features/requests/filters.h"

#include <string.h>

#include "backend/platform/support/ids.h"
#include "backend/store/repository/catalog.h"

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

static List search_words(const Request *request) {
    const char *search = request_query(request, "q");
    return strings_split(request->arena, search ? search : "", " ");
}

void request_filters_add(Sql *sql, const Request *request, const char *more) {
    Arena *arena = request->arena;
    const char *key = request_query(request, "key");
    if (key) {
        sql_add(sql, " AND p.process_key = %s", key);
    }
    List words = search_words(request);
    for (size_t i = 0; i < MIN(words.count, SEARCH_WORDS_MAX); i++) {
        sql_add_raw(sql, " AND (LOWER(CONCAT_WS(' ', p.business_key, " SEARCHED_TEXT ",");
        sql_add_raw(sql, more);
        sql_add(sql, ")) LIKE LOWER(%s) OR p.instance_id = %ld)",
                sql_containing(arena, words.items[i]), id_parse(words.items[i]));
    }
}

bool filters_hold(const Request *request, const Row *row, const char *text,
                  const char *business_key, const char *more) {
    g_autofree char *seen =
        g_utf8_strdown(arena_printf(request->arena, "%s %s %s", text,
                                    business_key ? business_key : "", more ? more : ""),
                       -1);
    List words = search_words(request);
    for (size_t i = 0; i < MIN(words.count, SEARCH_WORDS_MAX); i++) {
        g_autofree char *word = g_utf8_strdown(words.items[i], -1);
        if (!strstr(seen, word) && id_parse(word) != row_integer(row, 1)) {
            return false;
        }
    }
    return true;
}

GHashTable *sights_of_rows(const Request *request, List rows, Error *error) {
    Arena *arena = request->arena;
    const Caller *caller = &request->caller;
    if (!rows.count || access_sees_all(caller)) {
        return arena_string_map(arena);
    }
    List ids = {0};
    LIST_EACH (const Row, row, rows) {
        strings_add_once(arena, &ids, row_text(row, 1));
    }
    const Result *results = work_read(request->work, sights_query(arena, caller, ids), error);
    Catalog catalog = catalog_open(request->server, arena, caller->tenant);
    return results ? sights_read(arena, caller, results, &catalog, error) : NULL;
}

Sight *sight_of_row(GHashTable *sights, const Row *row) {
    return g_hash_table_lookup(sights, row_text(row, 1));
}
