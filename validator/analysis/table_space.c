#include "validator/analysis/table_space.h"

#include "engine/expression/evaluation.h"
#include "engine/expression/temporal.h"
#include "validator/analysis/typing.h"

enum {
    WORK_OF_A_TRIAL = 20
};

/* An axis while it is made. */
typedef struct Survey {
    TableSpace *space;
    Axis *axis;
    List limits;    /* of Expression: the allowed values of its columns */
    List positions; /* of size_t: where they stand in the table */
    List options;   /* of Json */
} Survey;

static int order_of(Value left, Value right) {
    if (left.kind == VALUE_BOOLEAN) {
        return left.boolean - right.boolean;
    }
    int order = 0;
    if (left.kind == VALUE_NUMBER) {
        numeric_compare(left.number, right.number, &order);
    } else if (left.kind == VALUE_STRING) {
        order = g_strcmp0(left.string, right.string);
    } else {
        __int128 distance = moment_instant(left.moment) - moment_instant(right.moment);
        order = (distance > 0) - (distance < 0);
    }
    return order;
}

static int compare_slots(gconstpointer left, gconstpointer right) {
    return order_of(**(const Value *const *)left, **(const Value *const *)right);
}

static bool has_samples(ValueKind kind) {
    return kind == VALUE_NUMBER || kind == VALUE_STRING || kind == VALUE_BOOLEAN ||
           kind == VALUE_DATE || kind == VALUE_DATE_TIME;
}

static void add_value(Arena *arena, List *values, Value value) {
    Value *kept = ARENA_NEW(arena, Value);
    *kept = value;
    list_append(arena, values, kept);
}

/* `-5` and `date("2026-01-01")` are constants too. */
static bool add_constant(Arena *arena, const FeelNode *node, bool is_end, List *constants) {
    const FeelNode *inner = node->parts.count == 1 ? feel_part(node, 0) : node;
    bool is_wrapped = node->kind == FEEL_NEGATE || (node->kind == FEEL_CALL && node->built_in);
    if ((is_wrapped ? inner : node)->kind != FEEL_CONSTANT) {
        return false;
    }
    FeelResult result = {0};
    feel_evaluate(arena, &(Expression){"", .tree = node, .is_feel = true}, bindings_of_object(NULL),
                  &result, &(Error){.arena = arena});
    Value value = result.value;
    if (has_samples(value.kind)) {
        add_value(arena, constants, value);
    }
    /* Texts between two constants have no sample, so they may be named but not ordered. */
    return value.kind == VALUE_NULL
               ? node->kind == FEEL_CONSTANT
               : has_samples(value.kind) && !(is_end && value.kind == VALUE_STRING);
}

/* False unless the cell only tests against constants. */
static bool read_constants(Arena *arena, const Expression *cell, List *constants) {
    const FeelNode *tests = feel_tree(cell);
    bool is_plain = tests;
    LIST_EACH (const FeelNode, test, tests ? tests->parts : (List){0}) {
        bool is_range = test->kind == FEEL_INTERVAL || test->kind == FEEL_BOUND;
        bool is_ordered =
            is_range && (test->kind == FEEL_INTERVAL || test->relation >= RELATION_LESS);
        LIST_EACH (const FeelNode, part, is_range ? test->parts : list_of_one(arena, test)) {
            is_plain = is_plain && add_constant(arena, part, is_ordered, constants);
        }
    }
    return is_plain;
}

static bool passes(const TableSpace *space, const Expression *cell, Value sample) {
    *space->work_left -= WORK_OF_A_TRIAL * (int64_t)(feel_tree(cell)->parts.count + 1);
    FeelResult result = {0};
    return *space->work_left >= 0 &&
           feel_evaluate_tests(space->arena, cell, sample, bindings_of_object(NULL), &result,
                               &(Error){.arena = space->arena}) &&
           result.value.kind == VALUE_BOOLEAN && result.value.boolean;
}

/* Null if the field has no such fixed limit. */
static Value limit_of(const Axis *axis, RuleKind kind) {
    const FormRule *rule = axis->field ? axis->field->definition->rules[kind] : NULL;
    Value limit = rule ? value_at_a_glance(rule->fixed, axis->field->type) : NULL_VALUE;
    return limit.kind == axis->kind ? limit : NULL_VALUE;
}

/* -1 where a number may have any. */
static int places_of(const Axis *axis) {
    const FormField *field = axis->field ? axis->field->definition : NULL;
    const Json *places =
        field && !field->is_computed ? json_get(field->component, "decimalDigits") : NULL;
    return json_is_integer(places) ? (int)CLAMP(json_integer(places), -1, 30) : -1;
}

static bool is_allowed(const Survey *survey, Value sample) {
    const Axis *axis = survey->axis;
    Value least = limit_of(axis, RULE_MIN);
    Value most = limit_of(axis, RULE_MAX);
    int places = sample.kind == VALUE_NUMBER ? places_of(axis) : -1;
    if ((least.kind && order_of(sample, least) < 0) || (most.kind && order_of(sample, most) > 0) ||
        (places >= 0 &&
         order_of(sample, value_of_number(numeric_round(sample.number, places, ROUND_DOWN))))) {
        return false;
    }
    LIST_EACH (const Expression, limit, survey->limits) {
        if (!passes(survey->space, limit, sample)) {
            return false;
        }
    }
    return true;
}

/* A value near it: the next whole number, day or second. */
static Value beside(Value value, int direction) {
    if (value.kind != VALUE_NUMBER) {
        return temporal_add(value,
                            (__int128)direction * (value.kind == VALUE_DATE ? DAY_NS : SECOND_NS));
    }
    Numeric whole = numeric_round(value.number, 0, direction > 0 ? ROUND_FLOOR : ROUND_CEILING);
    return value_of_number(numeric_add(whole, numeric_of_integer(direction)));
}

/* The sample for what lies between two constants; it may fall outside, if nothing does. */
static Value between(const Axis *axis, Value low, Value high) {
    Value next = beside(low, 1);
    if (low.kind != VALUE_NUMBER || order_of(next, high) < 0) {
        return next;
    }
    int places = places_of(axis);
    return value_of_number(
        places < 0 ? numeric_divide(numeric_add(low.number, high.number), numeric_of_integer(2))
                   : numeric_add(numeric_round(low.number, places, ROUND_FLOOR),
                                 numeric_of_digits(1, places)));
}

static void add_sample(Survey *survey, Value sample) {
    Axis *axis = survey->axis;
    if (sample.kind == axis->kind && is_allowed(survey, sample) &&
        (!axis->count || order_of(axis->samples[axis->count - 1], sample) < 0)) {
        axis->samples[axis->count++] = sample;
    }
}

static List all_constants(const Survey *survey, const DmnTable *table) {
    Arena *arena = survey->space->arena;
    List constants = {0};
    LIST_EACH (const Json, option, survey->options) {
        add_value(arena, &constants,
                  value_at_a_glance(cJSON_IsObject(option) ? json_get(option, "value") : option,
                                    survey->axis->field->type));
    }
    LIST_EACH (const size_t, position, survey->options.count ? (List){0} : survey->positions) {
        const DmnColumn *column = table->inputs.items[*position];
        if (column->allowed) {
            read_constants(arena, column->allowed, &constants);
        }
        LIST_EACH (const DmnRule, rule, table->rules) {
            read_constants(arena, rule->tests.items[*position], &constants);
        }
    }
    return constants;
}

/* Those of the axis's kind, in order. It gets its kind here. */
static List landmarks(const Survey *survey, const DmnTable *table) {
    Arena *arena = survey->space->arena;
    Axis *axis = survey->axis;
    List constants = all_constants(survey, table);
    const ValueType *type = axis->field ? axis->field->type : NULL;
    axis->kind = type && type->kind != VALUE_ANY ? type->kind
                 : constants.count               ? ((Value *)list_first(constants))->kind
                                                 : VALUE_STRING;
    add_value(arena, &constants, limit_of(axis, RULE_MIN));
    add_value(arena, &constants, limit_of(axis, RULE_MAX));
    add_value(arena, &constants, value_of_boolean(false));
    add_value(arena, &constants, value_of_boolean(true));
    List kept = {0};
    LIST_EACH (const Value, constant, has_samples(axis->kind) ? constants : (List){0}) {
        if (constant->kind == axis->kind) {
            list_append(arena, &kept, constant);
        }
    }
    list_sort(&kept, compare_slots);
    return kept;
}

static void take_samples(Survey *survey, const DmnTable *table) {
    Axis *axis = survey->axis;
    List marks = landmarks(survey, table);
    bool is_open = !survey->options.count && axis->kind != VALUE_BOOLEAN;
    bool is_line = is_open && axis->kind != VALUE_STRING && marks.count;
    axis->samples = ARENA_ARRAY(survey->space->arena, Value, 2 * marks.count + 3);
    for (size_t i = 0; i < marks.count; i++) {
        Value mark = *(const Value *)marks.items[i];
        Value before = !is_line ? NULL_VALUE
                       : i      ? between(axis, *(const Value *)marks.items[i - 1], mark)
                                : beside(mark, -1);
        if (before.kind && order_of(before, mark) < 0) {
            add_sample(survey, before);
        }
        add_sample(survey, mark);
    }
    if (is_line) {
        add_sample(survey, beside(*(const Value *)list_last(marks), 1));
    }
    axis->ordered_count = axis->count;
    /* No XML can spell it. Where no cell names a constant, it stands for any value. */
    Value unnamed = value_of_string("\x01");
    if (!marks.count || (is_open && !is_line && is_allowed(survey, unnamed))) {
        axis->samples[axis->count++] = unnamed;
    }
    axis->expected_count = axis->count + (axis->field && field_is_optional(axis->field));
    axis->samples[axis->count++] = NULL_VALUE;
}

/* The first sample that is not below `value`, or with `is_past` the first above it. */
static size_t place_of(const Axis *axis, Value value, bool is_past) {
    size_t low = 0;
    for (size_t high = axis->ordered_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (order_of(axis->samples[middle], value) < is_past) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int compare_places(const void *left, const void *right) {
    size_t one = *(const size_t *)left;
    size_t other = *(const size_t *)right;
    return (one > other) - (one < other);
}

/* The rule's cells on this axis that can be tried, with their constants. */
static List plain_cells(const Survey *survey, Region *region, List *constants) {
    Arena *arena = survey->space->arena;
    const Axis *axis = survey->axis;
    List cells = {0};
    LIST_EACH (const size_t, position, survey->positions) {
        const Expression *cell = region->rule->tests.items[*position];
        List own = {0};
        bool is_plain = read_constants(arena, cell, &own);
        LIST_EACH (const Value, constant, own) {
            is_plain &= constant->kind == axis->kind;
            if (constant->kind != axis->kind && has_samples(axis->kind) &&
                !(value_has_day(*constant) && value_has_day((Value){.kind = axis->kind}))) {
                region->misfit = axis;
            }
        }
        region->is_exact &= is_plain;
        if (is_plain) {
            list_append(arena, &cells, cell);
            list_append_all(arena, constants, own);
        }
    }
    return cells;
}

/* A cell's answer can change only at its own constants, so it is tried once between each two. */
static Spans spans_of(const Survey *survey, Region *region) {
    Arena *arena = survey->space->arena;
    const Axis *axis = survey->axis;
    List constants = {0};
    List cells = plain_cells(survey, region, &constants);
    size_t *cuts = ARENA_ARRAY(arena, size_t, 2 * constants.count + 4);
    size_t count = 1;
    LIST_EACH (const Value, constant, constants) {
        cuts[count++] = place_of(axis, *constant, false);
        cuts[count++] = place_of(axis, *constant, true);
    }
    for (size_t place = axis->ordered_count; place <= axis->count; place++) {
        cuts[count++] = place;
    }
    qsort(cuts, count, sizeof *cuts, compare_places);
    Spans spans = {ARENA_ARRAY(arena, Span, count / 2 + 1), 0};
    for (size_t i = 0; i + 1 < count; i++) {
        bool is_in = cuts[i] < cuts[i + 1];
        LIST_EACH (const Expression, cell, cells) {
            is_in = is_in && passes(survey->space, cell, axis->samples[cuts[i]]);
        }
        if (is_in && spans.count && spans.items[spans.count - 1].to == cuts[i]) {
            spans.items[spans.count - 1].to = cuts[i + 1];
        } else if (is_in) {
            spans.items[spans.count++] = (Span){cuts[i], cuts[i + 1]};
        }
    }
    return spans;
}

/* Flowable's tables give a range as two columns on one input. */
static List survey_columns(TableSpace *space, const DmnTable *table, const Record *record) {
    Arena *arena = space->arena;
    GHashTable *by_input = arena_string_map(arena);
    List surveys = {0};
    for (size_t i = 0; i < table->inputs.count; i++) {
        const DmnColumn *column = table->inputs.items[i];
        const char *input = expression_source(column->expression);
        Survey *survey = g_hash_table_lookup(by_input, input);
        if (!survey) {
            const RecordField *field = record_find(record, input);
            survey = ARENA_NEW(arena, Survey);
            *survey = (Survey){space, .axis = ARENA_NEW(arena, Axis)};
            *survey->axis = (Axis){column, .field = field && !field->list ? field : NULL};
            if (survey->axis->field && field->definition->kind == HOLDS_CHOICE) {
                survey->options = fixed_options(arena, field);
            }
            g_hash_table_insert(by_input, (void *)input, survey);
            list_append(arena, &surveys, survey);
            list_append(arena, &space->axes, survey->axis);
        }
        size_t *position = ARENA_NEW(arena, size_t);
        *position = i;
        list_append(arena, &survey->positions, position);
        if (column->allowed && feel_tree(column->allowed) &&
            !expression_variables(arena, column->allowed).count) {
            list_append(arena, &survey->limits, column->allowed);
        }
    }
    return surveys;
}

TableSpace table_space(Arena *arena, const DmnTable *table, const Record *record,
                       int64_t *work_left) {
    TableSpace space = {.arena = arena};
    space.work_left = work_left;
    List surveys = survey_columns(&space, table, record);
    LIST_EACH (Survey, survey, surveys) {
        take_samples(survey, table);
    }
    LIST_EACH (const DmnRule, rule, table->rules) {
        Region *region = ARENA_NEW(arena, Region);
        *region = (Region){space.regions.count + 1, rule, ARENA_ARRAY(arena, Spans, surveys.count),
                           .is_exact = true};
        for (size_t i = 0; i < surveys.count; i++) {
            region->cells[i] = spans_of(surveys.items[i], region);
        }
        list_append(arena, &space.regions, region);
    }
    return space;
}
