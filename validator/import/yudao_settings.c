/* The settings of a whole model, which come along only with yudao's JSON. */
#include "validator/import/yudao.h"

static const FindingType SETTING = {"import-policies",
                                    GRAVITY_TRANSLATED,
                                    {"yudao's {name} of “{element}” became {setting}.",
                                     "“{element}”的芋道设置 {name} 已转换为 {setting}。"},
                                    NOTHING_TO_DO};

static const FindingType STARTERS = {
    "import-policies",
    GRAVITY_TRANSLATED,
    {"As in yudao, only these users may start “{element}”: {names}.",
     "与芋道一致，只有这些用户可以发起“{element}”：{names}。"},
    NOTHING_TO_DO};

static const FindingType TITLE_WITHOUT_TIME = {
    "import-policies",
    GRAVITY_ASSUMED,
    {"In yudao the title of “{element}” had the time of submitting. A title here has no place for that, so it is left out.",
     "在芋道中，“{element}”的标题含有发起时间；这里的标题不支持该内容，已将其略去。"},
    {"Each request shows that time anyway. To have a date in the title, name a date field in bf:title.",
     "每个申请本就会显示发起时间。如需在标题中显示日期，请在 bf:title 中引用日期字段。"}};

static void report(Translation *translation, const char *name, const char *setting,
                   const char *value) {
    translation_report(translation, &SETTING, translation->process,
                       PARAMS("name", name, "setting",
                              arena_printf(translation->arena, "%s=\"%s\"", setting, value)));
}

/* Where yudao's `name` is `code`, adds `word` to that setting of each user task. */
static void translate_for_tasks(Translation *translation, const char *name, const char *code,
                                const char *setting, const char *word) {
    Arena *arena = translation->arena;
    if (!string_equals(xml_text(arena, extension_of(translation->process, name)), code)) {
        return;
    }
    yudao_take(translation, translation->process, name);
    LIST_EACH (xmlNode, task, translation->elements) {
        if (element_is(task, "userTask")) {
            const char *before = get_setting(translation, task, setting);
            replace_setting(task, setting,
                            before ? arena_printf(arena, "%s %s", before, word) : word);
        }
    }
    report(translation, name, arena_printf(arena, "bf:%s", setting), word);
}

static void translate_title(Translation *translation) {
    const char *pattern = yudao_take(translation, translation->process, "titleSetting");
    const char *name = get_plain(translation, translation->process, "name");
    if (!pattern) {
        return;
    }
    GString *title = g_string_append(arena_string_buffer(translation->arena), pattern);
    g_string_replace(title, "{PROCESS_START_USER_ID}", "{applicant().name}", 0);
    if (g_string_replace(title, "{PROCESS_START_TIME}", "", 0)) {
        translation_report(translation, &TITLE_WITHOUT_TIME, translation->process, NULL);
    }
    g_string_replace(title, "{PROCESS_DEFINITION_NAME}", name ? name : "", 1);
    put_setting(translation->process, "title", title->str);
    translation_report(translation, &SETTING, translation->process,
                       PARAMS("name", "titleSetting", "setting", "bf:title"));
}

void translate_yudao_settings(Translation *translation) {
    const char *users = yudao_take(translation, translation->process, "startUserIds");
    const char *departments = yudao_take(translation, translation->process, "startDeptIds");
    if (users) {
        put_vendor(translation->process, "candidateStarterUsers", users);
        translation_report(translation, &STARTERS, translation->process, PARAMS("names", users));
    } else if (departments) {
        put_setting(translation->process, "starterDepartments", departments);
        report(translation, "startDeptIds", "bf:starterDepartments", departments);
    }
    translate_for_tasks(translation, "autoApprovalType", "1", "onRepeat", "pass");
    translate_for_tasks(translation, "allowCancelRunningProcess", "false", "disable", "cancel");
    translate_for_tasks(translation, "allowWithdrawTask", "false", "disable", "takeBack");
    translate_title(translation);
}
