/* The methods of Java's String. Positions count characters, where Java counts UTF-16 units. */
#include <string.h>

#include "engine/expression/juel/callable.h"

static const Text OUT_OF_RANGE = {"a position lies outside the text {detail}",
                                  "位置超出了文本 {detail} 的范围"};
static const Text SEPARATOR_NOT_PLAIN = {"the separator {detail} is a pattern, not plain text",
                                         "分隔符 {detail} 是正则表达式，而不是普通文本"};

/* "" after a failure. */
static const char *receiver(const Invocation *call) {
    /* A date's field is also the text that it holds. */
    const char *text = call->receiver.kind == VALUE_STRING ? call->receiver.string
                                                           : json_string(call->receiver.json);
    if (!text) {
        invocation_refuse(call);
        return "";
    }
    return evaluation_reserve(call->evaluation, strlen(text)) ? text : "";
}

static const char *argument(const Invocation *call, size_t index) {
    return operand_to_string(call->evaluation, call->arguments[index]);
}

static Value adopt(const Invocation *call, char *text) {
    return value_of_string(arena_own(call->evaluation->arena, text, g_free));
}

static Value length(const Invocation *call) {
    return value_of_integer(g_utf8_strlen(receiver(call), -1));
}

static Value concat(const Invocation *call) {
    const char *more = argument(call, 0);
    evaluation_reserve(call->evaluation, strlen(more));
    return adopt(call, g_strconcat(receiver(call), more, NULL));
}

static Value substring(const Invocation *call) {
    const char *text = receiver(call);
    int64_t count = g_utf8_strlen(text, -1);
    int64_t start = operand_to_integer(call->evaluation, call->arguments[0]);
    int64_t end =
        call->count > 1 ? operand_to_integer(call->evaluation, call->arguments[1]) : count;
    if (start < 0 || start > end || end > count) {
        return evaluation_refuse(call->evaluation, OUT_OF_RANGE, call->receiver);
    }
    return adopt(call, g_utf8_substring(text, start, end));
}

static Value index_of(const Invocation *call) {
    if (call->receiver.kind == VALUE_LIST) {
        int64_t index = 0;
        JSON_EACH (item, call->receiver.json) {
            if (operand_is_same(call->evaluation, operand_of_json(item), call->arguments[0])) {
                return value_of_integer(index);
            }
            index++;
        }
        return value_of_integer(-1);
    }
    const char *text = receiver(call);
    const char *found = strstr(text, argument(call, 0));
    return value_of_integer(found ? g_utf8_pointer_to_offset(text, found) : -1);
}

static Value starts_with(const Invocation *call) {
    const char *text = receiver(call);
    const char *prefix = argument(call, 0);
    return value_of_boolean(g_str_has_prefix(text, prefix));
}

static Value ends_with(const Invocation *call) {
    const char *text = receiver(call);
    const char *suffix = argument(call, 0);
    return value_of_boolean(g_str_has_suffix(text, suffix));
}

static Value equals_ignoring_case(const Invocation *call) {
    g_autofree char *left = g_utf8_casefold(receiver(call), -1);
    g_autofree char *right = g_utf8_casefold(argument(call, 0), -1);
    return value_of_boolean(call->arguments[0].kind != VALUE_NULL && string_equals(left, right));
}

static Value to_upper_case(const Invocation *call) {
    return adopt(call, g_utf8_strup(receiver(call), -1));
}

static Value to_lower_case(const Invocation *call) {
    return adopt(call, g_utf8_strdown(receiver(call), -1));
}

static Value trim(const Invocation *call) {
    return adopt(call, g_strstrip(g_strdup(receiver(call))));
}

static Value is_blank(const Invocation *call) {
    return value_of_boolean(operand_is_empty(trim(call)));
}

static Value replace(const Invocation *call) {
    const char *text = receiver(call);
    const char *old = argument(call, 0);
    const char *new = argument(call, 1);
    size_t old_length = strlen(old);
    size_t new_length = strlen(new);
    GString *result = arena_string_buffer(call->evaluation->arena);
    for (const char *found; *old && (found = strstr(text, old)); text = found + old_length) {
        if (!evaluation_reserve(call->evaluation, new_length)) {
            return NULL_VALUE;
        }
        g_string_append(g_string_append_len(result, text, found - text), new);
    }
    return value_of_string(g_string_append(result, text)->str);
}

/* Java takes a regular expression. Models use plain text, or one escaped sign such as `\|`. */
static const char *plain_separator(const char *pattern) {
    if (pattern[0] == '\\' && g_ascii_ispunct(pattern[1]) && !pattern[2]) {
        return pattern + 1;
    }
    return *pattern && !strpbrk(pattern, "\\.[]{}()*+?^$|") ? pattern : NULL;
}

static Value split(const Invocation *call) {
    Arena *arena = call->evaluation->arena;
    const char *separator = plain_separator(argument(call, 0));
    if (!separator) {
        return evaluation_refuse(call->evaluation, SEPARATOR_NOT_PLAIN, call->arguments[0]);
    }
    const char *text = receiver(call);
    g_auto(GStrv) pieces = g_strsplit(text, separator, -1);
    size_t count = g_strv_length(pieces);
    while (count > 0 && !*pieces[count - 1]) {
        count--;
    }
    Json *list = json_new_array(arena);
    for (size_t i = 0; i < count && evaluation_reserve(call->evaluation, sizeof(Json)); i++) {
        json_append(arena, list, json_new_string(arena, pieces[i]));
    }
    if (!*text) {
        json_append(arena, list, json_new_string(arena, ""));
    }
    return operand_of_json(list);
}

const Callable STRING_METHODS[] = {
    {"length", 0, 0, length, 0, VARIABLE_USE_NONE},
    {"concat", 1, 1, concat, 0, VARIABLE_USE_NONE},
    {"substring", 1, 2, substring, 0, VARIABLE_USE_NONE},
    {"indexOf", 1, 1, index_of, 0, VARIABLE_USE_NONE},
    {"startsWith", 1, 1, starts_with, 0, VARIABLE_USE_NONE},
    {"endsWith", 1, 1, ends_with, 0, VARIABLE_USE_NONE},
    {"equalsIgnoreCase", 1, 1, equals_ignoring_case, 0, VARIABLE_USE_NONE},
    {"toUpperCase", 0, 0, to_upper_case, 0, VARIABLE_USE_NONE},
    {"toLowerCase", 0, 0, to_lower_case, 0, VARIABLE_USE_NONE},
    {"trim strip", 0, 0, trim, 0, VARIABLE_USE_NONE},
    {"isBlank", 0, 0, is_blank, 0, VARIABLE_USE_NONE},
    {"replace", 2, 2, replace, 0, VARIABLE_USE_NONE},
    {"split", 1, 1, split, 0, VARIABLE_USE_NONE},
    {0},
};
