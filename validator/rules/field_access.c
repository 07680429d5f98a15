/* What a step lets its person see and set must fit together. */
#include "engine/definition/form/form.h"
#include "validator/analysis/tally_trial.h"
#include "validator/rules/rules.h"

static const FindingType RESERVED = {
    "field-access-invalid",
    GRAVITY_UNSAFE,
    {"“{element}” lets its person set “{name}”, which only the engine may set.",
     "“{element}”允许处理人填写“{name}”，但该变量只能由引擎设置。"},
    {"Remove it from bf:writes, or use another name.",
     "请把它从 bf:writes 中删除，或改用其他名称。"}};

static const FindingType WRITTEN_BLIND = {
    "field-access-invalid",
    GRAVITY_UNSAFE,
    {"At “{element}”, “{name}” is both hidden and editable.",
     "在“{element}”，“{name}”既被隐藏又可编辑。"},
    {"Remove it from bf:hidden or from bf:writes.", "请把它从 bf:hidden 或 bf:writes 中删除。"}};

static const FindingType REQUIRED_LOCKED = {
    "field-access-invalid",
    GRAVITY_SUSPECT,
    {"The form of “{element}” requires “{name}”, but the initiator may not fill it in.",
     "“{element}”的表单要求填写“{name}”，但发起人无权填写。"},
    {"Make the field editable here, or at the step that fills it in.",
     "请在此处或负责填写它的节点把该字段设为可编辑。"}};

static bool is_reserved(Check *check, const char *name) {
    LIST_EACH (const Node, start, check->process->scope.start_events) {
        if (string_equals(start->initiator_variable, name)) {
            return true;
        }
    }
    return strings_contain(counter_names(check->arena), name);
}

static void check_required_fields(Check *check, const Node *start) {
    LIST_EACH (const FormField, field, start->fields.form->fields) {
        bool is_required = json_get_bool(json_get(field->component, "validate"), "required");
        if (is_required && step_may_see(start, field->variable) && !field->is_computed &&
            !step_may_write(start, field->variable) &&
            !variable_is_asked_for(check->process, field->variable) &&
            !is_reserved(check, field->variable)) {
            report_node(check, &REQUIRED_LOCKED, start, PARAMS("name", field->variable));
        }
    }
}

void check_field_access(Check *check, const Node *step) {
    LIST_EACH (const char, name, step->fields.writes.names) {
        if (is_reserved(check, name)) {
            report_node(check, &RESERVED, step, PARAMS("name", name));
        } else if (strings_contain(step->fields.hidden, name)) {
            report_node(check, &WRITTEN_BLIND, step, PARAMS("name", name));
        }
    }
    if (step->kind == NODE_START_EVENT && step->fields.form) {
        check_required_fields(check, step);
    }
}
