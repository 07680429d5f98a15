/* Reading a variable that does not exist fails the action. A step with no form may set any
 * variable, so after one, only a name that looks like a slip is reported. */
#include <string.h>

#include "engine/definition/form/record.h"
#include "engine/definition/model/decisions.h"
#include "engine/definition/model/patterns.h"
#include "validator/analysis/expression_uses.h"
#include "validator/analysis/formula_uses.h"
#include "validator/analysis/providers.h"
#include "validator/analysis/spelling.h"
#include "validator/rules/rules.h"

static const FindingType UNKNOWN = {
    "variable-unknown",
    GRAVITY_SUSPECT,
    {"The {what} of “{step}” uses “{name}”, which no form, step or mapping provides.",
     "“{step}”的{what}用到了“{name}”，但没有任何表单、节点或映射提供这个变量。"},
    {"{suggestion}Correct the name, or add it to a form or to a step's bf:writes.",
     "{suggestion}请修正名称，或把它加入某个表单或节点的 bf:writes。"}};

static const FindingType SET_BY_LISTENER = {
    "listener-variable-lost",
    GRAVITY_FATAL,
    {"The {what} of “{step}” uses “{name}”, which only a listener set. Listeners can no longer change variables, so every request would stop here.",
     "“{step}”的{what}用到了“{name}”，而它原先只由监听器设置。监听器不能再修改变量，因此所有申请都会停在这里。"},
    {"To count votes, set bf:onReject=\"vote\" and a bf:passCondition on the countersign, and remove the gateway. Otherwise set the variable in a form or a service task.",
     "如果用于计票，请在会签上设置 bf:onReject=\"vote\" 和 bf:passCondition，并删除该网关；否则请改由表单或服务任务设置该变量。"}};

typedef struct Reader {
    Check *check;
    Providers providers;
    GHashTable *seen; /* each name is judged once, not at each of its uses */
    const Node *node;
} Reader;

/* `signers` beside `signer` is a list and its element, not a slip. */
static bool is_plural_of(const char *name, const char *other) {
    return g_str_has_prefix(name, other) && string_equals(name + strlen(other), "s");
}

/* What reads a name. */
typedef struct Asker {
    const char *owner;
    Text what;
    Place place;
    bool may_be_set; /* by a step before it that takes any variable */
} Asker;

static Finding *report_name(Check *check, const FindingType *type, const Asker *asker,
                            const char *name, const char *nearest) {
    Json *params = params_to_json(check->arena, PARAMS("name", name, "step", asker->owner));
    json_put_text(check->arena, params, "what", asker->what);
    json_put_text(check->arena, params, "suggestion", spelling_suggestion(check->arena, nearest));
    return report_at(check, type, asker->place, params);
}

/* `nearest` may come with a suggestion, and else gets one. NULL if there is nothing to report. */
static Finding *judge_name(Reader *reader, const Asker *asker, const char *name,
                           const char **nearest) {
    Check *check = reader->check;
    if (!name || g_hash_table_contains(reader->providers.name_set, name) ||
        !g_hash_table_add(reader->seen,
                          arena_printf(check->arena, "%d%s", asker->may_be_set, name))) {
        return NULL;
    }
    if (!*nearest && g_hash_table_size(reader->seen) <= SUGGESTIONS_MAX) {
        *nearest = spelling_nearest(name, reader->providers.names);
    }
    if (asker->may_be_set && (!*nearest || is_plural_of(name, *nearest))) {
        return NULL;
    }
    bool is_lost = !asker->may_be_set && strings_contain(check->listener_variables, name);
    return report_name(check, is_lost ? &SET_BY_LISTENER : &UNKNOWN, asker, name, *nearest);
}

static bool follows_free_input(const Reader *reader, const Node *node) {
    return walk_has_seen(reader->providers.after_free_input, node);
}

static void check_name(Reader *reader, const char *name, Text what, Place place) {
    const Asker asker = {node_label(reader->node), what, place,
                         follows_free_input(reader, reader->node)};
    judge_name(reader, &asker, name, &(const char *){NULL});
}

static void check_names(Reader *reader, List names, Text what, Place place) {
    LIST_EACH (const char, name, names) {
        check_name(reader, name, what, place);
    }
}

static void check_marks(Reader *reader, List names, Text what, Place place) {
    LIST_EACH (const char, name, names) {
        if (!record_find(reader->check->process->record, name)) {
            check_name(reader, name, what, place);
        }
    }
}

static void check_use(Reader *reader, const ExpressionUse *use) {
    LIST_EACH (const char, name, expression_use_variables(reader->check->arena, use)) {
        if (use->expression == reader->node->trigger.condition) {
            /* It waits for a value that may come from anywhere, and later. */
            judge_name(reader, &(Asker){node_label(reader->node), use->what, use->place, true},
                       name, &(const char *){NULL});
            continue;
        }
        /* check_tallies speaks for misspelt counters. */
        if (use->role != ROLE_TALLY || g_ascii_strncasecmp(name, "nrOf", 4) != 0) {
            check_name(reader, name, use->what, use->place);
        }
    }
}

static void check_node(Reader *reader, const Node *node) {
    Place place = place_of_node(node);
    const Assignment *assignment = &node->assignment;
    reader->node = node;
    LIST_EACH (const ExpressionUse, use, expression_uses(reader->check->arena, node)) {
        check_use(reader, use);
    }
    LIST_EACH (const Mapping, mapping, node->inputs) {
        check_name(reader, mapping->source, (Text){"input", "输入映射"}, place);
    }
    if (assignment->rule == APPROVERS_FIELD && assignment->rule_value &&
        expression_is_plain_text(assignment->rule_value)) {
        check_name(reader, expression_source(assignment->rule_value),
                   (Text){"approver rule", "审批人规则"}, place);
    }
    check_names(reader, node->decision ? node->decision->decision->reads : (List){0},
                (Text){"decision table", "决策表"}, place);
    check_name(reader, node->trigger.correlation_variable,
               (Text){"bf:correlateBy", " bf:correlateBy "}, place);
    check_names(reader, node->reject.recheck.names, (Text){"bf:recheck list", " bf:recheck 列表"},
                place);
    if (node->kind == NODE_MANUAL_TASK) {
        return; /* What a copy step hides is checked where it is written. */
    }
    check_marks(reader, node->fields.hidden, (Text){"bf:hidden list", " bf:hidden 列表"}, place);
    check_marks(reader, node->fields.readonly, (Text){"bf:readonly list", " bf:readonly 列表"},
                place);
}

/* A name that a step may have set is no certain slip, so it gets no fix. */
static void check_formula(Reader *reader, const FormulaUse *use, bool may_be_set) {
    const Asker asker = {use->owner, use->what, use->place, may_be_set};
    LIST_EACH (const Doubt, doubt, use->reading.doubts) {
        const char *nearest = doubt->meant;
        Finding *finding = doubt->kind == DOUBT_VARIABLE
                               ? judge_name(reader, &asker, doubt->text, &nearest)
                               : NULL;
        if (finding && !may_be_set) {
            finding->fix = formula_use_fix(reader->check, use, doubt);
        }
    }
}

static void check_formulas_names(Reader *reader) {
    Check *check = reader->check;
    GHashTable *closed_forms = arena_pointer_map(check->arena);
    LIST_EACH (const Node, node, check->process->all_nodes) {
        if (node->fields.form && !follows_free_input(reader, node)) {
            g_hash_table_add(closed_forms, (void *)node->fields.form);
        }
    }
    LIST_EACH (const FormulaUse, use, check_formula_uses(check)) {
        if (use->form || use->flow) {
            check_formula(reader, use,
                          use->form ? !g_hash_table_contains(closed_forms, use->form)
                                    : follows_free_input(reader, use->node));
        } else if (use->draw) {
            const Node *start = check->process->scope.start;
            check_formula(reader, use, start && follows_free_input(reader, start));
        }
    }
}

static void check_title(Reader *reader) {
    Check *check = reader->check;
    const Process *process = check->process;
    const Asker asker = {process->name ? process->name : process->key,
                         {"title", "标题"},
                         place_of_process(process),
                         process->scope.start && follows_free_input(reader, process->scope.start)};
    LIST_EACH (const char, field, title_fields(check->arena, process->title_pattern)) {
        List path = strings_split(check->arena, field, ".");
        const ValueType *type =
            path.count ? record_type_of(process->record, list_first(path)) : NULL;
        if (!type) {
            judge_name(reader, &asker, list_first(path), &(const char *){NULL});
            continue;
        }
        for (size_t i = 1; type && type->kind == VALUE_CONTEXT && i < path.count; i++) {
            type = value_type_member(type, path.items[i]);
        }
        if (!type) {
            report_name(check, &UNKNOWN, &asker, field, NULL);
        }
    }
}

void check_variables(Check *check) {
    Reader reader = {check, providers_of(check->arena, check->process),
                     arena_string_map(check->arena), NULL};
    check_formulas_names(&reader);
    check_title(&reader);
    reader.node = check->process->scope.start;
    if (reader.node) {
        check_marks(&reader, check->process->hidden_from_readers,
                    (Text){"bf:hiddenFromReaders list", " bf:hiddenFromReaders 列表"},
                    place_of_process(check->process));
    }
    LIST_EACH (const Node, node, check->process->all_nodes) {
        check_node(&reader, node);
    }
}
