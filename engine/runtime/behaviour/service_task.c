/* A service task never runs code here: it waits for a job, which a worker or an endpoint does. */
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/run/record.h"
#include "engine/runtime/run/step_variables.h"

static const ErrorType TOPIC_MISSING = {
    "topic_missing",
    ERROR_REFUSED,
    {"“{step}” names no topic and no endpoint.", "“{step}”没有指定主题或端点。"},
    {"Check the variable that its topic comes from.", "请检查提供主题的变量。"}};

void service_task_start(Run *run, Execution *execution) {
    const Node *node = execution->node;
    const Service *service = &node->service;
    if (!service->topic && !service->endpoint && node->trigger.kind != TRIGGER_NONE) {
        throw_event_start(run, execution);
        return;
    }
    const char *name = service->endpoint ? service->endpoint
                                         : evaluate_text(run, site_of(execution), service->topic);
    if (!name) {
        run_fail(run, &TOPIC_MISSING, PARAMS("step", node_label(node)));
        return;
    }
    /* From the commit on, the call may be under way. */
    visit_hold_barrier(run, execution);
    wait_add(run, execution,
             (Wait){.kind = service->endpoint ? WAIT_ENDPOINT : WAIT_WORKER,
                    .name = name,
                    .attempts = service->attempts});
}

/* A mistake inside an object gives it a null, which must not be sent as if it were meant. */
static Json *shape_body(Run *run, Site site) {
    FeelResult result = {0};
    Error error = {.arena = run->arena};
    bool has_run = feel_evaluate(run->arena, site.node->service.body, site_bindings(run, site),
                                 &result, &error);
    if ((!has_run || result.mistake) && !run_failed(run)) {
        error_copy(run->error, has_run ? result.mistake : &error);
    }
    return json_copy(run->arena, value_to_json(run->arena, result.value));
}

Json *service_task_input(Run *run, Execution *execution) {
    if (execution->node->service.body) {
        return shape_body(run, site_of(execution));
    }
    List inputs = execution->node->inputs;
    return inputs.count ? variables_map(run, site_of(execution), inputs)
                        : variables_as_object(run, execution);
}

void service_task_complete(Run *run, Execution *execution, const Json *result) {
    List outputs = execution->node->outputs;
    Site with_result = {execution, execution->node, result};
    step_receive(run, execution, outputs.count ? variables_map(run, with_result, outputs) : result,
                 false);
    node_leave(run, execution, VISIT_PASSED);
}
