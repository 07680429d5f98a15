/* Which variables a step's person sees and sets. */
#include "engine/definition/form/paths.h"
#include "engine/definition/form/record.h"
#include "engine/definition/model/reserved.h"

bool variable_is_set_by_engine(const Process *process, const Node *node, const char *variable) {
    for (; node; node = node->scope->owner) {
        const MultiInstance *loop = node->multi_instance;
        if (loop && (string_equals(loop->index_variable, variable) ||
                     string_equals(loop->element_variable, variable))) {
            return true;
        }
    }
    return variable_is_reserved(process, variable);
}

bool form_edits(const Form *form, const char *variable) {
    LIST_EACH (const FormField, field, form ? form->fields : (List){0}) {
        if (field->is_editable && string_equals(field->variable, variable)) {
            return true;
        }
    }
    return false;
}

/* Where the step's form has that field, the field's own rules count. */
static bool is_set_by_buttons(const FieldAccess *access, const char *variable) {
    if (!string_equals(access->decides, variable)) {
        return false;
    }
    LIST_EACH (const FormField, field, access->form ? access->form->fields : (List){0}) {
        if (string_equals(field->variable, variable)) {
            return false;
        }
    }
    return true;
}

bool step_may_see(const Node *step, const char *variable) {
    return !strings_contain(step->fields.hidden, variable);
}

bool step_may_write(const Node *step, const char *variable) {
    const FieldAccess *access = &step->fields;
    const Process *process = step->scope->process;
    if (variable_is_set_by_engine(process, step, variable) || !step_may_see(step, variable) ||
        strings_contain(access->readonly, variable) || record_computes(process->record, variable)) {
        return false;
    }
    if (is_set_by_buttons(access, variable)) {
        return true;
    }
    if (access->writes.is_set) {
        return strings_contain(access->writes.names, variable) ||
               (record_type_of(process->record, variable) &&
                paths_lie_within(access->writes.names, variable));
    }
    return !access->form || form_edits(access->form, variable);
}

bool variable_is_asked_for(const Process *process, const char *variable) {
    LIST_EACH (const Node, node, process->all_nodes) {
        const FieldAccess *access = &node->fields;
        if (node->kind == NODE_USER_TASK && (access->form || access->writes.is_set) &&
            step_may_write(node, variable)) {
            return true;
        }
    }
    return false;
}
