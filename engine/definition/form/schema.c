/* The fields of a form-js schema, with its groups flattened. */
#include "engine/definition/form/form.h"

#define FORM_INVALID(english, chinese)                                                                           \
    {                                                                                                            \
        "form_invalid", ERROR_REFUSED, {english, chinese}, {                                                     \
            "Open it in the form editor, and save it again.", "请在表单编辑器中打开并重新保存。" \
        }                                                                                                        \
    }

static const ErrorType NOT_A_SCHEMA =
    FORM_INVALID("It has no list of `components`.", "它缺少 components 列表。");
static const ErrorType TOO_MANY_FIELDS =
    FORM_INVALID("It has more than the limit of 1,000 fields.", "字段数超过了 1,000 个的上限。");
static const ErrorType PATTERN_INVALID =
    FORM_INVALID("The pattern of “{field}” is not a regular expression.",
                 "“{field}”的格式规则不是有效的正则表达式。");

typedef struct Walk {
    Arena *arena;
    Error *error;
    int field_count;
} Walk;

static bool is_feel_expression(const Json *value) {
    const char *text = json_string(value);
    return text && text[0] == '=' && text[1];
}

static const char *label_of(const Json *component, const char *key) {
    static const char *const NAMES[] = {"label", "dateLabel", "timeLabel"};
    for (size_t row = 0; row < G_N_ELEMENTS(NAMES); row++) {
        if (!string_is_empty(json_get_string(component, NAMES[row]))) {
            return json_get_string(component, NAMES[row]);
        }
    }
    return key;
}

static bool compile_pattern(Walk *walk, FormField *field) {
    const Json *pattern = json_get(json_get(field->component, "validate"), "pattern");
    if (string_is_empty(json_string(pattern)) || is_feel_expression(pattern)) {
        return true;
    }
    /* JavaScript's \uXXXX is \x{XXXX} here. */
    g_autoptr(GRegex) escape = g_regex_new("\\\\u([0-9a-fA-F]{4})", 0, 0, NULL);
    g_autofree char *source =
        g_regex_replace(escape, json_string(pattern), -1, 0, "\\\\x{\\1}", 0, NULL);
    field->pattern = arena_own(walk->arena, g_regex_new(source, G_REGEX_DOLLAR_ENDONLY, 0, NULL),
                               (GDestroyNotify)g_regex_unref);
    return field->pattern ||
           error_raise(walk->error, &PATTERN_INVALID, PARAMS("field", field->label));
}

/* What `component` inherits from the group around it, with its own settings added. */
static FormField describe(Walk *walk, const Json *component, const FormField *group,
                          const char *key) {
    FormField field = {
        .label = label_of(component, key),
        .component = component,
        .is_editable = group->is_editable && !json_get_bool(component, "disabled") &&
                       !json_get_bool(component, "readonly"),
        .is_conditional = group->is_conditional ||
                          is_feel_expression(json_get(component, "readonly")) ||
                          is_feel_expression(json_get(json_get(component, "conditional"), "hide")),
        .path = group->path,
        .name = group->name,
    };
    if (!string_is_empty(key)) {
        field.name = group->name ? arena_printf(walk->arena, "%s.%s", group->name, key) : key;
        field.path = list_copy(walk->arena, group->path);
        list_append_all(walk->arena, &field.path, strings_split(walk->arena, key, "."));
    }
    field.variable = list_first(field.path);
    return field;
}

/* The depth of this recursion is bounded by that of JSON. */
static bool collect_fields(Walk *walk, const Json *parent, const FormField *group, List *fields) {
    JSON_EACH (component, json_get(parent, "components")) {
        const char *type = json_get_string(component, "type");
        bool is_group = string_equals(type, "group");
        bool is_list = string_equals(type, "dynamiclist");
        const char *key = json_get_string(component, is_group || is_list ? "path" : "key");
        if (string_is_empty(key) && !is_group) {
            continue; /* a heading, an image or a button */
        }
        if (++walk->field_count > FORM_FIELDS_MAX) {
            return error_raise(walk->error, &TOO_MANY_FIELDS, NULL);
        }
        FormField *field = ARENA_NEW(walk->arena, FormField);
        *field = describe(walk, component, group, key);
        if (is_group) {
            if (!collect_fields(walk, component, field, fields)) {
                return false;
            }
            continue;
        }
        FormField item = {.name = field->name,
                          .is_editable = field->is_editable,
                          .is_conditional = field->is_conditional};
        if (!compile_pattern(walk, field) ||
            (is_list && !collect_fields(walk, component, &item, &field->item_fields))) {
            return false;
        }
        if (field->variable) {
            list_append(walk->arena, fields, field);
        }
    }
    return true;
}

const Form *form_from_schema(Arena *arena, const char *id, const Json *schema, Error *error) {
    if (!cJSON_IsArray(json_get(schema, "components"))) {
        error_raise(error, &NOT_A_SCHEMA, NULL);
        return NULL;
    }
    Form *form = ARENA_NEW(arena, Form);
    *form = (Form){.id = id, .schema = schema};
    Walk walk = {.arena = arena, .error = error};
    FormField root = {.is_editable = true};
    return collect_fields(&walk, schema, &root, &form->fields) ? form : NULL;
}
