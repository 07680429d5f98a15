/* Going back to a step of one's own. The undo is that of a reject. Fork and scope policies are
 * about sending work to others, and do not apply; barriers do. */
#include "engine/runtime/reject/reject.h"
#include "engine/runtime/reject/targets.h"

static const ErrorType CANNOT_RECALL = {
    "cannot_recall",
    ERROR_REFUSED,
    {"This request cannot be recalled. {reason}", "此申请无法撤回。{reason}"},
    {"Ask the present approver to reject it.", "可请当前审批人驳回。"}};

static const ErrorType CANNOT_TAKE_BACK = {
    "cannot_take_back",
    ERROR_REFUSED,
    {"This approval cannot be taken back. {reason}", "此审批无法拿回。{reason}"},
    {"Ask the present approver to reject the request.", "可请当前审批人驳回。"}};

static const ErrorType TOO_LATE = {
    "too_late_to_take_back",
    ERROR_CONFLICT,
    {"This approval cannot be taken back, because the request has moved on at “{step}”.",
     "此审批无法拿回，因为申请已在“{step}”被处理。"},
    {"Ask the present approver to reject the request.", "可请当前审批人驳回。"}};

static const Waypoint *refuse(Run *run, const ErrorType *type, Text reason) {
    Json *params = json_new_object(run->arena);
    json_put_text(run->arena, params, "reason", reason);
    error_raise_with(run->error, type, params);
    return NULL;
}

static const Waypoint *if_safe(const History *history, const Waypoint *target,
                               const ErrorType *type) {
    Run *run = history->run;
    if (!definitions_are_sound(run->arena, run->instance)) {
        return refuse(run, type, (Text){"Its model only runs forward.", "其模型只能向前流转。"});
    }
    const bool *is_undone = future_of(history, list_of_one(run->arena, target));
    Hindrance found = future_hindrance(history, target, is_undone);
    return found.obstacle ? refuse(run, type, obstacle_text(run->arena, found.obstacle, found.node))
                          : target;
}

static const Waypoint *recall_target(const History *history) {
    Run *run = history->run;
    const Waypoint *target = history_initiators_step(history);
    if (target && target->execution) {
        return refuse(run, &CANNOT_RECALL,
                      (Text){"It is already with its initiator.", "它已在发起人手中。"});
    }
    if (!target || target->visit->end == VISIT_CANCELLED || !target->node->reject.is_rejectable) {
        return refuse(run, &CANNOT_RECALL,
                      (Text){"It has no step at which to amend it.", "它没有可供修改的节点。"});
    }
    return if_safe(history, target, &CANNOT_RECALL);
}

void recall_check(Run *run) {
    const History *history = history_load(run);
    if (history) {
        recall_target(history);
    }
}

static Undo undo_to(const History *history, const Waypoint *target, const char *reason) {
    Run *run = history->run;
    json_put_strings(run->arena, run_details(run), "targets",
                     list_of_one(run->arena, target->node->id));
    return (Undo){.targets = list_of_one(run->arena, target), .cause = {reason, target->node->id}};
}

void recall_request(Run *run) {
    const History *history = history_load(run);
    const Waypoint *target = history ? recall_target(history) : NULL;
    if (target) {
        undo_carry_out(history, undo_to(history, target, "recall"));
    }
}

static bool shows_that_somebody_acted(const Waypoint *waypoint) {
    const Execution *open = waypoint->execution;
    return waypoint->visit->end == VISIT_APPROVED || waypoint->visit->role == VISIT_MOVE ||
           (open && (open->is_returned || open->tally.by_people ||
                     open->tally.instances < open->tally.snapshot));
}

/* The next turn of a sequence is cancelled by a take-back, so it must hold nothing of its own. Nor
 * may it have passed as a repeat of this very approval. */
static bool turn_has_begun(const Task *turn, const Task *approval) {
    return turn->has_added || turn->is_delegated || turn->claimed_at_ms ||
           (string_equals(turn->end_reason, "repeat") &&
            string_equals(turn->assignee, approval->assignee));
}

/* In a sequence, and in a chain of added signers, others in the same round come after. */
static bool later_signer_has_acted(Run *run, const Waypoint *own, const Task *task) {
    List others = list_copy(run->arena, run_round_tasks(run, task->round));
    if (own->execution) {
        list_append_all(run->arena, &others, run_tasks_of(run, own->execution));
    }
    Number chain = signers_chain_head(run, task)->number;
    LIST_EACH (const Task, other, others) {
        bool has_voted_since = task_voted_in(other) > task_voted_in(task);
        if (task_has_later_turn(own->node, other, task)
                ? has_voted_since || turn_has_begun(other, task)
                : has_voted_since && signers_chain_head(run, other)->number == chain) {
            return true;
        }
    }
    return false;
}

static const Waypoint *first_to_have_acted(const History *history, const Waypoint *own,
                                           const Task *task) {
    if (own->visit->end == VISIT_CANCELLED || later_signer_has_acted(history->run, own, task)) {
        return own;
    }
    const bool *follows = future_of(history, list_of_one(history->run->arena, own));
    LIST_EACH (const Waypoint, waypoint, history->waypoints) {
        if (follows[waypoint->index] && waypoint != own && shows_that_somebody_acted(waypoint)) {
            return waypoint->node ? waypoint : own;
        }
    }
    return NULL;
}

/* The approval as that visit has it: itself, or its copy if another has been taken back since. */
static const Task *approval_in(Run *run, const Visit *visit, const Task *task) {
    if (visit->round == task->round) {
        return task;
    }
    bool may_have_copy = visit->round > task->round && visit->process == task->process &&
                         string_equals(visit->node_id, task->activity_id);
    LIST_EACH (const Task, copy, may_have_copy ? run_round_tasks(run, visit->round) : (List){0}) {
        if (copy->carried_from == task->number && copy->voted_in) {
            return copy;
        }
    }
    return NULL;
}

static const Waypoint *take_back_target(const History *history, const Task *task,
                                        const Task **approval) {
    Run *run = history->run;
    const Waypoint *own = NULL;
    LIST_EACH (const Waypoint, waypoint, history->waypoints) {
        if (!own && (*approval = approval_in(run, waypoint->visit, task))) {
            own = waypoint;
        }
    }
    const Waypoint *acted = own ? first_to_have_acted(history, own, *approval) : NULL;
    if (!own || acted) {
        const char *own_label = task->name ? task->name : task->activity_id;
        run_fail(run, &TOO_LATE, PARAMS("step", acted ? node_label(acted->node) : own_label));
        return NULL;
    }
    return if_safe(history, own, &CANNOT_TAKE_BACK);
}

void take_back_check(Run *run, const Task *task) {
    const History *history = history_load(run);
    const Task *approval = NULL;
    if (history) {
        take_back_target(history, task, &approval);
    }
}

void take_back_approval(Run *run, const Task *task) {
    const History *history = history_load(run);
    const Task *approval = NULL;
    const Waypoint *target = history ? take_back_target(history, task, &approval) : NULL;
    if (!target) {
        return;
    }
    json_remove(json_get(run->instance->approvals, "repeats"), task->assignee);
    Undo undo = undo_to(history, target, "take-back");
    undo.taken_back = approval;
    undo.carries = true;
    /* While its step is open, nothing has followed the approval. */
    if (target->execution) {
        round_resume(run, target->execution, approval);
    } else {
        undo_carry_out(history, undo);
    }
}

const bool *going_back_undoes(const History *history, const Task *task) {
    const Task *approval = NULL;
    const Waypoint *target =
        task ? take_back_target(history, task, &approval) : recall_target(history);
    if (!target) {
        return NULL;
    }
    return future_of(history,
                     target->execution ? (List){0} : list_of_one(history->run->arena, target));
}
