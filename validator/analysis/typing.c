#include "validator/analysis/typing.h"

#include "validator/analysis/spelling.h"

Typing *typing_new(Arena *arena, const Record *record) {
    Typing *typing = ARENA_NEW(arena, Typing);
    *typing = (Typing){arena, record, .formula_types = arena_pointer_map(arena),
                       .operations = arena_string_map(arena)};
    LIST_EACH (const RecordField, field, record ? record->order : (List){0}) {
        const FormRule *formula = field->definition->rules[RULE_FORMULA];
        bool is_open = formula && field->definition->kind == HOLDS_ANY;
        ValueKind kind =
            is_open ? typing_read(typing, formula->expression, formula).result : VALUE_ANY;
        /* A date that the field does not declare is stored, and read again, as text. */
        kind = kind >= VALUE_DATE && kind <= VALUE_MONTHS ? VALUE_STRING : kind;
        if (kind == VALUE_NUMBER || kind == VALUE_BOOLEAN || kind == VALUE_STRING) {
            g_hash_table_insert(typing->formula_types, (void *)field, (void *)value_type_of(kind));
        }
    }
    return typing;
}

Reading typing_read(Typing *typing, const Expression *expression, const FormRule *rule) {
    if (!expression || expression_fault(expression)) {
        return (Reading){.result = VALUE_ANY};
    }
    return feel_tree(expression) ? typing_read_feel(typing, expression, rule)
                                 : typing_read_juel(typing, expression);
}

const ValueType *typing_of_field(const Typing *typing, const RecordField *field) {
    if (field->type->kind != VALUE_ANY) {
        return field->type;
    }
    List options = fixed_options(typing->arena, field);
    bool are_texts = options.count;
    LIST_EACH (const Json, option, options) {
        are_texts &= cJSON_IsString(json_get(option, "value"));
    }
    return are_texts ? value_type_of(VALUE_STRING)
                     : g_hash_table_lookup(typing->formula_types, field);
}

/* The evaluator is asked, on an example of each kind, so the two cannot disagree. */
static FeelResult try_operation(Arena *arena, const char *source) {
    FeelResult result = {0};
    feel_evaluate(arena, feel_parse(arena, source, (List){0}), bindings_of_object(NULL), &result,
                  &(Error){.arena = arena});
    return result;
}

bool typing_operation(Typing *typing, const char *sign, ValueKind left, ValueKind right,
                      ValueKind *result) {
    static const char *const EXAMPLES[VALUE_ANY + 1] = {
        [VALUE_BOOLEAN] = "true",       [VALUE_NUMBER] = "2",
        [VALUE_STRING] = "\"a\"",       [VALUE_DATE] = "@\"2026-01-31\"",
        [VALUE_TIME] = "@\"08:00:00\"", [VALUE_DATE_TIME] = "@\"2026-01-31T08:00:00\"",
        [VALUE_DURATION] = "@\"P1D\"",  [VALUE_MONTHS] = "@\"P1M\"",
        [VALUE_LIST] = "[1, 2]",        [VALUE_CONTEXT] = "{a: 1}",
    };
    *result = VALUE_ANY;
    if (!EXAMPLES[left] || !EXAMPLES[right]) {
        return true;
    }
    char *source = arena_printf(typing->arena, "%s %s %s", EXAMPLES[left], sign, EXAMPLES[right]);
    ValueKind *known = g_hash_table_lookup(typing->operations, source);
    if (!known) {
        known = ARENA_NEW(typing->arena, ValueKind);
        *known = try_operation(typing->arena, source).value.kind;
        g_hash_table_insert(typing->operations, source, known);
    }
    *result = *known == VALUE_NULL ? VALUE_ANY : *known;
    return *known != VALUE_NULL;
}

const char *typing_suggest(Typing *typing, const char *name, List contexts) {
    if (typing->suggestion_count == SUGGESTIONS_MAX) {
        return NULL;
    }
    typing->suggestion_count++;
    List names = {0};
    LIST_EACH (const ValueType, context, contexts) {
        LIST_EACH (const TypeMember, member, context->members) {
            list_append(typing->arena, &names, member->name);
        }
    }
    return spelling_nearest(name, names);
}

Doubt *reading_doubt(Arena *arena, Reading *reading, Doubt doubt) {
    Doubt *added = ARENA_NEW(arena, Doubt);
    *added = doubt;
    if (reading->doubts.count < DOUBTS_MAX) {
        list_append(arena, &reading->doubts, added);
    }
    return added;
}

bool field_is_optional(const RecordField *field) {
    FieldKind kind = field->definition->kind;
    if (kind == HOLDS_BOOLEAN || kind == HOLDS_CHOICES || kind == HOLDS_FILES ||
        kind == HOLDS_LINES || !field->definition->is_editable) {
        return false;
    }
    LIST_EACH (const FormField, definition, field->definitions) {
        const FormRule *required = definition->rules[RULE_REQUIRED];
        if (required && !cJSON_IsFalse(required->fixed)) {
            return false;
        }
    }
    return true;
}

List fixed_options(Arena *arena, const RecordField *field) {
    List options = {0};
    LIST_EACH (const FormField, definition, field ? field->definitions : (List){0}) {
        const FormRule *rule = definition->rules[RULE_OPTIONS];
        bool is_choice = definition->kind == HOLDS_CHOICE || definition->kind == HOLDS_CHOICES;
        if (!is_choice || !rule || !rule->fixed) {
            return (List){0};
        }
        JSON_EACH (option, rule->fixed) {
            list_append(arena, &options, option);
        }
    }
    return options;
}

static const char *as_text(Arena *arena, const Json *value) {
    return json_string(value) ? json_string(value) : json_print(arena, value);
}

bool field_offers(Arena *arena, const RecordField *field, const Json *constant, bool is_loose,
                  const Json **meant) {
    List options = fixed_options(arena, field);
    const char *text = as_text(arena, constant);
    const Json *near = NULL;
    int near_count = 0;
    *meant = NULL;
    LIST_EACH (const Json, option, options) {
        const Json *value = cJSON_IsObject(option) ? json_get(option, "value") : option;
        bool is_alike = string_equals(as_text(arena, value), text);
        if (json_equals(value, constant) || (is_alike && is_loose)) {
            return true;
        }
        if (is_alike || string_equals(json_get_string(option, "label"), text)) {
            *meant = value;
        } else if (spelling_is_close(text, as_text(arena, value))) {
            near = near_count++ ? NULL : value;
        }
    }
    *meant = *meant ? *meant : near;
    return !options.count || json_is_null(constant) || !*text;
}

const char *with_name_replaced(Arena *arena, const char *source, const char *name,
                               const char *other, bool is_member) {
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern =
        g_strdup_printf("([\"'])(?:\\\\.|(?!\\1).)*+\\1(*SKIP)(*FAIL)|%s%s(?!\\w)",
                        is_member ? "(?<=\\.)" : "(?<![\\w.])", escaped);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
    const char *replaced =
        regex ? arena_own(arena, g_regex_replace_literal(regex, source, -1, 0, other, 0, NULL),
                          g_free)
              : NULL;
    return string_equals(replaced, source) ? NULL : replaced;
}
