#include "backend/features/models/processes.h"

#include "backend/access/permission.h"
#include "backend/features/actions/amend.h"
#include "backend/features/actions/input.h"
#include "backend/features/requests/access.h"
#include "backend/people/directory/directory.h"
#include "backend/platform/query/listing.h"
#include "backend/platform/support/ids.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/starters.h"
#include "backend/store/store.h"
#include "engine/api/view/form_view.h"
#include "engine/api/view/progress_view.h"
#include "engine/api/view/step_view.h"
#include "engine/api/view/view.h"
#include "engine/sight/quoting.h"

enum {
    ROWS_AT_ONCE = 128
};

static const ErrorType DEFINITION_NOT_VISIBLE = {
    DEFINITION_NOT_FOUND_CODE,
    {"There is no such process version, or you may not see it.",
     "该流程版本不存在，或您无权查看。"},
    {"Use the definitionId of a request that you take part in.",
     "请使用您参与的申请的 definitionId。"}};

static Json *show_process(Arena *arena, const Definition *definition) {
    const Process *process = definition->process;
    Json *item =
        params_to_json(arena, PARAMS("id", definition->id, "key", process->key, "name",
                                     process->name, "description", process->documentation,
                                     "category", process->category, "icon", process->icon));
    json_put_integer(arena, item, "version", definition->version);
    return item;
}

/* A refusal is an answer here; only a failure of the server is passed on. */
static bool ask_may_start(Work *work, const Definition *definition, bool *may_start, Error *error) {
    Error refusal = {.arena = work->arena};
    *may_start = process_starts_by_hand(definition->process) &&
                 catalog_list_filings(work->server, work->arena, &work->caller, definition,
                                      &(List){0}, &refusal);
    if (refusal.type && refusal.type->kind >= ERROR_INTERNAL) {
        *error = refusal;
        return false;
    }
    return true;
}

/* A version from before the column was there gets its note now. Its model is let go at once. */
static const char *starters_of(Work *work, const Row *row, Error *error) {
    if (row_text(row, "starters")) {
        return row_text(row, "starters");
    }
    const char *id = row_text(row, "id");
    Arena *scratch = arena_new();
    Catalog catalog = catalog_open(work->server, scratch, work->caller.tenant);
    const Definition *definition = catalog.by_id(catalog.context, id, error);
    const char *note = definition ? starters_note(work->arena, definition->process) : NULL;
    const Sql *sql =
        sql_of(scratch, "UPDATE re_definition SET starters = %s WHERE id = %s", note, id);
    bool is_noted = note && database_run(work->server->database, sql, error);
    arena_free(scratch);
    return is_noted ? note : NULL;
}

static const Result *read_latest(Work *work, const char *after, bool with_suspended, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "SELECT d.id, d.process_key, d.name, d.description, d.category, d.version,"
                      " d.icon, d.starters FROM re_process p STRAIGHT_JOIN re_definition d"
                      " ON d.tenant = p.tenant AND d.process_key = p.process_key"
                      " AND d.version = p.latest_version WHERE p.tenant = %s AND p.process_key > %s"
                      " AND (%d OR NOT (p.is_suspended OR d.is_suspended OR p.process_key = %s))"
                      " ORDER BY p.process_key LIMIT %d",
                      work->caller.tenant, after, with_suspended, STAND_ALONE_KEY, ROWS_AT_ONCE);
    return work_read(work, sql, error);
}

static Json *show_row(Arena *arena, const Row *row) {
    Json *item = params_to_json(
        arena, PARAMS("id", row_text(row, "id"), "key", row_text(row, "process_key"), "name",
                      row_text(row, "name"), "description", row_text(row, "description"),
                      "category", row_text(row, "category"), "icon", row_text(row, "icon")));
    json_put_integer(arena, item, "version", row_integer(row, "version"));
    return item;
}

Json *processes_list(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    bool wants_all = json_get_bool(input, "all");
    Directory directory;
    if ((wants_all && !access_require(&work->caller, MAY_SEE_ALL_PROCESSES, error)) ||
        !directory_open(work->server, arena, work->caller.tenant, &directory, error)) {
        return NULL;
    }
    size_t limit = (size_t)page_limit(input);
    const char *after = json_get_string(input, "after");
    Json *items = json_new_array(arena);
    size_t count = 0;
    const char *last_shown = NULL;
    for (after = after ? after : ""; after;) {
        const Result *latest = read_latest(work, after, wants_all, error);
        if (!latest) {
            return NULL;
        }
        LIST_EACH (const Row, row, latest->rows) {
            const char *note = wants_all ? NULL : starters_of(work, row, error);
            if (!wants_all && !note) {
                return NULL;
            }
            if (note && !starters_note_includes(arena, &directory, note, &work->caller)) {
                continue;
            }
            if (count++ == limit) {
                return page_of(arena, items, last_shown);
            }
            json_append(arena, items, show_row(arena, row));
            last_shown = row_text(row, "process_key");
        }
        bool has_more = latest->rows.count == ROWS_AT_ONCE;
        after = has_more ? row_text(list_last(latest->rows), "process_key") : NULL;
    }
    return page_of(arena, items, NULL);
}

static const Definition *find_latest(Work *work, const char *key, Error *error) {
    Catalog catalog = catalog_open(work->server, work->arena, work->caller.tenant);
    return catalog.latest(catalog.context, key, error);
}

/* From {key, applicant?, department?, variables?, approvers?}. */
static bool read_start(Work *work, const Json *input, Command *start, Error *error) {
    *start = (Command){.kind = COMMAND_START,
                       .actor = access_actor(&work->caller),
                       .start.definition = find_latest(work, json_get_string(input, "key"), error)};
    command_read_form(input, start);
    return start->start.definition &&
           start_check_filing(work->server, work->arena, &work->caller, start, error);
}

/* With the one above it, since each plant has its Finance. */
static const char *department_label(Arena *arena, const Directory *directory, const char *id) {
    const Department *own = id ? directory->department(directory->context, id) : NULL;
    const Department *above =
        own && own->parent ? directory->department(directory->context, own->parent) : NULL;
    if (!above) {
        return own ? own->name : id;
    }
    return arena_printf(arena, "%s / %s", above->name, own->name);
}

static Json *show_filings(Work *work, const Definition *definition, Error *error) {
    Arena *arena = work->arena;
    Directory directory;
    List filings = {0};
    if (!catalog_list_filings(work->server, arena, &work->caller, definition, &filings, error) ||
        !directory_open(work->server, arena, work->caller.tenant, &directory, error)) {
        return NULL;
    }
    Json *items = json_new_array(arena);
    LIST_EACH (const Filing, filing, filings) {
        json_append(
            arena, items,
            params_to_json(arena, PARAMS("applicant", filing->applicant, "department",
                                         filing->department, "departmentName",
                                         department_label(arena, &directory, filing->department))));
    }
    return items;
}

/* Whoever may ask for a change of the request `changes` need not be among those who may start one.
 */
static const Definition *find_to_fill_in(Work *work, const Json *input, Original *original,
                                         Error *error) {
    const char *changed = json_get_string(input, "changes");
    if (changed) {
        return original_read(work, changed, COMMAND_ASK_TO_CHANGE, original, error)
                   ? find_latest(work, original->process->key, error)
                   : NULL;
    }
    Command command;
    if (!read_start(work, input, &command, error)) {
        return NULL;
    }
    const char *applicant = command.start.applicant;
    *original = (Original){.initiator = applicant ? applicant : work->caller.user,
                           .department = command.start.department};
    return command.start.definition;
}

static StoredInstance *open_unsaved(Work *work, Error *error) {
    return stored_instance_open(work->server, work->arena, NULL, work->caller.tenant, id_new(),
                                NULL, error);
}

/* With the formulas that are made from what it lists. */
static List hidden_at_start(Arena *arena, const Definition *definition) {
    const Node *start = definition->process->scope.start;
    Sight *sight = sight_new(arena, NULL);
    sight_add_process(sight, ROOT_EXECUTION, 0, definition);
    sight_add_involvement(
        sight, (Involvement){ROOT_EXECUTION, definition, .activity_id = start ? start->id : NULL});
    return sight_hidden(sight, ROOT_EXECUTION);
}

Json *processes_fetch_start_form(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    bool is_change = json_get_string(input, "changes");
    const Definition *definition = is_change
                                       ? find_to_fill_in(work, input, &(Original){0}, error)
                                       : find_latest(work, json_get_string(input, "key"), error);
    if (!definition) {
        return NULL;
    }
    Json *filings = is_change ? json_new_array(arena) : show_filings(work, definition, error);
    if (!filings) {
        return NULL;
    }
    const Node *start = definition->process->scope.start;
    Json *answer = show_process(arena, definition);
    json_put_string(arena, answer, "definitionId", definition->id);
    json_put(arena, answer, "step",
             start ? view_step_hiding(arena, start, hidden_at_start(arena, definition)) : NULL);
    json_put(arena, answer, "filings", filings);
    json_put_bool(arena, answer, "makesTitle", definition->process->title_pattern);
    json_put_bool(arena, answer, "makesNumber", definition->process->number_pattern);
    json_put(arena, answer, "choices", view_choices(arena, definition->process, NULL));
    return answer;
}

Json *processes_predict(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    Command start;
    if (!read_start(work, input, &start, error)) {
        return NULL;
    }
    StoredInstance *unsaved = open_unsaved(work, error);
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

Json *processes_compute(Work *work, const Json *input, Error *error) {
    Original original;
    const Definition *definition = find_to_fill_in(work, input, &original, error);
    const StoredInstance *unsaved = definition ? open_unsaved(work, error) : NULL;
    if (!unsaved) {
        return NULL;
    }
    Filling filling = {.process = definition->process,
                       .step = definition->process->scope.start,
                       .hidden = hidden_at_start(work->arena, definition),
                       .variables = json_get(input, "variables"),
                       .user = original.initiator,
                       .department = original.department,
                       .amends = original.amends,
                       .language = work->language};
    return view_filled_form(work->arena, &unsaved->world, &filling, error);
}

Json *forms_compute(Work *work, const Json *input, Error *error) {
    const StoredInstance *unsaved = open_unsaved(work, error);
    const char *applicant = json_get_string(input, "applicant");
    Filling filling = {.variables = json_get(input, "variables"),
                       .user = applicant ? applicant : work->caller.user,
                       .language = work->language};
    return unsaved ? view_tried_form(work->arena, &unsaved->world, json_get(input, "form"),
                                     &filling, error)
                   : NULL;
}

static bool check_takes_part(Work *work, const Definition *definition, Error *error) {
    Sql *sql = visibility_of_definition(work->arena, &work->caller, definition->id);
    const Result *found = work_read(work, sql, error);
    return found && (found->rows.count || error_raise(error, &DEFINITION_NOT_VISIBLE, NULL));
}

const Definition *processes_read_diagram(Work *work, const char *id, Stream *xml, Error *error) {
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
                    access_stewardship(&work->caller, definition->process->key, STANDING_READER) ||
                    check_takes_part(work, definition, error)) &&
                   content_open(work, row_integer(result_row(file), "translated"), xml, error)
               ? definition
               : NULL;
}
