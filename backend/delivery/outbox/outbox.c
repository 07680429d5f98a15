#include "backend/delivery/outbox/outbox.h"

#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "engine/base/time.h"

const char *const OUTBOX_EVENT_TYPES[] = {"instance.started",
                                          "instance.rejected",
                                          "instance.recalled",
                                          "instance.taken-back",
                                          "instance.moved",
                                          "instance.copied",
                                          "instance.suspended",
                                          "instance.resumed",
                                          "instance.ended",
                                          "instance.voided",
                                          "task.created",
                                          "task.assigned",
                                          "task.reminded",
                                          "task.completed",
                                          "task.cancelled",
                                          "notice.task",
                                          "notice.returned",
                                          "notice.reminder",
                                          "notice.copy",
                                          "notice.ended",
                                          "message.dead",
                                          "listener.*",
                                          NULL};

const char *outbox_event(Arena *arena, const char *id, const char *type, const char *tenant,
                         const Json *content) {
    Json *event = params_to_json(arena, PARAMS("id", id, "type", type, "tenant", tenant));
    json_put_time(arena, event, "at", clock_now_ms());
    JSON_EACH (member, content) {
        json_set(arena, event, member->string, json_copy(arena, member));
    }
    return json_print(arena, event);
}

bool posting_wants(const Posting *posting, const char *type) {
    LIST_EACH (const Endpoint, endpoint, *posting->endpoints) {
        if (endpoint_wants(endpoint, type)) {
            return true;
        }
    }
    return false;
}

void posting_add(const Posting *posting, const char *type, const Json *content) {
    Arena *arena = posting->arena;
    const char *body =
        outbox_event(arena, id_format(arena, id_new()), type, posting->tenant, content);
    const Json *recipient = json_get(content, "recipient");
    posting->rows->head =
        "INSERT INTO ru_outbox (id, tenant, endpoint, stream, seq, due_at_ms, body) VALUES";
    LIST_EACH (const Endpoint, endpoint, *posting->endpoints) {
        if (!endpoint_wants(endpoint, type) ||
            (endpoint->address && !json_get_string(recipient, endpoint->address))) {
            continue;
        }
        /* One person's full mailbox must not hold back the others' mail. */
        int64_t id = id_new();
        int64_t stream = endpoint->address || !posting->instance_id ? id : posting->instance_id;
        sql_add(sql_row(arena, posting->rows), "(%ld,%s,%s,%ld,%d,%ld,%s)", id, posting->tenant,
                endpoint->name, stream, posting->seq, clock_now_ms(), body);
    }
}

bool outbox_announce(Work *work, const char *type, const Json *content, Error *error) {
    const char *tenant = work->caller.tenant;
    const List *endpoints = endpoints_open(work->server, work->arena, tenant, error);
    if (!endpoints) {
        return false;
    }
    SqlRows rows = {0};
    posting_add(&(Posting){work->arena, tenant, endpoints, .rows = &rows}, type, content);
    Sql *sql = sql_new(work->arena);
    sql_append_rows(sql, &rows);
    return !sql->statement_count || work_write(work, sql, error);
}

/* Mail has a stream for each letter, so only the body tells whose it is. A broadcast goes first,
 * or it could add rows meanwhile. */
bool outbox_drop_notices(Work *work, const char *root_id, Error *error) {
    const char *tenant = work->caller.tenant;
    Sql *sql = sql_of(work->arena,
                      "DELETE FROM ru_broadcast WHERE tenant = %s"
                      " AND JSON_VALUE(document, '$.letter.instance.rootId') = %s",
                      tenant, root_id);
    size_t notices = sql_statement(sql,
                                   "SELECT id FROM ru_outbox WHERE tenant = %s"
                                   " AND JSON_VALUE(body, '$.type') LIKE 'notice.%%'"
                                   " AND JSON_VALUE(body, '$.instance.rootId') = %s",
                                   tenant, root_id);
    const Result *results = work_write(work, sql, error);
    if (!results) {
        return false;
    }
    sql = sql_of(work->arena, "DELETE FROM ru_outbox WHERE tenant = %s", tenant);
    outbox_add_ids(sql, &results[notices]);
    return work_write(work, sql, error);
}

void outbox_add_hurry(Sql *sql, const char *tenant, const char *endpoint) {
    int64_t now_ms = clock_now_ms();
    sql_statement(sql,
                  "UPDATE ru_outbox SET due_at_ms = %ld WHERE tenant = %s AND endpoint = %s"
                  " AND due_at_ms > %ld AND claim IS NULL",
                  now_ms, tenant, endpoint, now_ms);
}

void outbox_add_ids(Sql *sql, const Result *rows) {
    sql_add(sql, " AND id IN (0");
    LIST_EACH (const Row, row, rows->rows) {
        sql_add(sql, ",%ld", row_integer(row, "id"));
    }
    sql_add(sql, ")");
}
