#include "backend/platform/shape/fields.h"

#include "engine/base/time.h"

const ErrorType FIELD_MISSING = {"field_missing",
                                 ERROR_MALFORMED,
                                 {"“{name}” is required.", "缺少必填项“{name}”。"},
                                 {"Fill it in.", "请填写该项。"}};

static const ErrorType FIELD_INVALID = {
    "field_invalid",
    ERROR_MALFORMED,
    {"“{name}” must be {expected}.", "“{name}”必须是{expected}。"},
    {"Correct it, and try again.", "请更正后重试。"}};

static const ErrorType FIELD_UNKNOWN = {"field_unknown",
                                        ERROR_MALFORMED,
                                        {"“{name}” is not known here.", "无法识别“{name}”。"},
                                        {"These are: {known}.", "可用的字段有：{known}。"}};

bool field_refuse(const char *name, Text expected, Error *error) {
    Json *params = params_to_json(error->arena, PARAMS("name", name));
    json_put_text(error->arena, params, "expected", expected);
    return error_raise_with(error, &FIELD_INVALID, params);
}

static bool refuse_with(const char *name, Text pattern, const char *const *params, Error *error) {
    Arena *arena = error->arena;
    return field_refuse(name, text_fill(arena, pattern, params_to_json(arena, params)), error);
}

bool field_refuse_range(const char *name, Text expected, int64_t from, int64_t to, Error *error) {
    return refuse_with(name, expected,
                       PARAMS("from", arena_printf(error->arena, "%ld", from), "to",
                              arena_printf(error->arena, "%ld", to)),
                       error);
}

static bool allow_absence(const char *name, Presence presence, Error *error) {
    return presence == OPTIONAL || error_raise(error, &FIELD_MISSING, PARAMS("name", name));
}

static bool is_blank(const char *text) {
    while (*text && g_unichar_isspace(g_utf8_get_char(text))) {
        text = g_utf8_next_char(text);
    }
    return !*text;
}

static bool is_text_within(const char *text, size_t length_max) {
    return text && (size_t)g_utf8_strlen(text, -1) <= length_max;
}

bool field_text(const Json *object, const char *name, Presence presence, size_t length_max,
                const char **value, Error *error) {
    const Json *field = json_get(object, name);
    const char *text = json_string(field);
    if (json_is_null(field) || (presence == REQUIRED && text && is_blank(text))) {
        return allow_absence(name, presence, error);
    }
    if (!text && length_max == SIZE_MAX) {
        return field_refuse(name, (Text){"a text", "文本"}, error);
    }
    if (!is_text_within(text, length_max)) {
        return refuse_with(name,
                           (Text){"a text of at most {n} characters", "不超过 {n} 个字符的文本"},
                           PARAMS("n", arena_printf(error->arena, "%zu", length_max)), error);
    }
    *value = text;
    return true;
}

bool field_texts(const Json *object, const char *name, Presence presence, size_t length_max,
                 List *value, Error *error) {
    const Json *field = json_get(object, name);
    if (json_is_null(field)) {
        return allow_absence(name, presence, error);
    }
    bool is_valid = cJSON_IsArray(field);
    JSON_EACH (item, field) {
        is_valid &= is_text_within(json_string(item), length_max) && *json_string(item);
    }
    if (!is_valid && length_max == SIZE_MAX) {
        return field_refuse(name, (Text){"a list of texts", "文本列表"}, error);
    }
    if (!is_valid) {
        return refuse_with(name,
                           (Text){"a list of texts, each of 1 to {n} characters",
                                  "文本列表，每项 1 到 {n} 个字符"},
                           PARAMS("n", arena_printf(error->arena, "%zu", length_max)), error);
    }
    *value = json_strings(error->arena, field);
    return true;
}

bool field_integer(const Json *object, const char *name, Presence presence, int64_t lowest,
                   int64_t highest, int64_t *value, Error *error) {
    const Json *field = json_get(object, name);
    if (json_is_null(field)) {
        return allow_absence(name, presence, error);
    }
    if (!json_is_integer(field) || json_integer(field) < lowest || json_integer(field) > highest) {
        return field_refuse_range(
            name, (Text){"a whole number from {from} to {to}", "介于 {from} 和 {to} 之间的整数"},
            lowest, highest, error);
    }
    *value = json_integer(field);
    return true;
}

bool field_bool(const Json *object, const char *name, Presence presence, bool *value,
                Error *error) {
    const Json *field = json_get(object, name);
    if (json_is_null(field)) {
        return allow_absence(name, presence, error);
    }
    if (!cJSON_IsBool(field)) {
        return field_refuse(name, (Text){"true or false", "布尔值 true 或 false"}, error);
    }
    *value = cJSON_IsTrue(field);
    return true;
}

bool field_time(const Json *object, const char *name, Presence presence, int64_t *value,
                Error *error) {
    const Json *field = json_get(object, name);
    if (json_is_null(field)) {
        return allow_absence(name, presence, error);
    }
    const Text expected = {"an ISO 8601 time, such as 2026-01-31T08:00:00Z",
                           "形如 2026-01-31T08:00:00Z 的 ISO 8601 时间"};
    return (json_string(field) && time_parse(json_string(field), NULL, value, error)) ||
           field_refuse(name, expected, error);
}

bool field_object(const Json *object, const char *name, Presence presence, const Json **value,
                  Error *error) {
    const Json *field = json_get(object, name);
    if (json_is_null(field)) {
        return allow_absence(name, presence, error);
    }
    if (!cJSON_IsObject(field)) {
        return field_refuse(name, (Text){"a JSON object", "一个 JSON 对象"}, error);
    }
    *value = field;
    return true;
}

bool field_array(const Json *object, const char *name, Presence presence, const Json **value,
                 Error *error) {
    const Json *field = json_get(object, name);
    if (json_is_null(field)) {
        return allow_absence(name, presence, error);
    }
    if (!cJSON_IsArray(field)) {
        return field_refuse(name, (Text){"a JSON array", "一个 JSON 数组"}, error);
    }
    *value = field;
    return true;
}

static const char *join_words(Arena *arena, const char *const *words) {
    return arena_own(arena, g_strjoinv(", ", (char **)words), g_free);
}

bool field_choice(const Json *object, const char *name, Presence presence, const char *const *words,
                  int *value, Error *error) {
    const Json *field = json_get(object, name);
    if (json_is_null(field)) {
        return allow_absence(name, presence, error);
    }
    for (int i = 0; words[i]; i++) {
        if (string_equals(words[i], json_string(field))) {
            *value = i;
            return true;
        }
    }
    return refuse_with(name, (Text){"one of: {words}", "以下之一：{words}"},
                       PARAMS("words", join_words(error->arena, words)), error);
}

bool fields_only(const Json *object, const char *const *names, Error *error) {
    JSON_EACH (field, object) {
        if (!g_strv_contains(names, field->string)) {
            return error_raise(
                error, &FIELD_UNKNOWN,
                PARAMS("name", field->string, "known", join_words(error->arena, names)));
        }
    }
    return true;
}
