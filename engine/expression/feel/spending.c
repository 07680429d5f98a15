/* The budget, and mistakes. */
#include <string.h>

#include "engine/base/memory.h"
#include "engine/expression/feel/running.h"

enum {
    RECURSION_MAX = 300,
    MISTAKE_BYTES = 1024,
};

static const Text TOO_MANY_STEPS = {"it takes more than 5 million steps", "计算超过 500 万步"};
static const Text TOO_MANY_BYTES = {"it makes more than 32 MiB of values", "生成的数据超过 32 MiB"};
static const Text TOO_DEEP = {"its calls or its values are nested too deep", "调用或数据嵌套过深"};

Budget *feel_budget(Evaluation *evaluation) {
    return evaluation->bindings.budget ? evaluation->bindings.budget : &evaluation->own_budget;
}

bool feel_spend(Evaluation *evaluation, size_t steps) {
    if (!budget_spend(feel_budget(evaluation), steps)) {
        evaluation_fail(evaluation, TOO_MANY_STEPS, NULL);
    }
    return !evaluation->has_failed;
}

bool feel_spend_on_text(Evaluation *evaluation, const char *text) {
    return !evaluation->has_failed && feel_spend(evaluation, strlen(text) / BYTES_IN_A_STEP);
}

bool feel_reserve(Evaluation *evaluation, size_t bytes) {
    Budget *budget = feel_budget(evaluation);
    budget->bytes += bytes;
    if (budget->bytes > BUDGET_BYTES_MAX) {
        evaluation_fail(evaluation, TOO_MANY_BYTES, NULL);
    }
    /* The server's own budget is asked once for each MiB. */
    if (!evaluation->has_failed && budget->bytes / MEBIBYTE != (budget->bytes - bytes) / MEBIBYTE) {
        evaluation->has_failed = !memory_expect(MAX(bytes, MEBIBYTE), evaluation->error);
    }
    return !evaluation->has_failed;
}

void *feel_allocate(Evaluation *evaluation, size_t bytes) {
    return feel_reserve(evaluation, bytes) ? arena_allocate(evaluation->arena, bytes) : NULL;
}

bool feel_descend(Evaluation *evaluation) {
    if (evaluation->depth >= RECURSION_MAX) {
        evaluation_fail(evaluation, TOO_DEEP, NULL);
    }
    bool may_go_on = feel_spend(evaluation, 1);
    evaluation->depth += may_go_on;
    return may_go_on;
}

/* `room` is how many levels may still follow, of those that can be stored. */
static bool weigh_node(Evaluation *evaluation, const char *key, const char *text, int room) {
    if (room < 0) {
        evaluation_fail(evaluation, TOO_DEEP, NULL);
    }
    return !evaluation->has_failed &&
           feel_reserve(evaluation,
                        sizeof(Json) + (key ? strlen(key) : 0) + (text ? strlen(text) : 0));
}

static void weigh_json(Evaluation *evaluation, const char *key, const Json *json, int room) {
    JSON_EACH (item, weigh_node(evaluation, key, json->valuestring, room) ? json : NULL) {
        weigh_json(evaluation, item->string, item, room - 1);
    }
}

static void weigh(Evaluation *evaluation, const char *key, Value value, int room) {
    if (value.json) {
        weigh_json(evaluation, key, value.json, room);
        return;
    }
    weigh_node(evaluation, key, value.kind == VALUE_STRING ? value.string : NULL, room);
    for (size_t i = 0; value.kind == VALUE_LIST && i < value.list.count && !evaluation->has_failed;
         i++) {
        weigh(evaluation, NULL, value.list.items[i], room - 1);
    }
    for (size_t i = 0;
         value.kind == VALUE_CONTEXT && i < value.context.count && !evaluation->has_failed; i++) {
        weigh(evaluation, value.context.keys[i], value.context.items[i], room - 1);
    }
}

void feel_weigh(Evaluation *evaluation, Value value) {
    /* A result is stored a few levels down in a document. */
    weigh(evaluation, NULL, value, JSON_DEPTH_MAX / 2);
}

Value feel_mistake(Evaluation *evaluation, Text cause, const char *detail) {
    if (!evaluation->mistake && feel_reserve(evaluation, MISTAKE_BYTES)) {
        Error *mistake = ARENA_NEW(evaluation->arena, Error);
        mistake->arena = evaluation->arena;
        evaluation_describe(evaluation, cause, detail, mistake);
        evaluation->mistake = mistake;
    }
    return NULL_VALUE;
}

Value feel_mismatch(Evaluation *evaluation, Text cause, Value left, Value right) {
    if (evaluation->mistake || left.kind == VALUE_NULL || right.kind == VALUE_NULL) {
        return NULL_VALUE;
    }
    return feel_mistake(evaluation, cause,
                        arena_printf(evaluation->arena, "%s, %s", value_kind_name(left.kind),
                                     value_kind_name(right.kind)));
}

Value feel_call_mistake(const FeelCall *call, Text cause, const char *detail) {
    return feel_mistake(call->evaluation, cause, detail);
}

bool feel_call_spend(const FeelCall *call, size_t steps) {
    return feel_spend(call->evaluation, steps);
}
