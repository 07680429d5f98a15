#include "engine/runtime/approval/holders.h"
#include "engine/runtime/control/controls.h"

static const ErrorType SELF_APPROVAL = {
    "self_approval",
    ERROR_REFUSED,
    {"{user} started this request, and so cannot decide “{step}”.",
     "{user} 是此申请的发起人，不能审批“{step}”。"},
    {"Somebody else has to. The process's designer can allow it for this step.",
     "请交由其他人审批。流程设计者可以在该节点允许发起人本人审批。"}};

static const ErrorType SECOND_SEAT = {
    "second_seat",
    ERROR_REFUSED,
    {"{user} already has a vote at “{step}” in this round, and would get a second one.",
     "{user} 已是“{step}”本轮的审批人，此操作会使其再多一票。"},
    {"Pick somebody else, or confirm it in a transfer or reassignment.",
     "请选择其他人，或在转办、改派时确认此操作。"}};

static bool is_for_initiator(const Node *node) {
    return node->kind == NODE_START_EVENT || node->assignment.is_initiator;
}

bool step_is_initiators_own(const Run *run, const Execution *step) {
    return run->instance->initiator && is_for_initiator(step->node) &&
           !node_is_countersign(step->node);
}

const char *step_barred_person(const Run *run, const Execution *step) {
    bool is_allowed = is_for_initiator(step->node) || step->node->assignment.on_self == ON_SELF_ASK;
    return is_allowed ? NULL : run->instance->initiator;
}

bool step_bars(const Run *run, const Execution *step, const char *user) {
    return step_barred_person(run, step) && instance_is_from(run->instance, user);
}

static bool is_submission(const Node *node) {
    LIST_EACH (const Flow, flow, node->incoming) {
        if (flow->source->kind == NODE_START_EVENT && !node->scope->owner) {
            return true;
        }
    }
    return node->kind == NODE_START_EVENT;
}

void panel_prefer_filer(Run *run, const Execution *step, Panel *panel) {
    const char *initiator = run->instance->initiator;
    const Person *filer = person_find(run, run->instance->filed_by);
    bool is_recalled_by_initiator =
        run->command->kind == COMMAND_RECALL && string_equals(run->command->actor.user, initiator);
    if (!filer || filer->has_left || !strings_contain(filer->files_for, initiator) ||
        is_recalled_by_initiator || !is_submission(step->node) || execution_process(step)->parent) {
        return;
    }
    LIST_EACH (Seat, seat, panel->seats) {
        seat->user = string_equals(seat->user, initiator) ? filer->id : seat->user;
    }
}

const char *task_holder(const Task *task) {
    return task->is_delegated ? task->owner : task->assignee;
}

static bool holds_other_task(List tasks, const Task *task, const char *user) {
    LIST_EACH (const Task, other, tasks) {
        if (other->number != task->number && other->decision != DECISION_CANCELLED &&
            string_equals(task_holder(other), user)) {
            return true;
        }
    }
    return false;
}

/* A seat does not say who claimed it, so it counts only until its turn has given it a task. */
bool holds_other_seat(Run *run, const Execution *step, const Task *task, const char *user) {
    const Round *round = step->tally.snapshot > 1 ? run_round(run, task->round) : NULL;
    int seat = 0;
    JSON_EACH (stored, round ? round->seats : NULL) {
        if (++seat > step->tally.seats && string_equals(round_seat(run, stored)->user, user)) {
            return true;
        }
    }
    return round && (holds_other_task(run_tasks_of(run, step), task, user) ||
                     holds_other_task(run_round_tasks(run, task->round), task, user));
}

bool check_is_not_barred(Run *run, const Execution *step, const char *user) {
    if (step_bars(run, step, user)) {
        run_fail(run, &SELF_APPROVAL, PARAMS("user", user, "step", node_label(step->node)));
    }
    return controls_check_person(run, step, user);
}

static bool check_has_one_seat(Run *run, const Execution *step, const Task *task,
                               const char *user) {
    if (user && holds_other_seat(run, step, task, user)) {
        run_fail(run, &SECOND_SEAT, PARAMS("user", user, "step", node_label(step->node)));
    }
    return !run_failed(run);
}

bool check_may_be_given(Run *run, const Execution *step, const Task *task, const char *user) {
    return string_equals(user, task_holder(task)) ||
           (check_is_not_barred(run, step, user) && (command_accepts_second_seat(run->command) ||
                                                     check_has_one_seat(run, step, task, user)));
}

/* An offer stands as it was made, whatever the step says by now. */
static bool was_offered_to(Run *run, const Task *task, const char *user) {
    const Person *person = person_find(run, user);
    List groups = person ? person->groups : (List){0};
    LIST_EACH (const char, group, groups) {
        if (strings_contain(task->candidate_groups, group)) {
            return true;
        }
    }
    return strings_contain(task->candidate_users, user);
}

bool check_may_take(Run *run, const Execution *step, const Task *task, const char *user) {
    if (!user || string_equals(user, task_holder(task))) {
        return !run_failed(run);
    }
    bool keeps_offer =
        step_bars(run, step, user) && !task->barred && was_offered_to(run, task, user);
    return (keeps_offer || check_is_not_barred(run, step, user)) &&
           (step->node->assignment.on_duplicate == ON_DUPLICATE_KEEP ||
            check_has_one_seat(run, step, task, user));
}
