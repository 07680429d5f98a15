#include "engine/definition/form/unique.h"

#include <string.h>

#include "engine/definition/form/value_key.h"

bool field_is_unique(const RecordField *field) {
    FieldKind kind = field->definition->kind;
    bool is_unique = false;
    LIST_EACH (const FormField, definition, field->definitions) {
        is_unique |= json_get_bool(definition->component, "unique");
    }
    return is_unique && kind != HOLDS_BOOLEAN && kind != HOLDS_RANGE && kind != HOLDS_FILES &&
           kind != HOLDS_LINES;
}

List record_unique_fields(Arena *arena, const Record *record) {
    List fields = {0};
    LIST_EACH (const RecordField, field, record ? record->fields : (List){0}) {
        if (field_is_unique(field)) {
            list_append(arena, &fields, field);
        }
    }
    return fields;
}

static bool is_padding(const char *at) {
    gunichar letter = g_utf8_get_char(at);
    return g_unichar_isspace(letter) || g_unichar_type(letter) == G_UNICODE_FORMAT;
}

static const char *trimmed(Arena *arena, const char *text) {
    const char *end = text + strlen(text);
    while (text < end && is_padding(text)) {
        text = g_utf8_next_char(text);
    }
    while (text < end && is_padding(g_utf8_prev_char(end))) {
        end = g_utf8_prev_char(end);
    }
    return arena_copy_bytes(arena, text, (size_t)(end - text));
}

static void add_value(Arena *arena, List *values, const RecordField *field, const Json *json) {
    const char *text = json_string(json)    ? trimmed(arena, json_string(json))
                       : json_is_null(json) ? ""
                                            : json_print(arena, json);
    Numeric number;
    bool is_number = json_is_number(json) || field->definition->kind == HOLDS_NUMBER;
    if (*text) {
        UniqueValue *value = ARENA_NEW(arena, UniqueValue);
        value->text = text;
        value->key = is_number && numeric_parse(text, &number)
                         ? value_key(arena, json_new_number(arena, numeric_print(arena, number)))
                         : text;
        list_append(arena, values, value);
    }
}

List unique_values_in(Arena *arena, const RecordField *field, const Json *cell) {
    List values = {0};
    JSON_EACH (item, cJSON_IsArray(cell) ? cell : NULL) {
        add_value(arena, &values, field, item);
    }
    if (!cJSON_IsArray(cell)) {
        add_value(arena, &values, field, cell);
    }
    return values;
}
