/* A service task runs no code here. It names a topic for workers, or an endpoint that an admin has
 * registered. */
#include "validator/endpoint_name.h"
#include "validator/rules/rules.h"

static const FindingType TARGET_MISSING = {
    "service-invalid",
    GRAVITY_FATAL,
    {"“{element}” does not say who does its work.", "“{element}”没有指定由谁来执行。"},
    {"Set bf:topic for an external worker, or bf:endpoint for an endpoint that an admin has registered.",
     "请设置 bf:topic（由外部工作者执行），或 bf:endpoint（调用管理员登记的接口）。"}};

static const FindingType TWO_TARGETS = {
    "service-invalid",
    GRAVITY_UNSAFE,
    {"“{element}” names both a topic and an endpoint. Only the endpoint would be called.",
     "“{element}”同时设置了主题和接口，实际只会调用接口。"},
    {"Keep one of the two.", "请只保留其中一个。"}};

static const FindingType NOT_A_NAME = {
    "service-invalid",
    GRAVITY_FATAL,
    {"“{element}” gives “{endpoint}” for its endpoint, but a model may only give a name, not an address or an expression.",
     "“{element}”把接口写成了“{endpoint}”，但模型中只能使用接口名称，不能使用网址或表达式。"},
    {"Ask an admin to register the endpoint, and use its name: at most 128 letters, digits, dots, - and _.",
     "请让管理员登记该接口，再使用接口名称：不超过 128 个字母、汉字、数字、点、- 或 _。"}};

static const FindingType ON_EVENT = {
    "service-invalid",
    GRAVITY_FATAL,
    {"The event “{element}” names a topic or an endpoint, but only a task can have a job.",
     "事件“{element}”设置了主题或接口，但只有任务才能产生作业。"},
    {"Put a service task before it, and give that the topic or endpoint.",
     "请在它之前添加服务任务，并把主题或接口设置到该任务上。"}};

void check_service(Check *check, const Node *task) {
    const Service *service = &task->service;
    if (!service->topic && !service->endpoint) {
        if (task->kind == NODE_SERVICE_TASK && task->trigger.kind == TRIGGER_NONE &&
            !check_is_unsupported(check, task)) {
            report_node(check, &TARGET_MISSING, task, NULL);
        }
    } else if (task->kind != NODE_SERVICE_TASK) {
        report_node(check, &ON_EVENT, task, NULL);
    } else if (service->topic && service->endpoint) {
        report_node(check, &TWO_TARGETS, task, NULL);
    } else if (service->endpoint && !endpoint_name_is_valid(service->endpoint)) {
        report_node(check, &NOT_A_NAME, task, PARAMS("endpoint", service->endpoint));
    }
}
