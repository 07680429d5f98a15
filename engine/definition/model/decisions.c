#include "engine/definition/model/decisions.h"

#include "engine/expression/feel/tree.h"

List decision_output_names(Arena *arena, const DmnElement *element) {
    List names = {0};
    LIST_EACH (const DmnColumn, column, element->table ? element->table->outputs : (List){0}) {
        list_append(arena, &names, column->name ? column->name : element->variable);
    }
    return names.count ? names : list_of_one(arena, element->variable);
}

List decision_expressions(Arena *arena, const DmnElement *element, bool wants_cells) {
    const DmnTable table = element->table ? *element->table : (DmnTable){0};
    List expressions = element->literal ? list_of_one(arena, element->literal) : (List){0};
    List columns = list_copy(arena, table.inputs);
    list_append_all(arena, &columns, table.outputs);
    LIST_EACH (const DmnColumn, column, columns) {
        if (column->expression) {
            list_append(arena, &expressions, column->expression);
        }
        if (column->allowed) {
            list_append(arena, &expressions, column->allowed);
        }
    }
    LIST_EACH (const DmnRule, rule, wants_cells ? table.rules : (List){0}) {
        list_append_all(arena, &expressions, rule->tests);
        list_append_all(arena, &expressions, rule->outputs);
    }
    return expressions;
}

bool decision_collects(const DmnElement *element) {
    const DmnTable *table = element->table;
    return table && table->hit_policy >= HIT_RULE_ORDER && !table->aggregation;
}

static void add_spelt(Arena *arena, List *ids, const FeelNode *cell) {
    if (cell->kind == FEEL_CONSTANT && cell->value.kind == VALUE_STRING) {
        list_append_all(arena, ids, strings_split(arena, cell->value.string, ","));
    }
    LIST_EACH (const FeelNode, item, cell->kind == FEEL_LIST ? cell->parts : (List){0}) {
        add_spelt(arena, ids, item);
    }
}

List decision_spelt_approvers(Arena *arena, const DecisionUse *use) {
    const DmnElement *element = use->decision->element;
    List ids = {0};
    LIST_EACH (const DmnRule, rule,
               element->table && !element->fault ? element->table->rules : (List){0}) {
        const FeelNode *cell = feel_tree(rule->outputs.items[use->output]);
        if (cell) {
            add_spelt(arena, &ids, cell);
        }
    }
    return strings_without(arena, ids, (List){0});
}
