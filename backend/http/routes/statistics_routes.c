/* For each step of a process, how often it rejects and how long it waits. */
#include "backend/http/route.h"
#include "backend/store/repository/catalog.h"

enum {
    /* The figures are of the newest instances in the period, so their cost is bounded. */
    INSTANCES_MAX = 10000
};

static void add_sample(Sql *sql, const Request *request, int64_t from_ms, int64_t to_ms) {
    sql_add(sql,
            " FROM (SELECT instance_id, number FROM hi_process FORCE INDEX (by_process)"
            " WHERE tenant = %s AND process_key = %s AND started_at_ms >= %ld"
            " AND started_at_ms < %ld ORDER BY instance_id DESC, number DESC LIMIT %d) p",
            request->caller.tenant, request_path(request, "key"), from_ms, to_ms, INSTANCES_MAX);
}

static const Row *row_of_step(const Result *result, const char *activity_id) {
    LIST_EACH (const Row, row, result->rows) {
        if (string_equals(row_text(row, 0), activity_id)) {
            return row;
        }
    }
    return NULL;
}

static Json *show_step(Arena *arena, const Node *step, const Row *closed, const Row *open) {
    static const char *const figures[] = {"finished", "rejected", "averageWaitMs", "longestWaitMs"};
    Json *item = params_to_json(arena, PARAMS("activityId", step->id, "name", step->name));
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        json_put_integer(arena, item, figures[i], closed ? row_integer(closed, i + 1) : 0);
    }
    json_put_integer(arena, item, "open", open ? row_integer(open, 1) : 0);
    return item;
}

static bool fetch_statistics(Request *request, Error *error) {
    Arena *arena = request->arena;
    Catalog catalog = catalog_open(request->server, arena, request->caller.tenant);
    const Definition *latest = catalog.latest(catalog.context, request_path(request, "key"), error);
    int64_t from_ms = 0;
    int64_t to_ms = INT64_MAX;
    if (!latest || !request_query_time(request, "from", &from_ms, error) ||
        !request_query_time(request, "to", &to_ms, error)) {
        return false;
    }
    Sql *sql = sql_of(arena, "SELECT LEFT(t.activity_id, 255), COUNT(*),"
                             " SUM(t.decision = 'rejected'),"
                             " ROUND(AVG(t.ended_at_ms - t.created_at_ms)),"
                             " MAX(t.ended_at_ms - t.created_at_ms)");
    add_sample(sql, request, from_ms, to_ms);
    sql_add_raw(sql, " STRAIGHT_JOIN hi_task t ON t.instance_id = p.instance_id"
                     " AND t.process = p.number WHERE t.decided_by IS NOT NULL GROUP BY 1");
    size_t open =
        sql_statement(sql, "SELECT LEFT(JSON_VALUE(t.document, '$.activity'), 255), COUNT(*)");
    add_sample(sql, request, from_ms, to_ms);
    sql_add_raw(sql, " STRAIGHT_JOIN ru_task t ON t.instance_id = p.instance_id"
                     " AND t.process = p.number GROUP BY 1");
    size_t sample = sql_statement(sql, "SELECT COUNT(*)");
    add_sample(sql, request, from_ms, to_ms);
    const Result *results = work_read(request->work, sql, error);
    if (!results) {
        return false;
    }
    Json *answer = json_new_object(arena);
    json_put_integer(arena, answer, "instances", row_integer(result_row(&results[sample]), 0));
    Json *items = json_put(arena, answer, "items", json_new_array(arena));
    LIST_EACH (const Node, node, latest->process->all_nodes) {
        if (node->kind == NODE_USER_TASK) {
            json_append(arena, items,
                        show_step(arena, node, row_of_step(results, node->id),
                                  row_of_step(&results[open], node->id)));
        }
    }
    return reply_json(request, 200, answer);
}

static const Route ROUTES[] = {
    {"GET", "/processes/{key}/statistics", MAY_OVERSEE, fetch_statistics,
     .summary = "Each step's decisions and waits, over the newest 10,000 requests of the period",
     .query = "{from?: time, to?: time}",
     .reply = "{instances: integer, items: [{activityId, name?, finished: integer,"
              " rejected: integer, open: integer, averageWaitMs: integer,"
              " longestWaitMs: integer}]}"},
    {0},
};

const RouteTable statistics_routes = {.prefix = API_PREFIX, .tag = "Processes", .routes = ROUTES};
