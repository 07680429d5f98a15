/* A task of no kind is what most editors draw first. It looks like an approval, and asks nobody. */
#include "validator/rules/rules.h"

static const FindingType PASSES = {
    "task-without-kind",
    GRAVITY_NOTE,
    {"“{element}” is a task of no kind, so a request passes it at once and nobody is asked.",
     "“{element}”是未指定类型的任务，申请会直接通过，不会交给任何人。"},
    {"Make it a user task or a service task, or a manual task if it is done outside Backflow.",
     "请把它改为用户任务或服务任务；如果在 Backflow 之外完成，请改为手工任务。"}};

void check_plain_task(Check *check, const Node *task) {
    /* The engine that an import comes from passed it too. */
    if (string_equals(task->element, "task") && !task->results.count &&
        check->findings->profile == PROFILE_STRICT) {
        report_node(check, &PASSES, task, NULL);
    }
}
