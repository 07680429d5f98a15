/* Every scope needs one clear place to begin. */
#include "validator/rules/rules.h"

static const FindingType START_MISSING = {"start-missing",
                                          GRAVITY_FATAL,
                                          {"“{element}” has no start event, so it can never begin.",
                                           "“{element}”没有开始事件，因此永远无法开始。"},
                                          {"Add a start event and connect it to the first step.",
                                           "请添加开始事件，并把它连到第一个节点。"}};

static const FindingType SECOND_START = {
    "start-ambiguous",
    GRAVITY_UNSAFE,
    {"“{element}” is a second start event. Only “{first}” is ever used.",
     "“{element}”是多余的开始事件，实际只会使用“{first}”。"},
    {"Keep one, and branch after it with a gateway.", "请只保留一个，再在它之后用网关分支。"}};

static const FindingType TRIGGER_MISSING = {
    "start-invalid",
    GRAVITY_FATAL,
    {"“{element}” starts an event sub-process, but does not say on which event.",
     "“{element}”是事件子流程的开始事件，却没有指定由什么事件触发。"},
    {"Make it a message, signal, timer, conditional, escalation or error event.",
     "请把它设为消息、信号、定时器、条件、升级或错误事件。"}};

static const FindingType TRIGGER_MISPLACED = {
    "start-invalid",
    GRAVITY_FATAL,
    {"“{element}” waits for an event that only an event sub-process can start on.",
     "“{element}”等待的事件只能用于启动事件子流程。"},
    {"Make it a plain start event, or make its scope an event sub-process.",
     "请把它改为空开始事件，或把它所在的范围改为事件子流程。"}};

static void check_start(Check *check, const Node *start) {
    const Scope *scope = start->scope;
    TriggerKind trigger = start->trigger.kind;
    if (trigger == TRIGGER_UNSUPPORTED) {
        return;
    }
    if (scope->owner && scope->owner->kind == NODE_EVENT_SUB_PROCESS) {
        if (trigger == TRIGGER_NONE) {
            report_node(check, &TRIGGER_MISSING, start, NULL);
        }
    } else if (trigger == TRIGGER_ERROR || trigger == TRIGGER_ESCALATION ||
               trigger == TRIGGER_CONDITION || (scope->owner && trigger != TRIGGER_NONE)) {
        report_node(check, &TRIGGER_MISPLACED, start, NULL);
    } else if (trigger == TRIGGER_NONE && start != scope->start) {
        report_node(check, &SECOND_START, start, PARAMS("first", node_label(scope->start)));
    }
}

void check_start_events(Check *check, const Scope *scope) {
    LIST_EACH (const Node, start, scope->start_events) {
        check_start(check, start);
    }
    if (scope->start_events.count > 0) {
        return;
    }
    if (!scope->owner) {
        report_process(check, &START_MISSING, NULL);
    } else if (!check_is_unsupported(check, scope->owner)) {
        report_node(check, &START_MISSING, scope->owner, NULL);
    }
}
