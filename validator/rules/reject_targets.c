/* Whether a task's reject button can do what its settings ask. The engine knows which targets a
 * policy allows; this only explains its answers. */
#include "engine/definition/model/compensation.h"
#include "validator/analysis/spelling.h"
#include "validator/rules/rules.h"

static const FindingType UNKNOWN = {
    "reject-target-unknown",
    GRAVITY_UNSAFE,
    {"“{element}” lists the reject target “{target}”, which is not in this process.",
     "“{element}”列出的驳回目标“{target}”不在本流程中。"},
    {"{suggestion}List the ids of earlier user tasks in bf:rejectTargets.",
     "{suggestion}请在 bf:rejectTargets 中列出前面用户任务的 id。"}};

static const FindingType NOT_A_TASK = {
    "reject-target-not-task",
    GRAVITY_UNSAFE,
    {"“{element}” lists the reject target “{target}”, which is no user task and not the start, so nobody would receive the request.",
     "“{element}”列出的驳回目标“{target}”既不是用户任务也不是开始事件，申请退回后无人接收。"},
    {"List a user task or the start event.", "请改为列出用户任务或开始事件。"}};

static const FindingType NOT_UPSTREAM = {
    "reject-target-not-upstream",
    GRAVITY_UNSAFE,
    {"“{element}” lists the reject target “{target}”, which can never come before it.",
     "“{element}”列出的驳回目标“{target}”不可能出现在它之前。"},
    {"A reject only goes back. List a step that the request has passed.",
     "驳回只能向前面的节点退回。请列出申请已经经过的节点。"}};

static const FindingType CROSS_SCOPE = {
    "reject-target-cross-scope",
    GRAVITY_UNSAFE,
    {"“{element}” can never return to its listed target “{target}”. {reason}",
     "“{element}”永远无法驳回到所列目标“{target}”。{reason}"},
    {"List another step, or change the fork, sub-process or barrier that lies between.",
     "请改列其他节点，或修改两者之间的分支网关、子流程或不可撤回节点的设置。"}};

static const FindingType NOT_OFFERED = {
    "reject-target-not-offered",
    GRAVITY_UNSAFE,
    {"“{element}” can never return to its listed target “{target}”. {reason}",
     "“{element}”永远无法驳回到所列目标“{target}”。{reason}"},
    {"List another step, or change that step's settings.", "请改列其他节点，或修改该节点的设置。"}};

static const FindingType UNCERTAIN = {
    "reject-target-uncertain",
    GRAVITY_SUSPECT,
    {"“{element}” can return to its listed target “{target}” only in some requests. {reason}",
     "“{element}”只有在部分申请中才能驳回到所列目标“{target}”。{reason}"},
    {"Also allow a target that every request has, such as “previous” or “initiator”.",
     "建议同时允许每个申请都具备的目标，例如“previous”或“initiator”。"}};

static const FindingType NONE_AVAILABLE = {
    "reject-none-available",
    GRAVITY_SUSPECT,
    {"The reject button of “{element}” can never have a target.",
     "“{element}”的驳回按钮永远不会有可选目标。"},
    {"Allow more in its bf:rejectTo, or in the fork or sub-process around it. If no reject is wanted, set bf:rejectTo to “none”.",
     "请放宽它的 bf:rejectTo，或其所在分支、子流程的驳回范围。如果不需要驳回，请把 bf:rejectTo 设为“none”。"}};

static void report_unknown(Check *check, const Node *task, const char *id) {
    List ids = {0};
    LIST_EACH (const Node, node, check->process->all_nodes) {
        /* Designers often write a step's name for its id. */
        if (node->kind == NODE_USER_TASK && string_equals(node->name, id)) {
            id = node->name;
            ids = list_of_one(check->arena, node->id);
            break;
        }
        if (node->kind == NODE_USER_TASK && spelling_is_close(id, node->id)) {
            list_append(check->arena, &ids, node->id);
        }
    }
    const char *nearest = ids.count == 1 ? list_first(ids) : spelling_nearest(id, ids);
    Json *params = params_to_json(check->arena, PARAMS("target", id));
    json_put_text(check->arena, params, "suggestion", spelling_suggestion(check->arena, nearest));
    report_at(check, &UNKNOWN, place_of_node(task), params);
}

static const FindingType *type_for(const Prospect *prospect) {
    if (prospect->as_candidate == OFFERED_SOMETIMES) {
        return &UNCERTAIN;
    }
    switch (prospect->obstacle) {
    case OBSTACLE_NOT_UPSTREAM:
        return &NOT_UPSTREAM;
    case OBSTACLE_NOT_REJECTABLE:
    case OBSTACLE_INITIATORS_TASK:
        return &NOT_OFFERED;
    default:
        return &CROSS_SCOPE;
    }
}

static void check_listed(Check *check, const Node *task, const char *id) {
    const Node *target = process_find_node(check->process, id);
    if (!target) {
        if (process_find_flow(check->process, id)) {
            report_node(check, &NOT_A_TASK, task, PARAMS("target", id));
        } else {
            report_unknown(check, task, id);
        }
        return;
    }
    bool is_start = target->kind == NODE_START_EVENT && !target->scope->owner;
    if (target->kind != NODE_USER_TASK && !is_start) {
        report_node(check, &NOT_A_TASK, task, PARAMS("target", node_label(target)));
        return;
    }
    Prospect prospect = outlook_of_pair(check_outlook(check), task, target);
    /* Whoever does the first task may also start a request. That is true of nearly any model. */
    bool is_rare =
        prospect.as_candidate == OFFERED_SOMETIMES && prospect.obstacle == OBSTACLE_INITIATORS_TASK;
    if (prospect.as_candidate != OFFERED_ALWAYS && !is_rare) {
        Json *params = params_to_json(check->arena, PARAMS("target", node_label(target)));
        json_put_text(check->arena, params, "reason",
                      obstacle_text(check->arena, prospect.obstacle, prospect.obstacle_node));
        report_at(check, type_for(&prospect), place_of_node(task), params);
    }
}

void check_reject_targets(Check *check, const Node *task) {
    const RejectSettings *reject = &task->reject;
    LIST_EACH (const char, id, reject->targets) {
        check_listed(check, task, id);
    }
    bool is_vote = task->multi_instance && reject->on_reject == ON_REJECT_VOTE;
    if (reject->kinds && !is_vote && !node_lies_in_handler(task) &&
        check->verdict == VERDICT_SOUND &&
        !(outlook_possible_kinds(check_outlook(check), task) & reject->kinds)) {
        report_node(check, &NONE_AVAILABLE, task, NULL);
    }
}
