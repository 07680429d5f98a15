#include "backend/features/requests/search.h"

#include "backend/access/stewards.h"
#include "backend/features/requests/open_steps.h"
#include "backend/features/requests/summary.h"
#include "backend/features/requests/word_index.h"
#include "backend/people/directory/directory.h"
#include "backend/platform/shape/shape.h"
#include "backend/platform/support/ids.h"

enum {
    /* An id is made shortly before its instance starts, perhaps by another server's clock. */
    ID_TIME_SLACK_MS = 10 * 60 * 1000
};

static const Member MEMBERS[] = {
    {"root", AS_COLUMN, "p.instance_id"},
    {"process", AS_COLUMN, "p.number"},
    {"task", AS_COLUMN, "NULL"},
    {"id", AS_TEXT, "CONCAT_WS('-', p.instance_id, NULLIF(p.number, 1))"},
    {"key", AS_TEXT, "p.process_key"},
    {"definitionId", AS_TEXT, "p.definition_id"},
    {"processName", AS_TEXT, PROCESS_NAME},
    {"name", AS_TEXT, "p.name"},
    {"businessKey", AS_TEXT, "p.business_key"},
    {"initiator", AS_TEXT, "p.initiator"},
    {"status", AS_TEXT, "p.status"},
    {"version", AS_INTEGER,
     "IFNULL((SELECT version FROM re_definition WHERE id = p.definition_id), 0)"},
    {"startedAt", AS_TIME, "p.started_at_ms"},
    {"endedAt", AS_TIME, "p.ended_at_ms"},
    {"isRecalled", AS_BOOL, IS_RECALLED},
    {"hasDeadJob", AS_BOOL,
     "(SELECT COUNT(*) > 0 FROM ru_wait t WHERE t.instance_id = p.instance_id AND t.is_dead"
     " AND p.number IN (1, t.process))"},
    {0},
};

/* What a request can be found by having: rows `t` of a table, each at a step. */
static const struct {
    const char *name;
    SqlText rows;
    SqlText step;
} HAVING[] = {
    {"open-task", {"ru_task t WHERE TRUE"}, {"JSON_VALUE(t.document, '$.activity')"}},
    {"decision", {"hi_task t WHERE " IS_DECIDED}, {"t.activity_id"}},
    {"reject", {"hi_task t WHERE t.decision = 'rejected'"}, {"t.activity_id"}},
    {"dead-job", {"ru_wait t WHERE t.is_dead"}, {"t.activity_id"}},
};

static const Filter FILTERS[] = {
    /* Not EXISTS, for which MariaDB would first gather all that the person has ever taken part in.
     */
    {"person", by_text,
     "SELECT 1 FROM hi_participant WHERE tenant = @ AND is_group = 0 AND principal = ?"
     " AND instance_id = p.instance_id AND process >= p.number LIMIT 1"},
    {"businessKey", by_text, "p.business_key = ?"},
    {"status", by_text, "p.status = ?"},
    {"isRecalled", by_bool, IS_RECALLED " = ?"},
    {"from", by_time, "p.started_at_ms >= ?"},
    {"to", by_time, "p.started_at_ms < ?"},
    {"q", by_words, "p.name, p.business_key"},
    {0},
};

static bool is_view(const Work *work, const Json *filter, const char *name) {
    const char *view = json_get_string(filter, "view");
    bool sees_all = access_allows(&work->caller, MAY_SEE_ALL_REQUESTS);
    const char *usual = sees_all ? "all" : "involved";
    if (sees_all && string_equals(view, "overseen")) {
        view = "all";
    }
    if (!sees_all && work->caller.stewardships.count && string_equals(view, "all")) {
        view = NULL;
    }
    return string_equals(view ? view : usual, name);
}

static bool finish(Work *work, const Json *filter, List rows, Json *items, Error *error) {
    /* These are roots that the caller started, so they may see what the start form shows. */
    bool has_summaries = json_get_bool(filter, "summary") && is_view(work, filter, "started");
    List listed = {0};
    if (!listed_read(work, rows, items, &listed, error) ||
        !listed_put_open_steps(work, listed, error) ||
        (has_summaries && !listed_add_instances(work, listed, error))) {
        return false;
    }
    LIST_EACH (const Listed, one, listed) {
        if (one->instance) {
            summary_put(work->arena, one);
        }
    }
    return true;
}

static const Listing REQUESTS = {.members = MEMBERS,
                                 .filters = REQUEST_FILTERS,
                                 .more_filters = FILTERS,
                                 .finish = finish,
                                 .sift = sift_by_sight};

#define BY_INDEX(name) SQL_TEXT("hi_process p FORCE INDEX (" name ")")
#define BY_TABLE(name)                                                                             \
    SQL_TEXT(name " x STRAIGHT_JOIN hi_process p ON p.instance_id = x.instance_id")

static SqlText best_index(const Work *work, const Json *filter) {
    const char *status = json_get_string(filter, "status");
    if (json_get_string(filter, "businessKey")) {
        return BY_INDEX("by_business_key");
    }
    if (is_view(work, filter, "started")) {
        return BY_INDEX("by_initiator");
    }
    /* Nearly all are completed, so that status narrows the least. */
    if (status && !string_equals(status, "completed")) {
        return BY_INDEX("by_status");
    }
    return json_get_string(filter, "key") ? BY_INDEX("by_process") : BY_INDEX("roots_by_tenant");
}

/* Picks the index that is walked, so that a page costs the same however many instances there are.
 * Its key is the id of the request. */
static Range walked_range(const Work *work, const Json *filter, Sql *conditions) {
    const Caller *caller = &work->caller;
    const char *involved = is_view(work, filter, "involved") ? caller->user : NULL;
    const char *person =
        is_view(work, filter, "all") ? json_get_string(filter, "person") : involved;
    if (is_view(work, filter, "copied")) {
        sql_add(conditions, " AND x.tenant = %s AND x.reader = %s", caller->tenant, caller->user);
        return (Range){BY_TABLE("hi_copy"), SQL_TEXT("x.instance_id"), conditions};
    }
    if (person && !json_get_string(filter, "businessKey")) {
        sql_add(conditions,
                " AND x.tenant = %s AND x.is_group = 0 AND x.principal = %s AND x.number ="
                " (SELECT MIN(number) FROM hi_participant WHERE tenant = x.tenant AND is_group = 0"
                " AND principal = x.principal AND instance_id = x.instance_id)",
                caller->tenant, person);
        return (Range){BY_TABLE("hi_participant"), SQL_TEXT("x.instance_id"), conditions};
    }
    sql_add(conditions, " AND p.tenant = %s", caller->tenant);
    if (is_view(work, filter, "started")) {
        sql_add(conditions, " AND p.initiator = %s", caller->user);
    }
    return (Range){best_index(work, filter), SQL_TEXT("p.instance_id"), conditions};
}

/* An adopted request keeps its start time, but its id is as new as its adoption. */
bool requests_id_range(Work *work, const Json *filter, int64_t *lowest, int64_t *highest,
                       Error *error) {
    int64_t to_ms = json_get_time(work->arena, filter, "to");
    *lowest = id_lowest_at(json_get_time(work->arena, filter, "from") - ID_TIME_SLACK_MS);
    *highest = INT64_MAX;
    if (!to_ms) {
        return true;
    }
    Sql *sql =
        sql_of(work->arena, "SELECT MAX(instance_id) AS id FROM ge_adoption WHERE tenant = %s",
               work->caller.tenant);
    const Result *adopted = work_read(work, sql, error);
    int64_t newest_adopted = adopted ? row_integer(result_row(adopted), "id") : 0;
    *highest = MAX(newest_adopted, id_lowest_at(to_ms + ID_TIME_SLACK_MS));
    return adopted;
}

/* With no `step`, a request also has what its calls have, for those who see into them. */
static void add_having(Sql *sql, const Work *work, const Json *filter) {
    const char *step = json_get_string(filter, "step");
    const char *having = json_get_string(filter, "having");
    for (size_t i = 0; i < G_N_ELEMENTS(HAVING); i++) {
        if (!string_equals(HAVING[i].name, step && !having ? "open-task" : having)) {
            continue;
        }
        sql_add(sql, " AND (SELECT 1 FROM ");
        sql_add_text(sql, HAVING[i].rows);
        if (step) {
            sql_add(sql, " AND %s = ", step);
            sql_add_text(sql, HAVING[i].step);
        }
        sql_add(sql,
                " AND t.instance_id = p.instance_id AND (t.process = p.number OR p.number = %d"
                " AND %d) LIMIT 1)",
                ROOT_EXECUTION, !step && access_sees_all(&work->caller));
    }
}

/* An owner or a reader finds the requests of their processes, beside those that they take part in.
 */
static void add_stewarded(const Work *work, const Json *filter, const Sql *narrowing,
                          List *ranges) {
    const Caller *caller = &work->caller;
    const char *wanted = json_get_string(filter, "key");
    List keys = {0};
    LIST_EACH (const Stewardship, held, caller->stewardships) {
        if (!wanted || string_equals(held->key, wanted)) {
            strings_add_once(work->arena, &keys, held->key);
        }
    }
    LIST_EACH (const char, key, keys) {
        Sql *conditions =
            sql_of(work->arena, " AND p.tenant = %s AND p.process_key = %s AND p.number = %d",
                   caller->tenant, key, ROOT_EXECUTION);
        stewardship_add_departments(conditions, caller, key);
        sql_add(conditions, " AND p.instance_id");
        sql_add_part(conditions, narrowing);
        add_having(conditions, work, filter);
        Range *range = ARENA_NEW(work->arena, Range);
        *range = (Range){BY_INDEX("by_process"), SQL_TEXT("p.instance_id"), conditions};
        list_append(work->arena, ranges, range);
    }
}

/* An assistant also finds those that they have filed for others. */
static bool add_filed(Work *work, const Json *filter, const Sql *narrowing, List *ranges,
                      Error *error) {
    const Caller *caller = &work->caller;
    Directory directory;
    if (!directory_open(work->server, work->arena, caller->tenant, &directory, error)) {
        return false;
    }
    const Person *person = directory.person(directory.context, caller->user);
    if (person && person->files_for.count) {
        Sql *conditions =
            sql_of(work->arena,
                   " AND x.tenant = %s AND x.is_group = 0 AND x.principal = %s AND x.number = %d"
                   " AND p.number = x.number AND p.initiator <> x.principal AND x.instance_id",
                   caller->tenant, caller->user, ROOT_EXECUTION);
        sql_add_part(conditions, narrowing);
        add_having(conditions, work, filter);
        Range *range = ARENA_NEW(work->arena, Range);
        *range = (Range){BY_TABLE("hi_participant"), SQL_TEXT("x.instance_id"), conditions};
        list_append(work->arena, ranges, range);
    }
    return true;
}

/* What follows the column of the request's id in a condition. */
static const Sql *narrowing_of(Arena *arena, const Sql *candidates, int64_t lowest,
                               int64_t highest) {
    Sql *narrowing = sql_new(arena);
    if (candidates) {
        sql_add(narrowing, " IN ");
        sql_add_part(narrowing, candidates);
    } else {
        sql_add(narrowing, " BETWEEN %ld AND %ld", lowest, highest);
    }
    return narrowing;
}

Json *requests_search(Work *work, const Json *filter, Error *error) {
    Arena *arena = work->arena;
    const Caller *caller = &work->caller;
    bool is_of_all = is_view(work, filter, "all");
    int64_t lowest = 0;
    int64_t highest = 0;
    const Sql *candidates = NULL;
    if ((is_of_all && !access_require(caller, MAY_SEE_ALL_REQUESTS, error)) ||
        !requests_id_range(work, filter, &lowest, &highest, error) ||
        !word_candidates(work, json_get_string(filter, "q"), &candidates, error)) {
        return NULL;
    }
    Sql *conditions = sql_new(arena);
    Range range = walked_range(work, filter, conditions);
    SqlText id = range.key;
    if (is_of_all && json_get_string(filter, "key") && !json_get_string(filter, "person")) {
        /* Called instances too, which may have started long after their request. */
        range.key = SQL_TEXT("p.instance_id, p.number");
        lowest = 0;
    } else if (is_of_all || is_view(work, filter, "started")) {
        sql_add(conditions, " AND p.number = %d", ROOT_EXECUTION);
    } else {
        visibility_add_entry(conditions, caller->tenant, caller->user, id.text);
    }
    sql_add(conditions, " AND ");
    sql_add_text(conditions, id);
    const Sql *narrowing = narrowing_of(arena, candidates, lowest, highest);
    sql_add_part(conditions, narrowing);
    add_having(conditions, work, filter);
    bool is_stewarded = is_view(work, filter, "overseen");
    List ranges = is_stewarded ? (List){0} : list_of_one(arena, &range);
    if (is_stewarded || (is_view(work, filter, "involved") &&
                         !string_equals(json_get_string(filter, "view"), "involved"))) {
        add_stewarded(work, filter, narrowing, &ranges);
    }
    if (is_view(work, filter, "started") && !add_filed(work, filter, narrowing, &ranges, error)) {
        return NULL;
    }
    return ranges.count ? listing_page_over(work, &REQUESTS, ranges, filter, error)
                        : page_of(arena, json_new_array(arena), NULL);
}
