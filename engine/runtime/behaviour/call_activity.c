/* A called instance is a scope in its caller's document, with variables of its own. */
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/control/controls.h"
#include "engine/runtime/run/record.h"
#include "engine/runtime/run/step_variables.h"

static const ErrorType CALLED_PROCESS_MISSING = {
    "called_process_missing",
    ERROR_REFUSED,
    {"“{step}” calls the process “{key}”, which is not published.",
     "“{step}”调用的流程“{key}”尚未发布。"},
    {"Publish that process, then try again.", "请先发布该流程，然后重试。"}};

static const ErrorType CALLS_TOO_DEEP = {
    "calls_too_deep",
    ERROR_REFUSED,
    {"At “{step}”, calls and sub-processes are nested more than 128 deep.",
     "在“{step}”，调用和子流程的嵌套超过 128 层。"},
    {"A process probably calls itself without end.", "可能有流程在无休止地调用自身。"}};

static int depth_of(const Execution *execution) {
    int depth = 0;
    for (; execution; execution = execution->parent) {
        depth++;
    }
    return depth;
}

static const Definition *find_called(Run *run, Execution *call) {
    const char *step = node_label(call->node);
    const char *key = evaluate_text(run, site_of(call), call->node->call.process_key);
    if (depth_of(call) > EXECUTION_DEPTH_MAX) {
        run_fail(run, &CALLS_TOO_DEEP, PARAMS("step", step));
    }
    if (run_failed(run)) {
        return NULL;
    }
    const Catalog *catalog = &run->world->catalog;
    const Definition *definition = key ? catalog->latest(catalog->context, key, run->error) : NULL;
    if (!key || error_is(run->error, "definition_not_found")) {
        error_raise(run->error, &CALLED_PROCESS_MISSING, PARAMS("step", step, "key", key));
    }
    return definition;
}

static Json *passed_on(Run *run, Site from, bool passes_all, List mappings) {
    Json *variables =
        passes_all ? variables_as_object(run, from.execution) : json_new_object(run->arena);
    JSON_EACH (mapped, variables_map(run, from, mappings)) {
        json_set(run->arena, variables, mapped->string, json_share(run->arena, mapped));
    }
    return variables;
}

void call_activity_start(Run *run, Execution *execution) {
    const Node *node = execution->node;
    const Definition *definition = find_called(run, execution);
    if (!definition) {
        return;
    }
    const char *business_key = evaluate_text(run, site_of(execution), node->call.business_key);
    if (!business_key && node->call.inherits_business_key) {
        business_key = execution_process(execution)->process_state->business_key;
    }
    Execution *called = process_open(run, execution, definition);
    called->process_state->business_key = business_key;
    const Json *variables =
        passed_on(run, site_of(execution), node->call.inherits_variables, node->inputs);
    record_open(run, called, definition->process->scope.start,
                (Write){.variables = variables, .is_unchecked = true});
    scope_start_at(run, called, definition->process->scope.start);
}

void call_activity_return(Run *run, Execution *called) {
    Execution *call = called->parent;
    if (called->process_state->end_status == STATUS_COMPLETED) {
        controls_judge(run, called, NULL);
    }
    const Json *variables = passed_on(run, (Site){called, call->node, NULL},
                                      call->node->call.returns_variables, call->node->outputs);
    step_receive(run, call, variables, true);
    call->ended_paths = called->ended_paths;
    execution_remove(run, called, "completed");
    process_end(run, called, called->process_state->end_status);
    visit_hold_barrier(run, call);
    node_leave(run, call, VISIT_PASSED);
}
