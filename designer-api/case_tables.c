#include "designer-api/case_tables.h"

#include <string.h>

#include "engine/definition/model/decisions.h"

enum {
    CELLS_MAX = 1000 /* each case may test them all */
};

typedef struct Rule {
    const DmnRule *cells;
    List tests; /* of Flow */
    List words; /* for what it gives, once it has hit */
    bool is_worded;
} Rule;

static const DmnTable *table_of(const Node *step) {
    const DmnElement *element = step && step->decision && step->decision->decision
                                    ? step->decision->decision->element
                                    : NULL;
    const DmnTable *table = element && !element->fault ? element->table : NULL;
    return table && table->hit_policy != HIT_PRIORITY && !table->aggregation ? table : NULL;
}

static const char *source_of(const Expression *expression) {
    return expression ? expression_source(expression) : "";
}

static const char *fingerprint(Arena *arena, const Node *step) {
    const DmnTable *table = table_of(step);
    GString *text = arena_string_buffer(arena);
    g_string_printf(text, "%d %d %zu", table->hit_policy, step->assignment.rule,
                    step->decision->output);
    const List columns[] = {table->inputs, table->outputs};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        LIST_EACH (const DmnColumn, column, columns[i]) {
            g_string_append_printf(text, "\n%s", source_of(column->expression));
        }
    }
    LIST_EACH (const DmnRule, rule, table->rules) {
        const List cells[] = {rule->tests, rule->outputs};
        for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
            LIST_EACH (const Expression, cell, cells[i]) {
                g_string_append_printf(text, "\n%s", source_of(cell));
            }
        }
    }
    return text->str;
}

/* NULL for a cell that any value passes. */
static const Expression *condition_of_cell(Arena *arena, const char *input, const char *cell) {
    if (string_equals(cell, "-")) {
        return NULL;
    }
    const char *source = g_str_has_prefix(cell, "not(")
                             ? arena_printf(arena, "=not(%s in %s)", input, cell + strlen("not"))
                             : arena_printf(arena, "=%s in (%s)", input, cell);
    return expression_parse_either(arena, source);
}

static void add_rules(Arena *arena, ChangedTables *tables, const Node *step) {
    const DmnTable *table = table_of(step);
    List *rules = ARENA_NEW(arena, List);
    LIST_EACH (const DmnRule, cells, table->rules) {
        Rule *rule = ARENA_NEW(arena, Rule);
        *rule = (Rule){.cells = cells};
        for (size_t i = 0; i < table->inputs.count; i++) {
            const DmnColumn *input = table->inputs.items[i];
            const Expression *condition = condition_of_cell(arena, source_of(input->expression),
                                                            source_of(cells->tests.items[i]));
            if (condition) {
                Flow *test = ARENA_NEW(arena, Flow);
                *test = (Flow){.source = (Node *)step, .condition = condition};
                list_append(arena, &rule->tests, test);
            }
        }
        list_append_all(arena, &tables->tests, rule->tests);
        list_append(arena, rules, rule);
    }
    g_hash_table_insert(tables->rules, (Node *)step, rules);
}

static size_t count_cells(const Node *step) {
    return table_of(step)->rules.count * MAX(table_of(step)->inputs.count, 1);
}

ChangedTables tables_changed(Arena *arena, const Process *before, const Process *after) {
    ChangedTables tables = {.rules = arena_pointer_map(arena)};
    size_t cells_left = CELLS_MAX;
    LIST_EACH (const Node, step, before ? after->all_nodes : (List){0}) {
        const Node *was = table_of(step) ? process_find_node(before, step->id) : NULL;
        if (!was || !table_of(was) || was->kind != step->kind) {
            continue;
        }
        Arena *scratch = arena_new();
        bool has_changed = !string_equals(fingerprint(scratch, was), fingerprint(scratch, step));
        arena_free(scratch);
        size_t cells = count_cells(was) + count_cells(step);
        tables.is_cut_short |= has_changed && cells > cells_left;
        if (has_changed && cells <= cells_left) {
            cells_left -= cells;
            add_rules(arena, &tables, was);
            add_rules(arena, &tables, step);
        }
    }
    return tables;
}

static bool fits(const Axes *axes, Arena *scratch, const Rule *rule, Axis **open) {
    LIST_EACH (const Flow, test, rule->tests) {
        if (axes_test(axes, scratch, test, open) != TRUTH_YES) {
            return false;
        }
    }
    return true;
}

/* `cells` is NULL for the table's defaults. */
static List outputs_words(const Wording *wording, const Node *step, const DmnRule *cells) {
    List outputs = table_of(step)->outputs;
    List words = {0};
    for (size_t i = 0; i < outputs.count; i++) {
        const DmnColumn *column = outputs.items[i];
        const Expression *cell = cells ? cells->outputs.items[i] : column->expression;
        if (cell && (step->kind != NODE_USER_TASK || i == step->decision->output)) {
            list_append_all(wording->arena, &words, cell_words(wording, step, cell));
        }
    }
    return words;
}

const char *table_gives(const ChangedTables *tables, const Wording *wording, const Axes *axes,
                        Arena *scratch, const Node *step, Axis **open) {
    const List *rules = g_hash_table_lookup(tables->rules, step);
    if (!rules) {
        return NULL;
    }
    List words = {0};
    bool has_hit = false;
    LIST_EACH (Rule, rule, *rules) {
        if (*open || (has_hit && !decision_collects(step->decision->decision->element)) ||
            !fits(axes, scratch, rule, open)) {
            continue;
        }
        rule->words = rule->is_worded ? rule->words : outputs_words(wording, step, rule->cells);
        rule->is_worded = has_hit = true;
        list_append_all(scratch, &words, rule->words);
    }
    if (*open) {
        return NULL;
    }
    words = has_hit ? words : outputs_words(wording, step, NULL);
    bool names_people = step->kind == NODE_USER_TASK;
    if (!words.count) {
        return text_in(names_people ? (Text){"nobody", "无人"} : (Text){"nothing", "空"},
                       wording->language);
    }
    return words_join(wording, names_people ? strings_without(scratch, words, (List){0}) : words,
                      (Text){" / ", "、"});
}
