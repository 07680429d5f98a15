/* Hands each question to the expression's own language. */
#include "engine/expression/evaluation.h"
#include "engine/expression/feel/feel.h"

static const Text NOT_A_CONDITION = {"a condition must give true or false, but this gave {detail}",
                                     "条件的结果必须是布尔值，实际为 {detail}"};

const Expression *expression_parse_either(Arena *arena, const char *source) {
    return source && *source == '=' ? feel_parse(arena, source, (List){0})
                                    : expression_parse(arena, source);
}

bool expression_is_feel(const Expression *expression) {
    return expression->is_feel;
}

const Error *expression_fault(const Expression *expression) {
    return expression->fault;
}

const char *expression_source(const Expression *expression) {
    return expression->source;
}

bool expression_is_plain_text(const Expression *expression) {
    return expression->is_plain_text;
}

static Value run(Evaluation *evaluation, const Expression *expression) {
    if (evaluation->has_failed) {
        return NULL_VALUE;
    }
    return expression->is_feel ? feel_run(evaluation, expression)
                               : juel_run(evaluation, expression);
}

const Json *expression_evaluate(Arena *arena, const Expression *expression, Bindings bindings,
                                Error *error) {
    Evaluation evaluation = evaluation_begin(arena, expression, bindings, error);
    Value result = run(&evaluation, expression);
    return evaluation.has_failed ? NULL : value_to_json(arena, result);
}

bool expression_test(Arena *arena, const Expression *expression, Bindings bindings, bool *holds,
                     Error *error) {
    Evaluation evaluation = evaluation_begin(arena, expression, bindings, error);
    Value result = *expression->source ? run(&evaluation, expression) : value_of_boolean(true);
    *holds = !evaluation.has_failed && result.kind == VALUE_BOOLEAN && result.boolean;
    bool is_undecided = expression->is_feel && result.kind == VALUE_NULL;
    if (is_undecided && evaluation.mistake && !evaluation.has_failed) {
        error_copy(error, evaluation.mistake);
        return false;
    }
    if (result.kind != VALUE_BOOLEAN && !is_undecided) {
        evaluation_refuse(&evaluation, NOT_A_CONDITION, result);
    }
    return !evaluation.has_failed;
}

static const Json *find_member(void *object, const char *name) {
    return json_get(object, name);
}

Bindings bindings_of_object(const Json *object) {
    return (Bindings){.find = find_member, .context = (void *)object};
}

const char *expression_lone_variable(const Expression *expression) {
    return expression->is_feel ? feel_lone_variable(expression) : juel_lone_variable(expression);
}

List expression_variables(Arena *arena, const Expression *expression) {
    return (expression->is_feel ? feel_variables : juel_variables)(arena, expression, true);
}

List expression_required_variables(Arena *arena, const Expression *expression) {
    return (expression->is_feel ? feel_variables : juel_variables)(arena, expression, false);
}

bool expression_comparisons(Arena *arena, const Expression *expression, List *comparisons) {
    return (expression->is_feel ? feel_comparisons : juel_comparisons)(arena, expression,
                                                                       comparisons);
}

bool name_is_built_in(const char *name) {
    return g_strv_contains(PARAMS("execution", "task", "authenticatedUserId", "currentTenantId",
                                  "PROCESS_START_USER_ID"),
                           name);
}

Relation relation_mirrored(Relation relation) {
    static const Relation MIRRORED[] = {
        [RELATION_EQUAL] = RELATION_EQUAL,  [RELATION_NOT_EQUAL] = RELATION_NOT_EQUAL,
        [RELATION_LESS] = RELATION_GREATER, [RELATION_LESS_OR_EQUAL] = RELATION_GREATER_OR_EQUAL,
        [RELATION_GREATER] = RELATION_LESS, [RELATION_GREATER_OR_EQUAL] = RELATION_LESS_OR_EQUAL,
    };
    return MIRRORED[relation];
}

bool relation_allows(Relation relation, int order) {
    switch (relation) {
    case RELATION_EQUAL:
        return order == 0;
    case RELATION_NOT_EQUAL:
        return order != 0;
    case RELATION_LESS:
        return order < 0;
    case RELATION_LESS_OR_EQUAL:
        return order <= 0;
    case RELATION_GREATER:
        return order > 0;
    default:
        return order >= 0;
    }
}
