/* Published processes, as those who start requests see them. */
#include "backend/features/requests/access.h"
#include "backend/http/command_body.h"
#include "backend/http/route.h"
#include "backend/platform/support/ids.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/store.h"
#include "engine/api/view/progress_view.h"
#include "engine/api/view/step_view.h"
#include "engine/api/view/view.h"
#include "engine/sight/quoting.h"

static const ErrorType DEFINITION_NOT_VISIBLE = {
    "definition_not_found",
    ERROR_NOT_FOUND,
    {"There is no such process version, or you may not see it.",
     "该流程版本不存在，或您无权查看。"},
    {"Use the definitionId of a request that you take part in.",
     "请使用您参与的申请的 definitionId。"}};

static Json *show_process(Arena *arena, const Definition *definition) {
    const Process *process = definition->process;
    Json *item = params_to_json(arena, PARAMS("id", definition->id, "key", process->key, "name",
                                              process->name, "description", process->documentation,
                                              "category", process->category));
    json_put_integer(arena, item, "version", definition->version);
    return item;
}

/* A refusal is an answer here; only a failure of the server is passed on. */
static bool ask_may_start(Request *request, const Definition *definition, bool *may_start,
                          Error *error) {
    Error refusal = {.arena = request->arena};
    const Node *start = definition->process->scope.start;
    *may_start = start && start->trigger.kind == TRIGGER_NONE &&
                 catalog_check_start(request->server, request->arena, &request->caller, definition,
                                     &refusal);
    if (refusal.type && refusal.type->kind >= ERROR_INTERNAL) {
        *error = refusal;
        return false;
    }
    return true;
}

static bool list_processes(Request *request, Error *error) {
    Arena *arena = request->arena;
    Page page;
    bool wants_all = false;
    if (!request_page(request, &page, error) ||
        !request_query_bool(request, "all", &wants_all, error) ||
        (wants_all && !access_require(&request->caller, MAY_SEE_ALL_PROCESSES, error))) {
        return false;
    }
    Sql *sql = sql_of(arena,
                      "SELECT process_key FROM re_process WHERE tenant = %s AND process_key > %s"
                      " ORDER BY process_key",
                      request->caller.tenant, page.after ? page.after : "");
    const Result *keys = work_read(request->work, sql, error);
    if (!keys) {
        return false;
    }
    Catalog catalog = catalog_open(request->server, arena, request->caller.tenant);
    List listed = {0};
    for (size_t i = 0; i < keys->rows.count && listed.count <= (size_t)page.limit; i++) {
        const Definition *latest =
            catalog.latest(catalog.context, row_text(keys->rows.items[i], 0), error);
        bool may_start = false;
        if (!latest || !ask_may_start(request, latest, &may_start, error)) {
            return false;
        }
        if (may_start || wants_all) {
            list_append(arena, &listed, latest);
        }
    }
    const Definition *last = page_trim(&page, &listed) ? list_last(listed) : NULL;
    Json *items = json_new_array(arena);
    LIST_EACH (const Definition, definition, listed) {
        json_append(arena, items, show_process(arena, definition));
    }
    return reply_page(request, items, last ? last->process->key : NULL);
}

static const Definition *find_startable(Request *request, Error *error) {
    Catalog catalog = catalog_open(request->server, request->arena, request->caller.tenant);
    const Definition *latest = catalog.latest(catalog.context, request_path(request, "key"), error);
    return latest && catalog_check_start(request->server, request->arena, &request->caller, latest,
                                         error)
               ? latest
               : NULL;
}

static bool fetch_start_form(Request *request, Error *error) {
    Arena *arena = request->arena;
    const Definition *definition = find_startable(request, error);
    if (!definition) {
        return false;
    }
    const Node *start = definition->process->scope.start;
    Json *answer = show_process(arena, definition);
    json_put_string(arena, answer, "definitionId", definition->id);
    json_put(arena, answer, "step", start ? view_step(arena, start) : NULL);
    json_put(arena, answer, "choices", view_choices(arena, definition->process, NULL));
    return reply_json(request, 200, answer);
}

static bool predict(Request *request, Error *error) {
    Arena *arena = request->arena;
    Command start = {.kind = COMMAND_START,
                     .actor = access_actor(&request->caller),
                     .start.definition = find_startable(request, error)};
    const Json *body = start.start.definition ? request_json(request, error) : NULL;
    if (!body || !command_read_form(body, &start, error)) {
        return false;
    }
    StoredInstance *unsaved = stored_instance_open(request->server, arena, NULL,
                                                   request->caller.tenant, id_new(), NULL, error);
    if (!unsaved) {
        return false;
    }
    Sight *sight = stored_sight_of_start(unsaved, &request->caller, start.start.definition);
    const Json *route = view_route(arena, &unsaved->world, unsaved->instance, &start, sight,
                                   request->language, error);
    if (!route && sight_hides_anything(sight)) {
        error_withhold_data(error, NULL);
    }
    return route && reply_json(request, 200, route);
}

static bool check_takes_part(Request *request, const Definition *definition, Error *error) {
    Sql *sql = visibility_of_definition(request->arena, &request->caller, definition->id);
    const Result *found = work_read(request->work, sql, error);
    return found && (found->rows.count || error_raise(error, &DEFINITION_NOT_VISIBLE, NULL));
}

static bool fetch_diagram(Request *request, Error *error) {
    Arena *arena = request->arena;
    const char *tenant = request->caller.tenant;
    const char *id = request_path(request, "id");
    Sql *sql = sql_of(arena,
                      "SELECT f.translated FROM re_definition d JOIN re_deployment f"
                      " ON f.id = d.deployment_id WHERE d.id = %s AND d.tenant = %s",
                      id, tenant);
    const Result *file = work_read(request->work, sql, error);
    if (!file || !result_row(file)) {
        return file && error_raise(error, &DEFINITION_NOT_VISIBLE, NULL);
    }
    Catalog catalog = catalog_open(request->server, arena, tenant);
    const Definition *definition = catalog.by_id(catalog.context, id, error);
    bool may_start = false;
    Bytes xml = {0};
    return definition && ask_may_start(request, definition, &may_start, error) &&
           (may_start || access_allows(&request->caller, MAY_SEE_ALL_PROCESSES) ||
            check_takes_part(request, definition, error)) &&
           content_load(request->server->database, arena, tenant, row_integer(result_row(file), 0),
                        &xml, error) &&
           reply_file(request, arena_printf(arena, "%s.bpmn", definition->process->key),
                      "application/xml", xml.data, xml.length);
}

#define PROCESS_MEMBERS "id, key, version: integer, name?, description?, category?"

static const Route ROUTES[] = {
    {"GET", "/processes", ACCESS_SIGNED_IN, list_processes,
     .summary = "The processes that I may start; for anyone with a role, `all` lists every one",
     .query = "{all?: boolean}", .reply = "page(Process)"},
    {"GET", "/processes/{key}/start", ACCESS_SIGNED_IN, fetch_start_form,
     .summary = "The form that starts a process",
     .reply = "{" PROCESS_MEMBERS ", definitionId, step?: Step, choices: [ApproverChoice]}"},
    {"POST", "/processes/{key}/predict", ACCESS_SIGNED_IN, predict,
     .summary = "Who would be asked, if I started it with this data",
     .body = "{variables?: object, approvers?: map([string])}", .reply = "PredictedRoute"},
    {"GET", "/definitions/{id}/xml", ACCESS_SIGNED_IN, fetch_diagram,
     .summary = "The model of a process that I may start or take part in",
     .reply = "file(application/xml)"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Process", "{" PROCESS_MEMBERS "}"},
    {"ApproverChoice", "{activityId, name?, multiple: boolean, people: [string]}"},
    {"PredictedRoute", "{items: [{activityId, name?, roundNo: integer, people: [string],"
                       " groups: [string], replacements: [{user?, by?, why}],"
                       " outcome: 'asked'|'carried'|'skipped', reason?,"
                       " changed: [string]}], complete: boolean, stoppedBy?}"},
    {0},
};

const RouteTable process_routes = {
    .prefix = API_PREFIX, .tag = "Processes", .routes = ROUTES, .shapes = SHAPES};
