#include "engine/expression/juel/operand.h"

#include <string.h>

#include "engine/base/time.h"
#include "engine/expression/temporal.h"

enum {
    BYTES_MADE_MAX = 8 * 1024 * 1024,
};

static const Text TOO_MUCH_TEXT = {"it makes more than 8 MiB of text", "生成的文本超过 8 MiB"};
static const Text NOT_BOOLEAN = {"{detail} is not true or false", "{detail} 不是布尔值"};
static const Text NOT_NUMBER = {"{detail} is not a number", "{detail} 不是数字"};
static const Text NOT_TIME = {"{detail} is not a date", "{detail} 不是日期"};

bool evaluation_reserve(Evaluation *evaluation, size_t bytes) {
    evaluation->own_budget.bytes += bytes;
    if (evaluation->own_budget.bytes > BYTES_MADE_MAX) {
        evaluation_fail(evaluation, TOO_MUCH_TEXT, NULL);
    }
    return !evaluation->has_failed;
}

Value operand_of(Value value) {
    if (value.kind == VALUE_TIME || value_is_duration(value)) {
        return value_at_a_glance(value.json, NULL);
    }
    /* A date is the midnight that begins it. */
    value.kind = value.kind == VALUE_DATE ? VALUE_DATE_TIME : value.kind;
    return value;
}

Value operand_of_json(const Json *json) {
    return value_at_a_glance(json, NULL);
}

Value operand_of_time(Evaluation *evaluation, int64_t instant_ms) {
    Value time = value_of_instant(instant_ms, NULL);
    time.json = json_new_string(evaluation->arena, time_format(evaluation->arena, instant_ms));
    return time;
}

Value operand_named(Evaluation *evaluation, const char *name) {
    Value value;
    evaluation_read(evaluation, name, &value);
    return operand_of(value);
}

const char *operand_to_string(Evaluation *evaluation, Value operand) {
    if (operand.kind == VALUE_STRING) {
        return operand.string;
    }
    const Json *json = value_to_json(evaluation->arena, operand);
    if (json_is_null(json) || evaluation->has_failed) {
        return "";
    }
    const char *text = json->valuestring ? json->valuestring : json_print(evaluation->arena, json);
    return evaluation_reserve(evaluation, strlen(text)) ? text : "";
}

bool operand_to_boolean(Evaluation *evaluation, Value operand) {
    if (operand.kind == VALUE_BOOLEAN) {
        return operand.boolean;
    }
    if (operand.kind == VALUE_STRING) {
        return g_ascii_strcasecmp(operand.string, "true") == 0;
    }
    if (operand.kind != VALUE_NULL) {
        evaluation_refuse(evaluation, NOT_BOOLEAN, operand);
    }
    return false;
}

Numeric operand_to_number(Evaluation *evaluation, Value operand) {
    if (operand.kind == VALUE_NUMBER) {
        return operand.number;
    }
    Numeric number = numeric_of_integer(0);
    if (operand.kind == VALUE_STRING && *operand.string) {
        g_autofree char *trimmed = g_strstrip(g_strdup(operand.string));
        if (!numeric_parse(trimmed, &number)) {
            evaluation_refuse(evaluation, NOT_NUMBER, operand);
        }
    } else if (operand.kind != VALUE_STRING && operand.kind != VALUE_NULL) {
        evaluation_refuse(evaluation, NOT_NUMBER, operand);
    }
    return number;
}

int64_t operand_to_integer(Evaluation *evaluation, Value operand) {
    return numeric_to_integer(operand_to_number(evaluation, operand));
}

int64_t operand_to_time(Evaluation *evaluation, Value operand) {
    if (operand.kind == VALUE_DATE_TIME) {
        return value_to_instant_ms(operand, evaluation_zone(evaluation));
    }
    int64_t instant_ms = 0;
    Error ignored = {.arena = evaluation->arena};
    if (operand.kind != VALUE_STRING ||
        !time_parse(operand.string, evaluation_zone(evaluation), &instant_ms, &ignored)) {
        evaluation_refuse(evaluation, NOT_TIME, operand);
    }
    return instant_ms;
}
