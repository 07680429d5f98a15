#include "engine/definition/model/reading.h"

#define BIT(kind) (1U << (kind))
#define CATCHING (BIT(NODE_START_EVENT) | BIT(NODE_CATCH_EVENT) | BIT(NODE_BOUNDARY_EVENT))
#define THROWING (BIT(NODE_THROW_EVENT) | BIT(NODE_END_EVENT))

typedef struct Definition {
    const char *element;
    TriggerKind trigger;
    unsigned node_kinds;   /* where BPMN allows it */
    const char *reference; /* the attribute that names its declaration */
} Definition;

static const Definition DEFINITIONS[] = {
    {"messageEventDefinition", TRIGGER_MESSAGE, CATCHING | THROWING, "messageRef"},
    {"signalEventDefinition", TRIGGER_SIGNAL, CATCHING | THROWING, "signalRef"},
    {"timerEventDefinition", TRIGGER_TIMER, CATCHING, NULL},
    {"errorEventDefinition", TRIGGER_ERROR,
     BIT(NODE_START_EVENT) | BIT(NODE_BOUNDARY_EVENT) | BIT(NODE_END_EVENT), "errorRef"},
    {"escalationEventDefinition", TRIGGER_ESCALATION,
     BIT(NODE_START_EVENT) | BIT(NODE_BOUNDARY_EVENT) | THROWING, "escalationRef"},
    {"conditionalEventDefinition", TRIGGER_CONDITION, CATCHING, NULL},
    {"terminateEventDefinition", TRIGGER_TERMINATE, BIT(NODE_END_EVENT), NULL},
    {"compensateEventDefinition", TRIGGER_COMPENSATE, THROWING, NULL},
    {"cancelEventDefinition", TRIGGER_CANCEL, BIT(NODE_BOUNDARY_EVENT) | BIT(NODE_END_EVENT), NULL},
    {"linkEventDefinition", TRIGGER_NONE, BIT(NODE_CATCH_EVENT) | BIT(NODE_THROW_EVENT), NULL},
};

static const FaultType START_NAME_UNKNOWN = {
    "start-invalid",
    true,
    {"“{subject}” starts on an event named “{name}”, which gives no name before there is a request.",
     "“{subject}”由名为“{name}”的事件启动，但在申请发起之前无法得出这个名称。"},
    {"Use a fixed name. Of the variables, only variableContainer.definitionKey is known here.",
     "请使用固定的名称。此处可用的变量只有 variableContainer.definitionKey。"}};

static const FaultType CODE_IS_FORMULA = {
    "unsupported",
    true,
    {"The code of “{subject}” is the formula {formula}, and Backflow matches only fixed codes.",
     "“{subject}”的代码是公式 {formula}，而 Backflow 只能匹配固定的代码。"},
    {"Use a fixed code. To choose among several, put a gateway before one event for each.",
     "请使用固定的代码。如需在多个代码中选择，请为每个代码各画一个事件，并在前面加上网关。"}};

static const FaultType MAPPING_WITHOUT_CODE = {
    "attribute-invalid",
    true,
    {"“{subject}” turns a failure into an error, but gives no error code.",
     "“{subject}”要把失败转为错误，但没有给出错误码。"},
    {"Fill in the code, or remove that mapping.", "请填写错误码，或删除这条映射。"}};

void read_declaration(Reader *reader, const xmlNode *element) {
    const char *naming = xml_naming_attribute(element);
    if (!naming) {
        return;
    }
    const char *id = read_text(reader, element, VOCABULARY_BPMN, "id");
    const char *name = read_text(reader, element, VOCABULARY_BPMN, naming);
    if (id) {
        Declaration *declaration = ARENA_NEW(reader->scratch, Declaration);
        declaration->name = name ? name : id;
        declaration->correlation_variable =
            read_text(reader, element, VOCABULARY_BACKFLOW, "correlateBy");
        declaration->is_local = string_equals(
            read_text(reader, element, VOCABULARY_VENDOR, "scope"), "processInstance");
        g_hash_table_insert(reader->declarations, (char *)id, declaration);
    }
}

/* As in Flowable, a reference to nothing is itself the name. */
static void follow_reference(Reader *reader, const xmlNode *element, const char *attribute,
                             Trigger *trigger) {
    const char *id = read_reference(reader, element, attribute);
    const Declaration *declaration = id ? g_hash_table_lookup(reader->declarations, id) : NULL;
    trigger->name = declaration ? declaration->name : id;
    if (declaration) {
        trigger->is_local = declaration->is_local;
        trigger->correlation_variable = declaration->correlation_variable;
    }
}

/* What starts a process is subscribed to on publishing, so its name is worked out here. */
static void fix_start_name(Reader *reader, const xmlNode *element, Trigger *trigger) {
    Arena *scratch = reader->scratch;
    Json *known = json_new_object(scratch);
    json_put(scratch, known, "variableContainer",
             params_to_json(scratch, PARAMS("definitionKey", reader->process->key)));
    const char *name = json_string(expression_evaluate(
        scratch, trigger->name_expression, bindings_of_object(known), &(Error){.arena = scratch}));
    trigger->name_expression = NULL;
    if (string_is_empty(name)) {
        reader_fault(reader, element, &START_NAME_UNKNOWN, PARAMS("name", trigger->name));
    } else {
        trigger->name = arena_copy_string(reader->arena, name);
    }
}

/* Of a message or signal. As in Flowable, a reference comes before an expression. */
static void read_name_expression(Reader *reader, const xmlNode *element, Node *node) {
    Trigger *trigger = &node->trigger;
    const Expression *given =
        read_condition(reader, element, VOCABULARY_VENDOR,
                       trigger->kind == TRIGGER_SIGNAL ? "signalExpression" : "messageExpression");
    const Expression *name = trigger->name ? reader_parse(reader, trigger->name) : given;
    if (!name) {
        return;
    }
    trigger->name = trigger->name ? trigger->name : expression_source(name);
    trigger->name_expression = expression_is_plain_text(name) ? NULL : name;
    if (trigger->name_expression && node->kind == NODE_START_EVENT && !node->scope->owner) {
        fix_start_name(reader, element, trigger);
    }
}

static void read_correlation(Reader *reader, const xmlNode *element, Trigger *trigger) {
    const char *variable = read_text(reader, element, VOCABULARY_BACKFLOW, "correlateBy");
    if (variable) {
        trigger->correlation_variable = variable;
    }
}

static void read_timer(Reader *reader, const xmlNode *definition, Trigger *trigger) {
    static const char *const ELEMENTS[] = {
        [TIMER_DURATION] = "timeDuration", [TIMER_DATE] = "timeDate", [TIMER_CYCLE] = "timeCycle"};
    for (TimerKind kind = 0; kind < G_N_ELEMENTS(ELEMENTS); kind++) {
        const Expression *timer = read_child_expression(reader, definition, ELEMENTS[kind]);
        if (timer && trigger->timer) {
            reader_unsupported(reader, definition, "<timeDuration> + <timeDate> + <timeCycle>");
        } else if (timer) {
            const xmlNode *element = xml_child(definition, VOCABULARY_BPMN, ELEMENTS[kind]);
            trigger->timer = timer;
            trigger->timer_kind = kind;
            trigger->timer_end = read_expression(reader, element, VOCABULARY_VENDOR, "endDate");
            reader_report_unread(reader, element);
        }
    }
    if (!trigger->timer) {
        reader_missing(reader, definition, "timeDuration / timeDate / timeCycle");
    }
}

static void read_awaited_condition(Reader *reader, const xmlNode *definition, Trigger *trigger) {
    trigger->condition = read_child_condition(reader, definition, "condition");
    if (!trigger->condition) {
        reader_missing(reader, definition, "condition");
    }
}

static const Definition *find_definition(const xmlNode *element, const Node *event) {
    for (size_t row = 0; row < G_N_ELEMENTS(DEFINITIONS); row++) {
        if (xml_is(element, VOCABULARY_BPMN, DEFINITIONS[row].element) &&
            (DEFINITIONS[row].node_kinds & BIT(event->kind))) {
            return &DEFINITIONS[row];
        }
    }
    return NULL;
}

static void read_definition(Reader *reader, const xmlNode *element, const Definition *definition,
                            Node *event) {
    Trigger *trigger = &event->trigger;
    bool is_thrown = THROWING & BIT(event->kind);
    trigger->kind = definition->trigger;
    if (definition->reference) {
        follow_reference(reader, element, definition->reference, trigger);
    }
    if (trigger->kind == TRIGGER_MESSAGE || trigger->kind == TRIGGER_SIGNAL) {
        read_name_expression(reader, element, event);
    } else if (reader->process->has_feel && trigger->name && *trigger->name == '=') {
        reader_fault(reader, element, &CODE_IS_FORMULA, PARAMS("formula", trigger->name));
    }
    if (trigger->kind == TRIGGER_MESSAGE) {
        read_correlation(reader, element, trigger);
        read_correlation(reader, element->parent, trigger);
        if (is_thrown) {
            read_service(reader, element->parent, event);
            read_service(reader, element, event);
        }
    } else if (trigger->kind == TRIGGER_TIMER) {
        read_timer(reader, element, trigger);
    } else if (trigger->kind == TRIGGER_CONDITION) {
        read_awaited_condition(reader, element, trigger);
    } else if (trigger->kind == TRIGGER_TERMINATE) {
        trigger->terminates_group =
            read_flag(reader, element, VOCABULARY_VENDOR, "terminateMultiInstance", false);
        trigger->terminates_all =
            read_flag(reader, element, VOCABULARY_VENDOR, "terminateAll", false);
    } else if (trigger->kind == TRIGGER_COMPENSATE) {
        list_append(reader->scratch, &reader->compensation_throws, element->parent);
    } else if (trigger->kind == TRIGGER_ERROR || trigger->kind == TRIGGER_CANCEL) {
        trigger->is_interrupting = true;
    } else if (trigger->kind == TRIGGER_NONE) {
        event->kind = NODE_THROW_EVENT; /* the token passes through both ends of a link */
    }
    bool needs_no_code =
        trigger->kind == TRIGGER_ESCALATION || (trigger->kind == TRIGGER_ERROR && !is_thrown);
    bool is_sent_by_service = event->service.topic || event->service.endpoint;
    if (definition->reference && !trigger->name && !needs_no_code && !is_sent_by_service) {
        reader_missing(reader, element, definition->reference);
    }
    reader_report_unread(reader, element);
}

static bool is_definition(const xmlNode *element) {
    const char *name = (const char *)element->name;
    return xml_vocabulary(element->ns) == VOCABULARY_BPMN &&
           (g_str_has_suffix(name, "EventDefinition") || string_equals(name, "eventDefinitionRef"));
}

static void read_trigger(Reader *reader, const xmlNode *element, Node *event) {
    bool has_definition = false;
    XML_EACH (child, element) {
        if (!is_definition(child)) {
            continue;
        }
        const Definition *definition = find_definition(child, event);
        if (definition && !has_definition) {
            read_definition(reader, child, definition, event);
        } else {
            event->trigger.kind = TRIGGER_UNSUPPORTED;
            reader_unsupported(reader, child,
                               arena_printf(reader->scratch, "<%s>%s + <%s>", event->element,
                                            has_definition ? " + …" : "", child->name));
        }
        has_definition = true;
    }
    if (!has_definition &&
        (event->kind == NODE_CATCH_EVENT || event->kind == NODE_BOUNDARY_EVENT)) {
        event->trigger.kind = TRIGGER_UNSUPPORTED;
        reader_missing(reader, element, "eventDefinition (message / signal / timer)");
    }
}

void read_event(Reader *reader, const xmlNode *element, Node *event) {
    const char *interrupts = event->kind == NODE_START_EVENT ? "isInterrupting" : "cancelActivity";
    event->trigger.is_interrupting = read_flag(reader, element, VOCABULARY_BPMN, interrupts, true);
    read_trigger(reader, element, event);

    bool receives = (CATCHING & BIT(event->kind)) && (event->trigger.kind == TRIGGER_MESSAGE ||
                                                      event->trigger.kind == TRIGGER_SIGNAL);
    event->is_barrier = read_flag(reader, element, VOCABULARY_BACKFLOW, "barrier", receives);
    if (event->kind == NODE_START_EVENT) {
        read_start_step(reader, element, event);
    } else if (event->kind == NODE_END_EVENT) {
        event->refuses = read_choice(reader, element, "outcome", OUTCOME_WORDS, 0) == 1;
    }
}

void read_task_message(Reader *reader, const xmlNode *element, Node *task) {
    Trigger *trigger = &task->trigger;
    follow_reference(reader, element, "messageRef", trigger);
    read_correlation(reader, element, trigger);
    if (!trigger->name && task->kind == NODE_RECEIVE_TASK) {
        trigger->name = task->id;
    }
    trigger->kind = trigger->name ? TRIGGER_MESSAGE : TRIGGER_NONE;
    if (trigger->name) {
        read_name_expression(reader, element, task);
    }
}

void read_failure_mappings(Reader *reader, const xmlNode *element, Node *step) {
    LIST_EACH (const xmlNode, source,
               read_extensions(reader, element, VOCABULARY_VENDOR, "mapException")) {
        FailureMapping *mapping = ARENA_NEW(reader->arena, FailureMapping);
        *mapping = (FailureMapping){xml_text(reader->arena, source),
                                    read_text(reader, source, VOCABULARY_BPMN, "rootCause"),
                                    read_text(reader, source, VOCABULARY_BPMN, "errorCode")};
        if (mapping->error_code) {
            list_append(reader->arena, &step->failure_mappings, mapping);
        } else {
            reader_fault(reader, source, &MAPPING_WITHOUT_CODE, NULL);
        }
    }
}
