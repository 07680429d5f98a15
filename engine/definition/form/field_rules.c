#include "engine/definition/form/field_rules.h"

#include <math.h>
#include <string.h>

#include "engine/definition/form/value_key.h"

#define FIELD_INVALID(english, chinese)                                                            \
    {                                                                                              \
        "field_invalid", ERROR_REFUSED, {english, chinese}, {                                      \
            "Correct that field, and send the form again.", "请修改该字段后重新提交。" \
        }                                                                                          \
    }

static const ErrorType REQUIRED = FIELD_INVALID("“{label}” is required.", "请填写“{label}”。");
static const ErrorType NOT_TEXT = FIELD_INVALID("“{label}” must be text.", "“{label}”必须是文本。");
static const ErrorType NOT_NUMBER =
    FIELD_INVALID("“{label}” must be a number.", "“{label}”必须是数字。");
static const ErrorType NOT_BOOLEAN =
    FIELD_INVALID("“{label}” must be true or false.", "“{label}”必须是 true 或 false。");
static const ErrorType NOT_LIST =
    FIELD_INVALID("“{label}” must be a list.", "“{label}”必须是列表。");
static const ErrorType NOT_OBJECT =
    FIELD_INVALID("“{label}” must be inside an object.", "“{label}”必须位于对象中。");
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

static bool refuse(const FormField *field, const ErrorType *type, const char *limit, Error *error) {
    const char *path = strings_join(error->arena, field->path, ".");
    return error_raise(error, type,
                       limit ? PARAMS("field", path, "label", field->label, "limit", limit)
                             : PARAMS("field", path, "label", field->label));
}

static const Json *rule_of(const FormField *field, const char *name) {
    return json_get(json_get(field->component, "validate"), name);
}

/* The editor writes a bound as a number, or as text that holds a number or an expression. */
static const char *number_text(const Json *value) {
    const char *text = json_string(value);
    if (!text) {
        return json_number_text(value);
    }
    return g_regex_match_simple("^-?[0-9]+(\\.[0-9]+)?\\z", text, 0, 0) ? text : NULL;
}

static bool check_bounds(const FormField *field, double amount, bool is_length, Error *error) {
    const char *least = number_text(rule_of(field, is_length ? "minLength" : "min"));
    const char *most = number_text(rule_of(field, is_length ? "maxLength" : "max"));
    if (least && amount < g_ascii_strtod(least, NULL)) {
        return refuse(field, is_length ? &TOO_SHORT : &TOO_SMALL, least, error);
    }
    if (most && amount > g_ascii_strtod(most, NULL)) {
        return refuse(field, is_length ? &TOO_LONG : &TOO_BIG, most, error);
    }
    return true;
}

static bool check_text(const FormField *field, const Json *value, Error *error) {
    const char *text = json_string(value);
    if (!text) {
        return refuse(field, &NOT_TEXT, NULL, error);
    }
    if (!check_bounds(field, (double)g_utf8_strlen(text, -1), true, error)) {
        return false;
    }
    const char *kind = json_string(rule_of(field, "validationType"));
    const char *shape = string_equals(kind, "email")   ? "^[^@\\s]+@[^@\\s]+\\z"
                        : string_equals(kind, "phone") ? "^\\+?[0-9 ().-]{4,32}\\z"
                                                       : NULL;
    bool matches = (!shape || g_regex_match_simple(shape, text, 0, 0)) &&
                   (!field->pattern || g_regex_match(field->pattern, text, 0, NULL));
    return matches || refuse(field, &MISMATCH, NULL, error);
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

static bool check_number(const FormField *field, const Json *value, Error *error) {
    bool may_be_text = json_get_bool(field->component, "serializeToString");
    const char *text = may_be_text ? number_text(value) : json_number_text(value);
    if (!text || !isfinite(g_ascii_strtod(text, NULL))) {
        return refuse(field, &NOT_NUMBER, NULL, error);
    }
    const char *digits = number_text(json_get(field->component, "decimalDigits"));
    if (digits && decimal_places(text) > g_ascii_strtod(digits, NULL)) {
        return refuse(field, &TOO_PRECISE, digits, error);
    }
    return check_bounds(field, g_ascii_strtod(text, NULL), false, error);
}

static bool check_boolean(const FormField *field, const Json *value, Error *error) {
    return cJSON_IsBool(value) || refuse(field, &NOT_BOOLEAN, NULL, error);
}

static bool check_moment(const FormField *field, const Json *value, Error *error) {
    const char *subtype = json_get_string(field->component, "subtype");
    const char *text = json_string(value);
    bool is_time = string_equals(subtype, "time");
    bool has_time = string_equals(subtype, "datetime");
    const char *example = is_time ? "09:30" : has_time ? "2027-01-31T09:30" : "2027-01-31";
    if (text && is_time) {
        text = arena_printf(error->arena, "2000-01-01T%s", text);
    }
    Error ignored = {.arena = error->arena};
    int64_t instant_ms = 0;
    bool is_valid = text && strlen(text) >= strlen("2027-01-31") &&
                    time_parse(text, NULL, &instant_ms, &ignored);
    return is_valid || refuse(field, &NOT_DATE, example, error);
}

/* Options that come from a variable or an expression are known only to the page. */
static bool check_option(const FormField *field, const Json *value, Error *error) {
    const Json *options = json_get(field->component, "values");
    if (!json_first(options) || json_get(field->component, "valuesKey") ||
        json_get(field->component, "valuesExpression")) {
        return true;
    }
    JSON_EACH (option, options) {
        if (json_equals(cJSON_IsObject(option) ? json_get(option, "value") : option, value)) {
            return true;
        }
    }
    List allowed = {0};
    JSON_EACH (option, options) {
        const Json *each = cJSON_IsObject(option) ? json_get(option, "value") : option;
        list_append(error->arena, &allowed, json_print(error->arena, each));
    }
    return refuse(field, &NOT_OPTION, strings_join(error->arena, allowed, ", "), error);
}

static const struct {
    const char *type;
    bool (*check)(const FormField *field, const Json *value, Error *error);
} CHECKS[] = {
    {"textfield", check_text},   {"textarea", check_text},   {"number", check_number},
    {"checkbox", check_boolean}, {"datetime", check_moment}, {"select", check_option},
    {"radio", check_option},
};

const Json *field_value(const FormField *field, const Json *variable) {
    const Json *value = variable;
    for (size_t part = 1; part < field->path.count; part++) {
        value = json_get(value, field->path.items[part]);
    }
    return value;
}

static bool has_type(const FormField *field, const char *type) {
    return string_equals(json_get_string(field->component, "type"), type);
}

bool field_is_list(const FormField *field) {
    return has_type(field, "dynamiclist");
}

static bool holds_several(const FormField *field) {
    return field_is_list(field) || has_type(field, "checklist") || has_type(field, "taglist");
}

bool field_check_is_filled(const FormField *field, const Json *variable, Error *error) {
    const Json *value = field_value(field, variable);
    JSON_EACH (line, field_is_list(field) && cJSON_IsArray(value) ? value : NULL) {
        LIST_EACH (const FormField, column, field->item_fields) {
            if (column->is_editable &&
                !field_check_is_filled(column, json_get(line, column->variable), error)) {
                return false;
            }
        }
    }
    if (field->is_conditional || !cJSON_IsTrue(rule_of(field, "required"))) {
        return true;
    }
    const char *text = json_string(value);
    bool is_blank = json_is_null(value) || (text && !text[strspn(text, " \t\r\n")]) ||
                    (cJSON_IsArray(value) && !json_first(value)) ||
                    (has_type(field, "checkbox") && cJSON_IsFalse(value));
    return !is_blank || refuse(field, &REQUIRED, NULL, error);
}

/* Lines move, so a stored value is spared wherever in its column it turns up, as often as it was
 * there. The kept data is walked first, to tally its values. */
typedef struct Check {
    GHashTable *stored;
    bool is_tallying;
    Error *error;
} Check;

static bool is_spared(Check *check, const FormField *field, const Json *value) {
    if (!check->stored) {
        return false;
    }
    Arena *arena = check->error->arena;
    const char *key = arena_printf(arena, "%p %s", (const void *)field, value_key(arena, value));
    if (check->is_tallying) {
        tally_add(check->stored, key);
        return true;
    }
    return tally_take(check->stored, key);
}

static bool check_field(Check *check, const FormField *field, const Json *variable);

static bool check_item(Check *check, const FormField *field, const Json *item) {
    if (!field_is_list(field)) {
        return is_spared(check, field, item) || check_option(field, item, check->error);
    }
    LIST_EACH (const FormField, column, field->item_fields) {
        if (!cJSON_IsObject(item)) {
            return is_spared(check, field, item) || refuse(column, &NOT_OBJECT, NULL, check->error);
        }
        if (!check_field(check, column, json_get(item, column->variable))) {
            return false;
        }
    }
    return true;
}

static bool check_field(Check *check, const FormField *field, const Json *variable) {
    if (field->path.count > 1 && !json_is_null(variable) && !cJSON_IsObject(variable)) {
        return is_spared(check, field, variable) || refuse(field, &NOT_OBJECT, NULL, check->error);
    }
    const Json *value = field_value(field, variable);
    if (holds_several(field) && cJSON_IsArray(value)) {
        JSON_EACH (item, value) {
            if (!check_item(check, field, item)) {
                return false;
            }
        }
        return true;
    }
    bool is_text = has_type(field, "textfield") || has_type(field, "textarea");
    if (json_is_null(value) || (is_text && string_equals(json_string(value), "")) ||
        is_spared(check, field, value)) {
        return true;
    }
    for (size_t row = 0; row < G_N_ELEMENTS(CHECKS); row++) {
        if (has_type(field, CHECKS[row].type)) {
            return CHECKS[row].check(field, value, check->error);
        }
    }
    return !holds_several(field) || refuse(field, &NOT_LIST, NULL, check->error);
}

bool field_check(const FormField *field, const Json *variable, const Json *kept, Error *error) {
    Check check = {kept ? arena_string_map(error->arena) : NULL, true, error};
    check_field(&check, field, kept);
    check.is_tallying = false;
    return check_field(&check, field, variable);
}
