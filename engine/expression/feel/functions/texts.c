/* Positions count characters. */
#include <string.h>

#include "engine/expression/feel/functions/functions.h"

static const char *text_at(const FeelCall *call, size_t argument) {
    return call->arguments[argument].string;
}

static Value length(const FeelCall *call) {
    return value_of_integer(g_utf8_strlen(text_at(call, 0), -1));
}

static Value substring(const FeelCall *call) {
    const char *text = text_at(call, 0);
    size_t count = (size_t)g_utf8_strlen(text, -1);
    size_t index = call_integer(call, 1) > 0 ? count : 0;
    int64_t wanted = call_has(call, 2) ? call_integer(call, 2) : INT64_MAX;
    if (call_integer(call, 1) == 0 || wanted < 0) {
        return call_refuse(call);
    }
    call_position(call, 1, count, &index);
    const char *start = g_utf8_offset_to_pointer(text, (glong)index);
    const char *end = g_utf8_offset_to_pointer(start, (glong)MIN((size_t)wanted, count - index));
    return feel_text(call->evaluation, start, (size_t)(end - start));
}

static Value substring_before(const FeelCall *call) {
    const char *text = text_at(call, 0);
    const char *found = strstr(text, text_at(call, 1));
    return feel_text(call->evaluation, text, found ? (size_t)(found - text) : 0);
}

static Value substring_after(const FeelCall *call) {
    const char *found = strstr(text_at(call, 0), text_at(call, 1));
    return value_of_string(found ? found + strlen(text_at(call, 1)) : "");
}

static Value change_case(const FeelCall *call) {
    if (!feel_call_spend(call, strlen(text_at(call, 0)))) {
        return NULL_VALUE;
    }
    g_autofree char *changed = call->function->variant ? g_utf8_strup(text_at(call, 0), -1)
                                                       : g_utf8_strdown(text_at(call, 0), -1);
    return feel_text(call->evaluation, changed, strlen(changed));
}

static Value trim(const FeelCall *call) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text_at(call, 0)));
    return feel_text(call->evaluation, trimmed, strlen(trimmed));
}

static Value contains(const FeelCall *call) {
    return value_of_boolean(strstr(text_at(call, 0), text_at(call, 1)) != NULL);
}

static Value starts_with(const FeelCall *call) {
    return value_of_boolean(g_str_has_prefix(text_at(call, 0), text_at(call, 1)));
}

static Value ends_with(const FeelCall *call) {
    return value_of_boolean(g_str_has_suffix(text_at(call, 0), text_at(call, 1)));
}

/* Nulls are left out. */
static Value join(const FeelCall *call) {
    Values items = call->arguments[0].list;
    const char *delimiter = call_has(call, 1) ? text_at(call, 1) : "";
    g_autoptr(GString) joined = g_string_new(NULL);
    const char *before = "";
    for (size_t i = 0; i < items.count && feel_call_spend(call, 1); i++) {
        Value item = items.items[i];
        if (item.kind != VALUE_STRING && item.kind != VALUE_NULL) {
            return call_refuse(call);
        }
        if (item.kind == VALUE_STRING &&
            feel_reserve(call->evaluation, strlen(before) + strlen(item.string))) {
            g_string_append(g_string_append(joined, before), item.string);
            before = delimiter;
        }
    }
    return feel_text(call->evaluation, joined->str, joined->len);
}

const FeelFunction TEXT_FUNCTIONS[] = {
    {"string length", "string:string", VALUE_NUMBER, length, 0},
    {"substring", "string:string, start position:number, length:number?", VALUE_STRING, substring,
     0},
    {"substring before", "string:string, match:string", VALUE_STRING, substring_before, 0},
    {"substring after", "string:string, match:string", VALUE_STRING, substring_after, 0},
    {"upper case", "string:string", VALUE_STRING, change_case, true},
    {"lower case", "string:string", VALUE_STRING, change_case, false},
    {"trim", "string:string", VALUE_STRING, trim, 0},
    {"contains", "string:string, match:string", VALUE_BOOLEAN, contains, 0},
    {"starts with", "string:string, match:string", VALUE_BOOLEAN, starts_with, 0},
    {"ends with", "string:string, match:string", VALUE_BOOLEAN, ends_with, 0},
    {"string join", "list:list, delimiter:string?", VALUE_STRING, join, 0},
    {0},
};
