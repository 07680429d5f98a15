/* Standard loops, and the variables that a step sets by itself. */
#include "engine/definition/form/paths.h"
#include "engine/definition/form/record.h"
#include "engine/definition/model/control.h"
#include "engine/definition/model/reserved.h"
#include "engine/definition/model/step_names.h"
#include "validator/rules/rules.h"

static const FindingType ENDLESS = {
    "loop-endless",
    GRAVITY_FATAL,
    {"“{element}” repeats, and nothing says when it stops.",
     "“{element}”会重复执行，但没有规定何时停止。"},
    {"Give it a condition for repeating, or a greatest number of times.",
     "请设置重复条件，或最多执行的次数。"}};

static const FindingType SPINS = {
    "loop-without-wait",
    GRAVITY_SUSPECT,
    {"“{element}” repeats while {condition}, but nothing in it can change that. A request that enters it spins until it fails.",
     "“{element}”在满足 {condition} 时重复，但它本身不会改变该条件。申请一旦进入就会空转，直至失败。"},
    {"Give it a greatest number of times, or make it a task that somebody does.",
     "请设置最多执行的次数，或改为由人处理的任务。"}};

static const FindingType NOT_SETTABLE = {
    "step-variable-invalid",
    GRAVITY_FATAL,
    {"“{element}” sets “{name}”, which only Backflow or a formula may set.",
     "“{element}”要设置“{name}”，但它只能由 Backflow 或公式设置。"},
    {"Choose another name.", "请换一个名称。"}};

static const FindingType FEEDS_FORMULA = {
    "step-variable-feeds-formula",
    GRAVITY_SUSPECT,
    {"“{element}” has a “{name}” of its own, from which the request's “{field}” is then worked out.",
     "“{element}”有自己的“{name}”，申请的“{field}”会随之按这个值计算。"},
    {"Give the step's variable another name.", "请为该节点的变量换一个名称。"}};

static const FindingType HIDES_COVERED = {
    "step-variable-invalid",
    GRAVITY_FATAL,
    {"“{element}” has a “{name}” of its own, so the approver at “{step}” may not see the value that a control says they approve.",
     "“{element}”有自己的“{name}”，因此“{step}”的审批人看到的值可能不是管控规则要求其审批的值。"},
    {"Give the step's variable another name.", "请为该节点的变量换一个名称。"}};

static void check_controls_on(Check *check, const Node *node, List locals) {
    LIST_EACH (const Control, control, locals.count ? check->process->controls : (List){0}) {
        LIST_EACH (const Node, step, control->approved_by) {
            bool sees_them = step == node || (node->body && scope_contains(node->body, step));
            LIST_EACH (const char, name, sees_them ? locals : (List){0}) {
                if (paths_overlap(control->covers, name)) {
                    report_node(check, &HIDES_COVERED, node,
                                PARAMS("name", name, "step", node_label(step)));
                    return;
                }
            }
        }
    }
}

static void check_loop(Check *check, const Node *node) {
    const Expression *condition = node->loop->condition;
    if (node->loop->maximum || (condition && expression_fault(condition))) {
        return;
    }
    bool changes_nothing =
        node->kind == NODE_MANUAL_TASK && !node->decision && !node->results.count;
    if (!condition) {
        report_node(check, &ENDLESS, node, NULL);
    } else if (changes_nothing &&
               !strings_contain(expression_variables(check->arena, condition), "loopCounter")) {
        report_node(check, &SPINS, node, PARAMS("condition", expression_source(condition)));
    }
}

static void check_formulas_on(Check *check, const Node *node, List locals) {
    const Record *record = check->process->record;
    LIST_EACH (const RecordField, field, record && locals.count ? record->order : (List){0}) {
        bool is_shared_result =
            field->definition->is_computed && !strings_contain(locals, field->variable);
        LIST_EACH (const char, name, is_shared_result ? locals : (List){0}) {
            if (paths_overlap(field->reads, name) && record_type_of(record, name)) {
                report_node(check, &FEEDS_FORMULA, node,
                            PARAMS("name", name, "field", field->name));
                return;
            }
        }
    }
}

void check_repeats(Check *check, const Node *node) {
    Arena *arena = check->arena;
    if (node->loop) {
        check_loop(check, node);
    }
    List names = node_input_names(arena, node);
    /* An instance may count from 1, as in Camunda 8, where its index has another name. */
    if (node->multi_instance &&
        !string_equals(node->multi_instance->index_variable, "loopCounter")) {
        names = strings_without(arena, names, list_of_one(arena, "loopCounter"));
    }
    list_append_all(arena, &names, node_result_names(arena, node));
    LIST_EACH (const char, name, names) {
        if (variable_is_reserved(check->process, name) ||
            record_computes(check->process->record, name)) {
            report_node(check, &NOT_SETTABLE, node, PARAMS("name", name));
        }
    }
    List locals = node_local_names(arena, node);
    check_formulas_on(check, node, locals);
    check_controls_on(check, node, locals);
}
