/* Flowable's event registry, whose channels and event definitions lie outside the BPMN file. An
 * event that is awaited becomes a message or a signal, and one that is sent becomes a job. What has
 * no match here is left in place, for the reader to refuse. */
#include "validator/import/translation.h"

static const FindingType AS_SIGNAL = {
    "import-event",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” waited for the event “{event}” of Flowable's event registry, with no correlation. It now waits for the signal of that name.",
     "“{element}”原先等待 Flowable 事件注册表中的事件“{event}”，且没有关联参数；现改为等待同名信号。"},
    {"Flowable's channels do not come along. Have the sender use POST /signals.",
     "Flowable 的通道不会随模型迁移，请让发送方改用 POST /signals。"}};

static const FindingType AS_MESSAGE = {
    "import-event",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” waited for the event “{event}” of Flowable's event registry. It now waits for the message of that name, whose key must be the value of “{variable}”.",
     "“{element}”原先等待 Flowable 事件注册表中的事件“{event}”；现改为等待同名消息，其关联键须为“{variable}”的值。"},
    {"Flowable's channels do not come along. Have the sender use POST /process-messages, or a broker. A message reaches one request.",
     "Flowable 的通道不会随模型迁移，请让发送方改用 POST /process-messages 或消息队列。一条消息只送达一个申请。"}};

static const FindingType BY_BUSINESS_KEY = {
    "import-event",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” waited for the event “{event}” of Flowable's event registry, which reached every request. It now waits for the message of that name, whose key must be the request's business key.",
     "“{element}”原先等待 Flowable 事件注册表中的事件“{event}”，该事件会送达所有申请；现改为等待同名消息，其关联键须为申请的业务键。"},
    {"Have the sender use POST /process-messages, once for each request. To reach all at once, draw a signal event in its place.",
     "请让发送方对每个申请调用一次 POST /process-messages。如需一次送达所有申请，请改用信号事件。"}};

static const FindingType PAYLOAD = {
    "import-event",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” copied parts of its event into variables. Now every variable that is sent is kept, under the name that it is sent with.",
     "“{element}”原先把事件的部分内容复制到变量中；现在发来的变量都会按原名保存。"},
    {"Have the sender send these variables: {names}.", "请让发送方提交这些变量：{names}。"}};

static const FindingType AS_JOB = {
    "import-event",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” sent the event “{event}” through Flowable's event registry. It is now a job with that topic, which carries the event's fields, and waits for an external worker.",
     "“{element}”原先通过 Flowable 事件注册表发送事件“{event}”；现改为同名主题的作业，携带事件的各个字段，等待外部工作者处理。"},
    {"Have a worker send the event, and then complete the job. If the task waited for an answer, complete the job with that answer's fields.",
     "请由工作者发送该事件并完成作业。如果该任务原先等待回复，请在收到回复后带上其字段完成作业。"}};

static void translate_sending(Translation *translation, xmlNode *task, const char *event) {
    LIST_EACH (const xmlNode, field, take_extensions(translation, task, "eventInParameter")) {
        const char *expression = get_plain(translation, field, "sourceExpression");
        put_mapping(task, "in", expression ? expression : get_plain(translation, field, "source"),
                    get_plain(translation, field, "target"));
    }
    LIST_EACH (const xmlNode, field, take_extensions(translation, task, "eventOutParameter")) {
        const char *source = get_plain(translation, field, "source");
        xmlNode *mapping = put_mapping(task, "out", NULL, get_plain(translation, field, "target"));
        if (source) {
            put_plain(mapping, "source", source);
        }
    }
    /* The worker does what these said. */
    for (const char *const *name =
             PARAMS("eventType", "channelKey", "systemChannel", "sendSynchronously",
                    "triggerEventType", "triggerEventCorrelationParameter");
         *name; name++) {
        take_extensions(translation, task, *name);
    }
    take_vendor(translation, task, "type");
    take_vendor(translation, task, "triggerable");
    put_setting(task, "topic", event);
    translation_report(translation, &AS_JOB, task, PARAMS("event", event));
}

/* A message has one key, which is a variable's value, and a start event takes any key. */
static bool read_correlation(Translation *translation, const xmlNode *element,
                             const char **variable) {
    size_t count = 0;
    XML_EACH (extension, extensions_of(element)) {
        if (xml_is(extension, VOCABULARY_VENDOR, "eventCorrelationParameter")) {
            count++;
            *variable = expression_lone_variable(
                expression_parse(translation->arena, get_plain(translation, extension, "value")));
        }
    }

    return !extension_of(element, "startEventCorrelationConfiguration") &&
           (count == 0 || (count == 1 && *variable && !starts_process(translation, element)));
}

static void report_payload(Translation *translation, xmlNode *element) {
    List names = {0};
    LIST_EACH (const xmlNode, field, take_extensions(translation, element, "eventOutParameter")) {
        const char *target = get_plain(translation, field, "target");
        list_append(translation->arena, &names, target ? target : "?");
    }
    if (names.count > 0) {
        translation_report(translation, &PAYLOAD, element,
                           PARAMS("names", strings_join(translation->arena, names, ", ")));
    }
}

static void translate_waiting(Translation *translation, xmlNode *element, const char *event) {
    const char *variable = NULL;
    if (!read_correlation(translation, element, &variable)) {
        return;
    }
    bool is_task = element_is(element, "receiveTask");
    bool is_message = variable || is_task;
    const char *definition = is_message ? "messageEventDefinition" : "signalEventDefinition";
    put_plain(is_task ? element : xmlNewChild(element, element->ns, BAD_CAST definition, NULL),
              is_message ? "messageRef" : "signalRef", event);
    put_setting(element, "correlateBy", variable);
    take_extensions(translation, element, "eventType");
    take_extensions(translation, element, "eventCorrelationParameter");
    const FindingType *type = variable ? &AS_MESSAGE : is_task ? &BY_BUSINESS_KEY : &AS_SIGNAL;
    translation_report(translation, type, element, PARAMS("event", event, "variable", variable));
    report_payload(translation, element);
}

void translate_event_registry(Translation *translation, xmlNode *element) {
    const char *event = xml_text(translation->arena, extension_of(element, "eventType"));
    if (!event) {
        return;
    }
    if (string_equals(get_vendor(translation, element, "type"), "send-event")) {
        translate_sending(translation, element, event);
    } else if (element_is(element, "startEvent") || element_is(element, "boundaryEvent") ||
               element_is(element, "intermediateCatchEvent") ||
               element_is(element, "receiveTask")) {
        translate_waiting(translation, element, event);
    }
}
