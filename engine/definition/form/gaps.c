#include "engine/definition/form/gaps.h"

#include <string.h>

#include "engine/definition/form/compute.h"
#include "engine/definition/form/field_rules.h"
#include "engine/definition/form/paths.h"
#include "engine/expression/feel/tree.h"

#define FORMULA_INCOMPLETE_CODE "formula_incomplete", ERROR_REFUSED

static const ErrorType OWN_BLANK = {
    FORMULA_INCOMPLETE_CODE,
    {"Fill in {label}. Without it “{formula}” has no result, and the route depends on that.",
     "请填写{label}，否则无法算出“{formula}”，而流程走向取决于它。"},
    {"Enter 0 where there is nothing, and remove lines that you do not need.",
     "没有的请填 0，不需要的行请删除。"}};

static const ErrorType OTHERS_BLANK = {
    FORMULA_INCOMPLETE_CODE,
    {"The route depends on “{formula}”, which has no result while {blank} is empty.",
     "流程走向取决于“{formula}”，但{blank}为空，无法算出。"},
    {"Fill it in, or reject the request to whoever can. An admin can also edit it.",
     "请填写该项，或将申请驳回给填写人。管理员也可以修改。"}};

static const ErrorType FAILED = {
    FORMULA_INCOMPLETE_CODE,
    {"The route depends on “{formula}”, which cannot be computed. {mistake}",
     "流程走向取决于“{formula}”，但它无法算出。{mistake}"},
    {"Check the values that it is made from, or ask the designer to mend the formula.",
     "请检查它用到的值，或请流程设计者修改公式。"}};

static const Error CIRCULAR = {.message = {"It needs its own result.", "它用到了自己的结果。"}};

/* Of several blanks, the one to name is an amount that is on the page. */
typedef enum Rank {
    RANK_NONE,
    RANK_UNFILLABLE,
    RANK_SHOWN,
    RANK_AMOUNT,
} Rank;

/* What one result was made from. */
typedef struct Inputs {
    Sheet *sheet;
    GHashTable *visited; /* the null results that have been followed */
    Gap gap;
    Rank blank_rank;
    bool has_amount;
    bool has_entry; /* an amount in a line, and not one that has a default */
} Inputs;

/* One evaluation, with the variables that it asked for: a branch not taken asks for none. */
typedef struct Trace {
    Sheet *sheet;
    List names;
    const Error *mistake;
} Trace;

static const Json *find_traced(void *context, const char *name) {
    Trace *trace = context;
    strings_add_once(trace->sheet->arena, &trace->names,
                     arena_copy_string(trace->sheet->arena, name));
    return sheet_variable(trace->sheet, name);
}

static const Json *find_applicant(void *context) {
    const Outside *outside = &((const Trace *)context)->sheet->stored;
    return outside->applicant(outside->context);
}

static const WorkingCalendar *find_calendar(void *context) {
    const Outside *outside = &((const Trace *)context)->sheet->stored;
    return outside->calendar(outside->context);
}

static const Json *find_fact(void *context, FactName name) {
    const Outside *outside = &((const Trace *)context)->sheet->stored;
    return outside->fact(outside->context, name);
}

static Trace trace_formula(Sheet *sheet, const RecordField *field, const Line *line) {
    const FormRule *rule = field->definition->rules[RULE_FORMULA];
    Trace trace = {.sheet = sheet,
                   .mistake = field->is_circular ? &CIRCULAR : expression_fault(rule->expression)};
    if (trace.mistake || sheet->error->type) {
        return trace;
    }
    trace.names = line ? list_of_one(sheet->arena, field->variable) : trace.names;
    Outside outside = {find_traced, find_applicant, find_calendar, find_fact, .context = &trace};
    Setting setting = {sheet->arena, &outside, sheet->record, rule, line};
    Bindings bindings = bindings_in(&setting);
    bindings.budget = &sheet->budget;
    FeelResult result = {0};
    feel_evaluate(sheet->arena, rule->expression, bindings, &result, sheet->error);
    trace.mistake = result.mistake;
    return trace;
}

/* `leave.days` is a part of the field `leave`. The number of lines is no field's value. */
static const RecordField *field_at(const Sheet *sheet, const char *path) {
    char *name = arena_copy_string(sheet->arena, path);
    const RecordField *field = record_find(sheet->record, name);
    for (char *dot = strrchr(name, '.'); !field && dot && dot[1] != '#'; dot = strrchr(name, '.')) {
        *dot = '\0';
        field = record_find(sheet->record, name);
    }
    return field;
}

static List traced_fields(const Trace *trace, const RecordField *formula) {
    List fields = {0};
    LIST_EACH (const char, path, formula->definition->rules[RULE_FORMULA]->reads) {
        const RecordField *field = field_at(trace->sheet, path);
        if (field && strings_contain(trace->names, field->variable)) {
            list_append(trace->sheet->arena, &fields, field);
        }
    }
    return fields;
}

static bool is_formula(const RecordField *field) {
    const FormRule *rule = field->definition->rules[RULE_FORMULA];
    return field->definition->is_computed && rule && rule->expression;
}

/* The others only choose how a formula counts. */
static bool is_amount(const RecordField *field) {
    FieldKind kind = field->definition->kind;
    return kind != HOLDS_TEXT && kind != HOLDS_BOOLEAN && kind != HOLDS_CHOICE &&
           kind != HOLDS_CHOICES;
}

static void note_blank(Inputs *inputs, const RecordField *field, const Line *line) {
    Rank rank = is_formula(field) || sheet_hides(inputs->sheet, field, line) ? RANK_UNFILLABLE
                : is_amount(field)                                           ? RANK_AMOUNT
                                                                             : RANK_SHOWN;
    if (rank > inputs->blank_rank) {
        inputs->blank_rank = rank;
        inputs->gap.blank = field;
        inputs->gap.line = line;
    }
}

static void gather(Inputs *inputs, const RecordField *formula, const Line *line);

static void note_cell(Inputs *inputs, const RecordField *field, const Line *line) {
    const Json *value = sheet_cell(inputs->sheet, field->definition, line);
    if (cJSON_IsFalse(value) || !field_is_blank(field->definition, value)) {
        inputs->has_amount |= is_amount(field);
        inputs->has_entry |= line && is_amount(field) && !field->definition->rules[RULE_DEFAULT];
        return;
    }
    if (value && is_formula(field)) {
        gather(inputs, field, line);
    }
    if (!inputs->gap.mistake) {
        note_blank(inputs, field, line);
    }
}

static void note_column(Inputs *inputs, const RecordField *column) {
    List lines = sheet_all_lines(inputs->sheet, column->definition->list);
    if (!lines.count && !column->list->list) {
        note_blank(inputs, column->list, NULL);
    }
    LIST_EACH (const Line, line, lines) {
        note_cell(inputs, column, line);
    }
}

/* The line of `input`'s list that `line`, which is one of `formula`'s, is or lies in. */
static const Line *shared_line(const RecordField *formula, const Line *line,
                               const RecordField *input) {
    for (const RecordField *list = formula->list; line && list != input->list; list = list->list) {
        line = line->outer;
    }
    return line;
}

static void gather(Inputs *inputs, const RecordField *formula, const Line *line) {
    Sheet *sheet = inputs->sheet;
    if (!g_hash_table_add(inputs->visited, (Json *)sheet_cell(sheet, formula->definition, line))) {
        return;
    }
    Trace trace = trace_formula(sheet, formula, line);
    LIST_EACH (const RecordField, input, traced_fields(&trace, formula)) {
        const Line *shared = shared_line(formula, line, input);
        if (input->list && !shared) {
            note_column(inputs, input);
        } else {
            note_cell(inputs, input, shared);
        }
    }
    inputs->gap.mistake = inputs->gap.mistake ? inputs->gap.mistake : trace.mistake;
}

static Gap gap_behind_null(Sheet *sheet, const RecordField *formula, const Line *line) {
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    Inputs inputs = {.sheet = sheet, .visited = visited};
    gather(&inputs, formula, line);
    bool is_gap = inputs.gap.blank ? inputs.has_amount : inputs.gap.mistake != NULL;
    inputs.gap.label = formula->definition->label;
    return is_gap ? inputs.gap : (Gap){0};
}

/* Its author has said what an empty value counts as. */
static bool provides_for_null(const RecordField *formula) {
    const char *source = expression_source(formula->definition->rules[RULE_FORMULA]->expression);
    for (const char *sign = strchr(source, '='); sign; sign = strchr(sign + 1, '=')) {
        const char *word = sign + 1 + strspn(sign + 1, " ");
        if (g_str_has_prefix(word, "null")) {
            gunichar next = g_utf8_get_char(word + strlen("null"));
            if (next != '_' && !g_unichar_isalnum(next)) {
                return true;
            }
        }
    }
    return strstr(source, "get or else") || strstr(source, "is defined");
}

static Gap gap_in_column(Sheet *sheet, const char *label, const RecordField *column) {
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    Inputs inputs = {sheet, visited, .gap.label = label};
    if (column && column->list && is_amount(column)) {
        note_column(&inputs, column);
    }
    return inputs.gap.blank && inputs.has_amount ? inputs.gap : (Gap){0};
}

/* Among the columns that are taken whole, as in `sum(lines.price)`. */
static Gap gap_in_totals(const Trace *trace, const char *label, const FeelNode *node) {
    bool totals = node->kind == FEEL_CALL && node->name &&
                  g_strv_contains(PARAMS("sum", "max", "min", "mean", "product"), node->name);
    LIST_EACH (const FeelNode, part, node->parts) {
        const FeelNode *list = totals && part->kind == FEEL_MEMBER ? feel_part(part, 0) : NULL;
        Sheet *sheet = trace->sheet;
        Gap gap = list && list->kind == FEEL_VARIABLE && strings_contain(trace->names, list->name)
                      ? gap_in_column(sheet, label,
                                      field_at(sheet, arena_printf(sheet->arena, "%s.%s",
                                                                   list->name, part->name)))
                      : gap_in_totals(trace, label, part);
        if (gap.label) {
            return gap;
        }
    }
    return (Gap){0};
}

/* A total may leave out an empty line, but not one with a price and no count. */
static Gap gap_in_skipped_lines(Sheet *sheet, const char *label, const RecordField *column) {
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    LIST_EACH (const Line, line, sheet_all_lines(sheet, column->definition->list)) {
        Inputs inputs = {sheet, visited, .gap.label = label};
        if (cJSON_IsNull(sheet_cell(sheet, column->definition, line))) {
            gather(&inputs, column, line);
        }
        if (inputs.has_entry &&
            (inputs.gap.blank ? inputs.blank_rank == RANK_AMOUNT : inputs.gap.mistake != NULL)) {
            return inputs.gap;
        }
    }
    return (Gap){0};
}

/* `if` takes its `else` for null, so a result may still rest on a gap. The formulas that are yet to
 * be looked at go to `more`. */
static Gap gap_behind_result(Sheet *sheet, const RecordField *formula, const Line *line,
                             bool is_guarded, List *more) {
    const char *label = formula->definition->label;
    Trace trace = trace_formula(sheet, formula, line);
    const FeelNode *tree = feel_tree(formula->definition->rules[RULE_FORMULA]->expression);
    Gap gap = is_guarded || !tree ? (Gap){0}
              : trace.mistake     ? (Gap){label, .mistake = trace.mistake}
                                  : gap_in_totals(&trace, label, tree);
    LIST_EACH (const RecordField, input, traced_fields(&trace, formula)) {
        if (gap.label || !is_formula(input)) {
            continue;
        }
        if (input->list && !line) {
            gap = gap_in_skipped_lines(sheet, label, input);
        } else if (!is_guarded) {
            strings_add_once(sheet->arena, more, input->name);
        }
    }
    return gap;
}

static Gap gap_of_formula(Sheet *sheet, const RecordField *formula, List *more) {
    bool is_guarded = provides_for_null(formula);
    List lines = formula->list ? sheet_all_lines(sheet, formula->definition->list) : (List){0};
    Gap gap = {0};
    for (size_t i = 0; !gap.label && i < (formula->list ? lines.count : 1); i++) {
        const Line *line = formula->list ? lines.items[i] : NULL;
        const Json *result = sheet_cell(sheet, formula->definition, line);
        if (result) {
            gap = cJSON_IsNull(result) ? gap_behind_null(sheet, formula, line)
                                       : gap_behind_result(sheet, formula, line, is_guarded, more);
        }
    }
    return gap;
}

List condition_reads(Arena *arena, const Record *record, const Expression *condition) {
    return feel_tree(condition) ? record_reads(arena, record, NULL, condition)
                                : expression_variables(arena, condition);
}

Gap gap_among(Sheet *sheet, List paths) {
    paths = strings_without(sheet->arena, paths, (List){0});
    for (size_t i = 0; i < paths.count && !sheet->error->type; i++) {
        const RecordField *field = field_at(sheet, paths.items[i]);
        Gap gap = field && is_formula(field) && !paths_overlap(sheet->unseen, field->name)
                      ? gap_of_formula(sheet, field, &paths)
                      : (Gap){0};
        if (gap.label) {
            return gap;
        }
    }
    return (Gap){0};
}

Gap gap_in_columns(Sheet *sheet, const Expression *condition, List paths) {
    LIST_EACH (const char, path, paths) {
        Gap gap = gap_in_column(sheet, expression_source(condition), field_at(sheet, path));
        if (gap.label) {
            return gap;
        }
    }
    return (Gap){0};
}

static Text place_of_blank(Arena *arena, const Gap *gap) {
    const char *label = gap->blank->definition->label;
    if (!gap->line) {
        return (Text){arena_printf(arena, "“%s”", label), arena_printf(arena, "“%s”", label)};
    }
    const char *list = gap->blank->list->definition->label;
    size_t number = gap->line->place + 1;
    return (Text){arena_printf(arena, "“%s” in line %zu of “%s”", label, number, list),
                  arena_printf(arena, "“%s”第 %zu 行的“%s”", list, number, label)};
}

void gap_raise(const Gap *gap, bool is_own, Error *error) {
    Arena *arena = error->arena;
    Json *params = params_to_json(arena, PARAMS("formula", gap->label));
    if (!gap->blank) {
        json_put_text(arena, params, "mistake", gap->mistake->message);
        error_set(error, &FAILED, params);
        return;
    }
    json_put_text(arena, params, is_own ? "label" : "blank", place_of_blank(arena, gap));
    if (is_own) {
        json_put_string(arena, params, "field", gap->blank->name);
    }
    error_set(error, is_own ? &OWN_BLANK : &OTHERS_BLANK, params);
}
