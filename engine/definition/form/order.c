/* The order in which a record's fields are computed. */
#include "engine/definition/form/paths.h"
#include "engine/definition/form/record.h"

typedef struct Vertex {
    RecordField *field;
    List needs; /* of Vertex */
    size_t needs_done;
    struct Vertex *needed_by; /* while it is being sorted */
    bool is_open;
    bool is_done;
} Vertex;

typedef struct Sorted {
    List fields;
    List circular;
} Sorted;

static List reads_of(const FormRule *rule) {
    return rule ? rule->reads : (List){0};
}

/* False if there is nothing to work out for it. */
static bool collect_reads(Arena *arena, RecordField *field) {
    bool has_work = field->definition->is_computed || field->definition->kind == HOLDS_RANGE;
    list_append_all(arena, &field->reads, reads_of(field->definition->rules[RULE_FORMULA]));
    LIST_EACH (const FormField, definition, field->definitions) {
        has_work |= definition->rules[RULE_DEFAULT] != NULL;
        list_append_all(arena, &field->reads, reads_of(definition->rules[RULE_DEFAULT]));
        for (const FormField *part = definition; part != definition->list; part = part->parent) {
            has_work |= part->rules[RULE_HIDE] != NULL;
            list_append_all(arena, &field->reads, reads_of(part->rules[RULE_HIDE]));
        }
    }
    return has_work;
}

static List link_vertices(Arena *arena, List fields, bool by_formulas) {
    GHashTable *by_variable = arena_string_map(arena);
    List vertices = {0};
    LIST_EACH (RecordField, field, fields) {
        Vertex *vertex = ARENA_NEW(arena, Vertex);
        vertex->field = field;
        list_append(arena, &vertices, vertex);
        if (!g_hash_table_contains(by_variable, field->variable)) {
            g_hash_table_insert(by_variable, (char *)field->variable, ARENA_NEW(arena, List));
        }
        list_append(arena, g_hash_table_lookup(by_variable, field->variable), vertex);
    }
    LIST_EACH (Vertex, vertex, vertices) {
        const RecordField *field = vertex->field;
        List reads = list_copy(arena, by_formulas ? reads_of(field->definition->rules[RULE_FORMULA])
                                                  : field->reads);
        if (field->list) {
            list_append(arena, &reads, arena_printf(arena, "%s.#", field->list->name));
        }
        LIST_EACH (const char, read, reads) {
            const List *near = g_hash_table_lookup(by_variable, path_variable(arena, read));
            LIST_EACH (const Vertex, other, near ? *near : (List){0}) {
                const char *name = other->field->name;
                if ((by_formulas || other != vertex) &&
                    (path_covers(read, name) || path_covers(name, read))) {
                    list_append(arena, &vertex->needs, other);
                }
            }
        }
    }
    return vertices;
}

/* Depth first, and with no recursion, since a chain may be as long as the record. */
static void sort_from(Arena *arena, Vertex *vertex, Sorted *sorted) {
    while (vertex && !vertex->is_done) {
        vertex->is_open = true;
        Vertex *next = list_items(vertex->needs)[vertex->needs_done++];
        if (!next) {
            vertex->is_done = true;
            list_append(arena, &sorted->fields, vertex->field);
            vertex = vertex->needed_by;
        } else if (!next->is_open) {
            next->needed_by = vertex;
            vertex = next;
        } else if (!next->is_done) {
            list_append(arena, &sorted->circular, next->field);
            list_append(arena, &sorted->circular, vertex->field);
        }
    }
}

static Sorted sort(Arena *scratch, List fields, bool by_formulas) {
    Sorted sorted = {0};
    LIST_EACH (Vertex, vertex, link_vertices(scratch, fields, by_formulas)) {
        sort_from(scratch, vertex, &sorted);
    }
    return sorted;
}

void record_put_in_order(Arena *arena, Record *record) {
    Arena *scratch = arena_new();
    List working = {0};
    List formulas = {0};
    LIST_EACH (RecordField, field, record->fields) {
        if (collect_reads(arena, field)) {
            list_append(scratch, &working, field);
        }
        if (field->definition->is_computed || field->definition->kind == HOLDS_RANGE) {
            list_append(scratch, &formulas, field);
        }
    }
    Sorted by_formulas = sort(scratch, formulas, true);
    LIST_EACH (RecordField, field, by_formulas.circular) {
        field->is_circular = true;
    }
    Sorted by_all = sort(scratch, working, false);
    record->order = list_copy(arena, by_all.fields);
    record->formula_order =
        list_copy(arena, by_all.circular.count ? by_formulas.fields : (List){0});
    arena_free(scratch);
}
