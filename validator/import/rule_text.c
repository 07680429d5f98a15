/* Flowable's modeler, and some Activiti hosts, write a rule where the assignee belongs. */
#include <string.h>

#include "validator/import/translation.h"

static const FindingType RULE_TEXT = {
    "import-approvers",
    GRAVITY_ASSUMED,
    {"The assignee “{assignee}” of “{element}” is taken to mean the approver rule “{rule}”.",
     "“{element}”的办理人“{assignee}”已按审批人规则“{rule}”处理。"},
    {"Check that it finds the same people.", "请确认它找到的是同样的人。"}};

static const struct {
    const char *opening;
    const char *rule;
    bool rest_is_value;
} PHRASES[] = {
    {"$INITIATOR", "initiator", false},
    {"常用语:流程发起人", "initiator", false},
    {"常用语:直接上级", "manager", false},
    {"岗位:", "group", true},
};

void translate_rule_text(Translation *translation, xmlNode *task) {
    const char *assignee = get_vendor(translation, task, "assignee");
    for (size_t i = 0; assignee && i < G_N_ELEMENTS(PHRASES); i++) {
        if (!g_str_has_prefix(assignee, PHRASES[i].opening)) {
            continue;
        }
        const char *rest = assignee + strlen(PHRASES[i].opening);
        if (PHRASES[i].rest_is_value == (*rest != '\0')) {
            take_named_people(translation, task);
            put_setting(task, "approvers", PHRASES[i].rule);
            put_setting(task, "approverValue", *rest ? rest : NULL);
            translation_report(translation, &RULE_TEXT, task,
                               PARAMS("assignee", assignee, "rule", PHRASES[i].rule));
        }
    }
}
