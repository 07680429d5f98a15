/* The lists, columns, ledgers and linked processes that a process spells out: in its choices and
 * draws, and in calls of lookup() and balance(). */
#include "validator/analysis/data_mentions.h"

#include "engine/definition/form/sources.h"
#include "engine/definition/model/decisions.h"
#include "engine/expression/feel/tree.h"
#include "validator/analysis/expression_uses.h"

static void mention(Arena *arena, List *mentions, const Node *node, NameKind kind, const char *id) {
    if (!id) {
        return;
    }
    Mention *added = ARENA_NEW(arena, Mention);
    *added = (Mention){.kind = kind, .id = id, .node = node};
    list_append(arena, mentions, added);
}

/* The list or ledger that `tree` spells out, if it is a call of that function. */
static const char *source_in(const FeelNode *tree, const char *function, const char *parameter) {
    bool is_call = tree->kind == FEEL_CALL && string_equals(tree->name, function);
    LIST_EACH (const FeelNode, part, is_call ? tree->parts : (List){0}) {
        bool is_source =
            part->label ? string_equals(part->label, parameter) : part == list_first(tree->parts);
        if (is_source && part->kind == FEEL_CONSTANT && part->value.kind == VALUE_STRING) {
            return part->value.string;
        }
    }
    return NULL;
}

static void add_lookups(Arena *arena, List *mentions, const Node *node, const FeelNode *tree) {
    if (!tree) {
        return;
    }
    mention(arena, mentions, node, NAME_LIST, source_in(tree, "lookup", "list"));
    mention(arena, mentions, node, NAME_LEDGER, source_in(tree, "balance", "ledger"));
    const char *list =
        tree->kind == FEEL_MEMBER ? source_in(feel_part(tree, 0), "lookup", "list") : NULL;
    if (list) {
        mention(arena, mentions, node, NAME_COLUMN, arena_printf(arena, "%s.%s", list, tree->name));
    }
    LIST_EACH (const FeelNode, part, tree->parts) {
        add_lookups(arena, mentions, node, part);
    }
}

static void add_choices(Arena *arena, List *mentions, const Record *record) {
    LIST_EACH (const RecordField, field, record ? record->fields : (List){0}) {
        LIST_EACH (const FormField, definition, field->definitions) {
            FactName name = choice_source(definition->component, NULL);
            mention(arena, mentions, NULL, name.kind == FACT_ROW ? NAME_LIST : NAME_PROCESS,
                    name.source);
        }
    }
}

List process_data_mentions(Arena *arena, const Process *process) {
    List mentions = {0};
    add_choices(arena, &mentions, process->record);
    LIST_EACH (const Draw, draw, process->draws) {
        mention(arena, &mentions, NULL, NAME_LEDGER, draw->ledger);
        add_lookups(arena, &mentions, NULL, feel_tree(draw->account));
        add_lookups(arena, &mentions, NULL, feel_tree(draw->amount));
    }
    LIST_EACH (const Form, form, process->record ? process->record->forms : (List){0}) {
        LIST_EACH (const FormRule, rule, form->expressions) {
            add_lookups(arena, &mentions, NULL, feel_tree(rule->expression));
        }
    }
    LIST_EACH (const ModelDecision, decision, process->decisions) {
        LIST_EACH (const Expression, expression,
                   decision_expressions(arena, decision->element, true)) {
            add_lookups(arena, &mentions, NULL, feel_tree(expression));
        }
    }
    LIST_EACH (const Node, node, process->all_nodes) {
        LIST_EACH (const ExpressionUse, use, expression_uses(arena, node)) {
            add_lookups(arena, &mentions, node, feel_tree(use->expression));
        }
    }
    return mentions;
}
