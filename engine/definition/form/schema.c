/* Reads a form-js schema into components, with their expressions parsed. */
#include "engine/definition/form/paths.h"
#include "engine/definition/form/template.h"
#include "engine/expression/feel/feel.h"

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
    Form *form;
    int field_count;
} Walk;

static const struct {
    const char *type;
    FieldKind kind;
} KINDS[] = {
    {"textfield", HOLDS_TEXT},   {"textarea", HOLDS_TEXT},    {"number", HOLDS_NUMBER},
    {"checkbox", HOLDS_BOOLEAN}, {"datetime", HOLDS_DATE},    {"daterange", HOLDS_RANGE},
    {"select", HOLDS_CHOICE},    {"radio", HOLDS_CHOICE},     {"checklist", HOLDS_CHOICES},
    {"taglist", HOLDS_CHOICES},  {"filepicker", HOLDS_FILES}, {"dynamiclist", HOLDS_LINES},
    {"group", HOLDS_NOTHING},
};

/* Of several rows for one kind, the first that the component has counts. */
static const struct {
    RuleKind kind;
    const char *group;
    const char *name;
} RULES[] = {
    {RULE_FORMULA, NULL, "expression"},
    {RULE_DEFAULT, NULL, "defaultValue"},
    {RULE_HIDE, "conditional", "hide"},
    {RULE_READONLY, NULL, "readonly"},
    {RULE_REQUIRED, "validate", "required"},
    {RULE_OPTIONS, NULL, "valuesExpression"},
    {RULE_OPTIONS, NULL, "valuesKey"},
    {RULE_OPTIONS, NULL, "values"},
    {RULE_MIN, "validate", "min"},
    {RULE_MAX, "validate", "max"},
    {RULE_MIN_LENGTH, "validate", "minLength"},
    {RULE_MAX_LENGTH, "validate", "maxLength"},
    {RULE_MIN_ITEMS, "validate", "minItems"},
    {RULE_MAX_ITEMS, "validate", "maxItems"},
    {RULE_PATTERN, "validate", "pattern"},
};

static const char *const TEXT_MEMBERS[] = {"label",
                                           "dateLabel",
                                           "timeLabel",
                                           "description",
                                           "text",
                                           "content",
                                           "source",
                                           "alt",
                                           "url",
                                           "accept",
                                           "multiple",
                                           "dataSource",
                                           "columnsExpression",
                                           "prefixAdorner",
                                           "suffixAdorner",
                                           NULL};

static bool is_feel_expression(const Json *value) {
    const char *text = json_string(value);
    return text && text[0] == '=' && text[1];
}

static const char *label_of(const Json *component, const char *key) {
    static const char *const NAMES[] = {"label", "dateLabel", "timeLabel"};
    for (size_t row = 0; row < G_N_ELEMENTS(NAMES); row++) {
        const char *label = json_get_string(component, NAMES[row]);
        if (!string_is_empty(label) && label[0] != '=') {
            return label;
        }
    }
    return key;
}

static bool compile_pattern(Walk *walk, FormField *field) {
    const Json *pattern = json_get(json_get(field->component, "validate"), "pattern");
    if (string_is_empty(json_string(pattern)) || is_feel_expression(pattern)) {
        return true;
    }
    field->pattern = pattern_compile(walk->arena, json_string(pattern));
    return field->pattern ||
           error_raise(walk->error, &PATTERN_INVALID, PARAMS("field", field->label));
}

static FieldKind kind_of_result(const Json *component) {
    const char *type = json_get_string(component, "resultType");
    bool is_number = string_equals(type, "number") ||
                     (!type && json_is_number(json_get(component, "decimalDigits")));
    return is_number                        ? HOLDS_NUMBER
           : string_equals(type, "text")    ? HOLDS_TEXT
           : string_equals(type, "boolean") ? HOLDS_BOOLEAN
           : string_equals(type, "date")    ? HOLDS_DATE
                                            : HOLDS_ANY;
}

static FieldKind kind_of(const Json *component) {
    const char *type = json_get_string(component, "type");
    const char *subtype = json_get_string(component, "subtype");
    if (string_equals(type, "datetime") && string_equals(subtype, "time")) {
        return HOLDS_TIME;
    }
    if (string_equals(type, "datetime") && string_equals(subtype, "datetime")) {
        return HOLDS_DATE_TIME;
    }
    for (size_t row = 0; row < G_N_ELEMENTS(KINDS); row++) {
        if (string_equals(KINDS[row].type, type)) {
            return KINDS[row].kind;
        }
    }
    return string_equals(type, "expression") ? kind_of_result(component) : HOLDS_ANY;
}

static FormRule *rule_new(Walk *walk, const FormField *field, const char *member, const Json *value,
                          bool is_feel) {
    Arena *arena = walk->arena;
    FormRule *rule = ARENA_NEW(arena, FormRule);
    *rule = (FormRule){.member = member, .field = field, .fixed = is_feel ? NULL : value};
    if (is_feel) {
        const char *source = json_string(value);
        bool is_name = string_equals(member, "valuesKey");
        rule->expression =
            feel_parse(arena, source, is_name ? list_of_one(arena, source) : (List){0});
        list_append(arena, &walk->form->expressions, rule);
    }
    return rule;
}

static bool says_nothing(const Json *value) {
    const char *text = json_string(value);
    return json_is_null(value) || string_equals(text, "") || string_equals(text, "=") ||
           (cJSON_IsArray(value) && !json_first(value));
}

static void read_rules(Walk *walk, FormField *field) {
    for (size_t row = 0; row < G_N_ELEMENTS(RULES); row++) {
        RuleKind kind = RULES[row].kind;
        const char *group = RULES[row].group;
        const char *name = RULES[row].name;
        const Json *value =
            json_get(group ? json_get(field->component, group) : field->component, name);
        bool is_feel = is_feel_expression(value) ||
                       (json_string(value) && (kind == RULE_FORMULA || kind == RULE_OPTIONS));
        bool applies = kind == RULE_FORMULA ? field->is_computed : kind != RULE_HIDE || is_feel;
        if (applies && !field->rules[kind] && !says_nothing(value)) {
            const char *member = group ? arena_printf(walk->arena, "%s.%s", group, name) : name;
            field->rules[kind] = rule_new(walk, field, member, value, is_feel);
        }
    }
    const Json *appearance = json_get(field->component, "appearance");
    for (const char *const *member = TEXT_MEMBERS; *member; member++) {
        const char *text = json_get_string(field->component, *member);
        const Template *template =
            template_read(walk->arena, walk->form, field, *member,
                          text ? text : json_get_string(appearance, *member));
        if (template) {
            list_append(walk->arena, &field->texts, template);
        }
    }
}

static void read_checks(Walk *walk, FormField *field) {
    JSON_EACH (check, json_get(field->component, "checks")) {
        const Json *condition = json_get(check, "require");
        if (json_string(condition) && !says_nothing(condition)) {
            const char *member = arena_printf(walk->arena, "checks.%zu", field->checks.count);
            FormRule *rule = rule_new(walk, field, member, condition, true);
            const char *message = json_get_string(check, "message");
            rule->message = string_is_empty(message) ? json_string(condition) : message;
            rule->is_in_line = field->kind == HOLDS_LINES;
            list_append(walk->arena, &field->checks, rule);
        }
    }
}

/* What `component` inherits from the group or list around it, with its own settings added. */
static FormField describe(Walk *walk, const Json *component, const FormField *parent) {
    FieldKind kind = kind_of(component);
    const char *key =
        json_get_string(component, kind == HOLDS_NOTHING || kind == HOLDS_LINES ? "path" : "key");
    List names = strings_split(walk->arena, key ? key : "", ".");
    bool is_computed =
        names.count && string_equals(json_get_string(component, "type"), "expression");
    bool is_column = parent->kind == HOLDS_LINES;
    FormField field = {
        .label = label_of(component, key),
        .component = component,
        .kind = names.count ? kind : HOLDS_NOTHING,
        .is_editable = parent->is_editable && !is_computed &&
                       !json_get_bool(component, "disabled") &&
                       !json_get_bool(component, "readonly"),
        .is_computed = is_computed,
        .has_fixed_lines = cJSON_IsFalse(json_get(component, "allowAddRemove")),
        .path = is_column ? (List){0} : parent->path,
        .name = parent->name,
        .parent = parent,
        .list = is_column ? parent : parent->list,
    };
    if (names.count) {
        key = strings_join(walk->arena, names, ".");
        field.name = parent->name ? arena_printf(walk->arena, "%s.%s", parent->name, key) : key;
        field.path = list_copy(walk->arena, field.path);
        list_append_all(walk->arena, &field.path, names);
    }
    field.variable = list_first(field.path);
    return field;
}

/* The depth of this recursion is bounded by that of JSON. */
static bool read_parts(Walk *walk, FormField *parent) {
    read_checks(walk, parent);
    JSON_EACH (component, json_get(parent->component, "components")) {
        FormField *field = ARENA_NEW(walk->arena, FormField);
        *field = describe(walk, component, parent);
        bool is_group = kind_of(component) == HOLDS_NOTHING;
        if ((is_group || field->kind != HOLDS_NOTHING) && ++walk->field_count > FORM_FIELDS_MAX) {
            return error_raise(walk->error, &TOO_MANY_FIELDS, NULL);
        }
        list_append(walk->arena, &parent->parts, field);
        read_rules(walk, field);
        if ((field->kind != HOLDS_NOTHING && !compile_pattern(walk, field)) ||
            ((is_group || field->kind == HOLDS_LINES) && !read_parts(walk, field))) {
            return false;
        }
        if (field->kind == HOLDS_LINES) {
            field->item_fields = fields_among(walk->arena, field->parts);
        }
    }
    return true;
}

List fields_among(Arena *arena, List parts) {
    List fields = {0};
    LIST_EACH (const FormField, part, parts) {
        if (part->kind == HOLDS_NOTHING) {
            list_append_all(arena, &fields, fields_among(arena, part->parts));
        } else {
            list_append(arena, &fields, part);
        }
    }
    return fields;
}

static void add_components(Arena *arena, const FormField *top, List *components) {
    LIST_EACH (const FormField, part, top->parts) {
        list_append(arena, components, part);
        add_components(arena, part, components);
    }
}

List components_below(Arena *arena, const FormField *top) {
    List components = {0};
    add_components(arena, top, &components);
    return components;
}

const Form *form_from_schema(Arena *arena, const char *id, const Json *schema, Error *error) {
    if (!cJSON_IsArray(json_get(schema, "components"))) {
        error_raise(error, &NOT_A_SCHEMA, NULL);
        return NULL;
    }
    Form *form = ARENA_NEW(arena, Form);
    *form = (Form){.id = id, .schema = schema, .root = ARENA_NEW(arena, FormField)};
    *form->root = (FormField){.component = schema, .is_editable = true};
    Walk walk = {.arena = arena, .error = error, .form = form};
    if (!read_parts(&walk, form->root)) {
        return NULL;
    }
    form->fields = fields_among(arena, form->root->parts);
    return form;
}
