#include "engine/expression/evaluation.h"

enum {
    DETAIL_CHARACTERS_MAX = 80,
};

static const ErrorType EXPRESSION_FAILED = {
    "expression_failed",
    ERROR_REFUSED,
    {"The expression “{expression}” failed: {cause}.", "表达式“{expression}”计算失败：{cause}。"},
    {"Check the values that were sent, or correct the expression in the model.",
     "请检查提交的数据，或修改模型中的表达式。"}};

static const Text NO_CLOCK = {"the time is not known here", "此处无法获取当前时间"};

Evaluation evaluation_begin(Arena *arena, const Expression *expression, Bindings bindings,
                            Error *error) {
    if (expression->fault) {
        error_copy(error, expression->fault);
    }
    return (Evaluation){arena, expression->source, bindings, error,
                        .has_failed = expression->fault != NULL};
}

void evaluation_describe(const Evaluation *evaluation, Text cause, const char *detail,
                         Error *error) {
    Arena *arena = error->arena;
    const char *start = detail ? detail : "";
    const char *end = start;
    for (int count = 0; *end && count < DETAIL_CHARACTERS_MAX; count++) {
        end = g_utf8_next_char(end);
    }
    const char *shown = arena_copy_bytes(arena, start, end - start);
    Json *params =
        params_to_json(arena, PARAMS("expression", quote_shortened(arena, evaluation->source)));
    json_put_text(arena, params, "cause",
                  text_fill(arena, cause, params_to_json(arena, PARAMS("detail", shown))));
    error_set(error, &EXPRESSION_FAILED, params);
}

Value evaluation_fail(Evaluation *evaluation, Text cause, const char *detail) {
    if (!evaluation->has_failed) {
        evaluation->has_failed = true;
        evaluation_describe(evaluation, cause, detail, evaluation->error);
    }
    return NULL_VALUE;
}

Value evaluation_refuse(Evaluation *evaluation, Text cause, Value value) {
    Arena *arena = evaluation->arena;
    return evaluation->has_failed
               ? NULL_VALUE
               : evaluation_fail(evaluation, cause, json_print(arena, value_to_json(arena, value)));
}

const Json *evaluation_find(Evaluation *evaluation, const char *name) {
    const Bindings *bindings = &evaluation->bindings;
    return bindings->find ? bindings->find(bindings->context, name) : NULL;
}

bool evaluation_read(Evaluation *evaluation, const char *name, Value *value) {
    const Bindings *bindings = &evaluation->bindings;
    const Json *json = evaluation_find(evaluation, name);
    const ValueType *type = bindings->type_of ? bindings->type_of(bindings->context, name) : NULL;
    *value = value_at_a_glance(json, type);
    return json || type;
}

const char *evaluation_zone(Evaluation *evaluation) {
    return json_string(evaluation_find(evaluation, EXPRESSION_ZONE));
}

Value evaluation_now(Evaluation *evaluation, const char *zone) {
    const Json *instant = evaluation_find(evaluation, EXPRESSION_NOW);
    return instant ? value_of_instant(json_integer(instant), zone)
                   : evaluation_fail(evaluation, NO_CLOCK, NULL);
}
