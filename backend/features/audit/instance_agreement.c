#include "backend/features/audit/agreement.h"

static const ErrorType WAIT_WITHOUT_TOKEN =
    PROBLEM("wait_without_token", "Timer, subscription or job {number} belongs to no execution.",
            "定时器、订阅或作业 {number} 不属于任何执行。");
static const ErrorType WAIT_MISSING = PROBLEM(
    "wait_missing", "An execution waits for timer, subscription or job {number}, which is missing.",
    "有执行在等待定时器、订阅或作业 {number}，但它不存在。");
static const ErrorType WAIT_DISAGREES = PROBLEM(
    "wait_disagrees", "Timer, subscription or job {number} is not suspended as its request is.",
    "定时器、订阅或作业 {number} 的挂起状态与申请不符。");
static const ErrorType STATUS_DISAGREES =
    PROBLEM("status_disagrees", "Instance {number} is not listed with the status that it has.",
            "实例 {number} 在列表中的状态与实际不符。");
static const ErrorType NOTHING_TO_WAIT_FOR =
    PROBLEM("nothing_to_wait_for", "It is running, but has nothing to wait for.",
            "申请仍在进行，但没有任何可等待的事项。");

static void check_waits(const Dossier *dossier, List rows, Problems *problems) {
    const Instance *instance = dossier->stored->instance;
    List waits = instance_waits(dossier->arena, instance);
    GHashTable *unmatched = arena_pointer_map(dossier->arena);
    LIST_EACH (const Wait, wait, waits) {
        if (wait->kind != WAIT_CONDITION) {
            g_hash_table_add(unmatched, NUMBER_KEY(wait->number));
        }
    }
    LIST_EACH (const Row, row, rows) {
        Number number = (Number)row_integer(row, "number");
        if (!g_hash_table_remove(unmatched, NUMBER_KEY(number))) {
            problems_add_number(problems, &WAIT_WITHOUT_TOKEN, number);
        } else if (row_bool(row, "is_suspended") != instance->is_suspended) {
            problems_add_number(problems, &WAIT_DISAGREES, number);
        }
    }
    LIST_EACH (const Wait, wait, waits) {
        if (g_hash_table_contains(unmatched, NUMBER_KEY(wait->number))) {
            problems_add_number(problems, &WAIT_MISSING, wait->number);
        }
    }
}

/* A called instance that has left the document must be listed as ended. */
static void check_statuses(const Dossier *dossier, List rows, Problems *problems) {
    const Instance *instance = dossier->stored->instance;
    GHashTable *listed = arena_pointer_map(dossier->arena);
    LIST_EACH (const Row, row, rows) {
        Number number = (Number)row_integer(row, "number");
        g_hash_table_insert(listed, NUMBER_KEY(number), (char *)row_text(row, "status"));
        if (!row_bool(row, "ended_at_ms") && !instance_find_execution(instance, number)) {
            problems_add_number(problems, &STATUS_DISAGREES, number);
        }
    }
    LIST_EACH (const Execution, process, execution_subtree(dossier->arena, instance->root)) {
        if (process->kind == EXECUTION_PROCESS &&
            !string_equals(g_hash_table_lookup(listed, NUMBER_KEY(process->number)),
                           status_name(instance_status(instance, process)))) {
            problems_add_number(problems, &STATUS_DISAGREES, process->number);
        }
    }
}

static bool can_go_on(const Dossier *dossier, List waits) {
    LIST_EACH (const DocumentRow, task, dossier->tasks) {
        if (!task->decision && !task->is_paused) {
            return true;
        }
    }
    /* These have no row: a condition, and a receive task that waits for a trigger through the API.
     */
    LIST_EACH (const Execution, execution,
               execution_subtree(dossier->arena, dossier->stored->instance->root)) {
        const Node *node = execution->node;
        if (node && (node->trigger.condition ||
                     (node->kind == NODE_RECEIVE_TASK && !execution->waits.count))) {
            return true;
        }
    }
    return waits.count > 0;
}

bool agreement_of_instance(const Dossier *dossier, Problems *problems, Error *error) {
    const StoredInstance *stored = dossier->stored;
    Sql *sql =
        sql_of(dossier->arena, "SELECT number, is_suspended FROM ru_wait WHERE instance_id = %ld",
               stored->id);
    size_t processes = sql_statement(
        sql, "SELECT number, status, ended_at_ms FROM hi_process WHERE instance_id = %ld",
        stored->id);
    const Result *results = stored_instance_query(stored, sql, error);
    if (!results) {
        return false;
    }
    check_waits(dossier, results->rows, problems);
    check_statuses(dossier, results[processes].rows, problems);
    if (!stored->had_ended && !can_go_on(dossier, results->rows)) {
        problems_add(problems, &NOTHING_TO_WAIT_FOR, NULL);
    }
    return true;
}
