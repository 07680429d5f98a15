#include "backend/server/audit_log.h"

#include "backend/support/clock.h"
#include "backend/support/ids.h"

void audit_log_add_row(Arena *arena, SqlRows *rows, const Caller *caller, const char *action,
                       const char *subject, const Json *details) {
    rows->head =
        "INSERT INTO ge_audit_log (tenant, id, at_ms, actor, via, action, subject, details) VALUES";
    sql_add(sql_row(arena, rows), "(%s, %ld, %ld, %s, %s, %s, %s, %s)", caller->tenant, id_new(),
            clock_now_ms(), caller->user, caller->via, action, subject,
            details ? json_print(arena, details) : NULL);
}

bool audit_log_add(Work *work, const char *action, const char *subject, const Json *details,
                   Error *error) {
    SqlRows rows = {0};
    audit_log_add_row(work->arena, &rows, &work->caller, action, subject, details);
    Sql *sql = sql_new(work->arena);
    sql_append_rows(sql, &rows);
    return work_write(work, sql, error);
}
