/* The functions that take any value, and those between text and numbers. */
#include <string.h>

#include "engine/expression/feel/functions/functions.h"

static void write_value(Evaluation *evaluation, Value value, GString *text);

static void write_text(Evaluation *evaluation, const char *piece, GString *text) {
    if (!evaluation->has_failed && feel_reserve(evaluation, strlen(piece))) {
        g_string_append(text, piece);
    }
}

static void write_quoted(Evaluation *evaluation, const char *piece, GString *text) {
    if (!evaluation->has_failed && feel_reserve(evaluation, 2 * strlen(piece) + 2)) {
        g_string_append_c(text, '"');
        for (; *piece; piece++) {
            g_string_append(text, *piece == '"' || *piece == '\\' ? "\\" : "");
            g_string_append_c(text, *piece);
        }
        g_string_append_c(text, '"');
    }
}

static void write_list(Evaluation *evaluation, Values list, GString *text) {
    write_text(evaluation, "[", text);
    for (size_t i = 0; i < list.count && !evaluation->has_failed; i++) {
        write_text(evaluation, i > 0 ? ", " : "", text);
        write_value(evaluation, list.items[i], text);
    }
    write_text(evaluation, "]", text);
}

static void write_context(Evaluation *evaluation, Entries entries, GString *text) {
    write_text(evaluation, "{", text);
    for (size_t i = 0; i < entries.count && !evaluation->has_failed; i++) {
        const char *key = entries.keys[i];
        write_text(evaluation, i > 0 ? ", " : "", text);
        (*key && feel_name_is_plain(key) ? write_text : write_quoted)(evaluation, key, text);
        write_text(evaluation, ": ", text);
        write_value(evaluation, entries.items[i], text);
    }
    write_text(evaluation, "}", text);
}

static void write_range(Evaluation *evaluation, const Interval *range, GString *text) {
    static const char *const SIGNS[] = {"= ", "!= ", "< ", "<= ", "> ", ">= "};
    if (range->is_bound) {
        write_text(evaluation, SIGNS[range->relation], text);
        write_value(evaluation, range->start.kind == VALUE_NULL ? range->end : range->start, text);
        return;
    }
    write_text(evaluation, range->includes_start ? "[" : "(", text);
    write_value(evaluation, range->start, text);
    write_text(evaluation, "..", text);
    write_value(evaluation, range->end, text);
    write_text(evaluation, range->includes_end ? "]" : ")", text);
}

/* Equal numbers give the same text, so 2.50 gives "2.5". */
static const char *scalar_text(Evaluation *evaluation, Value value) {
    feel_reserve(evaluation, 64);
    feel_spend(evaluation, 8);
    if (value.kind == VALUE_NUMBER) {
        return numeric_print(evaluation->arena, numeric_trim(value.number));
    }
    if (value.kind == VALUE_BOOLEAN) {
        return value.boolean ? "true" : "false";
    }
    return value_is_moment(value) || value_is_duration(value)
               ? temporal_print(evaluation->arena, value, true)
               : value_kind_name(value.kind);
}

static void write_value(Evaluation *evaluation, Value value, GString *text) {
    if (!feel_descend(evaluation)) {
        return;
    }
    if (value.kind == VALUE_STRING) {
        write_quoted(evaluation, value.string, text);
    } else if (value.kind == VALUE_LIST) {
        write_list(evaluation, value.list, text);
    } else if (value.kind == VALUE_CONTEXT) {
        write_context(evaluation, feel_entries(evaluation, value), text);
    } else if (value.kind == VALUE_RANGE) {
        write_range(evaluation, value.range, text);
    } else {
        write_text(evaluation, scalar_text(evaluation, value), text);
    }
    evaluation->depth--;
}

static Value to_string(const FeelCall *call) {
    Value value = call->arguments[0];
    if (value.kind == VALUE_NULL || value.kind == VALUE_STRING) {
        return value;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    write_value(call->evaluation, value, text);
    return feel_text(call->evaluation, text->str, text->len);
}

/* The argument's one sign, or 0 if it is null, or -1 if it is none of `signs`. */
static int separator_at(const FeelCall *call, size_t argument, const char *signs) {
    if (!call_has(call, argument)) {
        return 0;
    }
    const char *text = call->arguments[argument].string;
    return strlen(text) == 1 && strchr(signs, *text) ? *text : -1;
}

static Value to_number(const FeelCall *call) {
    int grouping = separator_at(call, 1, " ,.");
    int point = separator_at(call, 2, ",.");
    if (grouping < 0 || point < 0 || (grouping && grouping == point)) {
        return call_refuse(call);
    }
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = call->arguments[0].string; *at; at++) {
        if (*at != grouping) {
            g_string_append_c(plain, *at == point ? '.' : *at);
        }
    }
    Numeric number;
    return numeric_parse(g_strstrip(plain->str), &number) ? feel_number(call->evaluation, number)
                                                          : call_refuse(call);
}

static Value first_argument(const FeelCall *call) {
    return call->arguments[0];
}

static Value negate(const FeelCall *call) {
    return feel_not(call->arguments[0]);
}

/* The very same value: two times that name one instant in two ways are not. */
static Value is(const FeelCall *call) {
    Value left = call->arguments[0];
    Value right = call->arguments[1];
    if (left.kind != right.kind || !value_is_moment(left)) {
        return value_of_boolean(left.kind == right.kind &&
                                feel_same(call->evaluation, left, right));
    }
    return value_of_boolean(left.moment.day == right.moment.day &&
                            left.moment.nanosecond == right.moment.nanosecond &&
                            left.moment.has_offset == right.moment.has_offset &&
                            left.moment.offset_seconds == right.moment.offset_seconds &&
                            string_equals(left.moment.zone, right.moment.zone));
}

static Value is_defined(const FeelCall *call) {
    return value_of_boolean(call_has(call, 0));
}

static Value get_or_else(const FeelCall *call) {
    return call->arguments[call_has(call, 0) ? 0 : 1];
}

const FeelFunction VALUE_FUNCTIONS[] = {
    {"string", "from:any", VALUE_STRING, to_string, 0},
    {"number", "from:string, grouping separator:string?, decimal separator:string?", VALUE_NUMBER,
     to_number, 0},
    {"number", "from:number", VALUE_NUMBER, first_argument, 0},
    {"not", "negand:boolean", VALUE_BOOLEAN, negate, 0},
    {"is", "value1:any?, value2:any?", VALUE_BOOLEAN, is, 0},
    {"is defined", "value:any", VALUE_BOOLEAN, is_defined, 0},
    {"get or else", "value:any, default:any", VALUE_ANY, get_or_else, 0},
    {0},
};
