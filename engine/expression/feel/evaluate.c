/* Walks FEEL's tree. */
#include <string.h>

#include "engine/expression/feel/running.h"

enum {
    NAMES_IN_A_STEP = 4
};

static const Text UNKNOWN_VARIABLE = {"there is no variable “{detail}”", "变量“{detail}”不存在"};
static const Text NOT_BOOLEAN = {"true or false is needed, and not a value of the type {detail}",
                                 "此处需要布尔值，而不是 {detail} 类型的值"};
static const Text ENDS_DIFFER = {"the ends of a range have different types ({detail})",
                                 "区间两端的类型不同（{detail}）"};

Scope *feel_bind(Evaluation *evaluation, const char *name, Value value, const Scope *outer) {
    Scope *scope = feel_allocate(evaluation, sizeof(Scope));
    if (scope) {
        *scope = (Scope){name, value, outer};
    }
    return scope;
}

static bool find_in_scope(Evaluation *evaluation, const Scope *scope, const char *name,
                          Value *value) {
    size_t passed = 0;
    for (; scope; scope = scope->outer, passed++) {
        if (scope->name ? strcmp(scope->name, name) == 0
                        : feel_entry(evaluation, scope->value, name, value)) {
            *value = scope->name ? scope->value : *value;
            break;
        }
    }
    feel_spend(evaluation, passed / NAMES_IN_A_STEP);
    return scope != NULL;
}

static Value read_variable(Evaluation *evaluation, const char *name) {
    const Bindings *bindings = &evaluation->bindings;
    const Value *ready =
        bindings->find_value ? bindings->find_value(bindings->context, name) : NULL;
    Value value = ready ? *ready : NULL_VALUE;
    if (ready || find_in_scope(evaluation, evaluation->read_variables, name, &value)) {
        return value;
    }
    if (!evaluation_read(evaluation, name, &value)) {
        value =
            evaluation->is_decision && feel_spend(evaluation, POWER_STEPS) && feel_built_in(name)
                ? feel_built_in_value(evaluation->arena, name)
                : feel_mistake(evaluation, UNKNOWN_VARIABLE, name);
    }
    value = feel_unfold(evaluation, value);
    evaluation->read_variables = feel_bind(evaluation, name, value, evaluation->read_variables);
    return value;
}

static Value evaluate_name(Evaluation *evaluation, const FeelNode *node, const Scope *scope) {
    Value value = NULL_VALUE;
    if (node->kind != FEEL_VARIABLE && find_in_scope(evaluation, scope, node->name, &value)) {
        return value;
    }
    /* A local name never falls through to a variable, which it is not known to read. */
    return node->kind == FEEL_LOCAL ? feel_mistake(evaluation, UNKNOWN_VARIABLE, node->name)
                                    : read_variable(evaluation, node->name);
}

static Value evaluate_part(Evaluation *evaluation, const FeelNode *node, size_t index,
                           const Scope *scope) {
    return feel_evaluate_node(evaluation, feel_part(node, index), scope);
}

Value feel_truth(Evaluation *evaluation, Value value) {
    return value.kind == VALUE_BOOLEAN || value.kind == VALUE_NULL
               ? value
               : feel_mistake(evaluation, NOT_BOOLEAN, value_kind_name(value.kind));
}

static Value evaluate_logic(Evaluation *evaluation, const FeelNode *node, const Scope *scope) {
    bool is_and = node->kind == FEEL_AND;
    Value truth = value_of_boolean(is_and);
    LIST_EACH (const FeelNode, part, node->parts) {
        Value next = feel_truth(evaluation, feel_evaluate_node(evaluation, part, scope));
        truth = is_and ? feel_both(truth, next) : feel_either(truth, next);
        if (is_and ? value_is_false(truth) : value_is_true(truth)) {
            break;
        }
    }
    return truth;
}

static Value evaluate_binary(Evaluation *evaluation, const FeelNode *node, const Scope *scope) {
    Value left = evaluate_part(evaluation, node, 0, scope);
    Value right = evaluate_part(evaluation, node, 1, scope);
    return node->kind == FEEL_COMPARE ? feel_compare(evaluation, node->relation, left, right)
                                      : feel_arithmetic(evaluation, node->kind, left, right);
}

static Value evaluate_between(Evaluation *evaluation, const FeelNode *node, const Scope *scope) {
    Value value = evaluate_part(evaluation, node, 0, scope);
    Value above = feel_compare(evaluation, RELATION_GREATER_OR_EQUAL, value,
                               evaluate_part(evaluation, node, 1, scope));
    Value below = feel_compare(evaluation, RELATION_LESS_OR_EQUAL, value,
                               evaluate_part(evaluation, node, 2, scope));
    return feel_both(above, below);
}

/* The tests are the node's parts from `first` on. */
static Value pass_any(Evaluation *evaluation, Value input, const FeelNode *node, size_t first,
                      const Scope *scope) {
    Value truth = value_of_boolean(false);
    for (size_t i = first; i < node->parts.count && !value_is_true(truth); i++) {
        const FeelNode *test = feel_part(node, i);
        Value passes;
        if (test->reads_input) {
            Scope inner = {"?", input, scope};
            passes = feel_truth(evaluation, feel_evaluate_node(evaluation, test, &inner));
        } else if (test->kind == FEEL_BOUND) {
            passes = feel_compare(evaluation, test->relation, input,
                                  evaluate_part(evaluation, test, 0, scope));
        } else {
            passes = feel_is_in(evaluation, input, feel_evaluate_node(evaluation, test, scope));
        }
        truth = feel_either(truth, passes);
    }
    return truth;
}

static Value evaluate_list(Evaluation *evaluation, const FeelNode *node, const Scope *scope) {
    Value *items = feel_allocate(evaluation, node->parts.count * sizeof(Value));
    for (size_t i = 0; items && i < node->parts.count; i++) {
        items[i] = evaluate_part(evaluation, node, i, scope);
    }
    return items ? value_of_list(items, node->parts.count) : NULL_VALUE;
}

static Value evaluate_context(Evaluation *evaluation, const FeelNode *node, const Scope *scope) {
    size_t count = node->parts.count;
    const char **keys = feel_allocate(evaluation, count * sizeof *keys);
    Value *items = feel_allocate(evaluation, count * sizeof *items);
    for (size_t i = 0; i < count; i++) {
        const FeelNode *entry = feel_part(node, i);
        Scope *inner = feel_bind(evaluation, entry->label, NULL_VALUE, scope);
        if (!keys || !items || !inner) {
            return NULL_VALUE;
        }
        inner->value =
            feel_evaluate_node(evaluation, entry, entry->kind == FEEL_FUNCTION ? inner : scope);
        keys[i] = entry->label;
        items[i] = inner->value;
        scope = inner;
    }
    return value_of_context(keys, items, count);
}

static Value evaluate_range(Evaluation *evaluation, const FeelNode *node, const Scope *scope) {
    Value first = evaluate_part(evaluation, node, 0, scope);
    Interval range = {first, first, .includes_start = node->includes_start,
                      .includes_end = node->includes_end};
    if (node->kind == FEEL_BOUND) {
        range.is_bound = true;
        range.relation = node->relation;
        range.start = relation_allows(node->relation, -1) && node->relation != RELATION_NOT_EQUAL
                          ? NULL_VALUE
                          : first;
        range.end = relation_allows(node->relation, 1) && node->relation != RELATION_NOT_EQUAL
                        ? NULL_VALUE
                        : first;
        range.includes_start = relation_allows(node->relation, 0) && range.start.kind != VALUE_NULL;
        range.includes_end = relation_allows(node->relation, 0) && range.end.kind != VALUE_NULL;
    } else {
        range.end = evaluate_part(evaluation, node, 1, scope);
    }
    if (range.start.kind != range.end.kind && range.start.kind != VALUE_NULL &&
        range.end.kind != VALUE_NULL && !(value_has_day(range.start) && value_has_day(range.end))) {
        return feel_mismatch(evaluation, ENDS_DIFFER, range.start, range.end);
    }
    Interval *kept = feel_allocate(evaluation, sizeof range);
    return kept ? (Value){VALUE_RANGE, .range = memcpy(kept, &range, sizeof range)} : NULL_VALUE;
}

/* Scopes may lie on the stack, so a function takes a copy of them. */
static Value evaluate_function(Evaluation *evaluation, const FeelNode *node, const Scope *scope) {
    Closure *closure = feel_allocate(evaluation, sizeof(Closure));
    if (!closure) {
        return NULL_VALUE;
    }
    *closure = (Closure){.node = node, .context = evaluation->bindings.context};
    Value function = {VALUE_FUNCTION, .function = closure};
    const Scope **link = &closure->scope;
    for (const Scope *from = scope; from; from = from->outer) {
        bool is_itself = from == scope && node->label && from->name == node->label;
        Scope *copy = feel_bind(evaluation, from->name, is_itself ? function : from->value, NULL);
        if (!copy) {
            return NULL_VALUE;
        }
        *link = copy;
        link = &copy->outer;
    }
    return function;
}

static Value evaluate_unary(Evaluation *evaluation, const FeelNode *node, const Scope *scope) {
    Value value = evaluate_part(evaluation, node, 0, scope);
    switch (node->kind) {
    case FEEL_MEMBER:
        return feel_member(evaluation, value, node->name);
    case FEEL_NEGATE:
        return feel_negate(evaluation, value);
    case FEEL_IN:
        return pass_any(evaluation, value, node, 1, scope);
    case FEEL_IF:
        return evaluate_part(evaluation, node, value_is_true(feel_truth(evaluation, value)) ? 1 : 2,
                             scope);
    default:
        return value_of_boolean(value.kind == VALUE_NULL
                                    ? node->type->kind == VALUE_NULL
                                    : feel_conforms(evaluation, value, node->type));
    }
}

static Value evaluate_constant(G_GNUC_UNUSED Evaluation *evaluation, const FeelNode *node,
                               G_GNUC_UNUSED const Scope *scope) {
    return node->value;
}

/* The kinds that are missing have no value of their own. */
static Value (*const EVALUATORS[FEEL_NOT_TESTS + 1])(Evaluation *, const FeelNode *,
                                                     const Scope *) = {
    [FEEL_CONSTANT] = evaluate_constant,
    [FEEL_VARIABLE] = evaluate_name,
    [FEEL_LOCAL] = evaluate_name,
    [FEEL_FIELD] = evaluate_name,
    [FEEL_MEMBER] = evaluate_unary,
    [FEEL_FILTER] = feel_filter,
    [FEEL_CALL] = feel_call,
    [FEEL_APPLY] = feel_call,
    [FEEL_NEGATE] = evaluate_unary,
    [FEEL_ADD] = evaluate_binary,
    [FEEL_SUBTRACT] = evaluate_binary,
    [FEEL_MULTIPLY] = evaluate_binary,
    [FEEL_DIVIDE] = evaluate_binary,
    [FEEL_POWER] = evaluate_binary,
    [FEEL_COMPARE] = evaluate_binary,
    [FEEL_AND] = evaluate_logic,
    [FEEL_OR] = evaluate_logic,
    [FEEL_BETWEEN] = evaluate_between,
    [FEEL_IN] = evaluate_unary,
    [FEEL_INSTANCE_OF] = evaluate_unary,
    [FEEL_IF] = evaluate_unary,
    [FEEL_FOR] = feel_loop,
    [FEEL_SOME] = feel_loop,
    [FEEL_EVERY] = feel_loop,
    [FEEL_LIST] = evaluate_list,
    [FEEL_CONTEXT] = evaluate_context,
    [FEEL_INTERVAL] = evaluate_range,
    [FEEL_BOUND] = evaluate_range,
    [FEEL_FUNCTION] = evaluate_function,
};

Value feel_evaluate_node(Evaluation *evaluation, const FeelNode *node, const Scope *scope) {
    if (!EVALUATORS[node->kind] || !feel_descend(evaluation)) {
        return NULL_VALUE;
    }
    Value value = EVALUATORS[node->kind](evaluation, node, scope);
    evaluation->depth--;
    return evaluation->has_failed ? NULL_VALUE : value;
}

Value feel_passes(Evaluation *evaluation, const FeelNode *tests, Value input) {
    if (tests->parts.count == 0) {
        return value_of_boolean(true);
    }
    Value passes = pass_any(evaluation, input, tests, 0, NULL);
    return tests->kind == FEEL_NOT_TESTS ? feel_not(passes) : passes;
}

Value feel_run(Evaluation *evaluation, const Expression *expression) {
    Value value = feel_evaluate_node(evaluation, expression->tree, NULL);
    feel_weigh(evaluation, value);
    return evaluation->has_failed ? NULL_VALUE : value;
}

bool feel_evaluate(Arena *arena, const Expression *expression, Bindings bindings,
                   FeelResult *result, Error *error) {
    Evaluation evaluation = evaluation_begin(arena, expression, bindings, error);
    result->value = expression->tree ? feel_run(&evaluation, expression) : NULL_VALUE;
    result->mistake = evaluation.mistake;
    return !evaluation.has_failed;
}

bool feel_evaluate_tests(Arena *arena, const Expression *tests, Value input, Bindings bindings,
                         FeelResult *result, Error *error) {
    Evaluation evaluation = evaluation_begin(arena, tests, bindings, error);
    result->value = tests->tree ? feel_passes(&evaluation, tests->tree, input) : NULL_VALUE;
    result->mistake = evaluation.mistake;
    return !evaluation.has_failed;
}
