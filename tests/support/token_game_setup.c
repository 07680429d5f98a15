/* What the brute-force game needs to know of nested scopes and side paths. */
#include "engine/definition/model/escalation.h"
#include "tests/support/token_game_rules.h"

typedef struct Outcomes {
    bool completes;
    bool has_job;
    bool is_cancelled;
    List errors; /* their codes */
} Outcomes;

static void walk(const Node *node, bool follows_side_paths, bool *is_reached) {
    if (is_reached[node->index]) {
        return;
    }
    is_reached[node->index] = true;
    LIST_EACH (const Flow, flow, node->outgoing) {
        walk(flow->target, follows_side_paths, is_reached);
    }
    LIST_EACH (const Node, event, node->boundary_events) {
        if (follows_side_paths || event->trigger.is_interrupting) {
            walk(event, follows_side_paths, is_reached);
        }
    }
}

static bool *reach(Arena *arena, const Scope *scope, List from, bool follows_side_paths) {
    bool *is_reached = ARENA_ARRAY(arena, bool, scope->nodes.count);
    LIST_EACH (const Node, node, from) {
        walk(node, follows_side_paths, is_reached);
    }
    return is_reached;
}

/* Its starts, and each event sub-process that a path leaves by a boundary event. */
static List starts_of(Arena *arena, const Scope *scope, bool with_side_paths) {
    List starts = list_copy(arena, scope->start_events);
    LIST_EACH (const Node, handler, scope->event_sub_processes) {
        if (handler->boundary_events.count &&
            (with_side_paths || !node_starts_side_path(handler))) {
            list_append(arena, &starts, handler);
        }
    }
    return starts;
}

static bool is_caught(List events, const char *code) {
    LIST_EACH (const Node, event, events) {
        if (event->trigger.kind == TRIGGER_ERROR && string_equals(event->trigger.name, code)) {
            return true;
        }
    }
    return false;
}

static bool is_handled(const Node *node, const char *code) {
    bool is_handled = is_caught(node->boundary_events, code);
    LIST_EACH (const Node, handler, node->scope->event_sub_processes) {
        is_handled |=
            node->kind != NODE_EVENT_SUB_PROCESS && is_caught(handler->body->start_events, code);
    }
    return is_handled;
}

static Outcomes outcomes_of(Arena *arena, const Model *model, const Node *node) {
    const Scope *inside = node->body;
    if (node->kind == NODE_CALL_ACTIVITY) {
        inside = &model_find_process(model, expression_source(node->call.process_key))->scope;
    }
    if (node->kind == NODE_END_EVENT && node->trigger.kind == TRIGGER_ERROR) {
        return (Outcomes){.errors = list_of_one(arena, node->trigger.name)};
    }
    if (!inside) {
        return (Outcomes){.completes = true, .has_job = node->kind == NODE_SERVICE_TASK};
    }
    Outcomes outcomes = {0};
    const bool *is_reached = reach(arena, inside, starts_of(arena, inside, true), true);
    LIST_EACH (const Node, inner, inside->nodes) {
        if (!is_reached[inner->index] && inner->kind != NODE_EVENT_SUB_PROCESS) {
            continue;
        }
        if (inner->kind == NODE_END_EVENT && inner->trigger.kind == TRIGGER_CANCEL) {
            outcomes.is_cancelled = true;
            continue;
        }
        Outcomes own = outcomes_of(arena, model, inner);
        outcomes.completes |= own.completes && !inner->outgoing.count;
        outcomes.has_job |= own.has_job;
        LIST_EACH (const char, code, own.errors) {
            if (!is_handled(inner, code)) {
                list_append(arena, &outcomes.errors, code);
            }
        }
    }
    return outcomes;
}

static void study_activity(Rules *rules, const Model *model, const Node *node) {
    Outcomes outcomes = outcomes_of(rules->arena, model, node);
    LIST_EACH (const char, code, outcomes.errors) {
        rules->can_end_scope[node->index] |= !is_caught(node->boundary_events, code);
    }
    bool has_other_way = rules->can_end_scope[node->index];
    LIST_EACH (const Node, event, node->boundary_events) {
        rules->can_fire[event->index] = event->trigger.kind != TRIGGER_ERROR || outcomes.has_job ||
                                        strings_contain(outcomes.errors, event->trigger.name);
        rules->can_fire[event->index] &=
            event->trigger.kind != TRIGGER_CANCEL || outcomes.is_cancelled;
        has_other_way |= rules->can_fire[event->index] && event->trigger.is_interrupting;
    }
    rules->completes[node->index] = outcomes.completes || node->multi_instance ||
                                    (node->loop && node->loop->tests_before) || !has_other_way;
}

static bool comes_before_a_join(Arena *arena, const Node *node) {
    List next = {0};
    LIST_EACH (const Flow, flow, node->outgoing) {
        list_append(arena, &next, flow->target);
    }
    const bool *is_later = reach(arena, node->scope, next, true);
    LIST_EACH (const Node, later, node->scope->nodes) {
        bool joins = later->kind == NODE_PARALLEL_GATEWAY || later->kind == NODE_INCLUSIVE_GATEWAY;
        if (is_later[later->index] && joins && later->incoming.count > 1) {
            return true;
        }
    }
    return false;
}

static void study_side_path(Rules *rules, const Node *event) {
    Arena *arena = rules->arena;
    const Scope *scope = rules->scope;
    const bool *is_main = reach(arena, scope, starts_of(arena, scope, false), false);
    const bool *is_on_path = reach(arena, scope, list_of_one(arena, event), true);
    bool ends_scope = false;
    LIST_EACH (const Node, node, scope->nodes) {
        if (!is_on_path[node->index]) {
            continue;
        }
        if (node->kind == NODE_END_EVENT) {
            ends_scope |= node_escalates(node) ? escalation_ends_scope(node)
                                               : node->trigger.kind != TRIGGER_NONE &&
                                                     node->trigger.kind != TRIGGER_COMPENSATE;
        } else if (is_main[node->index] || (list_contains(scope->inclusive_joins, node) &&
                                            comes_before_a_join(arena, node))) {
            return;
        }
    }
    rules->starts_apart[event->index] = true;
    rules->can_end_scope[event->host->index] |= ends_scope;
    walk(event, true, rules->is_apart);
    if (reach(arena, scope, starts_of(arena, scope, true), true)[event->index]) {
        list_append(arena, &rules->beginnings, event);
    }
}

Rules rules_of_scope(Arena *arena, const Model *model, const Scope *scope) {
    size_t count = scope->nodes.count;
    Rules rules = {.arena = arena,
                   .scope = scope,
                   .completes = ARENA_ARRAY(arena, bool, count),
                   .can_end_scope = ARENA_ARRAY(arena, bool, count),
                   .can_fire = ARENA_ARRAY(arena, bool, count),
                   .starts_apart = ARENA_ARRAY(arena, bool, count),
                   .is_apart = ARENA_ARRAY(arena, bool, count),
                   .beginnings = starts_of(arena, scope, true)};
    LIST_EACH (const Node, node, scope->nodes) {
        rules.completes[node->index] = true;
        if (node_is_activity(node)) {
            study_activity(&rules, model, node);
        }
    }
    LIST_EACH (const Node, node, scope->nodes) {
        if (node->host && !node->trigger.is_interrupting) {
            study_side_path(&rules, node);
        } else if (node->kind == NODE_EVENT_SUB_PROCESS && node_starts_side_path(node)) {
            walk(node, true, rules.is_apart);
        }
    }
    return rules;
}
