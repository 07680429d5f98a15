/* A control that cannot be read whole is a fatal fault: half a rule would pass what it must not. */
#include "engine/definition/form/gaps.h"
#include "engine/definition/form/paths.h"
#include "engine/definition/model/compensation.h"
#include "engine/definition/model/control.h"
#include "engine/definition/model/reader.h"
#include "engine/definition/model/reading.h"

static const FaultType NO_SUCH_STEP = {
    "attribute-invalid",
    true,
    {"The control “{subject}” names “{step}”, which is no step that it can name there.",
     "管控规则“{subject}”引用了“{step}”，但它不是此处可以引用的节点。"},
    {"Pick a step of this process. Only a user task can approve.",
     "请选择本流程中的节点。只有用户任务可以审批。"}};
static const FaultType SAYS_NOTHING = {
    "attribute-invalid",
    true,
    {"The control “{subject}” is not complete.", "管控规则“{subject}”不完整。"},
    {"Name a step that must approve, or two steps that are for different people.",
     "请指定必须审批的节点，或两个须由不同人员审批的节点。"}};
static const FaultType TOO_MANY = {
    "attribute-invalid",
    true,
    {"With “{subject}”, the process has more than 100 controls, or a control has more than 30 names in a list.",
     "加上“{subject}”后，流程的管控规则超过 100 条，或某条规则的一个列表超过 30 项。"},
    {"Join some, or split the process.", "请合并部分规则，或拆分流程。"}};
static const FaultType ID_TAKEN = {"id-duplicate",
                                   true,
                                   {"The control “{subject}” has the id “{id}”, which is taken.",
                                    "管控规则“{subject}”的 id“{id}”已被占用。"},
                                   {"Give it another id.", "请修改它的 id。"}};
static const FaultType UNKNOWN_PART = {
    "attribute-invalid",
    true,
    {"The control “{subject}” has “{attribute}”, which no control has.",
     "管控规则“{subject}”带有“{attribute}”，但管控规则没有这个属性。"},
    {"Allowed: id, name, when, approvedBy, covers, different, before.",
     "允许的属性：id、name、when、approvedBy、covers、different、before。"}};

static List read_names(Reader *reader, const xmlNode *element, const char *name) {
    const char *text = read_text(reader, element, VOCABULARY_BPMN, name);
    List names = text ? strings_split(reader->arena, text, " ,\t\n") : (List){0};
    if (names.count > CONTROL_NAMES_MAX) {
        reader_fault(reader, element, &TOO_MANY, NULL);
        return (List){0};
    }
    return strings_without(reader->arena, names, (List){0});
}

static List read_user_tasks(Reader *reader, const xmlNode *element, const char *name) {
    List steps = {0};
    LIST_EACH (const char, id, read_names(reader, element, name)) {
        const Node *step = process_find_node(reader->process, id);
        if (step && step->kind == NODE_USER_TASK && !node_lies_in_handler(step)) {
            list_append(reader->arena, &steps, step);
        } else {
            reader_fault(reader, element, &NO_SUCH_STEP, PARAMS("step", id));
        }
    }
    return steps;
}

/* A column counts alone. Anything else inside a variable stands for all of it. */
static List fields_read_by(Reader *reader, const Expression *when) {
    const Record *record = reader->process->record;
    List fields = {0};
    List paths = record ? condition_reads(reader->arena, record, when) : (List){0};
    LIST_EACH (const char, path, paths) {
        strings_add_once(reader->arena, &fields,
                         record_find(record, path) ? path : path_variable(reader->arena, path));
    }
    LIST_EACH (const char, variable, expression_variables(reader->arena, when)) {
        if (!paths_overlap(fields, variable)) {
            list_append(reader->arena, &fields, variable);
        }
    }
    return fields;
}

static void check_attributes(Reader *reader, const xmlNode *element) {
    static const char *const KNOWN[] = {"id",     "name",      "when",   "approvedBy",
                                        "covers", "different", "before", NULL};
    for (const xmlAttr *each = element->properties; each; each = each->next) {
        bool is_foreign = each->ns && xml_vocabulary(each->ns) != VOCABULARY_BACKFLOW;
        if (!is_foreign && (each->ns || !g_strv_contains(KNOWN, (const char *)each->name))) {
            reader_fault(reader, element, &UNKNOWN_PART,
                         PARAMS("attribute", (const char *)each->name));
        }
    }
}

static Control *read_control(Reader *reader, const xmlNode *element, const char *id) {
    const char *name = read_text(reader, element, VOCABULARY_BPMN, "name");
    const char *before = read_text(reader, element, VOCABULARY_BPMN, "before");
    reader_turn_to(reader, id, name);
    size_t fault_count = reader->model->faults.count;
    Control *control = ARENA_NEW(reader->arena, Control);
    *control = (Control){.id = id,
                         .name = name ? name : id,
                         .line = model_xml_line(element),
                         .when = read_condition(reader, element, VOCABULARY_BPMN, "when"),
                         .before = process_find_node(reader->process, before)};
    control->approved_by = read_user_tasks(reader, element, "approvedBy");
    control->different = read_user_tasks(reader, element, "different");
    control->covers = read_names(reader, element, "covers");
    if (!control->covers.count && control->when && !expression_fault(control->when)) {
        control->covers = fields_read_by(reader, control->when);
    }
    if (before && (!control->before || node_lies_in_handler(control->before))) {
        reader_fault(reader, element, &NO_SUCH_STEP, PARAMS("step", before));
    }
    check_attributes(reader, element);
    if (process_find_control(reader->process, id) || process_find_node(reader->process, id)) {
        reader_fault(reader, element, &ID_TAKEN, PARAMS("id", id));
    }
    bool is_incomplete =
        control->different.count == 1 || (!control->approved_by.count && !control->different.count);
    if (is_incomplete && reader->model->faults.count == fault_count) {
        reader_fault(reader, element, &SAYS_NOTHING, NULL);
    }
    return reader->model->faults.count == fault_count ? control : NULL;
}

void read_controls(Reader *reader, List elements) {
    Process *process = reader->process;
    LIST_EACH (const xmlNode, element, elements) {
        reader_turn_to(reader, process->key, process->name);
        const char *id = read_text(reader, element, VOCABULARY_BPMN, "id");
        if (process->controls.count == CONTROLS_MAX) {
            reader_fault(reader, element, &TOO_MANY, NULL);
            return;
        }
        const Control *control = id ? read_control(reader, element, id) : NULL;
        if (control) {
            list_append(reader->arena, &process->controls, control);
        } else if (!id) {
            reader_missing(reader, element, "<bf:control> id");
        }
    }
}
