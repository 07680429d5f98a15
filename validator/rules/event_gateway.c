/* Each branch of an event-based gateway must begin with something that it can wait for. */
#include "validator/rules/rules.h"

static const FindingType NOT_AN_EVENT = {
    "event-gateway-invalid",
    GRAVITY_FATAL,
    {"The event-based gateway “{element}” leads to “{target}”, which is no event that it can wait for.",
     "事件网关“{element}”指向“{target}”，但后者不是它能等待的事件。"},
    {"Begin each of its branches with a message, signal, timer or conditional event.",
     "它的每条分支都应以消息、信号、定时器或条件事件开头。"}};

static const FindingType GUARDED_TASK = {
    "event-gateway-invalid",
    GRAVITY_FATAL,
    {"“{target}” follows the event-based gateway “{element}”, so it can have no boundary event and cannot repeat.",
     "“{target}”紧跟在事件网关“{element}”之后，不能带边界事件，也不能是多实例。"},
    {"Add the other event as one more branch of the gateway.",
     "请把另一个事件作为该网关的又一条分支。"}};

void check_event_gateway(Check *check, const Node *gateway) {
    LIST_EACH (const Flow, flow, gateway->outgoing) {
        const Node *target = flow->target;
        if (target->kind != NODE_CATCH_EVENT && target->kind != NODE_RECEIVE_TASK) {
            report_node(check, &NOT_AN_EVENT, gateway, PARAMS("target", node_label(target)));
        } else if (target->boundary_events.count > 0 || node_repeats(target)) {
            report_node(check, &GUARDED_TASK, gateway, PARAMS("target", node_label(target)));
        }
    }
}
