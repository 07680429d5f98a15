/* Defaults, formulas and hiding conditions. A field is worked out again only when it or something
 * that it reads has changed, so an approval does not alter what its person saw just because the
 * date or the calendar has moved on. */
#include "engine/definition/form/compute.h"

#include "engine/definition/form/paths.h"

typedef struct Pass {
    Sheet *sheet;
    const RecordField *field;
    const FormField *with_default;
} Pass;

static void own(Sheet *sheet, const char *variable) {
    if (!g_hash_table_contains(sheet->owned, variable)) {
        const Json *stored = sheet_stored(sheet, variable);
        sheet_put(sheet, variable, stored ? json_copy(sheet->arena, stored) : NULL);
    }
}

static void set_cell(const Pass *pass, const Line *line, Json *value) {
    Sheet *sheet = pass->sheet;
    const FormField *definition = pass->field->definition;
    const Json *before = sheet_cell(sheet, definition, line);
    bool differs = before && value
                       ? !json_equals(before, value) ||
                             !string_equals(json_number_text(before), json_number_text(value))
                       : before != value;
    if (member_set(sheet->arena, line ? line->object : sheet->values, definition->path, value) &&
        differs) {
        g_hash_table_add(sheet->changed, (char *)pass->field->variable);
    }
}

static bool is_hidden_in(Sheet *sheet, const FormField *definition, const Line *line) {
    for (const FormField *part = definition; part != definition->list; part = part->parent) {
        if (cJSON_IsTrue(sheet_rule_value(sheet, part->rules[RULE_HIDE], line))) {
            return true;
        }
    }
    return false;
}

bool sheet_hides(Sheet *sheet, const RecordField *field, const Line *line) {
    LIST_EACH (const FormField, definition, field->definitions) {
        if (record_field_is_set_by(field, definition) && !is_hidden_in(sheet, definition, line)) {
            return false;
        }
    }
    return true;
}

static void fill_in(const Pass *pass, const Line *line) {
    const FormField *field = pass->with_default;
    Json *value = sheet_field_value(pass->sheet, field, field->rules[RULE_DEFAULT], line);
    if (!json_is_null(value)) {
        g_hash_table_add(pass->sheet->filled, value);
        set_cell(pass, line, value);
    }
}

static void count_days(const Pass *pass, const Line *line) {
    Sheet *sheet = pass->sheet;
    const Json *range = sheet_cell(sheet, pass->field->definition, line);
    if (cJSON_IsObject(range)) {
        Json *days = date_range_days(sheet->arena, &sheet->stored, pass->field->definition, range);
        if (!json_equals(json_get(range, "days"), days)) {
            g_hash_table_add(sheet->changed, (char *)pass->field->variable);
        }
        json_set(sheet->arena, (Json *)range, "days", days);
    }
}

static void compute_cell(const Pass *pass, const Line *line) {
    Sheet *sheet = pass->sheet;
    const FormField *definition = pass->field->definition;
    if (definition->is_computed) {
        const FormRule *formula = pass->field->is_circular ? NULL : definition->rules[RULE_FORMULA];
        Json *result = sheet_field_value(sheet, definition, formula, line);
        set_cell(pass, line, result ? result : json_new_null(sheet->arena));
    } else if (pass->with_default && !sheet_cell(sheet, definition, line)) {
        fill_in(pass, line);
    }
    if (sheet_hides(sheet, pass->field, line)) {
        set_cell(pass, line, NULL);
    } else if (definition->kind == HOLDS_RANGE) {
        count_days(pass, line);
    }
}

List sheet_all_lines(Sheet *sheet, const FormField *list) {
    if (!list->list) {
        return sheet_lines(sheet, list, NULL);
    }
    List lines = {0};
    LIST_EACH (const Line, outer, sheet_all_lines(sheet, list->list)) {
        list_append_all(sheet->arena, &lines, sheet_lines(sheet, list, outer));
    }
    return lines;
}

static void compute_fields(Sheet *sheet, List fields, GHashTable *defaults, bool all) {
    LIST_EACH (const RecordField, field, fields) {
        Pass pass = {sheet, field, defaults ? g_hash_table_lookup(defaults, field->name) : NULL};
        if (!all && !pass.with_default && !sheet_has_changed(sheet, field->variable) &&
            !sheet_has_changed_any(sheet, field->reads)) {
            continue;
        }
        own(sheet, field->variable);
        if (!field->list) {
            compute_cell(&pass, NULL);
            continue;
        }
        LIST_EACH (const Line, line, sheet_all_lines(sheet, field->definition->list)) {
            compute_cell(&pass, line);
        }
    }
}

/* Where a total hides one of its own inputs, it is computed before the hiding and after it. */
void sheet_compute(Sheet *sheet, GHashTable *defaults, bool all) {
    compute_fields(sheet, sheet->record->formula_order, NULL, all);
    compute_fields(sheet, sheet->record->order, defaults, all);
    compute_fields(sheet, sheet->record->formula_order, NULL, all);
}
