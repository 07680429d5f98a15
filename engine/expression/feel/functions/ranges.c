/* How points and ranges lie to each other. A point is a range that begins and ends at it, and an
 * end that is left out lies a hair inside its value. Each question is then one about four edges. */
#include <string.h>

#include "engine/expression/feel/functions/functions.h"

typedef enum Position {
    BEFORE,
    MEETS,
    OVERLAPS,
    OVERLAPS_BEFORE,
    FINISHES,
    DURING,
    STARTS,
    COINCIDES,
    SWAPPED = 8, /* added to one of them */
} Position;

enum {
    PARSE_BYTES_FOR_A_BYTE = 256
};

typedef struct Edge {
    Value value;
    int nudge;
    int infinity; /* -1 or 1 at the far side of `< 5` or `> 5` */
} Edge;

static Edge edge_of(Value value, bool is_start) {
    if (value.kind != VALUE_RANGE) {
        return (Edge){.value = value};
    }
    const Interval *range = value.range;
    int inward = is_start ? 1 : -1;
    Edge edge = {.value = is_start ? range->start : range->end};
    edge.nudge = (is_start ? range->includes_start : range->includes_end) ? 0 : inward;
    edge.infinity = range->is_bound && edge.value.kind == VALUE_NULL ? -inward : 0;
    return edge;
}

static bool order_edges(Evaluation *evaluation, Edge left, Edge right, int *order) {
    if (left.infinity || right.infinity) {
        *order = left.infinity - right.infinity;
        return true;
    }
    bool is_ordered = feel_order(evaluation, left.value, right.value, order);
    *order = *order ? *order : left.nudge - right.nudge;
    return is_ordered;
}

static Value relate(const FeelCall *call) {
    Evaluation *evaluation = call->evaluation;
    bool is_swapped = call->function->variant >= SWAPPED;
    Value first = call->arguments[is_swapped];
    Value second = call->arguments[!is_swapped];
    int starts = 0;
    int ends = 0;
    int end_to_start = 0;
    int start_to_end = 0;
    if (!order_edges(evaluation, edge_of(first, true), edge_of(second, true), &starts) ||
        !order_edges(evaluation, edge_of(first, false), edge_of(second, false), &ends) ||
        !order_edges(evaluation, edge_of(first, false), edge_of(second, true), &end_to_start) ||
        !order_edges(evaluation, edge_of(first, true), edge_of(second, false), &start_to_end)) {
        return NULL_VALUE;
    }
    const bool ANSWERS[] = {
        [BEFORE] = end_to_start < 0,
        [MEETS] = end_to_start == 0,
        [OVERLAPS] = end_to_start >= 0 && start_to_end <= 0,
        [OVERLAPS_BEFORE] = starts < 0 && end_to_start >= 0 && ends <= 0,
        [FINISHES] = starts >= 0 && ends == 0,
        [DURING] = starts >= 0 && ends <= 0,
        [STARTS] = starts == 0 && ends <= 0,
        [COINCIDES] = starts == 0 && ends == 0,
    };
    return value_of_boolean(ANSWERS[call->function->variant % SWAPPED]);
}

/* A constant, also with a minus, or such as `date("2026-01-31")`. */
static bool is_literal(const FeelNode *node) {
    bool converts =
        node->kind == FEEL_CALL && node->parts.count == 1 &&
        g_strv_contains(PARAMS("date", "time", "date and time", "duration"), node->name);
    return (converts || node->kind == FEEL_NEGATE ? feel_part(node, 0) : node)->kind ==
           FEEL_CONSTANT;
}

static Value read_range(const FeelCall *call) {
    Evaluation *evaluation = call->evaluation;
    const char *text = call->arguments[0].string;
    if (!feel_reserve(evaluation, (strlen(text) + 4) * PARSE_BYTES_FOR_A_BYTE)) {
        return NULL_VALUE;
    }
    const FeelNode *tree = feel_tree(feel_parse(call->arena, text, (List){0}));
    if (!tree || tree->kind != FEEL_INTERVAL || !is_literal(feel_part(tree, 0)) ||
        !is_literal(feel_part(tree, 1))) {
        return call_refuse(call);
    }
    Value range = feel_evaluate_node(evaluation, tree, NULL);
    bool is_valid = range.kind == VALUE_RANGE && range.range->start.kind == range.range->end.kind &&
                    value_is_true(feel_compare(evaluation, RELATION_LESS_OR_EQUAL,
                                               range.range->start, range.range->end));
    return is_valid ? range : call_refuse(call);
}

#define TWO_RANGES "range1:range, range2:range"
#define TWO_POINTS "point1:any, point2:any"
#define POINT_AND_RANGE "point:any, range:range"
#define RANGE_AND_POINT "range:range, point:any"

const FeelFunction RANGE_FUNCTIONS[] = {
    {"range", "from:string", VALUE_RANGE, read_range, 0},
    {"before", TWO_RANGES, VALUE_BOOLEAN, relate, BEFORE},
    {"before", TWO_POINTS, VALUE_BOOLEAN, relate, BEFORE},
    {"before", POINT_AND_RANGE, VALUE_BOOLEAN, relate, BEFORE},
    {"after", TWO_RANGES, VALUE_BOOLEAN, relate, BEFORE + SWAPPED},
    {"after", TWO_POINTS, VALUE_BOOLEAN, relate, BEFORE + SWAPPED},
    {"after", POINT_AND_RANGE, VALUE_BOOLEAN, relate, BEFORE + SWAPPED},
    {"meets", TWO_RANGES, VALUE_BOOLEAN, relate, MEETS},
    {"met by", TWO_RANGES, VALUE_BOOLEAN, relate, MEETS + SWAPPED},
    {"overlaps", TWO_RANGES, VALUE_BOOLEAN, relate, OVERLAPS},
    {"overlaps before", TWO_RANGES, VALUE_BOOLEAN, relate, OVERLAPS_BEFORE},
    {"overlaps after", TWO_RANGES, VALUE_BOOLEAN, relate, OVERLAPS_BEFORE + SWAPPED},
    {"finishes", TWO_RANGES, VALUE_BOOLEAN, relate, FINISHES},
    {"finishes", POINT_AND_RANGE, VALUE_BOOLEAN, relate, FINISHES},
    {"finished by", TWO_RANGES, VALUE_BOOLEAN, relate, FINISHES + SWAPPED},
    {"finished by", RANGE_AND_POINT, VALUE_BOOLEAN, relate, FINISHES + SWAPPED},
    {"during", TWO_RANGES, VALUE_BOOLEAN, relate, DURING},
    {"during", POINT_AND_RANGE, VALUE_BOOLEAN, relate, DURING},
    {"includes", TWO_RANGES, VALUE_BOOLEAN, relate, DURING + SWAPPED},
    {"includes", RANGE_AND_POINT, VALUE_BOOLEAN, relate, DURING + SWAPPED},
    {"starts", TWO_RANGES, VALUE_BOOLEAN, relate, STARTS},
    {"starts", POINT_AND_RANGE, VALUE_BOOLEAN, relate, STARTS},
    {"started by", TWO_RANGES, VALUE_BOOLEAN, relate, STARTS + SWAPPED},
    {"started by", RANGE_AND_POINT, VALUE_BOOLEAN, relate, STARTS + SWAPPED},
    {"coincides", TWO_RANGES, VALUE_BOOLEAN, relate, COINCIDES},
    {"coincides", TWO_POINTS, VALUE_BOOLEAN, relate, COINCIDES},
    {0},
};
