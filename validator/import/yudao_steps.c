/* Elements that mean something else in yudao: a boundary timer with no flow is a time limit or a
 * delay, and one kind of service task sends copies. */
#include <string.h>

#include "validator/import/yudao.h"

static const FindingType TIME_LIMIT = {
    "import-policies",
    GRAVITY_TRANSLATED,
    {"yudao's timeout of “{element}” became a time limit of {duration}, with the action “{action}”.",
     "“{element}”的芋道超时设置已转换为处理时限 {duration}，超时动作为“{action}”。"},
    NOTHING_TO_DO};

static const FindingType TIME_LIMIT_DIFFERS = {
    "import-policies",
    GRAVITY_ASSUMED,
    {"yudao's timeout of “{element}” became a time limit of {duration}, with the action “{action}”.",
     "“{element}”的芋道超时设置已转换为处理时限 {duration}，超时动作为“{action}”。"},
    {"Here a reminder is sent once in each round, and a reject returns to the previous step instead of ending the request.",
     "这里每轮只提醒一次；超时驳回会退回上一步，而不是结束申请。"}};

static const FindingType NO_AUTOMATIC_APPROVAL = {
    "import-policies",
    GRAVITY_NEEDS_PERSON,
    {"yudao approves “{element}” after {duration}. Its approvers could not be translated, so it only reminds.",
     "芋道会在 {duration} 后自动通过“{element}”。由于它的审批人无法转换，现在只会提醒。"},
    {"Choose its approvers, and then set bf:onTimeLimit to “approve”.",
     "请先为它选择审批人，再把 bf:onTimeLimit 设为“approve”。"}};

static const FindingType NO_APPROVAL_IN_TURN = {
    "import-policies",
    GRAVITY_NEEDS_PERSON,
    {"After {duration}, yudao approves “{element}” only for the signer whose turn it is. Here that would pass every signer in turn, so it only reminds.",
     "芋道在 {duration} 后只替“{element}”当前轮到的会签人自动通过；这里则会依次替每个人通过，因此现在只会提醒。"},
    {"To give each signer that time and then approve, set bf:onTimeLimit to “approve”.",
     "如需每位会签人超时后都自动通过，请把 bf:onTimeLimit 设为“approve”。"}};

static const FindingType DELAY = {"import-policies",
                                  GRAVITY_TRANSLATED,
                                  {"yudao's delay “{element}” became a timer event.",
                                   "芋道的延迟器“{element}”已转换为定时器事件。"},
                                  NOTHING_TO_DO};

static const FindingType COPY = {
    "import-policies",
    GRAVITY_NEEDS_PERSON,
    {"yudao's copy step “{element}” (strategy {code}: {readers}) now passes without sending copies.",
     "芋道的抄送节点“{element}”（策略 {code}：{readers}）现在会直接通过，不再发送抄送。"},
    {"Name its readers in bf:copyTo on the next user task.",
     "请在下一个用户任务的 bf:copyTo 中指定抄送人。"}};

static void take_with_shape(Translation *translation, const xmlNode *element) {
    const char *id = get_plain(translation, element, "id");
    XML_EACH (diagram, xmlDocGetRootElement(element->doc)) {
        XML_EACH (shape, xml_child(diagram, VOCABULARY_OTHER, "BPMNPlane")) {
            xmlChar *shown = xmlGetNoNsProp(shape, BAD_CAST "bpmnElement");
            bool is_its_shape = string_equals((const char *)shown, id);
            xmlFree(shown);
            if (is_its_shape) {
                take_element(translation, shape);
                break;
            }
        }
    }
    take_element(translation, element);
}

static const char *duration_of(Translation *translation, const xmlNode *timer) {
    const char *cycle =
        xml_text(translation->arena, xml_child(timer, VOCABULARY_BPMN, "timeCycle"));
    const char *period = cycle ? strrchr(cycle, '/') : NULL;
    return period ? period + 1
                  : xml_text(translation->arena, xml_child(timer, VOCABULARY_BPMN, "timeDuration"));
}

static void translate_timeout(Translation *translation, xmlNode *event, xmlNode *task,
                              const char *duration) {
    const char *code = yudao_take(translation, event, "timeoutHandlerType");
    bool has_nobody = string_equals(get_setting(translation, task, "approvers"), "people") &&
                      !get_setting(translation, task, "approverValue");
    bool approves = string_equals(code, "2") && !has_nobody && !asks_in_turn(translation, task);
    const FindingType *withheld = has_nobody ? &NO_AUTOMATIC_APPROVAL : &NO_APPROVAL_IN_TURN;
    const FindingType *differs = string_equals(code, "2") ? withheld : &TIME_LIMIT_DIFFERS;
    const char *action = approves ? "approve" : string_equals(code, "3") ? "reject" : "remind";
    put_setting(task, "timeLimit", duration);
    put_setting(task, "onTimeLimit", action);
    take_with_shape(translation, event);
    translation_report(translation, approves ? &TIME_LIMIT : differs, task,
                       PARAMS("duration", duration, "action", action));
}

static void translate_delay(Translation *translation, xmlNode *event, xmlNode *wait,
                            const xmlNode *timer) {
    xmlNodeSetName(wait, BAD_CAST "intermediateCatchEvent");
    xmlAddChild(wait, xmlDocCopyNode((xmlNode *)timer, wait->doc, 1));
    take_with_shape(translation, event);
    translation_report(translation, &DELAY, wait, NULL);
}

static void translate_boundary_timer(Translation *translation, xmlNode *event) {

    const char *type = xml_text(translation->arena, extension_of(event, "boundaryEventType"));
    const char *host_id = get_plain(translation, event, "attachedToRef");
    xmlNode *host = host_id ? g_hash_table_lookup(translation->elements_by_id, host_id) : NULL;
    if (!host) {
        return;
    }
    const xmlNode *timer = xml_child(event, VOCABULARY_BPMN, "timerEventDefinition");
    const char *duration = duration_of(translation, timer);
    if (string_equals(type, "1") && element_is(host, "userTask") && duration) {
        translate_timeout(translation, event, host, duration);
    } else if (string_equals(type, "2") && element_is(host, "receiveTask") && timer) {
        translate_delay(translation, event, host, timer);
    }
}

/* A step list's copy step is a manual task already. It sends its copies, unless it hides a field
 * from them, which a copy here would show. */
static void translate_copy(Translation *translation, xmlNode *task) {
    bool may_send = element_is(task, "manualTask");
    take_vendor(translation, task, "delegateExpression");
    LIST_EACH (const xmlNode, permission, take_extensions(translation, task, "fieldsPermission")) {
        may_send &= !string_equals(get_either(translation, permission, "permission"), "3");
    }
    const char *code = yudao_take(translation, task, "candidateStrategy");
    const char *readers = yudao_take(translation, task, "candidateParam");
    if (!may_send || !yudao_put_readers(translation, task, code, readers)) {
        xmlNodeSetName(task, BAD_CAST "task");
        translation_report(translation, &COPY, task, PARAMS("code", code, "readers", readers));
    }
}

void translate_yudao_timer(Translation *translation, xmlNode *element) {
    if (element_is(element, "boundaryEvent")) {
        translate_boundary_timer(translation, element);
    }
}

void translate_yudao_steps(Translation *translation, xmlNode *element) {
    if (element_is(element, "callActivity")) {
        yudao_translate_call(translation, element);
    } else if ((element_is(element, "serviceTask") || element_is(element, "manualTask")) &&
               string_equals(get_vendor(translation, element, "delegateExpression"),
                             "${bpmCopyTaskDelegate}")) {
        translate_copy(translation, element);
    }
}
