#include "engine/expression/operand.h"

#include <math.h>
#include <string.h>

#include "engine/base/time.h"

enum {
    BYTES_MADE_MAX = 8 * 1024 * 1024,
    DETAIL_CHARACTERS_MAX = 80,
};

static const ErrorType EXPRESSION_FAILED = {
    "expression_failed",
    ERROR_REFUSED,
    {"The expression “{expression}” failed: {cause}.", "表达式“{expression}”计算失败：{cause}。"},
    {"Check the values that were sent, or correct the expression in the model.",
     "请检查提交的数据，或修改模型中的表达式。"}};

static const Text TOO_MUCH_TEXT = {"it makes more than 8 MiB of text", "生成的文本超过 8 MiB"};
static const Text NOT_BOOLEAN = {"{detail} is not true or false", "{detail} 不是布尔值"};
static const Text NOT_NUMBER = {"{detail} is not a number", "{detail} 不是数字"};
static const Text NOT_TIME = {"{detail} is not a date", "{detail} 不是日期"};

Operand evaluation_fail(Evaluation *evaluation, Text cause, const char *detail) {
    if (evaluation->has_failed) {
        return NULL_OPERAND;
    }
    evaluation->has_failed = true;
    Arena *arena = evaluation->error->arena;
    detail = detail ? detail : "";
    g_autofree char *shown =
        g_utf8_substring(detail, 0, MIN(g_utf8_strlen(detail, -1), DETAIL_CHARACTERS_MAX));
    Json *params = params_to_json(arena, PARAMS("expression", evaluation->expression->source));
    json_put_text(arena, params, "cause",
                  text_fill(arena, cause, params_to_json(arena, PARAMS("detail", shown))));
    error_set(evaluation->error, &EXPRESSION_FAILED, params);
    return NULL_OPERAND;
}

Operand evaluation_refuse(Evaluation *evaluation, Text cause, Operand operand) {
    Arena *arena = evaluation->arena;
    return evaluation_fail(evaluation, cause, json_print(arena, operand_to_json(arena, operand)));
}

bool evaluation_reserve(Evaluation *evaluation, size_t bytes) {
    evaluation->bytes_made += bytes;
    if (evaluation->bytes_made > BYTES_MADE_MAX) {
        evaluation_fail(evaluation, TOO_MUCH_TEXT, NULL);
    }
    return !evaluation->has_failed;
}

const Json *evaluation_find(Evaluation *evaluation, const char *name) {
    return evaluation->bindings.find(evaluation->bindings.context, name);
}

const char *evaluation_zone(Evaluation *evaluation) {
    return json_string(evaluation_find(evaluation, EXPRESSION_ZONE));
}

Operand operand_of_json(const Json *json) {
    Operand operand = NULL_OPERAND;
    if (cJSON_IsBool(json)) {
        operand = operand_of_boolean(cJSON_IsTrue(json));
    } else if (json_is_number(json)) {
        operand = operand_of_number(numeric_of_double(NAN));
        numeric_parse(json_number_text(json), &operand.number);
    } else if (json_string(json)) {
        operand = operand_of_string(json_string(json));
    } else if (!json_is_null(json)) {
        operand.kind = cJSON_IsArray(json) ? OPERAND_LIST : OPERAND_OBJECT;
    }
    operand.json = json;
    return operand;
}

Operand operand_of_boolean(bool boolean) {
    return (Operand){.kind = OPERAND_BOOLEAN, .boolean = boolean};
}

Operand operand_of_number(Numeric number) {
    return (Operand){.kind = OPERAND_NUMBER, .number = number};
}

Operand operand_of_integer(int64_t integer) {
    return operand_of_number(numeric_of_integer(integer));
}

Operand operand_of_string(const char *string) {
    return (Operand){.kind = OPERAND_STRING, .string = string};
}

Operand operand_of_time(int64_t instant_ms) {
    return (Operand){.kind = OPERAND_TIME, .instant_ms = instant_ms};
}

const Json *operand_to_json(Arena *arena, Operand operand) {
    if (operand.json) {
        return operand.json;
    }
    switch (operand.kind) {
    case OPERAND_BOOLEAN:
        return json_new_bool(arena, operand.boolean);
    case OPERAND_NUMBER:
        /* JSON has no number for Infinity and NaN. */
        return isfinite(operand.number.approximation)
                   ? json_new_number(arena, numeric_print(arena, operand.number))
                   : json_new_string(arena, numeric_print(arena, operand.number));
    case OPERAND_STRING:
        return json_new_string(arena, operand.string);
    case OPERAND_TIME:
        return json_new_string(arena, time_format(arena, operand.instant_ms));
    default:
        return json_new_null(arena);
    }
}

const char *operand_to_string(Evaluation *evaluation, Operand operand) {
    if (operand.kind == OPERAND_STRING) {
        return operand.string;
    }
    const Json *json = operand_to_json(evaluation->arena, operand);
    if (json_is_null(json) || evaluation->has_failed) {
        return "";
    }
    const char *text = json->valuestring ? json->valuestring : json_print(evaluation->arena, json);
    return evaluation_reserve(evaluation, strlen(text)) ? text : "";
}

bool operand_to_boolean(Evaluation *evaluation, Operand operand) {
    if (operand.kind == OPERAND_BOOLEAN) {
        return operand.boolean;
    }
    if (operand.kind == OPERAND_STRING) {
        return g_ascii_strcasecmp(operand.string, "true") == 0;
    }
    if (operand.kind != OPERAND_NULL) {
        evaluation_refuse(evaluation, NOT_BOOLEAN, operand);
    }
    return false;
}

Numeric operand_to_number(Evaluation *evaluation, Operand operand) {
    if (operand.kind == OPERAND_NUMBER) {
        return operand.number;
    }
    Numeric number = numeric_of_integer(0);
    if (operand.kind == OPERAND_STRING && *operand.string) {
        g_autofree char *trimmed = g_strstrip(g_strdup(operand.string));
        if (!numeric_parse(trimmed, &number)) {
            evaluation_refuse(evaluation, NOT_NUMBER, operand);
        }
    } else if (operand.kind != OPERAND_STRING && operand.kind != OPERAND_NULL) {
        evaluation_refuse(evaluation, NOT_NUMBER, operand);
    }
    return number;
}

int64_t operand_to_integer(Evaluation *evaluation, Operand operand) {
    return numeric_to_integer(operand_to_number(evaluation, operand));
}

int64_t operand_to_time(Evaluation *evaluation, Operand operand) {
    if (operand.kind == OPERAND_TIME) {
        return operand.instant_ms;
    }
    int64_t instant_ms = 0;
    Error ignored = {.arena = evaluation->arena};
    if (operand.kind != OPERAND_STRING ||
        !time_parse(operand.string, evaluation_zone(evaluation), &instant_ms, &ignored)) {
        evaluation_refuse(evaluation, NOT_TIME, operand);
    }
    return instant_ms;
}
