/* Which variables a step's person sees and sets. */
#include "engine/definition/form/field_rules.h"
#include "engine/definition/form/locked_parts.h"
#include "engine/definition/model/reserved.h"

static const ErrorType NOT_WRITABLE = {
    VARIABLE_NOT_WRITABLE_CODE,
    {"“{variable}” cannot be set at “{step}”.", "在“{step}”不能修改“{variable}”。"},
    {"Leave it out. To have it changed, reject the request to whoever filled it in.",
     "请不要提交该字段。如需修改，请将申请驳回给填写人。"}};

static const ErrorType PART_LOCKED = {
    VARIABLE_NOT_WRITABLE_CODE,
    {"This would change or drop a part of “{variable}” that cannot be set at “{step}”.",
     "此操作会修改或删除“{variable}”中不能在“{step}”修改的部分。"},
    {"Send back what the form does not let you edit as you got it. Give a line that you add `\"$new\": true`.",
     "表单中不可编辑的部分请原样提交。新增的行请加上 `\"$new\": true`。"}};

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
    if (is_set_by_engine(step, variable) || !step_may_see(step, variable)) {
        return false;
    }
    if (is_set_by_buttons(access, variable)) {
        return true;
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

static List fields_of(Arena *arena, const Form *form, const char *variable) {
    List fields = {0};
    LIST_EACH (const FormField, field, form->fields) {
        if (string_equals(field->variable, variable)) {
            list_append(arena, &fields, field);
        }
    }
    return fields;
}

static const Json *stored_value(const StepInput *input, const char *variable) {
    return input->current.find ? input->current.find(input->current.context, variable) : NULL;
}

/* bf:writes may name a variable whose fields are all read-only, which unlocks the whole of it. */
static bool check_locked_parts(Arena *arena, const Node *step, const StepInput *input, Json *sent,
                               Error *error) {
    if (!form_edits(step->fields.form, sent->string)) {
        return true;
    }
    List fields = fields_of(arena, step->fields.form, sent->string);
    const char *part =
        input->is_start
            ? locked_part_filled(
                  fields, sent->child ? step_columns_of_others(arena, step) : (List){0}, sent)
            : locked_part_changed(arena, fields, stored_value(input, sent->string), sent);
    return !part || error_raise(error, input->is_start ? &NOT_WRITABLE : &PART_LOCKED,
                                PARAMS("variable", part, "step", node_label(step)));
}

static bool check_field(const Node *step, const FormField *field, const StepInput *input,
                        Error *error) {
    const Json *sent = json_get(input->variables, field->variable);
    const Json *kept = stored_value(input, field->variable);
    const Json *value = sent ? sent : kept;
    bool is_theirs = field->is_editable || !form_edits(step->fields.form, field->variable);
    if ((sent || input->checks_stored) &&
        !field_check(field, value, input->checks_stored ? NULL : kept, error)) {
        return false;
    }
    return !input->is_complete || !is_theirs || field_check_is_filled(field, value, error);
}

bool step_check_input(Arena *arena, const Node *step, StepInput *input, Error *error) {
    JSON_EACH (member, input->variables) {
        if (!step_may_write(step, member->string)) {
            return refuse_write(step, member->string, error);
        }
    }
    if (!step->fields.form) {
        return true;
    }
    LIST_EACH (const FormField, field, step->fields.form->fields) {
        if (step_may_write(step, field->variable) && !check_field(step, field, input, error)) {
            return false;
        }
    }
    input->variables = input->variables ? json_copy(arena, input->variables) : NULL;
    JSON_EACH (member, input->variables) {
        if (!check_locked_parts(arena, step, input, member, error)) {
            return false;
        }
    }
    return true;
}
