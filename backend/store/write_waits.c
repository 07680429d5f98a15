/* Writes timers, subscriptions and jobs. Nothing outside looks for a condition, so it has no row.
 */
#include "backend/store/writes.h"

static const char *const KIND_NAMES[] = {
    [WAIT_TIMER] = "timer",   [WAIT_MESSAGE] = "message",   [WAIT_SIGNAL] = "signal",
    [WAIT_WORKER] = "worker", [WAIT_ENDPOINT] = "endpoint",
};

static void add_wait(Sql *row, const Operation *operation, const Wait *wait) {
    const Instance *instance = operation->stored->instance;
    const Execution *waiter = instance_find_execution(instance, wait->execution);
    bool is_job = wait->kind == WAIT_WORKER || wait->kind == WAIT_ENDPOINT;
    sql_add(row, "(%ld,%d,%s,%s,%d,%d,%s,%s,%s,%s,%d,%d,%ld,", operation->instance_id, wait->number,
            operation->caller.tenant, KIND_NAMES[wait->kind], wait->process, wait->execution,
            waiter->definition->process->key, wait->activity_id, wait->name, wait->correlation_key,
            wait->kind == WAIT_TIMER ? TIMER_ATTEMPTS : wait->attempts, instance->is_suspended,
            wait->created_at_ms);
    sql_add_optional(row, is_job ? wait->created_at_ms : wait->due_at_ms);
    sql_add(row, ",%s)", execution_undoing(waiter) ? waiter->definition->id : NULL);
}

static void add_withdrawal(Sql *sql, const Operation *operation, const Wait *job) {
    const Execution *undoing = instance_find_execution(operation->stored->instance, job->execution);
    sql_statement(sql,
                  "UPDATE ru_wait SET is_withdrawn = TRUE, definition_id = %s"
                  " WHERE instance_id = %ld AND number = %d",
                  undoing->definition->id, operation->instance_id, job->number);
}

void write_waits(Transaction *transaction, List operations) {
    Arena *arena = transaction->arena;
    SqlPicks removed = {.head = DELETE_BY_KEY("ru_wait")};
    SqlRows added = {
        .head = "INSERT INTO ru_wait (instance_id, number, tenant, kind, process,"
                " execution, process_key, activity_id, name, correlation_key,"
                " attempts_left, is_suspended, created_at_ms, due_at_ms, definition_id) VALUES"};
    LIST_EACH (const Operation, operation, operations) {
        bool is_suspended = operation->stored->instance->is_suspended;
        if (is_suspended != operation->progress->was_suspended) {
            sql_statement(transaction->writes,
                          "UPDATE ru_wait SET is_suspended = %d WHERE instance_id = %ld",
                          is_suspended, operation->instance_id);
        }
        LIST_EACH (const Wait, job, operation->changes.jobs_withdrawn) {
            add_withdrawal(transaction->writes, operation, job);
        }
        LIST_EACH (const Wait, wait, operation->changes.waits_removed) {
            if (wait->kind != WAIT_CONDITION) {
                sql_pick_record(arena, &removed, operation->instance_id, wait->number);
            }
        }
        LIST_EACH (const Wait, wait, operation->changes.waits_added) {
            if (wait->kind != WAIT_CONDITION) {
                add_wait(sql_row(arena, &added), operation, wait);
            }
        }
    }
    sql_append_picks(transaction->writes, &removed);
    sql_append_rows(transaction->writes, &added);
}
