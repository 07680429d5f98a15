#include "backend/features/requests/history.h"

Json *history_operations(const Reading *reading, int64_t seq, const Sql *condition, Error *error) {
    Arena *arena = reading->arena;
    Sql *sql =
        sql_of(arena, "SELECT record FROM hi_operation WHERE instance_id = %ld AND seq > %ld AND ",
               reading->stored->id, seq);
    sql_add_part(sql, condition);
    sql_add(sql, " ORDER BY seq");
    const Result *result = stored_instance_query(reading->stored, sql, error);
    if (!result) {
        return NULL;
    }
    Json *operations = json_new_array(arena);
    LIST_EACH (const Row, row, result->rows) {
        Json *operation = row_json(arena, row, "record");
        if (redact_operation(reading->sight, operation)) {
            json_append(arena, operations, operation);
        }
    }
    return operations;
}

Json *history_files(const Reading *reading, int64_t seq, Error *error) {
    return reading->stored->instance->attachment_count
               ? history_operations(reading, seq, sql_of(reading->arena, "action = 'attach'"),
                                    error)
               : json_new_array(reading->arena);
}

bool history_tasks(const Reading *reading, const Sql *condition, List *tasks, Error *error) {
    Sql *sql =
        sql_of(reading->arena,
               "SELECT document FROM hi_task FORCE INDEX (PRIMARY) WHERE instance_id = %ld AND ",
               reading->stored->id);
    sql_add_part(sql, condition);
    const Result *result = stored_instance_query(reading->stored, sql, error);
    *tasks = result ? tasks_from_rows(reading->arena, result) : (List){0};
    return result;
}

bool history_cursor(const Reading *reading, int64_t *after, Error *error) {
    const char *text = json_get_string(reading->input, "after");
    return g_ascii_string_to_signed(text ? text : "0", 10, 0, INT32_MAX, after, NULL) ||
           page_refuse_cursor(error);
}

static Json *read_trail(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    int64_t after = 0;
    if (!history_cursor(reading, &after, error)) {
        return NULL;
    }
    /* Operations are numbered without gaps. A page is short of those that are not shown. */
    int64_t last = after + page_limit(reading->input);
    Json *items = history_operations(reading, after, sql_of(arena, "seq <= %ld", last), error);
    bool has_more = last < reading->stored->instance->revision;
    return items ? page_of(arena, items, has_more ? arena_printf(arena, "%ld", last) : NULL) : NULL;
}

Json *request_trail(Work *work, const Json *input, Error *error) {
    return read_instance(work, input, read_trail, error);
}
