#include "backend/features/tasks/task_list.h"

#include "backend/features/requests/summary.h"
#include "backend/features/tasks/done_rows.h"
#include "backend/people/directory/directory.h"
#include "backend/store/data_version.h"
#include "backend/store/stored_instance.h"
#include "engine/api/view/view.h"

enum {
    COUNT_MAX = 1000
};

static const Member MEMBERS[] = {
    {"root", AS_COLUMN, "t.instance_id"},
    {"process", AS_COLUMN, "t.process"},
    {"task", AS_COLUMN, "t.document"},
    {"mayHaveMoved", AS_COLUMN, "p.may_have_moved"},
    {"processKey", AS_TEXT, "p.process_key"},
    {"processName", AS_TEXT, "d.name"},
    {"businessKey", AS_TEXT, "p.business_key"},
    {"instanceName", AS_TEXT, "p.name"},
    {"initiator", AS_TEXT, "p.initiator"},
    {"instanceStatus", AS_TEXT, "p.status"},
    {0},
};

static const Filter FILTERS[] = {
    {"q", by_words, "p.name, p.business_key, JSON_VALUE(t.document, '$.name')"},
    {0},
};

static void put_task(Arena *arena, const Listed *listed) {
    Json *view = view_task(arena, row_text(listed->row, "root"), listed->task);
    redact_task(listed->sight, view);
    JSON_EACH (member, view) {
        json_put(arena, listed->item, member->string, json_share(arena, member));
    }
}

static bool put_data_version(Work *work, const Listed *listed, Error *error) {
    Arena *arena = work->arena;
    const Task *task = listed->task;
    const Execution *step = instance_find_execution(listed->instance, task->execution);
    if (!step) {
        return true;
    }
    TaskData data = task_data(listed->instance, task, listed->sight);
    LIST_EACH (Variable, variable, task_data_to_load(arena, data)) {
        Sql *sql =
            sql_of(arena, "SELECT value FROM hi_value WHERE instance_id = %ld AND digest = %s",
                   listed->root, variable->digest);
        const Result *found = work_read(work, sql, error);
        if (!found) {
            return false;
        }
        variable->value = result_row(found) ? row_json(arena, result_row(found), "value") : NULL;
    }
    json_put_string(arena, listed->item, "dataVersion", task_data_version(arena, data));
    json_put_bool(arena, listed->item, "isSubmission", step->visit && step->visit->is_initiators);
    return true;
}

/* A closed task has no visit to ask, so its step tells. */
static void mark_submission(Arena *arena, const Listed *listed) {
    const Task *task = listed->task;
    const Execution *process = instance_find_execution(listed->instance, task->process);
    const Node *step =
        process ? process_find_node(process->definition->process, task->activity_id) : NULL;
    json_put_bool(arena, listed->item, "isSubmission",
                  step && (step->kind == NODE_START_EVENT || step->assignment.is_initiator) &&
                      string_equals(task->closed_by, listed->instance->initiator));
}

/* Not a column of the list: few requests are returned, but each range would have to plan for it. */
static bool mark_recalled(Work *work, List listed, Error *error) {
    Arena *arena = work->arena;
    Sql *places = sql_new(arena);
    LIST_EACH (const Listed, one, listed) {
        if (string_equals(row_text(one->row, "instanceStatus"), status_name(STATUS_RETURNED))) {
            sql_add(places, " OR p.instance_id = %ld AND p.number = %d", one->root, one->process);
        }
    }
    List recalled = {0};
    if (places->text->len) {
        Sql *sql =
            sql_of(arena, "SELECT instance_id, number FROM hi_process p FORCE INDEX (PRIMARY)"
                          " WHERE " IS_RECALLED " AND (FALSE");
        sql_add_part(sql, places);
        sql_add(sql, ")");
        const Result *found = work_read(work, sql, error);
        if (!found) {
            return false;
        }
        recalled = found->rows;
    }
    LIST_EACH (const Listed, one, listed) {
        bool is_recalled = false;
        LIST_EACH (const Row, row, recalled) {
            is_recalled |= row_integer(row, "instance_id") == one->root &&
                           row_integer(row, "number") == one->process;
        }
        json_put_bool(arena, one->item, "isRecalled", is_recalled);
    }
    return true;
}

/* A summary and its version come from one document, so they agree. */
static bool finish(Work *work, const Json *filter, List rows, Json *items, Error *error) {
    List listed = {0};
    if (!listed_read(work, rows, items, &listed, error) || !mark_recalled(work, listed, error)) {
        return false;
    }
    bool has_summaries = json_get_bool(filter, "summary");
    const Listed *first = list_first(listed);
    bool are_open = first && first->task->decision == DECISION_OPEN;
    if ((are_open || has_summaries) && !listed_add_instances(work, listed, error)) {
        return false;
    }
    LIST_EACH (const Listed, one, listed) {
        put_task(work->arena, one);
        if (one->instance && are_open && !put_data_version(work, one, error)) {
            return false;
        }
        if (one->instance && !are_open) {
            mark_submission(work->arena, one);
        }
        if (one->instance && has_summaries) {
            summary_put(work->arena, one);
        }
    }
    return !first || are_open || !has_summaries || done_rows_turn_back(work, listed, error);
}

static const Listing TASKS = {.members = MEMBERS,
                              .filters = REQUEST_FILTERS,
                              .more_filters = FILTERS,
                              .finish = finish,
                              .sift = sift_by_sight};

/* While hi_process is short, MariaDB would rather scan it, and then sort all of the tasks. */
#define WITH_PROCESS                                                                               \
    " STRAIGHT_JOIN hi_process p FORCE INDEX (PRIMARY)"                                            \
    " ON p.instance_id = t.instance_id AND p.number = t.process"                                   \
    " LEFT JOIN re_definition d ON d.id = p.definition_id"

static const Range ASSIGNED_TASKS = {.from = {"ru_task t FORCE INDEX (by_assignee)" WITH_PROCESS},
                                     .key = {"t.created_at_ms, t.instance_id, t.number"}};
static const Range OFFERED_TASKS = {
    .from = {"ru_candidate c FORCE INDEX (by_principal) STRAIGHT_JOIN ru_task t"
             " ON t.instance_id = c.instance_id AND t.number = c.number" WITH_PROCESS},
    .key = {"c.created_at_ms, c.instance_id, c.number"}};
static const Range DECIDED_TASKS = {.from = {"hi_task t FORCE INDEX (by_decider)" WITH_PROCESS},
                                    .key = {"t.ended_at_ms, t.instance_id, t.number"}};

/* Returns its conditions, to which the caller adds. */
static Sql *add_range(const Work *work, List *ranges, const Range *index) {
    Sql *conditions =
        sql_of(work->arena, index == &OFFERED_TASKS ? " AND c.tenant = %s" : " AND t.tenant = %s",
               work->caller.tenant);
    Range *range = ARENA_NEW(work->arena, Range);
    *range = (Range){index->from, index->key, conditions};
    list_append(work->arena, ranges, range);
    return conditions;
}

static void add_offered(const Work *work, List *ranges, bool is_group, const char *principal) {
    sql_add(add_range(work, ranges, &OFFERED_TASKS),
            " AND c.is_group = %d AND c.principal = %s AND NOT c.barred <=> %s", is_group,
            principal, work->caller.user);
}

/* An inbox is spread over several index ranges: first the tasks that are assigned to the person,
 * then those offered to them, and to each of their groups. */
static List inbox_ranges(const Work *work) {
    List ranges = {0};
    sql_add(add_range(work, &ranges, &ASSIGNED_TASKS), " AND t.assignee = %s AND NOT t.is_paused",
            work->caller.user);
    add_offered(work, &ranges, false, work->caller.user);
    LIST_EACH (const char, group, work->caller.groups) {
        add_offered(work, &ranges, true, group);
    }
    return ranges;
}

Json *tasks_open(Work *work, const Json *filter, Error *error) {
    const char *assignee = json_get_string(filter, "assignee");
    if (!assignee) {
        return listing_page_over(work, &TASKS, inbox_ranges(work), filter, error);
    }
    if (!string_equals(assignee, work->caller.user) &&
        !access_require(&work->caller, MAY_OVERSEE, error)) {
        return NULL;
    }
    List ranges = {0};
    sql_add(add_range(work, &ranges, &ASSIGNED_TASKS), " AND t.assignee = %s", assignee);
    return listing_page_over(work, &TASKS, ranges, filter, error);
}

Json *tasks_done(Work *work, const Json *filter, Error *error) {
    List ranges = {0};
    sql_add(add_range(work, &ranges, &DECIDED_TASKS), " AND t.decided_by = %s", work->caller.user);
    return listing_page_over(work, &TASKS, ranges, filter, error);
}

static bool finish_passed(Work *work, const Json *filter G_GNUC_UNUSED, List rows, Json *items,
                          Error *error) {
    List listed = {0};
    if (!listed_read(work, rows, items, &listed, error) || !mark_recalled(work, listed, error)) {
        return false;
    }
    LIST_EACH (const Listed, one, listed) {
        put_task(work->arena, one);
    }
    return true;
}

#define TAKEN_PART_IN(table)                                                                       \
    {                                                                                              \
        .from = {"hi_participant x FORCE INDEX (PRIMARY) STRAIGHT_JOIN " table " t"                \
                 " ON t.instance_id = x.instance_id AND t.number = x.number" WITH_PROCESS},        \
        .key = {                                                                                   \
            "x.instance_id, x.number"                                                              \
        }                                                                                          \
    }

static Sql *own_steps(const Work *work) {
    return sql_of(work->arena, " AND x.tenant = %s AND x.is_group = 0 AND x.principal = %s",
                  work->caller.tenant, work->caller.user);
}

/* No index tells a task that was passed on, and few are. So a page looks only so far back: to the
 * request `oldest`, which is 0 if the person's history ends sooner. */
static bool find_reach(Work *work, const char *after, int64_t *oldest, Error *error) {
    enum {
        STEPS_PER_PAGE = 2000
    };
    Sql *sql = sql_of(work->arena,
                      "SELECT instance_id FROM hi_participant x FORCE INDEX (PRIMARY)"
                      " WHERE x.instance_id < %ld",
                      after ? (int64_t)g_ascii_strtoll(after, NULL, 10) : INT64_MAX);
    sql_add_part(sql, own_steps(work));
    sql_add(sql, " ORDER BY x.instance_id DESC LIMIT 1 OFFSET %d", STEPS_PER_PAGE);
    const Result *found = work_read(work, sql, error);
    *oldest = found && result_row(found) ? row_integer(result_row(found), "instance_id") : 0;
    return found;
}

static Sql *add_own(const Work *work, List *ranges, const Range *index, int64_t oldest) {
    Sql *conditions = add_range(work, ranges, index);
    sql_add_part(conditions, own_steps(work));
    sql_add(conditions, " AND x.instance_id >= %ld", oldest);
    return conditions;
}

Json *tasks_passed(Work *work, const Json *filter, Error *error) {
    static const Range OPEN = TAKEN_PART_IN("ru_task");
    static const Range CLOSED = TAKEN_PART_IN("hi_task");
    const Caller *caller = &work->caller;
    int64_t oldest = 0;
    if (!find_reach(work, json_get_string(filter, "after"), &oldest, error)) {
        return NULL;
    }
    List ranges = {0};
    sql_add(add_own(work, &ranges, &OPEN, oldest), " AND (t.is_paused OR t.assignee <> %s)",
            caller->user);
    sql_add(add_own(work, &ranges, &CLOSED, oldest),
            " AND JSON_VALUE(t.document, '$.assignee') <> %s AND NOT t.decided_by <=> %s",
            caller->user, caller->user);
    Listing passed = TASKS;
    passed.finish = finish_passed;
    Json *page = listing_page_over(work, &passed, ranges, filter, error);
    if (page && oldest && !json_get_string(page, "next")) {
        json_set(work->arena, page, "next",
                 json_new_string(work->arena, arena_printf(work->arena, "%ld_0", oldest)));
    }
    return page;
}

/* Whether candidate `c` stands for somebody who is still here, and may take the task. */
#define CANDIDATE_IS_PRESENT                                                                       \
    "IF(c.is_group, EXISTS (SELECT 1 FROM id_membership m JOIN id_user u"                          \
    " ON u.tenant = m.tenant AND u.id = m.user_id"                                                 \
    " WHERE m.tenant = c.tenant AND m.group_id = c.principal AND NOT u.has_left"                   \
    " AND NOT c.barred <=> u.id),"                                                                 \
    " EXISTS (SELECT 1 FROM id_user u"                                                             \
    " WHERE u.tenant = c.tenant AND u.id = c.principal AND NOT u.has_left))"

Json *tasks_stuck(Work *work, const Json *filter, Error *error) {
    Arena *arena = work->arena;
    const char *tenant = work->caller.tenant;
    Directory directory;
    Sql *sql = sql_of(arena, "SELECT DISTINCT assignee FROM ru_task WHERE tenant = %s", tenant);
    const Result *assignees = work_read(work, sql, error);
    if (!assignees || !directory_open(work->server, arena, tenant, &directory, error)) {
        return NULL;
    }
    List absent = {0};
    LIST_EACH (const Row, row, assignees->rows) {
        const char *user = row_text(row, "assignee");
        const Person *person = user ? directory.person(directory.context, user) : NULL;
        if (user && (!person || person->has_left)) {
            list_append(arena, &absent, user);
        }
    }
    List ranges = {0};
    condition_add(work, add_range(work, &ranges, &ASSIGNED_TASKS), SQL_TEXT("t.assignee IN &"),
                  NULL, absent);
    sql_add(add_range(work, &ranges, &ASSIGNED_TASKS),
            " AND t.assignee IS NULL AND NOT t.is_paused AND NOT EXISTS (SELECT 1"
            " FROM ru_candidate c WHERE c.instance_id = t.instance_id AND c.number = t.number"
            " AND " CANDIDATE_IS_PRESENT ")");
    return listing_page_over(work, &TASKS, ranges, filter, error);
}

/* Pages poll this, so it reads indexes only, and stops counting at COUNT_MAX. */
Json *tasks_count(Work *work, const Json *filter G_GNUC_UNUSED, Error *error) {
    Arena *arena = work->arena;
    List ranges = inbox_ranges(work);
    Sql *sql = sql_of(arena, "(SELECT created_at_ms, instance_id, number FROM ru_task t");
    LIST_EACH (const Range, range, ranges) {
        if (range != list_first(ranges)) {
            sql_add(sql, " UNION (SELECT created_at_ms, instance_id, number FROM ru_candidate c");
        }
        sql_add(sql, " WHERE TRUE");
        sql_add_part(sql, range->conditions);
        sql_add(sql, " ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT %d)", COUNT_MAX);
    }
    sql_add(sql, " ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT %d", COUNT_MAX);
    const Result *tasks = work_read(work, sql, error);
    if (!tasks) {
        return NULL;
    }
    const Row *newest = result_row(tasks);
    RecordId id = {0};
    if (newest) {
        id = (RecordId){row_integer(newest, "instance_id"), (Number)row_integer(newest, "number")};
    }
    Json *answer = json_new_object(arena);
    json_put_integer(arena, answer, "open", (int64_t)tasks->rows.count);
    json_put_string(arena, answer, "newest", record_id_format(arena, id));
    return answer;
}
