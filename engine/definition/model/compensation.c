#include "engine/definition/model/compensation.h"

bool node_lies_in_handler(const Node *node) {
    while (node && !node->is_handler) {
        node = node->scope->owner;
    }
    return node;
}

bool node_runs_handlers(const Node *node) {
    return node->trigger.kind == TRIGGER_COMPENSATE ||
           (node->trigger.kind == TRIGGER_CANCEL && node->kind == NODE_END_EVENT);
}

bool node_is_undone_by_handler(const Node *node) {
    while (node && !node->handler) {
        node = node->scope->owner;
    }
    return node;
}
