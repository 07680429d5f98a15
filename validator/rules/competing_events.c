/* Events that are awaited together: after an event-based gateway, on one activity's boundary, or as
 * the starts of one scope. */
#include "validator/rules/rules.h"

static const FindingType NOT_AN_EVENT = {
    "event-gateway-invalid",
    GRAVITY_FATAL,
    {"The event-based gateway “{element}” leads to “{target}”, which is no event that it can wait for.",
     "事件网关“{element}”指向“{target}”，但后者不是它能等待的事件。"},
    {"Begin each of its branches with a message, signal or timer event.",
     "它的每条分支都应以消息、信号或定时器事件开头。"}};

static const FindingType GUARDED_TASK = {
    "event-gateway-invalid",
    GRAVITY_FATAL,
    {"“{target}” follows the event-based gateway “{element}”, so it can have no boundary event and cannot repeat.",
     "“{target}”紧跟在事件网关“{element}”之后，不能带边界事件，也不能是多实例。"},
    {"Add the other event as one more branch of the gateway.",
     "请把另一个事件作为该网关的又一条分支。"}};

static const FindingType SAME_MESSAGE = {
    "message-ambiguous",
    GRAVITY_UNSAFE,
    {"“{element}” and “{other}” wait for the message “{message}” at the same time, so it could go to either and is refused.",
     "“{element}”和“{other}”同时等待消息“{message}”，无法确定该交给谁，消息会被拒收。"},
    {"Use a different message, or a different bf:correlateBy, for each. For news that both should hear, use a signal.",
     "请为它们使用不同的消息或不同的 bf:correlateBy。如果两者都应收到，请改用信号。"}};

static const FindingType SAME_MESSAGE_IN_INSTANCES = {
    "message-ambiguous",
    GRAVITY_SUSPECT,
    {"All instances of “{group}” wait at “{element}” for the message “{message}” with the same key. While two wait, it is refused.",
     "“{group}”的所有实例都在“{element}”用同一个键等待消息“{message}”。只要有两个同时等待，消息就会被拒收。"},
    {"Set bf:correlateBy to a variable that differs between them, such as the element variable.",
     "请把 bf:correlateBy 设为各实例互不相同的变量，例如元素变量。"}};

static void check_messages_differ(Check *check, List events) {
    if (events.count < 2) {
        return;
    }
    GHashTable *waiting = arena_string_map(check->arena);
    LIST_EACH (const Node, event, events) {
        const Trigger *trigger = &event->trigger;
        if (trigger->kind != TRIGGER_MESSAGE || !trigger->name) {
            continue;
        }
        char *key =
            arena_printf(check->arena, "%s\n%s", trigger->name,
                         trigger->correlation_variable ? trigger->correlation_variable : "");
        const Node *other = g_hash_table_lookup(waiting, key);
        if (other && other != event) {
            report_node(check, &SAME_MESSAGE, event,
                        PARAMS("other", node_label(other), "message", trigger->name));
        }
        g_hash_table_insert(waiting, key, (void *)event);
    }
}

static bool is_waiting(const Node *node) {
    return node->kind == NODE_CATCH_EVENT || node->kind == NODE_RECEIVE_TASK;
}

static void check_gateway(Check *check, const Node *gateway) {
    List events = {0};
    LIST_EACH (const Flow, flow, gateway->outgoing) {
        const Node *target = flow->target;
        if (is_waiting(target)) {
            list_append(check->arena, &events, target);
        }
        if (gateway->kind != NODE_EVENT_GATEWAY) {
            continue;
        }
        if (!is_waiting(target)) {
            report_node(check, &NOT_AN_EVENT, gateway, PARAMS("target", node_label(target)));
        } else if (target->boundary_events.count > 0 || target->multi_instance) {
            report_node(check, &GUARDED_TASK, gateway, PARAMS("target", node_label(target)));
        }
    }
    check_messages_differ(check, events);
}

static void check_starts(Check *check, const Scope *scope) {
    check_messages_differ(check, scope->start_events);
    List handlers = {0};
    LIST_EACH (const Node, handler, scope->event_sub_processes) {
        list_append_all(check->arena, &handlers, handler->body->start_events);
    }
    check_messages_differ(check, handlers);
}

static void check_instances_differ(Check *check, const Node *event) {
    for (const Node *group = event; group; group = group->scope->owner) {
        if (group->multi_instance && !group->multi_instance->is_sequential) {
            report_node(check, &SAME_MESSAGE_IN_INSTANCES, event,
                        PARAMS("group", node_label(group), "message", event->trigger.name));
            return;
        }
    }
}

void check_competing_events(Check *check, const Node *node) {
    bool receives = is_waiting(node) || node->host || node->kind == NODE_START_EVENT;
    if (receives && node->trigger.kind == TRIGGER_MESSAGE && node->trigger.name &&
        !node->trigger.correlation_variable) {
        check_instances_differ(check, node);
    }
    if (node->kind == NODE_EVENT_GATEWAY || node->kind == NODE_PARALLEL_GATEWAY) {
        check_gateway(check, node);
    } else if (node == list_first(node->scope->start_events)) {
        check_starts(check, node->scope);
    } else if (node->boundary_events.count > 0) {
        List events = is_waiting(node) ? list_of_one(check->arena, node) : (List){0};
        list_append_all(check->arena, &events, node->boundary_events);
        check_messages_differ(check, events);
    }
}
