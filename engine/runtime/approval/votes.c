/* Counting what people decide, and finishing the step once that is enough. */
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/behaviour/gather.h"
#include "engine/runtime/control/controls.h"

static SignerRejectPolicy reject_policy(const Execution *step) {
    return node_is_countersign(step->node) ? step->node->reject.on_reject : ON_REJECT_GROUP;
}

RejectMode step_reject_mode(const Execution *step) {
    if (reject_policy(step) == ON_REJECT_VOTE) {
        return MODE_VOTE;
    }
    bool leaves_half = step->tally.instances - 1 >= (step->tally.snapshot + 1) / 2;
    return reject_policy(step) == ON_REJECT_WITHDRAW && leaves_half ? MODE_WITHDRAW : MODE_RETURN;
}

static void count_approval(Run *run, Execution *step, Task *task) {
    step->tally.approved++;
    if (task->decision == DECISION_SKIPPED) {
        return;
    }
    if (!task->added_to || node_is_countersign(step->node)) {
        step->visit->finished_by = task->assignee;
    }
    if (node_is_countersign(step->node) && task->decision == DECISION_APPROVED) {
        gather_from_signer(run, step, task);
    }
    visit_hold_barrier(run, step);
    controls_note_approval(run, step, task);
    if (task->decision == DECISION_CARRIED) {
        step->tally.carried++;
    } else {
        step->tally.by_people++;
        repeats_remember(run, step, task);
        carry_remember(run, step, task);
    }
}

void vote_count(Run *run, Execution *step, Task *task, Decision decision, const char *reason) {
    Tally *tally = &step->tally;
    task_close(run, task, decision, (Cause){reason, NULL});
    tally->active--;
    if (decision == DECISION_REJECTED) {
        objection_note(run, step, task);
    }
    objection_settle(run, step, task);
    if (decision == DECISION_WITHDRAWN || decision == DECISION_CANCELLED) {
        tally->instances--;
        return;
    }
    tally->completed++;
    if (decision == DECISION_REJECTED) {
        tally->rejected++;
        tally->by_people += task->closed_by != NULL;
    } else {
        count_approval(run, step, task);
    }
    run_notify_listeners(run, step, step->node->listeners, "complete");
}

/* A countersign's conditions also see the variables of the signer who voted last. */
static bool holds_after(Run *run, Execution *step, const Task *latest,
                        const Expression *condition) {
    Json *locals = json_new_object(run->arena);
    LIST_EACH (Variable, variable, latest->locals) {
        json_put_copy(run->arena, locals, variable->name,
                      variable_value(run->world, variable, run->error));
    }
    return evaluate_condition(run, (Site){step, step->node, locals}, condition);
}

static bool is_decided(Run *run, Execution *step, const Task *latest) {
    const MultiInstance *group = step->node->multi_instance;
    if (step->tally.completed == step->tally.instances) {
        return true;
    }
    return group && group->completion_condition && step->tally.completed > 0 &&
           !objections_hold_step(run, step, latest) &&
           holds_after(run, step, latest, group->completion_condition);
}

static Decision passing_decision(const Tally *tally) {
    if (tally->by_people) {
        return DECISION_APPROVED;
    }
    return tally->carried ? DECISION_CARRIED : DECISION_SKIPPED;
}

bool step_finish_if_decided(Run *run, Execution *step, Task *latest) {
    if (!is_decided(run, step, latest)) {
        return false;
    }
    const Expression *pass_condition = step->node->reject.pass_condition;
    bool passes = reject_policy(step) != ON_REJECT_VOTE ||
                  (pass_condition ? holds_after(run, step, latest, pass_condition)
                                  : step->tally.rejected == 0);
    LIST_EACH (Task, task, run_tasks_of(run, step)) {
        task_close(run, task, DECISION_CANCELLED, (Cause){"completion-condition", NULL});
    }
    step->tally.active = 0;
    if (!passes) {
        list_append(run->arena, &run->failed_votes, latest);
        return true;
    }
    objections_drop(run, step, NULL);
    controls_note_passed(run, step);
    Decision decision = passing_decision(&step->tally);
    round_end(run, step->visit->round, decision);
    node_leave(run, step, decision == DECISION_SKIPPED ? VISIT_PASSED : VISIT_APPROVED);
    return true;
}

void vote_cast(Run *run, Execution *step, Task *task, Decision decision, const char *reason) {
    vote_count(run, step, task, decision, reason);
    if (!signers_update_chain(run, step, task) && !step_finish_if_decided(run, step, task) &&
        step->tally.active == 0) {
        seats_fill(run, step, NULL);
    }
}
