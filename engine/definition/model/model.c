#include "engine/definition/model/model.h"

const Process *model_find_process(const Model *model, const char *key) {
    LIST_EACH (const Process, process, model->processes) {
        if (string_equals(process->key, key)) {
            return process;
        }
    }
    return NULL;
}

const Node *process_find_node(const Process *process, const char *id) {
    return id ? g_hash_table_lookup(process->nodes_by_id, id) : NULL;
}

const Flow *process_find_flow(const Process *process, const char *id) {
    return id ? g_hash_table_lookup(process->flows_by_id, id) : NULL;
}

const char *node_label(const Node *node) {
    return node->name ? node->name : node->id;
}

bool node_is_gateway(const Node *node) {
    return node->kind >= NODE_EXCLUSIVE_GATEWAY && node->kind <= NODE_EVENT_GATEWAY;
}

bool node_is_activity(const Node *node) {
    return node->kind >= NODE_USER_TASK && node->kind <= NODE_CALL_ACTIVITY;
}

bool node_repeats(const Node *node) {
    return node->multi_instance || node->loop;
}

bool node_is_countersign(const Node *node) {
    return node->kind == NODE_USER_TASK && node->multi_instance;
}

bool node_can_fork(const Node *node) {
    return node->outgoing.count > 1 && node->kind != NODE_EXCLUSIVE_GATEWAY &&
           node->kind != NODE_EVENT_GATEWAY;
}

bool node_starts_side_path(const Node *node) {
    if (node->kind == NODE_EVENT_SUB_PROCESS) {
        return node->body->start && !node->body->start->trigger.is_interrupting;
    }
    return node->kind == NODE_BOUNDARY_EVENT && !node->trigger.is_interrupting;
}

bool scope_contains(const Scope *scope, const Node *node) {
    for (const Node *inner = node; inner; inner = inner->scope->owner) {
        if (inner->scope == scope) {
            return true;
        }
    }
    return false;
}
