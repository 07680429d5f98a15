/* A job that a worker or an endpoint has in hand may take effect although its step is cancelled.
 * So it is not cancelled but withdrawn: it stays, in an undoing, for its holder to answer. A timer
 * beside it says when to look whether that is still to be expected. */
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/run/step_variables.h"
#include "engine/runtime/run/variables.h"

static const int64_t CALL_REPEATED_WITHIN_MS = 60LL * 1000;
static const int64_t OVERDUE_ANSWER_WITHIN_MS = 7LL * 24 * 60 * 60 * 1000;

static int64_t lease_of(Run *run, Number job) {
    const Records *records = &run->world->records;
    int64_t until_ms = 0;
    if (records->job_lease && !run->is_prediction && !run_failed(run)) {
        records->job_lease(records->context, job, &until_ms, run->error);
    }
    return until_ms;
}

static void look_again_at(Run *run, Execution *undoing, int64_t at_ms) {
    wait_add(run, undoing, (Wait){.kind = WAIT_TIMER, .due_at_ms = at_ms});
}

static void withdraw(Run *run, Execution *step, Cause cause) {
    const Wait *job = list_first(step->waits);
    bool is_stored = job && job->number < run->changes->first_number;
    int64_t until_ms = is_stored ? lease_of(run, job->number) : 0;
    /* It takes over the step's number, which the job's row has. */
    Execution *undoing = until_ms ? undoing_add(run, effect_of(run, step), step->number) : NULL;
    if (!undoing) {
        return;
    }
    undoing->effect->job = job->number;
    undoing->waits = step->waits;
    step->waits = (List){0};
    list_append(run->arena, &run->changes->jobs_withdrawn, job);
    run_event(run, EVENT_JOB_WITHDRAWN, undoing, cause.reason);
    look_again_at(run, undoing, until_ms);
}

void jobs_withdraw(Run *run, List executions, Cause cause) {
    LIST_EACH (Execution, top, executions) {
        LIST_EACH (Execution, step, execution_subtree(run->arena, top)) {
            if (step->kind == EXECUTION_TOKEN && step->node->handler &&
                step->node->kind == NODE_SERVICE_TASK && !step->visit->is_in_handler) {
                withdraw(run, step, cause);
            }
        }
    }
}

/* The answer is for the handler alone, so the form's rules do not apply. */
static void take_answer(Run *run, Execution *undoing, const Json *answer) {
    const Node *step = undoing->node;
    undoing_load_data(run, undoing);
    Site with_answer = {undoing, step, answer};
    variables_put(run, &undoing->variables,
                  step->outputs.count ? variables_map(run, with_answer, step->outputs) : answer);
    variables_put(run, &undoing->variables, step_results(run, with_answer, undoing));
    effect_keep_data(run, undoing->effect, undoing);
    undoing->variables = (List){0};
    undoing->effect->is_overdue = false;
    wait_remove(run, undoing, list_first(undoing->waits), "completed");
    run_event(run, EVENT_ACTIVITY_COMPENSATE, undoing, "late-answer");
}

/* A call whose server has died is made again under its id, to learn what came of it. A worker's
 * job is given to nobody else, and the request does not wait for it beyond its lock. */
static void look_at_job(Run *run, Execution *undoing) {
    const Wait *job = list_first(undoing->waits);
    int64_t now_ms = run->world->now_ms;
    int64_t until_ms = lease_of(run, job->number);
    if (!until_ms || undoing->effect->is_overdue) {
        undoing_give_up(run, undoing, "no-answer");
    } else if (until_ms > now_ms) {
        look_again_at(run, undoing, until_ms);
    } else if (job->kind == WAIT_ENDPOINT) {
        look_again_at(run, undoing, now_ms + CALL_REPEATED_WITHIN_MS);
    } else {
        undoing->effect->is_overdue = true;
        undoing->effect->thrower = 0;
        look_again_at(run, undoing, now_ms + OVERDUE_ANSWER_WITHIN_MS);
        held_tokens_release(run);
    }
}

void withdrawn_job_hear(Run *run, Execution *undoing, const Wait *wait, const Json *answer) {
    if (wait->kind == WAIT_TIMER) {
        look_at_job(run, undoing);
    } else {
        take_answer(run, undoing, answer);
    }
}
