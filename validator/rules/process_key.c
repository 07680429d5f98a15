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

void check_process_key(Check *check) {
    const Process *process = check->process;
    if (g_utf8_strlen(process->key, -1) > KEY_CHARACTERS_MAX) {
        report_process(check, &KEY_TOO_LONG, NULL);
    }
}
