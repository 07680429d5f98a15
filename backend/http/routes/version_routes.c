/* What an admin needs to know before moving requests to a newer version. */
#include "backend/http/route.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/repository.h"
#include "engine/api/view/progress_view.h"

static bool count_running(Request *request, Error *error) {
    Arena *arena = request->arena;
    Sql *sql = sql_of(arena,
                      "SELECT d.process_key, d.version, r.requests FROM"
                      " (SELECT definition_id, COUNT(*) requests FROM hi_process"
                      " WHERE tenant = %s AND status IN (%s, %s, %s) AND number = %d"
                      " GROUP BY definition_id) r JOIN re_definition d ON d.id = r.definition_id"
                      " ORDER BY d.process_key, d.version DESC",
                      request->caller.tenant, status_name(STATUS_IN_REVIEW),
                      status_name(STATUS_RETURNED), status_name(STATUS_SUSPENDED), ROOT_EXECUTION);
    const Result *counts = work_read(request->work, sql, error);
    if (!counts) {
        return false;
    }
    Json *items = json_new_array(arena);
    LIST_EACH (const Row, row, counts->rows) {
        Json *item = params_to_json(arena, PARAMS("key", row_text(row, 0)));
        json_put_integer(arena, item, "version", row_integer(row, 1));
        json_put_integer(arena, item, "requests", row_integer(row, 2));
        json_append(arena, items, item);
    }
    return reply_page(request, items, NULL);
}

static bool list_activities(Request *request, Error *error) {
    Arena *arena = request->arena;
    int64_t version = 0;
    if (!request_query_integer(request, "version", 1, INT32_MAX, &version, error)) {
        return false;
    }
    ModelStore store = repository_open(request->work);
    const ModelVersion *found =
        store.find(store.context, request_path(request, "key"), (int)version, error);
    Catalog catalog = catalog_open(request->server, arena, request->caller.tenant);
    const Definition *definition = found ? catalog.by_id(catalog.context, found->id, error) : NULL;
    return definition && reply_page(request, view_activities(arena, definition->process), NULL);
}

static const Route ROUTES[] = {
    {"GET", "/processes/running", MAY_OVERSEE, count_running,
     .summary = "How many requests run on each version that has any",
     .reply = "{items: [{key, version: integer, requests: integer}], next?}"},
    {"GET", "/models/{key}/activities", MAY_READ_MODELS, list_activities,
     .summary = "The nodes of a version, by default the latest", .query = "{version?: integer}",
     .reply = "{items: [{id, name?, type, byInitiator?: boolean}], next?}"},
    {0},
};

const RouteTable version_routes = {.prefix = API_PREFIX, .tag = "Processes", .routes = ROUTES};
