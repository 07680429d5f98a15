#include "backend/delivery/endpoints/lanes.h"

#include "backend/platform/server/alarm.h"
#include "backend/platform/support/clock.h"

enum {
    PAUSE_MS = 500,
    IDLE_MAX_MS = 30 * 1000,
    ROWS_AT_ONCE = 64,
    CLAIM_MARGIN_MS = 10 * 1000,
};

struct Lanes {
    Server *server;
    const LaneKind *kind;
    GHashTable *open; /* of OpenLane, by its alarm; only the dispatching thread touches it */
};

typedef struct OpenLane {
    Arena *arena;
    Lane lane;
    const LaneKind *kind;
    const char *alarm;
    int64_t wanted_at_ms;
    atomic_bool is_working;
} OpenLane;

int64_t lane_claim_end(const Endpoint *endpoint) {
    return clock_now_ms() + (endpoint ? endpoint->timeout_ms : 0) + CLAIM_MARGIN_MS;
}

static bool work_in_lane(void *context, Error *error) {
    OpenLane *open = context;
    Lane *lane = &open->lane;
    const List *endpoints = endpoints_open(lane->server, error->arena, lane->tenant, error);
    const Endpoint *endpoint = endpoints ? endpoints_find(endpoints, lane->name) : NULL;
    /* Without the key the work is left to a server that has it, and uses up no tries. */
    bool must_wait =
        endpoint && (endpoint->is_paused || (endpoint->is_unreadable && !endpoint->broker));
    if (!endpoints || lane->server->is_stopping || must_wait ||
        clock_steady_ms() < lane->rests_until_ms) {
        return false;
    }
    open->is_working = true;
    bool has_more = open->kind->work(lane, endpoint, error);
    open->is_working = false;
    return has_more;
}

static OpenLane *open_lane(Lanes *lanes, const char *alarm, const Row *due) {
    Arena *arena = arena_new();
    OpenLane *open = ARENA_NEW(arena, OpenLane);
    open->arena = arena;
    open->lane = (Lane){lanes->server, arena_copy_string(arena, row_text(due, "tenant")),
                        arena_copy_string(arena, row_text(due, "endpoint")),
                        .courier = courier_new(lanes->server, row_text(due, "tenant"))};
    open->kind = lanes->kind;
    open->alarm = arena_copy_string(arena, alarm);
    g_hash_table_insert(lanes->open, (char *)open->alarm, open);
    alarm_set(lanes->server, alarm, IDLE_MAX_MS, work_in_lane, open);
    return open;
}

static void close_lane(void *value) {
    OpenLane *open = value;
    alarm_clear(open->lane.server, open->alarm);
    courier_free(open->lane.courier);
    arena_free(open->arena);
}

static gboolean is_idle(void *key G_GNUC_UNUSED, void *value, void *context G_GNUC_UNUSED) {
    const OpenLane *open = value;
    return !open->is_working && clock_steady_ms() - open->wanted_at_ms > IDLE_MAX_MS;
}

static void ring(Lanes *lanes, Arena *arena, const Row *due) {
    const char *alarm =
        arena_printf(arena, "%s/%s/%s", lanes->kind->name,
                     json_print(arena, json_new_string(arena, row_text(due, "tenant"))),
                     row_text(due, "endpoint"));
    OpenLane *open = g_hash_table_lookup(lanes->open, alarm);
    open = open ? open : open_lane(lanes, alarm, due);
    open->wanted_at_ms = clock_steady_ms();
    alarm_ring(lanes->server, alarm);
}

static void add_select(Sql *sql, const LaneKind *kind) {
    sql_statement(sql, "SELECT tenant, due_at_ms, ");
    sql_add_name(sql, kind->endpoint_column);
    sql_add(sql, " AS endpoint FROM ");
    sql_add_text(sql, kind->rows);
}

/* The first rows of the index. With `cut`, the last that was read, they are those after its lane,
 * and a second result has the row of that lane that is due first. So no lane's backlog is read. */
static Sql *find_rows(Arena *arena, const LaneKind *kind, const Row *cut) {
    const char *tenant = cut ? row_text(cut, "tenant") : NULL;
    Sql *sql = sql_new(arena);
    add_select(sql, kind);
    if (cut) {
        sql_add(sql, " AND (tenant > %s OR tenant = %s AND ", tenant, tenant);
        sql_add_name(sql, kind->endpoint_column);
        sql_add(sql, " > %s)", row_text(cut, "endpoint"));
    }
    sql_add(sql, " ORDER BY tenant, endpoint, due_at_ms LIMIT %d", ROWS_AT_ONCE);
    if (cut) {
        add_select(sql, kind);
        sql_add(sql, " AND tenant = %s AND ", tenant);
        sql_add_name(sql, kind->endpoint_column);
        sql_add(sql, " = %s AND due_at_ms IS NOT NULL ORDER BY due_at_ms LIMIT 1",
                row_text(cut, "endpoint"));
    }
    return sql;
}

static void ring_those_due(Lanes *lanes, Arena *arena, List rows, int64_t now_ms) {
    const Row *rung = NULL;
    LIST_EACH (const Row, row, rows) {
        bool is_rung = rung && string_equals(row_text(rung, "tenant"), row_text(row, "tenant")) &&
                       string_equals(row_text(rung, "endpoint"), row_text(row, "endpoint"));
        if (!is_rung && row_text(row, "due_at_ms") && row_integer(row, "due_at_ms") <= now_ms) {
            ring(lanes, arena, row);
            rung = row;
        }
    }
}

static bool dispatch(void *context, Error *error) {
    Lanes *lanes = context;
    Arena *arena = error->arena;
    int64_t now_ms = clock_now_ms();
    const Row *cut = NULL;
    do {
        const Sql *sql = find_rows(arena, lanes->kind, cut);
        const Result *results = database_run(lanes->server->database, sql, error);
        for (size_t i = 0; results && i < sql->statement_count; i++) {
            ring_those_due(lanes, arena, results[i].rows, now_ms);
        }
        cut = results && results->rows.count == ROWS_AT_ONCE ? list_last(results->rows) : NULL;
    } while (cut);
    g_hash_table_foreach_remove(lanes->open, is_idle, NULL);
    return false;
}

Lanes *lanes_start(Server *server, const LaneKind *kind) {
    Lanes *lanes = ARENA_NEW(server->arena, Lanes);
    *lanes =
        (Lanes){server, kind, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, close_lane)};
    alarm_set(server, kind->name, PAUSE_MS, dispatch, lanes);
    return lanes;
}

void lanes_stop(void *state) {
    Lanes *lanes = state;
    alarm_clear(lanes->server, lanes->kind->name);
    g_hash_table_unref(lanes->open);
}
