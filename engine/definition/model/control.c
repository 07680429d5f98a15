#include "engine/definition/model/control.h"

const Control *process_find_control(const Process *process, const char *id) {
    LIST_EACH (const Control, control, process->controls) {
        if (string_equals(control->id, id)) {
            return control;
        }
    }
    return NULL;
}

bool control_names_step(const Control *control, const Node *step) {
    return list_contains(control->approved_by, step) || list_contains(control->different, step);
}

static void add_exits(Arena *arena, const Node *node, List *next) {
    LIST_EACH (const Flow, flow, node->outgoing) {
        list_append(arena, next, flow->target);
    }
    list_append_all(arena, next, node->boundary_events);
    if (!node->outgoing.count && node->scope->owner) {
        add_exits(arena, node->scope->owner, next);
    }
}

List nodes_next(Arena *arena, const Node *node) {
    List next = {0};
    add_exits(arena, node, &next);
    if (node->body) {
        list_append_all(arena, &next, node->body->start_events);
    }
    for (const Scope *scope = node->scope; scope;
         scope = scope->owner ? scope->owner->scope : NULL) {
        list_append_all(arena, &next, scope->event_sub_processes);
        list_append_all(arena, &next, scope->owner ? scope->owner->boundary_events : (List){0});
    }
    return next;
}

List nodes_ahead(Arena *arena, List from, const Node *last) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    List ahead = {0};
    for (size_t done = 0;; done++) {
        LIST_EACH (Node, node, from) {
            if (g_hash_table_add(seen, node)) {
                list_append(arena, &ahead, node);
            }
        }
        if (done == ahead.count) {
            return ahead;
        }
        from = ahead.items[done] == last ? (List){0} : nodes_next(arena, ahead.items[done]);
    }
}
