#include "validator/analysis/providers.h"

#include "engine/definition/form/form.h"
#include "engine/definition/model/compensation.h"
#include "engine/definition/model/decisions.h"
#include "engine/definition/model/step_names.h"
#include "validator/analysis/tally_trial.h"

static void provide(Arena *arena, Providers *providers, const char *name) {
    if (name && g_hash_table_add(providers->name_set, (void *)name)) {
        list_append(arena, &providers->names, name);
    }
}

static void provide_initial(Arena *arena, Providers *providers, const Scope *scope) {
    LIST_EACH (const InitialVariable, variable, scope->initial_variables) {
        provide(arena, providers, variable->name);
    }
}

static void provide_from_node(Arena *arena, Providers *providers, const Node *node) {
    provide(arena, providers, node->initiator_variable);
    provide(arena, providers, node->fields.decides);
    LIST_EACH (const char, name, node->fields.writes.names) {
        provide(arena, providers, name);
    }
    if (node->fields.form) {
        LIST_EACH (const FormField, field, node->fields.form->fields) {
            if (field->is_computed || field->rules[RULE_DEFAULT] ||
                step_may_write(node, field->variable)) {
                provide(arena, providers, field->variable);
            }
        }
    }
    LIST_EACH (const Mapping, mapping, node->outputs) {
        provide(arena, providers, mapping->target);
    }
    LIST_EACH (const char, name, node->decision ? node->decision->writes : (List){0}) {
        provide(arena, providers, name);
    }
    List own = node_input_names(arena, node);
    list_append_all(arena, &own, node_result_names(arena, node));
    LIST_EACH (const char, name, own) {
        provide(arena, providers, name);
    }
    provide(arena, providers, node->loop ? "loopCounter" : NULL);
    if (node->multi_instance) {
        provide(arena, providers, node->multi_instance->element_variable);
        provide(arena, providers, node->multi_instance->index_variable);
        LIST_EACH (const char, counter, counter_names(arena)) {
            provide(arena, providers, counter);
        }
    }
    if (node->body) {
        provide_initial(arena, providers, node->body);
    }
}

bool node_takes_free_input(const Node *node) {
    bool is_unrestricted = !node->fields.form && !node->fields.writes.is_set;
    bool has_payload =
        node->trigger.kind == TRIGGER_MESSAGE || node->trigger.kind == TRIGGER_SIGNAL;
    switch (node->kind) {
    case NODE_USER_TASK:
        return is_unrestricted;
    case NODE_START_EVENT:
        return has_payload ||
               (is_unrestricted && !node->scope->owner && node->trigger.kind == TRIGGER_NONE);
    case NODE_CATCH_EVENT:
    case NODE_BOUNDARY_EVENT:
    case NODE_RECEIVE_TASK:
        return has_payload;
    case NODE_SERVICE_TASK:
        return node->outputs.count == 0 && !node->keeps_answer;
    case NODE_CALL_ACTIVITY:
        return node->call.returns_variables && !node->keeps_answer;
    default:
        return false;
    }
}

static void add_all(Walk *walk, List nodes) {
    LIST_EACH (const Node, node, nodes) {
        walk_add(walk, node);
    }
}

/* It errs on the side of "may be set": one such step counts for the whole scope around it. */
static void spread(Walk *walk, const Process *process) {
    for (const Node *node = walk_next(walk); node; node = walk_next(walk)) {
        walk_add_successors(walk, node);
        if (node->handler) {
            walk_add(walk, node->handler);
        }
        if (node->body) {
            add_all(walk, node->body->nodes);
        }
        if (node->scope->owner) {
            walk_add(walk, node->scope->owner);
        } else if (node->kind == NODE_EVENT_SUB_PROCESS) {
            add_all(walk, process->scope.start_events);
        }
    }
}

Providers providers_of(Arena *arena, const Process *process) {
    Providers providers = {.name_set = arena_string_map(arena),
                           .after_free_input = walk_new(arena)};
    provide_initial(arena, &providers, &process->scope);
    bool has_free_input = false;
    LIST_EACH (const Node, node, process->all_nodes) {
        provide_from_node(arena, &providers, node);
        if (node_takes_free_input(node) || node_runs_handlers(node)) {
            walk_add(providers.after_free_input, node);
            has_free_input = true;
        }
    }
    spread(providers.after_free_input, process);
    /* An event sub-process can start at any time, so after any of them. */
    LIST_EACH (const Node, handler,
               has_free_input ? process->scope.event_sub_processes : (List){0}) {
        add_all(providers.after_free_input, handler->body->nodes);
    }
    return providers;
}
