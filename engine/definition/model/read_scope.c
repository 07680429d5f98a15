/* The graph of one scope: its nodes first, then all that refers to them. */
#include "engine/definition/model/reader.h"
#include "engine/definition/model/reading.h"

typedef struct NodeElement {
    const char *name;
    NodeKind kind;
    /* It is read as the nearest kind, so that the rest of the graph can still be judged. */
    bool is_unsupported;
} NodeElement;

static const NodeElement NODE_ELEMENTS[] = {
    {"userTask", NODE_USER_TASK, false},
    {"startEvent", NODE_START_EVENT, false},
    {"endEvent", NODE_END_EVENT, false},
    {"intermediateCatchEvent", NODE_CATCH_EVENT, false},
    {"intermediateThrowEvent", NODE_THROW_EVENT, false},
    {"boundaryEvent", NODE_BOUNDARY_EVENT, false},
    {"serviceTask", NODE_SERVICE_TASK, false},
    {"sendTask", NODE_SERVICE_TASK, false},
    {"scriptTask", NODE_SERVICE_TASK, false},
    {"businessRuleTask", NODE_SERVICE_TASK, false},
    {"receiveTask", NODE_RECEIVE_TASK, false},
    {"manualTask", NODE_MANUAL_TASK, false},
    {"task", NODE_MANUAL_TASK, false},
    {"subProcess", NODE_SUB_PROCESS, false},
    {"callActivity", NODE_CALL_ACTIVITY, false},
    {"exclusiveGateway", NODE_EXCLUSIVE_GATEWAY, false},
    {"parallelGateway", NODE_PARALLEL_GATEWAY, false},
    {"inclusiveGateway", NODE_INCLUSIVE_GATEWAY, false},
    {"eventBasedGateway", NODE_EVENT_GATEWAY, false},
    {"complexGateway", NODE_INCLUSIVE_GATEWAY, true},
    {"transaction", NODE_SUB_PROCESS, false},
    {"adHocSubProcess", NODE_SUB_PROCESS, true},
};

/* clang-format off */
static const char *const PASSIVE_ELEMENTS[] = {
    "sequenceFlow", "documentation", "extensionElements", "incoming", "outgoing", "laneSet",
    "association", "textAnnotation", "group", "dataObjectReference", "dataStoreReference",
    "ioSpecification", "ioBinding", "property", "dataInputAssociation", "dataOutputAssociation",
    "multiInstanceLoopCharacteristics", "standardLoopCharacteristics", "completionCondition",
    "auditing", "monitoring", "supports", "supportedInterfaceRef", "categoryValueRef", "performer",
    "resourceRole", "correlationSubscription", NULL};
/* clang-format on */

static const ErrorType TOO_MANY_ELEMENTS = {
    MODEL_TOO_LARGE_CODE,
    {"The model has more than the limit of 20,000 flow elements.",
     "模型中的流程元素超过了 20,000 个的上限。"},
    {"Split it into several files.", "请将其拆分为多个文件。"}};
static const ErrorType NESTED_TOO_DEEP = {
    MODEL_TOO_LARGE_CODE,
    {"Line {line}: sub-processes are nested deeper than the limit of 32.",
     "第 {line} 行：子流程的嵌套超过了 32 层的上限。"},
    {"Move the inner ones into a called process.", "请将内层子流程移到被调用的流程中。"}};
static const FaultType ID_REPEATED = {
    "id-duplicate",
    true,
    {"“{subject}” has the id “{id}”, which another element has too.",
     "“{subject}”的 id“{id}”与另一个元素重复。"},
    {"Give one of them another id.", "请修改其中一个的 id。"}};

static bool refuse(Reader *reader, const xmlNode *element, const ErrorType *type) {
    Json *params = json_new_object(reader->error->arena);
    json_put_integer(reader->error->arena, params, "line", model_xml_line(element));
    return error_raise_with(reader->error, type, params);
}

bool reader_count_element(Reader *reader, const xmlNode *element) {
    bool is_process = xml_is(element, VOCABULARY_BPMN, "process");
    size_t count = is_process ? reader->model->processes.count : ++reader->element_count;
    return count <= MODEL_ELEMENTS_MAX || refuse(reader, element, &TOO_MANY_ELEMENTS);
}

bool reader_claim_id(Reader *reader, const xmlNode *element, const char *id) {
    if (process_find_node(reader->process, id) || process_find_flow(reader->process, id)) {
        reader_fault(reader, element, &ID_REPEATED, PARAMS("id", id));
        return false;
    }
    return true;
}

void reader_turn_to(Reader *reader, const char *id, const char *name) {
    reader->subject_id = id;
    reader->subject_label = name ? name : id;
}

static const NodeElement *find_node_element(const xmlNode *element) {
    for (size_t row = 0; row < G_N_ELEMENTS(NODE_ELEMENTS); row++) {
        if (xml_is(element, VOCABULARY_BPMN, NODE_ELEMENTS[row].name)) {
            return &NODE_ELEMENTS[row];
        }
    }
    return NULL;
}

/* NULL for one whose id is missing or taken. Nothing need refer to a sub-process that an event
 * starts, so files leave its id out. */
static Node *add_node(Reader *reader, const xmlNode *element, const NodeElement *type,
                      Scope *scope) {
    const char *id = read_text(reader, element, VOCABULARY_BPMN, "id");
    const char *name = read_text(reader, element, VOCABULARY_BPMN, "name");
    if (!id && type->kind == NODE_SUB_PROCESS) {
        id = arena_printf(reader->arena, "%s#%zu", type->name, reader->process->all_nodes.count);
    }
    reader_turn_to(reader, id, name || id ? name : type->name);
    if (!id) {
        reader_missing(reader, element, "id");
    }
    if (!id || !reader_claim_id(reader, element, id)) {
        return NULL;
    }
    Node *node = ARENA_NEW(reader->arena, Node);
    node->kind = type->kind;
    node->element = type->name;
    node->id = id;
    node->name = name;
    node->line = model_xml_line(element);
    node->index = (int)scope->nodes.count;
    node->scope = scope;
    list_append(reader->arena, &scope->nodes, node);
    list_append(reader->arena, &reader->process->all_nodes, node);
    g_hash_table_insert(reader->process->nodes_by_id, (char *)id, node);
    return node;
}

static void read_gateway(Reader *reader, const xmlNode *element) {
    const char *type = read_text(reader, element, VOCABULARY_BPMN, "eventGatewayType");
    if (string_equals(type, "Parallel")) {
        reader_unsupported(reader, element, "eventGatewayType=\"Parallel\"");
    }
}

static void read_node(Reader *reader, const xmlNode *element, Node *node) {
    node->documentation =
        xml_text(reader->arena, xml_child(element, VOCABULARY_BPMN, "documentation"));
    node->listeners = read_listeners(reader, element);
    if (read_flag(reader, element, VOCABULARY_BPMN, "instantiate", false)) {
        reader_unsupported(reader, element, "instantiate=\"true\"");
    }
    if (node_is_gateway(node)) {
        read_gateway(reader, element);
    } else if (node_is_activity(node)) {
        read_activity(reader, element, node);
    } else {
        read_event(reader, element, node);
    }
    if (!node_is_gateway(node)) {
        read_step_variables(reader, element, node);
    }
    bool is_scope = node->kind == NODE_SUB_PROCESS || node->kind == NODE_EVENT_SUB_PROCESS ||
                    node->kind == NODE_CALL_ACTIVITY;
    if (node->kind != NODE_EXCLUSIVE_GATEWAY && node->kind != NODE_EVENT_GATEWAY) {
        node->reject_scope =
            read_choice(reader, element, "rejectScope",
                        is_scope ? SUB_PROCESS_SCOPE_WORDS : FORK_SCOPE_WORDS, REJECT_SCOPE_UNSET);
    }
    reader_report_unread(reader, element);
}

static bool read_body(Reader *reader, const xmlNode *element, Node *owner, int depth) {
    if (depth > MODEL_NESTING_MAX) {
        return refuse(reader, element, &NESTED_TOO_DEEP);
    }
    Scope *body = ARENA_NEW(reader->arena, Scope);
    body->process = reader->process;
    body->owner = owner;
    owner->body = body;
    return read_scope(reader, element, body, depth);
}

static void read_other_element(Reader *reader, const xmlNode *element, Scope *scope) {
    const char *name = (const char *)element->name;
    if (xml_vocabulary(element->ns) != VOCABULARY_BPMN || g_strv_contains(PASSIVE_ELEMENTS, name)) {
        return;
    }
    const char *id = read_text(reader, element, VOCABULARY_BPMN, "id");
    reader_turn_to(reader, id ? id : reader->process->key,
                   read_text(reader, element, VOCABULARY_BPMN, "name"));
    if (string_equals(name, "dataObject")) {
        read_data_object(reader, element, scope);
    } else {
        reader_unsupported(reader, element, arena_printf(reader->scratch, "<%s>", name));
    }
}

static void index_nodes(Reader *reader, Scope *scope) {
    LIST_EACH (const Node, node, scope->nodes) {
        if (node->kind == NODE_START_EVENT) {
            list_append(reader->arena, &scope->start_events, node);
            if (!scope->start && node->trigger.kind == TRIGGER_NONE) {
                scope->start = node;
            }
        } else if (node->kind == NODE_EVENT_SUB_PROCESS) {
            list_append(reader->arena, &scope->event_sub_processes, node);
        } else if (node->kind == NODE_INCLUSIVE_GATEWAY && node->incoming.count > 1) {
            list_append(reader->arena, &scope->inclusive_joins, node);
        }
    }
    bool is_triggered = scope->owner && scope->owner->kind == NODE_EVENT_SUB_PROCESS;
    if (is_triggered || scope->start_events.count == 1) {
        scope->start = list_first(scope->start_events);
    }
}

bool read_scope(Reader *reader, const xmlNode *element, Scope *scope, int depth) {
    List node_elements = {0};
    XML_EACH (child, element) {
        const NodeElement *type = find_node_element(child);
        if (!type) {
            read_other_element(reader, child, scope);
            continue;
        }
        if (!reader_count_element(reader, child)) {
            return false;
        }
        Node *node = is_compensation_boundary(child) ? NULL : add_node(reader, child, type, scope);
        if (!node) {
            continue;
        }
        list_append(reader->scratch, &node_elements, child);
        if (type->is_unsupported) {
            reader_unsupported(reader, child, arena_printf(reader->scratch, "<%s>", type->name));
        }
        read_node(reader, child, node);
        if (type->kind == NODE_SUB_PROCESS && !read_body(reader, child, node, depth + 1)) {
            return false;
        }
    }
    if (!read_connections(reader, element, scope, node_elements)) {
        return false;
    }
    read_handlers(reader, element, scope);
    index_nodes(reader, scope);
    return true;
}
