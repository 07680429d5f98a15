/* What a person does with a task. */
#include "engine/api/command/handlers.h"
#include "engine/definition/form/form.h"
#include "engine/runtime/approval/holders.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/behaviour/gather.h"
#include "engine/runtime/reject/reject.h"

static const ErrorType ALREADY_SIGNER = {
    "already_signer",
    ERROR_REFUSED,
    {"{user} already has a say at “{step}” in this round.", "{user} 已是“{step}”本轮的审批人。"},
    {"Pick somebody else.", "请选择其他人。"}};

static const ErrorType NOT_REMOVABLE = {
    "signer_not_removable",
    ERROR_REFUSED,
    {"{user} cannot be removed from “{step}”.", "不能把 {user} 从“{step}”中减签。"},
    {"You can remove those whom you added, and an administrator any signer, until they have acted.",
     "您可以减去自己加签的人，管理员可以减去任何会签人，但仅限其尚未处理时。"}};

static const ErrorType NEEDS_A_CHOICE = {
    "batch_needs_decision",
    ERROR_REFUSED,
    {"“{step}” has choices of its own, so it cannot be approved with others.",
     "“{step}”需要选择处理结果，不能批量同意。"},
    {"Open the task and choose one.", "请打开该任务后选择。"}};

static const ErrorType OWN_REQUEST = {
    "batch_own_request",
    ERROR_REFUSED,
    {"“{step}” is the initiator's own step, so it is not approved with others.",
     "“{step}”是发起人自己的节点，不能批量同意。"},
    {"Open the task, amend what is needed, and submit it.", "请打开该任务，按需修改后再提交。"}};

/* Also a person who may act on anybody's task. A program only reports what others have decided. */
static void check_may_vote(Run *run, Subject subject) {
    const Actor *actor = &run->command->actor;
    if (!actor_has(actor, POWER_ACT_ON_ANY_TASK)) {
        check_may_take(run, subject.step, subject.task, actor->user);
    } else if (!actor_has(actor, POWER_REPORT_DECISIONS) && !task_is_for(subject.task, actor)) {
        check_is_not_barred(run, subject.step, actor->user);
    }
}

/* A candidate who acts need not claim first. A program does not become the task's approver. */
static void sign(Run *run, Task *task) {
    if (!task->assignee && !actor_has(&run->command->actor, POWER_ACT_ON_ANY_TASK)) {
        task->assignee = run->command->actor.user;
    }
    task->comment = run->command->comment;
}

static void set_variables(Run *run, Subject subject, bool is_complete) {
    signer_lends_variables(run, subject.step, subject.task);
    record_write(run, subject.step, input_write(run, subject.step, is_complete));
    signer_takes_variables(run, subject.step, subject.task);
    variables_put(run, &subject.task->locals, run->command->approve.local_variables);
}

/* With no choice given, the gateway would follow whatever was chosen last, perhaps a "no". */
static void check_may_batch(Run *run, Subject subject) {
    check_is_switched_on(run, subject, ACTION_BATCH);
    const Node *step = subject.step->node;
    if (!run_failed(run) && subject.step->visit->is_initiators) {
        run_fail(run, &OWN_REQUEST, PARAMS("step", node_label(step)));
    }
    if (!run_failed(run) && step->kind == NODE_USER_TASK && step_drawn_decision(run->arena, step)) {
        run_fail(run, &NEEDS_A_CHOICE, PARAMS("step", node_label(step)));
    }
}

void command_approve(Run *run, Subject subject) {
    check_may_vote(run, subject);
    if (run->command->approve.is_batch) {
        check_may_batch(run, subject);
    }
    set_variables(run, subject, true);
    if (subject.step->visit->is_initiators) {
        input_choose_people(run, run->command->approve.chosen_people);
    }
    sign(run, subject.task);
    if (!run_failed(run)) {
        vote_cast(run, subject.step, subject.task, DECISION_APPROVED, NULL);
    }
}

void command_reject(Run *run, Subject subject) {
    check_may_vote(run, subject);
    if (run_failed(run)) {
        return;
    }
    sign(run, subject.task);
    reject_task(run, subject.step, subject.task);
}

void command_refuse(Run *run, Subject subject) {
    sign(run, subject.task);
    task_close(run, subject.task, DECISION_REFUSED, (Cause){0});
    instance_refuse(run, subject.step);
}

void command_take_back(Run *run, Subject subject) {
    take_back_approval(run, subject.task);
}

static bool check_is_not_holder(Run *run, Subject subject, const char *user) {
    if (string_equals(user, task_holder(subject.task))) {
        run_fail(run, &ALREADY_SIGNER,
                 PARAMS("user", user, "step", node_label(subject.step->node)));
    }
    return !run_failed(run);
}

static bool check_may_be_added(Run *run, Subject subject, const char *user) {
    if (holds_other_seat(run, subject.step, subject.task, user)) {
        run_fail(run, &ALREADY_SIGNER,
                 PARAMS("user", user, "step", node_label(subject.step->node)));
    }
    return check_is_not_holder(run, subject, user) && check_is_not_barred(run, subject.step, user);
}

/* For one who acts on an offered task and then keeps a part in it. */
static void take_unclaimed(Run *run, Subject subject) {
    const Actor *actor = &run->command->actor;
    if (!subject.task->assignee && !actor_has(actor, POWER_ACT_ON_ANY_TASK) &&
        check_may_take(run, subject.step, subject.task, actor->user)) {
        subject.task->assignee = actor->user;
    }
}

static bool may_give(Run *run, Subject subject, const char *user) {
    if (run->command->hand_over.accepts_second_seat &&
        holds_other_seat(run, subject.step, subject.task, user)) {
        json_put_bool(run->arena, run_details(run), "secondSeat", true);
    }
    return check_may_be_given(run, subject.step, subject.task, user);
}

void command_claim(Run *run, Subject subject) {
    const Command *command = run->command;
    bool names_other = actor_has(&command->actor, POWER_ACT_ON_ANY_TASK) && command->people.count;
    const char *user = names_other ? list_first(command->people) : command->actor.user;
    if (check_may_take(run, subject.step, subject.task, user)) {
        subject.task->claimed_at_ms = run->world->now_ms;
        task_assign(run, subject.task, user, "claimed");
    }
}

void command_release(Run *run, Subject subject) {
    subject.task->claimed_at_ms = 0;
    task_assign(run, subject.task, NULL, "released");
}

/* The one of the two who stays keeps their part: the owner decides, and the delegate advises. */
static void hand_over_delegation(Run *run, Task *task, const char *leaver, const char *heir) {
    const char *owner = string_equals(task->owner, leaver) ? heir : task->owner;
    const char *delegate = string_equals(task->assignee, leaver) ? heir : task->assignee;
    Round *round = string_equals(task->owner, leaver) ? run_round(run, task->round) : NULL;
    if (round) {
        round_replace(run, round, task->seat, leaver, heir, "reassigned");
    }
    task->owner = owner;
    task->is_delegated = !string_equals(owner, delegate);
    task_assign(run, task, delegate, "reassigned");
}

void command_reassign(Run *run, Subject subject) {
    const char *user = input_person(run);
    Task *task = subject.task;
    const char *leaver = task->is_delegated ? run->command->hand_over.leaver : NULL;
    bool only_advises = leaver && !string_equals(leaver, task->owner);
    if (!user || !(only_advises || may_give(run, subject, user))) {
        return;
    }
    if (leaver) {
        hand_over_delegation(run, task, leaver, user);
    } else {
        task_hand_over(run, task, user, "reassigned");
    }
}

void command_transfer(Run *run, Subject subject) {
    const char *user = input_person(run);
    sign(run, subject.task);
    subject.task->comment = NULL;
    if (user && check_is_not_holder(run, subject, user) && may_give(run, subject, user)) {
        task_hand_over(run, subject.task, user, "transferred");
    }
}

void command_delegate(Run *run, Subject subject) {
    Task *task = subject.task;
    const char *user = input_person(run);
    take_unclaimed(run, subject);
    task->owner = task_holder(task);
    if (user && check_is_not_holder(run, subject, user)) {
        task->is_delegated = true;
        task_assign(run, task, user, "delegated");
    }
}

void command_resolve(Run *run, Subject subject) {
    set_variables(run, subject, false);
    subject.task->is_delegated = false;
    task_assign(run, subject.task, subject.task->owner, "resolved");
}

void command_add_signer(Run *run, Subject subject) {
    List people = input_people(run);
    take_unclaimed(run, subject);
    if (!group_size_is_allowed(run, subject.step->node, people.count)) {
        return;
    }
    LIST_EACH (const char, user, people) {
        if (!check_may_be_added(run, subject, user)) {
            return;
        }
    }
    json_put_string(run->arena, run_details(run), "position",
                    signer_position_name(run->command->position));
    signers_add(run, subject.step, subject.task, people, run->command->position);
}

void command_remove_signer(Run *run, Subject subject) {
    const Command *command = run->command;
    const char *user = list_first(command->people);
    json_put_strings(run->arena, run_details(run), "people", command->people);
    if (!user || !signers_remove(run, subject.step, subject.task, user,
                                 actor_has(&command->actor, POWER_MEND))) {
        run_fail(run, &NOT_REMOVABLE, PARAMS("user", user, "step", node_label(subject.step->node)));
    }
}
