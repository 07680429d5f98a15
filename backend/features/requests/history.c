#include "backend/features/requests/history.h"

static bool read_operations(const Reading *reading, const Sql *sql, List *operations,
                            Error *error) {
    const Result *result = stored_instance_query(reading->stored, sql, error);
    if (!result) {
        return false;
    }
    LIST_EACH (const Row, row, result->rows) {
        Json *operation = row_json(reading->arena, row, 0);
        if (redact_operation(reading->sight, operation)) {
            list_append(reading->arena, operations, operation);
        }
    }
    return true;
}

bool history_operations(const Reading *reading, int64_t seq, int limit, List *operations,
                        Error *error) {
    Sql *sql = sql_of(reading->arena,
                      "SELECT record FROM hi_operation WHERE instance_id = %ld AND seq > %ld"
                      " ORDER BY seq LIMIT %d",
                      reading->stored->id, seq, limit);
    return read_operations(reading, sql, operations, error);
}

bool history_edits(const Reading *reading, int64_t seq, List *edits, Error *error) {
    Sql *sql = sql_of(reading->arena,
                      "SELECT record FROM hi_operation WHERE instance_id = %ld AND seq > %ld"
                      " AND changes_variables ORDER BY seq",
                      reading->stored->id, seq);
    return read_operations(reading, sql, edits, error);
}

bool history_page(const Request *request, Page *page, int64_t *after, Error *error) {
    return request_page(request, page, error) &&
           (!page->after || g_ascii_string_to_signed(page->after, 10, 0, INT32_MAX, after, NULL) ||
            page_refuse_cursor(error));
}

bool history_reply_audit(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    Page page;
    int64_t after = 0;
    List operations = {0};
    if (!history_page(reading->request, &page, &after, error) ||
        !history_operations(reading, after, page.limit, &operations, error)) {
        return false;
    }
    /* Operations are numbered without gaps. A page is short of those that are not shown. */
    int64_t last = after + page.limit;
    bool has_more = last < reading->stored->instance->revision;
    Json *items = json_new_array(arena);
    LIST_EACH (Json, operation, operations) {
        json_append(arena, items, operation);
    }
    return reply_page(reading->request, items, has_more ? arena_printf(arena, "%ld", last) : NULL);
}
