/* Walks an expression's terms. */
#include <string.h>

#include "engine/expression/callable.h"

static const Text UNKNOWN_VARIABLE = {"there is no variable “{detail}”", "变量“{detail}”不存在"};
static const Text NOT_A_CONDITION = {"a condition must give true or false, but this gave {detail}",
                                     "条件的结果必须是布尔值，实际为 {detail}"};

static Operand evaluate_term(Evaluation *evaluation, const Term *term);

static Operand evaluate_part(Evaluation *evaluation, const Term *term, size_t index) {
    return evaluate_term(evaluation, term_part(term, index));
}

static bool part_holds(Evaluation *evaluation, const Term *term, size_t index) {
    return operand_to_boolean(evaluation, evaluate_part(evaluation, term, index));
}

static Operand evaluate_variable(Evaluation *evaluation, const char *name) {
    const Json *value = evaluation_find(evaluation, name);
    return value ? operand_of_json(value) : evaluation_fail(evaluation, UNKNOWN_VARIABLE, name);
}

static Operand evaluate_template(Evaluation *evaluation, const Term *term) {
    GString *text = arena_string_buffer(evaluation->arena);
    LIST_EACH (const Term, part, term->parts) {
        const char *piece = operand_to_string(evaluation, evaluate_term(evaluation, part));
        if (evaluation_reserve(evaluation, strlen(piece))) {
            g_string_append(text, piece);
        }
    }
    return operand_of_string(text->str);
}

static Operand evaluate_unary(Evaluation *evaluation, const Term *term) {
    Operand operand = evaluate_part(evaluation, term, 0);
    if (term->operation == OPERATOR_NEGATE) {
        return operand_of_number(numeric_negate(operand_to_number(evaluation, operand)));
    }
    return operand_of_boolean(term->operation == OPERATOR_EMPTY
                                  ? operand_is_empty(operand)
                                  : !operand_to_boolean(evaluation, operand));
}

static Operand evaluate_call(Evaluation *evaluation, const Term *term, Operand receiver) {
    size_t count = term->parts.count;
    Operand *arguments = ARENA_ARRAY(evaluation->arena, Operand, count);
    for (size_t i = 0; i < count; i++) {
        arguments[i] = evaluate_part(evaluation, term, i);
    }
    Invocation call = {evaluation, term->name, term->callable->variant, receiver, arguments, count};
    return evaluation->has_failed ? NULL_OPERAND : term->callable->invoke(&call);
}

static Operand apply_operation(Evaluation *evaluation, const Term *step, Operand left) {
    if (step->operation == OPERATOR_AND) {
        return operand_of_boolean(operand_to_boolean(evaluation, left) &&
                                  part_holds(evaluation, step, 0));
    }
    if (step->operation == OPERATOR_OR) {
        return operand_of_boolean(operand_to_boolean(evaluation, left) ||
                                  part_holds(evaluation, step, 0));
    }
    return operand_combine(evaluation, step->operation, left, evaluate_part(evaluation, step, 0));
}

static bool is_scope_method(const Term *step) {
    return step->kind == TERM_STEP_METHOD && step->callable->variable_use != VARIABLE_USE_NONE;
}

static Operand apply_step(Evaluation *evaluation, const Term *step, Operand value) {
    if (step->kind == TERM_STEP_OPERATION) {
        return apply_operation(evaluation, step, value);
    }
    if (value.kind == OPERAND_NULL && !is_scope_method(step)) {
        return value;
    }
    return step->kind == TERM_STEP_METHOD
               ? evaluate_call(evaluation, step, value)
               : operand_member(evaluation, value, evaluate_part(evaluation, step, 0));
}

static Operand evaluate_chain(Evaluation *evaluation, const Term *chain) {
    Operand value =
        is_scope_method(term_part(chain, 1)) ? NULL_OPERAND : evaluate_part(evaluation, chain, 0);
    for (size_t i = 1; i < chain->parts.count && !evaluation->has_failed; i++) {
        value = apply_step(evaluation, term_part(chain, i), value);
    }
    return value;
}

static Operand evaluate_term(Evaluation *evaluation, const Term *term) {
    if (evaluation->has_failed) {
        return NULL_OPERAND;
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
        return evaluate_call(evaluation, term, NULL_OPERAND);
    default:
        return evaluate_chain(evaluation, term);
    }
}

static Operand evaluate_root(Evaluation *evaluation) {
    const Expression *expression = evaluation->expression;
    if (expression->fault) {
        error_copy(evaluation->error, expression->fault);
        evaluation->has_failed = true;
        return NULL_OPERAND;
    }
    return evaluate_term(evaluation, expression->root);
}

const Json *expression_evaluate(Arena *arena, const Expression *expression, Bindings bindings,
                                Error *error) {
    Evaluation evaluation = {arena, expression, bindings, .error = error};
    Operand result = evaluate_root(&evaluation);
    return evaluation.has_failed ? NULL : operand_to_json(arena, result);
}

bool expression_test(Arena *arena, const Expression *expression, Bindings bindings, bool *holds,
                     Error *error) {
    Evaluation evaluation = {arena, expression, bindings, .error = error};
    Operand result = *expression->source ? evaluate_root(&evaluation) : operand_of_boolean(true);
    if (result.kind != OPERAND_BOOLEAN) {
        evaluation_refuse(&evaluation, NOT_A_CONDITION, result);
    }
    *holds = !evaluation.has_failed && result.boolean;
    return !evaluation.has_failed;
}

static const Json *find_member(void *object, const char *name) {
    return json_get(object, name);
}

Bindings bindings_of_object(const Json *object) {
    return (Bindings){.find = find_member, .context = (void *)object};
}
