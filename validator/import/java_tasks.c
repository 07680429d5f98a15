/* A model cannot run code here. Whatever did becomes a job for an external worker. */
#include "validator/import/translation.h"

static const FindingType WORKER_JOB = {
    "import-worker-job",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” ran {code} inside the engine. It is now a job with the topic “{topic}”, and waits for an external worker.",
     "“{element}”原先在引擎内执行 {code}，现已改为主题为“{topic}”的作业，等待外部工作者处理。"},
    {"Run that code in a worker that takes this topic. The job gives it the request's variables.",
     "请在订阅该主题的工作者中执行这段逻辑，作业会把申请的变量交给它。"}};

static const FindingType FIELDS = {
    "import-worker-job",
    GRAVITY_NEEDS_PERSON,
    {"The job of “{element}” does not carry its injected fields: {names}.",
     "“{element}”的作业不会携带它的注入字段：{names}。"},
    {"Copy their values from the original file into the worker.",
     "请把它们的值从原文件复制到工作者中。"}};

static const FindingType RESULT = {"import-worker-job",
                                   GRAVITY_NEEDS_PERSON,
                                   {"“{element}” put its result in the variable “{name}”.",
                                    "“{element}”原先把结果存入变量“{name}”。"},
                                   {"Have the worker send that variable when it completes the job.",
                                    "请让工作者在完成作业时提交该变量。"}};

static const FindingType RETRIES = {
    "import-worker-job",
    GRAVITY_ASSUMED,
    {"“{element}” was retried as “{cycle}” says. Its job keeps a fixed number of attempts, but not the pauses.",
     "“{element}”原先按“{cycle}”重试。它的作业保留固定的尝试次数，但不保留重试间隔。"},
    {"Have the worker send retryTimeout when it fails a job.",
     "请让工作者在报告失败时提交 retryTimeout。"}};

static const FindingType NO_WORK = {
    "import-worker-job",
    GRAVITY_TRANSLATED,
    {"“{element}” only worked out {code}, so it needs no worker, and a request passes it at once.",
     "“{element}”原先只是求出 {code} 的值，因此不需要工作者，申请会直接通过。"},
    NOTHING_TO_DO};

/* A mail, HTTP, shell or decision task. */
static const char *take_built_in_kind(Translation *translation, xmlNode *element,
                                      const char **code) {
    static const char *const ATTRIBUTES[] = {"decisionRef", "rules", "type", NULL};
    for (const char *const *attribute = ATTRIBUTES; *attribute; attribute++) {
        const char *value = take_vendor(translation, element, *attribute);
        if (value) {
            *code = arena_printf(translation->arena, "%s=\"%s\"", *attribute, value);
            return value;
        }
    }
    return NULL;
}

static const char *take_result(Translation *translation, xmlNode *holder) {
    const char *result = take_vendor(translation, holder, "resultVariable");
    return result ? result : take_vendor(translation, holder, "resultVariableName");
}

static void report_left_behind(Translation *translation, xmlNode *holder, const xmlNode *node) {
    List names = {0};
    LIST_EACH (const xmlNode, field, take_extensions(translation, holder, "field")) {
        const char *name = get_plain(translation, field, "name");
        list_append(translation->arena, &names, name ? name : "?");
    }
    if (names.count > 0) {
        translation_report(translation, &FIELDS, node,
                           PARAMS("names", strings_join(translation->arena, names, ", ")));
    }
    const char *result = take_result(translation, holder);
    if (result) {
        translation_report(translation, &RESULT, node, PARAMS("name", result));
    }
}

/* R5/PT10M gives five attempts, and a list of pauses one more than it has. */
static void translate_retries(Translation *translation, xmlNode *element) {
    Arena *arena = translation->arena;
    const char *cycle =
        xml_text(arena, take_extension(translation, element, "failedJobRetryTimeCycle"));
    if (!cycle) {
        return;
    }
    guint64 attempts = cycle[0] == 'R'   ? g_ascii_strtoull(cycle + 1, NULL, 10)
                       : cycle[0] == 'P' ? strings_split(arena, cycle, ",").count + 1
                                         : 0;
    put_attempts(translation, element, attempts);
    translation_report(translation, &RETRIES, element, PARAMS("cycle", cycle));
}

static bool has_performer(Translation *translation, const xmlNode *element) {
    return get_setting(translation, element, "topic") ||
           get_setting(translation, element, "endpoint") ||
           get_setting(translation, element, "decision") ||
           get_vendor(translation, element, "topic");
}

/* Unless it also waits, may be skipped, or keeps its result to itself. */
static bool does_no_work(Translation *translation, const xmlNode *element) {
    for (const char *const *name =
             PARAMS("class", "delegateExpression", "type", "triggerable", "skipExpression",
                    "useLocalScopeForResultVariable", "storeResultVariableAsTransient");
         *name; name++) {
        if (get_vendor(translation, element, *name)) {
            return false;
        }
    }
    return element_is(element, "serviceTask") && !extension_of(element, "mapException") &&
           is_placeholder(translation, get_vendor(translation, element, "expression"));
}

static void make_plain_task(Translation *translation, xmlNode *task) {
    const char *code = take_vendor(translation, task, "expression");
    const char *result = take_result(translation, task);
    if (result) {
        put_parameter(task, "output", result, code);
    }
    take_extensions(translation, task, "field");
    take_extensions(translation, task, "failedJobRetryTimeCycle");
    xmlUnsetProp(task, BAD_CAST "implementation");
    xmlNodeSetName(task, BAD_CAST "task");
    translation_report(translation, &NO_WORK, task, PARAMS("code", code));
}

void translate_java_task(Translation *translation, xmlNode *element) {
    bool must_work =
        element_is(element, "serviceTask") || element_is(element, "scriptTask") ||
        element_is(element, "businessRuleTask") ||
        (element_is(element, "sendTask") && !get_plain(translation, element, "messageRef"));
    bool is_thrown =
        element_is(element, "intermediateThrowEvent") || element_is(element, "endEvent");
    /* Camunda puts a message event's code on its definition. */
    xmlNode *holder = is_thrown
                          ? (xmlNode *)xml_child(element, VOCABULARY_BPMN, "messageEventDefinition")
                          : element;
    if (!holder || !(must_work || is_thrown || element_is(element, "sendTask")) ||
        has_performer(translation, holder)) {
        return;
    }
    if (does_no_work(translation, element)) {
        make_plain_task(translation, element);
        return;
    }
    const char *code = NULL;
    for (const char *const *name = JAVA_ATTRIBUTES; *name && !code; name++) {
        code = take_vendor(translation, holder, *name);
    }
    const char *topic =
        is_placeholder(translation, code) ? NULL : topic_for_code(translation->arena, code);
    if (!code) {
        topic = take_built_in_kind(translation, holder, &code);
    }
    if (!code) {
        /* Camunda 8's job type is on the element, also for an event. */
        topic =
            get_plain(translation, take_extension(translation, element, "taskDefinition"), "type");
    }
    if (!code && !topic && !must_work) {
        return;
    }
    topic = topic ? topic : get_plain(translation, element, "id");
    code = code ? code : arena_printf(translation->arena, "<%s>", element->name);
    put_setting(element, "topic", topic);
    translate_retries(translation, element);
    translation_report(translation, &WORKER_JOB, element, PARAMS("code", code, "topic", topic));
    report_left_behind(translation, holder, element);
}
