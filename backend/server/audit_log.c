#include "backend/server/audit_log.h"

#include "backend/support/clock.h"
#include "backend/support/ids.h"

bool audit_log_add(Work *work, const char *action, const char *subject, const Json *details,
                   Error *error) {
    const Caller *caller = &work->caller;
    Sql *sql = sql_of(work->arena,
                      "INSERT INTO ge_audit_log (tenant, id, at_ms, actor, via, action, subject,"
                      " details) VALUES (%s, %ld, %ld, %s, %s, %s, %s, %s)",
                      caller->tenant, id_new(), clock_now_ms(), caller->user, caller->via, action,
                      subject, details ? json_print(work->arena, details) : NULL);
    return work_write(work, sql, error);
}
