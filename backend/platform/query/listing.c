#include "backend/platform/query/listing.h"

#include "backend/platform/shape/fields.h"
#include "engine/base/time.h"

static const Spelling PLAIN = {time_format, ""};

/* The key's columns follow the members. */
static void add_columns(Sql *sql, const Listing *listing, const char *key) {
    for (const Member *member = listing->members; member->name; member++) {
        sql_add_text(sql, (SqlText){member->sql});
        sql_add_text(sql, (SqlText){member[1].name || key ? ", " : ""});
    }
    sql_add_text(sql, (SqlText){key ? key : ""});
}

static Json *show_value(Arena *arena, const Member *member, const Row *row, Spelling spelling) {
    const char *text = row_text(row, member->name);
    switch (text ? member->kind : AS_TEXT) {
    case AS_INTEGER:
        return json_new_integer(arena, row_integer(row, member->name));
    case AS_BOOL:
        return json_new_bool(arena, row_bool(row, member->name));
    case AS_TIME:
        return json_new_string(arena, spelling.time(arena, row_integer(row, member->name)));
    case AS_JSON:
        return row_json(arena, row, member->name);
    case AS_LINK:
        text = arena_own(arena, g_uri_escape_string(text, "/:@", true), g_free);
        return json_new_string(arena, arena_printf(arena, "%s%s", spelling.base, text));
    default:
        return json_new_string(arena, text);
    }
}

/* The rows get their names here: in SQL, an alias would shadow a column in ORDER BY. */
static List read_rows(Arena *arena, const Listing *listing, const Result *results, size_t count) {
    List names = {0};
    for (const Member *member = listing->members; member->name; member++) {
        list_append(arena, &names, member->name);
    }
    List rows = {0};
    for (size_t i = 0; i < count; i++) {
        LIST_EACH (Row, row, results[i].rows) {
            row->names = names;
            list_append(arena, &rows, row);
        }
    }
    return rows;
}

static Json *show_rows(Work *work, const Listing *listing, List rows, const Json *given,
                       Spelling spelling, Error *error) {
    Arena *arena = work->arena;
    Json *items = json_new_array(arena);
    LIST_EACH (const Row, row, rows) {
        Json *item = json_append(arena, items, json_new_object(arena));
        for (const Member *member = listing->members; member->name; member++) {
            if (member->kind != AS_COLUMN &&
                (member->kind != AS_TEXT_IF_SET || row_text(row, member->name))) {
                json_put(arena, item, member->name, show_value(arena, member, row, spelling));
            }
        }
    }
    return !listing->finish || listing->finish(work, given, rows, items, error) ? items : NULL;
}

static Sql *source_from(Work *work, const Listing *listing, SqlText from, const Json *given,
                        Error *error) {
    Sql *source = sql_of(work->arena, " FROM ");
    sql_add_text(source, from);
    sql_add(source, " WHERE TRUE");
    if (listing->condition) {
        condition_add(work, source, (SqlText){listing->condition}, NULL, (List){0});
    }
    return filters_add(work, source, listing->filters, given, error) &&
                   filters_add(work, source, listing->more_filters, given, error)
               ? source
               : NULL;
}

Sql *listing_source(Work *work, const Listing *listing, const Json *given, Error *error) {
    return source_from(work, listing, (SqlText){listing->from}, given, error);
}

Json *listing_read(Work *work, const Listing *listing, const Sql *source, const Json *given,
                   Spelling spelling, int64_t *total, Error *error) {
    Sql *sql = sql_new(work->arena);
    sql_statement(sql, total ? "SELECT SQL_CALC_FOUND_ROWS " : "SELECT ");
    add_columns(sql, listing, NULL);
    sql_add_part(sql, source);
    if (total) {
        sql_statement(sql, "SELECT FOUND_ROWS() AS total");
    }
    const Result *result = work_read(work, sql, error);
    if (result && total) {
        *total = row_integer(result_row(&result[1]), "total");
    }
    List rows = read_rows(work->arena, listing, result, result ? 1 : 0);
    return result ? show_rows(work, listing, rows, given, spelling, error) : NULL;
}

Json *listing_find(Work *work, const Listing *listing, const char *id, const ErrorType *missing,
                   Error *error) {
    Sql *source = listing_source(work, listing, NULL, error);
    condition_add(work, source, (SqlText){listing->has_id}, id, (List){0});
    const Json *items = listing_read(work, listing, source, NULL, PLAIN, NULL, error);
    if (items && !json_first(items)) {
        error_raise(error, missing, PARAMS("id", id));
    }
    return json_copy(work->arena, json_first(items));
}

int page_limit(const Json *given) {
    int limit = (int)json_get_integer(given, "limit");
    return limit ? limit : PAGE_ROWS_DEFAULT;
}

bool page_cut(List *rows, const Json *given) {
    size_t limit = (size_t)page_limit(given);
    if (rows->count <= limit) {
        return false;
    }
    rows->count = limit;
    rows->items[limit] = NULL;
    return true;
}

bool page_refuse_cursor(Error *error) {
    return field_refuse("after", (Text){"the `next` of the page before", "上一页返回的 next"},
                        error);
}

Json *page_of(Arena *arena, Json *items, const char *next) {
    Json *page = json_new_object(arena);
    json_put(arena, page, "items", items);
    json_put_string(arena, page, "next", next);
    return page;
}

/* Spelt out, since MariaDB uses no index for a comparison of tuples. */
static bool add_cursor(Sql *sql, ListOrder order, List columns, const char *after, Error *error) {
    List values = order == ALPHABETICAL ? list_of_one(sql->arena, after)
                                        : strings_split(sql->arena, after, "_");
    if (values.count != columns.count) {
        return page_refuse_cursor(error);
    }
    Sql *equal = sql_new(sql->arena);
    sql_add(sql, " AND (FALSE");
    for (size_t i = 0; i < columns.count; i++) {
        int64_t number = 0;
        if (order != ALPHABETICAL &&
            !g_ascii_string_to_signed(values.items[i], 10, 0, INT64_MAX, &number, NULL)) {
            return page_refuse_cursor(error);
        }
        const Sql *value = order == ALPHABETICAL ? sql_of(sql->arena, "%s", after)
                                                 : sql_of(sql->arena, "%ld", number);
        sql_add(sql, " OR ");
        sql_add_text(equal, (SqlText){columns.items[i]});
        sql_add_part(sql, equal);
        sql_add(sql, order == NEWEST_FIRST ? " < " : " > ");
        sql_add_part(sql, value);
        sql_add(equal, " = %ld AND ", number);
    }
    sql_add(sql, ")");
    return true;
}

static bool add_range(Work *work, Sql *sql, const Listing *listing, const Range *range,
                      const Json *given, const char *after, Error *error) {
    const Sql *source = source_from(work, listing, range->from, given, error);
    if (!source) {
        return false;
    }
    sql_statement(sql, "SELECT ");
    add_columns(sql, listing, range->key.text);
    sql_add_part(sql, source);
    sql_add_part(sql, range->conditions);
    List columns = strings_split(work->arena, range->key.text, ",");
    if (after && !add_cursor(sql, listing->order, columns, after, error)) {
        return false;
    }
    for (size_t i = 0; i < columns.count; i++) {
        sql_add(sql, i ? ", " : " ORDER BY ");
        sql_add_text(sql, (SqlText){columns.items[i]});
        sql_add(sql, listing->order == NEWEST_FIRST ? " DESC" : " ASC");
    }
    sql_add(sql, " LIMIT %d", page_limit(given) + 1);
    return true;
}

static int newest_first(const void *left, const void *right) {
    const Row *first = *(const Row *const *)left;
    const Row *second = *(const Row *const *)right;
    for (size_t i = first->names.count; i < first->count; i++) {
        int64_t difference = g_ascii_strtoll(second->values[i], NULL, 10) -
                             g_ascii_strtoll(first->values[i], NULL, 10);
        if (difference) {
            return difference < 0 ? -1 : 1;
        }
    }
    return 0;
}

static const char *cursor_of(Arena *arena, const Row *row) {
    List key = {0};
    for (size_t i = row->names.count; i < row->count; i++) {
        list_append(arena, &key, row->values[i]);
    }
    return strings_join(arena, key, "_");
}

/* A page of rows, and one more if there is. */
static bool read_ranges(Work *work, const Listing *listing, List ranges, const Json *given,
                        const char *after, List *found, Error *error) {
    Sql *sql = sql_new(work->arena);
    LIST_EACH (const Range, range, ranges) {
        if (!add_range(work, sql, listing, range, given, after, error)) {
            return false;
        }
    }
    const Result *results = work_read(work, sql, error);
    List rows = read_rows(work->arena, listing, results, results ? ranges.count : 0);
    bool is_merged = ranges.count > 1;
    if (is_merged) {
        g_assert(listing->order == NEWEST_FIRST);
        list_sort(&rows, newest_first);
    }
    for (size_t i = 0; i < rows.count && (int)found->count <= page_limit(given); i++) {
        if (!is_merged || i == 0 || newest_first(&rows.items[i - 1], &rows.items[i]) != 0) {
            list_append(work->arena, found, rows.items[i]);
        }
    }
    return results;
}

Json *listing_page_over(Work *work, const Listing *listing, List ranges, const Json *given,
                        Error *error) {
    Arena *arena = work->arena;
    size_t limit = (size_t)page_limit(given);
    const char *after = json_get_string(given, "after");
    List rows = {0};
    do {
        List found = {0};
        if (!read_ranges(work, listing, ranges, given, after, &found, error)) {
            return NULL;
        }
        after = found.count > limit ? cursor_of(arena, list_last(found)) : NULL;
        if (listing->sift && !listing->sift(work, given, &found, error)) {
            return NULL;
        }
        list_append_all(arena, &rows, found);
    } while (after && rows.count <= limit);
    const char *next = page_cut(&rows, given) ? cursor_of(arena, list_last(rows)) : NULL;
    Json *items = show_rows(work, listing, rows, given, PLAIN, error);
    return items ? page_of(arena, items, next) : NULL;
}

Json *listing_page(Work *work, const Listing *listing, const Json *given, Error *error) {
    const Range whole = {{listing->from}, {listing->key}, NULL};
    return listing_page_over(work, listing, list_of_one(work->arena, &whole), given, error);
}
