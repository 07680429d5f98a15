/* Tries a node's conditions on example data, with the engine's own evaluator, to find values that
 * take no flow or two, and flows that no value takes. */
#include "engine/definition/model/samples.h"
#include "validator/analysis/typing.h"
#include "validator/rules/rules.h"

static const FindingType GAP = {
    "condition-gap",
    GRAVITY_SUSPECT,
    {"With {example}, no flow out of “{element}” can be taken, and the request cannot go on.",
     "当 {example} 时，“{element}”没有任何出口可走，申请将无法继续。"},
    {"Widen a condition, or add a default flow.", "请放宽某个条件，或添加默认分支。"}};

static const FindingType OVERLAP = {
    "condition-overlap",
    GRAVITY_SUSPECT,
    {"With {example}, both “{first}” and “{second}” fit at “{element}”. Only the first is taken.",
     "当 {example} 时，“{element}”的“{first}”和“{second}”都满足条件，但只会走前者。"},
    {"Make the conditions exclude each other, so that the order of the flows does not matter.",
     "请让各条件互斥，使结果不依赖连线的顺序。"}};

static const FindingType DEFAULT_DEAD = {
    "default-flow-dead",
    GRAVITY_SUSPECT,
    {"The default flow of “{element}” is never taken: the other conditions cover every value.",
     "“{element}”的默认分支永远不会被选中：其他条件已覆盖所有取值。"},
    {"Narrow a condition, or remove the default flow.", "请收紧某个条件，或删除默认分支。"}};

static const FindingType NEVER_TAKEN = {
    "flow-never-taken",
    GRAVITY_SUSPECT,
    {"No value takes the flow from “{from}” to “{to}”: {condition} cannot hold, or an earlier flow always wins.",
     "没有任何取值会走从“{from}”到“{to}”的连线：{condition} 不可能成立，或总被排在前面的连线抢先。"},
    {"Correct the condition, or delete the flow.", "请修正该条件，或删除这条连线。"}};

static const FindingType DEFAULT_MISSING = {
    "default-flow-missing",
    GRAVITY_SUSPECT,
    {"“{element}” has no default flow. If none of its conditions holds, the request cannot go on.",
     "“{element}”没有默认分支。如果所有条件都不成立，申请将无法继续。"},
    {"Make one of its flows the default.", "请把其中一条连线设为默认分支。"}};

typedef struct Coverage {
    List flows; /* the ones with a condition, in the order in which they are tried */
    bool *is_taken;
    const Sample *gap;
    const Sample *overlap;
    const Flow *overlapping[2];
} Coverage;

static bool try_sample(Arena *arena, const Node *node, const Sample *sample, Coverage *coverage) {
    const Flow *first = NULL;
    for (size_t i = 0; i < coverage->flows.count; i++) {
        const Flow *flow = coverage->flows.items[i];
        Error error = {.arena = arena};
        bool holds = false;
        if (!expression_test(arena, flow->condition, bindings_of_object(sample->variables), &holds,
                             &error)) {
            return false;
        }
        if (holds && (!first || node->kind != NODE_EXCLUSIVE_GATEWAY)) {
            first = flow;
            coverage->is_taken[i] = true;
        } else if (holds && !coverage->overlap) {
            coverage->overlap = sample;
            coverage->overlapping[0] = first;
            coverage->overlapping[1] = flow;
        }
    }
    if (!first && !coverage->gap) {
        coverage->gap = sample;
    }
    return true;
}

/* False where the conditions are too free in form to be tried. */
static bool measure(Arena *arena, const Node *node, Coverage *coverage) {
    List conditions = {0};
    LIST_EACH (const Flow, flow, coverage->flows) {
        list_append(arena, &conditions, flow->condition);
    }
    coverage->is_taken = ARENA_ARRAY(arena, bool, conditions.count);
    List samples = samples_for(arena, conditions, node->scope->process->forms);
    LIST_EACH (const Sample, sample, samples) {
        if (!try_sample(arena, node, sample, coverage)) {
            return false;
        }
    }
    return samples.count > 0;
}

static void report_example(Check *check, const FindingType *type, const Node *node,
                           const Sample *example, const char *const *more) {
    Arena *arena = check->arena;
    Json *params = params_to_json(arena, more);
    json_put_text(arena, params, "example",
                  (Text){text_in_brief(arena, example->description.english),
                         text_in_brief(arena, example->description.chinese)});
    report_at(check, type, place_of_node(node), params);
}

/* The samples have no empty value, unless a condition asks for one. */
static bool reads_optional_field(Check *check, const Coverage *coverage) {
    LIST_EACH (const Flow, flow, coverage->flows) {
        LIST_EACH (const char, name, expression_variables(check->arena, flow->condition)) {
            const RecordField *field = record_find(check->process->record, name);
            if (field && field_is_optional(field)) {
                return true;
            }
        }
    }
    return false;
}

static void report_coverage(Check *check, const Node *node, const Coverage *coverage,
                            bool has_plain_flow) {
    if (coverage->gap && !node->default_flow && !has_plain_flow) {
        report_example(check, &GAP, node, coverage->gap, NULL);
    }
    if (!coverage->gap && node->default_flow && !has_plain_flow &&
        !reads_optional_field(check, coverage)) {
        report_node(check, &DEFAULT_DEAD, node, NULL);
    }
    if (coverage->overlap) {
        report_example(check, &OVERLAP, node, coverage->overlap,
                       PARAMS("first", flow_label(check->arena, coverage->overlapping[0]), "second",
                              flow_label(check->arena, coverage->overlapping[1])));
    }
    for (size_t i = 0; i < coverage->flows.count; i++) {
        const Flow *flow = coverage->flows.items[i];
        if (!coverage->is_taken[i]) {
            report_flow(check, &NEVER_TAKEN, flow,
                        PARAMS("condition", expression_source(flow->condition)));
        }
    }
}

void check_condition_coverage(Check *check, const Node *node) {
    if (node->kind == NODE_PARALLEL_GATEWAY || node->kind == NODE_EVENT_GATEWAY) {
        return;
    }
    Coverage coverage = {0};
    bool has_plain_flow = false;
    LIST_EACH (const Flow, flow, node->outgoing) {
        bool is_shadowed = has_plain_flow && node->kind == NODE_EXCLUSIVE_GATEWAY;
        if (flow == node->default_flow || is_shadowed) {
            continue;
        }
        if (flow->condition) {
            list_append(check->arena, &coverage.flows, flow);
        } else {
            has_plain_flow = true;
        }
    }
    if (coverage.flows.count == 0) {
        return;
    }
    Arena *scratch = arena_new();
    if (measure(scratch, node, &coverage)) {
        report_coverage(check, node, &coverage, has_plain_flow);
    } else if (!node->default_flow && !has_plain_flow) {
        report_node(check, &DEFAULT_MISSING, node, NULL);
    }
    arena_free(scratch);
}
