#include "backend/platform/server/audit_log.h"

#include "backend/platform/keys/seal.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"

void audit_log_gather(Arena *arena, List *changes, const char *action, const char *subject,
                      const Json *details) {
    SealedChange *change = ARENA_NEW(arena, SealedChange);
    *change = (SealedChange){.action = action,
                             .subject = subject,
                             .details = details ? json_print(arena, details) : NULL};
    list_append(arena, changes, change);
}

static bool extend_chain(Work *work, Arena *arena, const AuditKey *key, List changes,
                         Error *error) {
    const Caller *caller = &work->caller;
    Sql *lock = sql_of(arena,
                       "INSERT INTO ge_audit_head (tenant, seq) VALUES (%s, %zu)"
                       " ON DUPLICATE KEY UPDATE seq = seq + VALUES(seq) RETURNING seq, seal",
                       caller->tenant, changes.count);
    const Result *locked = work_write(work, lock, error);
    if (!locked) {
        return false;
    }
    int64_t seq = row_integer(result_row(locked), "seq") - (int64_t)changes.count;
    const char *head = row_text(result_row(locked), "seal");
    SqlRows rows = {.head = "INSERT INTO ge_audit_log (tenant, id, at_ms, actor, via, action,"
                            " subject, details, seq, key_id, seal) VALUES"};
    LIST_EACH (const SealedChange, gathered, changes) {
        SealedChange change = {head,
                               caller->tenant,
                               ++seq,
                               id_new(),
                               clock_now_ms(),
                               caller->user,
                               caller->via,
                               gathered->action,
                               gathered->subject,
                               gathered->details};
        const char *seal = seal_change(arena, key, change);
        sql_add(sql_row(arena, &rows), "(%s, %ld, %ld, %s, %s, %s, %s, %s, %ld, %d, %s)",
                change.tenant, change.id, change.at_ms, change.actor, change.via, change.action,
                change.subject, change.details, change.seq, key->id, seal);
        head = seal_head(arena, key, seal);
    }
    Sql *sql =
        sql_of(arena, "UPDATE ge_audit_head SET seal = %s WHERE tenant = %s", head, caller->tenant);
    sql_append_rows(sql, &rows);
    return work_write(work, sql, error);
}

bool audit_log_write(Work *work, List changes, Error *error) {
    if (!changes.count) {
        return true;
    }
    const AuditKey *key = audit_key_current(work->server, error);
    Arena *scratch = arena_new();
    bool is_written = key && extend_chain(work, scratch, key, changes, error);
    arena_free(scratch);
    return is_written;
}

bool audit_log_add(Work *work, const char *action, const char *subject, const Json *details,
                   Error *error) {
    List changes = {0};
    audit_log_gather(work->arena, &changes, action, subject, details);
    return audit_log_write(work, changes, error);
}
