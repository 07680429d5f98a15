#include "backend/features/requests/statistics.h"

#include "backend/access/stewards.h"
#include "backend/features/requests/search.h"
#include "backend/store/repository/catalog.h"

#define WAIT_MS "GREATEST(t.ended_at_ms - t.created_at_ms, 0)"

/* The statements of the query. */
enum {
    DECIDED,
    OPEN,
    STARTED,
    VERSIONS,
};

static const Filter PERIOD[] = {
    {"from", by_time, "p.started_at_ms >= ?"},
    {"to", by_time, "p.started_at_ms < ?"},
    {0},
};

/* That `p` is a request of the process which the caller oversees. */
static Sql *overseen(const Work *work, const char *key, Error *error) {
    const Caller *caller = &work->caller;
    Sql *sql =
        sql_of(work->arena, " WHERE p.tenant = %s AND p.process_key = %s", caller->tenant, key);
    if (access_allows(caller, MAY_OVERSEE) || !access_stewardship(caller, key, STANDING_OWNER)) {
        return access_require(caller, MAY_OVERSEE, error) ? sql : NULL;
    }
    sql_add(sql, " AND p.number = %d", ROOT_EXECUTION);
    stewardship_add_departments(sql, caller, key);
    return sql;
}

static const Result *read_figures(Work *work, const Json *filter, const Sql *whenever,
                                  Error *error) {
    Sql *within = sql_new(work->arena);
    sql_add_part(within, whenever);
    int64_t lowest = 0;
    int64_t highest = 0;
    if (!filters_add(work, within, PERIOD, filter, error) ||
        !requests_id_range(work, filter, &lowest, &highest, error)) {
        return NULL;
    }
    /* The index alone then passes over older requests. A call may start long after its request. */
    sql_add(within, " AND p.instance_id <= %ld AND (p.instance_id >= %ld OR p.number <> %d)",
            highest, lowest, ROOT_EXECUTION);
    Sql *sql = sql_of(
        work->arena,
        "SELECT LEFT(t.activity_id, 255) AS step, COUNT(*) AS finished,"
        " SUM(t.decision = 'rejected') AS rejected, ROUND(AVG(" WAIT_MS ")) AS averageWaitMs,"
        " MAX(" WAIT_MS ") AS longestWaitMs, SUBSTRING(MAX(CONCAT(LPAD(" WAIT_MS ", 20, '0'),"
        " CONCAT_WS('-', p.instance_id, NULLIF(p.number, 1)))), 21) AS longestWaitIn"
        " FROM hi_process p FORCE INDEX (by_process) STRAIGHT_JOIN hi_task t FORCE INDEX (PRIMARY)"
        " ON t.instance_id = p.instance_id AND t.process = p.number");
    sql_add_part(sql, within);
    sql_add(sql, " AND " IS_DECIDED " GROUP BY 1");
    sql_statement(sql, "SELECT LEFT(JSON_VALUE(t.document, '$.activity'), 255) AS step,"
                       " COUNT(*) AS open FROM ru_task t STRAIGHT_JOIN hi_process p"
                       " FORCE INDEX (PRIMARY) ON p.instance_id = t.instance_id"
                       " AND p.number = t.process");
    sql_add_part(sql, whenever);
    sql_add(sql, " AND t.tenant = %s GROUP BY 1", work->caller.tenant);
    sql_statement(sql, "SELECT COUNT(*) AS count FROM hi_process p FORCE INDEX (by_process)");
    sql_add_part(sql, within);
    sql_statement(sql,
                  "SELECT id FROM re_definition WHERE tenant = %s AND process_key = %s"
                  " ORDER BY version DESC",
                  work->caller.tenant, json_get_string(filter, "key"));
    return work_read(work, sql, error);
}

static const Row *row_of_step(const Result *steps, const char *id) {
    LIST_EACH (const Row, row, steps->rows) {
        if (string_equals(row_text(row, "step"), id)) {
            return row;
        }
    }
    return NULL;
}

static Json *step_figures(Arena *arena, const Result *results, const char *id, const char *name,
                          bool is_retired) {
    const Row *decided = row_of_step(&results[DECIDED], id);
    const Row *open = row_of_step(&results[OPEN], id);
    Json *item = params_to_json(arena, PARAMS("activityId", id, "name", name, "longestWaitIn",
                                              decided ? row_text(decided, "longestWaitIn") : NULL));
    for (const char *const *figure =
             PARAMS("finished", "rejected", "averageWaitMs", "longestWaitMs");
         *figure; figure++) {
        json_put_integer(arena, item, *figure, decided ? row_integer(decided, *figure) : 0);
    }
    json_put_integer(arena, item, "open", open ? row_integer(open, "open") : 0);
    json_put_bool(arena, item, "retired", is_retired);
    return item;
}

/* The newest version's steps, and then each other that has figures, as it was last named. A start
 * event has figures once a request is returned to it. */
static Json *all_steps(Arena *arena, const Catalog *catalog, const Definition *latest,
                       const Result *results, Error *error) {
    List left = result_column(arena, &results[DECIDED], "step");
    list_append_all(arena, &left, result_column(arena, &results[OPEN], "step"));
    Json *items = json_new_array(arena);
    const Definition *version = latest;
    for (size_t next = 0; version; next++) {
        LIST_EACH (const Node, node, version->process->all_nodes) {
            if ((!next && node->kind == NODE_USER_TASK) || strings_contain(left, node->id)) {
                json_append(arena, items,
                            step_figures(arena, results, node->id, node->name, next > 0));
                left = strings_without(arena, left, list_of_one(arena, node->id));
            }
        }
        if (!left.count || next == results[VERSIONS].rows.count) {
            /* Those of a deleted version have no name. */
            LIST_EACH (const char, id, strings_without(arena, left, (List){0})) {
                json_append(arena, items, step_figures(arena, results, id, NULL, true));
            }
            return items;
        }
        version = catalog->by_id(catalog->context,
                                 row_text(results[VERSIONS].rows.items[next], "id"), error);
    }
    return NULL;
}

Json *step_statistics(Work *work, const Json *filter, Error *error) {
    Arena *arena = work->arena;
    const char *key = json_get_string(filter, "key");
    Catalog catalog = catalog_open(work->server, arena, work->caller.tenant);
    const Sql *requests = overseen(work, key, error);
    const Definition *latest = requests ? catalog.latest(catalog.context, key, error) : NULL;
    const Result *results = latest ? read_figures(work, filter, requests, error) : NULL;
    Json *items = results ? all_steps(arena, &catalog, latest, results, error) : NULL;
    if (!items) {
        return NULL;
    }
    Json *answer = json_new_object(arena);
    json_put_integer(arena, answer, "instances",
                     row_integer(result_row(&results[STARTED]), "count"));
    json_put(arena, answer, "items", items);
    return answer;
}
