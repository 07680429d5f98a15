/* Standard loops, the lists that a multi-instance activity collects, and a step's own variables. */
#include "engine/definition/model/reading.h"

enum {
    PASSES_MAX = 10000
};

const Loop *read_loop(Reader *reader, const xmlNode *activity) {
    const xmlNode *element = xml_child(activity, VOCABULARY_BPMN, "standardLoopCharacteristics");
    if (!element) {
        return NULL;
    }
    if (xml_child(activity, VOCABULARY_BPMN, "multiInstanceLoopCharacteristics") ||
        read_flag(reader, activity, VOCABULARY_BPMN, "triggeredByEvent", false) ||
        read_flag(reader, activity, VOCABULARY_BPMN, "isForCompensation", false)) {
        reader_unsupported(reader, element, "<standardLoopCharacteristics>");
        return NULL;
    }
    Loop *loop = ARENA_NEW(reader->arena, Loop);
    loop->condition = read_child_condition(reader, element, "loopCondition");
    loop->tests_before = read_flag(reader, element, VOCABULARY_BPMN, "testBefore", false);
    const xmlAttr *maximum = xml_attribute(element, VOCABULARY_BPMN, "loopMaximum");
    const char *text = xml_value(reader->scratch, maximum);
    guint64 count = 0;
    if (text && !g_ascii_string_to_unsigned(text, 10, 1, PASSES_MAX, &count, NULL)) {
        reader_invalid(reader, maximum, "1…10000");
    }
    loop->maximum = (int)count;
    reader_report_unread(reader, element);
    return loop;
}

static void own_what_is_read(Reader *reader, MultiInstance *group, const Expression *expression) {
    bool is_readable = expression && !expression_fault(expression);
    LIST_EACH (const char, name,
               is_readable ? expression_variables(reader->arena, expression) : (List){0}) {
        strings_add_once(reader->arena, &group->own_variables, name);
    }
}

static void read_member(Reader *reader, const xmlNode *element, MultiInstance *group,
                        Gathering *gathering) {
    Mapping *member = ARENA_NEW(reader->arena, Mapping);
    member->source = read_text(reader, element, VOCABULARY_BPMN, "source");
    member->target = read_text(reader, element, VOCABULARY_BPMN, "target");
    member->target = member->target ? member->target : member->source;
    if (member->source) {
        strings_add_once(reader->arena, &group->own_variables, member->source);
    } else {
        member->source_expression =
            read_condition(reader, element, VOCABULARY_BPMN, "sourceExpression");
        own_what_is_read(reader, group, member->source_expression);
    }
    if (member->target && (member->source || member->source_expression)) {
        list_append(reader->arena, &gathering->members, member);
    } else {
        reader_missing(reader, element, member->target ? "<variable> source" : "<variable> target");
    }
}

static void add_gathering(Reader *reader, const xmlNode *element, MultiInstance *group,
                          const Gathering *gathering) {
    own_what_is_read(reader, group, gathering->value);
    if (gathering->target) {
        list_append(reader->arena, &group->gatherings, gathering);
    } else {
        reader_missing(reader, element,
                       arena_printf(reader->scratch, "<%s> target", (const char *)element->name));
    }
}

static void read_aggregation(Reader *reader, const xmlNode *element, MultiInstance *group) {
    Gathering *gathering = ARENA_NEW(reader->arena, Gathering);
    gathering->target = read_text(reader, element, VOCABULARY_BPMN, "target");
    gathering->value = read_condition(reader, element, VOCABULARY_BACKFLOW, "value");
    XML_EACH (child, element) {
        if (string_equals((const char *)child->name, "variable")) {
            read_member(reader, child, group, gathering);
        }
    }
    for (const char *const *name = PARAMS("class", "delegateExpression"); *name; name++) {
        const char *code = read_text(reader, element, VOCABULARY_BPMN, *name);
        if (code) {
            reader_unsupported(reader, element,
                               arena_printf(reader->scratch, "%s=\"%s\"", *name, code));
        }
    }
    for (const char *const *name = PARAMS("createOverviewVariable", "storeAsTransientVariable");
         *name; name++) {
        if (read_flag(reader, element, VOCABULARY_BPMN, *name, false)) {
            reader_ignored(reader, element, arena_printf(reader->scratch, "%s=\"true\"", *name));
        }
    }
    add_gathering(reader, element, group, gathering);
}

void read_gatherings(Reader *reader, const xmlNode *element, MultiInstance *group) {
    LIST_EACH (const xmlNode, aggregation,
               read_extensions(reader, element, VOCABULARY_VENDOR, "variableAggregation")) {
        read_aggregation(reader, aggregation, group);
    }
    const xmlNode *output = xml_child(element, VOCABULARY_BPMN, "loopDataOutputRef");
    const char *item = read_text(reader, xml_child(element, VOCABULARY_BPMN, "outputDataItem"),
                                 VOCABULARY_BPMN, "name");
    if (output && !item) {
        reader_missing(reader, output, "<outputDataItem> name");
    } else if (output) {
        Gathering *gathering = ARENA_NEW(reader->arena, Gathering);
        gathering->target = xml_text(reader->arena, output);
        gathering->value =
            expression_parse(reader->arena, arena_printf(reader->arena, "${vars:get('%s')}", item));
        add_gathering(reader, output, group, gathering);
    }
}

static List read_assignments(Reader *reader, const xmlNode *element, const char *name) {
    List mappings = {0};
    LIST_EACH (const xmlNode, each, read_extensions(reader, element, VOCABULARY_BACKFLOW, name)) {
        Mapping *mapping = ARENA_NEW(reader->arena, Mapping);
        mapping->target = read_text(reader, each, VOCABULARY_BPMN, "name");
        mapping->source_expression = read_condition(reader, each, VOCABULARY_BPMN, "value");
        if (!mapping->target) {
            reader_missing(reader, each, arena_printf(reader->scratch, "<bf:%s> name", name));
        } else if (!g_regex_match_simple("^[^.#]+(\\.[^.]+){0,15}$", mapping->target, 0, 0)) {
            reader_invalid(reader, xml_attribute(each, VOCABULARY_BPMN, "name"), "stage, to.email");
        } else {
            list_append(reader->arena, &mappings, mapping);
        }
    }
    return mappings;
}

void read_step_variables(Reader *reader, const xmlNode *element, Node *node) {
    node->locals = read_assignments(reader, element, "input");
    node->results = read_assignments(reader, element, "output");
    if (node->kind == NODE_SERVICE_TASK || node->kind == NODE_CALL_ACTIVITY ||
        (node->kind == NODE_MANUAL_TASK && node->decision)) {
        node->keeps_answer = read_flag(reader, element, VOCABULARY_BACKFLOW, "keepsAnswer", false);
    }
}
