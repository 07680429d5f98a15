/* Walks an expression's terms. */
#include <string.h>

#include "engine/expression/juel/callable.h"

static const Text UNKNOWN_VARIABLE = {"there is no variable “{detail}”", "变量“{detail}”不存在"};

static Value evaluate_term(Evaluation *evaluation, const Term *term);

static Value evaluate_part(Evaluation *evaluation, const Term *term, size_t index) {
    return evaluate_term(evaluation, term_part(term, index));
}

static bool part_holds(Evaluation *evaluation, const Term *term, size_t index) {
    return operand_to_boolean(evaluation, evaluate_part(evaluation, term, index));
}

static Value evaluate_variable(Evaluation *evaluation, const char *name) {
    Value value;
    return evaluation_read(evaluation, name, &value)
               ? operand_of(value)
               : evaluation_fail(evaluation, UNKNOWN_VARIABLE, name);
}

static Value evaluate_template(Evaluation *evaluation, const Term *term) {
    GString *text = arena_string_buffer(evaluation->arena);
    LIST_EACH (const Term, part, term->parts) {
        const char *piece = operand_to_string(evaluation, evaluate_term(evaluation, part));
        if (evaluation_reserve(evaluation, strlen(piece))) {
            g_string_append(text, piece);
        }
    }
    return value_of_string(text->str);
}

static Value evaluate_unary(Evaluation *evaluation, const Term *term) {
    Value operand = evaluate_part(evaluation, term, 0);
    if (term->operation == OPERATOR_NEGATE) {
        return value_of_number(numeric_negate(operand_to_number(evaluation, operand)));
    }
    return value_of_boolean(term->operation == OPERATOR_EMPTY
                                ? operand_is_empty(operand)
                                : !operand_to_boolean(evaluation, operand));
}

static Value evaluate_call(Evaluation *evaluation, const Term *term, Value receiver) {
    size_t count = term->parts.count;
    Value *arguments = ARENA_ARRAY(evaluation->arena, Value, count);
    for (size_t i = 0; i < count; i++) {
        arguments[i] = evaluate_part(evaluation, term, i);
    }
    Invocation call = {evaluation, term->name, term->callable->variant, receiver, arguments, count};
    return evaluation->has_failed ? NULL_VALUE : term->callable->invoke(&call);
}

static Value apply_operation(Evaluation *evaluation, const Term *step, Value left) {
    if (step->operation == OPERATOR_AND) {
        return value_of_boolean(operand_to_boolean(evaluation, left) &&
                                part_holds(evaluation, step, 0));
    }
    if (step->operation == OPERATOR_OR) {
        return value_of_boolean(operand_to_boolean(evaluation, left) ||
                                part_holds(evaluation, step, 0));
    }
    return operand_combine(evaluation, step->operation, left, evaluate_part(evaluation, step, 0));
}

static bool is_scope_method(const Term *step) {
    return step->kind == TERM_STEP_METHOD && step->callable->variable_use != VARIABLE_USE_NONE;
}

static Value apply_step(Evaluation *evaluation, const Term *step, Value value) {
    if (step->kind == TERM_STEP_OPERATION) {
        return apply_operation(evaluation, step, value);
    }
    if (value.kind == VALUE_NULL && !is_scope_method(step)) {
        return value;
    }
    return step->kind == TERM_STEP_METHOD
               ? evaluate_call(evaluation, step, value)
               : operand_member(evaluation, value, evaluate_part(evaluation, step, 0));
}

static Value evaluate_chain(Evaluation *evaluation, const Term *chain) {
    Value value =
        is_scope_method(term_part(chain, 1)) ? NULL_VALUE : evaluate_part(evaluation, chain, 0);
    for (size_t i = 1; i < chain->parts.count && !evaluation->has_failed; i++) {
        value = apply_step(evaluation, term_part(chain, i), value);
    }
    return value;
}

static Value evaluate_term(Evaluation *evaluation, const Term *term) {
    if (evaluation->has_failed) {
        return NULL_VALUE;
    }
    switch (term->kind) {
    case TERM_CONSTANT:
        return operand_of_json(term->constant);
    case TERM_VARIABLE:
        return evaluate_variable(evaluation, term->name);
    case TERM_TEMPLATE:
        return evaluate_template(evaluation, term);
    case TERM_UNARY:
        return evaluate_unary(evaluation, term);
    case TERM_CHOICE:
        return evaluate_part(evaluation, term, part_holds(evaluation, term, 0) ? 1 : 2);
    case TERM_FUNCTION:
        return evaluate_call(evaluation, term, NULL_VALUE);
    default:
        return evaluate_chain(evaluation, term);
    }
}

Value juel_run(Evaluation *evaluation, const Expression *expression) {
    return evaluate_term(evaluation, expression->root);
}
