/* The names by which a waiting request is found must fit where they are stored. */
#include "validator/rules/rules.h"

enum {
    NAME_CHARACTERS_MAX = 255
};

static const FindingType NAME_TOO_LONG = {
    "attribute-invalid",
    GRAVITY_FATAL,
    {"The message, signal or topic of “{element}” has a name of more than 255 characters.",
     "“{element}”的消息、信号或主题名称超过了 255 个字符。"},
    {"Give it a short name.", "请改用简短的名称。"}};

static bool is_too_long(const char *name) {
    return name && g_utf8_strlen(name, -1) > NAME_CHARACTERS_MAX;
}

void check_name_lengths(Check *check, const Node *node) {
    const Expression *topic = node->service.topic;
    bool is_stored = node->trigger.kind == TRIGGER_MESSAGE || node->trigger.kind == TRIGGER_SIGNAL;
    if ((is_stored && is_too_long(node->trigger.name)) ||
        (topic && expression_is_plain_text(topic) && is_too_long(expression_source(topic)))) {
        report_node(check, &NAME_TOO_LONG, node, NULL);
    }
}
