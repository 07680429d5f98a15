/* A spreadsheet of a list's rows: a column of keys, and any of the list's own by id or name. */
#include <string.h>

#include "backend/features/lists/lists.h"
#include "backend/people/roster/register.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/sheet/dates.h"
#include "backend/platform/sheet/numbers.h"
#include "engine/base/memory.h"
#include "engine/base/working_time.h"

enum {
    KEY = 0, /* the list's own columns follow */
    CHANGES_SHOWN_MAX = 1000,
};

typedef struct RowImport {
    Import import;
    DataList list;
    Register people;
    DateHabits dates[SHEET_COLUMNS_MAX];
    DecimalMark marks[SHEET_COLUMNS_MAX];
    GHashTable *first_rows; /* the SheetRow of each key */
    GHashTable
        *padded_keys; /* stored ones that begin with 0, by what is left without their zeros */
    int64_t created;
    int64_t changed;
    int64_t unchanged;
    Json *changes;
} RowImport;

/* "Price (net)" is also "Price", unless that could mean another column. */
static const char *short_title(Arena *arena, const DataList *list, const Json *column) {
    const char *word = word_of(arena, column_title(column));
    JSON_EACH (other, list->columns) {
        if (other != column &&
            (string_equals(word, word_of(arena, column_title(other))) ||
             string_equals(word, word_of(arena, json_get_string(other, "id"))))) {
            return "";
        }
    }
    return word;
}

static Layout layout_of(Arena *arena, const DataList *list) {
    const char **headings = ARENA_ARRAY(arena, const char *, json_count(list->columns) + 2);
    List titles = {0};
    List taken = {0};
    JSON_EACH (column, list->columns) {
        const char *id = word_of(arena, json_get_string(column, "id"));
        const char *title = word_of(arena, column_title(column));
        list_append(arena, &titles, column_title(column));
        list_append(arena, &taken, id);
        list_append(arena, &taken, title);
        headings[titles.count] =
            arena_printf(arena, "%s %s %s", id, word_with_remark(arena, column_title(column)),
                         short_title(arena, list, column));
    }
    List words = strings_split(arena, "key id code rowkey 编号 编码 代码 主键", " ");
    headings[KEY] = strings_join(arena, strings_without(arena, words, taken), " ");
    const char *others = strings_join(arena, titles, ",");
    return (Layout){
        headings,
        {arena_printf(arena, "%s,%s", strings_contain(taken, "key") ? "Row key" : "Key", others),
         arena_printf(arena, "%s,%s", strings_contain(taken, "编号") ? "主键" : "编号", others)}};
}

static DateHabits date_habits(const Import *import, int column) {
    unsigned proven = 0;
    LIST_EACH (const SheetRow, row, import->sheet.rows) {
        Arena *scratch = arena_new();
        proven |= sheet_date_order(scratch, row->cells[column]);
        arena_free(scratch);
    }
    return (DateHabits){sheet_date_order_chosen(import->options, proven), .takes_any_year = true};
}

static bool prepare(RowImport *rows, Error *error) {
    const Import *import = &rows->import;
    Arena *arena = import->arena;
    bool names_people = false;
    int at = KEY;
    JSON_EACH (column, rows->list.columns) {
        if (import->sheet.headings[++at]) {
            names_people |= column_is(column, "person");
            rows->dates[at] = column_is(column, "date") ? date_habits(import, at) : (DateHabits){0};
            rows->marks[at] =
                column_is(column, "number") ? sheet_decimal_mark(import, at) : MARK_UNKNOWN;
        }
    }
    const char *tenant = import->work->caller.tenant;
    Sql *sql = sql_of(arena, "SELECT id, name, email FROM id_user WHERE tenant = %s AND %d", tenant,
                      names_people);
    sql_statement(
        sql,
        "SELECT row_key FROM ge_list_row WHERE tenant = %s AND list_id = %s AND row_key LIKE '0%%'",
        tenant, rows->list.id);
    const Result *results = work_read(import->work, sql, error);
    rows->people = register_new(arena, &USER_UNKNOWN);
    rows->padded_keys = arena_string_map(arena);
    rows->first_rows = arena_string_map(arena);
    rows->changes = json_new_array(arena);
    LIST_EACH (const Row, row, results ? results[0].rows : (List){0}) {
        Entry *entry = register_add(&rows->people, row_text(row, "id"));
        register_name(&rows->people, row_text(row, "name"), entry);
        register_name(&rows->people, row_text(row, "email"), entry);
    }
    LIST_EACH (char, key, results ? result_column(arena, &results[1], "row_key") : (List){0}) {
        if (!key[strspn(key, G_CSET_DIGITS)]) {
            g_hash_table_insert(rows->padded_keys, key + strspn(key, "0"), key);
        }
    }
    return results;
}

static Json *read_cell(RowImport *rows, const Json *column, int at, const char *text,
                       Error *error) {
    Arena *arena = error->arena;
    int day = 0;
    if (column_is(column, "number")) {
        return sheet_number_read(arena, text, rows->marks[at], error);
    }
    if (column_is(column, "date")) {
        return sheet_date_read(arena, text, rows->dates[at], &day, error)
                   ? json_new_string(arena, day_format(arena, day))
                   : NULL;
    }
    if (column_is(column, "boolean")) {
        bool is_yes = words_include(arena, YES_WORDS, text);
        return is_yes || words_include(arena, NO_WORDS, text) ||
                       field_refuse(column_title(column), (Text){"yes or no", "“是”或“否”"}, error)
                   ? json_new_bool(arena, is_yes)
                   : NULL;
    }
    if (column_is(column, "person")) {
        const Entry *person = register_find(&rows->people, text, error);
        return person ? json_new_string(arena, person->id) : NULL;
    }
    return import_check_unrounded(text, error) ? json_new_string(arena, text) : NULL;
}

/* The row as it will be. NULL after a problem. */
static Json *read_cells(RowImport *rows, Arena *arena, const SheetRow *row, const Json *before) {
    Import *import = &rows->import;
    size_t problem_count = import->problem_count;
    Json *values = before ? json_copy(arena, before) : json_new_object(arena);
    int at = KEY;
    JSON_EACH (column, rows->list.columns) {
        const char *text = row->cells[++at];
        Error error = {.arena = arena};
        Json *value = string_is_empty(text) ? NULL : read_cell(rows, column, at, text, &error);
        if (error.type || (value && !cell_check(column, value, &error))) {
            import_add_problem(import, row->number, at, &error);
        } else if (text) {
            json_set(arena, values, json_get_string(column, "id"), value);
        }
    }
    Json *cells = row_cells(arena, &rows->list, values);
    Error error = {.arena = arena};
    if (!row_size_check(arena, cells, &error)) {
        import_add_problem(import, row->number, KEY, &error);
    }
    return problem_count == import->problem_count ? cells : NULL;
}

static bool check_key(RowImport *rows, Arena *arena, const SheetRow *row, bool is_new) {
    Import *import = &rows->import;
    const char *key = row->cells[KEY];
    if (!import_check_row(import, row) || !import_check_key(import, row, KEY)) {
        return false;
    }
    const SheetRow *first = g_hash_table_lookup(rows->first_rows, key);
    const char *padded = is_new ? g_hash_table_lookup(rows->padded_keys, key) : NULL;
    Error error = {.arena = arena};
    if (first) {
        import_refuse_repeated(key, first->number, &error);
    } else if (padded) {
        import_refuse_lost_zeros(key, padded, &error);
    } else if (row_key_check(key, &error) && (!is_new || import_check_no_total(key, &error))) {
        g_hash_table_insert(rows->first_rows, (char *)key, (SheetRow *)row);
        return true;
    }
    import_add_problem(import, row->number, KEY, &error);
    return false;
}

static void count(RowImport *rows, const SheetRow *row, bool is_new, const Json *changes) {
    *(!changes ? &rows->unchanged : is_new ? &rows->created : &rows->changed) += 1;
    if (changes && rows->created + rows->changed <= CHANGES_SHOWN_MAX) {
        Arena *arena = rows->import.arena;
        Json *item = params_to_json(arena, PARAMS("key", row->cells[KEY]));
        json_put_integer(arena, item, "row", row->number);
        json_put_bool(arena, item, "isNew", is_new);
        json_put_copy(arena, item, "values", changes);
        json_append(arena, rows->changes, item);
    }
}

/* The stored cells of those rows, by key. */
static GHashTable *read_stored(RowImport *rows, Arena *arena, List batch, Error *error) {
    Work *work = rows->import.work;
    List keys = {0};
    LIST_EACH (const SheetRow, row, batch) {
        list_append(arena, &keys, row->cells[KEY]);
    }
    Sql *sql = sql_of(
        arena,
        "SELECT row_key, cells FROM ge_list_row WHERE tenant = %s AND list_id = %s AND row_key IN ",
        work->caller.tenant, rows->list.id);
    sql_add_strings(sql, keys);
    const Result *result = work_read(work, sql, error);
    GHashTable *stored = result ? arena_string_map(arena) : NULL;
    LIST_EACH (const Row, row, result ? result->rows : (List){0}) {
        g_hash_table_insert(stored, (char *)row_text(row, "row_key"),
                            row_json(arena, row, "cells"));
    }
    return stored;
}

/* It writes as it goes. A later problem fails the work, which undoes that. */
static bool take_batch(RowImport *rows, Arena *arena, List batch, Error *error) {
    Work *work = rows->import.work;
    GHashTable *stored = read_stored(rows, arena, batch, error);
    SqlRows writes = {0};
    List records = {0};
    LIST_EACH (const SheetRow, row, stored ? batch : (List){0}) {
        const char *key = row->cells[KEY];
        const Json *before = g_hash_table_lookup(stored, key);
        const Json *cells =
            check_key(rows, arena, row, !before) ? read_cells(rows, arena, row, before) : NULL;
        const Json *changes =
            cells ? row_note_change(arena, &records, &rows->list, key, before, cells) : NULL;
        count(rows, row, !before, changes);
        if (changes) {
            row_add_write(work, arena, &writes, &rows->list, key, cells);
        }
    }
    Sql *sql = sql_new(arena);
    sql_append_rows(sql, &writes);
    return stored && memory_check(error) &&
           (!records.count || !import_writes(&rows->import) ||
            (work_write(work, sql, error) && audit_log_write(work, records, error)));
}

static Json *report_of(RowImport *rows) {
    Arena *arena = rows->import.arena;
    bool is_valid = !rows->import.problem_count;
    Json *report = import_report(&rows->import);
    json_put_integer(arena, report, "created", is_valid ? rows->created : 0);
    json_put_integer(arena, report, "changed", is_valid ? rows->changed : 0);
    json_put_integer(arena, report, "unchanged", is_valid ? rows->unchanged : 0);
    json_put(arena, report, "changes", is_valid ? rows->changes : json_new_array(arena));
    return report;
}

bool list_rows_import(Work *work, Bytes file, const Json *options, const Json **report,
                      Error *error) {
    RowImport rows = {0};
    if (!data_list_open(work, json_get_string(options, "id"), !json_get_bool(options, "dryRun"),
                        &rows.list, error)) {
        return false;
    }
    Layout layout = layout_of(work->arena, &rows.list);
    bool is_well =
        import_open(&rows.import, work, file, options, &layout, error) && prepare(&rows, error);
    List all = rows.import.sheet.rows;
    for (size_t start = 0; is_well && start < all.count; start += ROWS_AT_ONCE) {
        Arena *arena = arena_new();
        List batch = {0};
        for (size_t i = start; i < MIN(all.count, start + ROWS_AT_ONCE); i++) {
            list_append(arena, &batch, all.items[i]);
        }
        is_well = take_batch(&rows, arena, batch, error);
        arena_free(arena);
    }
    *report = is_well ? report_of(&rows) : NULL;
    return is_well && import_conclude(&rows.import, error);
}
