#include "backend/features/models/processes.h"

#include "backend/access/permission.h"
#include "backend/features/actions/input.h"
#include "backend/features/requests/access.h"
#include "backend/platform/query/listing.h"
#include "backend/platform/support/ids.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/store.h"
#include "engine/api/view/progress_view.h"
#include "engine/api/view/step_view.h"
#include "engine/api/view/view.h"
#include "engine/sight/quoting.h"

static const ErrorType DEFINITION_NOT_VISIBLE = {
    DEFINITION_NOT_FOUND_CODE,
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
static bool ask_may_start(Work *work, const Definition *definition, bool *may_start, Error *error) {
    Error refusal = {.arena = work->arena};
    const Node *start = definition->process->scope.start;
    *may_start =
        start && start->trigger.kind == TRIGGER_NONE &&
        catalog_check_start(work->server, work->arena, &work->caller, definition, &refusal);
    if (refusal.type && refusal.type->kind >= ERROR_INTERNAL) {
        *error = refusal;
        return false;
    }
    return true;
}

Json *processes_list(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    bool wants_all = json_get_bool(input, "all");
    if (wants_all && !access_require(&work->caller, MAY_SEE_ALL_PROCESSES, error)) {
        return NULL;
    }
    Sql *sql = sql_of(arena,
                      "SELECT process_key FROM re_process WHERE tenant = %s"
                      " AND process_key > COALESCE(%s, '') ORDER BY process_key",
                      work->caller.tenant, json_get_string(input, "after"));
    const Result *keys = work_read(work, sql, error);
    if (!keys) {
        return NULL;
    }
    Catalog catalog = catalog_open(work->server, arena, work->caller.tenant);
    Json *items = json_new_array(arena);
    const char *last = NULL;
    int room = page_limit(input);
    LIST_EACH (const char, key, result_column(arena, keys, "process_key")) {
        const Definition *latest = catalog.latest(catalog.context, key, error);
        bool may_start = false;
        if (!latest || !ask_may_start(work, latest, &may_start, error)) {
            return NULL;
        }
        if (!may_start && !wants_all) {
            continue;
        }
        if (room-- == 0) {
            return page_of(arena, items, last);
        }
        json_append(arena, items, show_process(arena, latest));
        last = key;
    }
    return page_of(arena, items, NULL);
}

static const Definition *find_startable(Work *work, const Json *input, Error *error) {
    Catalog catalog = catalog_open(work->server, work->arena, work->caller.tenant);
    const Definition *latest =
        catalog.latest(catalog.context, json_get_string(input, "key"), error);
    return latest && catalog_check_start(work->server, work->arena, &work->caller, latest, error)
               ? latest
               : NULL;
}

Json *processes_fetch_start_form(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const Definition *definition = find_startable(work, input, error);
    if (!definition) {
        return NULL;
    }
    const Node *start = definition->process->scope.start;
    Json *answer = show_process(arena, definition);
    json_put_string(arena, answer, "definitionId", definition->id);
    json_put(arena, answer, "step", start ? view_step(arena, start) : NULL);
    json_put_bool(arena, answer, "makesTitle", definition->process->title_pattern);
    json_put_bool(arena, answer, "makesNumber", definition->process->number_pattern);
    json_put(arena, answer, "choices", view_choices(arena, definition->process, NULL));
    return answer;
}

Json *processes_predict(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    Command start = {.kind = COMMAND_START,
                     .actor = access_actor(&work->caller),
                     .start.definition = find_startable(work, input, error)};
    if (!start.start.definition) {
        return NULL;
    }
    command_read_form(input, &start);
    StoredInstance *unsaved =
        stored_instance_open(work->server, arena, NULL, work->caller.tenant, id_new(), NULL, error);
    if (!unsaved) {
        return NULL;
    }
    Sight *sight = stored_sight_of_start(unsaved, &work->caller, start.start.definition);
    Json *route =
        view_route(arena, &unsaved->world, unsaved->instance, &start, sight, work->language, error);
    if (!route && sight_hides_anything(sight)) {
        error_withhold_data(error, NULL);
    }
    return route;
}

static bool check_takes_part(Work *work, const Definition *definition, Error *error) {
    Sql *sql = visibility_of_definition(work->arena, &work->caller, definition->id);
    const Result *found = work_read(work, sql, error);
    return found && (found->rows.count || error_raise(error, &DEFINITION_NOT_VISIBLE, NULL));
}

const Definition *processes_read_diagram(Work *work, const char *id, Bytes *xml, Error *error) {
    Arena *arena = work->arena;
    const char *tenant = work->caller.tenant;
    Sql *sql = sql_of(arena,
                      "SELECT f.translated FROM re_definition d JOIN re_deployment f"
                      " ON f.id = d.deployment_id WHERE d.id = %s AND d.tenant = %s",
                      id, tenant);
    const Result *file = work_read(work, sql, error);
    if (!file || (!result_row(file) && !error_raise(error, &DEFINITION_NOT_VISIBLE, NULL))) {
        return NULL;
    }
    Catalog catalog = catalog_open(work->server, arena, tenant);
    const Definition *definition = catalog.by_id(catalog.context, id, error);
    bool may_start = false;
    return definition && ask_may_start(work, definition, &may_start, error) &&
                   (may_start || access_allows(&work->caller, MAY_SEE_ALL_PROCESSES) ||
                    check_takes_part(work, definition, error)) &&
                   content_load(work->server->database, arena, tenant,
                                row_integer(result_row(file), "translated"), xml, error)
               ? definition
               : NULL;
}
