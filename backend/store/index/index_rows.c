#include "backend/store/index/index_rows.h"

#include <string.h>

#include "backend/store/index/field_value.h"
#include "backend/store/index/terms.h"
#include "engine/definition/form/paths.h"
#include "engine/definition/form/sources.h"

enum {
    /* A search looks no further into one field, so that the index cannot double a large command. */
    WORDS_BYTES_MAX = 128 * 1024
};

IndexRows index_rows_new(Arena *arena) {
    return (IndexRows){
        .arena = arena,
        .old_fields = {.head = DELETE_BY_KEY("hi_field")},
        .old_terms = {.head = DELETE_BY_KEY("hi_term")},
        .fields = {.head = "REPLACE INTO hi_field"
                           " (instance_id, field, process, name, value, amount, words) VALUES"},
        .terms = {.head = "INSERT IGNORE INTO hi_term (instance_id, field, term, scope) VALUES"}};
}

static int64_t id_of(const Indexed *indexed, const RecordField *field) {
    return field_id(indexed->stored->world.tenant, indexed->key, indexed->process, field->name);
}

static void pick(IndexRows *rows, SqlPicks *picks, const Indexed *indexed, int64_t field) {
    sql_add(sql_pick(rows->arena, picks), "instance_id=%ld AND field=%ld", indexed->stored->id,
            field);
}

static void add_terms(IndexRows *rows, const Indexed *indexed, int64_t field, const char *words) {
    int scope = terms_scope(indexed->stored->world.tenant);
    LIST_EACH (const char, term, terms_of_text(rows->arena, words)) {
        sql_add(sql_row(rows->arena, &rows->terms), "(%ld,%ld,%s,%d)", indexed->stored->id, field,
                term, scope);
    }
}

/* Their terms may stay, since those only say where a search looks. */
void index_forget_variable(IndexRows *rows, const Indexed *indexed, const char *variable) {
    sql_add(sql_pick(rows->arena, &rows->old_fields),
            "instance_id=%ld AND process=%d AND SUBSTRING_INDEX(name, '.', 1)=%s",
            indexed->stored->id, indexed->process, variable);
}

/* Its number stands in for a field's digest. */
void index_add_heading(IndexRows *rows, const Indexed *indexed, const char *title,
                       const char *business_key, bool replaces) {
    if (replaces) {
        pick(rows, &rows->old_terms, indexed, indexed->process);
    }
    if (title || business_key) {
        const char *heading = arena_printf(rows->arena, "%s\n%s", title ? title : "",
                                           business_key ? business_key : "");
        add_terms(rows, indexed, indexed->process, words_folded(rows->arena, heading));
    }
}

static void add_line(GString *words, const char *text) {
    if (!string_is_empty(text) && words->len < WORDS_BYTES_MAX) {
        size_t length = strnlen(text, WORDS_BYTES_MAX);
        const char *end = text[length] ? g_utf8_prev_char(text + length) : text + length;
        g_string_append_len(g_string_append(words, words->len ? "\n" : ""), text, end - text);
    }
}

/* What a person reads there. The depth of this recursion is bounded by that of JSON. */
static void add_words(GString *words, const StoredInstance *stored, const FormField *field,
                      const Json *value) {
    if (field->kind == HOLDS_FILES && cJSON_IsObject(value)) {
        add_line(words, json_get_string(value, "name"));
        return;
    }
    add_line(words, json_is_number(value) ? json_number_text(value) : json_string(value));
    add_line(words, field_value_label(&stored->world.directory, field, value));
    add_line(words, source_kept_label(stored->instance->facts, field->component, value));
    JSON_EACH (inner, value) {
        add_words(words, stored, field, inner);
    }
}

static void add_field(IndexRows *rows, const Indexed *indexed, const RecordField *field,
                      const Json *whole, bool replaces) {
    Arena *arena = rows->arena;
    List values = values_at(arena, field->name, field->variable, whole);
    g_autoptr(GString) text = g_string_new(NULL);
    LIST_EACH (const Json, value, values) {
        add_words(text, indexed->stored, field->definition, value);
    }
    FieldValue value = field_is_comparable(field)
                           ? field_value_of(arena, field->definition->kind, list_first(values),
                                            indexed->stored->world.time_zone)
                           : (FieldValue){0};
    int64_t id = id_of(indexed, field);
    bool is_empty = !value.spelling && !text->len;
    if (replaces) {
        pick(rows, &rows->old_terms, indexed, id);
    }
    if (replaces && is_empty) {
        pick(rows, &rows->old_fields, indexed, id);
    }
    if (!is_empty) {
        const char *words = words_folded(arena, text->str);
        sql_add(sql_row(arena, &rows->fields), "(%ld,%ld,%d,%s,%s,%s,%s)", indexed->stored->id, id,
                indexed->process, field->name, value.spelling, value.amount, words);
        add_terms(rows, indexed, id, words);
    }
}

static bool find_value(const Indexed *indexed, const Execution *process, const char *name,
                       const Json **value, Error *error) {
    const StoredInstance *stored = indexed->stored;
    LIST_EACH (Variable, variable, process->variables) {
        if (string_equals(variable->name, name)) {
            *value = variable_value(&stored->world, variable, error);
            *value = json_is_folded(*value) ? value_unfolded(stored->arena, *value) : *value;
            return *value;
        }
    }
    *value = NULL;
    return true;
}

bool index_add_fields(IndexRows *rows, const Indexed *indexed, const Execution *process,
                      const char *variable, bool replaces, Error *error) {
    const Record *record = process->definition->process->record;
    const char *loaded = NULL;
    const Json *value = NULL;
    LIST_EACH (const RecordField, field, record ? record->fields : (List){0}) {
        FieldKind kind = field->definition->kind;
        if (kind == HOLDS_NOTHING || kind == HOLDS_LINES ||
            (variable && !string_equals(field->variable, variable))) {
            continue;
        }
        if (!string_equals(loaded, field->variable) &&
            !find_value(indexed, process, field->variable, &value, error)) {
            return false;
        }
        loaded = field->variable;
        add_field(rows, indexed, field, value, replaces);
    }
    return true;
}

void index_append(Sql *sql, const IndexRows *rows) {
    sql_append_picks(sql, &rows->old_fields);
    sql_append_rows(sql, &rows->fields);
    sql_append_picks(sql, &rows->old_terms);
    sql_append_rows(sql, &rows->terms);
}
