#include "backend/store/ended.h"

#include "backend/platform/query/filter.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/ids.h"

static void add_part(Arena *arena, EndedRequests *ended, const char *table, const char *column,
                     List ids) {
    EndedPart *part = ARENA_NEW(arena, EndedPart);
    *part = (EndedPart){table, sql_new(arena)};
    sql_add_name(part->condition, column);
    sql_add(part->condition, " IN ");
    sql_add_instances(part->condition, ids);
    list_append(arena, &ended->parts, part);
}

/* The schema itself says which tables hold history, so that a new one cannot be forgotten. */
static bool find_parts(Work *work, EndedRequests *ended, Error *error) {
    Arena *arena = work->arena;
    Sql *sql = sql_of(arena, "SELECT id FROM hi_attachment WHERE instance_id IN ");
    sql_add_instances(sql, ended->ids);
    size_t tables_at =
        sql_statement(sql, "SELECT table_name AS name FROM information_schema.columns"
                           " WHERE table_schema = DATABASE() AND column_name = 'instance_id'"
                           " AND LEFT(table_name, 3) = 'hi_' ORDER BY 1");
    const Result *results = work_write(work, sql, error);
    if (!results) {
        return false;
    }
    add_part(arena, ended, "hi_instance", "id", ended->ids);
    add_part(arena, ended, "ge_content", "id", result_column(arena, results, "id"));
    LIST_EACH (const char, table, result_column(arena, &results[tables_at], "name")) {
        add_part(arena, ended, table, "instance_id", ended->ids);
    }
    return true;
}

bool ended_requests_lock(Work *work, List ids, EndedRequests *ended, Error *error) {
    Sql *sql = sql_of(work->arena, "SELECT id FROM hi_instance WHERE tenant = %s AND id IN ",
                      work->caller.tenant);
    sql_add_strings(sql, ids);
    sql_add(sql, " ORDER BY id FOR UPDATE");
    size_t idle_at =
        sql_statement(sql,
                      "SELECT instance_id AS id FROM hi_process p WHERE tenant = %s AND number = 1"
                      " AND ended_at_ms IS NOT NULL AND " UNDOES_NOTHING " AND instance_id IN ",
                      work->caller.tenant);
    sql_add_strings(sql, ids);
    const Result *results = work_write(work, sql, error);
    if (!results) {
        return false;
    }
    List locked = result_column(work->arena, results, "id");
    List busy =
        strings_without(work->arena, locked, result_column(work->arena, &results[idle_at], "id"));
    *ended = (EndedRequests){strings_without(work->arena, locked, busy), {0}};
    return find_parts(work, ended, error);
}

bool ended_requests_erase(Work *work, const EndedRequests *ended, Error *error) {
    Sql *sql = sql_new(work->arena);
    LIST_EACH (const EndedPart, part, ended->parts) {
        sql_statement(sql, "DELETE FROM ");
        sql_add_name(sql, part->table);
        sql_add(sql, " WHERE ");
        sql_add_part(sql, part->condition);
    }
    return work_write(work, sql, error);
}

bool request_hide(Work *work, int64_t id, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "INSERT IGNORE INTO hi_hidden_instance SELECT id FROM hi_instance"
                      " WHERE id = %ld AND tenant = %s FOR UPDATE",
                      id, work->caller.tenant);
    const Result *added = work_write(work, sql, error);
    return added && (!added->affected || audit_log_add(work, "instance.hidden",
                                                       id_format(work->arena, id), NULL, error));
}

bool task_hide(Work *work, RecordId task, Error *error) {
    Sql *sql = sql_of(work->arena, "INSERT IGNORE INTO hi_hidden_task VALUES (%ld, %d)",
                      task.instance_id, task.number);
    return work_write(work, sql, error) &&
           audit_log_add(work, "task.hidden", record_id_format(work->arena, task), NULL, error);
}
