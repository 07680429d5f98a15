#include "engine/runtime/reject/reject.h"

#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/reject/targets.h"

#define NO_TARGET_CODE "no_target", ERROR_REFUSED
#define TARGET_NOT_ALLOWED_CODE "target_not_allowed", ERROR_REFUSED

static const ErrorType NO_TARGET = {
    NO_TARGET_CODE,
    {"“{step}” has no step to return to. {reason}", "“{step}”没有可退回的节点。{reason}"},
    {"Approve or refuse the request, or ask an administrator to move it.",
     "请同意或拒绝该申请，或请管理员调整流程。"}};

/* Publishing rules this out, but it cannot foresee a caller's policies or an admin's move. */
static const ErrorType VOTE_HAS_NO_TARGET = {
    NO_TARGET_CODE,
    {"With this the vote “{step}” would fail, and it has no step to return to. {reason}",
     "此操作将使表决“{step}”不通过，但它没有可退回的节点。{reason}"},
    {"Refuse the request, or ask an administrator to move it.",
     "请拒绝该申请，或请管理员调整流程。"}};

static const ErrorType TARGET_NEEDED = {
    NO_TARGET_CODE,
    {"“{step}” has no usual step to return to, so one must be chosen.",
     "“{step}”没有默认的退回节点，必须选择一个。"},
    {"Send one of its reject targets in `targets`.", "请在 targets 中提交一个可退回的节点。"}};

static const ErrorType TARGET_NOT_ALLOWED = {
    TARGET_NOT_ALLOWED_CODE,
    {"“{target}” is not one of the targets that “{step}” may return to.",
     "“{target}”不在“{step}”可退回的节点之列。"},
    {"Fetch the task's reject targets again, and send one of their ids.",
     "请重新获取该任务可退回的节点，并提交其中一个的 id。"}};

static const ErrorType TARGETS_OVERLAP = {
    TARGET_NOT_ALLOWED_CODE,
    {"“{later}” comes after “{earlier}”, so the two cannot be returned to together.",
     "“{later}”位于“{earlier}”之后，二者不能同时退回。"},
    {"Choose the earlier one alone.", "请只选择较早的那个节点。"}};

static const ErrorType TARGETS_UNSAFE = {
    TARGET_NOT_ALLOWED_CODE,
    {"Since an administrator moved this request, these steps cannot be returned to together.",
     "管理员调整过此申请的流程，这些节点不能同时退回。"},
    {"Choose one of them.", "请只选择其中一个。"}};

static const ErrorType TAKES_NO_TARGET = {
    TARGET_NOT_ALLOWED_CODE,
    {"At “{step}” a reject is a vote or a withdrawal, and takes no target.",
     "在“{step}”，驳回表示投反对票或退出会签，不能指定退回节点。"},
    {"Send it without `targets`.", "请不要提交 targets。"}};

static const ErrorType PARTICIPANT_NOT_ALLOWED = {
    "participant_not_allowed",
    ERROR_REFUSED,
    {"“{user}” cannot be picked for the new round.", "不能选择“{user}”参加新一轮审批。"},
    {"People can be picked only where the target lets you choose, and only from its last round.",
     "只有目标节点允许选人时才能选择，且只能从其上一轮的参与人中选。"}};

static const ErrorType RESUME_NOT_ALLOWED = {
    "resume_not_allowed",
    ERROR_REFUSED,
    {"“{step}” does not allow the way forward “{resume}”.",
     "“{step}”不允许“{resume}”这种重新提交方式。"},
    {"Leave `resume` out. It is `replay` or `carry` where the step lets you choose.",
     "请不要提交 resume。只有节点允许选择时，才可填 replay 或 carry。"}};

enum {
    REASONS_IN_A_LINE_MAX = 10
};

static void fail_for_no_target(Run *run, const ErrorType *type, const Execution *step,
                               unsigned kinds, const Offer *offer) {
    Json *params = params_to_json(run->arena, PARAMS("step", node_label(step->node), "reasonCode",
                                                     offer_refusal_code(step, kinds, offer)));
    json_put_text(run->arena, params, "reason", offer_refusal(run->arena, step, kinds, offer));
    error_raise_with(run->error, type, params);
}

/* The previous step, under whichever kind it is offered; or else the only target that there is. */
static const Target *usual_target(const History *history, const Execution *step,
                                  const Offer *offer) {
    if (offer->targets.count <= 1) {
        return list_first(offer->targets);
    }
    const Target *previous = list_first(targets_for(history, step, REJECT_PREVIOUS).targets);
    LIST_EACH (const Target, target, previous ? offer->targets : (List){0}) {
        if (target->waypoint == previous->waypoint) {
            return target;
        }
    }
    return NULL;
}

static const Waypoint *find_named(Run *run, const Offer *offer, const char *id) {
    LIST_EACH (const Target, target, offer->targets) {
        if (string_equals(run_id(run, target->waypoint->visit->number), id)) {
            return target->waypoint;
        }
    }
    return NULL;
}

static void check_apart(const History *history, List targets) {
    Run *run = history->run;
    LIST_EACH (const Waypoint, earlier, targets.count > 1 ? targets : (List){0}) {
        const bool *is_undone = future_of(history, list_of_one(run->arena, earlier));
        LIST_EACH (const Waypoint, later, targets) {
            if (later != earlier && is_undone[later->index]) {
                run_fail(
                    run, &TARGETS_OVERLAP,
                    PARAMS("earlier", node_label(earlier->node), "later", node_label(later->node)));
            }
        }
    }
    if (targets.count > 1 && !moves_stay_safe(history, targets, future_of(history, targets))) {
        run_fail(run, &TARGETS_UNSAFE, NULL);
    }
}

static List choose_targets(const History *history, const Execution *step) {
    Run *run = history->run;
    const char *label = node_label(step->node);
    unsigned kinds = step->node->reject.kinds;
    Offer offer = targets_for(history, step, kinds);
    List chosen = {0};
    LIST_EACH (const char, id,
               strings_without(run->arena, run->command->reject.targets, (List){0})) {
        const Waypoint *named = find_named(run, &offer, id);
        if (!named) {
            run_fail(run, &TARGET_NOT_ALLOWED, PARAMS("target", id, "step", label));
            return chosen;
        }
        list_append(run->arena, &chosen, named);
    }
    if (chosen.count) {
        check_apart(history, chosen);
        return chosen;
    }
    const Target *usual = usual_target(history, step, &offer);
    if (usual) {
        chosen = list_of_one(run->arena, usual->waypoint);
    } else if (offer.targets.count) {
        run_fail(run, &TARGET_NEEDED, PARAMS("step", label));
    } else {
        fail_for_no_target(run, &NO_TARGET, step, kinds, &offer);
    }
    return chosen;
}

static void check_participants(Run *run, List targets, List picked) {
    LIST_EACH (const Waypoint, target, picked.count ? targets : (List){0}) {
        if (target->node->reject.participants == PARTICIPANTS_CHOOSE) {
            Panel panel = panel_of_visit(run, target->node, target->visit);
            picked = strings_without(run->arena, picked, panel_people(run, &panel));
        }
    }
    if (picked.count) {
        run_fail(run, &PARTICIPANT_NOT_ALLOWED, PARAMS("user", list_first(picked)));
    }
}

static bool wants_carry(Run *run, const Node *source, const char *asked) {
    ResumePolicy policy = source->reject.resume;
    bool carries = asked ? string_equals(asked, "carry") : policy == RESUME_CARRY;
    ResumePolicy meant = carries ? RESUME_CARRY : RESUME_REPLAY;
    if (asked && (!string_equals(asked, resume_policy_name(meant)) ||
                  (policy != RESUME_CHOOSE && policy != meant))) {
        run_fail(run, &RESUME_NOT_ALLOWED, PARAMS("step", node_label(source), "resume", asked));
    }
    return carries;
}

/* Records the reject, closes the source task if it is open, and undoes. */
static void go_back(const History *history, Execution *step, Task *task, Undo undo,
                    const char *reason) {
    Run *run = history->run;
    List ids = {0};
    LIST_EACH (const Waypoint, target, undo.targets) {
        list_append(run->arena, &ids, target->node->id);
    }
    Json *details = run_details(run);
    json_set(run->arena, details, "source", json_new_string(run->arena, step->node->id));
    json_set(run->arena, details, "targets", json_new_strings(run->arena, ids));
    json_set(run->arena, details, "resume",
             json_new_string(run->arena, undo.carries ? "carry" : "replay"));
    undo.cause = (Cause){"reject", strings_join(run->arena, ids, ",")};
    undo.reentry.source_task = task->number;
    if (task->decision == DECISION_OPEN) {
        task_close(run, task, DECISION_REJECTED, (Cause){reason, undo.cause.detail});
        step->tally.active--;
        objection_note(run, step, task);
    }
    if (undo.carries) {
        objections_come_straight_back(run, step);
    }
    round_end(run, step->visit->round, DECISION_REJECTED);
    undo_carry_out(history, undo);
}

void reject_task(Run *run, Execution *step, Task *task) {
    const Command *command = run->command;
    RejectMode mode = step_reject_mode(step);
    if (mode != MODE_RETURN && command->reject.targets.count) {
        run_fail(run, &TAKES_NO_TARGET, PARAMS("step", node_label(step->node)));
        return;
    }
    Undo undo = {.carries = wants_carry(run, step->node, command->reject.resume),
                 .reentry.chosen = command->people};
    if (mode != MODE_RETURN) {
        check_participants(run, (List){0}, command->people);
        json_put_string(run->arena, run_details(run), "mode",
                        mode == MODE_VOTE ? "vote" : "withdraw");
        vote_cast(run, step, task, mode == MODE_VOTE ? DECISION_REJECTED : DECISION_WITHDRAWN,
                  NULL);
        return;
    }
    const History *history = history_load(run);
    if (history) {
        undo.targets = choose_targets(history, step);
        check_participants(run, undo.targets, command->people);
    }
    if (history && !run_failed(run)) {
        go_back(history, step, task, undo, "reject");
    }
}

static void go_back_to(const History *history, Execution *step, Task *task, const Target *target,
                       const char *reason) {
    Run *run = history->run;
    const char *asked =
        run->command->task == task->number ? command_resume_asked(run->command) : NULL;
    Undo undo = {.targets = list_of_one(run->arena, target->waypoint),
                 .carries = wants_carry(run, step->node, asked)};
    go_back(history, step, task, undo, reason);
}

bool reject_unasked(Run *run, Execution *step, Task *task, const char *reason) {
    const History *history = history_load(run);
    if (!history) {
        return false;
    }
    Offer offer = targets_for(history, step, step->node->reject.kinds);
    const Target *usual = usual_target(history, step, &offer);
    const Target *target = usual ? usual : list_first(offer.targets);
    if (target) {
        go_back_to(history, step, task, target, reason);
    }
    return target != NULL;
}

Json *votes_against(Arena *arena, List tasks, Number round) {
    Json *against = json_new_array(arena);
    LIST_EACH (const Task, task, tasks) {
        if (task->round == round && task->decision == DECISION_REJECTED) {
            json_append(
                arena, against,
                params_to_json(arena, PARAMS("user", task->assignee, "comment", task->comment)));
        }
    }
    return against;
}

/* The operation is the last voter's, who may have said yes. So it records the vote as the cause:
 * {activityId, name, against: [{user, comment}]}. Returns that in one line. */
static const char *record_failed_vote(Run *run, const Execution *step) {
    Arena *arena = run->arena;
    Json *vote = json_set(
        arena, run_details(run), "failedVote",
        params_to_json(arena, PARAMS("activityId", step->node->id, "name", step->node->name)));
    /* Those that this command has closed are not yet among the stored ones. */
    List tasks = list_copy(arena, run_round_tasks(run, step->visit->round));
    list_append_all(arena, &tasks, run->changes->tasks);
    const Json *against =
        json_put(arena, vote, "against", votes_against(arena, tasks, step->visit->round));
    List reasons = {0};
    JSON_EACH (no, against) {
        const char *comment = json_get_string(no, "comment");
        if (!string_is_empty(comment) && reasons.count < REASONS_IN_A_LINE_MAX) {
            list_append(arena, &reasons, quote_shortened(arena, comment));
        }
    }
    return arena_printf(arena, "The vote failed%s%s", reasons.count ? ": " : "",
                        strings_join(arena, reasons, "; "));
}

static void follow_failed_vote(Run *run, Execution *step, Task *last_vote) {
    FailedVotePolicy policy = step->node->reject.on_fail;
    const char *reason = record_failed_vote(run, step);
    if (policy == ON_FAIL_REFUSE) {
        bool ends_request = !execution_undoing(step);
        instance_refuse(run, step);
        if (ends_request) {
            run->instance->root->process_state->end_reason = reason;
        }
        return;
    }
    const History *history = history_load(run);
    if (!history) {
        return;
    }
    unsigned kind = policy == ON_FAIL_INITIATOR ? REJECT_INITIATOR : REJECT_PREVIOUS;
    Offer offer = targets_for(history, step, kind);
    if (offer.targets.count) {
        go_back_to(history, step, last_vote, list_first(offer.targets), NULL);
    } else {
        fail_for_no_target(run, &VOTE_HAS_NO_TARGET, step, kind, &offer);
    }
}

bool failed_vote_return(Run *run) {
    Task *last_vote = list_first(run->failed_votes);
    if (!last_vote) {
        return false;
    }
    list_remove(&run->failed_votes, last_vote);
    Execution *step = instance_find_execution(run->instance, last_vote->execution);
    if (step && step->visit && step->visit->round == last_vote->round) {
        follow_failed_vote(run, step, last_vote);
    }
    return true;
}
