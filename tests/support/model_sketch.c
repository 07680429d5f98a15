#include "tests/support/model_sketch.h"

#include <string.h>

#include "tests/support/model_sketch_tree.h"

typedef struct Writer {
    Arena *arena;
    GString *body;
    GString *declarations; /* messages, signals and errors */
    GHashTable *declared_ids;
} Writer;

/* Kinds whose element is not simply the kind itself. */
static const char *const ELEMENTS[][2] = {
    {"start", "startEvent"},
    {"end", "endEvent"},
    {"catch", "intermediateCatchEvent"},
    {"throw", "intermediateThrowEvent"},
    {"boundary", "boundaryEvent"},
    {"user", "userTask"},
    {"service", "serviceTask"},
    {"receive", "receiveTask"},
    {"send", "sendTask"},
    {"manual", "manualTask"},
    {"script", "scriptTask"},
    {"sub", "subProcess"},
    {"eventSub", "subProcess"},
    {"call", "callActivity"},
    {"exclusive", "exclusiveGateway"},
    {"parallel", "parallelGateway"},
    {"inclusive", "inclusiveGateway"},
    {"eventGateway", "eventBasedGateway"},
};

static const char *const STANDARD_ATTRIBUTES[][2] = {
    {"name", "name"},        {"default", "default"},     {"isExecutable", "isExecutable"},
    {"on", "attachedToRef"}, {"calls", "calledElement"},
};

static const char FLOWABLE_ATTRIBUTES[] =
    " assignee candidateUsers candidateGroups dueDate priority category skipExpression formKey"
    " initiator class businessKey inheritVariables inheritBusinessKey candidateStarterUsers"
    " candidateStarterGroups ";
static const char WRITTEN_AS_CHILDREN[] =
    " timer date cycle message signal error terminate each as times sequential until in out"
    " while atMost testBefore input output collect collectValue"
    " escalation condition undoes compensate cancel documentation extension ";

static G_GNUC_PRINTF(2, 3) void write_escaped(GString *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(buffer, text);
}

static bool is_kind(const SketchElement *element, const char *kind) {
    return string_equals(element->kind, kind);
}

static bool is_multi_instance(const SketchElement *element) {
    return sketch_attribute(element, "each") || sketch_attribute(element, "times") ||
           sketch_attribute(element, "sequential") || sketch_attribute(element, "until") ||
           sketch_attribute(element, "as");
}

static const char *element_name(const SketchElement *element) {
    for (size_t row = 0; row < G_N_ELEMENTS(ELEMENTS); row++) {
        if (is_kind(element, ELEMENTS[row][0])) {
            return ELEMENTS[row][1];
        }
    }
    return element->kind;
}

/* NULL for what is written as a child element. */
static const char *attribute_name(Arena *arena, const SketchElement *element, const char *name) {
    for (size_t row = 0; row < G_N_ELEMENTS(STANDARD_ATTRIBUTES); row++) {
        if (string_equals(name, STANDARD_ATTRIBUTES[row][0])) {
            return STANDARD_ATTRIBUTES[row][1];
        }
    }
    const char *word = arena_printf(arena, " %s ", name);
    if (strstr(WRITTEN_AS_CHILDREN, word)) {
        return NULL;
    }
    if (string_equals(name, "interrupting")) {
        return is_kind(element, "boundary") ? "cancelActivity" : "isInterrupting";
    }
    if (strchr(name, ':')) {
        return name;
    }
    return arena_printf(arena, "%s:%s", strstr(FLOWABLE_ATTRIBUTES, word) ? "flowable" : "bf",
                        name);
}

static bool is_coded(const char *trigger) {
    return string_equals(trigger, "error") || string_equals(trigger, "escalation");
}

static const char *declare(Writer *writer, const char *kind, const char *name) {
    const char *key = arena_printf(writer->arena, "%s %s", kind, name);
    char *id = g_hash_table_lookup(writer->declared_ids, key);
    if (!id) {
        id = arena_printf(writer->arena, "%s_%u", kind, g_hash_table_size(writer->declared_ids));
        g_hash_table_insert(writer->declared_ids, (char *)key, id);
        write_escaped(writer->declarations, "<%s id=\"%s\" %s=\"%s\"/>\n", kind, id,
                      is_coded(kind) ? arena_printf(writer->arena, "%sCode", kind) : "name", name);
    }
    return id;
}

static const char *signer_variable(const SketchElement *node) {
    const char *name = sketch_attribute(node, "as");
    return name ? name : "signer";
}

static void assume_people(Arena *arena, SketchElement *node, const SketchElement *scope) {
    if (is_kind(node, "start") && is_kind(scope, "process") &&
        !sketch_attribute(node, "initiator")) {
        sketch_add_attribute(arena, node, "initiator", "initiator");
    }
    if (!is_kind(node, "user") || sketch_attribute(node, "assignee") ||
        sketch_attribute(node, "candidateUsers") || sketch_attribute(node, "candidateGroups") ||
        sketch_attribute(node, "approvers")) {
        return;
    }
    const char *assignee = string_equals(node->id, "apply") ? "${initiator}" : node->id;
    if (sketch_attribute(node, "each")) {
        assignee = arena_printf(arena, "${%s}", signer_variable(node));
    }
    sketch_add_attribute(arena, node, "assignee", assignee);
}

static void write_mapping(Writer *writer, const SketchAttribute *mapping) {
    const char *colon = strrchr(mapping->value, ':');
    if (!colon) {
        write_escaped(writer->body, "<flowable:%s variables=\"%s\"/>", mapping->name,
                      mapping->value);
        return;
    }
    const char *source = arena_copy_bytes(writer->arena, mapping->value, colon - mapping->value);
    write_escaped(writer->body, "<flowable:%s %s=\"%s\" target=\"%s\"/>", mapping->name,
                  strchr(source, '{') ? "sourceExpression" : "source", source, colon + 1);
}

static void write_extensions(Writer *writer, const SketchElement *element) {
    if (!sketch_attribute(element, "extension") && !sketch_attribute(element, "in") &&
        !sketch_attribute(element, "out") && !sketch_attribute(element, "input") &&
        !sketch_attribute(element, "output")) {
        return;
    }
    g_string_append(writer->body, "<extensionElements>");
    LIST_EACH (SketchAttribute, attribute, element->attributes) {
        if (string_equals(attribute->name, "extension")) {
            g_string_append(writer->body, attribute->value);
        } else if (string_equals(attribute->name, "in") || string_equals(attribute->name, "out")) {
            write_mapping(writer, attribute);
        } else if (g_strv_contains(PARAMS("input", "output"), attribute->name)) {
            size_t length = strcspn(attribute->value, ":");
            write_escaped(writer->body, "<bf:%s name=\"%s\" value=\"%s\"/>", attribute->name,
                          arena_copy_bytes(writer->arena, attribute->value, length),
                          attribute->value + length + 1);
        }
    }
    g_string_append(writer->body, "</extensionElements>");
}

static void write_text_child(Writer *writer, const char *name, const char *text) {
    if (text) {
        write_escaped(writer->body, "<%s>%s</%s>", name, text, name);
    }
}

static void write_timer(Writer *writer, const char *name, const char *text) {
    g_string_append(writer->body, "<timerEventDefinition>");
    write_text_child(writer, name, text);
    g_string_append(writer->body, "</timerEventDefinition>");
}

static void write_triggers(Writer *writer, const SketchElement *node) {
    LIST_EACH (SketchAttribute, attribute, node->attributes) {
        const char *name = attribute->name;
        bool is_error = is_coded(name);
        bool is_named = string_equals(name, "message") || string_equals(name, "signal");
        if (string_equals(name, "timer")) {
            write_timer(writer, "timeDuration", attribute->value);
        } else if (string_equals(name, "date")) {
            write_timer(writer, "timeDate", attribute->value);
        } else if (string_equals(name, "cycle")) {
            write_timer(writer, "timeCycle", attribute->value);
        } else if (string_equals(name, "compensate") && !string_equals(attribute->value, "true")) {
            write_escaped(writer->body, "<compensateEventDefinition activityRef=\"%s\"/>",
                          attribute->value);
        } else if (string_equals(name, "condition")) {
            write_escaped(
                writer->body,
                "<conditionalEventDefinition><condition>%s</condition></conditionalEventDefinition>",
                attribute->value);
        } else if (string_equals(name, "terminate") && string_equals(attribute->value, "group")) {
            g_string_append(writer->body,
                            "<terminateEventDefinition flowable:terminateMultiInstance=\"true\"/>");
        } else if (is_named && strstr(attribute->value, "${")) {
            write_escaped(writer->body, "<%sEventDefinition flowable:%sExpression=\"%s\"/>", name,
                          name, attribute->value);
        } else if (string_equals(name, "terminate") || string_equals(name, "cancel") ||
                   string_equals(name, "compensate") ||
                   (is_error && string_equals(attribute->value, "true"))) {
            write_escaped(writer->body, "<%sEventDefinition/>", name);
        } else if (is_error || is_named) {
            write_escaped(writer->body, "<%sEventDefinition %sRef=\"%s\"/>", name, name,
                          declare(writer, name, attribute->value));
        }
    }
}

static void write_gathering(Writer *writer, const SketchElement *node) {
    const char *collect = sketch_attribute(node, "collect");
    const char *value = sketch_attribute(node, "collectValue");
    List names = strings_split(writer->arena, collect ? collect : "", ":,");
    if (!names.count) {
        return;
    }
    write_escaped(writer->body,
                  "<extensionElements><flowable:variableAggregation target=\"%s\" bf:value=\"%s\">",
                  (const char *)list_first(names), value ? value : "");
    for (size_t i = 1; i < names.count; i++) {
        write_escaped(writer->body, "<variable source=\"%s\"/>", (const char *)names.items[i]);
    }
    g_string_append(writer->body, "</flowable:variableAggregation></extensionElements>");
}

static void write_loop(Writer *writer, const SketchElement *node) {
    const char *condition = sketch_attribute(node, "while");
    const char *maximum = sketch_attribute(node, "atMost");
    if (condition || maximum) {
        write_escaped(
            writer->body, "<standardLoopCharacteristics testBefore=\"%s\" loopMaximum=\"%s\">",
            sketch_attribute(node, "testBefore") ? "true" : "false", maximum ? maximum : "");
        write_text_child(writer, "loopCondition", condition);
        g_string_append(writer->body, "</standardLoopCharacteristics>");
    }
}

static void write_multi_instance(Writer *writer, const SketchElement *node) {
    const char *collection = sketch_attribute(node, "each");
    write_escaped(writer->body, "<multiInstanceLoopCharacteristics isSequential=\"%s\"",
                  string_equals(sketch_attribute(node, "sequential"), "true") ? "true" : "false");
    if (collection) {
        write_escaped(writer->body, " flowable:collection=\"%s\"", collection);
    }
    if (collection || sketch_attribute(node, "as")) {
        write_escaped(writer->body, " flowable:elementVariable=\"%s\"", signer_variable(node));
    }
    g_string_append(writer->body, ">");
    write_gathering(writer, node);
    write_text_child(writer, "loopCardinality", sketch_attribute(node, "times"));
    write_text_child(writer, "completionCondition", sketch_attribute(node, "until"));
    g_string_append(writer->body, "</multiInstanceLoopCharacteristics>");
}

static void write_flow(Writer *writer, const SketchElement *flow) {
    write_escaped(writer->body, "<sequenceFlow id=\"%s\" sourceRef=\"%s\" targetRef=\"%s\"",
                  flow->id, flow->source->id, flow->target->id);
    if (sketch_attribute(flow, "name")) {
        write_escaped(writer->body, " name=\"%s\"", sketch_attribute(flow, "name"));
    }
    g_string_append(writer->body, ">");
    write_extensions(writer, flow);
    write_text_child(writer, "conditionExpression", sketch_attribute(flow, "when"));
    g_string_append(writer->body, "</sequenceFlow>\n");
}

static List steps_undone_by(Writer *writer, const SketchElement *node) {
    const char *steps = sketch_attribute(node, "undoes");
    return strings_split(writer->arena, steps ? steps : "", ",");
}

/* The schema wants associations after all else. */
static void write_compensations(Writer *writer, const SketchElement *scope) {
    GString *associations = arena_string_buffer(writer->arena);
    LIST_EACH (const SketchElement, handler, scope->nodes) {
        LIST_EACH (const char, step, steps_undone_by(writer, handler)) {
            const char *event = arena_printf(writer->arena, "%s_by_%s", step, handler->id);
            write_escaped(writer->body,
                          "<boundaryEvent id=\"%s\" attachedToRef=\"%s\">"
                          "<compensateEventDefinition/></boundaryEvent>\n",
                          event, step);
            write_escaped(associations, "<association sourceRef=\"%s\" targetRef=\"%s\"/>\n", event,
                          handler->id);
        }
    }
    g_string_append(writer->body, associations->str);
}

static void write_element(Writer *writer, const SketchElement *element) {
    bool is_message_task = is_kind(element, "receive") || is_kind(element, "send");
    write_escaped(writer->body, "<%s id=\"%s\"", element_name(element), element->id);
    LIST_EACH (SketchAttribute, attribute, element->attributes) {
        const char *name = attribute_name(writer->arena, element, attribute->name);
        if (name) {
            write_escaped(writer->body, " %s=\"%s\"", name, attribute->value);
        } else if (is_message_task && string_equals(attribute->name, "message")) {
            write_escaped(writer->body, " messageRef=\"%s\"",
                          declare(writer, "message", attribute->value));
        }
    }
    g_string_append(writer->body, is_kind(element, "eventSub") ? " triggeredByEvent=\"true\"" : "");
    const char *undone = sketch_attribute(element, "undoes");
    g_string_append(writer->body, undone ? " isForCompensation=\"true\"" : "");
    g_string_append(writer->body, element->nodes.count > 0 ? ">\n" : ">");

    write_text_child(writer, "documentation", sketch_attribute(element, "documentation"));
    write_extensions(writer, element);
    if (!is_message_task) {
        write_triggers(writer, element);
    }
    if (is_multi_instance(element)) {
        write_multi_instance(writer, element);
    }
    write_loop(writer, element);
    LIST_EACH (SketchElement, node, element->nodes) {
        assume_people(writer->arena, node, element);
        write_element(writer, node);
    }
    LIST_EACH (SketchElement, flow, element->flows) {
        write_flow(writer, flow);
    }
    write_compensations(writer, element);
    write_escaped(writer->body, "</%s>\n", element_name(element));
}

char *sketch_to_xml(Arena *arena, const char *sketch) {
    Writer writer = {arena, arena_string_buffer(arena), arena_string_buffer(arena),
                     arena_string_map(arena)};
    LIST_EACH (SketchElement, process, sketch_parse(arena, sketch)) {
        write_element(&writer, process);
    }
    return arena_printf(arena,
                        "<definitions xmlns=\"http://www.omg.org/spec/BPMN/20100524/MODEL\""
                        " xmlns:flowable=\"http://flowable.org/bpmn\""
                        " xmlns:activiti=\"http://activiti.org/bpmn\""
                        " xmlns:camunda=\"http://camunda.org/schema/1.0/bpmn\""
                        " xmlns:bf=\"" BACKFLOW_NAMESPACE "\" targetNamespace=\"urn:sketch\">\n"
                        "%s%s</definitions>\n",
                        writer.body->str, writer.declarations->str);
}
