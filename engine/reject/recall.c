/* Going back to a step of one's own. The undo is that of a reject. Fork and scope policies are
 * about sending work to others, and do not apply; barriers do. */
#include "engine/reject/reject.h"
#include "engine/reject/targets.h"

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

static void return_to(const History *history, const Waypoint *target, const char *reason,
                      Reentry reentry) {
    Run *run = history->run;
    json_put_strings(run->arena, run_details(run), "targets",
                     list_of_one(run->arena, target->node->id));
    undo_carry_out(history, (Undo){.targets = list_of_one(run->arena, target),
                                   .cause = {reason, target->node->id},
                                   .reentry = reentry});
}

void recall_request(Run *run) {
    const History *history = history_load(run);
    const Waypoint *target = history ? recall_target(history) : NULL;
    if (target) {
        return_to(history, target, "recall", (Reentry){0});
    }
}

static bool shows_that_somebody_acted(const Waypoint *waypoint) {
    const Execution *open = waypoint->execution;
    return waypoint->visit->end == VISIT_APPROVED || waypoint->visit->role == VISIT_MOVE ||
           (open && (open->is_returned || open->tally.by_people ||
                     open->tally.instances < open->tally.snapshot));
}

/* In a sequence, and around added signers, others in the same round come after. Elsewhere a later
 * approval is carried over the take-back, but a later "no" or withdrawal would be wiped out. */
static bool later_signer_has_acted(Run *run, const Waypoint *own, const Task *task) {
    const MultiInstance *group = own->node->multi_instance;
    bool has_order = !group || group->is_sequential || task->has_added || task->added_to;
    LIST_EACH (const Task, other, run_round_tasks(run, task->round)) {
        bool is_against =
            other->decision == DECISION_REJECTED || other->decision == DECISION_WITHDRAWN;
        bool counts = has_order ? other->decision != DECISION_CANCELLED : is_against;
        if (counts && other->ended_in > task->ended_in) {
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

static const Waypoint *take_back_target(const History *history, const Task *task) {
    Run *run = history->run;
    const Waypoint *own = NULL;
    LIST_EACH (const Waypoint, waypoint, history->waypoints) {
        own = waypoint->visit->round == task->round ? waypoint : own;
    }
    const Waypoint *acted = own ? first_to_have_acted(history, own, task) : NULL;
    if (!own || acted) {
        const char *own_label = task->name ? task->name : task->activity_id;
        run_fail(run, &TOO_LATE, PARAMS("step", acted ? node_label(acted->node) : own_label));
        return NULL;
    }
    if (task->added_to && !node_is_countersign(own->node)) {
        return refuse(run, &CANNOT_TAKE_BACK,
                      (Text){"It was given as an added signer.", "它是以加签人身份作出的。"});
    }
    return if_safe(history, own, &CANNOT_TAKE_BACK);
}

void take_back_check(Run *run, const Task *task) {
    const History *history = history_load(run);
    if (history) {
        take_back_target(history, task);
    }
}

void take_back_approval(Run *run, const Task *task) {
    const History *history = history_load(run);
    const Waypoint *target = history ? take_back_target(history, task) : NULL;
    if (target) {
        return_to(history, target, "take-back", (Reentry){.taken_back_by = task->assignee});
    }
}
