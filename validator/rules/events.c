/* Escalations, conditions and terminate ends that would do nothing, without any failure to show it.
 */
#include "engine/definition/model/escalation.h"
#include "validator/rules/rules.h"

static const FindingType UNCAUGHT = {
    "escalation-uncaught",
    GRAVITY_SUSPECT,
    {"Nothing in this process catches the escalation of “{element}”. Unless a calling process does, nobody hears of it.",
     "本流程中没有任何事件捕获“{element}”发出的升级。除非调用方捕获它，否则不会有人知道。"},
    {"Catch it with a boundary event on the sub-process, or with an event sub-process.",
     "请用子流程上的边界事件或事件子流程捕获它。"}};

static const FindingType NEVER_RAISED = {
    "escalation-never-raised",
    GRAVITY_SUSPECT,
    {"“{element}” waits for an escalation that never reaches it.",
     "“{element}”等待的升级永远不会到达。"},
    {"Raise one with the same code inside the sub-process, or delete this event. For a step that takes too long, use its time limit.",
     "请在子流程内发出相同代码的升级，或删除该事件。如果是节点处理过慢，请使用处理时限。"}};

static const FindingType READS_NO_DATA = {
    "condition-unchanging",
    GRAVITY_SUSPECT,
    {"The condition of “{element}” reads no variable, so no change of the data can make it come true.",
     "“{element}”的条件没有读取任何变量，因此数据的变化不会使它成立。"},
    {"Test a field of the request. To wait for a time, use a timer.",
     "请判断申请中的字段。如需等待某个时间，请使用定时器。"}};

static const FindingType NOTHING_REPEATS = {
    "terminate-outside-repeat",
    GRAVITY_SUSPECT,
    {"“{element}” is set to end all runs of a repeated step, but lies in none. Unless a repeated call starts this process, it ends only its own part.",
     "“{element}”被设为结束多实例节点的所有实例，但它不在任何多实例节点中。除非本流程由多实例调用启动，否则它只结束所在的部分。"},
    {"Make the sub-process around it multi-instance, or switch the setting off.",
     "请把它所在的子流程设为多实例，或关闭该设置。"}};

/* A called process may raise any escalation. */
static bool is_raised_in(const Node *node, const Node *catcher) {
    LIST_EACH (const Node, inner, node->body ? node->body->nodes : (List){0}) {
        if (is_raised_in(inner, catcher)) {
            return true;
        }
    }
    return node->kind == NODE_CALL_ACTIVITY ||
           (node_escalates(node) && escalation_catcher(node) == catcher);
}

static bool is_raised_for(const Node *catcher) {
    if (catcher->host || !catcher->scope->owner) {
        return !catcher->host || is_raised_in(catcher->host, catcher);
    }
    LIST_EACH (const Node, beside, catcher->scope->owner->scope->nodes) {
        if (is_raised_in(beside, catcher)) {
            return true;
        }
    }
    return false;
}

static bool lies_in_group(const Node *node) {
    while (node && !node->multi_instance) {
        node = node->scope->owner;
    }
    return node != NULL;
}

static bool reads_no_data(Arena *arena, const Expression *condition) {
    return !expression_fault(condition) && !expression_is_plain_text(condition) &&
           !expression_variables(arena, condition).count;
}

void check_events(Check *check, const Node *node) {
    const Trigger *trigger = &node->trigger;
    if (node_escalates(node)) {
        if (!escalation_catcher(node)) {
            report_node(check, &UNCAUGHT, node, NULL);
        }
    } else if (trigger->kind == TRIGGER_ESCALATION && !is_raised_for(node)) {
        report_node(check, &NEVER_RAISED, node, NULL);
    } else if (trigger->condition && reads_no_data(check->arena, trigger->condition)) {
        report_node(check, &READS_NO_DATA, node, NULL);
    } else if (trigger->terminates_group && !trigger->terminates_all && !lies_in_group(node)) {
        report_node(check, &NOTHING_REPEATS, node, NULL);
    }
}
