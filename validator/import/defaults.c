/* What other engines and their host applications do without being told. */

#include "validator/import/translation.h"

static const FindingType INITIATOR_VARIABLE = {
    "import-approvers",
    GRAVITY_TRANSLATED,
    {"“{element}” is assigned to {assignee}, which the host application used to set. It goes to the initiator.",
     "“{element}”的办理人 {assignee} 原由宿主系统设置，现交给发起人。"},
    NOTHING_TO_DO};

static const FindingType SELF_APPROVAL = {
    "import-approvers",
    GRAVITY_TRANSLATED,
    {"As on its old engine, an initiator who is among the approvers of “{element}” may approve their own request: bf:onSelf=\"ask\".",
     "与原引擎一致，发起人若是“{element}”的审批人，可以审批自己的申请：bf:onSelf=\"ask\"。"},
    {"To leave the initiator out, set bf:onSelf to “leaveOut”.",
     "如需排除发起人，请把 bf:onSelf 设为“leaveOut”。"}};

static const Fix ASK_INITIATOR = {
    {"Let the initiator approve, as before", "与原先一样，允许发起人审批"},
    .attribute = "onSelf",
    .value = "ask"};

static const FindingType DUPLICATES_KEPT = {
    "import-approvers",
    GRAVITY_TRANSLATED,
    {"As on its old engine, somebody who is listed twice for “{element}” gets two tasks: bf:onDuplicate=\"keep\".",
     "与原引擎一致，在“{element}”的名单中出现两次的人会收到两个任务：bf:onDuplicate=\"keep\"。"},
    {"To give each person one vote, set bf:onDuplicate to “merge”.",
     "如需每人只有一票，请把 bf:onDuplicate 设为“merge”。"}};

static const Fix KEEP_DUPLICATES = {
    {"Keep a task for each entry, as before", "与原先一样，名单中每一项各有一个任务"},
    .attribute = "onDuplicate",
    .value = "keep"};

static const FindingType SCOPE_OPEN = {
    "scope-policy-missing",
    GRAVITY_ASSUMED,
    {"“{element}” does not say whether a reject may cross its border. It is taken to be open.",
     "“{element}”没有设置驳回能否跨越它的边界，现按开放处理。"},
    {"To keep rejects inside it, set bf:rejectScope to “closed”.",
     "如需把驳回限制在其内部，请把 bf:rejectScope 设为“closed”。"}};

static const Fix OPEN_SCOPE = {{"Let rejects cross its border", "允许驳回跨越其边界"},
                               .attribute = "rejectScope",
                               .value = "open"};

static const FindingType EMPTY_LIST_SKIPS = {
    "countersign-empty-skipped",
    GRAVITY_ASSUMED,
    {"With an empty list of signers, “{element}” is skipped, as on Flowable: nobody approves, and the request goes on.",
     "会签人名单为空时，“{element}”会像在 Flowable 中一样被跳过：无人审批，申请直接继续。"},
    {"To stop such a request instead, set bf:onNobody to “admin”.",
     "如需拦下这类申请，请把 bf:onNobody 设为“admin”。"}};

static const FindingType EMPTY_RULE_WAITS = {
    "countersign-empty-skipped",
    GRAVITY_ASSUMED,
    {"Flowable skips a countersign that has no signers. Where the rule of “{element}” finds nobody, it waits for an admin instead, since its people may only be missing here.",
     "Flowable 会跳过没有会签人的会签。“{element}”的规则找不到人时则会等待管理员处理，因为这些人可能只是尚未在此创建。"},
    {"To skip it all the same, set bf:onNobody to “pass”.",
     "如仍需跳过，请把 bf:onNobody 设为“pass”。"}};

static const FindingType SEEMS_TO_REFUSE = {
    "import-outcome",
    GRAVITY_NEEDS_PERSON,
    {"By its name, “{element}” turns the request down, but a request that ends there is shown as completed.",
     "从名称看，“{element}”表示申请未获批准，但在此结束的申请会显示为已完成。"},
    {"Set its bf:outcome to “refused”, or to “completed” if that is meant.",
     "请把它的 bf:outcome 设为“refused”；如果确实是已完成，请设为“completed”。"}};

static const FindingType UNDONE_MORE_OFTEN = {
    "import-compensation",
    GRAVITY_ASSUMED,
    {"On its old engine only the model's own events ran “{element}”. Here it also runs when a reject, recall, refusal or cancellation undoes its step.",
     "在原引擎中，只有模型自己的事件才会执行“{element}”。在这里，驳回、撤回、拒绝或取消撤销其节点时，它也会执行。"},
    {"If your application undoes that work itself when it deletes an instance, stop that.",
     "如果你的系统在删除实例时会自行撤销该操作，请停止这样做。"}};

static const FindingType END_COMPENSATES = {
    "import-compensation",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” undoes the finished steps, as BPMN says. Flowable takes it for a plain end.",
     "按照 BPMN 的规定，“{element}”会撤销已完成的节点；而 Flowable 只把它当作普通的结束事件。"},
    {"If nothing is to be undone there, make it a plain end event.",
     "如果此处无需撤销，请把它改为普通的结束事件。"}};

static const char *assignee_variable(Translation *translation, const xmlNode *task) {
    const char *assignee = get_vendor(translation, task, "assignee");
    return assignee ? expression_lone_variable(expression_parse(translation->arena, assignee))
                    : NULL;
}

/* RuoYi's hosts set `initiator` or `INITIATOR` themselves, so their files do not declare it. */
static void assume_initiator(Translation *translation, xmlNode *task, xmlNode *start) {
    const char *assignee = get_vendor(translation, task, "assignee");
    const char *variable = assignee_variable(translation, task);
    if (!start || !variable || g_ascii_strcasecmp(variable, "initiator") != 0) {
        return;
    }
    const char *declared = get_vendor(translation, start, "initiator");
    if (string_equals(declared, variable)) {
        return;
    }
    if (declared) {
        take_named_people(translation, task);
        put_setting(task, "approvers", "initiator");
    } else {
        put_vendor(start, "initiator", variable);
    }
    translation_report(translation, &INITIATOR_VARIABLE, task, PARAMS("assignee", assignee));
}

static bool is_initiators_own(Translation *translation, const xmlNode *task, const xmlNode *start) {
    const char *rule = get_setting(translation, task, "approvers");
    const char *variable = assignee_variable(translation, task);
    return !multi_instance_of(task) &&
           (rule
                ? string_equals(rule, "initiator")
                : variable && string_equals(variable, get_vendor(translation, start, "initiator")));
}

Finding *report_self_approval(Translation *translation, const xmlNode *task) {
    return translation_report(translation, &SELF_APPROVAL, task, NULL);
}

static void assume_self_approval(Translation *translation, xmlNode *task, const xmlNode *start) {
    if (!translation->has_own_settings && !get_setting(translation, task, "onSelf") &&
        !is_initiators_own(translation, task, start)) {
        put_setting(task, ASK_INITIATOR.attribute, ASK_INITIATOR.value);
        report_self_approval(translation, task)->fix = &ASK_INITIATOR;
    }
}

static void assume_empty_list_skips(Translation *translation, xmlNode *task) {
    if (multi_instance_of(task) && !get_setting(translation, task, "onNobody")) {
        bool has_rule = get_setting(translation, task, "approvers");
        put_setting(task, "onNobody", has_rule ? "admin" : "passEmpty");
        translation_report(translation, has_rule ? &EMPTY_RULE_WAITS : &EMPTY_LIST_SKIPS, task,
                           NULL);
    }
}

static void assume_duplicates_kept(Translation *translation, xmlNode *task) {
    if (!translation->has_own_settings && multi_instance_of(task) &&
        !get_setting(translation, task, "approvers")) {
        put_setting(task, KEEP_DUPLICATES.attribute, KEEP_DUPLICATES.value);
        translation_report(translation, &DUPLICATES_KEPT, task, NULL)->fix = &KEEP_DUPLICATES;
    }
}

static void assume_open(Translation *translation, xmlNode *scope) {
    if (!get_setting(translation, scope, "rejectScope") &&
        !string_equals(get_plain(translation, scope, "triggeredByEvent"), "true")) {
        put_setting(scope, OPEN_SCOPE.attribute, OPEN_SCOPE.value);
        translation_report(translation, &SCOPE_OPEN, scope, NULL)->fix = &OPEN_SCOPE;
    }
}

static void question_outcome(Translation *translation, const xmlNode *end) {
    static const char *const WORDS[] = {"驳回",   "拒绝",  "不同意", "不通过", "未通过",
                                        "reject", "refus", "declin", "denied", NULL};
    if (end->parent == translation->process && !get_setting(translation, end, "outcome") &&
        is_named_like(translation, end, WORDS)) {
        translation_report(translation, &SEEMS_TO_REFUSE, end, NULL);
    }
}

static void explain_compensation(Translation *translation, const xmlNode *element) {
    if (translation->has_own_settings) {
        return;
    }
    if (string_equals(get_plain(translation, element, "isForCompensation"), "true")) {
        translation_report(translation, &UNDONE_MORE_OFTEN, element, NULL);
    } else if (element_is(element, "endEvent") &&
               xml_child(element, VOCABULARY_BPMN, "compensateEventDefinition")) {
        translation_report(translation, &END_COMPENSATES, element, NULL);
    }
}

void assume_defaults(Translation *translation) {
    xmlNode *start = (xmlNode *)xml_child(translation->process, VOCABULARY_BPMN, "startEvent");
    LIST_EACH (xmlNode, element, translation->elements) {
        explain_compensation(translation, element);
        if (element_is(element, "userTask")) {
            assume_initiator(translation, element, start);
            assume_self_approval(translation, element, start);
            assume_empty_list_skips(translation, element);
            assume_duplicates_kept(translation, element);
        } else if (element_is(element, "subProcess") || element_is(element, "transaction") ||
                   element_is(element, "callActivity")) {
            assume_open(translation, element);
        } else if (element_is(element, "endEvent")) {
            question_outcome(translation, element);
        }
    }
}
