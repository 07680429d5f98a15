/* What ties the nodes of a scope together: flows, default flows, link events and hosts. */
#include "engine/definition/model/reader.h"
#include "engine/definition/model/reading.h"

static const FaultType FLOW_END_UNKNOWN = {
    "flow-dangling",
    true,
    {"The flow “{subject}” is connected to “{id}”, which is not a node of the same process or sub-process.",
     "连线“{subject}”连接到“{id}”，但同一流程或子流程中没有这个节点。"},
    {"Connect both its ends. A flow cannot cross the border of a sub-process.",
     "请连接好它的两端。连线不能跨越子流程的边界。"}};
static const FaultType DEFAULT_UNKNOWN = {
    "flow-dangling",
    true,
    {"“{subject}” names “{id}” as its default flow, but no such flow leaves it.",
     "“{subject}”将“{id}”设为默认连线，但它没有这条出线。"},
    {"Choose one of its outgoing flows.", "请从它的出线中选择一条。"}};
static const FaultType LINK_UNKNOWN = {
    "flow-dangling",
    true,
    {"“{subject}” jumps to the link “{id}”, which nothing in the same scope catches.",
     "“{subject}”跳转到链接“{id}”，但同一范围内没有事件捕获它。"},
    {"Add a link catch event with that name.", "请添加同名的链接捕获事件。"}};
static const FaultType HOST_UNKNOWN = {
    "flow-dangling",
    true,
    {"The boundary event “{subject}” is attached to “{id}”, which is not a task or sub-process beside it.",
     "边界事件“{subject}”附着于“{id}”，但它不是同一范围内的任务或子流程。"},
    {"Put it on the border of a task or a sub-process.", "请将它放到任务或子流程的边框上。"}};

static Node *find_in_scope(const Scope *scope, const char *id) {
    const Node *node = process_find_node(scope->process, id);
    return node && node->scope == scope ? (Node *)node : NULL;
}

/* No id in a file has a `#`. */
static const char *made_up_id(Reader *reader) {
    return arena_printf(reader->arena, "flow#%u",
                        g_hash_table_size(reader->process->flows_by_id) + 1);
}

static Flow *add_flow(Reader *reader, Scope *scope, const char *id, Node *source, Node *target) {
    Flow *flow = ARENA_NEW(reader->arena, Flow);
    *flow = (Flow){.id = id, .index = (int)scope->flows.count, .source = source, .target = target};
    list_append(reader->arena, &scope->flows, flow);
    list_append(reader->arena, &source->outgoing, flow);
    list_append(reader->arena, &target->incoming, flow);
    g_hash_table_insert(reader->process->flows_by_id, (char *)id, flow);
    return flow;
}

static Node *read_flow_end(Reader *reader, const xmlNode *element, const Scope *scope,
                           const char *attribute) {
    const char *id = read_reference(reader, element, attribute);
    Node *node = find_in_scope(scope, id);
    if (!id) {
        reader_missing(reader, element, attribute);
    } else if (!node) {
        reader_fault(reader, element, &FLOW_END_UNKNOWN, PARAMS("id", id));
    }
    return node;
}

static void read_flow(Reader *reader, const xmlNode *element, Scope *scope) {
    const char *id = read_text(reader, element, VOCABULARY_BPMN, "id");
    const char *name = read_text(reader, element, VOCABULARY_BPMN, "name");
    id = id ? id : made_up_id(reader);
    reader_turn_to(reader, id, name);
    Node *source = read_flow_end(reader, element, scope, "sourceRef");
    Node *target = source ? read_flow_end(reader, element, scope, "targetRef") : NULL;
    if (!source || !target || !reader_claim_id(reader, element, id)) {
        return;
    }
    Flow *flow = add_flow(reader, scope, id, source, target);
    flow->name = name;
    flow->line = model_xml_line(element);
    flow->condition = read_child_condition(reader, element, "conditionExpression");
    flow->listeners = read_listeners(reader, element);
    reader_report_unread(reader, element);
}

static void read_default_flow(Reader *reader, const xmlNode *element, Node *node) {
    const char *id = read_reference(reader, element, "default");
    const Flow *flow = process_find_flow(reader->process, id);
    if (flow && flow->source == node) {
        node->default_flow = flow;
    } else if (id) {
        reader_fault(reader, element, &DEFAULT_UNKNOWN, PARAMS("id", id));
    }
}

static void attach_to_host(Reader *reader, const xmlNode *element, Node *event) {
    const char *id = read_reference(reader, element, "attachedToRef");
    Node *host = find_in_scope(event->scope, id);
    if (host && node_is_activity(host)) {
        event->host = host;
        list_append(reader->arena, &host->boundary_events, event);
        return;
    }
    reader_fault(reader, element, &HOST_UNKNOWN, PARAMS("id", id ? id : ""));
    /* Every boundary event has a host, so this one stays in the graph as a loose event. */
    event->kind = NODE_CATCH_EVENT;
}

/* NULL unless the element is a link event of that kind. */
static const char *link_name(Reader *reader, const xmlNode *element, const char *kind) {
    const xmlNode *link = xml_is(element, VOCABULARY_BPMN, kind)
                              ? xml_child(element, VOCABULARY_BPMN, "linkEventDefinition")
                              : NULL;
    if (!link) {
        return NULL;
    }
    const char *name = read_text(reader, link, VOCABULARY_BPMN, "name");
    name = name ? name : read_text(reader, element, VOCABULARY_BPMN, "name");
    /* Editors copy the label, with its line breaks. */
    List words = strings_split(reader->scratch, name ? name : "", " \t\r\n");
    return strings_join(reader->scratch, words, " ");
}

/* A pair of link events is a flow that is not drawn. */
static void connect_links(Reader *reader, Scope *scope, List node_elements) {
    GHashTable *catchers = NULL;
    LIST_EACH (Node, node, scope->nodes) {
        const char *name =
            link_name(reader, node_elements.items[node->index], "intermediateCatchEvent");
        if (name) {
            catchers = catchers ? catchers : arena_string_map(reader->scratch);
            g_hash_table_insert(catchers, (char *)name, node);
        }
    }
    LIST_EACH (Node, node, scope->nodes) {
        const xmlNode *element = node_elements.items[node->index];
        const char *name = link_name(reader, element, "intermediateThrowEvent");
        Node *catcher = name && catchers ? g_hash_table_lookup(catchers, name) : NULL;
        if (catcher) {
            add_flow(reader, scope, made_up_id(reader), node, catcher)->line = node->line;
        } else if (name) {
            reader_turn_to(reader, node->id, node->name);
            reader_fault(reader, element, &LINK_UNKNOWN, PARAMS("id", name));
        }
    }
}

bool read_connections(Reader *reader, const xmlNode *element, Scope *scope, List node_elements) {
    XML_EACH (child, element) {
        if (xml_is(child, VOCABULARY_BPMN, "sequenceFlow")) {
            if (!reader_count_element(reader, child)) {
                return false;
            }
            read_flow(reader, child, scope);
        }
    }
    connect_links(reader, scope, node_elements);
    LIST_EACH (Node, node, scope->nodes) {
        reader_turn_to(reader, node->id, node->name);
        read_default_flow(reader, node_elements.items[node->index], node);
        if (node->kind == NODE_BOUNDARY_EVENT) {
            attach_to_host(reader, node_elements.items[node->index], node);
        }
    }
    return true;
}
