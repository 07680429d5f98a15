/* Finding the rules that hit, and making the result that the hit policy asks for. */
#include "engine/definition/decision/deciding.h"

static const Text NOT_UNIQUE = {"the rules {detail} both hit, and its hit policy is UNIQUE",
                                "规则 {detail} 同时命中，而命中策略是 UNIQUE"};
static const Text NOT_ALIKE = {
    "the rules {detail} give different outputs, and its hit policy is ANY",
    "规则 {detail} 的输出不同，而命中策略是 ANY"};

typedef struct Hit {
    size_t number; /* of the rule, from 1 */
    Value *outputs;
    size_t *ranks; /* where each output stands among its column's allowed values */
    size_t count;
} Hit;

static Value *read_inputs(Evaluation *evaluation, const DmnTable *table) {
    Value *values = ARENA_ARRAY(evaluation->arena, Value, table->inputs.count);
    for (size_t i = 0; i < table->inputs.count; i++) {
        const DmnColumn *column = table->inputs.items[i];
        values[i] = dmn_run(evaluation, column->expression);
        /* A file without input data says only here that a text is a date. */
        if (values[i].kind == VALUE_STRING && values[i].json &&
            feel_spend_on_text(evaluation, values[i].string)) {
            values[i] = feel_unfold(evaluation, value_at_a_glance(values[i].json, column->type));
        }
        dmn_require_allowed(evaluation, column->allowed, values[i]);
    }
    return values;
}

static bool rule_hits(Evaluation *evaluation, const DmnRule *rule, const Value *inputs) {
    for (size_t i = 0; i < rule->tests.count; i++) {
        if (!dmn_passes(evaluation, rule->tests.items[i], inputs[i])) {
            return false;
        }
    }
    return true;
}

static size_t rank_of(Evaluation *evaluation, const DmnColumn *column, Value value) {
    List tests = column->allowed && feel_tree(column->allowed) ? feel_tree(column->allowed)->parts
                                                               : (List){0};
    size_t rank = 0;
    while (rank < tests.count) {
        FeelNode one = {FEEL_TESTS, .parts = {tests.items + rank, .count = 1}};
        if (evaluation->has_failed || value_is_true(feel_passes(evaluation, &one, value))) {
            break;
        }
        rank++;
    }
    return rank;
}

/* With no rule, of the columns' defaults. */
static Hit *make_hit(Evaluation *evaluation, const DmnTable *table, const DmnRule *rule) {
    Arena *arena = evaluation->arena;
    size_t count = table->outputs.count;
    Hit *hit = ARENA_NEW(arena, Hit);
    *hit = (Hit){0, ARENA_ARRAY(arena, Value, count), ARENA_ARRAY(arena, size_t, count), count};
    for (size_t i = 0; i < count; i++) {
        const DmnColumn *column = table->outputs.items[i];
        const Expression *entry = rule ? rule->outputs.items[i] : column->expression;
        hit->outputs[i] = entry ? dmn_run(evaluation, entry) : NULL_VALUE;
        dmn_require_allowed(evaluation, column->allowed, hit->outputs[i]);
        hit->ranks[i] = rank_of(evaluation, column, hit->outputs[i]);
    }
    return hit;
}

static bool has_default(const DmnTable *table) {
    LIST_EACH (const DmnColumn, column, table->outputs) {
        if (column->expression) {
            return true;
        }
    }
    return false;
}

static List find_hits(Evaluation *evaluation, const DmnTable *table) {
    const Value *inputs = read_inputs(evaluation, table);
    size_t wanted = table->hit_policy == HIT_FIRST ? 1 : SIZE_MAX;
    List hits = {0};
    for (size_t i = 0; i < table->rules.count && hits.count < wanted && !evaluation->has_failed;
         i++) {
        if (rule_hits(evaluation, table->rules.items[i], inputs)) {
            Hit *hit = make_hit(evaluation, table, table->rules.items[i]);
            hit->number = i + 1;
            list_append(evaluation->arena, &hits, hit);
        }
    }
    if (hits.count == 0 && has_default(table) && table->aggregation != AGGREGATION_COUNT) {
        list_append(evaluation->arena, &hits, make_hit(evaluation, table, NULL));
    }
    return hits;
}

static int compare_ranks(gconstpointer left_slot, gconstpointer right_slot) {
    const Hit *left = *(const Hit *const *)left_slot;
    const Hit *right = *(const Hit *const *)right_slot;
    for (size_t i = 0; i < left->count; i++) {
        if (left->ranks[i] != right->ranks[i]) {
            return left->ranks[i] < right->ranks[i] ? -1 : 1;
        }
    }
    return 0;
}

static void check_overlap(Evaluation *evaluation, HitPolicy policy, List hits) {
    const Hit *first = list_first(hits);
    for (size_t i = 1; i < hits.count && policy <= HIT_ANY && !evaluation->has_failed; i++) {
        const Hit *other = hits.items[i];
        if (policy == HIT_UNIQUE ||
            !feel_same(evaluation, value_of_list(first->outputs, first->count),
                       value_of_list(other->outputs, other->count))) {
            dmn_fail(evaluation, policy == HIT_UNIQUE ? NOT_UNIQUE : NOT_ALIKE,
                     arena_printf(evaluation->arena, "%zu, %zu", first->number, other->number));
        }
    }
}

/* For each hit its one output, or a context of them. */
static Value results_of(Evaluation *evaluation, const DmnTable *table, List hits) {
    size_t count = table->outputs.count;
    const char **keys = ARENA_ARRAY(evaluation->arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        keys[i] = ((const DmnColumn *)table->outputs.items[i])->name;
    }
    Collector results = {.evaluation = evaluation};
    LIST_EACH (const Hit, hit, hits) {
        collector_add(&results,
                      count == 1 ? hit->outputs[0] : value_of_context(keys, hit->outputs, count));
    }
    return collector_list(&results);
}

static Value result_of(Evaluation *evaluation, const DmnTable *table, List hits) {
    static const char *const FUNCTIONS[] = {[AGGREGATION_SUM] = "sum",
                                            [AGGREGATION_MIN] = "min",
                                            [AGGREGATION_MAX] = "max",
                                            [AGGREGATION_COUNT] = "count"};
    Value results = results_of(evaluation, table, hits);
    if (table->hit_policy < HIT_RULE_ORDER) {
        return results.list.count > 0 ? results.list.items[0] : NULL_VALUE;
    }
    if (table->aggregation == AGGREGATION_NONE) {
        return results;
    }
    if (table->aggregation == AGGREGATION_SUM && hits.count == 0) {
        return value_of_integer(0);
    }
    return feel_apply(evaluation,
                      feel_built_in_value(evaluation->arena, FUNCTIONS[table->aggregation]),
                      (Values){&results, .count = 1});
}

DmnOutcome dmn_run_table(Evaluation *evaluation, const DmnTable *table) {
    List hits = find_hits(evaluation, table);
    check_overlap(evaluation, table->hit_policy, hits);
    if (table->hit_policy == HIT_PRIORITY || table->hit_policy == HIT_OUTPUT_ORDER) {
        list_sort(&hits, compare_ranks);
    }
    DmnOutcome outcome = {result_of(evaluation, table, hits), hits.count > 0,
                          .rules = ARENA_ARRAY(evaluation->arena, size_t, hits.count)};
    LIST_EACH (const Hit, hit, hits) {
        if (hit->number && (table->hit_policy >= HIT_RULE_ORDER || !outcome.rule_count)) {
            outcome.rules[outcome.rule_count++] = hit->number;
        }
    }
    return outcome;
}
