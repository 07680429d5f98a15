/* Who may give a command, and when. */
#include "engine/api/command/handlers.h"
#include "engine/runtime/approval/holders.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/reject/reject.h"

enum {
    URGE_INTERVAL_MS = 10 * 60 * 1000
};

const ErrorType TASK_NOT_FOUND = {
    "task_not_found",
    ERROR_NOT_FOUND,
    {"There is no such task, or you may not see it.", "该任务不存在，或您无权查看。"},
    {"Open the task from your inbox.", "请从待办列表中打开任务。"}};

static const ErrorType NOT_YOUR_TASK = {
    "not_your_task",
    ERROR_FORBIDDEN,
    {"“{task}” is somebody else's task.", "“{task}”是其他人的任务。"},
    {"Its holder can transfer it, and an administrator can reassign it.",
     "任务的办理人可以转办，管理员可以改派。"}};

static const ErrorType TASK_CLOSED = {
    "task_closed",
    ERROR_CONFLICT,
    {"“{task}” is closed: {how} by {who} at {closedAt}.",
     "“{task}”已结束：{who} 于 {closedAt} {how}。"},
    {"Refresh to see where the request is now.", "请刷新，查看申请的最新进展。"}};

static const ErrorType TASK_CLAIMED = {
    "task_claimed",
    ERROR_CONFLICT,
    {"{assignee} has taken “{task}”.", "“{task}”已由 {assignee} 办理。"},
    {"They can release it, or transfer it to you.", "对方可以释放该任务，或转办给您。"}};

static const ErrorType TASK_PAUSED = {
    "task_paused",
    ERROR_CONFLICT,
    {"“{task}” waits for another signer.", "“{task}”正在等待其他加签人处理。"},
    {"It returns to your list when they have acted.", "对方处理后，任务会回到您的待办。"}};

static const ErrorType TASK_DELEGATED = {
    "task_delegated",
    ERROR_CONFLICT,
    {"“{task}” is delegated by {owner} to {assignee}.", "“{task}”已由 {owner} 委派给 {assignee}。"},
    {"The delegate resolves it, and then its owner decides.",
     "被委派人办结后，由原办理人作出决定。"}};

static const ErrorType NOT_POSSIBLE_NOW = {
    "not_possible_now",
    ERROR_CONFLICT,
    {"“{task}” is in no state for this: {reason}", "“{task}”当前不能执行此操作：{reason}"},
    {"Refresh to see what can be done.", "请刷新，查看可执行的操作。"}};

static const ErrorType NOT_INITIATOR = {
    "not_initiator",
    ERROR_FORBIDDEN,
    {"Only the person who started this request may do that.", "只有申请的发起人才能执行此操作。"},
    {"Ask them, or an administrator.", "请联系发起人或管理员。"}};

static const ErrorType ADMIN_ONLY = {
    "forbidden",
    ERROR_FORBIDDEN,
    {"Only an administrator may do that.", "只有管理员才能执行此操作。"},
    {"Ask an administrator.", "请联系管理员。"}};

static const ErrorType PAST_BARRIER = {
    "past_barrier",
    ERROR_FORBIDDEN,
    {"This request has passed a step that cannot be taken back, so only an administrator may end it.",
     "此申请已经过不可撤销的节点，只有管理员才能终止它。"},
    {"Ask an administrator.", "请联系管理员。"}};

static const ErrorType SWITCHED_OFF = {
    "action_disabled",
    ERROR_REFUSED,
    {"This action is switched off at “{step}”.", "“{step}”已禁用此操作。"},
    {"The process's designer decides this.", "这由流程设计者设定。"}};

static const ErrorType URGED_LATELY = {
    "urged_lately",
    ERROR_TOO_OFTEN,
    {"A reminder was sent less than 10 minutes ago.", "10 分钟内已经催办过。"},
    {"Try again after {nextAt}.", "请在 {nextAt} 之后再试。"}};

static const Text HOW_CLOSED[] = {
    [DECISION_APPROVED] = {"approved", "同意"},   [DECISION_REJECTED] = {"rejected", "驳回"},
    [DECISION_CARRIED] = {"carried", "沿用审批"}, [DECISION_WITHDRAWN] = {"withdrawn", "退出会签"},
    [DECISION_CANCELLED] = {"cancelled", "取消"}, [DECISION_SKIPPED] = {"passed", "自动通过"},
    [DECISION_REFUSED] = {"refused", "拒绝"},
};

static const char *label(const Task *task) {
    return task->name ? task->name : task->activity_id;
}

static bool is_candidate(const Task *task, const Actor *actor) {
    LIST_EACH (const char, group, actor->groups) {
        if (strings_contain(task->candidate_groups, group)) {
            return true;
        }
    }
    return actor->user && strings_contain(task->candidate_users, actor->user);
}

static bool is_actor(const Actor *actor, const char *user) {
    return user && string_equals(user, actor->user);
}

bool task_is_for(const Task *task, const Actor *actor) {
    return task->assignee ? is_actor(actor, task->assignee)
                          : is_candidate(task, actor) && !is_actor(actor, task->barred);
}

static bool is_for_nobody(const Task *task) {
    return !task->assignee && !task->candidate_users.count && !task->candidate_groups.count;
}

Subject subject_find(Run *run) {
    Task *task = run_task(run, run->command->task);
    if (!task) {
        run_fail(run, &TASK_NOT_FOUND, PARAMS("taskId", run_id(run, run->command->task)));
        return (Subject){0};
    }
    bool is_open = task->decision == DECISION_OPEN;
    return (Subject){task,
                     is_open ? instance_find_execution(run->instance, task->execution) : NULL};
}

static void fail_as_closed(Run *run, const Task *task) {
    Json *params = params_to_json(
        run->arena,
        PARAMS("task", label(task), "taskId", run_id(run, task->number), "closedBy",
               task->closed_by, "decision", decision_name(task->decision), "endReason",
               task->end_reason, "closedAt", time_format(run->arena, task->ended_at_ms)));
    Text who =
        task->closed_by ? (Text){task->closed_by, task->closed_by} : (Text){"the system", "系统"};
    json_put_text(run->arena, params, "who", who);
    json_put_text(run->arena, params, "how", HOW_CLOSED[task->decision]);
    error_raise_with(run->error, &TASK_CLOSED, params);
}

static void fail_for_state(Run *run, const Task *task, Text reason) {
    Json *params = params_to_json(run->arena, PARAMS("task", label(task)));
    json_put_text(run->arena, params, "reason", reason);
    if (!run_failed(run)) {
        error_raise_with(run->error, &NOT_POSSIBLE_NOW, params);
    }
}

static void fail_as_delegated(Run *run, const Task *task) {
    run_fail(run, &TASK_DELEGATED,
             PARAMS("task", label(task), "owner", task->owner, "assignee", task->assignee));
}

/* As a member of its group, or as an admin to whom a task for nobody falls. */
static bool would_take_own_request(Run *run, Subject subject) {
    const Task *task = subject.task;
    const Actor *actor = &run->command->actor;
    if (!subject.step || task->assignee || actor_has(actor, POWER_ACT_ON_ANY_TASK) ||
        !step_bars(run, subject.step, actor->user)) {
        return false;
    }
    return is_for_nobody(task) ? actor_has(actor, POWER_SUPERVISE)
                               : is_candidate(task, actor) && !task_is_for(task, actor);
}

/* Somebody who could have had the task learns who got there first. A stranger learns nothing. */
void check_own_task(Run *run, Subject subject) {
    const Task *task = subject.task;
    const Actor *actor = &run->command->actor;
    bool supervises = actor_has(actor, POWER_SUPERVISE);
    bool is_theirs = task_is_for(task, actor) || actor_has(actor, POWER_ACT_ON_ANY_TASK) ||
                     (supervises && is_for_nobody(task));
    bool was_theirs = is_candidate(task, actor) || is_actor(actor, task->owner) ||
                      is_actor(actor, task->closed_by);
    if (!subject.step && (is_theirs || was_theirs || supervises)) {
        fail_as_closed(run, task);
    } else if (would_take_own_request(run, subject)) {
        check_is_not_barred(run, subject.step, actor->user);
    } else if (!is_theirs && !was_theirs) {
        run_fail(run, &NOT_YOUR_TASK, PARAMS("task", label(task)));
    } else if (!is_theirs && task->is_delegated) {
        fail_as_delegated(run, task);
    } else if (!is_theirs) {
        run_fail(run, &TASK_CLAIMED, PARAMS("task", label(task), "assignee", task->assignee));
    }
}

void check_nothing(Run *run G_GNUC_UNUSED, Subject subject G_GNUC_UNUSED) {
}

static bool may_finish_step(CommandKind kind, const Execution *step) {
    return kind == COMMAND_APPROVE || kind == COMMAND_REMOVE_SIGNER ||
           (kind == COMMAND_REJECT && step_reject_mode(step) != MODE_RETURN);
}

static void check_against_undoings(Run *run, Subject subject) {
    CommandKind kind = run->command->kind;
    if (!subject.step) {
        return;
    }
    if ((kind == COMMAND_REJECT || kind == COMMAND_REFUSE) && execution_undoing(subject.step)) {
        fail_for_state(run, subject.task,
                       (Text){"it undoes an earlier step, and can only be done.",
                              "它用于撤销此前的步骤，只能办理。"});
    } else if (may_finish_step(kind, subject.step) && subject.step->round_no > 1 &&
               step_awaits_undoing(run, subject.step)) {
        fail_for_state(
            run, subject.task,
            (Text){"what it did last time is still being undone.", "它上一次的结果还在撤销中。"});
    }
}

/* Their own task, and neither paused nor delegated. A delegate may still delegate it further. */
void check_may_decide(Run *run, Subject subject) {
    check_own_task(run, subject);
    check_against_undoings(run, subject);
    if (subject.task->paused_for) {
        run_fail(run, &TASK_PAUSED, PARAMS("task", label(subject.task)));
    } else if (subject.task->is_delegated && run->command->kind != COMMAND_DELEGATE) {
        fail_as_delegated(run, subject.task);
    }
}

void check_may_refuse(Run *run, Subject subject) {
    bool is_past_barrier = run->instance->is_past_barrier;
    if (is_past_barrier && actor_has(&run->command->actor, POWER_SUPERVISE) && subject.step) {
        check_against_undoings(run, subject);
        return;
    }
    check_may_decide(run, subject);
    if (is_past_barrier && !actor_has(&run->command->actor, POWER_MEND)) {
        run_fail(run, &PAST_BARRIER, NULL);
    }
}

void check_may_claim(Run *run, Subject subject) {
    check_own_task(run, subject);
    const Task *task = subject.task;
    if (task->assignee) {
        run_fail(run, &TASK_CLAIMED, PARAMS("task", label(task), "assignee", task->assignee));
    }
}

void check_may_release(Run *run, Subject subject) {
    check_may_decide(run, subject);
    const Task *task = subject.task;
    bool has_candidates = task->candidate_users.count || task->candidate_groups.count;
    if (!actor_has(&run->command->actor, POWER_ACT_ON_ANY_TASK) &&
        (!task->assignee || !has_candidates)) {
        fail_for_state(run, task, (Text){"it was not claimed from a group.", "它不是认领的任务。"});
    }
}

void check_may_mend(Run *run, Subject subject G_GNUC_UNUSED) {
    if (!actor_has(&run->command->actor, POWER_MEND)) {
        run_fail(run, &ADMIN_ONLY, NULL);
    }
}

void check_may_set_variables(Run *run, Subject subject G_GNUC_UNUSED) {
    if (!actor_has(&run->command->actor, POWER_SET_VARIABLES)) {
        run_fail(run, &ADMIN_ONLY, NULL);
    }
}

void check_may_reassign(Run *run, Subject subject) {
    check_may_mend(run, subject);
    if (!run_failed(run) && !subject.step) {
        fail_as_closed(run, subject.task);
    }
}

void check_may_resolve(Run *run, Subject subject) {
    check_own_task(run, subject);
    if (!subject.task->is_delegated) {
        fail_for_state(run, subject.task, (Text){"it is not delegated.", "它没有被委派。"});
    }
}

void check_may_remove_signer(Run *run, Subject subject) {
    bool supervises = actor_has(&run->command->actor, POWER_SUPERVISE) && subject.step;
    if (!supervises) {
        check_own_task(run, subject);
    }
    check_against_undoings(run, subject);
    if (!supervises && subject.task->is_delegated) {
        fail_as_delegated(run, subject.task);
    }
    LIST_EACH (const Task, other, subject.step ? run_tasks_of(run, subject.step) : (List){0}) {
        if (other->added_to == subject.task->number) {
            return;
        }
    }
    if (!supervises || subject.step->tally.instances - subject.step->tally.completed < 2) {
        fail_for_state(run, subject.task,
                       (Text){"there is no signer whom you may remove.", "没有您可以减签的人。"});
    }
}

void check_may_take_back(Run *run, Subject subject) {
    const Task *task = subject.task;
    const Actor *actor = &run->command->actor;
    if (!is_actor(actor, task->assignee)) {
        run_fail(run, &NOT_YOUR_TASK, PARAMS("task", label(task)));
    } else if (task->decision != DECISION_APPROVED) {
        fail_for_state(run, task, (Text){"you have not approved it.", "您并未同意该任务。"});
    } else if (!instance_has_ended(run->instance)) {
        take_back_check(run, task);
    }
}

void check_is_initiator(Run *run, bool admin_will_do) {
    const Actor *actor = &run->command->actor;
    /* A voiding or a change is a new request, which only its applicant can ask for. */
    bool is_theirs = instance_has_ended(run->instance)
                         ? is_actor(actor, run->instance->initiator)
                         : instance_is_from(run->instance, actor->user);
    if (!is_theirs && !(admin_will_do && actor_has(actor, POWER_MEND))) {
        run_fail(run, &NOT_INITIATOR, NULL);
    }
}

void check_may_cancel(Run *run, Subject subject G_GNUC_UNUSED) {
    check_is_initiator(run, true);
    if (run->instance->is_past_barrier && !actor_has(&run->command->actor, POWER_MEND)) {
        run_fail(run, &PAST_BARRIER, NULL);
    }
}

void check_may_recall(Run *run, Subject subject G_GNUC_UNUSED) {
    check_is_initiator(run, false);
    if (!run_failed(run)) {
        recall_check(run);
    }
}

void check_may_urge(Run *run, Subject subject G_GNUC_UNUSED) {
    check_is_initiator(run, true);
    int64_t next_at_ms = run->instance->urged_at_ms + URGE_INTERVAL_MS;
    if (!run_failed(run) && run->instance->urged_at_ms && run->world->now_ms < next_at_ms) {
        Json *params =
            params_to_json(run->arena, PARAMS("nextAt", time_format(run->arena, next_at_ms)));
        json_put_integer(run->arena, params, "retryAfterSeconds",
                         (next_at_ms - run->world->now_ms + 999) / 1000);
        error_raise_with(run->error, &URGED_LATELY, params);
    }
}

static void check_at(Run *run, const Node *node, StepAction action) {
    if (node && (node->disabled_actions & action)) {
        run_fail(run, &SWITCHED_OFF,
                 PARAMS("action", step_action_name(action), "step", node_label(node)));
    }
}

void check_is_switched_on(Run *run, Subject subject, StepAction action) {
    const Actor *actor = &run->command->actor;
    if (!action || run_failed(run) || actor_has(actor, POWER_SKIP_INPUT_RULES) ||
        (actor_has(actor, POWER_MEND) && action == ACTION_CANCEL)) {
        return;
    }
    if (subject.task) {
        const Catalog *catalog = &run->world->catalog;
        const Definition *definition =
            catalog->by_id(catalog->context, subject.task->definition_id, run->error);
        if (definition) {
            check_at(run, process_find_node(definition->process, subject.task->activity_id),
                     action);
        }
        return;
    }
    LIST_EACH (const Execution, execution, execution_subtree(run->arena, run->instance->root)) {
        check_at(run, execution_undoing(execution) ? NULL : execution->node, action);
    }
}
