/* Writes tasks, the candidates to whom they are offered, and rounds. */
#include "backend/platform/support/secrets.h"
#include "backend/store/evidence.h"
#include "backend/store/writes.h"

typedef struct TaskRows {
    Arena *arena;
    SqlRows open;
    SqlPicks no_longer_open;
    SqlRows closed;
    SqlPicks old_candidates;
    SqlRows candidates;
    SqlRows rounds;
} TaskRows;

static void add_candidates(TaskRows *rows, const Operation *operation, const Task *task,
                           bool is_group) {
    List principals = is_group ? task->candidate_groups : task->candidate_users;
    LIST_EACH (const char, principal, strings_without(rows->arena, principals, (List){0})) {
        sql_add(sql_row(rows->arena, &rows->candidates), "(%ld,%d,%d,%s,%s,%ld,%s)",
                operation->instance_id, task->number, is_group, principal, operation->caller.tenant,
                task->created_at_ms, is_group ? task->barred : NULL);
    }
}

static void add_task(TaskRows *rows, const Operation *operation, const Task *task) {
    Arena *arena = rows->arena;
    int64_t instance_id = operation->instance_id;
    const char *tenant = operation->caller.tenant;
    const char *document = json_print(arena, task_to_document(arena, task));
    evidence_note(arena, operation->progress->evidence, ROW_TASK, task->number, document);
    if (g_hash_table_contains(operation->stored->offered_tasks, NUMBER_KEY(task->number))) {
        sql_pick_record(arena, &rows->old_candidates, instance_id, task->number);
    }
    if (task_is_offered(task)) {
        add_candidates(rows, operation, task, false);
        add_candidates(rows, operation, task, true);
    }
    if (task->decision == DECISION_OPEN) {
        sql_add(sql_row(arena, &rows->open), "(%ld,%d,%s,%d,%s,%d,%ld,%s,%s)", instance_id,
                task->number, tenant, task->process, task->assignee, task->paused_for > 0,
                task->created_at_ms,
                digest_of_parts(arena, PARAMS(task->activity_id, task->name), NULL, 0), document);
        return;
    }
    if (task->number < operation->changes.first_number) {
        sql_pick_record(arena, &rows->no_longer_open, instance_id, task->number);
    }
    const char *decided_by = task->decision == DECISION_CANCELLED ? NULL : task->closed_by;
    sql_add(sql_row(arena, &rows->closed), "(%ld,%d,%s,%d,%d,%s,%s,%s,%ld,%ld,%s)", instance_id,
            task->number, tenant, task->process, task->round, task->activity_id,
            decision_name(task->decision), decided_by, task->created_at_ms, task->ended_at_ms,
            document);
}

/* A row gives either a round's document or its end, and leaves the other as it is. */
static void add_rounds(TaskRows *rows, const Operation *operation) {
    Arena *arena = rows->arena;
    Json *evidence = operation->progress->evidence;
    LIST_EACH (const Round, round, operation->changes.rounds) {
        const char *document = json_print(arena, round_to_document(arena, round));
        evidence_note(arena, evidence, ROW_ROUND, round->number, document);
        sql_add(sql_row(arena, &rows->rounds), "(%ld,%d,%d,%s,NULL,NULL)", operation->instance_id,
                round->number, round->process, document);
    }
    LIST_EACH (const RoundEnd, end, operation->changes.round_ends) {
        evidence_note(arena, evidence, ROW_ROUND_END, end->round,
                      round_end_text(arena, decision_name(end->decision), end->ended_at_ms));
        sql_add(sql_row(arena, &rows->rounds), "(%ld,%d,NULL,NULL,%s,%ld)", operation->instance_id,
                end->round, decision_name(end->decision), end->ended_at_ms);
    }
}

void write_tasks(Transaction *transaction, List operations) {
    TaskRows rows = {
        .arena = transaction->arena,
        .open =
            {.head =
                 "INSERT INTO ru_task (instance_id, number, tenant, process, assignee, is_paused,"
                 " created_at_ms, step, document) VALUES",
             .tail = "ON DUPLICATE KEY UPDATE assignee = VALUES(assignee),"
                     " is_paused = VALUES(is_paused), step = VALUES(step),"
                     " document = VALUES(document)"},
        .no_longer_open = {.head = DELETE_BY_KEY("ru_task")},
        .closed =
            {.head =
                 "INSERT INTO hi_task (instance_id, number, tenant, process, round, activity_id,"
                 " decision, decided_by, created_at_ms, ended_at_ms, document) VALUES"},
        .old_candidates = {.head = DELETE_BY_KEY("ru_candidate")},
        .candidates =
            {.head =
                 "INSERT INTO ru_candidate"
                 " (instance_id, number, is_group, principal, tenant, created_at_ms, barred) VALUES"},
        .rounds = {.head =
                       "INSERT INTO hi_round"
                       " (instance_id, number, process, document, decision, ended_at_ms) VALUES",
                   .tail = "ON DUPLICATE KEY UPDATE document = IFNULL(VALUES(document), document),"
                           " decision = IFNULL(decision, VALUES(decision)),"
                           " ended_at_ms = IFNULL(ended_at_ms, VALUES(ended_at_ms))"},
    };
    LIST_EACH (const Operation, operation, operations) {
        LIST_EACH (const Task, task, operation->changes.tasks) {
            add_task(&rows, operation, task);
        }
        add_rounds(&rows, operation);
    }
    Sql *sql = transaction->writes;
    sql_append_picks(sql, &rows.no_longer_open);
    sql_append_rows(sql, &rows.open);
    sql_append_rows(sql, &rows.closed);
    sql_append_picks(sql, &rows.old_candidates);
    sql_append_rows(sql, &rows.candidates);
    sql_append_rows(sql, &rows.rounds);
}
