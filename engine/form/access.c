/* Which variables a step's person sees and sets. */
#include "engine/form/field_rules.h"
#include "engine/model/reserved.h"

static const ErrorType NOT_WRITABLE = {
    "variable_not_writable",
    ERROR_REFUSED,
    {"“{variable}” cannot be set at “{step}”.", "在“{step}”不能修改“{variable}”。"},
    {"Leave it out. To have it changed, reject the request to whoever filled it in.",
     "请不要提交该字段。如需修改，请将申请驳回给填写人。"}};

static bool is_set_by_engine(const Node *step, const char *variable) {
    if (variable_is_reserved(step->scope->process, variable)) {
        return true;
    }
    for (const Node *node = step; node; node = node->scope->owner) {
        const MultiInstance *loop = node->multi_instance;
        if (loop && (string_equals(loop->index_variable, variable) ||
                     string_equals(loop->element_variable, variable))) {
            return true;
        }
    }
    return false;
}

static bool form_edits(const Form *form, const char *variable) {
    LIST_EACH (const FormField, field, form->fields) {
        if (field->is_editable && string_equals(field->variable, variable)) {
            return true;
        }
    }
    return false;
}

bool step_may_see(const Node *step, const char *variable) {
    return !strings_contain(step->fields.hidden, variable);
}

bool step_may_write(const Node *step, const char *variable) {
    const FieldAccess *access = &step->fields;
    if (is_set_by_engine(step, variable) || !step_may_see(step, variable)) {
        return false;
    }
    if (access->writes.is_set) {
        return strings_contain(access->writes.names, variable);
    }
    return !access->form || form_edits(access->form, variable);
}

static bool refuse_write(const Node *step, const char *variable, Error *error) {
    return error_raise(error, &NOT_WRITABLE,
                       PARAMS("variable", variable, "step", node_label(step)));
}

static bool is_same(const Json *left, const Json *right) {
    return json_is_null(left) || json_is_null(right) ? json_is_null(left) == json_is_null(right)
                                                     : json_equals(left, right);
}

static bool check_field(Arena *arena, const Node *step, const FormField *field, const Json *input,
                        Bindings current, bool is_complete, Error *error) {
    const Json *sent = json_get(input, field->variable);
    const Json *kept = current.find ? current.find(current.context, field->variable) : NULL;
    /* A read-only part of a variable whose other parts are editable. */
    if (!field->is_editable && !step->fields.writes.is_set) {
        bool is_changed = sent && field->path.count > 1 &&
                          !is_same(field_value(field, sent), field_value(field, kept));
        return !is_changed || refuse_write(step, strings_join(arena, field->path, "."), error);
    }
    if (sent) {
        return field_check(field, sent, is_complete, error);
    }
    return !is_complete || field_check_is_filled(field, kept, error);
}

bool step_check_input(Arena *arena, const Node *step, const Json *input, Bindings current,
                      bool is_complete, Error *error) {
    JSON_EACH (member, input) {
        if (!step_may_write(step, member->string)) {
            return refuse_write(step, member->string, error);
        }
    }
    if (!step->fields.form) {
        return true;
    }
    LIST_EACH (const FormField, field, step->fields.form->fields) {
        if (step_may_write(step, field->variable) &&
            !check_field(arena, step, field, input, current, is_complete, error)) {
            return false;
        }
    }
    return true;
}
