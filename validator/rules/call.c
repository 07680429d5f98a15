/* A call activity needs a process that can be started. */
#include "validator/rules/rules.h"

static const FindingType CANNOT_START = {
    "call-invalid",
    GRAVITY_FATAL,
    {"“{element}” calls “{key}”, which is not executable or has no plain start event.",
     "“{element}”调用的“{key}”不可执行，或没有空开始事件。"},
    {"Make that process executable, and give it a start event with no trigger.",
     "请把该流程设为可执行，并为它添加不带触发器的开始事件。"}};

static const FindingType NOT_PUBLISHED = {
    "call-target-unknown",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” calls the process “{key}”, which is not published. A request cannot pass this step until it is.",
     "“{element}”调用的流程“{key}”尚未发布。发布之前，申请无法通过该节点。"},
    {"Publish that process too, or correct the id.", "请同时发布该流程，或修正其 id。"}};

static const FindingType NOT_IN_FILE = {
    "call-target-unknown",
    GRAVITY_NOTE,
    {"“{element}” calls the process “{key}”, which is not in this file, so it is checked as a single step.",
     "“{element}”调用的流程“{key}”不在本文件中，因此只把它当作单个节点检查。"},
    {"That process must be published before a request gets here.",
     "申请到达这里之前，必须先发布该流程。"}};

void check_call(Check *check, const Node *call) {
    const Expression *expression = call->call.process_key;
    if (!expression || !expression_is_plain_text(expression)) {
        return;
    }
    const char *key = expression_source(expression);
    const Process *called = check->called.find(check->called.context, key);
    if (!called) {
        bool matters = check->knows_all_processes || check->findings->profile == PROFILE_IMPORT;
        report_node(check, matters ? &NOT_PUBLISHED : &NOT_IN_FILE, call, PARAMS("key", key));
    } else if (!called->is_executable || !called->scope.start) {
        report_node(check, &CANNOT_START, call, PARAMS("key", key));
    }
}
