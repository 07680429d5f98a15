/* A person's lists of tasks, and the admins' list of those that reach nobody. */
#include "backend/features/tasks/task_list.h"
#include "backend/http/route.h"
#include "backend/people/directory/directory.h"
#include "backend/store/stored_instance.h"

enum {
    COUNT_MAX = 1000
};

static bool list_open(Request *request, Error *error) {
    const Caller *caller = &request->caller;
    const char *assignee = request_query(request, "assignee");
    TaskList list;
    if (!task_list_begin(request, &list, error)) {
        return false;
    }
    if (!assignee) {
        task_list_add_inbox(&list, caller->user, caller->groups);
    } else if (string_equals(assignee, caller->user) ||
               access_require(caller, MAY_OVERSEE, error)) {
        task_list_add_range(
            &list, &ASSIGNED_TASKS,
            sql_of(request->arena, "t.tenant = %s AND t.assignee = %s", caller->tenant, assignee));
    } else {
        return false;
    }
    return task_list_reply(&list, error);
}

static bool list_done(Request *request, Error *error) {
    TaskList list;
    if (!task_list_begin(request, &list, error)) {
        return false;
    }
    task_list_add_range(&list, &DECIDED_TASKS,
                        sql_of(request->arena, "t.tenant = %s AND t.decided_by = %s",
                               request->caller.tenant, request->caller.user));
    return task_list_reply(&list, error);
}

static void add_candidate_keys(Sql *sql, const Caller *caller, bool is_group,
                               const char *principal) {
    sql_add(sql,
            " UNION (SELECT created_at_ms, instance_id, number FROM ru_candidate"
            " WHERE tenant = %s AND is_group = %d AND principal = %s AND NOT barred <=> %s"
            " ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT %d)",
            caller->tenant, is_group, principal, caller->user, COUNT_MAX);
}

/* Pages poll this, so it reads indexes only, and stops counting at COUNT_MAX. */
static bool count_open(Request *request, Error *error) {
    Arena *arena = request->arena;
    const Caller *caller = &request->caller;
    Sql *sql = sql_of(arena,
                      "(SELECT created_at_ms, instance_id, number FROM ru_task"
                      " WHERE tenant = %s AND assignee = %s AND NOT is_paused"
                      " ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT %d)",
                      caller->tenant, caller->user, COUNT_MAX);
    add_candidate_keys(sql, caller, false, caller->user);
    LIST_EACH (const char, group, caller->groups) {
        add_candidate_keys(sql, caller, true, group);
    }
    sql_add(sql, " ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT %d", COUNT_MAX);
    const Result *tasks = work_read(request->work, sql, error);
    if (!tasks) {
        return false;
    }
    const Row *newest = result_row(tasks);
    RecordId id = {0};
    if (newest) {
        id = (RecordId){row_integer(newest, 1), (Number)row_integer(newest, 2)};
    }
    Json *answer = json_new_object(arena);
    json_put_integer(arena, answer, "open", (int64_t)tasks->rows.count);
    json_put_string(arena, answer, "newest", record_id_format(arena, id));
    return reply_json(request, 200, answer);
}

/* Whether candidate `c` stands for somebody who is still here, and may take the task. */
#define CANDIDATE_IS_PRESENT                                                                       \
    "IF(c.is_group, EXISTS (SELECT 1 FROM id_membership m JOIN id_user u"                          \
    " ON u.tenant = m.tenant AND u.id = m.user_id"                                                 \
    " WHERE m.tenant = c.tenant AND m.group_id = c.principal AND NOT u.has_left"                   \
    " AND NOT c.barred <=> u.id),"                                                                 \
    " EXISTS (SELECT 1 FROM id_user u"                                                             \
    " WHERE u.tenant = c.tenant AND u.id = c.principal AND NOT u.has_left))"

static bool list_stuck(Request *request, Error *error) {
    Arena *arena = request->arena;
    const char *tenant = request->caller.tenant;
    TaskList list;
    Directory directory;
    if (!task_list_begin(request, &list, error) ||
        !directory_open(request->server, arena, tenant, &directory, error)) {
        return false;
    }
    Sql *sql = sql_of(arena, "SELECT DISTINCT assignee FROM ru_task WHERE tenant = %s", tenant);
    const Result *assignees = work_read(request->work, sql, error);
    if (!assignees) {
        return false;
    }
    List absent = {0};
    LIST_EACH (const Row, row, assignees->rows) {
        const char *user = row_text(row, 0);
        const Person *person = user ? directory.person(directory.context, user) : NULL;
        if (user && (!person || person->has_left)) {
            list_append(arena, &absent, user);
        }
    }
    Sql *of_absent = sql_of(arena, "t.tenant = %s AND t.assignee IN ", tenant);
    sql_add_strings(of_absent, absent);
    task_list_add_range(&list, &ASSIGNED_TASKS, of_absent);
    task_list_add_range(&list, &ASSIGNED_TASKS,
                        sql_of(arena,
                               "t.tenant = %s AND t.assignee IS NULL AND NOT t.is_paused"
                               " AND NOT EXISTS (SELECT 1 FROM ru_candidate c"
                               " WHERE c.instance_id = t.instance_id AND c.number = t.number"
                               " AND " CANDIDATE_IS_PRESENT ")",
                               tenant));
    return task_list_reply(&list, error);
}

static const Route ROUTES[] = {
    {"GET", "/tasks", ACCESS_SIGNED_IN, list_open,
     .summary = "My open tasks, or for an admin or auditor those of `assignee`",
     .query = "{assignee?, " TASK_LIST_QUERY_MEMBERS "}", .reply = "page(TaskRow)"},
    {"GET", "/tasks/done", ACCESS_SIGNED_IN, list_done, .summary = "The tasks that I decided",
     .query = "{" TASK_LIST_QUERY_MEMBERS "}", .reply = "page(TaskRow)"},
    {"GET", "/tasks/count", ACCESS_SIGNED_IN, count_open,
     .summary = "How many open tasks I have, up to 1,000", .reply = "{open: integer, newest?}"},
    {"GET", "/tasks/stuck", MAY_MEND_REQUESTS, list_stuck,
     .summary = "Open tasks that reach nobody, or only people who have left",
     .query = "{" TASK_LIST_QUERY_MEMBERS "}", .reply = "page(TaskRow)"},
    {0},
};

const RouteTable inbox_routes = {.prefix = API_PREFIX, .tag = "Tasks", .routes = ROUTES};
