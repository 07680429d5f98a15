#include "backend/features/archive/archive.h"

#include <string.h>
#include <unistd.h>

#include "backend/platform/database/sql_file.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/ids.h"
#include "backend/store/ended.h"
#include "schema/migrations.h"

#define FILE_KIND "archive"

static const ErrorType ALREADY_PRESENT = {
    "archive_present",
    ERROR_CONFLICT,
    {"Requests of {path} are in the database already. Nothing was changed.",
     "{path} 中的申请已在数据库中，未做任何修改。"},
    {"It has been put back before, or its archiving was cut off.",
     "该文件此前已恢复过，或其归档过程曾被中断。"}};

/* One file is one transaction, which these keep short, and within what Galera replicates. */
enum {
    REQUESTS_IN_FILE_MAX = 1000,
    ATTACHED_BYTES_MAX = 128 * 1024 * 1024,
};

typedef struct Batch {
    int64_t ended_before_ms;
    int64_t after; /* the last id of the batch before */
    const char *path;
    Work *work;
    EndedRequests requests;
} Batch;

static bool choose_requests(Work *work, const Batch *batch, List *ids, Error *error) {
    Sql *sql =
        sql_of(work->arena,
               "SELECT p.instance_id, (SELECT SUM(size) FROM hi_attachment a"
               " WHERE a.instance_id = p.instance_id) AS size"
               " FROM hi_process p WHERE p.tenant = %s"
               " AND p.instance_id > %ld AND p.number = 1 AND p.ended_at_ms < %ld"
               " AND " UNDOES_NOTHING " ORDER BY p.instance_id LIMIT %d",
               work->caller.tenant, batch->after, batch->ended_before_ms, REQUESTS_IN_FILE_MAX);
    const Result *ended = work_read(work, sql, error);
    int64_t attached_bytes = 0;
    LIST_EACH (const Row, row, ended ? ended->rows : (List){0}) {
        attached_bytes += row_integer(row, "size");
        if (!ids->count || attached_bytes <= ATTACHED_BYTES_MAX) {
            list_append(work->arena, ids, row_text(row, "instance_id"));
        }
    }
    return ended;
}

static bool write_parts(SqlFile *file, void *context, Error *error) {
    const Batch *batch = context;
    const Work *work = batch->work;
    Sql *heading = sql_of(work->arena, "SET @tenant = %s, @requests = %zu", work->caller.tenant,
                          batch->requests.ids.count);
    bool is_well = sql_file_add(file, heading->text->str, error);
    LIST_EACH (const EndedPart, part, batch->requests.parts) {
        is_well = is_well && sql_file_add_rows(file, work->connection, part->table,
                                               part->condition->text->str, error);
    }
    return is_well;
}

static bool record(Work *work, const char *action, const char *path, int64_t count, Error *error) {
    Json *details = json_new_object(work->arena);
    json_put_integer(work->arena, details, "requests", count);
    const char *name = arena_own(work->arena, g_filename_display_basename(path), g_free);
    return audit_log_add(work, action, name, details, error);
}

static bool move_requests(Work *work, void *context, Error *error) {
    Batch *batch = context;
    batch->work = work;
    List ids = {0};
    if (!choose_requests(work, batch, &ids, error) ||
        !ended_requests_lock(work, ids, &batch->requests, error)) {
        return false;
    }
    int64_t count = (int64_t)batch->requests.ids.count;
    return !count || (sql_file_write(batch->path, FILE_KIND, write_parts, batch, error) &&
                      ended_requests_erase(work, &batch->requests, error) &&
                      record(work, "archive.written", batch->path, count, error));
}

/* Returns how many requests it has moved: 0 at the end, and after a failure. */
static size_t write_file(Server *server, const char *tenant, const char *folder, Batch *batch,
                         Error *error) {
    Error failure = {.arena = arena_new()};
    batch->path = arena_printf(failure.arena, "%s/requests-%ld.sql", folder, id_new());
    bool is_moved = work_run(server, failure.arena, &(Caller){.tenant = tenant}, move_requests,
                             batch, &failure);
    size_t count = is_moved ? batch->requests.ids.count : 0;
    if (count) {
        batch->after = id_parse(list_last(batch->requests.ids));
    } else if (failure.type != &DATABASE_LOST) {
        /* After a lost link the rows may be gone, and the file their only copy. */
        unlink(batch->path);
    }
    if (!is_moved) {
        error_copy(error, &failure);
    }
    arena_free(failure.arena);
    return count;
}

bool archive_write(Server *server, const char *folder, int64_t ended_before_ms, int64_t *count,
                   Error *error) {
    Error failure = {.arena = error->arena};
    Sql *sql = sql_of(error->arena, "SELECT id FROM id_tenant ORDER BY id");
    const Result *tenants = database_run(server->database, sql, &failure);
    LIST_EACH (const Row, tenant, tenants ? tenants->rows : (List){0}) {
        Batch batch = {.ended_before_ms = ended_before_ms};
        for (size_t moved = 1; moved && !failure.type;) {
            moved = write_file(server, row_text(tenant, "id"), folder, &batch, &failure);
            *count += (int64_t)moved;
        }
    }
    *error = failure;
    return !failure.type;
}

typedef struct Return {
    const char *path;
    int64_t count;
} Return;

/* An archive holds its rows as the release that wrote it kept them. */
static Sql *upgrade_of_rows(Arena *arena) {
    Sql *sql = sql_new(arena);
    for (const Migration *migration = MIGRATIONS; migration->name; migration++) {
        const char *part = strstr(migration->statements, "-- Also after an archive is put back:");
        LIST_EACH (const char, statement, strings_split(arena, part ? part : "", ";")) {
            sql_statement(sql, " ");
            sql_add_text(sql, (SqlText){statement});
        }
    }
    return sql;
}

static bool put_back(Work *work, void *context, Error *error) {
    Return *returning = context;
    if (!work_write(work, sql_new(work->arena), error) ||
        !sql_file_run(returning->path, work->connection, error)) {
        return error->type == &DATABASE_DUPLICATE &&
               error_raise(error, &ALREADY_PRESENT, PARAMS("path", returning->path));
    }
    const Result *heading =
        work_write(work, sql_of(work->arena, "SELECT @tenant, @requests"), error);
    if (!heading || !work_write(work, upgrade_of_rows(work->arena), error)) {
        return false;
    }
    work->caller.tenant = row_text(result_row(heading), "@tenant");
    returning->count = row_integer(result_row(heading), "@requests");
    return record(work, "archive.restored", returning->path, returning->count, error);
}

bool archive_restore(Server *server, const char *path, int64_t *count, Error *error) {
    Return returning = {.path = path};
    bool is_restored = sql_file_check(path, FILE_KIND, error) &&
                       work_run(server, error->arena, &(Caller){0}, put_back, &returning, error);
    *count += is_restored ? returning.count : 0;
    return is_restored;
}
