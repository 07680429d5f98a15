/* An expression that cannot be evaluated would stop every request that reaches it. */
#include <string.h>

#include "validator/analysis/expression_uses.h"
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

void check_expressions(Check *check, const Node *node) {
    LIST_EACH (const ExpressionUse, use, expression_uses(check->arena, node)) {
        check_use(check, node, use);
    }
}
