/* A process has one record, so the fields that share a variable must agree about it. */
#include <string.h>

#include "engine/definition/form/record.h"
#include "validator/rules/rules.h"

static const FindingType CONFLICT = {
    "field-conflict",
    GRAVITY_SUSPECT,
    {"“{first}” and “{second}” share the variable “{name}”, but differ in their {what}.",
     "“{first}”和“{second}”共用变量“{name}”，但{what}不同。"},
    {"They hold one value, so each shows and overwrites the other's. Give one of them another variable, or make them alike.",
     "它们保存的是同一个值，会互相显示和覆盖。请为其中一个换用其他变量，或把两者改为一致。"}};

static const Text IN_TYPE = {"type", "类型"};

static bool differ_in(const FormField *one, const FormField *other, const char *member) {
    const Json *left = json_get(one->component, member);
    const Json *right = json_get(other->component, member);
    return !(json_is_null(left) && json_is_null(right)) && !json_equals(left, right);
}

static bool rules_differ(const FormRule *one, const FormRule *other) {
    if (!one || !other) {
        const FormRule *only = one ? one : other;
        return only && !cJSON_IsFalse(only->fixed);
    }
    return one->fixed || other->fixed ? !json_equals(one->fixed, other->fixed)
                                      : !string_equals(expression_source(one->expression),
                                                       expression_source(other->expression));
}

/* A field that only shows the value need not repeat its rules. */
static Text difference(const FormField *main, const FormField *other) {
    if (main->kind != other->kind && main->kind != HOLDS_ANY && other->kind != HOLDS_ANY) {
        return IN_TYPE;
    }
    bool are_named =
        !g_str_has_suffix(main->name, main->label) && !g_str_has_suffix(other->name, other->label);
    if (are_named && !string_equals(main->label, other->label)) {
        return (Text){"label", "标签"};
    }
    if (!other->is_editable && !other->is_computed) {
        return (Text){0};
    }
    if (rules_differ(main->rules[RULE_FORMULA], other->rules[RULE_FORMULA])) {
        return (Text){"formula", "公式"};
    }
    bool differs = differ_in(main, other, "decimalDigits");
    for (RuleKind kind = RULE_REQUIRED; kind < RULE_KIND_COUNT; kind++) {
        differs |= rules_differ(main->rules[kind], other->rules[kind]);
    }
    return differs ? (Text){"rules", "规则"} : (Text){0};
}

static void report_pair(Check *check, const FormField *first, const FormField *second, Text what) {
    Json *params = params_to_json(
        check->arena, PARAMS("name", first->name, "first", first->label, "second", second->label));
    json_put_text(check->arena, params, "what", what);
    const Process *process = check->process;
    report_at(check, &CONFLICT, (Place){process->key, process->name, process->line}, params);
}

/* Such as the text `bank` beside `bank.account`. */
static const RecordField *plain_field_around(Check *check, const RecordField *field) {
    for (const char *dot = strchr(field->name, '.'); dot; dot = strchr(dot + 1, '.')) {
        const RecordField *outer = record_find(
            check->process->record, arena_copy_bytes(check->arena, field->name, dot - field->name));
        if (outer && outer != field->list && outer->definition->kind != HOLDS_ANY &&
            outer->definition->kind != HOLDS_LINES) {
            return outer;
        }
    }
    return NULL;
}

void check_field_conflicts(Check *check) {
    const Record *record = check->process->record;
    LIST_EACH (const RecordField, field, record ? record->fields : (List){0}) {
        const RecordField *outer = plain_field_around(check, field);
        if (outer) {
            report_pair(check, outer->definition, field->definition, IN_TYPE);
        }
        LIST_EACH (const FormField, other, field->definitions) {
            Text what = difference(field->definition, other);
            if (what.english) {
                report_pair(check, field->definition, other, what);
                break;
            }
        }
    }
}
