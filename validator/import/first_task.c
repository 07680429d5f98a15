/* The task right after the start is often the applicant's own, and hosts treat it so. */
#include "validator/import/translation.h"

static const FindingType FIRST_TASK = {
    "approver-missing",
    GRAVITY_ASSUMED,
    {"“{element}” names nobody. It comes right after the start, so it goes to the initiator.",
     "“{element}”没有指定处理人。它紧跟在开始事件之后，因此交给发起人。"},
    {"If somebody else should do it, choose an approver.", "如果应由其他人处理，请选择审批人。"}};

static const Fix TO_INITIATOR = {
    {"Give it to the initiator", "交给发起人"}, .attribute = "approvers", .value = "initiator"};

static const FindingType ASSIGNED_BY_LISTENER = {
    "import-approvers",
    GRAVITY_FATAL,
    {"“{element}” names nobody, so its listener probably chose its approver. A listener can no longer do that.",
     "“{element}”没有指定处理人，审批人很可能由它的监听器指定，但监听器不能再这样做。"},
    {"Choose its approvers in the designer.", "请在设计器中为它选择审批人。"}};

static const FindingType SUBMITTING_DOES_IT = {
    "import-approvers",
    GRAVITY_TRANSLATED,
    {"As in RuoYi, submitting the request does “{element}”: bf:passFirstTime=\"true\".",
     "与若依一致，提交申请即完成“{element}”：bf:passFirstTime=\"true\"。"},
    NOTHING_TO_DO};

static const FindingType SUBMITTING_DID_IT = {
    "import-approvers",
    GRAVITY_ASSUMED,
    {"RuoYi-flowable completes “{element}” on submitting, whoever it names. Here its people are asked.",
     "RuoYi-flowable 会在提交时直接完成“{element}”，不论它指定了谁；这里则会交给它的处理人。"},
    {"If it is the applicant's step, give it to the initiator and set bf:passFirstTime.",
     "如果它是申请人的节点，请把它交给发起人，并设置 bf:passFirstTime。"}};

static bool names_nobody(Translation *translation, const xmlNode *task) {
    return !names_people(translation, task) && !get_setting(translation, task, "onNobody") &&
           !multi_instance_of(task);
}

static xmlNode *end_of_flow(Translation *translation, const xmlNode *flow, const char *attribute) {
    const char *id = get_plain(translation, flow, attribute);
    return id ? g_hash_table_lookup(translation->elements_by_id, id) : NULL;
}

static bool has_opening_listener(Translation *translation, const xmlNode *task) {
    XML_EACH (extension, extensions_of(task)) {
        const char *event = get_plain(translation, extension, "event");
        if (xml_is(extension, VOCABULARY_BACKFLOW, "listener") &&
            (string_equals(event, "create") || string_equals(event, "start"))) {
            return true;
        }
    }
    return false;
}

/* Some hosts keep a step's approvers in their own tables, or in extensions of their own. */
static bool may_be_an_approval(Translation *translation, const xmlNode *task) {
    XML_EACH (extension, extensions_of(task)) {
        if (xml_vocabulary(extension->ns) == VOCABULARY_VENDOR ||
            xml_is(extension, VOCABULARY_BACKFLOW, "input") ||
            xml_is(extension, VOCABULARY_BACKFLOW, "output")) {
            return true;
        }
    }
    /* In Camunda 8 anybody may take a task that names nobody. */
    if (get_setting(translation, translation->process, "feel")) {
        return true;
    }
    return is_named_like(translation, task,
                         PARAMS("审批", "审核", "复核", "批准", "approv", "review")) &&
           !is_named_like(translation, task, PARAMS("提交", "发起", "填写", "submit"));
}

static void assume_first_task(Translation *translation, xmlNode *task) {
    if (list_contains(translation->applicant_steps, task)) {
        put_setting(task, "passFirstTime", "true");
        translation_report(translation, &SUBMITTING_DOES_IT, task, NULL);
    } else if (names_nobody(translation, task) && has_opening_listener(translation, task)) {
        translation_report(translation, &ASSIGNED_BY_LISTENER, task, NULL);
    } else if (names_nobody(translation, task) && !may_be_an_approval(translation, task)) {
        put_setting(task, TO_INITIATOR.attribute, TO_INITIATOR.value);
        translation_report(translation, &FIRST_TASK, task, NULL)->fix = &TO_INITIATOR;
    } else if (list_contains(translation->user_type_steps, task)) {
        translation_report(translation, &SUBMITTING_DID_IT, task, NULL);
    }
}

void assume_first_tasks(Translation *translation) {
    LIST_EACH (const xmlNode, flow, translation->elements) {
        xmlNode *task = end_of_flow(translation, flow, "targetRef");
        if (element_is(flow, "sequenceFlow") && element_is(task, "userTask") &&
            starts_process(translation, end_of_flow(translation, flow, "sourceRef"))) {
            assume_first_task(translation, task);
        }
    }
}
