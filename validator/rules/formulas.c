/* FEEL answers a mistake with an empty value, so a faulty formula goes unnoticed until a total is
 * missing. These are warnings, since earlier releases published forms without reading them. */
#include "validator/analysis/formula_uses.h"
#include "validator/analysis/spelling.h"
#include "validator/rules/rules.h"

static const FindingType UNREADABLE = {
    "formula-invalid",
    GRAVITY_SUSPECT,
    {"The {what} of “{step}” cannot be read, and so gives nothing. {reason}",
     "“{step}”的{what}无法解析，因此没有结果。{reason}"},
    {"{advice}", "{advice}"}};

static const FindingType FORMULA_MISSING = {
    "formula-invalid",
    GRAVITY_SUSPECT,
    {"“{step}” has no formula, and so is always empty.", "“{step}”尚未设置公式，因此始终为空。"},
    {"Give it a formula, or remove the field.", "请设置公式，或删除该字段。"}};

static const FindingType FUNCTION_UNKNOWN = {
    "formula-invalid",
    GRAVITY_SUSPECT,
    {"The {what} of “{step}” calls {name}(), which does not exist.",
     "“{step}”的{what}调用了不存在的函数 {name}()。"},
    {"Correct the function's name.", "请修正函数名称。"}};

static const FindingType MEMBER_UNKNOWN = {
    "variable-unknown",
    GRAVITY_SUSPECT,
    {"The {what} of “{step}” uses “.{name}”, but there is no such column or part.",
     "“{step}”的{what}用到了“.{name}”，但没有这一列或这一项。"},
    {"{suggestion}Correct the name, or add the field.", "{suggestion}请修正名称，或添加该字段。"}};

static const FindingType TYPES_MIXED = {
    "type-mismatch",
    GRAVITY_SUSPECT,
    {"The {what} of “{step}” mixes {found} with {wanted}: {name}",
     "“{step}”的{what}混用了{found}和{wanted}：{name}"},
    {"{suggestion}Make both sides of one type. A date begins with its year, as in date(\"2027-12-31\").",
     "{suggestion}请让两边的类型一致。日期以年份开头，如 date(\"2027-12-31\")。"}};

static const FindingType TYPE_WRONG = {
    "type-mismatch",
    GRAVITY_SUSPECT,
    {"The {what} of “{step}” has {found} where it needs {wanted}: {name}",
     "“{step}”的{what}需要{wanted}，得到的却是{found}：{name}"},
    {"Use a value of that type, or change the field's type.",
     "请改用该类型的值，或修改字段的类型。"}};

static const FindingType OPTION_UNKNOWN = {
    "option-unknown",
    GRAVITY_SUSPECT,
    {"The {what} of “{step}” has {name}, which is no option of “{field}”.",
     "“{step}”的{what}中的 {name} 不是“{field}”的选项。"},
    {"{suggestion}Use the value that an option stores, not its label.",
     "{suggestion}请使用选项的存储值，而不是它的显示名称。"}};

static const FindingType CIRCULAR = {
    "formula-circular",
    GRAVITY_SUSPECT,
    {"The formula of “{step}” needs its own result, and so gives nothing.",
     "“{step}”的公式依赖它自己的结果，因此没有结果。"},
    {"Take it out of its own formula, or out of a formula that it reads.",
     "请不要在它自己的公式或它所引用的公式中使用它。"}};

static const FindingType HIDES_ITSELF = {
    "formula-circular",
    GRAVITY_SUSPECT,
    {"“{step}” is hidden by “{field}”, which then loses the value that hid it.",
     "“{step}”根据“{field}”隐藏，而隐藏后该字段的值会被清空。"},
    {"Let it depend on a field that stays in view.", "请改为依据始终显示的字段。"}};

static Text kind_text(ValueKind kind) {
    static const Text KINDS[VALUE_ANY + 1] = {
        [VALUE_BOOLEAN] = {"a yes or no", "是否值"},
        [VALUE_NUMBER] = {"a number", "数字"},
        [VALUE_STRING] = {"a text", "文本"},
        [VALUE_DATE] = {"a date", "日期"},
        [VALUE_TIME] = {"a time", "时间"},
        [VALUE_DATE_TIME] = {"a date and time", "日期时间"},
        [VALUE_DURATION] = {"a duration", "时长"},
        [VALUE_MONTHS] = {"a number of months", "月数"},
        [VALUE_LIST] = {"a list", "列表"},
    };
    return KINDS[kind].english ? KINDS[kind] : (Text){"a value with parts", "复合值"};
}

static Finding *report_doubt(Check *check, const FormulaUse *use, const Doubt *doubt) {
    static const FindingType *const TYPES[] = {
        [DOUBT_MEMBER] = &MEMBER_UNKNOWN, [DOUBT_FUNCTION] = &FUNCTION_UNKNOWN,
        [DOUBT_OPERANDS] = &TYPES_MIXED,  [DOUBT_VALUE] = &TYPE_WRONG,
        [DOUBT_OPTION] = &OPTION_UNKNOWN,
    };
    Arena *arena = check->arena;
    Json *params = formula_use_params(arena, use);
    json_put_string(arena, params, "name", doubt->text);
    json_put_text(arena, params, "suggestion",
                  spelling_suggestion(arena, text_in_brief(arena, doubt->meant)));
    if (doubt->field) {
        json_put_string(arena, params, "field", doubt->field->definition->label);
    } else if (doubt->found) {
        json_put_text(arena, params, "found", kind_text(doubt->found));
        json_put_text(arena, params, "wanted", kind_text(doubt->wanted));
    }
    return report_at(check, TYPES[doubt->kind], use->place, params);
}

/* Text may spell a date, and a date and time is cut to one. */
static bool fits(ValueKind found, ValueKind wanted) {
    return found == wanted || found == VALUE_ANY || wanted == VALUE_ANY ||
           (wanted == VALUE_DATE && (found == VALUE_STRING || found == VALUE_DATE_TIME));
}

static void check_own_hiding(Check *check, const FormulaUse *use) {
    LIST_EACH (const RecordField, field, use->reading.fields) {
        for (const FormField *part = field->definition; part; part = part->parent) {
            if (part->rules[RULE_HIDE] == use->rule && field->definitions.count == 1 &&
                !field->definition->is_computed) {
                report_process(check, &HIDES_ITSELF,
                               PARAMS("step", use->owner, "field", field->definition->label));
                return;
            }
        }
    }
}

static void check_use(Check *check, const FormulaUse *use) {
    Arena *arena = check->arena;
    const Error *fault = use->rule ? expression_fault(use->expression) : NULL;
    if (fault) {
        Json *params = formula_use_params(arena, use);
        json_put_text(arena, params, "reason", fault->message);
        json_put_text(arena, params, "advice", fault->hint);
        report_at(check, &UNREADABLE, use->place, params);
    }
    GHashTable *reported = use->reading.doubts.count ? arena_string_map(arena) : NULL;
    LIST_EACH (const Doubt, doubt, use->reading.doubts) {
        /* check_variables speaks for variables. */
        if (doubt->kind != DOUBT_VARIABLE && g_hash_table_add(reported, (char *)doubt->text)) {
            report_doubt(check, use, doubt)->fix = formula_use_fix(check, use, doubt);
        }
    }
    if (!fits(use->reading.result, use->wanted)) {
        report_doubt(check, use,
                     &(Doubt){DOUBT_VALUE, expression_source(use->expression),
                              .found = use->reading.result, .wanted = use->wanted});
    }
    if (use->rule) {
        check_own_hiding(check, use);
    }
}

static void check_fixed_default(Check *check, const RecordField *field) {
    Arena *arena = check->arena;
    const FormField *definition = field->definition;
    const FormRule *rule = definition->rules[RULE_DEFAULT];
    const Json *meant = NULL;
    if (!rule || !rule->fixed || definition->kind != HOLDS_CHOICE ||
        field_offers(arena, field, rule->fixed, false, &meant)) {
        return;
    }
    Json *params =
        params_to_json(arena, PARAMS("step", definition->label, "field", definition->label, "name",
                                     json_print(arena, rule->fixed)));
    json_put_text(arena, params, "what", (Text){"default value", "默认值"});
    json_put_text(arena, params, "suggestion", spelling_suggestion(arena, json_string(meant)));
    report_at(check, &OPTION_UNKNOWN, place_of_process(check->process), params)->fix =
        meant ? form_fix(check, definition, "defaultValue", meant,
                         (Text){"Use that option", "改用该选项"})
              : NULL;
}

void check_formulas(Check *check) {
    LIST_EACH (const FormulaUse, use, check_formula_uses(check)) {
        check_use(check, use);
    }
    const Record *record = check->process->record;
    LIST_EACH (const RecordField, field, record ? record->fields : (List){0}) {
        if (field->is_circular) {
            report_process(check, &CIRCULAR, PARAMS("step", field->definition->label));
        }
        if (field->definition->is_computed && !field->definition->rules[RULE_FORMULA]) {
            report_process(check, &FORMULA_MISSING, PARAMS("step", field->definition->label));
        }
        check_fixed_default(check, field);
    }
}
