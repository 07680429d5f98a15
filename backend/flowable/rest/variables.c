#include "backend/flowable/rest/variables.h"

#include <math.h>
#include <string.h>

#include "backend/flowable/rest/wire.h"
#include "engine/base/time.h"
#include "engine/state/instance.h"

enum {
    NAME_LENGTH_MAX = 255
};

static const ErrorType TYPE_UNKNOWN = {
    "variable_type_unknown",
    ERROR_MALFORMED,
    {"Variable “{name}” has the unsupported type “{type}”.",
     "变量“{name}”的类型“{type}”不受支持。"},
    {"Leave the type out, or use one such as string, long, double, date or json.",
     "请省略类型，或使用 string、long、double、date、json 等类型。"}};

static const ErrorType VALUE_WRONG = {
    "variable_value_invalid",
    ERROR_MALFORMED,
    {"The value of variable “{name}” is no {type}.", "变量“{name}”的值不是 {type} 类型。"},
    {"Send a value of that type, or leave the type out.", "请发送该类型的值，或省略类型。"}};

/* Each gives the value to store, or NULL if `value` is not of the type. */

static Json *read_string(Arena *arena, const Json *value) {
    return json_string(value) ? json_copy(arena, value) : NULL;
}

static Json *read_boolean(Arena *arena, const Json *value) {
    return cJSON_IsBool(value) ? json_copy(arena, value) : NULL;
}

static Json *read_json(Arena *arena, const Json *value) {
    return cJSON_IsObject(value) || cJSON_IsArray(value) ? json_share(arena, value) : NULL;
}

/* A fraction is cut off. A long double holds every 64-bit integer exactly. */
static Json *read_whole(Arena *arena, const Json *value, int64_t highest) {
    if (!json_is_number(value)) {
        return NULL;
    }
    long double number = strtold(json_number_text(value), NULL);
    bool fits = number < (long double)highest + 1 && number > -(long double)highest - 2;
    return fits ? json_new_integer(arena, (int64_t)number) : NULL;
}

static Json *read_short(Arena *arena, const Json *value) {
    return read_whole(arena, value, INT16_MAX);
}

static Json *read_integer(Arena *arena, const Json *value) {
    return read_whole(arena, value, INT32_MAX);
}

static Json *read_long(Arena *arena, const Json *value) {
    return read_whole(arena, value, INT64_MAX);
}

static bool is_whole_text(const char *number) {
    return !strpbrk(number, ".eE");
}

static Json *read_double(Arena *arena, const Json *value) {
    if (!json_is_number(value) || !isfinite(json_double(value))) {
        return NULL;
    }
    return is_whole_text(json_number_text(value)) ? json_new_double(arena, json_double(value))
                                                  : json_copy(arena, value);
}

static Json *read_big_decimal(Arena *arena, const Json *value) {
    const char *text = json_string(value);
    Json *number = text ? json_parse(arena, text, strlen(text), &(Error){.arena = arena})
                        : json_copy(arena, value);
    return json_is_number(number) ? number : NULL;
}

static Json *read_big_integer(Arena *arena, const Json *value) {
    Json *number = read_big_decimal(arena, value);
    return number && is_whole_text(json_number_text(number)) ? number : NULL;
}

static bool parse_time(Arena *arena, const Json *value, int64_t *instant_ms) {
    return json_string(value) &&
           time_parse(json_string(value), NULL, instant_ms, &(Error){.arena = arena});
}

static Json *read_instant(Arena *arena, const Json *value) {
    int64_t instant_ms = 0;
    if (!parse_time(arena, value, &instant_ms)) {
        return NULL;
    }
    return json_new_string(arena,
                           instant_ms ? flowable_time(arena, instant_ms) : "1970-01-01T00:00:00Z");
}

static Json *read_local_time(Arena *arena, const Json *value) {
    return parse_time(arena, value, &(int64_t){0}) ? json_copy(arena, value) : NULL;
}

static Json *read_uuid(Arena *arena, const Json *value) {
    return json_string(value) && g_uuid_string_is_valid(json_string(value))
               ? json_copy(arena, value)
               : NULL;
}

static const struct {
    const char *name;
    Json *(*read)(Arena *arena, const Json *value);
} TYPES[] = {
    {"string", read_string},
    {"boolean", read_boolean},
    {"short", read_short},
    {"integer", read_integer},
    {"long", read_long},
    {"double", read_double},
    {"bigDecimal", read_big_decimal},
    {"bigInteger", read_big_integer},
    {"date", read_instant},
    {"instant", read_instant},
    {"localDate", read_local_time},
    {"localDateTime", read_local_time},
    {"uuid", read_uuid},
    {"json", read_json},
};

static bool read_value(const Json *value, FlowableVariable *variable, Error *error) {
    Arena *arena = error->arena;
    const char *const *params = PARAMS("name", variable->name, "type", variable->type);
    variable->value = json_is_null(value) ? json_new_null(arena) : json_share(arena, value);
    for (size_t i = 0; variable->type && i < G_N_ELEMENTS(TYPES); i++) {
        if (string_equals(TYPES[i].name, variable->type)) {
            variable->value = json_is_null(value) ? variable->value : TYPES[i].read(arena, value);
            return variable->value || error_raise(error, &VALUE_WRONG, params);
        }
    }
    return !variable->type || error_raise(error, &TYPE_UNKNOWN, params);
}

static bool read_scope(const Json *item, FlowableVariable *variable, Error *error) {
    const char *scope = NULL;
    if (!field_text(item, "scope", OPTIONAL, NAME_LENGTH_MAX, &scope, error)) {
        return false;
    }
    for (const char *const *known = PARAMS("local", "global"); scope && *known; known++) {
        variable->scope = g_ascii_strcasecmp(scope, *known) == 0 ? *known : variable->scope;
    }
    return !scope || variable->scope ||
           field_refuse("scope", (Text){"local or global", "local 或 global"}, error);
}

bool flowable_variable_read(const Json *item, FlowableVariable *variable, Error *error) {
    *variable = (FlowableVariable){0};
    return field_text(item, "name", REQUIRED, NAME_LENGTH_MAX, &variable->name, error) &&
           field_text(item, "type", OPTIONAL, NAME_LENGTH_MAX, &variable->type, error) &&
           read_scope(item, variable, error) &&
           read_value(json_get(item, "value"), variable, error);
}

bool flowable_variables_read(const Json *body, const char *name, FlowableVariables *variables,
                             Error *error) {
    Arena *arena = error->arena;
    const Json *array = name ? json_get(body, name) : body;
    *variables = (FlowableVariables){0};
    if (json_is_null(array)) {
        return true;
    }
    if (!cJSON_IsArray(array) || json_count(array) > VARIABLES_MAX) {
        return field_refuse(name ? name : "body",
                            (Text){"an array of at most 2,000 {name, type, value}",
                                   "不超过 2000 个 {name, type, value} 的数组"},
                            error);
    }
    variables->values = json_new_object(arena);
    variables->types = json_new_object(arena);
    JSON_EACH (item, array) {
        FlowableVariable *variable = ARENA_NEW(arena, FlowableVariable);
        if (!flowable_variable_read(item, variable, error)) {
            return false;
        }
        list_append(arena, &variables->items, variable);
        json_set(arena, variables->values, variable->name, json_share(arena, variable->value));
        json_set(arena, variables->types, variable->name, json_new_string(arena, variable->type));
    }
    return true;
}

static const char *type_by_look(const Json *value) {
    if (json_is_integer(value)) {
        int64_t number = json_integer(value);
        return number >= INT32_MIN && number <= INT32_MAX ? "integer" : "long";
    }
    if (json_is_number(value)) {
        return is_whole_text(json_number_text(value)) ? "bigInteger" : "double";
    }
    if (cJSON_IsBool(value)) {
        return "boolean";
    }
    return json_string(value) ? "string" : "json";
}

Json *flowable_variable_show(Arena *arena, const char *name, const Json *value,
                             const char *declared_type, const char *scope) {
    const char *type = declared_type ? declared_type : type_by_look(value);
    Json *shown = params_to_json(arena, PARAMS("name", name));
    if (!json_is_null(value)) {
        json_put_string(arena, shown, "type", type);
    }
    if (g_str_has_prefix(type, "big") && json_is_number(value)) {
        json_put_string(arena, shown, "value", json_number_text(value));
    } else {
        json_put_copy(arena, shown, "value", value);
    }
    json_put_string(arena, shown, "scope", scope);
    return shown;
}

Json *flowable_variables_show(Arena *arena, const Json *values, const Json *declared_types,
                              const char *scope) {
    Json *shown = json_new_array(arena);
    JSON_EACH (value, values) {
        const char *type = json_get_string(declared_types, value->string);
        json_append(arena, shown, flowable_variable_show(arena, value->string, value, type, scope));
    }
    return shown;
}
