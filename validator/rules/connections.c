/* Flows where BPMN allows none, and paths that just stop. */
#include "validator/rules/rules.h"

static const FindingType FLOW_INTO_EVENT = {
    "flow-misplaced",
    GRAVITY_FATAL,
    {"A flow leads from “{from}” into “{to}”, which only its own event can start.",
     "有一条连线从“{from}”指向“{to}”，但后者只能由它自己的事件启动。"},
    {"Lead the flow to the step that comes after it.", "请把连线改为指向它之后的节点。"}};

static const FindingType FLOW_AFTER_END = {
    "flow-misplaced",
    GRAVITY_FATAL,
    {"A flow leaves “{from}” for “{to}”, but the path has ended there.",
     "有一条连线从“{from}”指向“{to}”，但路径在前者处已经结束。"},
    {"Delete the flow, or start it from an earlier step.",
     "请删除这条连线，或改从更早的节点引出。"}};

static const FindingType GATEWAY_WITHOUT_EXIT = {
    "dead-end",
    GRAVITY_UNSAFE,
    {"No flow leaves the gateway “{element}”.", "网关“{element}”没有任何出口。"},
    {"Connect it to the next step or to an end event.", "请把它连到下一个节点或结束事件。"}};

static const FindingType STEP_WITHOUT_EXIT = {
    "dead-end",
    GRAVITY_SUSPECT,
    {"No flow leaves “{element}”, so the path ends there without an end event.",
     "“{element}”没有出口，路径会在此结束，却没有结束事件。"},
    {"Connect it to the next step or to an end event.", "请把它连到下一个节点或结束事件。"}};

void check_connections(Check *check, const Node *node) {
    bool is_event_scope = node->kind == NODE_EVENT_SUB_PROCESS;
    if (is_event_scope || node->kind == NODE_START_EVENT || node->kind == NODE_BOUNDARY_EVENT) {
        LIST_EACH (const Flow, flow, node->incoming) {
            report_flow(check, &FLOW_INTO_EVENT, flow, NULL);
        }
    }
    if (is_event_scope || node->kind == NODE_END_EVENT) {
        LIST_EACH (const Flow, flow, node->outgoing) {
            report_flow(check, &FLOW_AFTER_END, flow, NULL);
        }
    } else if (node->outgoing.count == 0 && node_is_gateway(node)) {
        report_node(check, &GATEWAY_WITHOUT_EXIT, node, NULL);
    } else if (node->outgoing.count == 0 && !node->is_handler && check->process->is_executable) {
        report_node(check, &STEP_WITHOUT_EXIT, node, NULL);
    }
}
