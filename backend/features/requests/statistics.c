#include "backend/features/requests/statistics.h"

#include "backend/platform/query/filter.h"
#include "backend/store/repository/catalog.h"

enum {
    /* The figures are of the newest instances in the period, so their cost is bounded. */
    INSTANCES_MAX = 10000
};

static const Filter FILTERS[] = {
    {"key", by_text, "tenant = @ AND process_key = ?"},
    {"from", by_time, "started_at_ms >= ?"},
    {"to", by_time, "started_at_ms < ?"},
    {0},
};

static void put_figures(Arena *arena, Json *item, const Result *steps, const char *const *figures) {
    const Row *found = NULL;
    LIST_EACH (const Row, row, steps->rows) {
        found =
            string_equals(row_text(row, "step"), json_get_string(item, "activityId")) ? row : found;
    }
    for (; *figures; figures++) {
        json_put_integer(arena, item, *figures, found ? row_integer(found, *figures) : 0);
    }
}

Json *step_statistics(Work *work, const Json *filter, Error *error) {
    Arena *arena = work->arena;
    Catalog catalog = catalog_open(work->server, arena, work->caller.tenant);
    const Definition *latest =
        catalog.latest(catalog.context, json_get_string(filter, "key"), error);
    Sql *sample = sql_of(arena, " FROM (SELECT instance_id, number FROM hi_process"
                                " FORCE INDEX (by_process) WHERE TRUE");
    if (!latest || !filters_add(work, sample, FILTERS, filter, error)) {
        return NULL;
    }
    sql_add(sample, " ORDER BY instance_id DESC, number DESC LIMIT %d) p", INSTANCES_MAX);
    Sql *sql = sql_of(arena, "SELECT LEFT(t.activity_id, 255) AS step, COUNT(*) AS finished,"
                             " SUM(t.decision = 'rejected') AS rejected,"
                             " ROUND(AVG(t.ended_at_ms - t.created_at_ms)) AS averageWaitMs,"
                             " MAX(t.ended_at_ms - t.created_at_ms) AS longestWaitMs");
    sql_add_part(sql, sample);
    sql_add(sql, " STRAIGHT_JOIN hi_task t ON t.instance_id = p.instance_id"
                 " AND t.process = p.number WHERE t.decided_by IS NOT NULL GROUP BY 1");
    size_t open = sql_statement(
        sql, "SELECT LEFT(JSON_VALUE(t.document, '$.activity'), 255) AS step, COUNT(*) AS open");
    sql_add_part(sql, sample);
    sql_add(sql, " STRAIGHT_JOIN ru_task t ON t.instance_id = p.instance_id"
                 " AND t.process = p.number GROUP BY 1");
    size_t all = sql_statement(sql, "SELECT COUNT(*) AS size");
    sql_add_part(sql, sample);
    const Result *results = work_read(work, sql, error);
    if (!results) {
        return NULL;
    }
    Json *answer = json_new_object(arena);
    json_put_integer(arena, answer, "instances", row_integer(result_row(&results[all]), "size"));
    Json *items = json_put(arena, answer, "items", json_new_array(arena));
    LIST_EACH (const Node, node, latest->process->all_nodes) {
        if (node->kind == NODE_USER_TASK) {
            Json *item = params_to_json(arena, PARAMS("activityId", node->id, "name", node->name));
            put_figures(arena, item, results,
                        PARAMS("finished", "rejected", "averageWaitMs", "longestWaitMs"));
            put_figures(arena, json_append(arena, items, item), &results[open], PARAMS("open"));
        }
    }
    return answer;
}
