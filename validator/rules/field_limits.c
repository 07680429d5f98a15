/* A field whose fixed limits no value meets cannot be filled in. */
#include <string.h>

#include "engine/base/time.h"
#include "validator/analysis/formula_uses.h"
#include "validator/rules/rules.h"

static const FindingType CROSSED = {
    "limits-impossible",
    GRAVITY_SUSPECT,
    {"“{field}” asks for at least {least} and at most {most}, which nothing meets.",
     "“{field}”要求不少于 {least} 且不多于 {most}，没有任何值能满足。"},
    {"Widen its limits.", "请放宽它的限制。"}};

static const Json *fixed(const FormField *field, RuleKind kind) {
    return field->rules[kind] ? field->rules[kind]->fixed : NULL;
}

static const char *text_of(const Json *limit) {
    return json_is_number(limit) ? json_number_text(limit) : json_string(limit);
}

static bool read_limit(Arena *arena, const FormField *field, const char *text, Numeric *limit) {
    int64_t instant_ms = 0;
    if (!text || (field->kind != HOLDS_DATE && field->kind != HOLDS_DATE_TIME)) {
        return text && numeric_parse(text, limit);
    }
    bool is_read = time_parse(text, NULL, &instant_ms, &(Error){.arena = arena});
    *limit = numeric_of_integer(instant_ms);
    return is_read;
}

/* With `digits`, the least is first raised to what can be entered. */
static bool exceeds(Arena *arena, const FormField *field, const char *least, const char *most,
                    const Json *digits) {
    Numeric low;
    Numeric high;
    int order = 0;
    if (!read_limit(arena, field, least, &low) || !read_limit(arena, field, most, &high)) {
        return false;
    }
    if (json_is_integer(digits)) {
        low = numeric_round(low, (int)CLAMP(json_integer(digits), 0, 34), ROUND_CEILING);
    }
    return numeric_compare(low, high, &order) && order > 0;
}

static const Fix *swap(Check *check, const FormField *field, RuleKind lower) {
    Arena *arena = check->arena;
    Json *limits = json_copy(arena, json_get(field->component, "validate"));
    for (int side = 0; side <= 1; side++) {
        const char *name = strchr(field->rules[lower + side]->member, '.') + 1;
        json_set(arena, limits, name, json_copy(arena, fixed(field, lower + 1 - side)));
    }
    return form_fix(check, field, "validate", limits, (Text){"Swap the two", "对调上下限"});
}

static void check_pair(Check *check, const FormField *field, RuleKind lower) {
    Arena *arena = check->arena;
    const char *least = text_of(fixed(field, lower));
    const char *most = text_of(fixed(field, lower + 1));
    bool are_crossed = exceeds(arena, field, least, most, NULL);
    if (!are_crossed && lower != RULE_MIN && cJSON_IsTrue(fixed(field, RULE_REQUIRED)) &&
        exceeds(arena, field, "1", most, NULL)) {
        least = "1";
    }
    const Json *options = fixed(field, RULE_OPTIONS);
    if (!are_crossed && lower == RULE_MIN_ITEMS && options && !most) {
        most = arena_printf(arena, "%zu", json_count(options));
    }
    const Json *digits = lower == RULE_MIN ? json_get(field->component, "decimalDigits") : NULL;
    if (exceeds(arena, field, least, most, digits)) {
        report_process(check, &CROSSED, PARAMS("field", field->label, "least", least, "most", most))
            ->fix = are_crossed ? swap(check, field, lower) : NULL;
    }
}

void check_field_limits(Check *check) {
    const Record *record = check->process->record;
    LIST_EACH (const RecordField, field, record ? record->fields : (List){0}) {
        LIST_EACH (const FormField, definition, field->definitions) {
            check_pair(check, definition, RULE_MIN);
            check_pair(check, definition, RULE_MIN_LENGTH);
            check_pair(check, definition, RULE_MIN_ITEMS);
        }
    }
}
