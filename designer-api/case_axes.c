#include "designer-api/case_axes.h"

#include "designer-api/condition_rows.h"

/* One comparison of a condition, or all of it. */
typedef struct Part {
    const Expression *expression; /* NULL for an event */
    const Json *row;
    List axes;
    bool is_test;
    bool is_negated; /* it holds where its test does not */
} Part;

typedef struct Condition {
    const Flow *flow;
    List parts;
    bool needs_all;
} Condition;

static void add_part(Arena *arena, Condition *condition, const Expression *expression,
                     const Json *row) {
    Part *part = ARENA_NEW(arena, Part);
    *part = (Part){.expression = expression, .row = row};
    list_append(arena, &condition->parts, part);
}

static const Expression *expression_of_row(Arena *arena, const Json *row) {
    Json *rows = json_new_object(arena);
    json_append(arena, json_put(arena, rows, "comparisons", json_new_array(arena)),
                json_copy(arena, row));
    return expression_parse_either(arena, json_string(condition_rows_write(arena, rows)));
}

/* So that "amount over 5,000 and the applicant in Sales" still cuts the amount. */
static Condition *condition_of(Arena *arena, const Flow *flow) {
    Condition *condition = ARENA_NEW(arena, Condition);
    const char *source = flow->condition ? expression_source(flow->condition) : NULL;
    const Json *rows = source ? condition_rows_read(arena, json_new_string(arena, source)) : NULL;
    const Json *comparisons = json_get(rows, "comparisons");
    *condition =
        (Condition){flow, .needs_all = !string_equals(json_get_string(rows, "match"), "any")};
    if (json_count(comparisons) < 2 || !expression_is_feel(flow->condition)) {
        add_part(arena, condition, flow->condition,
                 json_count(comparisons) == 1 ? json_first(comparisons) : NULL);
        return condition;
    }
    JSON_EACH (row, comparisons) {
        add_part(arena, condition, expression_of_row(arena, row), row);
    }
    return condition;
}

static Axis *axis_by_key(Axes *axes, const char *key, Axis fresh) {
    Axis *axis = g_hash_table_lookup(axes->by_key, key);
    if (!axis) {
        axis = ARENA_NEW(axes->arena, Axis);
        *axis = fresh;
        axis->choice = UNCHOSEN;
        g_hash_table_insert(axes->by_key, (char *)key, axis);
    }
    return axis;
}

static void bind_test(Axes *axes, const Flow *flow, Part *part) {
    Arena *arena = axes->arena;
    const char *key = part->expression ? expression_source(part->expression) : flow->target->id;
    Json *row = json_copy(arena, part->row);
    if (row) {
        const char *name = json_get_string(row, "operator");
        const char *const *opposites = PARAMS("lacks", "contains", "notEqual", "equal", "filled",
                                              "empty", "atMost", "over", "under", "atLeast");
        for (; *opposites && !part->is_negated; opposites += 2) {
            if (string_equals(name, opposites[0])) {
                json_set(arena, row, "operator", json_new_string(arena, opposites[1]));
                part->is_negated = true;
            }
        }
        key = arena_printf(arena, "%s %s %s", json_get_string(row, "field"),
                           json_get_string(row, "operator"), json_get_string(row, "value"));
    }
    part->is_test = true;
    part->axes = list_of_one(arena, axis_by_key(axes, arena_printf(arena, "? %s", key),
                                                (Axis){2, .flow = flow, .row = row}));
}

/* An empty field is a case only where a route asks for that. */
static List names_tested_for_null(Arena *arena, List expressions) {
    List names = {0};
    LIST_EACH (const Expression, expression, expressions) {
        List comparisons = {0};
        expression_comparisons(arena, expression, &comparisons);
        LIST_EACH (const Comparison, comparison, comparisons) {
            if (json_is_null(comparison->constant)) {
                strings_add_once(arena, &names, comparison->variable);
            }
        }
    }
    return names;
}

static void bind_part(Axes *axes, const Flow *flow, Part *part, List cuts, List may_be_empty) {
    Arena *arena = axes->arena;
    List read = {0};
    if (!part->expression || !cuts_read_by(arena, cuts, part->expression, &read)) {
        bind_test(axes, flow, part);
        return;
    }
    LIST_EACH (const Cut, cut, read) {
        List regions = list_copy(arena, cut->regions);
        if (regions.count > 1 && !strings_contain(may_be_empty, cut->variable)) {
            list_remove(&regions, list_first(regions));
        }
        list_append(
            arena, &part->axes,
            axis_by_key(axes, cut->name, (Axis){regions.count, .cut = cut, .regions = regions}));
    }
}

Axes axes_of(Arena *arena, List processes, List tests) {
    Axes axes = {arena, list_last(processes), arena_pointer_map(arena), arena_string_map(arena)};
    List flows = list_copy(arena, tests);
    LIST_EACH (const Process, process, processes) {
        LIST_EACH (const Node, node, process->all_nodes) {
            LIST_EACH (const Flow, flow, node->outgoing) {
                if (flow->condition || node->kind == NODE_EVENT_GATEWAY) {
                    list_append(arena, &flows, flow);
                }
            }
        }
    }
    List conditions = {0};
    LIST_EACH (const Flow, flow, flows) {
        list_append(arena, &conditions, condition_of(arena, flow));
        g_hash_table_insert(axes.conditions, (Flow *)flow, list_last(conditions));
    }
    List expressions = {0};
    LIST_EACH (const Condition, condition, conditions) {
        LIST_EACH (const Part, part, condition->parts) {
            if (part->expression && !expression_fault(part->expression)) {
                list_append(arena, &expressions, part->expression);
            }
        }
    }
    List cuts = regions_cut(arena, axes.process, expressions);
    List may_be_empty = names_tested_for_null(arena, expressions);
    LIST_EACH (const Condition, condition, conditions) {
        LIST_EACH (Part, part, condition->parts) {
            bind_part(&axes, condition->flow, part, cuts, may_be_empty);
        }
    }
    return axes;
}

static Truth test_part(Arena *scratch, const Flow *flow, const Part *part, Axis **open) {
    Json *variables = json_new_object(scratch);
    LIST_EACH (Axis, axis, part->axes) {
        if (axis->choice == UNCHOSEN) {
            *open = axis;
            return TRUTH_FAILS;
        }
        if (part->is_test) {
            return (axis->choice == TRUTH_YES) != part->is_negated ? TRUTH_YES : TRUTH_NO;
        }
        const Region *region = axis->regions.items[axis->choice];
        cut_put(scratch, axis->cut, region->value, variables);
    }
    return regions_test(scratch, flow->source->scope->process, part->expression, variables);
}

Truth axes_test(const Axes *axes, Arena *scratch, const Flow *flow, Axis **open) {
    const Condition *condition = g_hash_table_lookup(axes->conditions, flow);
    if (!condition) {
        return TRUTH_YES;
    }
    Truth undeciding = condition->needs_all ? TRUTH_YES : TRUTH_NO;
    LIST_EACH (const Part, part, condition->parts) {
        Truth truth = test_part(scratch, flow, part, open);
        if (truth != undeciding) {
            return truth;
        }
    }
    return undeciding;
}
