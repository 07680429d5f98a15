/* Finds the buttons that a model draws, by trying each constant on the gateway. */
#include "engine/definition/form/form.h"

/* More exits than this are a routing table, not a row of buttons. */
enum {
    OPTIONS_MAX = 32
};

/* The one variable that the gateway tests, or NULL. */
static const char *collect_constants(Arena *arena, const Node *gateway, List *constants) {
    List comparisons = {0};
    LIST_EACH (const Flow, flow, gateway->outgoing) {
        if (flow->condition && flow != gateway->default_flow &&
            !expression_comparisons(arena, flow->condition, &comparisons)) {
            return NULL;
        }
    }
    const Comparison *first = list_first(comparisons);
    LIST_EACH (const Comparison, comparison, comparisons) {
        bool is_equality =
            comparison->relation == RELATION_EQUAL || comparison->relation == RELATION_NOT_EQUAL;
        if (!is_equality || comparison->members.count > 0 ||
            !string_equals(comparison->variable, first->variable)) {
            return NULL;
        }
        list_append(arena, constants, comparison->constant);
    }
    return first ? first->variable : NULL;
}

/* A value of the constants' type that is none of them, for the "otherwise" flow. */
static const Json *other_value(Arena *arena, List constants) {
    const Json *first = list_first(constants);
    const char *text = json_string(first);
    if (cJSON_IsBool(first)) {
        return json_new_bool(arena, cJSON_IsFalse(first));
    }
    if (string_equals(text, "true") || string_equals(text, "false")) {
        return json_new_string(arena, string_equals(text, "true") ? "false" : "true");
    }
    if (!json_is_number(first)) {
        return json_new_string(arena, "other");
    }
    for (int64_t number = 0;; number++) {
        const Json *candidate = json_new_integer(arena, number);
        bool is_taken = false;
        LIST_EACH (const Json, constant, constants) {
            is_taken |= json_equals(constant, candidate);
        }
        if (!is_taken) {
            return candidate;
        }
    }
}

/* The options that no condition names, where the task's form has the variable as a choice. */
static List unnamed_options(Arena *arena, const Node *task, const char *variable, List constants) {
    List unnamed = {0};
    LIST_EACH (const FormField, field, task->fields.form ? task->fields.form->fields : (List){0}) {
        const FormRule *options = field->rules[RULE_OPTIONS];
        bool applies =
            options && field->kind == HOLDS_CHOICE && string_equals(field->name, variable);
        JSON_EACH (option, applies ? options->fixed : NULL) {
            const Json *value = cJSON_IsObject(option) ? json_get(option, "value") : option;
            bool is_named = !value;
            LIST_EACH (const Json, constant, constants) {
                is_named |= json_equals(constant, value);
            }
            if (!is_named) {
                list_append(arena, &unnamed, value);
            }
            if (unnamed.count > 1) {
                return unnamed;
            }
        }
    }
    return unnamed;
}

static const Flow *flow_taken(Arena *arena, const Node *gateway, const char *variable,
                              const Json *value) {
    Json *variables = json_new_object(arena);
    json_put_copy(arena, variables, variable, value);
    Error ignored = {.arena = arena};
    LIST_EACH (const Flow, flow, gateway->outgoing) {
        bool holds = true;
        if (flow == gateway->default_flow) {
            continue;
        }
        if (flow->condition && !expression_test(arena, flow->condition,
                                                bindings_of_object(variables), &holds, &ignored)) {
            return NULL;
        }
        if (holds) {
            return flow;
        }
    }
    return gateway->default_flow;
}

const DrawnDecision *step_drawn_decision(Arena *arena, const Node *task) {
    const Flow *way_out = task->outgoing.count == 1 ? list_first(task->outgoing) : NULL;
    const Node *gateway = way_out ? way_out->target : NULL;
    if (!gateway || gateway->kind != NODE_EXCLUSIVE_GATEWAY ||
        gateway->outgoing.count > OPTIONS_MAX) {
        return NULL;
    }
    List values = {0};
    const char *variable = collect_constants(arena, gateway, &values);
    if (!variable || !step_may_write(task, variable)) {
        return NULL;
    }
    List unnamed = unnamed_options(arena, task, variable, values);
    const Json *other = unnamed.count ? list_first(unnamed) : other_value(arena, values);
    if (unnamed.count > 1 && flow_taken(arena, gateway, variable, other)) {
        return NULL; /* one button cannot stand for several options, so the field is shown */
    }
    list_append(arena, &values, other);

    const Flow *flows[OPTIONS_MAX] = {0};
    const Json *value_of_flow[OPTIONS_MAX] = {0};
    LIST_EACH (const Json, value, values) {
        const Flow *taken = flow_taken(arena, gateway, variable, value);
        for (size_t place = 0; place < gateway->outgoing.count; place++) {
            if (gateway->outgoing.items[place] == taken && !flows[place]) {
                flows[place] = taken;
                value_of_flow[place] = value;
            }
        }
    }
    DrawnDecision *decision = ARENA_NEW(arena, DrawnDecision);
    decision->variable = variable;
    for (size_t place = 0; place < gateway->outgoing.count; place++) {
        if (flows[place]) {
            DecisionOption *option = ARENA_NEW(arena, DecisionOption);
            *option = (DecisionOption){flows[place], value_of_flow[place]};
            list_append(arena, &decision->options, option);
        }
    }
    return decision->options.count > 1 ? decision : NULL;
}
