#include "engine/definition/form/sheet.h"

#include <string.h>

#include "engine/base/memory.h"
#include "engine/definition/form/paths.h"

enum {
    STEPS_BETWEEN_MEMORY_CHECKS = 4096
};

static const ErrorType TOO_COSTLY = {
    "form_too_costly",
    ERROR_REFUSED,
    {"This form takes too long to compute with this data.", "表单数据过多，计算量超出了上限。"},
    {"Send fewer lines or shorter texts.", "请减少明细行，或缩短文字。"}};

static const Text IN_FIELD = {"In “{label}”: ", "在“{label}”中："};

const Json *sheet_stored(const Sheet *sheet, const char *variable) {
    return sheet->record ? sheet->stored.find(sheet->stored.context, variable) : NULL;
}

const Json *sheet_variable(const Sheet *sheet, const char *variable) {
    /* No variable can pose as the time or the zone. */
    return variable[0] != '#' && g_hash_table_contains(sheet->owned, variable)
               ? json_get(sheet->values, variable)
               : sheet_stored(sheet, variable);
}

static const Json *find(void *sheet, const char *name) {
    return sheet_variable(sheet, name);
}

static const Json *find_applicant(void *context) {
    const Sheet *sheet = context;
    return sheet->stored.applicant(sheet->stored.context);
}

static const WorkingCalendar *find_calendar(void *context) {
    const Sheet *sheet = context;
    return sheet->stored.calendar(sheet->stored.context);
}

static const Json *find_fact(void *context, FactName name) {
    const Sheet *sheet = context;
    return sheet->stored.fact(sheet->stored.context, name);
}

Sheet *sheet_new(Arena *arena, const Record *record, Outside stored, Error *error) {
    Sheet *sheet = ARENA_NEW(arena, Sheet);
    *sheet = (Sheet){.arena = arena,
                     .record = record,
                     .stored = stored,
                     .present = {find, find_applicant, find_calendar, find_fact, .context = sheet},
                     .values = json_new_object(arena),
                     .owned = arena_string_map(arena),
                     .changed = arena_string_map(arena),
                     .filled = arena_pointer_map(arena),
                     .noted = arena_pointer_map(arena),
                     .error = error};
    return sheet;
}

void sheet_put(Sheet *sheet, const char *variable, Json *value) {
    const Json *stored = sheet_stored(sheet, variable);
    bool is_new = g_hash_table_add(sheet->owned, (char *)variable);
    if (value) {
        (is_new ? json_put : json_set)(sheet->arena, sheet->values, variable, value);
    } else {
        json_remove(sheet->values, variable);
    }
    if (value && stored ? !json_equals(stored, value) : value != stored) {
        g_hash_table_add(sheet->changed, (char *)variable);
    }
}

const Json *sheet_cell(const Sheet *sheet, const FormField *field, const Line *line) {
    const Json *value =
        line ? json_get(line->object, field->variable) : sheet_variable(sheet, field->variable);
    for (size_t part = 1; part < field->path.count; part++) {
        value = json_get(value, field->path.items[part]);
    }
    return value;
}

bool sheet_has_changed(const Sheet *sheet, const char *path) {
    return g_hash_table_contains(sheet->changed,
                                 strchr(path, '.') ? path_variable(sheet->arena, path) : path);
}

bool sheet_has_changed_any(const Sheet *sheet, List paths) {
    LIST_EACH (const char, path, paths) {
        if (sheet_has_changed(sheet, path)) {
            return true;
        }
    }
    return false;
}

bool sheet_spend(Sheet *sheet, size_t steps) {
    sheet->budget.steps += steps;
    if (!sheet->error->type && sheet->budget.steps > BUDGET_STEPS_MAX) {
        error_raise(sheet->error, &TOO_COSTLY, NULL);
    }
    if (!sheet->error->type && sheet->budget.steps >= sheet->memory_due) {
        sheet->memory_due = sheet->budget.steps + STEPS_BETWEEN_MEMORY_CHECKS;
        memory_expect(0, sheet->error);
    }
    return !sheet->error->type;
}

List sheet_lines(Sheet *sheet, const FormField *list, const Line *outer) {
    const Json *items = sheet_cell(sheet, list, outer);
    const ValueType *type = record_find(sheet->record, list->name)->type->item;
    List lines = {0};
    JSON_EACH (item, cJSON_IsArray(items) && type ? items : NULL) {
        if (!sheet_spend(sheet, 1)) {
            return (List){0};
        }
        Line *line = ARENA_NEW(sheet->arena, Line);
        *line = (Line){item, outer, type, lines.count};
        list_append(sheet->arena, &lines, line);
    }
    return lines;
}

bool sheet_sees(const Sheet *sheet, const FormRule *rule) {
    LIST_EACH (const char, read, rule && sheet->unseen.count ? rule->reads : (List){0}) {
        if (paths_overlap(sheet->unseen, read)) {
            return false;
        }
    }
    return rule;
}

static void note_problem(Sheet *sheet, const FormRule *rule, const Error *problem) {
    if (problem && sheet->problems && g_hash_table_add(sheet->noted, (FormRule *)rule)) {
        json_append(sheet->arena, sheet->problems,
                    params_to_json(sheet->arena,
                                   PARAMS("at", rule->field->id, "member", rule->member, "message",
                                          text_in(problem->message, sheet->language))));
    }
}

static Value evaluate(Sheet *sheet, const FormRule *rule, const Line *line) {
    const Error *fault = expression_fault(rule->expression);
    if (fault || sheet->error->type) {
        note_problem(sheet, rule, fault);
        return NULL_VALUE;
    }
    Setting setting = {sheet->arena, &sheet->present, sheet->record, rule, line};
    Bindings bindings = bindings_in(&setting);
    bindings.budget = &sheet->budget;
    FeelResult result = {0};
    Error failure = {.arena = sheet->arena};
    if (feel_evaluate(sheet->arena, rule->expression, bindings, &result, &failure)) {
        note_problem(sheet, rule, result.mistake);
        return result.value;
    }
    note_problem(sheet, rule, &failure);
    if (!sheet->error->type) {
        error_copy(sheet->error, &failure);
        error_add_context(sheet->error, IN_FIELD,
                          PARAMS("label", rule->field->label ? rule->field->label : rule->member));
    }
    return NULL_VALUE;
}

const Json *sheet_rule_value(Sheet *sheet, const FormRule *rule, const Line *line) {
    if (!sheet_sees(sheet, rule)) {
        return NULL;
    }
    return rule->fixed ? rule->fixed : value_to_json(sheet->arena, evaluate(sheet, rule, line));
}

static Value fitted(const FormField *field, Value value) {
    const Json *digits = json_get(field->component, "decimalDigits");
    if (value.kind == VALUE_NUMBER && json_is_integer(digits)) {
        return value_of_number(
            numeric_round(value.number, (int)CLAMP(json_integer(digits), 0, 34), ROUND_HALF_UP));
    }
    if (value.kind != VALUE_DATE_TIME) {
        return value;
    }
    Moment moment = value.moment;
    if (field->kind == HOLDS_DATE) {
        return (Value){VALUE_DATE, .moment.day = moment.day};
    }
    /* Pages and other programs read an offset, and no name of a zone. */
    moment.zone = NULL;
    moment.nanosecond -= moment.nanosecond % 1000000000;
    return (Value){VALUE_DATE_TIME, .moment = moment};
}

Json *sheet_field_value(Sheet *sheet, const FormField *field, const FormRule *rule,
                        const Line *line) {
    Arena *arena = sheet->arena;
    if (!sheet_sees(sheet, rule)) {
        return NULL;
    }
    const Json *value = rule->fixed
                            ? rule->fixed
                            : value_to_json(arena, fitted(field, evaluate(sheet, rule, line)));
    if (json_is_number(value) && json_get_bool(field->component, "serializeToString")) {
        return json_new_string(arena, json_number_text(value));
    }
    /* A formula may hand on a large value, in each line. */
    bool is_small = !json_first(value) && !json_string(value);
    return is_small || sheet_spend(sheet, strlen(json_print(arena, value)) / 8)
               ? json_copy(arena, value)
               : NULL;
}
