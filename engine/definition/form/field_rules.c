#include "engine/definition/form/field_rules.h"

#include <math.h>
#include <string.h>

#include "engine/definition/form/sources.h"

#define FIELD_INVALID(english, chinese)                                                            \
    {                                                                                              \
        "field_invalid", ERROR_REFUSED, {english, chinese}, {                                      \
            "Correct that field, and send the form again.", "请修改该字段后重新提交。" \
        }                                                                                          \
    }

static const ErrorType REQUIRED = FIELD_INVALID("“{label}” is required.", "请填写“{label}”。");
static const ErrorType FILE_REQUIRED = FIELD_INVALID("“{label}” is required.", "请上传“{label}”。");
static const ErrorType NOT_TEXT = FIELD_INVALID("“{label}” must be text.", "“{label}”必须是文本。");
static const ErrorType NOT_NUMBER =
    FIELD_INVALID("“{label}” must be a number.", "“{label}”必须是数字。");
static const ErrorType NOT_BOOLEAN =
    FIELD_INVALID("“{label}” must be true or false.", "“{label}”必须是 true 或 false。");
static const ErrorType NOT_LIST =
    FIELD_INVALID("“{label}” must be a list.", "“{label}”必须是列表。");
static const ErrorType NOT_OBJECT =
    FIELD_INVALID("“{label}” must be inside an object.", "“{label}”必须位于对象中。");
static const ErrorType NOT_LINE =
    FIELD_INVALID("Each line of “{label}” must be an object.", "“{label}”的每一行都必须是对象。");
static const ErrorType NOT_DATE =
    FIELD_INVALID("“{label}” must be written like {limit}.", "“{label}”的格式应类似于 {limit}。");
static const ErrorType NOT_OPTION =
    FIELD_INVALID("“{label}” must be one of: {limit}.", "“{label}”必须是以下之一：{limit}。");
static const ErrorType TOO_SMALL =
    FIELD_INVALID("“{label}” must be at least {limit}.", "“{label}”不能小于 {limit}。");
static const ErrorType TOO_BIG =
    FIELD_INVALID("“{label}” must be at most {limit}.", "“{label}”不能大于 {limit}。");
static const ErrorType TOO_PRECISE = FIELD_INVALID(
    "“{label}” may have at most {limit} decimal places.", "“{label}”最多只能有 {limit} 位小数。");
static const ErrorType TOO_SHORT = FIELD_INVALID("“{label}” must have at least {limit} characters.",
                                                 "“{label}”至少需要 {limit} 个字符。");
static const ErrorType TOO_LONG = FIELD_INVALID("“{label}” may have at most {limit} characters.",
                                                "“{label}”最多只能有 {limit} 个字符。");
static const ErrorType MISMATCH =
    FIELD_INVALID("“{label}” is not in the required format.", "“{label}”的格式不正确。");
static const ErrorType TOO_EARLY =
    FIELD_INVALID("“{label}” must not be before {limit}.", "“{label}”不能早于 {limit}。");
static const ErrorType TOO_LATE =
    FIELD_INVALID("“{label}” must not be after {limit}.", "“{label}”不能晚于 {limit}。");
static const ErrorType TOO_FEW =
    FIELD_INVALID("“{label}” needs at least {limit}.", "“{label}”至少需要 {limit} 项。");
static const ErrorType TOO_MANY =
    FIELD_INVALID("“{label}” may have at most {limit}.", "“{label}”最多只能有 {limit} 项。");
static const ErrorType NOT_RANGE =
    FIELD_INVALID("“{label}” needs a start and an end, each a date like 2027-01-31.",
                  "“{label}”需要开始和结束日期，格式类似于 2027-01-31。");
static const ErrorType NOT_HALF = FIELD_INVALID(
    "“{label}” cannot begin or end at that time of day.", "“{label}”不能在该时段开始或结束。");
static const ErrorType BACKWARDS =
    FIELD_INVALID("“{label}” ends before it begins.", "“{label}”的结束时间早于开始时间。");
static const ErrorType NOT_DEPARTMENT =
    FIELD_INVALID("“{label}” must be one of the departments.", "“{label}”必须是已有的部门。");
static const ErrorType NOT_IN_LIST =
    FIELD_INVALID("“{label}” must be chosen from its list.", "“{label}”必须从列表中选择。");
static const ErrorType NOT_APPROVED =
    FIELD_INVALID("“{label}” must be one of the applicant’s approved requests.",
                  "“{label}”必须是申请人已通过的申请。");

const Breach NOT_IN_OBJECT = {.type = &NOT_OBJECT};
static const Breach NONE = {0};

/* One value of one field. */
typedef struct Case {
    Sheet *sheet;
    const FormField *field;
    const FieldRules *rules;
    const Json *value;
} Case;

void breach_raise(const Breach *breach, const FormField *field, Error *error) {
    Json *params =
        params_to_json(error->arena, PARAMS("field", strings_join(error->arena, field->path, "."),
                                            "label", field->label));
    if (breach->limit) {
        json_put_string(error->arena, params, "limit", breach->limit);
    }
    if (breach->limit && breach->rule && breach->rule->reads.count) {
        json_put_bool(error->arena, params, "computed", true);
    }
    error_set(error, breach->type, params);
}

static Breach mistyped(const ErrorType *type) {
    return (Breach){.type = type};
}

/* The editor writes a bound as a number, or as text that holds one. */
static const char *number_text(const Json *value) {
    const char *text = json_string(value);
    if (!text) {
        return json_number_text(value);
    }
    const char *digits = text + (*text == '-');
    size_t whole = strspn(digits, "0123456789");
    size_t fraction = digits[whole] == '.' ? strspn(digits + whole + 1, "0123456789") : 0;
    return whole && !digits[whole + (fraction ? fraction + 1 : 0)] ? text : NULL;
}

static int compare_with(Numeric amount, const char *limit) {
    Numeric bound = {0};
    int order = 0;
    return limit && numeric_parse(limit, &bound) && numeric_compare(amount, bound, &order) ? order
                                                                                           : 0;
}

/* Each upper bound follows its lower one among the RuleKinds. */
static Breach check_bounds(const FormField *field, const FieldRules *rules, Numeric amount,
                           RuleKind lower, const ErrorType *too_low, const ErrorType *too_high) {
    const char *least = number_text(rules->values[lower]);
    const char *most = number_text(rules->values[lower + 1]);
    if (compare_with(amount, least) < 0) {
        return (Breach){too_low, least, field->rules[lower]};
    }
    return compare_with(amount, most) > 0 ? (Breach){too_high, most, field->rules[lower + 1]}
                                          : NONE;
}

static Breach check_amount(Case c, const char *digits) {
    Numeric amount = {0};
    return digits && numeric_parse(digits, &amount)
               ? check_bounds(c.field, c.rules, amount, RULE_MIN, &TOO_SMALL, &TOO_BIG)
               : NONE;
}

static Breach check_department(Case c) {
    const char *picker = json_get_string(json_get(c.field->component, "properties"), "picker");
    const Outside *outside = &c.sheet->stored;
    const char *id = json_string(c.value);
    return !string_equals(picker, "department") ||
                   (id && outside->has_department(outside->context, id))
               ? NONE
               : mistyped(&NOT_DEPARTMENT);
}

static bool matches_pattern(Case c, const char *text) {
    const char *source = json_string(c.rules->values[RULE_PATTERN]);
    const Pattern *pattern = c.field->pattern;
    if (!pattern && source && sheet_spend(c.sheet, 200 + 10 * strlen(source))) {
        pattern = pattern_compile(c.sheet->arena, source);
    }
    PatternOutcome outcome =
        pattern ? pattern_test(pattern, text, &c.sheet->budget) : PATTERN_FOUND;
    if (outcome == PATTERN_TOO_COSTLY) {
        sheet_spend(c.sheet, BUDGET_STEPS_MAX);
    }
    return outcome != PATTERN_ABSENT;
}

static Breach check_text(Case c) {
    const char *text = json_string(c.value);
    if (!text || !*text) {
        return text ? NONE : mistyped(&NOT_TEXT);
    }
    Breach breach =
        check_bounds(c.field, c.rules, numeric_of_integer((int64_t)javascript_trimmed_length(text)),
                     RULE_MIN_LENGTH, &TOO_SHORT, &TOO_LONG);
    if (breach.type) {
        return breach;
    }
    const char *kind = json_get_string(json_get(c.field->component, "validate"), "validationType");
    const char *shape = string_equals(kind, "email")   ? "^[^@\\s]+@[^@\\s]+\\z"
                        : string_equals(kind, "phone") ? "^\\+?[0-9 ().-]{4,32}\\z"
                                                       : NULL;
    if ((shape && !g_regex_match_simple(shape, text, 0, 0)) || !matches_pattern(c, text)) {
        return (Breach){&MISMATCH, NULL, c.field->rules[RULE_PATTERN]};
    }
    return check_department(c);
}

/* Of the value, not of its spelling: 1.50 has one, and 15e-2 has two. */
static double decimal_places(const char *number) {
    size_t end = strcspn(number, "eE");
    size_t point = strcspn(number, ".eE");
    double exponent = number[end] ? g_ascii_strtod(number + end + 1, NULL) : 0;
    while (end > 0 && strchr("0.-", number[end - 1])) {
        end--;
    }
    double places = (double)end - (double)point - (end > point ? 1 : 0);
    return end == 0 ? 0 : places - exponent;
}

static Breach check_number(Case c) {
    bool may_be_text = json_get_bool(c.field->component, "serializeToString");
    const char *text = may_be_text ? number_text(c.value) : json_number_text(c.value);
    if (!text || !isfinite(g_ascii_strtod(text, NULL))) {
        return mistyped(&NOT_NUMBER);
    }
    const char *digits = number_text(json_get(c.field->component, "decimalDigits"));
    if (digits && decimal_places(text) > g_ascii_strtod(digits, NULL)) {
        return (Breach){&TOO_PRECISE, digits, NULL};
    }
    return check_amount(c, text);
}

static bool read_moment(Case c, const Json *value, int64_t *instant_ms) {
    Arena *arena = c.sheet->arena;
    const char *text = json_string(value);
    if (text && c.field->kind == HOLDS_TIME) {
        text = arena_printf(arena, "2000-01-01T%s", text);
    }
    const char *zone = json_string(sheet_stored(c.sheet, EXPRESSION_ZONE));
    return text && strlen(text) >= strlen("2027-01-31") &&
           time_parse(text, zone, instant_ms, &(Error){.arena = arena});
}

static Breach check_moment(Case c) {
    int64_t instant_ms = 0;
    if (!read_moment(c, c.value, &instant_ms)) {
        return (Breach){&NOT_DATE,
                        c.field->kind == HOLDS_TIME        ? "09:30"
                        : c.field->kind == HOLDS_DATE_TIME ? "2027-01-31T09:30"
                                                           : "2027-01-31",
                        NULL};
    }
    const Json *const *limits = c.rules->values;
    int64_t limit_ms = 0;
    if (read_moment(c, limits[RULE_MIN], &limit_ms) && instant_ms < limit_ms) {
        return (Breach){&TOO_EARLY, json_string(limits[RULE_MIN]), c.field->rules[RULE_MIN]};
    }
    if (read_moment(c, limits[RULE_MAX], &limit_ms) && instant_ms > limit_ms) {
        return (Breach){&TOO_LATE, json_string(limits[RULE_MAX]), c.field->rules[RULE_MAX]};
    }
    return NONE;
}

static bool is_half(Case c, const char *member, const char *usual) {
    const Json *half = json_get(c.value, member);
    bool has_halves = string_equals(json_get_string(c.field->component, "unit"), "halfDay");
    return json_is_null(half) || string_equals(json_string(half), usual) ||
           (has_halves && json_string(half) &&
            g_strv_contains(PARAMS("am", "pm"), json_string(half)));
}

static Breach check_range(Case c) {
    if (field_is_blank(c.field, c.value)) {
        return NONE;
    }
    const char *start = json_get_string(c.value, "start");
    const char *end = json_get_string(c.value, "end");
    int day = 0;
    if (!start || !end || !day_parse(start, &day) || !day_parse(end, &day)) {
        return mistyped(&NOT_RANGE);
    }
    if (!is_half(c, "startHalf", "am") || !is_half(c, "endHalf", "pm")) {
        return mistyped(&NOT_HALF);
    }
    const char *days = json_number_text(json_get(c.value, "days"));
    return days ? check_amount(c, days) : mistyped(&BACKWARDS);
}

static const Json *option_value(const Json *option) {
    return cJSON_IsObject(option) ? json_get(option, "value") : option;
}

Json *field_options(Sheet *sheet, const Json *options) {
    Arena *arena = sheet->arena;
    Json *list = json_new_array(arena);
    JSON_EACH (option, cJSON_IsArray(options) ? options : NULL) {
        const Json *value = option_value(option);
        const Json *label =
            json_is_null(json_get(option, "label")) ? value : json_get(option, "label");
        const char *text = json_string(label) ? json_string(label) : json_print(arena, label);
        if (!json_is_null(value) && sheet_spend(sheet, 4 + strlen(json_print(arena, option)) / 8)) {
            Json *item = json_append(arena, list, json_new_object(arena));
            json_put_copy(arena, item, "value", value);
            json_put_string(arena, item, "label", text);
        }
    }
    return list;
}

static Breach check_option(Case c) {
    FactName name = choice_source(c.field->component, c.value);
    if (name.source) {
        return source_label(&c.sheet->stored, c.field->component, c.value)
                   ? NONE
                   : mistyped(name.kind == FACT_ROW ? &NOT_IN_LIST : &NOT_APPROVED);
    }
    const Json *options = c.rules->values[RULE_OPTIONS];
    if (!options) {
        return check_department(c);
    }
    size_t tried = 0;
    JSON_EACH (option, cJSON_IsArray(options) ? options : NULL) {
        if (json_equals(option_value(option), c.value) ||
            (++tried % 8 == 0 && !sheet_spend(c.sheet, 1))) {
            return NONE;
        }
    }
    Arena *arena = c.sheet->arena;
    List allowed = {0};
    JSON_EACH (option, field_options(c.sheet, options)) {
        list_append(arena, &allowed, json_print(arena, option_value(option)));
    }
    return (Breach){&NOT_OPTION, strings_join(arena, allowed, ", "), c.field->rules[RULE_OPTIONS]};
}

Breach field_check(Sheet *sheet, const FormField *field, const FieldRules *rules,
                   const Json *value) {
    Case c = {sheet, field, rules, value};
    if (json_is_null(value)) {
        return NONE;
    }
    if (field->is_computed) {
        return check_amount(c, json_number_text(value));
    }
    switch (field->kind) {
    case HOLDS_TEXT:
        return check_text(c);
    case HOLDS_NUMBER:
        return check_number(c);
    case HOLDS_BOOLEAN:
        return cJSON_IsBool(value) ? NONE : mistyped(&NOT_BOOLEAN);
    case HOLDS_DATE:
    case HOLDS_TIME:
    case HOLDS_DATE_TIME:
        return check_moment(c);
    case HOLDS_RANGE:
        return check_range(c);
    case HOLDS_CHOICE:
        return check_option(c);
    case HOLDS_FILES:
        if (json_count(value) > 1 && cJSON_IsArray(value) &&
            !json_get_bool(field->component, "multiple") &&
            !json_get_string(field->component, "multiple")) {
            return (Breach){&TOO_MANY, "1", NULL};
        }
        return cJSON_IsArray(value) ? NONE : mistyped(&NOT_LIST);
    case HOLDS_CHOICES:
    case HOLDS_LINES:
        return cJSON_IsArray(value) ? NONE : mistyped(&NOT_LIST);
    default:
        return NONE;
    }
}

Breach field_check_item(Sheet *sheet, const FormField *field, const FieldRules *rules,
                        const Json *item) {
    if (field->kind == HOLDS_CHOICES) {
        return check_option((Case){sheet, field, rules, item});
    }
    return field->item_fields.count && !cJSON_IsObject(item) ? mistyped(&NOT_LINE) : NONE;
}

const Json *field_value(const FormField *field, const Json *variable) {
    const Json *value = variable;
    for (size_t part = 1; part < field->path.count; part++) {
        value = json_get(value, field->path.items[part]);
    }
    return value;
}

bool field_is_blank(const FormField *field, const Json *value) {
    const char *text = json_string(value);
    return json_is_null(value) || (text && !text[strspn(text, " \t\r\n")]) ||
           (cJSON_IsArray(value) && !json_first(value)) ||
           (field->kind == HOLDS_BOOLEAN && cJSON_IsFalse(value)) ||
           (field->kind == HOLDS_RANGE && cJSON_IsObject(value) &&
            json_is_null(json_get(value, "start")) && json_is_null(json_get(value, "end")));
}

Breach field_check_is_filled(const FormField *field, const FieldRules *rules, const Json *value) {
    bool is_required = cJSON_IsTrue(rules->values[RULE_REQUIRED]);
    const ErrorType *missing = field->kind == HOLDS_FILES ? &FILE_REQUIRED : &REQUIRED;
    return is_required && field_is_blank(field, value) ? mistyped(missing) : NONE;
}

Breach field_check_count(const FormField *field, const FieldRules *rules, const Json *value) {
    return check_bounds(field, rules, numeric_of_integer((int64_t)json_count(value)),
                        RULE_MIN_ITEMS, &TOO_FEW, &TOO_MANY);
}
