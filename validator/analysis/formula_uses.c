#include "validator/analysis/formula_uses.h"

#include <string.h>

#include "validator/analysis/expression_uses.h"

Place place_of_process(const Process *process) {
    return (Place){process->key, process->name, process->line};
}

const char *component_label(const Form *form, const FormField *component) {
    const char *type = json_get_string(component->component, "type");
    return component->label ? component->label : component->parent && type ? type : form->id;
}

static Text role_of(const FormRule *rule) {
    static const Text ROLES[RULE_KIND_COUNT] = {
        [RULE_FORMULA] = {"formula", "公式"},
        [RULE_DEFAULT] = {"default value", "默认值"},
        [RULE_HIDE] = {"condition for hiding", "隐藏条件"},
        [RULE_READONLY] = {"condition for locking", "只读条件"},
        [RULE_REQUIRED] = {"condition for requiring", "必填条件"},
        [RULE_OPTIONS] = {"option list", "选项"},
        [RULE_PATTERN] = {"pattern", "格式规则"},
    };
    for (RuleKind kind = 0; kind < RULE_KIND_COUNT; kind++) {
        if (rule->field->rules[kind] == rule) {
            return ROLES[kind].english ? ROLES[kind] : (Text){"limit", "限制"};
        }
    }
    return rule->message ? (Text){"check", "校验规则"} : (Text){"text", "文字"};
}

static ValueKind wanted_of(const FormRule *rule) {
    const FormRule *const *rules = rule->field->rules;
    FieldKind kind = rule->field->kind;
    if (rule->message || rule == rules[RULE_HIDE] || rule == rules[RULE_READONLY] ||
        rule == rules[RULE_REQUIRED]) {
        return VALUE_BOOLEAN;
    }
    bool is_limit = rule == rules[RULE_MIN] || rule == rules[RULE_MAX];
    if (is_limit || rule == rules[RULE_FORMULA] || rule == rules[RULE_DEFAULT]) {
        return kind == HOLDS_NUMBER || (is_limit && kind == HOLDS_RANGE) ? VALUE_NUMBER
               : kind == HOLDS_BOOLEAN                                   ? VALUE_BOOLEAN
               : kind == HOLDS_DATE                                      ? VALUE_DATE
                                                                         : VALUE_ANY;
    }
    for (RuleKind count = RULE_MIN_LENGTH; count <= RULE_MAX_ITEMS; count++) {
        if (rule == rules[count]) {
            return VALUE_NUMBER;
        }
    }
    return VALUE_ANY;
}

/* Inside a template's loop, names are those of its item. */
static bool may_be_in_loop(const FormRule *rule) {
    const char *text = json_get_string(rule->field->component, rule->member);
    return text && strstr(text, "#loop ");
}

static void add_use(Check *check, Typing *typing, List *uses, FormulaUse use) {
    FormulaUse *added = ARENA_NEW(check->arena, FormulaUse);
    *added = use;
    added->reading = typing_read(typing, use.expression, use.rule);
    if (use.rule && may_be_in_loop(use.rule)) {
        added->reading.doubts = (List){0};
    }
    list_append(check->arena, uses, added);
}

static void add_node(Check *check, Typing *typing, List *uses, const Node *node) {
    LIST_EACH (const ExpressionUse, use, expression_uses(check->arena, node)) {
        bool is_condition = use->role == ROLE_CONDITION || use->role == ROLE_TALLY;
        if (is_condition || (use->role != ROLE_RESULT && expression_is_feel(use->expression))) {
            add_use(check, typing, uses,
                    (FormulaUse){use->expression, is_condition ? VALUE_BOOLEAN : VALUE_ANY,
                                 use->what, node_label(node), use->place, node, .flow = use->flow});
        }
    }
}

static void add_draw(Check *check, Typing *typing, List *uses, const Draw *draw) {
    const FormulaUse parts[] = {
        {draw->account, VALUE_ANY, .what = {"account", "账户"}},
        {draw->amount, VALUE_NUMBER, .what = {"amount", "数额"}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        FormulaUse use = parts[i];
        use.owner = draw->ledger;
        use.place = place_of_process(check->process);
        use.draw = draw;
        if (!expression_is_plain_text(use.expression)) {
            add_use(check, typing, uses, use);
        }
    }
}

List check_formula_uses(Check *check) {
    if (check->formula_uses) {
        return *check->formula_uses;
    }
    const Process *process = check->process;
    Typing *typing = typing_new(check->arena, process->record);
    List *uses = check->formula_uses = ARENA_NEW(check->arena, List);
    LIST_EACH (const Form, form, process->record ? process->record->forms : (List){0}) {
        LIST_EACH (const FormRule, rule, form->expressions) {
            add_use(check, typing, uses,
                    (FormulaUse){rule->expression, wanted_of(rule), role_of(rule),
                                 component_label(form, rule->field), place_of_process(process),
                                 .form = form, .rule = rule});
        }
    }
    LIST_EACH (const Node, node, process->all_nodes) {
        add_node(check, typing, uses, node);
    }
    LIST_EACH (const Draw, draw, process->draws) {
        add_draw(check, typing, uses, draw);
    }
    return *uses;
}

Json *formula_use_params(Arena *arena, const FormulaUse *use) {
    Json *params = params_to_json(
        arena, PARAMS("step", use->owner, "expression", expression_source(use->expression)));
    json_put_text(arena, params, "what", use->what);
    return params;
}

static const char *pointer_to(Arena *arena, const FormField *component) {
    if (!component->parent) {
        return "";
    }
    size_t index = 0;
    while (component->parent->parts.items[index] != component) {
        index++;
    }
    return arena_printf(arena, "%s/components/%zu", pointer_to(arena, component->parent), index);
}

static Fix *fix_in(Arena *arena, const Form *form, const FormField *component, const char *member,
                   const Json *value) {
    Fix *fix = ARENA_NEW(arena, Fix);
    *fix = (Fix){.form = form->id,
                 .pointer = arena_printf(arena, "%s/%s", pointer_to(arena, component),
                                         g_strdelimit(arena_copy_string(arena, member), ".", '/')),
                 .value = json_print(arena, value)};
    return fix;
}

/* An import may have made or rewritten the text, which is then not in the file. */
static bool may_fix_texts(const Check *check) {
    return check->findings->profile != PROFILE_IMPORT;
}

const Fix *form_fix(const Check *check, const FormField *component, const char *member,
                    const Json *value, Text title) {
    const FormField *root = component;
    while (root->parent) {
        root = root->parent;
    }
    LIST_EACH (const Form, form, check->process->forms) {
        if (form->root == root && may_fix_texts(check)) {
            Fix *fix = fix_in(check->arena, form, component, member, value);
            fix->title = title;
            return fix;
        }
    }
    return NULL;
}

/* The member that holds the whole expression. NULL for a part of a template. */
static const char *member_of(Arena *arena, const FormRule *rule) {
    const char *member =
        rule->message ? arena_printf(arena, "%s.require", rule->member) : rule->member;
    const Json *value = rule->field->component;
    LIST_EACH (const char, name, strings_split(arena, member, ".")) {
        value = cJSON_IsArray(value)
                    ? cJSON_GetArrayItem(value, (int)g_ascii_strtoll(name, NULL, 10))
                    : json_get(value, name);
    }
    return string_equals(json_string(value), expression_source(rule->expression)) ? member : NULL;
}

const Fix *formula_use_fix(const Check *check, const FormulaUse *use, const Doubt *doubt) {
    Arena *arena = check->arena;
    const char *member = use->rule ? member_of(arena, use->rule) : NULL;
    if (!doubt->corrected || (!member && !use->flow) || !may_fix_texts(check)) {
        return NULL;
    }
    Fix *fix = member ? fix_in(arena, use->form, use->rule->field, member,
                               json_new_string(arena, doubt->corrected))
                      : ARENA_NEW(arena, Fix);
    if (!member) {
        *fix = (Fix){.value = doubt->corrected, .condition = expression_source(use->expression)};
    }
    fix->title =
        text_fill(arena, (Text){"Write {meant}", "改为 {meant}"},
                  params_to_json(arena, PARAMS("meant", text_in_brief(arena, doubt->meant))));
    return fix;
}
