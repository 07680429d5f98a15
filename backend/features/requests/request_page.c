#include "backend/features/requests/request_page.h"

#include "backend/features/requests/history.h"
#include "engine/api/view/form_view.h"
#include "engine/api/view/progress_view.h"
#include "engine/api/view/step_view.h"
#include "engine/api/view/view.h"
#include "engine/runtime/reject/reject.h"

enum {
    /* Taking back an older approval would need nobody to have acted since, in that many branches.
     */
    APPROVALS_TRIED_MAX = 10
};

/* A called instance that has ended is no longer in the document. */
static const Row *ended_call(const Reading *reading, Error *error) {
    Sql *sql = sql_of(reading->arena,
                      "SELECT definition_id, final_view, final_document FROM hi_process"
                      " WHERE instance_id = %ld AND number = %d",
                      reading->stored->id, reading->number);
    const Result *result = stored_instance_query(reading->stored, sql, error);
    return result ? result_row(result) : NULL;
}

static Json *read_whole(const Reading *reading, Error *error) {
    StoredInstance *stored = reading->stored;
    const Execution *process = instance_find_execution(stored->instance, reading->number);
    List open_tasks = {0};
    if (process) {
        return stored_instance_open_tasks(stored, &open_tasks, error)
                   ? view_instance(reading->arena, &stored->world, stored->instance, process,
                                   open_tasks, reading->sight, error)
                   : NULL;
    }
    const Row *call = ended_call(reading, error);
    if (!call) {
        return NULL;
    }
    Arena *arena = reading->arena;
    const Instance *alone = instance_from_document(arena, row_json(arena, call, "final_document"),
                                                   &stored->world.catalog, error);
    Json *variables = alone ? view_variables(arena, &stored->world, alone->root, error) : NULL;
    if (!variables) {
        return NULL;
    }
    Json *view = row_json(arena, call, "final_view");
    json_set(arena, view, "variables", variables);
    redact_instance(reading->sight, view);
    return view;
}

static const Process *model_of(const Reading *reading, Error *error) {
    const Execution *process = instance_find_execution(reading->stored->instance, reading->number);
    if (process) {
        return process->definition->process;
    }
    const Row *call = ended_call(reading, error);
    const Catalog *catalog = &reading->stored->world.catalog;
    const Definition *definition =
        call ? catalog->by_id(catalog->context, row_text(call, "definition_id"), error) : NULL;
    return definition ? definition->process : NULL;
}

static Json *actions_on(const Reading *reading, Number task) {
    StoredInstance *stored = reading->stored;
    Actor actor = stored_actor(stored, &reading->work->caller);
    return view_actions(reading->arena, &stored->world, stored->instance, task, &actor);
}

static bool put_handlers(const Reading *reading, Json *page, const char *key, CommandKind kind,
                         const Task *approval, Error *error) {
    StoredInstance *stored = reading->stored;
    Json *names = view_handlers(reading->arena, &stored->world, stored->instance, kind, approval,
                                reading->sight, error);
    return names && json_put(reading->arena, page, key, names);
}

static bool put_actions(const Reading *reading, bool may_act, Json *page, Error *error) {
    Arena *arena = reading->arena;
    const Json *actions =
        json_put(arena, page, "actions", may_act ? actions_on(reading, 0) : json_new_array(arena));
    bool may_recall = strings_contain(json_strings(arena, actions), command_action(COMMAND_RECALL));
    return put_handlers(reading, page, "undoes", COMMAND_CANCEL, NULL, error) &&
           (!may_recall ||
            put_handlers(reading, page, "recallUndoes", COMMAND_RECALL, NULL, error));
}

static bool put_take_backs(const Reading *reading, Json *page, Error *error) {
    Arena *arena = reading->arena;
    const Sql *mine =
        sql_of(arena, "decided_by = %s AND decision = 'approved' ORDER BY number DESC LIMIT %d",
               reading->work->caller.user, APPROVALS_TRIED_MAX);
    List approvals = {0};
    if (!history_tasks(reading, mine, &approvals, error)) {
        return false;
    }
    List ids = {0};
    const Task *newest = NULL;
    LIST_EACH (const Task, task, approvals) {
        if (json_first(actions_on(reading, task->number))) {
            newest = newest ? newest : task;
            list_append(arena, &ids,
                        instance_id_of(arena, reading->stored->instance, task->number));
        }
    }
    json_put_strings(arena, page, "takeBack", ids);
    return !newest ||
           put_handlers(reading, page, "takeBackUndoes", COMMAND_TAKE_BACK, newest, error);
}

/* The operation is that of the last voter, who may have said yes. */
static bool put_failed_vote(const Reading *reading, const Task *last_vote, Json *returned,
                            Error *error) {
    Arena *arena = reading->arena;
    List votes = {0};
    if (!reading->stored->world.records.round_tasks(reading->stored, last_vote->round, &votes,
                                                    error)) {
        return false;
    }
    json_set(arena, returned, "action", json_new_string(arena, "failed-vote"));
    json_set(arena, returned, "by", NULL);
    json_set(arena, returned, "comment", NULL);
    json_put(arena, returned, "against", votes_against(arena, votes, last_vote->round));
    return true;
}

static bool put_source(const Reading *reading, const Task *task, Json *returned, Error *error) {
    const Task *seen = task ? task_as_seen(reading->arena, reading->sight, task) : NULL;
    json_put_string(reading->arena, returned, "activityId", seen ? seen->activity_id : NULL);
    json_put_string(reading->arena, returned, "name", seen ? seen->name : NULL);
    const Node *step = task ? stored_instance_step(reading->stored, task, error) : NULL;
    if (step && node_is_countersign(step) && step->reject.on_reject == ON_REJECT_VOTE) {
        return put_failed_vote(reading, task, returned, error);
    }
    return !task || step;
}

/* The newest open step that something returned to. */
static const Execution *returned_step(const Reading *reading) {
    const Execution *newest = NULL;
    LIST_EACH (const Execution, execution,
               execution_subtree(reading->arena, reading->stored->instance->root)) {
        if (execution->is_returned && execution->visit &&
            sight_shows(reading->sight, execution->visit->process) &&
            (!newest || execution->visit->round > newest->visit->round)) {
            newest = execution;
        }
    }
    return newest;
}

static bool put_returned(const Reading *reading, Json *page, Error *error) {
    Arena *arena = reading->arena;
    StoredInstance *stored = reading->stored;
    const Execution *step = returned_step(reading);
    Round *round = NULL;
    if (step && !stored->world.records.round(stored, step->visit->round, &round, error)) {
        return false;
    }
    if (!round) {
        return json_put(arena, page, "returned", NULL);
    }
    const Task *source =
        round->source_task ? stored_instance_task(stored, round->source_task, error) : NULL;
    if (round->source_task && !source) {
        return false;
    }
    /* A take-back at that step opens a later round than the reject did. */
    int seq = source ? source->ended_in : round->opened_in;
    const Json *found = history_operations(reading, 0, sql_of(arena, "seq = %d", seq), error);
    const Json *operation = json_first(found);
    Json *returned = json_put(arena, page, "returned", operation ? json_new_object(arena) : NULL);
    if (!operation) {
        return found;
    }
    json_put_copy(arena, returned, "by", json_get(operation, "actor"));
    json_put_copy(arena, returned, "at", json_get(operation, "at"));
    json_put_copy(arena, returned, "action", json_get(operation, "action"));
    json_put_copy(arena, returned, "comment", json_get(operation, "comment"));
    return put_source(reading, source, returned, error);
}

/* The form in which the request was made: the start event's, or else that of the first task. */
static const Node *opening_step(const Process *process, const Execution *running) {
    const Node *start = running
                            ? process_find_node(process, running->process_state->start_activity_id)
                            : process->scope.start;
    const Flow *flow = start ? list_first(start->outgoing) : NULL;
    return flow && !start->fields.form && flow->target->fields.form ? flow->target : start;
}

static bool put_states(const Reading *reading, const Process *process, const Node *step, Json *page,
                       Error *error) {
    const Json *whole = process->record ? read_whole(reading, error) : NULL;
    Filling filling = {.process = process,
                       .step = step,
                       .hidden = sight_hidden(reading->sight, reading->number),
                       .shown = json_get(whole, "variables"),
                       .instance = reading->stored->instance,
                       .user = reading->work->caller.user};
    json_put(reading->arena, page, "states",
             view_form_states(reading->arena, &reading->stored->world, &filling));
    return whole || !process->record;
}

/* The name of the one that they were in when they submitted. */
static const char *applicants_department(const StoredInstance *stored) {
    const Directory *directory = &stored->world.directory;
    const char *id = json_get_string(stored->instance->applicant, "department");
    const Department *department = id ? directory->department(directory->context, id) : NULL;
    return department ? department->name : NULL;
}

/* The steps at which a job has failed for good. A call's is named by no id. */
static bool put_dead_jobs(const Reading *reading, Json *page, Error *error) {
    Sql *sql = sql_of(reading->arena,
                      "SELECT DISTINCT IF(process = %d, activity_id, '') AS step FROM ru_wait"
                      " WHERE instance_id = %ld AND is_dead AND %d IN (%d, process)",
                      reading->number, reading->stored->id, reading->number, ROOT_EXECUTION);
    const Result *dead = stored_instance_query(reading->stored, sql, error);
    if (dead) {
        json_put_strings(reading->arena, page, "deadJobsAt",
                         result_column(reading->arena, dead, "step"));
    }
    return dead;
}

static Json *read_overview(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    const Process *process = model_of(reading, error);
    if (!process) {
        return NULL;
    }
    const Node *step =
        opening_step(process, instance_find_execution(reading->stored->instance, reading->number));
    Json *page = json_new_object(arena);
    json_put(arena, page, "step",
             step ? view_request(arena, step, sight_hidden(reading->sight, reading->number))
                  : NULL);
    json_put_string(arena, page, "rootId", reading->stored->instance->id);
    json_put_string(arena, page, "department", applicants_department(reading->stored));
    bool may_act = access_check_contribution(reading->stored, &reading->work->caller, error);
    if (!may_act && error->type != &ONLY_READING) {
        return NULL;
    }
    error->type = NULL;
    may_act &= reading->number == ROOT_EXECUTION;
    return put_actions(reading, may_act, page, error) &&
                   put_states(reading, process, step, page, error) &&
                   put_take_backs(reading, page, error) && put_returned(reading, page, error) &&
                   put_dead_jobs(reading, page, error)
               ? page
               : NULL;
}

static Json *read_activities(const Reading *reading, Error *error) {
    const Process *process = model_of(reading, error);
    return process ? page_of(reading->arena, view_activities(reading->arena, process), NULL) : NULL;
}

/* A step that was skipped has no effect either, so the trail must say that its handler has run. */
static Json *read_undone(const Reading *reading, const Json *passed, Error *error) {
    Arena *arena = reading->arena;
    const Process *model = model_of(reading, error);
    if (!model) {
        return NULL;
    }
    List idle = view_without_effect(arena, reading->stored->instance, model, reading->number);
    List steps =
        strings_without(arena, idle, strings_without(arena, idle, json_strings(arena, passed)));
    const Json *operations =
        steps.count ? history_operations(
                          reading, 0, sql_of(arena, "LOCATE(%s, record)", "\"compensated\""), error)
                    : json_new_array(arena);
    List undone = {0};
    JSON_EACH (operation, operations) {
        JSON_EACH (step, json_get(json_get(operation, "details"), "compensated")) {
            if (strings_contain(steps, json_get_string(step, "activityId"))) {
                strings_add_once(arena, &undone, json_get_string(step, "activityId"));
            }
        }
    }
    return operations ? json_new_strings(arena, undone) : NULL;
}

static Json *read_progress(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    StoredInstance *stored = reading->stored;
    Json *passed = view_passed(arena, &stored->world, stored->instance, reading->number, error);
    Json *undone = passed ? read_undone(reading, passed, error) : NULL;
    if (!undone) {
        return NULL;
    }
    Json *ahead = NULL;
    if (reading->number == ROOT_EXECUTION && !instance_has_ended(stored->instance)) {
        ahead = view_route_ahead(arena, &stored->world, stored->instance, reading->sight,
                                 reading->work->language, error);
        if (!ahead) {
            return NULL;
        }
    }
    Json *progress = json_new_object(arena);
    json_put(arena, progress, "passed", passed);
    json_put(arena, progress, "undone", undone);
    json_put(arena, progress, "ahead", ahead);
    return progress;
}

Json *request_fetch(Work *work, const Json *input, Error *error) {
    return read_instance(work, input, read_whole, error);
}

Json *request_overview(Work *work, const Json *input, Error *error) {
    return read_instance(work, input, read_overview, error);
}

Json *request_progress(Work *work, const Json *input, Error *error) {
    return read_instance(work, input, read_progress, error);
}

Json *request_activities(Work *work, const Json *input, Error *error) {
    return read_instance(work, input, read_activities, error);
}
