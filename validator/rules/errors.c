/* An error needs somebody to catch it, and a catcher needs something to catch. */
#include "validator/rules/rules.h"

static const FindingType UNCAUGHT = {
    "error-uncaught",
    GRAVITY_SUSPECT,
    {"Nothing in this process catches the error of “{element}”. Unless a calling process does, the action that leads there fails.",
     "本流程中没有任何事件捕获“{element}”抛出的错误。除非调用方捕获它，否则导致它的操作会失败。"},
    {"Catch it with a boundary event or an event sub-process. To turn a request down, use an end event with bf:outcome=\"refused\".",
     "请用边界事件或事件子流程捕获它。如果是要拒绝申请，请使用 bf:outcome=\"refused\" 的结束事件。"}};

static const FindingType MAPPING_UNCAUGHT = {
    "error-uncaught",
    GRAVITY_SUSPECT,
    {"“{element}” turns a failure into the error “{errorCode}”, which nothing in this process catches. Unless a calling process does, it stays an ordinary failure.",
     "“{element}”会把失败转为错误“{errorCode}”，但本流程中没有任何事件捕获它。除非调用方捕获它，否则仍按普通失败处理。"},
    {"Put an error event with that code on the border of the step.",
     "请在该节点的边框上添加使用此错误码的错误事件。"}};

static const FindingType NEVER_THROWN = {
    "error-never-thrown",
    GRAVITY_SUSPECT,
    {"“{element}” waits for an error that “{host}” never throws.",
     "“{element}”等待的错误，“{host}”永远不会抛出。"},
    {"Use the same error code on both events, or delete this one.",
     "请让抛出和捕获使用相同的错误码，或删除该事件。"}};

static bool is_same_error(const Node *left, const Node *right) {
    return left->trigger.kind == TRIGGER_ERROR && right->trigger.kind == TRIGGER_ERROR &&
           (!left->trigger.name || !right->trigger.name ||
            string_equals(left->trigger.name, right->trigger.name));
}

static bool has_same_error(List events, const Node *event) {
    LIST_EACH (const Node, other, events) {
        if (is_same_error(other, event)) {
            return true;
        }
    }
    return false;
}

/* `thrower` has the error, and `place` is where it is raised. */
static bool is_caught(const Node *place, const Node *thrower) {
    for (const Node *inner = place; inner && !inner->is_handler; inner = inner->scope->owner) {
        if (has_same_error(inner->boundary_events, thrower)) {
            return true;
        }
        LIST_EACH (const Node, handler, inner->scope->event_sub_processes) {
            if (handler != inner && has_same_error(handler->body->start_events, thrower)) {
                return true;
            }
        }
    }
    return false;
}

/* A worker, an endpoint or another process may throw any error. */
static bool can_throw(const Node *node, const Node *catcher) {
    if (node->kind == NODE_SERVICE_TASK || node->kind == NODE_CALL_ACTIVITY) {
        return true;
    }
    if (node->body) {
        LIST_EACH (const Node, inner, node->body->nodes) {
            if (can_throw(inner, catcher)) {
                return true;
            }
        }
    }
    return node->kind == NODE_END_EVENT && is_same_error(node, catcher);
}

static bool is_thrown_beside(const Node *start) {
    const Node *handler = start->scope->owner;
    LIST_EACH (const Node, node, handler->scope->nodes) {
        if (node != handler && can_throw(node, start)) {
            return true;
        }
    }
    return false;
}

static const char *scope_label(const Scope *scope) {
    const Process *process = scope->process;
    return scope->owner ? node_label(scope->owner) : process->name ? process->name : process->key;
}

void check_errors(Check *check, const Node *node) {
    LIST_EACH (const FailureMapping, mapping, node->failure_mappings) {
        const Node thrower = {.trigger.kind = TRIGGER_ERROR, .trigger.name = mapping->error_code};
        if (!is_caught(node, &thrower)) {
            report_node(check, &MAPPING_UNCAUGHT, node, PARAMS("errorCode", mapping->error_code));
        }
    }
    if (node->trigger.kind != TRIGGER_ERROR) {
        return;
    }
    if (node->kind == NODE_END_EVENT && !is_caught(node, node)) {
        report_node(check, &UNCAUGHT, node, NULL);
    } else if (node->host && !can_throw(node->host, node)) {
        report_node(check, &NEVER_THROWN, node, PARAMS("host", node_label(node->host)));
    } else if (node->kind == NODE_START_EVENT && node->scope->owner && !is_thrown_beside(node)) {
        report_node(check, &NEVER_THROWN, node,
                    PARAMS("host", scope_label(node->scope->owner->scope)));
    }
}
