/* The conventions of the RuoYi-Flowable family: `dataType`, `buttonList`, and the bean that turns a
 * task's candidates into its signers. */
#include <string.h>

#include "validator/import/translation.h"

static const FindingType APPROVERS = {
    "import-approvers",
    GRAVITY_TRANSLATED,
    {"RuoYi's approvers of “{element}” became the approver rule “{rule}”.",
     "“{element}”的若依审批人设置已转换为审批人规则“{rule}”。"},
    NOTHING_TO_DO};

static const FindingType BUTTONS = {
    "import-buttons",
    GRAVITY_TRANSLATED,
    {"RuoYi's buttons of “{element}” became bf:rejectTo=\"{kinds}\"{disabled}.",
     "“{element}”的若依按钮设置已转换为 bf:rejectTo=\"{kinds}\"{disabled}。"},
    {"There is no “jump” button: only an admin moves a request freely.",
     "这里没有“跳转”按钮：只有管理员可以任意移动申请。"}};

static const struct {
    const char *button;
    const char *action;
} ACTIONS[] = {
    {"refuse", "refuse"},     {"transfer", "transfer"}, {"delegate", "delegate"},
    {"addSign", "addSigner"}, {"cc", "copy"},
};

static const char *words_or_none(Arena *arena, List words) {
    return words.count > 0 ? strings_join(arena, words, " ") : "none";
}

static void translate_buttons(Translation *translation, xmlNode *task) {
    Arena *arena = translation->arena;
    const char *text = take_vendor(translation, task, "buttonList");
    if (!text) {
        return;
    }
    List buttons = strings_split(arena, text, ",");
    List kinds = {0};
    if (strings_contain(buttons, "reject") || strings_contain(buttons, "return")) {
        list_append(arena, &kinds, "previous");
    }
    if (strings_contain(buttons, "return")) {
        list_append(arena, &kinds, "any");
    }
    List disabled = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        if (!strings_contain(buttons, ACTIONS[i].button)) {
            list_append(arena, &disabled, ACTIONS[i].action);
        }
    }
    put_setting(task, "rejectTo", words_or_none(arena, kinds));
    const char *actions = disabled.count > 0 ? strings_join(arena, disabled, " ") : NULL;
    put_setting(task, "disable", actions);
    translation_report(translation, &BUTTONS, task,
                       PARAMS("kinds", words_or_none(arena, kinds), "disabled",
                              actions ? arena_printf(arena, " bf:disable=\"%s\"", actions) : ""));
}

/* "DEPT103,DEPT105" gives "103,105". NULL unless each of the groups is a department. */
static const char *departments_in(Arena *arena, const char *groups) {
    List ids = {0};
    LIST_EACH (const char, group, strings_split(arena, groups ? groups : "", ",")) {
        const char *id = g_str_has_prefix(group, "DEPT") ? group + strlen("DEPT") : "";
        if (!g_ascii_isdigit(*id)) {
            return NULL;
        }
        list_append(arena, &ids, id);
    }
    return ids.count > 0 ? strings_join(arena, ids, ",") : NULL;
}

static void put_rule(Translation *translation, xmlNode *task, const char *rule, const char *value) {
    take_named_people(translation, task);
    put_setting(task, "approvers", rule);
    put_setting(task, "approverValue", value);
    translation_report(translation, &APPROVERS, task, PARAMS("rule", rule));
}

static bool is_assigned_to_initiator(Translation *translation, const xmlNode *task) {
    const char *assignee = get_vendor(translation, task, "assignee");
    return assignee && !multi_instance_of(task) &&
           g_ascii_strcasecmp(assignee, "${initiator}") == 0;
}

void translate_ruoyi(Translation *translation, xmlNode *task) {
    const char *data_type = take_vendor(translation, task, "dataType");
    /* Both say which picker the editor shows. */
    const char *user_type = take_vendor(translation, task, "userType");
    translation->is_ruoyi |= user_type || data_type;
    if (user_type) {
        list_append(translation->arena, &translation->user_type_steps, task);
    }
    if ((user_type || data_type) && is_assigned_to_initiator(translation, task)) {
        list_append(translation->arena, &translation->applicant_steps, task);
    }
    translate_buttons(translation, task);

    const char *users = get_vendor(translation, task, "candidateUsers");
    const char *groups = get_vendor(translation, task, "candidateGroups");
    const char *departments = departments_in(translation->arena, groups);
    const char *collection = get_vendor(translation, multi_instance_of(task), "collection");
    bool signers_are_candidates =
        collection && strstr(collection, "multiInstanceHandler.getUserIds");
    bool is_by_group = groups && (!users || !string_equals(data_type, "USERS"));
    if (signers_are_candidates) {
        take_vendor(translation, multi_instance_of(task), "collection");
    }
    if (string_equals(data_type, "INITIATOR") && !collection) {
        put_rule(translation, task, "initiator", NULL);
        list_append(translation->arena, &translation->applicant_steps, task);
    } else if (departments &&
               (signers_are_candidates ? is_by_group
                                       : string_equals(data_type, "DEPTS") && !collection)) {
        put_rule(translation, task, "departmentMembers", departments);
    } else if (signers_are_candidates) {
        put_rule(translation, task, is_by_group ? "group" : "people", is_by_group ? groups : users);
    }
}
