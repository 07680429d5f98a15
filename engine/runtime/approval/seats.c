/* Turning a round's seats into tasks. */
#include "engine/runtime/approval/holders.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/run/step_variables.h"

enum {
    PRIORITY_USUAL = 50
};

/* A signer's element and index are the task's own, and are no change to the request. */
static List signer_variables(Run *run, const Json *object) {
    List variables = {0};
    JSON_EACH (member, object) {
        Variable *variable = ARENA_NEW(run->arena, Variable);
        *variable = (Variable){.name = member->string, .value = member};
        list_append(run->arena, &variables, variable);
    }
    return variables;
}

static void describe(Run *run, Site site, Task *task) {
    const Node *node = site.node;
    const char *name = evaluate_text(run, site, node->name_expression);
    task->name = name ? name : node->name;
    task->description = node->documentation;
    task->form_key = node->fields.form_key;
    task->category = evaluate_text(run, site, node->category);
    const char *priority = evaluate_text(run, site, node->priority);
    task->priority = priority ? (int)g_ascii_strtoll(priority, NULL, 10) : PRIORITY_USUAL;
    if (evaluate_text(run, site, node->due_date)) {
        task->due_at_ms = timer_due(run, site, TIMER_DATE, node->due_date, NULL);
    } else if (node->time_limit) {
        task->due_at_ms = time_limit_due(run, site);
    }
}

Task *task_new(Run *run, Execution *step, const Seat *seat, int seat_number) {
    bool is_signer = node_is_countersign(step->node);
    Site site = site_of(step);
    if (is_signer) {
        const Json *element =
            seat->element ? seat->element : json_new_string(run->arena, seat->user);
        site.extra = signer_variables_at(run, step, element, seat_number);
    }
    Task *task = ARENA_NEW(run->arena, Task);
    *task = (Task){.process = execution_process(step)->number,
                   .execution = step->number,
                   .seat = is_signer || seat_number > 1 ? seat_number : 0,
                   .definition_id = step->definition->id,
                   .activity_id = step->node->id,
                   .round = step->visit->round,
                   .round_no = step->round_no,
                   .assignee = seat->user,
                   .candidate_users = seat->candidate_users,
                   .candidate_groups = seat->candidate_groups,
                   .barred = seat->candidate_groups.count ? step_barred_person(run, step) : NULL,
                   .locals = signer_variables(run, site.extra),
                   .created_at_ms = run->world->now_ms};
    describe(run, site, task);
    return task;
}

static void task_add(Run *run, Execution *step, Task *task) {
    task->number = run_next_number(run);
    step->task = task->seat ? step->task : task->number;
    step->tally.active++;
    run_save_task(run, task);
}

void task_announce(Run *run, Execution *step, Task *task) {
    task_add(run, step, task);
    if (!task->paused_for) {
        run_task_event(run, EVENT_TASK_CREATED, task, NULL);
        run_notify_listeners(run, step, step->node->listeners, "create");
    }
}

/* The model's word that this seat is not to be asked, in any round. Only bf:onSelf="pass" leaves a
 * seat to somebody who is barred. */
static const char *exemption(Run *run, Execution *step, const Task *task) {
    if (step_bars(run, step, task->assignee)) {
        return "self";
    }
    bool is_skipped = !objection_awaits(run, step, task) && signer_is_skipped(run, step, task);
    return is_skipped ? "skipExpression" : NULL;
}

/* False if somebody has to be asked. A step that is entered again keeps one real task. */
static bool pass_unasked(Run *run, Execution *step, Task *task, const Reentry *reentry,
                         bool is_last_chance) {
    const char *reason = reentry && is_last_chance ? NULL : exemption(run, step, task);
    bool is_carried = false;
    if (!reason && !reentry && !objection_awaits(run, step, task)) {
        is_carried = carry_approval(run, step, task);
        /* An approval that no longer holds is not replaced by an automatic one. */
        bool may_skip = !is_carried && !step->is_returned && !task->asked_again_for;
        reason = may_skip ? automatic_pass_reason(run, step, task) : NULL;
    }
    if (!is_carried && !reason) {
        return false;
    }
    task_add(run, step, task);
    vote_count(run, step, task, is_carried ? DECISION_CARRIED : DECISION_SKIPPED, reason);
    return true;
}

const char *seat_holder_by_now(Run *run, const Execution *step, Round *round, const char *user,
                               int seat_number) {
    const char *present = seat_settle_later(run, step, round, user, seat_number);
    if (present && !string_equals(present, user)) {
        objection_follow_stand_in(run, step, user, present);
    }
    return present;
}

void seats_fill(Run *run, Execution *step, const Reentry *reentry) {
    Round *round = run_round(run, step->visit->round);
    bool is_later_turn = step->tally.seats > 0;
    const MultiInstance *group = step->node->multi_instance;
    List asked = {0};
    for (const Json *stored = round ? cJSON_GetArrayItem(round->seats, step->tally.seats) : NULL;
         stored && !run_failed(run); stored = stored->next) {
        if (asked.count && group && group->is_sequential) {
            break;
        }
        step->tally.seats++;
        if (json_is_null(stored)) {
            continue;
        }
        Seat *seat = round_seat(run, stored);
        if (is_later_turn) {
            seat->user = seat_holder_by_now(run, step, round, seat->user, step->tally.seats);
        }
        Task *task = task_new(run, step, seat, step->tally.seats);
        if (!pass_unasked(run, step, task, reentry, !asked.count && !stored->next)) {
            list_append(run->arena, &asked, task);
        } else if (!reentry && step_finish_if_decided(run, step, task)) {
            return;
        }
    }
    LIST_EACH (Task, task, asked) {
        objection_join_adder(run, step, task, asked);
        task_announce(run, step, task);
        objection_ask(run, step, task);
        signers_update_chain(run, step, task);
    }
    time_limit_start(run, step);
}
