#include "backend/features/tasks/task_list.h"

#include "backend/features/tasks/done_rows.h"
#include "backend/features/tasks/task_summary.h"
#include "backend/store/data_version.h"
#include "backend/store/repository/catalog.h"
#include "engine/api/view/view.h"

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
    COLUMN_SEARCHED,
};

typedef struct Part {
    const TaskRange *range;
    const Sql *condition;
} Part;

bool task_list_begin(Request *request, TaskList *list, Error *error) {
    *list = (TaskList){.request = request};
    return cursor_read(request, &list->page, &list->after, error) &&
           request_query_bool(request, "summary", &list->has_summaries, error);
}

void task_list_add_range(TaskList *list, const TaskRange *range, const Sql *condition) {
    Part *part = ARENA_NEW(list->request->arena, Part);
    *part = (Part){range, condition};
    list_append(list->request->arena, &list->ranges, part);
}

static void add_query(const TaskList *list, const TaskRange *range, const Sql *condition,
                      Sql *sql) {
    Arena *arena = sql->arena;
    const char *time = arena_printf(arena, "%s.%s", range->walked, range->time_column);
    const char *instance = arena_printf(arena, "%s.instance_id", range->walked);
    const char *number = arena_printf(arena, "%s.number", range->walked);
    sql_statement(sql, "SELECT ");
    sql_add_raw(sql, arena_printf(arena,
                                  "%s, t.instance_id, t.number, t.document, p.process_key, %s,"
                                  " p.business_key, p.name, p.initiator, p.status, %s FROM %s"
                                  " STRAIGHT_JOIN hi_process p"
                                  " ON p.instance_id = t.instance_id AND p.number = t.process"
                                  " WHERE %s",
                                  time, PROCESS_NAME,
                                  request_query(list->request, "q") ? SEARCHED_TEXT : "''",
                                  range->tables, condition->text->str));
    Cursor after = list->after;
    if (after.instance_id) {
        sql_add_raw(sql, arena_printf(arena, " AND %s <= %ld AND (%s, %s, %s) < (%ld, %ld, %ld)",
                                      time, after.time_ms, time, instance, number, after.time_ms,
                                      after.instance_id, after.number));
    }
    request_filters_add(sql, list->request, "JSON_VALUE(t.document, '$.name')");
    sql_add_raw(sql, arena_printf(arena, " ORDER BY %s DESC, %s DESC, %s DESC LIMIT %d", time,
                                  instance, number, list->page.limit + 1));
}

static void add_offered(TaskList *list, const char *user, bool is_group, const char *principal) {
    const Request *request = list->request;
    task_list_add_range(list, &OFFERED_TASKS,
                        sql_of(request->arena,
                               "c.tenant = %s AND c.is_group = %d AND c.principal = %s"
                               " AND NOT c.barred <=> %s",
                               request->caller.tenant, is_group, principal, user));
}

void task_list_add_inbox(TaskList *list, const char *user, List groups) {
    const Request *request = list->request;
    task_list_add_range(list, &ASSIGNED_TASKS,
                        sql_of(request->arena,
                               "t.tenant = %s AND t.assignee = %s AND NOT t.is_paused",
                               request->caller.tenant, user));
    add_offered(list, user, false, user);
    LIST_EACH (const char, group, groups) {
        add_offered(list, user, true, group);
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
    Arena *arena = list->request->arena;
    List rows = {0};
    for (size_t i = 0; i < list->ranges.count; i++) {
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

/* NULL if the search found it only by what is hidden from the caller. */
static ListedTask *show_row(const Request *request, const Row *row, Sight *sight) {
    Arena *arena = request->arena;
    const Task *task = task_from_document(arena, row_json(arena, row, COLUMN_DOCUMENT));
    Json *item = view_task(arena, row_text(row, COLUMN_INSTANCE), task);
    redact_task(sight, item);
    const char *name = json_get_string(item, "name");
    const char *business_key =
        business_key_as_seen(sight, task->process, row_text(row, COLUMN_BUSINESS_KEY));
    bool is_whole =
        string_equals(name, task->name) && business_key == row_text(row, COLUMN_BUSINESS_KEY);
    if (!is_whole &&
        !filters_hold(request, row, row_text(row, COLUMN_SEARCHED), business_key, name)) {
        return NULL;
    }
    json_put_string(arena, item, "processKey", row_text(row, COLUMN_KEY));
    json_put_string(arena, item, "processName", row_text(row, COLUMN_PROCESS_NAME));
    json_put_string(arena, item, "businessKey", business_key);
    json_put_string(arena, item, "instanceName", row_text(row, COLUMN_INSTANCE_NAME));
    json_put_string(arena, item, "initiator", row_text(row, COLUMN_INITIATOR));
    json_put_string(arena, item, "instanceStatus", row_text(row, COLUMN_STATUS));
    ListedTask *listed = ARENA_NEW(arena, ListedTask);
    *listed = (ListedTask){row_integer(row, COLUMN_INSTANCE), task, item, sight};
    return listed;
}

/* A summary and its version come from one document, so they agree. */
static void put_data(const TaskList *list, const Instance *instance, const ListedTask *listed) {
    Arena *arena = list->request->arena;
    const Task *task = listed->task;
    const Execution *step =
        task->decision == DECISION_OPEN ? instance_find_execution(instance, task->execution) : NULL;
    if (step) {
        json_put_string(arena, listed->item, "dataVersion",
                        task_data_version(arena, task_data(instance, task, listed->sight)));
        json_put_bool(arena, listed->item, "isSubmission",
                      step->visit && step->visit->is_initiators);
    }
    if (list->has_summaries) {
        summary_put(arena, instance, task, listed->sight, listed->item);
    }
}

/* Each request's document is read and parsed once, however many of its tasks are listed. */
static bool add_data(const TaskList *list, List tasks, Error *error) {
    Request *request = list->request;
    Arena *arena = request->arena;
    List ids = {0};
    List closed = {0};
    LIST_EACH (const ListedTask, listed, tasks) {
        bool is_open = listed->task->decision == DECISION_OPEN;
        if (is_open || list->has_summaries) {
            list_append(arena, &ids, arena_printf(arena, "%ld", listed->instance_id));
        }
        if (!is_open && list->has_summaries) {
            list_append(arena, &closed, listed);
        }
    }
    if (!ids.count) {
        return true;
    }
    const char *among = strings_join(arena, ids, ",");
    Sql *sql = sql_of(arena, "SELECT id, document FROM ru_instance WHERE id IN (");
    sql_add_raw(sql, arena_printf(arena,
                                  "%s) UNION ALL SELECT id, document FROM hi_instance"
                                  " WHERE id IN (%s)",
                                  among, among));
    const Result *states = work_read(request->work, sql, error);
    if (!states) {
        return false;
    }
    Catalog catalog = catalog_open(request->server, arena, request->caller.tenant);
    LIST_EACH (const Row, row, states->rows) {
        const Instance *instance =
            instance_from_document(arena, row_json(arena, row, 1), &catalog, error);
        if (!instance) {
            return false;
        }
        int64_t id = row_integer(row, 0);
        LIST_EACH (const ListedTask, listed, tasks) {
            if (listed->instance_id == id) {
                put_data(list, instance, listed);
            }
        }
    }
    return done_rows_turn_back(request, closed, error);
}

/* Reads on until the page is full, so that not even its cursor tells of a row that was left out. */
static bool find_tasks(TaskList *list, List *rows, List *tasks, Error *error) {
    Request *request = list->request;
    size_t limit = (size_t)list->page.limit;
    for (bool has_more = true; has_more && rows->count <= limit;) {
        Sql *sql = sql_new(request->arena);
        LIST_EACH (const Part, part, list->ranges) {
            add_query(list, part->range, part->condition, sql);
        }
        const Result *ranges = work_read(request->work, sql, error);
        List found = ranges ? merge(list, ranges) : (List){0};
        GHashTable *sights = ranges ? sights_of_rows(request, found, error) : NULL;
        if (!sights) {
            return false;
        }
        LIST_EACH (const Row, row, found) {
            list->after = cursor_of_row(row);
            ListedTask *listed = show_row(request, row, sight_of_row(sights, row));
            if (listed && rows->count < limit) {
                list_append(request->arena, tasks, listed);
            }
            if (listed && rows->count <= limit) {
                list_append(request->arena, rows, row);
            }
        }
        has_more = found.count > limit;
    }
    return true;
}

bool task_list_reply(TaskList *list, Error *error) {
    Request *request = list->request;
    List rows = {0};
    List tasks = {0};
    if (!find_tasks(list, &rows, &tasks, error) || !add_data(list, tasks, error)) {
        return false;
    }
    bool has_more = page_trim(&list->page, &rows);
    Json *items = json_new_array(request->arena);
    LIST_EACH (const ListedTask, listed, tasks) {
        json_append(request->arena, items, listed->item);
    }
    return reply_page(request, items,
                      has_more ? cursor_format(request->arena, cursor_of_row(list_last(rows)))
                               : NULL);
}
