/* Indexes the requests that were stored before there was an index, a few at a time and while the
 * server works. ge_indexing says how far it has come, so any server carries on after a stop. */
#include "backend/platform/server/work.h"
#include "backend/platform/support/log.h"
#include "backend/platform/support/ticker.h"
#include "backend/store/index/index_rows.h"

enum {
    PAUSE_MS = 1000,
    REQUESTS_AT_ONCE = 50,
    SQL_BYTES_AT_ONCE = 1024 * 1024,
};

static bool add_process(IndexRows *rows, const StoredInstance *stored, const Row *row,
                        Error *error) {
    const Indexed indexed = {stored, row_text(row, "process_key"),
                             (Number)row_integer(row, "number")};
    index_add_heading(rows, &indexed, row_text(row, "name"), row_text(row, "business_key"), false);
    const Execution *process = instance_find_execution(stored->instance, indexed.process);
    if (!process && row_text(row, "final_document")) {
        const Instance *ended =
            instance_from_document(stored->arena, row_json(stored->arena, row, "final_document"),
                                   &stored->world.catalog, error);
        if (!ended) {
            return false;
        }
        process = ended->root;
    }
    return !process || index_add_fields(rows, &indexed, process, NULL, false, error);
}

/* It holds the request's lock, so a command comes wholly before or after. Rows that a command has
 * written already are right, and are written again as they are. */
static bool add_request(Work *work, IndexRows *rows, int64_t id, Sql *updates, Error *error) {
    Arena *arena = work->arena;
    Sql *sql =
        sql_of(arena, "SELECT " INSTANCE_COLUMNS " FROM ru_instance WHERE id = %ld FOR UPDATE", id);
    size_t ended = sql_statement(
        sql, "SELECT " INSTANCE_COLUMNS " FROM hi_instance WHERE id = %ld FOR UPDATE", id);
    size_t processes =
        sql_statement(sql,
                      "SELECT number, process_key, name, business_key, final_document"
                      " FROM hi_process WHERE instance_id = %ld",
                      id);
    const Result *results = work_write(work, sql, error);
    const Row *row = !results ? NULL : result_row(results->rows.count ? results : &results[ended]);
    if (!row) {
        return results;
    }
    const StoredInstance *stored = stored_instance_open(work->server, arena, work->connection,
                                                        row_text(row, "tenant"), id, row, error);
    LIST_EACH (const Row, process, stored ? results[processes].rows : (List){0}) {
        if (!add_process(rows, stored, process, error)) {
            return false;
        }
    }
    const char *department = stored ? stored_department(stored) : NULL;
    sql_statement(updates, "UPDATE hi_process SET department = %s WHERE instance_id = %ld",
                  department ? department : "", id);
    return stored;
}

/* One whose model or document cannot be read must not hold up the others. */
static bool add_or_pass_over(Work *work, IndexRows *rows, int64_t id, Sql *updates, Error *error) {
    Error failure = {.arena = work->arena};
    if (add_request(work, rows, id, updates, &failure)) {
        return true;
    }
    if (g_str_has_prefix(failure.type->code, "database_") ||
        failure.type->kind == ERROR_UNAVAILABLE) {
        error_copy(error, &failure);
        return false;
    }
    log_event(LOG_WARNING, "request not indexed",
              PARAMS("id", arena_printf(work->arena, "%ld", id), "cause", failure.message.english));
    return true;
}

static size_t bytes_of(const SqlRows *rows) {
    return rows->values ? rows->values->text->len : 0;
}

static bool index_some(Work *work, void *has_more, Error *error) {
    Arena *arena = work->arena;
    Sql *sql = sql_of(arena, "SELECT next_instance FROM ge_indexing FOR UPDATE");
    const Result *place = work_write(work, sql, error);
    if (!place || !result_row(place)) {
        return place;
    }
    sql = sql_of(arena,
                 "SELECT instance_id FROM hi_process FORCE INDEX (PRIMARY) WHERE instance_id <= %ld"
                 " AND number = %d AND department IS NULL ORDER BY instance_id DESC LIMIT %d",
                 row_integer(result_row(place), "next_instance"), ROOT_EXECUTION, REQUESTS_AT_ONCE);
    const Result *due = work_write(work, sql, error);
    if (!due || !due->rows.count) {
        return due && work_write(work, sql_of(arena, "DELETE FROM ge_indexing"), error);
    }
    IndexRows rows = index_rows_new(arena);
    Sql *writes = sql_new(arena);
    int64_t id = 0;
    LIST_EACH (const Row, row, due->rows) {
        id = row_integer(row, "instance_id");
        if (!add_or_pass_over(work, &rows, id, writes, error)) {
            return false;
        }
        if (bytes_of(&rows.fields) + bytes_of(&rows.terms) > SQL_BYTES_AT_ONCE) {
            break;
        }
    }
    index_append(writes, &rows);
    sql_statement(writes, "UPDATE ge_indexing SET next_instance = %ld", id - 1);
    *(bool *)has_more = true;
    return work_write(work, writes, error);
}

static void tick(void *context) {
    Server *server = context;
    for (bool has_more = true; has_more && !server->is_stopping;) {
        Error error = {.arena = arena_new()};
        const Result *pending = database_run(
            server->cache_database, sql_of(error.arena, "SELECT 1 FROM ge_indexing"), &error);
        has_more = false;
        if (pending && pending->rows.count &&
            !work_run(server, error.arena, &(Caller){.tenant = DEFAULT_TENANT}, index_some,
                      &has_more, &error)) {
            log_event(LOG_WARNING, "indexing paused", PARAMS("cause", error.message.english));
            has_more = false;
        }
        arena_free(error.arena);
    }
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    *state = ticker_start("indexing", PAUSE_MS, tick, server);
    return true;
}

static void stop(void *state) {
    ticker_stop(state);
}

const ServerService indexing_service = {.start = start, .stop = stop};
