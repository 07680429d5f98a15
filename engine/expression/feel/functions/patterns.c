/* The functions that take a regular expression. */
#include <string.h>

#include "engine/expression/feel/functions/functions.h"
#include "engine/expression/pattern.h"

enum {
    COMPILE_STEPS = 50,
    COMPILE_STEPS_FOR_A_BYTE = 10,
};

static const Text PATTERN_INVALID = {"“{detail}” is not a pattern, or its flags are unknown",
                                     "“{detail}”不是有效的正则表达式，或其标志无法识别"};
static const Text TOO_COSTLY = {"the pattern “{detail}” takes too long on this text",
                                "正则表达式“{detail}”处理该文本耗时过长"};

typedef struct Matching {
    const FeelCall *call;
    const Pattern *pattern;
    PatternSearch *search;
    const char *flags;
} Matching;

static bool find_next(const Matching *matching) {
    PatternOutcome outcome = pattern_next(matching->search);
    if (outcome == PATTERN_TOO_COSTLY) {
        evaluation_fail(matching->call->evaluation, TOO_COSTLY,
                        matching->call->arguments[1].string);
    }
    return outcome == PATTERN_FOUND;
}

/* `$1` is a group, and `\$` a dollar sign. */
static void append_replacement(const Matching *matching, const char *replacement, GString *text) {
    bool is_literal = strchr(matching->flags, 'q');
    size_t group_count = pattern_group_count(matching->pattern);
    for (const char *at = replacement; *at;) {
        size_t length = text->len;
        if (!is_literal && *at == '$' && g_ascii_isdigit(at[1])) {
            size_t group = (size_t)(at[1] - '0');
            for (at += 2;
                 g_ascii_isdigit(*at) && group * 10 + (size_t)(*at - '0') <= group_count;) {
                group = group * 10 + (size_t)(*at++ - '0');
            }
            pattern_append_group(matching->search, group, text);
        } else {
            at += !is_literal && *at == '\\' && (at[1] == '\\' || at[1] == '$');
            g_string_append_c(text, *at++);
        }
        if (!feel_reserve(matching->call->evaluation, 1 + text->len - length)) {
            return;
        }
    }
}

static Value replace(const Matching *matching) {
    const FeelCall *call = matching->call;
    g_autoptr(GString) text = g_string_new(NULL);
    for (bool is_found = true; is_found && !call->evaluation->has_failed;) {
        is_found = find_next(matching);
        pattern_append_skipped(matching->search, text);
        if (is_found && feel_spend_on_text(call->evaluation, call->arguments[2].string)) {
            append_replacement(matching, call->arguments[2].string, text);
        }
    }
    return feel_text(call->evaluation, text->str, text->len);
}

static Value split(const Matching *matching) {
    Evaluation *evaluation = matching->call->evaluation;
    Collector pieces = {.evaluation = evaluation};
    g_autoptr(GString) piece = g_string_new(NULL);
    for (bool is_found = true; is_found && !evaluation->has_failed;) {
        is_found = find_next(matching);
        pattern_append_skipped(matching->search, g_string_truncate(piece, 0));
        /* As in JavaScript, an empty match cuts between characters, and not at either end. */
        if (piece->len > 0 || !pattern_last_match_is_empty(matching->search)) {
            collector_add(&pieces, feel_text(evaluation, piece->str, piece->len));
        }
    }
    return collector_list(&pieces);
}

/* Each is a variant, and the place of its flags among the arguments. */
enum {
    MATCHES = 2,
    REPLACE = 3,
    SPLIT = 4,
};

static Value match_in(Arena *scratch, const FeelCall *call) {
    int variant = call->function->variant;
    const char *source = call->arguments[1].string;
    Budget *budget = feel_budget(call->evaluation);
    Matching matching = {
        call, .flags = call_has(call, (size_t)variant) ? call->arguments[variant].string : ""};
    matching.pattern = pattern_compile_with_flags(scratch, source, matching.flags);
    if (!matching.pattern) {
        return feel_call_mistake(call, PATTERN_INVALID, source);
    }
    matching.search = pattern_search(scratch, matching.pattern, call->arguments[0].string, budget);
    if (variant == MATCHES) {
        return value_of_boolean(find_next(&matching));
    }
    return variant == REPLACE ? replace(&matching) : split(&matching);
}

static Value match(const FeelCall *call) {
    size_t length = strlen(call->arguments[1].string);
    if (!feel_call_spend(call, COMPILE_STEPS + COMPILE_STEPS_FOR_A_BYTE * length)) {
        return NULL_VALUE;
    }
    Arena *scratch = arena_new();
    Value result = match_in(scratch, call);
    arena_free(scratch);
    return result;
}

const FeelFunction PATTERN_FUNCTIONS[] = {
    {"matches", "input:string, pattern:string, flags:string?", VALUE_BOOLEAN, match, MATCHES},
    {"replace", "input:string, pattern:string, replacement:string, flags:string?", VALUE_STRING,
     match, REPLACE},
    {"split", "string:string, delimiter:string", VALUE_LIST, match, SPLIT},
    {0},
};
