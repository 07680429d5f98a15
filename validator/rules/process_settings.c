#include <string.h>

#include "validator/rules/rules.h"

enum {
    KEY_CHARACTERS_MAX = 200
};

static const FindingType KEY_TOO_LONG = {
    "process-key-invalid",
    GRAVITY_FATAL,
    {"The id of the process “{element}” is longer than 200 characters.",
     "流程“{element}”的 id 超过了 200 个字符。"},
    {"Give it a short id, such as “leave”. Requests are started by it.",
     "请改用简短的 id，例如“leave”。发起申请时要用到它。"}};

static const FindingType STARTER_IS_EXPRESSION = {
    "starters-invalid",
    GRAVITY_UNSAFE,
    {"“{element}” may be started by {starter}, but before the start there are no variables, so that matches nobody.",
     "“{element}”的可发起人员写成了 {starter}，但发起之前还没有任何变量，因此它不匹配任何人。"},
    {"List the ids of users or groups.", "请直接列出用户或用户组的 id。"}};

static void check_starters(Check *check, List starters) {
    LIST_EACH (const char, starter, starters) {
        if (strstr(starter, "${") || strstr(starter, "#{")) {
            report_process(check, &STARTER_IS_EXPRESSION, PARAMS("starter", starter));
        }
    }
}

void check_process_settings(Check *check) {
    const Process *process = check->process;
    if (g_utf8_strlen(process->key, -1) > KEY_CHARACTERS_MAX) {
        report_process(check, &KEY_TOO_LONG, NULL);
    }
    check_starters(check, process->starter_users);
    check_starters(check, process->starter_groups);
    check_starters(check, process->starter_departments);
}
