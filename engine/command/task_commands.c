/* What a person does with a task. */
#include "engine/approval/approval.h"
#include "engine/behaviour/behaviour.h"
#include "engine/command/handlers.h"
#include "engine/form/form.h"
#include "engine/reject/reject.h"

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
     "你可以减去自己加签的人，管理员可以减去任何会签人，但仅限其尚未处理时。"}};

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

/* A candidate who acts need not claim first. A program does not become the task's approver. */
static void sign(Run *run, Task *task) {
    if (!task->assignee && !actor_has(&run->command->actor, POWER_ACT_ON_ANY_TASK)) {
        task->assignee = run->command->actor.user;
    }
    task->comment = run->command->comment;
}

static void set_variables(Run *run, Subject subject, bool is_complete) {
    variables_set(run, subject.step,
                  input_check(run, subject.step, subject.step->node, is_complete));
    variables_put(run, &subject.task->locals, run->command->local_variables);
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
    if (run->command->is_batch) {
        check_may_batch(run, subject);
    }
    set_variables(run, subject, true);
    if (subject.step->visit->is_initiators) {
        input_choose_people(run);
    }
    sign(run, subject.task);
    if (!run_failed(run)) {
        vote_cast(run, subject.step, subject.task, DECISION_APPROVED, NULL);
    }
}

void command_reject(Run *run, Subject subject) {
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

/* Nobody votes twice in one round. */
static bool has_no_say_yet(Run *run, Subject subject, const char *user) {
    const Round *round = run_round(run, subject.task->round);
    bool has_say = string_equals(user, subject.task->assignee) && !subject.task->is_delegated;
    int seat = 0;
    JSON_EACH (stored, round ? round->seats : NULL) {
        bool is_other_seat = ++seat != MAX(subject.task->seat, 1);
        has_say |= is_other_seat && string_equals(round_seat(run, stored)->user, user);
    }
    if (has_say) {
        run_fail(run, &ALREADY_SIGNER,
                 PARAMS("user", user, "step", node_label(subject.step->node)));
    }
    return !run_failed(run);
}

void command_claim(Run *run, Subject subject) {
    const Command *command = run->command;
    bool names_other = actor_has(&command->actor, POWER_ACT_ON_ANY_TASK) && command->people.count;
    subject.task->claimed_at_ms = run->world->now_ms;
    task_assign(run, subject.task, names_other ? list_first(command->people) : command->actor.user,
                "claimed");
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

/* An admin may give one person two seats, since a leaver's tasks have to go somewhere. */
void command_reassign(Run *run, Subject subject) {
    const char *user = input_person(run);
    Task *task = subject.task;
    const char *leaver = task->is_delegated ? list_first(run->command->from) : NULL;
    if (user && leaver) {
        hand_over_delegation(run, task, leaver, user);
    } else if (user) {
        task_hand_over(run, task, user, "reassigned");
    }
}

void command_transfer(Run *run, Subject subject) {
    const char *user = input_person(run);
    sign(run, subject.task);
    subject.task->comment = NULL;
    if (user && has_no_say_yet(run, subject, user)) {
        task_hand_over(run, subject.task, user, "transferred");
    }
}

void command_delegate(Run *run, Subject subject) {
    Task *task = subject.task;
    const char *user = input_person(run);
    sign(run, task);
    task->comment = NULL;
    task->owner = task->assignee;
    if (user && string_equals(user, task->owner)) {
        run_fail(run, &ALREADY_SIGNER,
                 PARAMS("user", user, "step", node_label(subject.step->node)));
    } else if (user) {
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
    sign(run, subject.task);
    subject.task->comment = NULL;
    if (!group_size_is_allowed(run, subject.step->node, people.count)) {
        return;
    }
    LIST_EACH (const char, user, people) {
        if (!has_no_say_yet(run, subject, user)) {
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
