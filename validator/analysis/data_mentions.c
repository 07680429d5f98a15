/* The lists and ledgers that a process spells out: in its choices and draws, and in calls of
 * lookup() and balance(). */
#include "validator/analysis/data_mentions.h"

#include "engine/definition/form/sources.h"
#include "engine/definition/model/decisions.h"
#include "engine/expression/feel/tree.h"
#include "validator/analysis/expression_uses.h"

static void mention(Arena *arena, List *mentions, const Node *node, NameKind kind, const char *id) {
    Mention *added = ARENA_NEW(arena, Mention);
    *added = (Mention){.kind = kind, .id = id, .node = node};
    list_append(arena, mentions, added);
}

static void add_lookups(Arena *arena, List *mentions, const Node *node, const FeelNode *tree) {
    if (!tree) {
        return;
    }
    bool is_lookup = tree->kind == FEEL_CALL && string_equals(tree->name, "lookup");
    bool is_balance = tree->kind == FEEL_CALL && string_equals(tree->name, "balance");
    LIST_EACH (const FeelNode, part, tree->parts) {
        bool is_source = part->label ? string_equals(part->label, is_lookup ? "list" : "ledger")
                                     : part == list_first(tree->parts);
        if ((is_lookup || is_balance) && is_source && part->kind == FEEL_CONSTANT &&
            part->value.kind == VALUE_STRING) {
            mention(arena, mentions, node, is_lookup ? NAME_LIST : NAME_LEDGER, part->value.string);
        }
        add_lookups(arena, mentions, node, part);
    }
}

List process_data_mentions(Arena *arena, const Process *process) {
    List mentions = {0};
    LIST_EACH (const char, id, record_offered_lists(arena, process->record)) {
        mention(arena, &mentions, NULL, NAME_LIST, id);
    }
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
