#include "engine/definition/form/record.h"

#include "engine/definition/form/paths.h"

const RecordField *record_find(const Record *record, const char *name) {
    return record ? g_hash_table_lookup(record->by_name, name) : NULL;
}

bool record_computes(const Record *record, const char *name) {
    const RecordField *field = record_find(record, name);
    return field && field->definition->is_computed;
}

const ValueType *record_type_of(const Record *record, const char *variable) {
    return record ? g_hash_table_lookup(record->types, variable) : NULL;
}

static int rank_of(const FormField *definition) {
    return definition->is_computed ? 2 : definition->is_editable;
}

bool record_field_is_set_by(const RecordField *field, const FormField *definition) {
    return rank_of(definition) == rank_of(field->definition);
}

static void give_id(Arena *arena, GHashTable *ids, FormField *component) {
    const char *wish = json_get_string(component->component, "id");
    if (string_is_empty(wish)) {
        wish = component->kind == HOLDS_NOTHING ? "part" : component->name;
    }
    component->id = wish;
    for (guint number = g_hash_table_size(ids); g_hash_table_contains(ids, component->id);) {
        component->id = arena_printf(arena, "%s-%u", wish, number++);
    }
    g_hash_table_add(ids, (char *)component->id);
}

static void add_definition(Arena *arena, Record *record, const FormField *definition) {
    RecordField *field = g_hash_table_lookup(record->by_name, definition->name);
    if (!field) {
        field = ARENA_NEW(arena, RecordField);
        *field = (RecordField){.name = definition->name,
                               .variable = path_variable(arena, definition->name),
                               .definition = definition};
        g_hash_table_insert(record->by_name, (char *)field->name, field);
        list_append(arena, &record->fields, field);
    }
    list_append(arena, &field->definitions, definition);
    if (rank_of(definition) > rank_of(field->definition)) {
        field->definition = definition;
    }
    field->list =
        field->definition->list ? record_find(record, field->definition->list->name) : NULL;
}

static ValueType *context_new(Arena *arena) {
    ValueType *context = ARENA_NEW(arena, ValueType);
    context->kind = VALUE_CONTEXT;
    return context;
}

static const ValueType *range_type(Arena *arena) {
    ValueType *range = context_new(arena);
    value_type_add_member(arena, range, "start", value_type_of(VALUE_DATE));
    value_type_add_member(arena, range, "end", value_type_of(VALUE_DATE));
    value_type_add_member(arena, range, "startHalf", value_type_of(VALUE_STRING));
    value_type_add_member(arena, range, "endHalf", value_type_of(VALUE_STRING));
    value_type_add_member(arena, range, "days", value_type_of(VALUE_NUMBER));
    return range;
}

static const ValueType *type_of_kind(Arena *arena, FieldKind kind) {
    switch (kind) {
    case HOLDS_TEXT:
        return value_type_of(VALUE_STRING);
    case HOLDS_NUMBER:
        return value_type_of(VALUE_NUMBER);
    case HOLDS_BOOLEAN:
        return value_type_of(VALUE_BOOLEAN);
    case HOLDS_DATE:
        return value_type_of(VALUE_DATE);
    case HOLDS_TIME:
        return value_type_of(VALUE_TIME);
    case HOLDS_DATE_TIME:
        return value_type_of(VALUE_DATE_TIME);
    case HOLDS_RANGE:
        return range_type(arena);
    case HOLDS_CHOICES:
    case HOLDS_FILES:
        return value_type_of(VALUE_LIST);
    case HOLDS_LINES:
        return value_type_list(arena, context_new(arena));
    default:
        return value_type_of(VALUE_ANY);
    }
}

/* `contexts` has the types of the objects and lines so far, by their paths. The top's is "". */
static void add_type(Arena *arena, GHashTable *contexts, RecordField *field) {
    field->type = type_of_kind(arena, field->definition->kind);
    ValueType *holder = g_hash_table_lookup(contexts, "");
    List names = strings_split(arena, field->name, ".");
    const char *path = NULL;
    for (size_t i = 0; i + 1 < names.count; i++) {
        const char *name = names.items[i];
        path = path ? arena_printf(arena, "%s.%s", path, name) : name;
        ValueType *inner = g_hash_table_lookup(contexts, path);
        if (!inner) {
            inner = context_new(arena);
            g_hash_table_insert(contexts, (char *)path, inner);
            value_type_add_member(arena, holder, name, inner);
        }
        holder = inner;
    }
    value_type_add_member(arena, holder, list_last(names), field->type);
    if (field->definition->kind == HOLDS_LINES) {
        g_hash_table_insert(contexts, (char *)field->name, (ValueType *)field->type->item);
    }
}

static void add_types(Arena *arena, Record *record) {
    GHashTable *contexts = arena_string_map(arena);
    record->type = context_new(arena);
    g_hash_table_insert(contexts, "", (ValueType *)record->type);
    LIST_EACH (RecordField, field, record->fields) {
        add_type(arena, contexts, field);
    }
    LIST_EACH (const TypeMember, member, record->type->members) {
        if (!g_hash_table_contains(record->types, member->name)) {
            g_hash_table_insert(record->types, (char *)member->name, (ValueType *)member->type);
        }
    }
}

const Record *record_of_forms(Arena *arena, List forms) {
    if (!forms.count) {
        return NULL;
    }
    Record *record = ARENA_NEW(arena, Record);
    *record = (Record){forms, .by_name = arena_string_map(arena), .types = arena_string_map(arena)};
    GHashTable *ids = arena_string_map(arena);
    LIST_EACH (const Form, form, forms) {
        LIST_EACH (FormField, component, components_below(arena, form->root)) {
            give_id(arena, ids, component);
            if (component->kind != HOLDS_NOTHING) {
                add_definition(arena, record, component);
            }
        }
    }
    add_types(arena, record);
    LIST_EACH (const Form, form, forms) {
        LIST_EACH (FormRule, rule, form->expressions) {
            rule->reads =
                record_reads(arena, record, rule->is_in_line ? rule->field : rule->field->list,
                             rule->expression);
        }
    }
    record_put_in_order(arena, record);
    record->form = record_join_forms(arena, record, NULL);
    return record;
}
