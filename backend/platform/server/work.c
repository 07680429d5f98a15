#include "backend/platform/server/work.h"

#include "backend/platform/server/revisions.h"
#include "engine/base/memory.h"

enum {
    ATTEMPTS_MAX = 4
};

const Result *work_read(Work *work, const Sql *sql, Error *error) {
    return work->connection ? work_write(work, sql, error)
                            : database_run(work->server->database, sql, error);
}

static bool begin(Work *work, Error *error) {
    work->connection = database_acquire(work->server->database, error);
    return work->connection &&
           connection_run(work->connection, sql_of(work->arena, "BEGIN"), error);
}

const Result *work_write(Work *work, const Sql *sql, Error *error) {
    const Result *results = work->connection || begin(work, error)
                                ? connection_run(work->connection, sql, error)
                                : NULL;
    if (!results) {
        work_roll_back(work);
    }
    return results;
}

void work_announce(Work *work, const char *subject) {
    strings_add_once(work->arena, &work->announced, subject);
}

void work_roll_back(Work *work) {
    if (work->connection) {
        database_release(work->server->database, work->connection);
    }
    work->connection = NULL;
    work->announced = (List){0};
}

bool work_commit(Work *work, Error *error) {
    bool announces = work->announced.count > 0;
    if (!work->connection && !announces) {
        return true;
    }
    Sql *sql = sql_new(work->arena);
    if (announces) {
        revisions_add_announcement(sql, work->caller.tenant, work->announced);
    }
    sql_statement(sql, "COMMIT");
    bool is_committed = work_write(work, sql, error);
    work_roll_back(work);
    if (announces) {
        revisions_await_others(work->server->revisions, work->arena);
    }
    return is_committed;
}

bool work_run(Server *server, Arena *arena, const Caller *caller,
              bool (*body)(Work *work, void *context, Error *error), void *context, Error *error) {
    for (int attempt = 1;; attempt++) {
        Work work = {.server = server, .arena = arena, .caller = *caller};
        if (body(&work, context, error) && memory_check(error) && work_commit(&work, error)) {
            return true;
        }
        work_roll_back(&work);
        memory_check(error); /* the true cause, where a refusal was taken for another fault */
        if (error->type != &DATABASE_CONTENDED || attempt == ATTEMPTS_MAX) {
            return false;
        }
        *error = (Error){.arena = error->arena};
        g_usleep(g_random_int_range(0, 10 * attempt) * G_TIME_SPAN_MILLISECOND);
    }
}
