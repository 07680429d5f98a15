#include "engine/definition/model/escalation.h"

bool node_escalates(const Node *node) {
    return node->trigger.kind == TRIGGER_ESCALATION &&
           (node->kind == NODE_THROW_EVENT || node->kind == NODE_END_EVENT);
}

/* An event with the same code comes before one that catches any. */
static const Node *better_catcher(const Node *found, List events, const char *code) {
    LIST_EACH (const Node, event, events) {
        if (event->trigger.kind != TRIGGER_ESCALATION) {
            continue;
        }
        bool is_exact = string_equals(event->trigger.name, code);
        if (found ? is_exact && !string_equals(found->trigger.name, code)
                  : is_exact || !event->trigger.name || !code) {
            found = event;
        }
    }
    return found;
}

const Node *escalation_catcher(const Node *thrower) {
    const char *code = thrower->trigger.name;
    const Node *found = NULL;
    for (const Node *inner = thrower; inner && !inner->is_handler && !found;
         inner = inner->scope->owner) {
        found = better_catcher(NULL, inner->boundary_events, code);
        bool goes_outward = found || inner->kind == NODE_EVENT_SUB_PROCESS;
        LIST_EACH (const Node, handler,
                   goes_outward ? (List){0} : inner->scope->event_sub_processes) {
            found = better_catcher(found, handler->body->start_events, code);
        }
    }
    return found;
}

/* Such a path goes on in a scope whose event sub-processes may all be disarmed. */
static bool has_path_from_handler(const Scope *scope) {
    LIST_EACH (const Node, handler, scope->event_sub_processes) {
        if (handler->boundary_events.count) {
            return true;
        }
    }
    return false;
}

bool escalation_ends_scope(const Node *node) {
    const Node *catcher = node_escalates(node) ? escalation_catcher(node) : NULL;
    return catcher && catcher->trigger.is_interrupting &&
           (catcher->host || !has_path_from_handler(catcher->scope->owner->scope));
}
