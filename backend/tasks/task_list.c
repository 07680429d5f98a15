#include "backend/tasks/task_list.h"

#include "backend/tasks/task_summary.h"
#include "engine/view/view.h"

const TaskRange ASSIGNED_TASKS = {"ru_task t FORCE INDEX (by_assignee)", "t", "created_at_ms"};
static const TaskRange OFFERED_TASKS = {
    "ru_candidate c FORCE INDEX (by_principal) STRAIGHT_JOIN ru_task t"
    " ON t.instance_id = c.instance_id AND t.number = c.number",
    "c", "created_at_ms"};
const TaskRange DECIDED_TASKS = {"hi_task t FORCE INDEX (by_decider)", "t", "ended_at_ms"};

enum {
    COLUMN_INSTANCE = 1,
    COLUMN_DOCUMENT = 3,
    COLUMN_KEY,
    COLUMN_PROCESS_NAME,
    COLUMN_BUSINESS_KEY,
    COLUMN_INSTANCE_NAME,
    COLUMN_INITIATOR,
    COLUMN_STATUS,
    COLUMN_STATE,
};

bool task_list_begin(Request *request, TaskList *list, Error *error) {
    *list = (TaskList){.request = request, .sql = sql_new(request->arena)};
    return cursor_read(request, &list->page, &list->after, error) &&
           request_query_bool(request, "summary", &list->has_summaries, error);
}

void task_list_add_range(TaskList *list, const TaskRange *range, const Sql *condition) {
    Sql *sql = list->sql;
    Arena *arena = sql->arena;
    const char *time = arena_printf(arena, "%s.%s", range->walked, range->time_column);
    const char *instance = arena_printf(arena, "%s.instance_id", range->walked);
    const char *number = arena_printf(arena, "%s.number", range->walked);
    const char *state = "IFNULL((SELECT document FROM ru_instance WHERE id = t.instance_id),"
                        " (SELECT document FROM hi_instance WHERE id = t.instance_id))";
    sql_statement(sql, "SELECT ");
    sql_add_raw(sql, arena_printf(arena,
                                  "%s, t.instance_id, t.number, t.document, p.process_key, %s,"
                                  " p.business_key, p.name, p.initiator, p.status, %s FROM %s"
                                  " STRAIGHT_JOIN hi_process p"
                                  " ON p.instance_id = t.instance_id AND p.number = t.process"
                                  " WHERE %s",
                                  time, PROCESS_NAME, list->has_summaries ? state : "NULL",
                                  range->tables, condition->text->str));
    Cursor after = list->after;
    if (after.instance_id) {
        sql_add_raw(sql, arena_printf(arena, " AND %s <= %ld AND (%s, %s, %s) < (%ld, %ld, %ld)",
                                      time, after.time_ms, time, instance, number, after.time_ms,
                                      after.instance_id, after.number));
    }
    filters_add(sql, list->request, "JSON_VALUE(t.document, '$.name')");
    sql_add_raw(sql, arena_printf(arena, " ORDER BY %s DESC, %s DESC, %s DESC LIMIT %d", time,
                                  instance, number, list->page.limit + 1));
}

static void add_offered(TaskList *list, bool is_group, const char *principal) {
    const Request *request = list->request;
    task_list_add_range(list, &OFFERED_TASKS,
                        sql_of(request->arena,
                               "c.tenant = %s AND c.is_group = %d AND c.principal = %s",
                               request->caller.tenant, is_group, principal));
}

void task_list_add_inbox(TaskList *list, const char *user, List groups) {
    const Request *request = list->request;
    task_list_add_range(list, &ASSIGNED_TASKS,
                        sql_of(request->arena,
                               "t.tenant = %s AND t.assignee = %s AND NOT t.is_paused",
                               request->caller.tenant, user));
    add_offered(list, false, user);
    LIST_EACH (const char, group, groups) {
        add_offered(list, true, group);
    }
}

static int newest_first(const void *left, const void *right) {
    for (size_t column = 0; column < COLUMN_DOCUMENT; column++) {
        int64_t difference = row_integer(*(const Row *const *)right, column) -
                             row_integer(*(const Row *const *)left, column);
        if (difference) {
            return difference < 0 ? -1 : 1;
        }
    }
    return 0;
}

/* A task that is offered to several of a person's groups comes once. */
static List merge(const TaskList *list, const Result *ranges) {
    Arena *arena = list->sql->arena;
    List rows = {0};
    for (size_t i = 0; i < list->sql->statement_count; i++) {
        list_append_all(arena, &rows, ranges[i].rows);
    }
    list_sort(&rows, newest_first);
    List merged = {0};
    for (size_t i = 0; i < rows.count && merged.count <= (size_t)list->page.limit; i++) {
        if (i == 0 || newest_first(&rows.items[i - 1], &rows.items[i]) != 0) {
            list_append(arena, &merged, rows.items[i]);
        }
    }
    return merged;
}

static Json *show_row(const TaskList *list, const Row *row, Error *error) {
    Arena *arena = list->sql->arena;
    const Task *task = task_from_document(arena, row_json(arena, row, COLUMN_DOCUMENT));
    Json *item = view_task(arena, row_text(row, COLUMN_INSTANCE), task);
    json_put_string(arena, item, "processKey", row_text(row, COLUMN_KEY));
    json_put_string(arena, item, "processName", row_text(row, COLUMN_PROCESS_NAME));
    json_put_string(arena, item, "businessKey", row_text(row, COLUMN_BUSINESS_KEY));
    json_put_string(arena, item, "instanceName", row_text(row, COLUMN_INSTANCE_NAME));
    json_put_string(arena, item, "initiator", row_text(row, COLUMN_INITIATOR));
    json_put_string(arena, item, "instanceStatus", row_text(row, COLUMN_STATUS));
    if (!list->has_summaries) {
        return item;
    }
    const Json *state = row_json(arena, row, COLUMN_STATE);
    return task_summary_put(list->request, task, state, item, error) ? item : NULL;
}

bool task_list_reply(TaskList *list, Error *error) {
    Request *request = list->request;
    const Result *ranges = work_read(request->work, list->sql, error);
    if (!ranges) {
        return false;
    }
    List rows = merge(list, ranges);
    bool has_more = page_trim(&list->page, &rows);
    Json *items = json_new_array(request->arena);
    LIST_EACH (const Row, row, rows) {
        Json *item = show_row(list, row, error);
        if (!item) {
            return false;
        }
        json_append(request->arena, items, item);
    }
    return reply_page(request, items,
                      has_more ? cursor_format(request->arena, cursor_of_row(list_last(rows)))
                               : NULL);
}
