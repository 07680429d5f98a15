/* A listener ran inside the engine's transaction. It becomes an event in the outbox, which goes out
 * after the commit. */
#include "validator/import/translation.h"

static const FindingType OUTBOX_EVENT = {
    "import-listener",
    GRAVITY_NEEDS_PERSON,
    {"The “{event}” listener {code} of “{element}” is now an outbox event with the topic “{topic}”, sent on “{sentOn}”. A listener can no longer change variables or assignees.",
     "“{element}”的“{event}”监听器 {code} 已改为主题为“{topic}”的发件箱事件，在“{sentOn}”时发出。监听器不能再修改变量或办理人。"},
    {"Do its work in a webhook or a broker's consumer. What it set must come from a form or a service task.",
     "请在 Webhook 或消息队列的消费者中完成它的工作；它原先设置的变量应改由表单或服务任务提供。"}};

static const FindingType ENGINE_LISTENER = {
    "import-listener",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” had a listener for engine events, {code}, which no longer runs.",
     "“{element}”的引擎事件监听器 {code} 不再执行。"},
    {"The outbox sends every task and request event. Receive them with a webhook or a broker.",
     "发件箱会发出所有任务和申请事件，请用 Webhook 或消息队列接收。"}};

/* The nearest of Backflow's own. */
static const char *event_here(const xmlNode *element, const char *event) {
    static const char *const SAME[] = {"start", "end", "create", "complete", NULL};
    if (element_is(element, "sequenceFlow")) {
        return "take";
    }
    if (event && g_strv_contains(SAME, event)) {
        return event;
    }
    return element_is(element, "userTask") && !string_equals(event, "delete") ? "create" : "end";
}

static void note_variables_set(Translation *translation, const char *code) {
    g_autoptr(GRegex) call =
        g_regex_new("setVariable(?:Local)?\\s*\\(\\s*['\"]([^'\"]+)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(call, code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        list_append(translation->arena, &translation->listener_variables,
                    arena_own(translation->arena, g_match_info_fetch(match, 1), g_free));
    }
}

/* NULL for a script. */
static const char *code_of(Translation *translation, const xmlNode *listener) {
    const char *code = NULL;
    for (const char *const *name = JAVA_ATTRIBUTES; *name && !code; name++) {
        code = get_either(translation, listener, *name);
    }
    return code;
}

static void translate_listener(Translation *translation, xmlNode *element, xmlNode *listener) {
    const char *code = code_of(translation, listener);
    const char *topic = topic_for_code(translation->arena, code);
    const char *event = get_plain(translation, listener, "event");
    const char *sent_on = event_here(element, event);
    const char *script = xml_text(translation->arena, listener);
    if (code || script) {
        note_variables_set(translation, script ? script : code);
    }
    if (!topic || is_placeholder(translation, code) || g_str_has_prefix(topic, "execution.") ||
        g_str_has_prefix(topic, "task.")) {
        const char *id = get_plain(translation, element, "id");
        topic =
            arena_printf(translation->arena, "%s.%s", id ? id : "flow", event ? event : sent_on);
    }
    xmlNode *translated = put_extension(element, "listener", NULL);
    put_plain(translated, "event", sent_on);
    put_plain(translated, "topic", topic);
    translation_report(translation, &OUTBOX_EVENT, element,
                       PARAMS("event", event ? event : sent_on, "code", code ? code : "<script>",
                              "topic", topic, "sentOn", sent_on));
}

void translate_listeners(Translation *translation, xmlNode *element) {
    List listeners = take_extensions(translation, element, "executionListener");
    list_append_all(translation->arena, &listeners,
                    take_extensions(translation, element, "taskListener"));
    LIST_EACH (xmlNode, listener, listeners) {
        translate_listener(translation, element, listener);
    }
    LIST_EACH (xmlNode, listener, take_extensions(translation, element, "eventListener")) {
        translation_report(translation, &ENGINE_LISTENER, element,
                           PARAMS("code", code_of(translation, listener)));
    }
}
