/* A decision table must give each request one answer, and each of its rules must have a use. */
#include "engine/definition/form/bindings.h"
#include "engine/expression/feel/tree.h"
#include "validator/analysis/formula_uses.h"
#include "validator/analysis/table_space.h"
#include "validator/rules/rules.h"

enum {
    GAPS_MAX = 5,        /* that are reported of one table */
    RULES_MAX = 20,      /* the same, of each other kind */
    WORK_MAX = 60000000, /* for a process: a step compares two spans */
};

static const FindingType INVALID = {
    "decision-invalid",
    GRAVITY_FATAL,
    {"The table “{table}” cannot be evaluated. {reason}", "决策表“{table}”无法计算。{reason}"},
    {"Correct it. Text goes in double quotes, and a range is written [1..5].",
     "请修正。文本须加英文双引号，区间写作 [1..5]。"}};
static const FindingType MISFIT = {
    "type-mismatch",
    GRAVITY_UNSAFE,
    {"Rule {rule} of the table “{table}” tests “{column}” against a value of another type.",
     "决策表“{table}”的第 {rule} 条规则用另一种类型的值判断“{column}”。"},
    {"Write text in double quotes, a number without them, and a day as date(\"2026-01-31\").",
     "文本须加英文双引号，数字不加，日期写作 date(\"2026-01-31\")。"}};
static const FindingType GAP = {"decision-gap",
                                GRAVITY_SUSPECT,
                                {"No rule of the table “{table}” fits when {example}.",
                                 "当{example}时，决策表“{table}”中没有适用的规则。"},
                                {"Add a rule for it, widen one, or limit the field.",
                                 "请为它添加规则、放宽某条规则，或限制字段的取值。"}};
static const FindingType OVERLAP = {
    "decision-overlap",
    GRAVITY_UNSAFE,
    {"Rules {other} and {rule} of the table “{table}” both fit when {example}, so such a request would fail.",
     "当{example}时，决策表“{table}”的第 {other} 条和第 {rule} 条规则同时适用，这样的申请会出错。"},
    {"Narrow one of them, or choose the hit policy First.",
     "请收窄其中一条，或把命中策略改为“首条”。"}};
static const FindingType SHADOWED = {
    "decision-rule-dead",
    GRAVITY_SUSPECT,
    {"Rule {rule} of the table “{table}” is never applied, because others come first: rule {other} does when {example}.",
     "决策表“{table}”的第 {rule} 条规则永远不会生效，因为总有别的规则优先：例如当{example}时是第 {other} 条。"},
    {"Move it up, narrow the others, or remove it.", "请把它上移、收窄其他规则，或删除它。"}};
static const FindingType IMPOSSIBLE = {
    "decision-rule-dead",
    GRAVITY_SUSPECT,
    {"Rule {rule} of the table “{table}” is never applied: no value that “{column}” can have passes {cell}.",
     "决策表“{table}”的第 {rule} 条规则永远不会生效：“{column}”的任何取值都不满足 {cell}。"},
    {"Compare the cell with the field's options and limits.",
     "请对照字段的选项和限制检查该单元格。"}};
static const FindingType UNDECIDED = {
    "decision-undecided",
    GRAVITY_SUSPECT,
    {"The table “{table}” was not fully checked for gaps, overlaps and dead rules: that takes too long.",
     "决策表“{table}”的遗漏、重叠和无效规则未能查完：所需时间过长。"},
    {"Split it into tables with fewer columns.", "请把它拆成几张列数较少的表。"}};

static const FindingType ON_OPTIONAL = {
    "route-on-optional-field",
    GRAVITY_SUSPECT,
    {"The table “{table}” rests on “{column}”, which may be left empty. That passes over rule {rule}.",
     "决策表“{table}”取决于“{column}”，但该字段可以不填，不填就会绕过第 {rule} 条规则。"},
    {"Make the field required, or add a rule that tests it for null.",
     "请把该字段设为必填，或添加一条判断它为 null 的规则。"}};

typedef struct Review {
    Check *check;
    const DmnElement *element;
    Place place;
    bool needs_a_rule;
    TableSpace space;
    size_t *point;
} Review;

static const char *axis_label(const Axis *axis) {
    const char *label = axis->field ? axis->field->definition->label : NULL;
    label = axis->column->label ? axis->column->label : label;
    return label ? label : expression_source(axis->column->expression);
}

static const char *sample_text(Arena *arena, const Axis *axis, const Json *value) {
    JSON_EACH (option,
               axis->field ? json_get(axis->field->definition->component, "values") : NULL) {
        if (json_equals(json_get(option, "value"), value) && json_get_string(option, "label")) {
            return json_get_string(option, "label");
        }
    }
    return json_string(value) ? json_string(value) : json_print(arena, value);
}

static Text sample_pattern(const Axis *axis, size_t index) {
    Value sample = axis->samples[index];
    if (sample.kind == VALUE_NULL) {
        return (Text){"“{column}” is empty", "“{column}”为空"};
    }
    if (index >= axis->ordered_count) {
        return (Text){"“{column}” is anything else", "“{column}”为其他值"};
    }
    if (sample.kind == VALUE_BOOLEAN) {
        return sample.boolean ? (Text){"“{column}” is yes", "“{column}”为是"}
                              : (Text){"“{column}” is no", "“{column}”为否"};
    }
    return sample.kind == VALUE_STRING ? (Text){"“{column}” is “{value}”", "“{column}”为“{value}”"}
                                       : (Text){"“{column}” is {value}", "“{column}”为 {value} "};
}

/* `example` in words, and `inputs` by each column's expression, less what no cell names. */
static void put_example(const Review *review, Json *params, const size_t *point) {
    Arena *arena = review->check->arena;
    Json *inputs = json_put(arena, params, "inputs", json_new_object(arena));
    List english = {0};
    List chinese = {0};
    for (size_t i = 0; i < review->space.axes.count; i++) {
        const Axis *axis = review->space.axes.items[i];
        const Json *value = value_to_json(arena, axis->samples[point[i]]);
        if (point[i] < axis->ordered_count || json_is_null(value)) {
            json_put_copy(arena, inputs, expression_source(axis->column->expression), value);
        }
        Text part = text_fill(
            arena, sample_pattern(axis, point[i]),
            params_to_json(arena, PARAMS("column", text_in_brief(arena, axis_label(axis)), "value",
                                         text_in_brief(arena, sample_text(arena, axis, value)))));
        list_append(arena, &english, part.english);
        list_append(arena, &chinese, part.chinese);
    }
    Text example = {strings_join(arena, english, ", "), strings_join(arena, chinese, "、")};
    json_put_text(arena, params, "example",
                  english.count ? example : (Text){"it is used", "使用该表"});
}

static Json *params_of(const Review *review, const Region *region, const Region *other) {
    Arena *arena = review->check->arena;
    Json *params = params_to_json(
        arena, PARAMS("table", review->element->name, "decision", review->element->id));
    if (region) {
        json_put_integer(arena, params, "rule", (int64_t)region->number);
    }
    if (other) {
        json_put_integer(arena, params, "other", (int64_t)other->number);
    }
    return params;
}

static void report_example(const Review *review, const FindingType *type, Json *params,
                           const size_t *point) {
    put_example(review, params, point);
    report_at(review->check, type, review->place, params);
}

static void report_column(const Review *review, const FindingType *type, const Region *region,
                          const Axis *axis) {
    Arena *arena = review->check->arena;
    List inputs = review->element->table->inputs;
    List cells = {0};
    for (size_t i = 0; i < inputs.count; i++) {
        if (string_equals(expression_source(((const DmnColumn *)inputs.items[i])->expression),
                          expression_source(axis->column->expression))) {
            list_append(arena, &cells, expression_source(region->rule->tests.items[i]));
        }
    }
    Json *params = params_of(review, region, NULL);
    json_put_string(arena, params, "column", axis_label(axis));
    json_put_string(arena, params, "cell", strings_join(arena, cells, "; "));
    report_at(review->check, type, review->place, params);
}

static void check_cells(const Review *review) {
    size_t count = 0;
    LIST_EACH (const Region, region, review->space.regions) {
        const Axis *axis = region->misfit;
        for (size_t i = 0; !axis && i < review->space.axes.count; i++) {
            axis = region->cells[i].count ? NULL : review->space.axes.items[i];
        }
        if (axis && count++ < RULES_MAX) {
            report_column(review, region->misfit ? &MISFIT : &IMPOSSIBLE, region, axis);
        }
    }
}

/* Under FIRST, whoever leaves a field empty falls through to a rule that does not test it. */
static void check_optional(const Review *review, size_t index) {
    const Axis *axis = review->space.axes.items[index];
    const Region *passed_over = NULL;
    bool is_caught = false;
    LIST_EACH (const Region, region, review->space.regions) {
        Spans cell = region->cells[index];
        bool takes_empty = cell.count && cell.items[cell.count - 1].to == axis->count;
        if (takes_empty && (cell.count > 1 || cell.items->from > 0)) {
            return;
        }
        is_caught |= takes_empty && passed_over;
        passed_over = passed_over || takes_empty ? passed_over : region;
    }
    if (is_caught) {
        report_column(review, &ON_OPTIONAL, passed_over, axis);
    }
}

static void check_gaps(const Review *review) {
    bool needs_a_rule = review->needs_a_rule;
    LIST_EACH (const DmnColumn, output, review->element->table->outputs) {
        needs_a_rule &= !output->expression;
    }
    LIST_EACH (const size_t, point,
               needs_a_rule ? points_outside(&review->space, review->space.regions, NULL, GAPS_MAX)
                            : (List){0}) {
        report_example(review, &GAP, params_of(review, NULL, NULL), point);
    }
}

/* Outputs that are worked out may agree, so only constants count as different. */
static bool outputs_differ(Arena *arena, const Region *one, const Region *other) {
    for (size_t i = 0; i < one->rule->outputs.count; i++) {
        const FeelNode *left = feel_tree(one->rule->outputs.items[i]);
        const FeelNode *right = feel_tree(other->rule->outputs.items[i]);
        if (left && right && left->kind == FEEL_CONSTANT && right->kind == FEEL_CONSTANT &&
            !json_equals(value_to_json(arena, left->value), value_to_json(arena, right->value))) {
            return true;
        }
    }
    return false;
}

/* Whether it has reported the rule. */
static bool check_against_earlier(const Review *review, const Region *region, Arena *scratch) {
    const TableSpace *space = &review->space;
    HitPolicy policy = review->element->table->hit_policy;
    List met = {0};
    for (size_t i = 0; i + 1 < region->number; i++) {
        const Region *earlier = space->regions.items[i];
        /* A rule that may not hit cannot take another's place, nor prove a clash. */
        if (!earlier->is_exact || !regions_meet(space, earlier, region, review->point)) {
            continue;
        }
        if (policy == HIT_FIRST) {
            list_append(scratch, &met, earlier);
        } else if (region->is_exact &&
                   (policy == HIT_UNIQUE || outputs_differ(scratch, earlier, region))) {
            report_example(review, &OVERLAP, params_of(review, region, earlier), review->point);
            return true;
        }
    }
    if (!met.count || points_outside(space, met, region, 1).count || *space->work_left < 0) {
        return false;
    }
    regions_meet(space, list_first(met), region, review->point);
    report_example(review, &SHADOWED, params_of(review, region, list_first(met)), review->point);
    return true;
}

static void check_rules(const Review *review) {
    size_t count = 0;
    LIST_EACH (const Region, region,
               review->element->table->hit_policy <= HIT_FIRST ? review->space.regions
                                                               : (List){0}) {
        if (count < RULES_MAX && *review->space.work_left >= 0) {
            Arena *scratch = arena_new();
            count += check_against_earlier(review, region, scratch);
            arena_free(scratch);
        }
    }
}

static bool is_model_function(const char *name) {
    const FeelFunction *function = MODEL_FUNCTIONS;
    while (function->name && !string_equals(function->name, name)) {
        function++;
    }
    return function->name;
}

/* With no English if it has none. */
static Text fault_of(Arena *arena, const DmnElement *element) {
    if (element->fault) {
        return element->fault->message;
    }
    LIST_EACH (const Expression, expression, decision_expressions(arena, element, true)) {
        LIST_EACH (const char, name,
                   feel_tree(expression) ? feel_supplied_functions(arena, expression) : (List){0}) {
            if (!is_model_function(name) && !element->requirements.count) {
                return text_fill(
                    arena, (Text){"There is no function “{name}”.", "没有名为“{name}”的函数。"},
                    params_to_json(arena, PARAMS("name", name)));
            }
        }
    }
    return (Text){0};
}

/* It is reported at the first step that rests on it. False if none does. */
static bool find_uses(Review *review) {
    bool is_used = false;
    LIST_EACH (const Node, node, review->check->process->all_nodes) {
        const DecisionUse *use = node->decision;
        if (use && list_contains(use->decision->needs, review->element)) {
            review->place = is_used ? review->place : place_of_node(node);
            review->needs_a_rule |=
                use->decision->element == review->element &&
                (node->kind == NODE_USER_TASK || use->on_no_rule == ON_NO_RULE_FAIL);
            is_used = true;
        }
    }
    return is_used;
}

static void check_decision(Check *check, const DmnElement *element, int64_t *work_left) {
    Arena *arena = check->arena;
    const DmnTable *table = element->table;
    Review review = {check, element, place_of_process(check->process),
                     .needs_a_rule = table && table->hit_policy < HIT_RULE_ORDER};
    /* Another engine's file may hold decisions that are meant for other callers. */
    if (!find_uses(&review) && check->findings->profile == PROFILE_IMPORT) {
        return;
    }
    Text fault = fault_of(arena, element);
    if (fault.english) {
        Json *params = params_of(&review, NULL, NULL);
        json_put_text(arena, params, "reason", fault);
        report_at(check, &INVALID, review.place, params);
    }
    if (fault.english || !table) {
        return;
    }
    review.space = table_space(arena, table, check->process->record, work_left);
    review.point = ARENA_ARRAY(arena, size_t, review.space.axes.count);
    if (*work_left >= 0) {
        check_cells(&review);
        check_rules(&review);
        check_gaps(&review);
        for (size_t i = 0; table->hit_policy == HIT_FIRST && i < review.space.axes.count; i++) {
            const Axis *axis = review.space.axes.items[i];
            if (axis->expected_count == axis->count) {
                check_optional(&review, i);
            }
        }
    }
    if (*work_left < 0) {
        report_at(check, &UNDECIDED, review.place, params_of(&review, NULL, NULL));
    }
}

void check_decisions(Check *check) {
    int64_t work_left = WORK_MAX;
    LIST_EACH (const ModelDecision, decision, check->process->decisions) {
        check_decision(check, decision->element, &work_left);
    }
}
