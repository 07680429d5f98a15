#include "engine/definition/model/reading.h"
#include "engine/expression/feel/feel.h"

enum {
    ATTEMPTS_WHEN_ABSENT = 3,
    ATTEMPTS_MAX = 100,
};

static const FaultType DATA_ASSOCIATION_IGNORED = {
    "unsupported",
    false,
    {"“{subject}” has a data association that assigns or transforms values, which has no effect in Backflow.",
     "“{subject}”带有赋值或转换的数据关联，它在 Backflow 中不起作用。"},
    {"Use `in` and `out` mappings instead.", "请改用 in 和 out 映射。"}};

static const MultiInstance *read_multi_instance(Reader *reader, const xmlNode *element) {
    MultiInstance *loop = ARENA_NEW(reader->arena, MultiInstance);
    loop->is_sequential = read_flag(reader, element, VOCABULARY_BPMN, "isSequential", false);
    loop->cardinality = read_child_expression(reader, element, "loopCardinality");
    loop->completion_condition = read_child_condition(reader, element, "completionCondition");
    loop->collection = read_expression(reader, element, VOCABULARY_VENDOR, "collection");
    if (!loop->collection) {
        loop->collection = read_child_expression(reader, element, "loopDataInputRef");
    }
    loop->element_variable = read_text(reader, element, VOCABULARY_VENDOR, "elementVariable");
    if (!loop->element_variable) {
        const xmlNode *item = xml_child(element, VOCABULARY_BPMN, "inputDataItem");
        loop->element_variable = read_text(reader, item, VOCABULARY_BPMN, "name");
    }
    const char *index = read_text(reader, element, VOCABULARY_VENDOR, "elementIndexVariable");
    loop->index_variable = index ? index : "loopCounter";
    read_gatherings(reader, element, loop);
    reader_report_unread(reader, element);
    return loop;
}

/* Returns whether one of them says variables="all". */
static bool read_mappings(Reader *reader, const xmlNode *element, const char *name, Node *node,
                          List *mappings) {
    bool takes_all = false;
    LIST_EACH (const xmlNode, source, read_extensions(reader, element, VOCABULARY_VENDOR, name)) {
        Mapping *mapping = ARENA_NEW(reader->arena, Mapping);
        mapping->source_expression =
            read_expression(reader, source, VOCABULARY_BPMN, "sourceExpression");
        if (!mapping->source_expression) {
            mapping->source = read_text(reader, source, VOCABULARY_BPMN, "source");
        }
        mapping->target = read_text(reader, source, VOCABULARY_BPMN, "target");
        const Expression *key = read_expression(reader, source, VOCABULARY_BPMN, "businessKey");
        if (key) {
            node->call.business_key = key;
        } else if (string_equals(read_text(reader, source, VOCABULARY_BPMN, "variables"), "all")) {
            takes_all = true;
        } else if (!mapping->target || (!mapping->source && !mapping->source_expression)) {
            reader_missing(reader, source,
                           arena_printf(reader->scratch, "<%s> %s", name,
                                        mapping->target ? "source" : "target"));
        } else {
            list_append(reader->arena, mappings, mapping);
        }
    }
    return takes_all;
}

static void read_call(Reader *reader, const xmlNode *element, Node *node) {
    Call *call = &node->call;
    call->process_key = read_expression(reader, element, VOCABULARY_BPMN, "calledElement");
    if (!call->process_key) {
        reader_missing(reader, element, "calledElement");
    }
    if (string_equals(read_text(reader, element, VOCABULARY_VENDOR, "calledElementType"), "id")) {
        reader_unsupported(reader, element, "calledElementType=\"id\"");
    }
    call->business_key = read_expression(reader, element, VOCABULARY_VENDOR, "businessKey");
    call->inherits_business_key =
        read_flag(reader, element, VOCABULARY_VENDOR, "inheritBusinessKey", false);
    call->inherits_variables =
        read_flag(reader, element, VOCABULARY_VENDOR, "inheritVariables", false);
    call->inherits_variables |= read_mappings(reader, element, "in", node, &node->inputs);
    read_failure_mappings(reader, element, node);
    call->returns_variables = read_mappings(reader, element, "out", node, &node->outputs);
}

static const Expression *read_vendor_topic(Reader *reader, const xmlNode *element) {
    const xmlAttr *type = xml_attribute(element, VOCABULARY_VENDOR, "type");
    const char *word = xml_value(reader->scratch, type);
    if (string_equals(word, "external-worker") || string_equals(word, "external")) {
        reader_mark_read(reader, type);
    }
    return read_expression(reader, element, VOCABULARY_VENDOR, "topic");
}

static const Expression *read_feel(Reader *reader, const xmlNode *element, const char *name) {
    const char *source = read_text(reader, element, VOCABULARY_BACKFLOW, name);
    return source ? feel_parse(reader->arena, source, (List){0}) : NULL;
}

/* A message event may have these settings on itself or on its definition, so this adds to what
 * `node` already has. */
void read_service(Reader *reader, const xmlNode *element, Node *node) {
    Service *service = &node->service;
    const Expression *vendor_topic = read_vendor_topic(reader, element);
    const Expression *topic = read_expression(reader, element, VOCABULARY_BACKFLOW, "topic");
    const char *endpoint = read_text(reader, element, VOCABULARY_BACKFLOW, "endpoint");
    if (topic || vendor_topic) {
        service->topic = topic ? topic : vendor_topic;
    }
    if (endpoint) {
        service->endpoint = endpoint;
        service->body = read_feel(reader, element, "body");
        service->success = read_feel(reader, element, "success");
    }
    service->attempts = read_count(reader, element, "attempts", ATTEMPTS_MAX,
                                   service->attempts ? service->attempts : ATTEMPTS_WHEN_ABSENT);
    read_mappings(reader, element, "in", node, &node->inputs);
    read_mappings(reader, element, "externalWorkerInParameter", node, &node->inputs);
    read_mappings(reader, element, "out", node, &node->outputs);
    read_mappings(reader, element, "externalWorkerOutParameter", node, &node->outputs);
}

static void read_service_task(Reader *reader, const xmlNode *element, Node *task) {
    read_service(reader, element, task);
    read_failure_mappings(reader, element, task);
    bool has_performer = task->service.topic || task->service.endpoint;
    if (string_equals(task->element, "sendTask")) {
        read_task_message(reader, element, task);
    } else if (!has_performer && !string_equals(task->element, "serviceTask")) {
        reader_unsupported(reader, element, arena_printf(reader->scratch, "<%s>", task->element));
    }
}

static void report_unsupported_parts(Reader *reader, const xmlNode *element) {
    static const char *const QUANTITIES[] = {"startQuantity", "completionQuantity"};
    for (size_t row = 0; row < G_N_ELEMENTS(QUANTITIES); row++) {
        const xmlAttr *quantity = xml_attribute(element, VOCABULARY_BPMN, QUANTITIES[row]);
        const char *value = xml_value(reader->scratch, quantity);
        if (value && !string_equals(value, "1")) {
            reader_invalid(reader, quantity, "1");
        }
    }
    XML_EACH (child, element) {
        if (g_str_has_suffix((const char *)child->name, "putAssociation") &&
            (xml_child(child, VOCABULARY_BPMN, "assignment") ||
             xml_child(child, VOCABULARY_BPMN, "transformation"))) {
            reader_fault(reader, child, &DATA_ASSOCIATION_IGNORED, NULL);
        }
    }
}

void read_activity(Reader *reader, const xmlNode *element, Node *activity) {
    report_unsupported_parts(reader, element);
    activity->is_handler = read_flag(reader, element, VOCABULARY_BPMN, "isForCompensation", false);
    activity->is_transaction = string_equals(activity->element, "transaction");
    const xmlNode *loop = xml_child(element, VOCABULARY_BPMN, "multiInstanceLoopCharacteristics");
    activity->multi_instance = loop ? read_multi_instance(reader, loop) : NULL;
    activity->loop = read_loop(reader, element);
    activity->is_barrier = read_flag(reader, element, VOCABULARY_BACKFLOW, "barrier",
                                     activity->kind == NODE_RECEIVE_TASK);

    if (activity->kind == NODE_USER_TASK) {
        read_user_task(reader, element, activity);
        read_decision_use(reader, element, activity);
    } else if (string_equals(activity->element, "businessRuleTask") &&
               read_decision_use(reader, element, activity)) {
        activity->kind = NODE_MANUAL_TASK;
    } else if (activity->kind == NODE_SERVICE_TASK) {
        read_service_task(reader, element, activity);
    } else if (activity->kind == NODE_MANUAL_TASK) {
        read_copy_step(reader, element, activity);
    } else if (activity->kind == NODE_RECEIVE_TASK) {
        read_task_message(reader, element, activity);
    } else if (activity->kind == NODE_CALL_ACTIVITY) {
        read_call(reader, element, activity);
    } else if (activity->kind == NODE_SUB_PROCESS &&
               read_flag(reader, element, VOCABULARY_BPMN, "triggeredByEvent", false)) {
        activity->kind = NODE_EVENT_SUB_PROCESS;
    }
}
