#include "backend/features/requests/history.h"

#include <string.h>

#include "engine/base/memory.h"

static const size_t PAGE_BYTES_MAX = 8 * MEBIBYTE;

typedef struct Walk {
    const Reading *reading;
    Arena *arena;
    OperationVisit *visit;
    void *context;
} Walk;

static bool visit_row(void *context, const Row *row, Error *error) {
    const Walk *walk = context;
    const char *record = row_text(row, "record");
    if (!memory_expect(ROW_COPIES * strlen(record), error)) {
        return false;
    }
    Arena *scratch = walk->arena ? NULL : arena_new();
    Json *operation =
        json_parse_folding(scratch ? scratch : walk->arena, record, "variableChanges", error);
    bool goes_on = operation && (!redact_operation(walk->reading->sight, operation) ||
                                 walk->visit(walk->context, operation, error));
    arena_free(scratch);
    return goes_on;
}

bool history_walk(const Reading *reading, const Sql *condition, Arena *arena, OperationVisit *visit,
                  void *context, Error *error) {
    Sql *sql =
        sql_of(reading->arena, "SELECT record FROM hi_operation WHERE instance_id = %ld AND ",
               reading->stored->id);
    sql_add_part(sql, condition);
    Error failure = {.arena = error->arena};
    connection_each_row(reading->stored->connection, sql, visit_row,
                        &(Walk){reading, arena, visit, context}, &failure);
    if (failure.type) {
        *error = failure;
    }
    return !failure.type;
}

/* Operations, until the arena has a certain size. */
typedef struct Collecting {
    Arena *arena;
    Json *items;
    size_t size_max;
    int64_t last_seq; /* set if that was reached */
} Collecting;

static bool collect(void *context, Json *operation, Error *error G_GNUC_UNUSED) {
    Collecting *collecting = context;
    json_append(collecting->arena, collecting->items, operation);
    if (arena_size(collecting->arena) > collecting->size_max) {
        collecting->last_seq = json_get_integer(operation, "seq");
    }
    return !collecting->last_seq;
}

Json *history_operations(const Reading *reading, int64_t seq, const Sql *condition, Error *error) {
    Arena *arena = reading->arena;
    Sql *later = sql_of(arena, "seq > %ld AND ", seq);
    sql_add_part(later, condition);
    sql_add(later, " ORDER BY seq");
    Collecting all = {arena, json_new_array(arena), .size_max = SIZE_MAX};
    return history_walk(reading, later, arena, collect, &all, error) ? all.items : NULL;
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
    /* Operations are numbered without gaps. A page is short of those that are not shown, and ends
     * early where they are large. */
    int64_t last = after + page_limit(reading->input);
    Collecting page = {arena, json_new_array(arena),
                       .size_max = arena_size(arena) + PAGE_BYTES_MAX};
    const Sql *within = sql_of(arena, "seq > %ld AND seq <= %ld ORDER BY seq", after, last);
    if (!history_walk(reading, within, arena, collect, &page, error)) {
        return NULL;
    }
    last = page.last_seq ? page.last_seq : last;
    bool has_more = last < reading->stored->instance->revision;
    return page_of(arena, page.items, has_more ? arena_printf(arena, "%ld", last) : NULL);
}

Json *request_trail(Work *work, const Json *input, Error *error) {
    return read_instance(work, input, read_trail, error);
}
