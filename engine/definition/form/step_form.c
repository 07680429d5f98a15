/* A record's forms joined into one, and that form as a step's marks leave it. */
#include "engine/definition/form/paths.h"
#include "engine/definition/form/record.h"

typedef struct Joining {
    Arena *arena;
    const Record *record;
    GHashTable *own_names;
    GHashTable *lists;   /* the copy of each list, by name */
    GHashTable *columns; /* Lists of those that other forms add to a list, by its name */
} Joining;

static bool is_drawn(const Joining *joining, const FormField *part) {
    return !g_hash_table_contains(joining->own_names, part->name) &&
           record_find(joining->record, part->name)->definition == part;
}

static void keep_columns(Joining *joining, const FormField *list) {
    List *columns = g_hash_table_lookup(joining->columns, list->name);
    if (!columns) {
        columns = ARENA_NEW(joining->arena, List);
        g_hash_table_insert(joining->columns, (char *)list->name, columns);
    }
    list_append_all(joining->arena, columns, list->parts);
}

/* Of another form than the step's own, only the fields are taken. */
static List copy_parts(Joining *joining, List parts, bool is_own) {
    List copies = {0};
    LIST_EACH (const FormField, part, parts) {
        FormField *copy = ARENA_NEW(joining->arena, FormField);
        *copy = *part;
        copy->is_borrowed = !is_own;
        copy->parts = copy_parts(joining, part->parts, is_own);
        if (is_own || (part->kind == HOLDS_NOTHING ? copy->parts.count : is_drawn(joining, part))) {
            list_append(joining->arena, &copies, copy);
            if (part->kind == HOLDS_LINES) {
                g_hash_table_insert(joining->lists, (char *)part->name, copy);
            }
        } else if (part->kind == HOLDS_LINES) {
            keep_columns(joining, copy);
        }
    }
    return copies;
}

static void complete_lists(Joining *joining, FormField *part) {
    bool is_list = part->kind == HOLDS_LINES;
    const List *columns = is_list && g_hash_table_lookup(joining->lists, part->name) == part
                              ? g_hash_table_lookup(joining->columns, part->name)
                              : NULL;
    list_append_all(joining->arena, &part->parts, columns ? *columns : (List){0});
    LIST_EACH (FormField, inner, part->parts) {
        complete_lists(joining, inner);
    }
    part->item_fields = is_list ? fields_among(joining->arena, part->parts) : (List){0};
}

Form *record_join_forms(Arena *arena, const Record *record, const Form *own) {
    Joining joining = {arena, record, arena_string_map(arena), arena_string_map(arena),
                       arena_string_map(arena)};
    LIST_EACH (const FormField, part, own ? components_below(arena, own->root) : (List){0}) {
        if (part->kind != HOLDS_NOTHING) {
            g_hash_table_add(joining.own_names, (char *)part->name);
        }
    }
    const Form *first = own ? own : list_first(record->forms);
    Form *joined = ARENA_NEW(arena, Form);
    *joined = (Form){.id = first->id, .schema = first->schema, .root = ARENA_NEW(arena, FormField)};
    joined->root->component = first->schema;
    LIST_EACH (const Form, form, record->forms) {
        list_append_all(arena, &joined->root->parts,
                        copy_parts(&joining, form->root->parts, form == own));
        list_append_all(arena, &joined->root->checks, form->root->checks);
    }
    complete_lists(&joining, joined->root);
    joined->fields = fields_among(arena, joined->root->parts);
    return joined;
}

/* What a step says of one variable. */
typedef struct Grant {
    bool may_write;
    bool is_whole;     /* not only single columns */
    bool is_own;       /* the step's own form has it */
    bool has_editable; /* otherwise, naming it in bf:writes unlocks all of it */
} Grant;

static GHashTable *grants_of(Arena *arena, const Node *step, const Form *form) {
    GHashTable *grants = arena_string_map(arena);
    const NameList *writes = &step->fields.writes;
    LIST_EACH (const FormField, field, form->fields) {
        Grant *grant = g_hash_table_lookup(grants, field->variable);
        if (!grant) {
            grant = ARENA_NEW(arena, Grant);
            grant->may_write = step_may_write(step, field->variable);
            grant->is_whole = !writes->is_set || strings_contain(writes->names, field->variable);
            g_hash_table_insert(grants, (char *)field->variable, grant);
        }
        grant->is_own |= !field->is_borrowed;
        grant->has_editable |= field->is_editable;
    }
    return grants;
}

static void apply_marks(const Node *step, const Grant *grant, FormField *field) {
    const FieldAccess *access = &step->fields;
    bool is_named = grant->is_whole || paths_cover(access->writes.names, field->name);
    bool is_open = (field->is_editable && !(field->is_borrowed && grant->is_own)) ||
                   !grant->has_editable || strings_contain(access->writes.names, field->name);
    bool is_barred = !grant->may_write || paths_cover(access->hidden, field->name) ||
                     paths_cover(access->readonly, field->name);
    bool has_named_columns =
        field->kind == HOLDS_LINES && paths_lie_within(access->writes.names, field->name);
    field->is_computed = record_computes(step->scope->process->record, field->name);
    field->is_editable =
        !is_barred && !field->is_computed && ((is_named && is_open) || has_named_columns);
    field->has_fixed_lines |= !(is_named && is_open);
    LIST_EACH (FormField, column, field->item_fields) {
        apply_marks(step, grant, column);
    }
}

const Form *step_form(Arena *arena, const Node *step) {
    const Record *record = step->scope->process->record;
    if (!record) {
        return NULL;
    }
    const Form *form = record_join_forms(arena, record, step->fields.form);
    GHashTable *grants = grants_of(arena, step, form);
    LIST_EACH (FormField, field, form->fields) {
        apply_marks(step, g_hash_table_lookup(grants, field->variable), field);
    }
    return form;
}

List step_columns_of_others(Arena *arena, const Node *step) {
    const Form *form = step_form(arena, step);
    List names = {0};
    LIST_EACH (const FormField, part, form ? components_below(arena, form->root) : (List){0}) {
        bool is_locked_column = part->kind != HOLDS_NOTHING && part->list && !part->is_editable &&
                                !part->is_computed &&
                                step_may_write(step, path_variable(arena, part->name));
        if (is_locked_column &&
            (record_find(step->scope->process->record, part->name)->definition->is_editable ||
             paths_cover(step->fields.readonly, part->name))) {
            list_append(arena, &names, part->name);
        }
    }
    return names;
}
