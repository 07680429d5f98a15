/* Which step undoes which. A compensation boundary event waits for nothing and passes no token on,
 * so it is no node: all that is kept of it is its host's `handler`. */
#include "engine/definition/model/reading.h"

static const FaultType HOST_UNKNOWN = {
    "flow-dangling",
    true,
    {"The compensation event “{subject}” is attached to “{id}”, which is not a task or sub-process beside it.",
     "补偿事件“{subject}”附着于“{id}”，但它不是同一范围内的任务或子流程。"},
    {"Put it on the border of the step that is to be undone.",
     "请将它放到需要撤销的步骤的边框上。"}};
static const FaultType HANDLER_MISSING = {
    "flow-dangling",
    true,
    {"“{step}” has a compensation event, but no step that undoes it.",
     "“{step}”带有补偿事件，但没有用来撤销它的步骤。"},
    {"Connect the event to a step beside it that is marked for compensation, or remove the event.",
     "请将该事件连接到同一范围内标记为补偿的步骤，或删除该事件。"}};
static const FaultType HANDLER_REPEATED = {
    "flow-dangling",
    true,
    {"“{step}” is undone by more than one step.", "“{step}”有不止一个撤销步骤。"},
    {"Keep one. To do several things, make it a sub-process.",
     "请只保留一个。如需做多件事，请将它改为子流程。"}};
static const FaultType STEP_UNKNOWN = {
    "flow-dangling",
    true,
    {"“{subject}” undoes “{id}”, which is not a task or sub-process of this process.",
     "“{subject}”要撤销“{id}”，但它不是本流程中的任务或子流程。"},
    {"Choose the step to undo, or none to undo all.", "请选择要撤销的步骤；不选则全部撤销。"}};
static const FaultType ALWAYS_WAITS = {
    "unsupported",
    false,
    {"“{subject}” has waitForCompletion=\"false\", but Backflow goes on only when all is undone.",
     "“{subject}”带有 waitForCompletion=\"false\"，但 Backflow 会等全部撤销完成后才继续。"},
    {"To go on at once, put it on a parallel branch.", "如需立即继续，请将它放到并行分支上。"}};

static const xmlNode *definition_of(const xmlNode *element) {
    return xml_child(element, VOCABULARY_BPMN, "compensateEventDefinition");
}

bool is_compensation_boundary(const xmlNode *element) {
    return xml_is(element, VOCABULARY_BPMN, "boundaryEvent") && definition_of(element);
}

/* Editors put an association in any scope, or in the collaboration. */
static void collect_associations(Reader *reader, const xmlNode *element, int depth) {
    XML_EACH (child, element) {
        if (!xml_is(child, VOCABULARY_BPMN, "association")) {
            if (depth <= MODEL_NESTING_MAX) {
                collect_associations(reader, child, depth + 1);
            }
            continue;
        }
        const char *source = read_reference(reader, child, "sourceRef");
        const char *target = read_reference(reader, child, "targetRef");
        if (source && target) {
            List *targets = g_hash_table_lookup(reader->associations, source);
            targets = targets ? targets : ARENA_NEW(reader->scratch, List);
            list_append(reader->scratch, targets, target);
            g_hash_table_insert(reader->associations, (char *)source, targets);
        }
    }
}

static List associated_ids(Reader *reader, const xmlNode *element, const char *id) {
    if (!reader->associations) {
        reader->associations = arena_string_map(reader->scratch);
        collect_associations(reader, xmlDocGetRootElement(element->doc), 0);
    }
    const List *targets = id ? g_hash_table_lookup(reader->associations, id) : NULL;
    return targets ? *targets : (List){0};
}

static bool can_be_undone(const Node *node) {
    return node && node_is_activity(node) && node->kind != NODE_EVENT_SUB_PROCESS;
}

static void read_boundary(Reader *reader, const xmlNode *element, const Scope *scope) {
    const char *id = read_text(reader, element, VOCABULARY_BPMN, "id");
    const char *host_id = read_reference(reader, element, "attachedToRef");
    Node *host = (Node *)process_find_node(reader->process, host_id);
    reader_turn_to(reader, id ? id : host_id, read_text(reader, element, VOCABULARY_BPMN, "name"));
    reader_report_unread(reader, element);
    if (!can_be_undone(host) || host->scope != scope) {
        reader_fault(reader, element, &HOST_UNKNOWN, PARAMS("id", host_id ? host_id : ""));
        return;
    }
    bool has_handler = false;
    LIST_EACH (const char, target_id, associated_ids(reader, element, id)) {
        const Node *target = process_find_node(reader->process, target_id);
        if (!can_be_undone(target) || !target->is_handler || target->scope != scope) {
            continue;
        }
        if (host->handler && host->handler != target) {
            reader_fault(reader, element, &HANDLER_REPEATED, PARAMS("step", node_label(host)));
            return;
        }
        host->handler = target;
        reader->process->has_handlers = has_handler = true;
    }
    if (!has_handler) {
        reader_fault(reader, element, &HANDLER_MISSING, PARAMS("step", node_label(host)));
    }
}

void read_handlers(Reader *reader, const xmlNode *element, const Scope *scope) {
    XML_EACH (child, element) {
        if (is_compensation_boundary(child)) {
            read_boundary(reader, child, scope);
        }
    }
}

/* Files from Activiti 5 name the handler in place of its step. */
static const Node *step_meant_by(const Node *named) {
    if (named->is_handler) {
        LIST_EACH (const Node, step, named->scope->nodes) {
            if (step->handler == named) {
                return step;
            }
        }
    }
    return named;
}

void read_compensated_steps(Reader *reader) {
    LIST_EACH (const xmlNode, element, reader->compensation_throws) {
        Node *event = (Node *)process_find_node(reader->process,
                                                read_text(reader, element, VOCABULARY_BPMN, "id"));
        const xmlNode *definition = definition_of(element);
        const char *id = read_reference(reader, definition, "activityRef");
        const Node *named = process_find_node(reader->process, id);
        reader_turn_to(reader, event->id, event->name);
        if (can_be_undone(named)) {
            event->trigger.compensated = step_meant_by(named);
        } else if (id) {
            reader_fault(reader, definition, &STEP_UNKNOWN, PARAMS("id", id));
        }
        if (!read_flag(reader, definition, VOCABULARY_BPMN, "waitForCompletion", true)) {
            reader_fault(reader, definition, &ALWAYS_WAITS, NULL);
        }
    }
    reader->compensation_throws = (List){0};
}
