#include "backend/features/archive/ended.h"

#include "backend/platform/database/sql_file.h"

/* `ids` have come from integer columns. */
static const char *among(Arena *arena, const char *column, List ids) {
    return arena_printf(arena, "%s IN (%s)", column,
                        ids.count ? strings_join(arena, ids, ",") : "NULL");
}

static void add_part(Arena *arena, EndedRequests *ended, const char *table, const char *column,
                     List ids) {
    EndedPart *part = ARENA_NEW(arena, EndedPart);
    *part = (EndedPart){table, among(arena, column, ids)};
    list_append(arena, &ended->parts, part);
}

/* The schema itself says which tables hold history, so that a new one cannot be forgotten. */
static bool find_parts(Work *work, EndedRequests *ended, Error *error) {
    Arena *arena = work->arena;
    Sql *sql = sql_of(arena, "SELECT id FROM hi_attachment WHERE ");
    sql_add_raw(sql, among(arena, "instance_id", ended->ids));
    size_t tables_at = sql_statement(
        sql, "SELECT table_name FROM information_schema.columns WHERE table_schema = DATABASE()"
             " AND column_name = 'instance_id' AND LEFT(table_name, 3) = 'hi_' ORDER BY 1");
    const Result *results = work_write(work, sql, error);
    if (!results) {
        return false;
    }
    add_part(arena, ended, "hi_instance", "id", ended->ids);
    add_part(arena, ended, "ge_content", "id", result_column(arena, results, 0));
    LIST_EACH (const char, table, result_column(arena, &results[tables_at], 0)) {
        add_part(arena, ended, table, "instance_id", ended->ids);
    }
    return true;
}

bool ended_requests_lock(Work *work, List ids, EndedRequests *ended, Error *error) {
    Sql *sql = sql_of(work->arena, "SELECT id FROM hi_instance WHERE tenant = %s AND id IN ",
                      work->caller.tenant);
    sql_add_strings(sql, ids);
    sql_add(sql, " ORDER BY id FOR UPDATE");
    const Result *locked = work_write(work, sql, error);
    *ended = (EndedRequests){locked ? result_column(work->arena, locked, 0) : (List){0}, {0}};
    return locked && find_parts(work, ended, error);
}

bool ended_requests_erase(Work *work, const EndedRequests *ended, Error *error) {
    Sql *sql = sql_new(work->arena);
    LIST_EACH (const EndedPart, part, ended->parts) {
        sql_append_batch(sql, sql_on_table(work->arena, "DELETE FROM", part->table, "WHERE "));
        sql_add_raw(sql, part->condition);
    }
    return work_write(work, sql, error);
}
