#include "validator/analysis/audience.h"

#include "engine/definition/model/decisions.h"

static void add_named(Arena *arena, List *audience, ApproverRule rule, const Expression *names) {
    LIST_EACH (const char, id, names ? expression_spelt_words(arena, names, ",") : (List){0}) {
        list_append(arena, audience, arena_printf(arena, "%d:%s", rule, id));
    }
}

static void add_relative(Arena *arena, List *audience, ApproverRule rule, int level) {
    list_append(arena, audience, arena_printf(arena, "%d@%d", rule, level));
}

List step_audience(Arena *arena, const Node *step) {
    const Assignment *assignment = &step->assignment;
    ApproverRule rule = assignment->rule;
    List audience = {0};
    if (step->kind == NODE_START_EVENT || assignment->is_initiator) {
        add_relative(arena, &audience, APPROVERS_INITIATOR, 0);
    } else if (step->decision) {
        LIST_EACH (const char, id, decision_spelt_approvers(arena, step->decision)) {
            list_append(arena, &audience, arena_printf(arena, "%d:%s", rule, id));
        }
    } else if (rule == APPROVERS_UNSET) {
        add_named(arena, &audience, APPROVERS_PEOPLE, assignment->assignee);
        add_named(arena, &audience, APPROVERS_PEOPLE, assignment->candidate_users);
        add_named(arena, &audience, APPROVERS_GROUP, assignment->candidate_groups);
    } else if (rule == APPROVERS_MANAGER_CHAIN) {
        for (int level = 1; level <= assignment->rule_level; level++) {
            add_relative(arena, &audience, APPROVERS_MANAGER, level);
        }
    } else if (rule != APPROVERS_FIELD && assignment->rule_value) {
        add_named(arena, &audience, rule, assignment->rule_value);
    } else if (rule != APPROVERS_FIELD && rule != APPROVERS_INITIATOR_CHOICE) {
        add_relative(arena, &audience, rule, assignment->rule_level);
    }
    return audience;
}

bool audiences_meet(List one, List other) {
    LIST_EACH (const char, word, one) {
        if (strings_contain(other, word)) {
            return true;
        }
    }
    return false;
}
