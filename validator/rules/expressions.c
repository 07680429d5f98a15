/* An expression that cannot be evaluated would stop every request that reaches it. */
#include <string.h>

#include "validator/analysis/java_calls.h"
#include "validator/rules/rules.h"

static const FindingType INVALID = {
    "expression-invalid",
    GRAVITY_FATAL,
    {"The {what} of “{step}” cannot be read. {reason}", "“{step}”的{what}无法解析。{reason}"},
    {"{advice}", "{advice}"}};

static const FindingType NEEDS_JAVA = {
    "unsupported",
    GRAVITY_FATAL,
    {"The {what} of “{step}”, {expression}, cannot run here. {reason}",
     "“{step}”的{what} {expression} 无法在此运行。{reason}"},
    {"Work the value out before the step, in a service task or in the application that starts the request, and read it from a variable.",
     "请在该节点之前（服务任务中，或发起申请的系统中）算出这个值，再从变量读取。"}};

static const FindingType CALLS_JAVA = {
    "unsupported",
    GRAVITY_FATAL,
    {"The {what} of “{step}” calls {call}, which needs Java.",
     "“{step}”的{what}调用了 {call}，需要 Java 才能运行。"},
    {"In the designer, replace the call with {choices}. That then serves every file that has it.",
     "请在设计器中把该调用替换为{choices}；替换一次，即适用于所有含有该调用的文件。"}};

static const FindingType PLAIN_TEXT = {
    "expression-invalid",
    GRAVITY_FATAL,
    {"The {what} of “{step}” is the plain text “{expression}”, which is neither true nor false.",
     "“{step}”的{what}是纯文本“{expression}”，既不为真也不为假。"},
    {"Write it inside ${…}, such as ${amount > 1000}.",
     "请把它写在 ${…} 中，例如 ${amount > 1000}。"}};

static const FindingType OTHER_LANGUAGE = {
    "unsupported",
    GRAVITY_FATAL,
    {"The {what} of “{step}”, “{expression}”, is written in XPath, which Backflow cannot run.",
     "“{step}”的{what}“{expression}”是用 XPath 写的，Backflow 无法运行。"},
    {"Rewrite it as ${…}, such as ${approved} or ${amount > 1000}.",
     "请改写为 ${…} 的形式，例如 ${approved} 或 ${amount > 1000}。"}};

static bool is_in_other_language(const char *text) {
    return strstr(text, "getDataObject(");
}

static void check_use(Check *check, const Node *node, const ExpressionUse *use) {
    const Error *fault = expression_fault(use->expression);
    bool is_condition = use->role == ROLE_CONDITION || use->role == ROLE_TALLY;
    if (!fault && !(is_condition && expression_is_plain_text(use->expression))) {
        return;
    }
    Json *params = expression_use_params(check->arena, use, node);
    const FindingType *type =
        is_in_other_language(expression_source(use->expression)) ? &OTHER_LANGUAGE : &PLAIN_TEXT;
    if (fault) {
        json_put_text(check->arena, params, "reason", fault->message);
        json_put_text(check->arena, params, "advice", fault->hint);
        type = error_is(fault, "expression_unsupported") ? &NEEDS_JAVA : &INVALID;
    }
    Finding *finding = report_at(check, type, use->place, params);
    if (use->role == ROLE_TALLY && !string_equals(type->code, "unsupported")) {
        finding->code = "countersign-condition-invalid";
    }
}

static Text choices_of(unsigned ways) {
    static const Text CHOICES[2][2] = {
        {{"a formula", "公式"}, {"a formula or a worker's answer", "公式或工作者的结果"}},
        {{"an approver rule or a formula", "审批人规则或公式"},
         {"an approver rule, a formula or a worker's answer", "审批人规则、公式或工作者的结果"}}};
    return CHOICES[(ways & WAY_RULE) != 0][(ways & WAY_WORKER) != 0];
}

static void report_call(Check *check, const Node *node, const JavaCall *call) {
    Arena *arena = check->arena;
    Json *params = expression_use_params(arena, call->use, node);
    json_put_string(arena, params, "call", call->text);
    json_put_string(arena, params, "ways", call_ways_text(arena, call->ways));
    json_put_bool(arena, params, "countsVotes", call->use->role == ROLE_TALLY);
    json_put_text(arena, params, "choices", choices_of(call->ways));
    report_at(check, &CALLS_JAVA, call->use->place, params);
}

void check_expressions(Check *check, const Node *node) {
    g_autoptr(GHashTable) with_calls = g_hash_table_new(NULL, NULL);
    LIST_EACH (const JavaCall, call, java_calls_of(check->arena, node)) {
        report_call(check, node, call);
        g_hash_table_add(with_calls, (void *)call->use->expression);
    }
    LIST_EACH (const ExpressionUse, use, expression_uses(check->arena, node)) {
        if (!g_hash_table_contains(with_calls, use->expression)) {
            check_use(check, node, use);
        }
    }
}
