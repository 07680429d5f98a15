#include "backend/store/records.h"

#include <string.h>

#include "engine/base/memory.h"

bool task_is_offered(const Task *task) {
    return task->decision == DECISION_OPEN && !task->assignee && !task->paused_for &&
           (task->candidate_users.count || task->candidate_groups.count);
}

List tasks_from_rows(Arena *arena, const Result *result) {
    List tasks = {0};
    LIST_EACH (const Row, row, result->rows) {
        list_append(arena, &tasks, task_from_document(arena, row_json(arena, row, "document")));
    }
    return tasks;
}

Round *round_from_row(Arena *arena, const Row *row) {
    Round *round = round_from_document(arena, row_json(arena, row, "document"));
    round->decision = decision_from_name(row_text(row, "decision"));
    round->ended_at_ms = row_integer(row, "ended_at_ms");
    return round;
}

static Task *read_task(StoredInstance *stored, const Row *row) {
    Task *task = task_from_document(stored->arena, row_json(stored->arena, row, "document"));
    if (task_is_offered(task)) {
        g_hash_table_add(stored->offered_tasks, NUMBER_KEY(task->number));
    }
    return task;
}

void stored_instance_add_task(StoredInstance *stored, const Row *row) {
    list_append(stored->arena, &stored->open_tasks, read_task(stored, row));
}

bool stored_instance_open_tasks(StoredInstance *stored, List *tasks, Error *error) {
    if (!stored->has_all_open_tasks) {
        Sql *sql = sql_of(stored->arena,
                          "SELECT " OPEN_TASK_COLUMNS
                          " FROM ru_task WHERE instance_id = %ld ORDER BY number",
                          stored->id);
        const Result *result = stored_instance_query(stored, sql, error);
        if (!result) {
            return false;
        }
        stored->open_tasks = (List){0};
        stored->has_all_open_tasks = true;
        LIST_EACH (const Row, row, result->rows) {
            stored_instance_add_task(stored, row);
        }
    }
    *tasks = list_copy(stored->arena, stored->open_tasks);
    return true;
}

static bool find_open_tasks(void *stored, List *tasks, Error *error) {
    return stored_instance_open_tasks(stored, tasks, error);
}

static bool find_task(void *context, Number number, Task **task, Error *error) {
    StoredInstance *stored = context;
    LIST_EACH (Task, open, stored->open_tasks) {
        if (open->number == number) {
            *task = open;
            return true;
        }
    }
    Sql *sql = sql_of(stored->arena,
                      "SELECT " OPEN_TASK_COLUMNS " FROM ru_task"
                      " WHERE instance_id = %ld AND number = %d UNION ALL"
                      " SELECT " OPEN_TASK_COLUMNS " FROM hi_task"
                      " WHERE instance_id = %ld AND number = %d",
                      stored->id, number, stored->id, number);
    const Result *result = stored_instance_query(stored, sql, error);
    *task = result && result_row(result) ? read_task(stored, result_row(result)) : NULL;
    return result;
}

static bool find_round(void *context, Number number, Round **round, Error *error) {
    StoredInstance *stored = context;
    Sql *sql =
        sql_of(stored->arena,
               "SELECT " ROUND_COLUMNS " FROM hi_round WHERE instance_id = %ld AND number = %d",
               stored->id, number);
    const Result *result = stored_instance_query(stored, sql, error);
    *round =
        result && result_row(result) ? round_from_row(stored->arena, result_row(result)) : NULL;
    return result;
}

static bool find_round_tasks(void *context, Number round, List *tasks, Error *error) {
    StoredInstance *stored = context;
    Sql *sql = sql_of(stored->arena,
                      "SELECT document FROM hi_task WHERE instance_id = %ld AND round = %d"
                      " ORDER BY number",
                      stored->id, round);
    const Result *result = stored_instance_query(stored, sql, error);
    if (result) {
        *tasks = tasks_from_rows(stored->arena, result);
    }
    return result;
}

/* One page may try several commands, so it is read once. */
static bool find_trail(void *context, List *entries, Error *error) {
    StoredInstance *stored = context;
    if (!stored->trail.count) {
        Sql *sql = sql_of(stored->arena,
                          "SELECT trail FROM hi_operation"
                          " WHERE instance_id = %ld AND trail IS NOT NULL ORDER BY seq",
                          stored->id);
        const Result *result = stored_instance_query(stored, sql, error);
        if (!result) {
            return false;
        }
        LIST_EACH (const Row, row, result->rows) {
            list_append(stored->arena, &stored->trail, row_json(stored->arena, row, "trail"));
        }
    }
    *entries = list_copy(stored->arena, stored->trail);
    return true;
}

typedef struct LargeValue {
    const char *text;  /* NULL if the row is missing */
    const Json *value; /* NULL until something looks into it */
} LargeValue;

static LargeValue *read_large(StoredInstance *stored, const char *digest, Error *error) {
    Arena *arena = stored->arena;
    stored->large_values = stored->large_values ? stored->large_values : arena_string_map(arena);
    LargeValue *large = g_hash_table_lookup(stored->large_values, digest);
    if (large) {
        return large;
    }
    Sql *sql = sql_of(arena, "SELECT value FROM hi_value WHERE instance_id = %ld AND digest = %s",
                      stored->id, digest);
    sql->stays_text = true;
    const Result *result = stored_instance_query(stored, sql, error);
    if (!result) {
        return NULL;
    }
    large = ARENA_NEW(arena, LargeValue);
    large->text = result_row(result) ? row_text(result_row(result), "value") : NULL;
    g_hash_table_insert(stored->large_values, (char *)digest, large);
    return large;
}

static bool find_large_text(void *stored, const char *digest, const char **text, Error *error) {
    const LargeValue *large = read_large(stored, digest, error);
    *text = large ? large->text : NULL;
    return large;
}

static bool find_large_value(void *context, const char *digest, const Json **value, Error *error) {
    StoredInstance *stored = context;
    LargeValue *large = read_large(stored, digest, error);
    if (large && large->text && !large->value) {
        if (!memory_expect(json_weight(large->text, strlen(large->text)), error)) {
            return false;
        }
        large->value = json_parse_stored(stored->arena, large->text);
    }
    *value = large ? large->value : NULL;
    return large;
}

/* A claim skips a row that is locked. */
static bool find_job_lease(void *context, Number job, int64_t *until_ms, Error *error) {
    StoredInstance *stored = context;
    Sql *sql = sql_of(stored->arena,
                      "SELECT IF(locked_by IS NULL, 0, due_at_ms) AS until_ms FROM ru_wait"
                      " WHERE instance_id = %ld AND number = %d FOR UPDATE",
                      stored->id, job);
    const Result *result = stored_instance_query(stored, sql, error);
    *until_ms = result && result_row(result) ? row_integer(result_row(result), "until_ms") : 0;
    return result;
}

Records records_of(StoredInstance *stored) {
    return (Records){.task = find_task,
                     .open_tasks = find_open_tasks,
                     .round = find_round,
                     .round_tasks = find_round_tasks,
                     .trail = find_trail,
                     .large_value = find_large_value,
                     .large_text = find_large_text,
                     .job_lease = find_job_lease,
                     .context = stored};
}
