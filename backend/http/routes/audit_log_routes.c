#include "backend/http/id_page.h"
#include "backend/http/route.h"
#include "backend/platform/support/ids.h"
#include "engine/base/time.h"

static Json *show_entry(Arena *arena, const Row *row) {
    Json *entry = params_to_json(arena, PARAMS("id", row_text(row, 0), "at",
                                               time_format(arena, row_integer(row, 1)), "actor",
                                               row_text(row, 2), "via", row_text(row, 3), "action",
                                               row_text(row, 4), "subject", row_text(row, 5)));
    json_put(arena, entry, "details", row_json(arena, row, 6));
    return entry;
}

static void add_filter(const Request *request, Sql *sql, const char *name, const char *column) {
    const char *value = request_query(request, name);
    if (value) {
        sql_add(sql, " AND %s = ", value);
        sql_add_raw(sql, column);
    }
}

static bool list_entries(Request *request, Error *error) {
    Page page;
    int64_t from_ms = 0;
    int64_t to_ms = INT64_MAX;
    if (!request_id_page(request, &page, error) ||
        !request_query_time(request, "from", &from_ms, error) ||
        !request_query_time(request, "to", &to_ms, error)) {
        return false;
    }
    int64_t before = id_page_ceiling(&page);
    Sql *sql =
        sql_of(request->arena,
               "SELECT id, at_ms, actor, via, action, subject, details FROM ge_audit_log"
               " WHERE tenant = %s AND id >= %ld AND id < %ld",
               request->caller.tenant, id_lowest_at(from_ms), MIN(before, id_lowest_at(to_ms)));
    add_filter(request, sql, "actor", "actor");
    add_filter(request, sql, "subject", "subject");
    add_filter(request, sql, "kind", "SUBSTRING_INDEX(action, '.', 1)");
    sql_add(sql, " ORDER BY id DESC LIMIT %d", page.limit + 1);
    const Result *result = work_read(request->work, sql, error);
    return result && reply_rows(request, &page, result, show_entry);
}

static const Route ROUTES[] = {
    {"GET", "/audit-log", MAY_AUDIT, list_entries,
     .summary = "Changes to users, roles, models and other settings, newest first",
     .query = "{kind?, subject?, actor?, from?: time, to?: time}",
     .reply = "page({id, at: time, actor?, via?, action, subject?, details?: object})"},
    {0},
};

const RouteTable audit_log_routes = {.prefix = API_PREFIX, .tag = "Audit", .routes = ROUTES};
