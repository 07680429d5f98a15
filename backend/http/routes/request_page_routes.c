/* What the page of a request needs beyond the Instance itself. */
#include "backend/features/requests/history.h"
#include "backend/http/route.h"
#include "backend/store/store.h"
#include "engine/api/view/progress_view.h"
#include "engine/api/view/step_view.h"
#include "engine/api/view/view.h"
#include "engine/runtime/reject/reject.h"

enum {
    /* Taking back an older approval would need nobody to have acted since, in that many branches.
     */
    APPROVALS_TRIED_MAX = 10
};

static const Process *model_of(const Reading *reading, Error *error) {
    const Execution *process = instance_find_execution(reading->stored->instance, reading->number);
    if (process) {
        return process->definition->process;
    }
    Sql *sql =
        sql_of(reading->arena,
               "SELECT definition_id FROM hi_process WHERE instance_id = %ld AND number = %d",
               reading->stored->id, reading->number);
    const Result *result = stored_instance_query(reading->stored, sql, error);
    const Catalog *catalog = &reading->stored->world.catalog;
    const Definition *definition =
        result ? catalog->by_id(catalog->context, row_text(result_row(result), 0), error) : NULL;
    return definition ? definition->process : NULL;
}

static Json *actions_on(const Reading *reading, Number task) {
    StoredInstance *stored = reading->stored;
    Actor actor = access_actor(&reading->request->caller);
    return view_actions(reading->arena, &stored->world, stored->instance, task, &actor);
}

static bool put_take_backs(const Reading *reading, Json *page, Error *error) {
    Arena *arena = reading->arena;
    Sql *sql =
        sql_of(arena,
               "SELECT number FROM hi_task FORCE INDEX (PRIMARY) WHERE instance_id = %ld"
               " AND decided_by = %s AND decision = 'approved' ORDER BY number DESC LIMIT %d",
               reading->stored->id, reading->request->caller.user, APPROVALS_TRIED_MAX);
    const Result *approvals = stored_instance_query(reading->stored, sql, error);
    if (!approvals) {
        return false;
    }
    List ids = {0};
    LIST_EACH (const Row, row, approvals->rows) {
        Number task = (Number)row_integer(row, 0);
        if (json_first(actions_on(reading, task))) {
            list_append(arena, &ids, instance_id_of(arena, reading->stored->instance, task));
        }
    }
    json_put_strings(arena, page, "takeBack", ids);
    return true;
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
    const Task *source = NULL;
    if (round && round->source_task) {
        source = stored_instance_task(stored, round->source_task, error);
        if (!source) {
            return false;
        }
    }
    /* A take-back at that step opens a later round than the reject did. */
    List operations = {0};
    if (round && !history_operations(reading, (source ? source->ended_in : round->opened_in) - 1, 1,
                                     &operations, error)) {
        return false;
    }
    const Json *operation = list_first(operations);
    Json *returned = json_put(arena, page, "returned", operation ? json_new_object(arena) : NULL);
    if (!round || !operation) {
        return true;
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

static bool reply_request_page(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    const Process *process = model_of(reading, error);
    if (!process) {
        return false;
    }
    const Node *step =
        opening_step(process, instance_find_execution(reading->stored->instance, reading->number));
    Json *page = json_new_object(arena);
    json_put(arena, page, "step",
             step ? view_step_hiding(arena, step, sight_hidden(reading->sight, reading->number))
                  : NULL);
    json_put_string(arena, page, "rootId", reading->stored->instance->id);
    bool may_act = access_check_contribution(reading->stored, &reading->request->caller, error);
    if (!may_act && error->type != &ONLY_READING) {
        return false;
    }
    error->type = NULL;
    may_act &= reading->number == ROOT_EXECUTION;
    json_put(arena, page, "actions", may_act ? actions_on(reading, 0) : json_new_array(arena));
    return put_take_backs(reading, page, error) && put_returned(reading, page, error) &&
           reply_json(reading->request, 200, page);
}

static bool reply_activities(const Reading *reading, Error *error) {
    const Process *process = model_of(reading, error);
    return process && reply_page(reading->request, view_activities(reading->arena, process), NULL);
}

static bool reply_progress(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    StoredInstance *stored = reading->stored;
    Json *passed = view_passed(arena, &stored->world, stored->instance, reading->number, error);
    if (!passed) {
        return false;
    }
    Json *ahead = NULL;
    if (reading->number == ROOT_EXECUTION && !instance_has_ended(stored->instance)) {
        ahead = view_route_ahead(arena, &stored->world, stored->instance, reading->sight,
                                 reading->request->language, error);
        if (!ahead) {
            return false;
        }
    }
    Json *progress = json_new_object(arena);
    json_put(arena, progress, "passed", passed);
    json_put(arena, progress, "ahead", ahead);
    return reply_json(reading->request, 200, progress);
}

static bool fetch_progress(Request *request, Error *error) {
    return read_instance(request, reply_progress, error);
}

static bool fetch_page(Request *request, Error *error) {
    return read_instance(request, reply_request_page, error);
}

static bool list_activities(Request *request, Error *error) {
    return read_instance(request, reply_activities, error);
}

static const Route ROUTES[] = {
    {"GET", "/instances/{id}/page", ACCESS_SIGNED_IN, fetch_page,
     .summary = "A request's form, what I may do, and who returned it", .reply = "InstancePage"},
    {"GET", "/instances/{id}/progress", ACCESS_SIGNED_IN, fetch_progress,
     .summary = "The nodes that a request has passed, and the steps that are expected to follow",
     .reply = "Progress"},
    {"GET", "/instances/{id}/activities", ACCESS_SIGNED_IN, list_activities,
     .summary = "The nodes of a request's model", .reply = "{items: [Activity], next?}"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"InstancePage", "{step?: Step, rootId, actions: [string], takeBack: [string],"
                     " returned?: {by?, at: time, action, comment?, activityId?, name?,"
                     " against?: [VoteAgainst]}}"},
    {"Progress", "{passed: [string], ahead?: PredictedRoute}"},
    {"Activity", "{id, name?, type, byInitiator?: boolean}"},
    {0},
};

const RouteTable request_page_routes = {
    .prefix = API_PREFIX, .tag = "Requests", .routes = ROUTES, .shapes = SHAPES};
