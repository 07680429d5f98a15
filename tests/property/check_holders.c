/* Nobody approves their own request unless the step says so, no step passes for want of people
 * unless it says so, and one person has one vote. Who is allowed is read from the model's settings
 * and the commands alone. */
#include "tests/property/walk.h"

static bool names(const Expression *expression, const char *text) {
    return expression && string_equals(expression_source(expression), text);
}

static bool allows_initiator(const Node *node) {
    return node->kind == NODE_START_EVENT || names(node->assignment.assignee, "${initiator}") ||
           node->assignment.on_self == ON_SELF_ASK;
}

static bool names_only_initiator(const Node *node) {
    return names(node->assignment.assignee, INITIATOR) ||
           names(node->assignment.candidate_groups, "solo");
}

bool walk_bars_initiator(const Walk *walk, const Task *task) {
    return !allows_initiator(walk_node(walk, task->activity_id));
}

/* A migration leaves tasks as they are, and a take-back continues their round. */
static void note_kept_rounds(Walk *walk) {
    const Changes *changes = &walk->sandbox->changes;
    if (walk->command->kind == COMMAND_MIGRATE) {
        LIST_EACH (const Task, task, walk->tasks_before) {
            const Definition *old = walk_definition(walk, task->definition_id);
            if (allows_initiator(process_find_node(old->process, task->activity_id))) {
                g_hash_table_add(walk->kept_rounds, NUMBER_KEY(task->round));
            }
        }
    }
    const Round *resumed = list_first(changes->rounds);
    if (walk->command->kind == COMMAND_TAKE_BACK &&
        g_hash_table_contains(walk->kept_rounds, NUMBER_KEY(walk_round_taken_back(walk)))) {
        g_hash_table_add(walk->kept_rounds, NUMBER_KEY(resumed->number));
    }
}

static void check_initiator(Walk *walk, const Task *task) {
    bool is_theirs = string_equals(walk_decider(task), INITIATOR) ||
                     (!task->assignee && strings_contain(task->candidate_users, INITIATOR));
    if (!is_theirs || string_equals(task->end_reason, "self")) {
        return;
    }
    const Node *node = walk_node(walk, task->activity_id);
    if (allows_initiator(node)) {
        trial_count(walk->trial, node->assignment.on_self == ON_SELF_ASK
                                     ? "the initiator is asked, as the step says"
                                     : "the initiator's own step");
    } else if (!g_hash_table_contains(walk->kept_rounds, NUMBER_KEY(task->round))) {
        trial_fail(walk->trial, "the initiator has a say at %s", task->activity_id);
    }
}

static void count_replacements(Walk *walk, const Round *round) {
    JSON_EACH (note, round->replacements) {
        const Person *absent = walk_person(walk, json_get_string(note, "user"));
        const char *why = json_get_string(note, "why");
        if (string_equals(why, "self")) {
            trial_count(walk->trial, json_get_string(note, "by")
                                         ? "the initiator's manager is asked"
                                         : "the initiator is left out");
        } else if (string_equals(why, "left") && string_equals(absent->substitute, INITIATOR)) {
            trial_count(walk->trial, "the initiator is a leaver's substitute");
        } else if (string_equals(why, "left") && string_equals(absent->manager, INITIATOR)) {
            trial_count(walk->trial, "the initiator is a leaver's manager");
        }
    }
}

static bool may_pass_unasked(const Node *node, const char *reason) {
    if (string_equals(reason, "self")) {
        return node->assignment.on_self == ON_SELF_PASS && names_only_initiator(node);
    }
    if (string_equals(reason, "repeat")) {
        return node->assignment.on_repeat == ON_REPEAT_PASS;
    }
    if (string_equals(reason, "submitted")) {
        return node->passes_first_time;
    }
    return string_equals(reason, "time-limit") && node->on_time_limit == TIME_LIMIT_APPROVE;
}

static bool is_yes(const Task *task) {
    return task->decision == DECISION_APPROVED || task->decision == DECISION_CARRIED ||
           task->decision == DECISION_SKIPPED;
}

/* A step that names the initiator has found somebody, so bf:onNobody does not pass it. */
static void check_passed_round(Walk *walk, const Round *round) {
    const Node *node = walk_node(walk, round->activity_id);
    bool has_yes = node->kind == NODE_START_EVENT;
    LIST_EACH (const Task, task, sandbox_round_tasks(walk->sandbox, round->number)) {
        has_yes |= is_yes(task);
    }
    bool is_skipped =
        node->skip_condition && json_get_bool(walk->command->transient_variables, "skips");
    if (has_yes || is_skipped) {
        return;
    }
    trial_count(walk->trial, "passed with nobody");
    if (node->assignment.on_nobody != ON_NOBODY_PASS || names_only_initiator(node)) {
        trial_fail(walk->trial, "%s passes for want of people", node->id);
    }
}

/* A second seat that somebody has confirmed lasts into the rounds that ask the same people. */
static const char *seat_key(const Walk *walk, Number round, const char *user) {
    return arena_printf(walk->arena, "%s: %s", walk_place(walk, round), user);
}

static void check_one_vote(Walk *walk, const Task *task) {
    const char *user = walk_decider(task);
    if (!user || task->decision == DECISION_CANCELLED) {
        return;
    }
    LIST_EACH (const Task, other, walk_round_tasks(walk, task->round)) {
        if (other->number == task->number || other->decision == DECISION_CANCELLED ||
            !string_equals(walk_decider(other), user)) {
            continue;
        }
        trial_count(walk->trial, "a second seat, confirmed");
        if (!g_hash_table_contains(walk->second_seats, seat_key(walk, task->round, user))) {
            trial_fail(walk->trial, "%s has two votes at %s", user, task->activity_id);
        }
    }
}

void check_holders(Walk *walk) {
    const Changes *changes = &walk->sandbox->changes;
    note_kept_rounds(walk);
    LIST_EACH (const Task, task, changes->tasks) {
        if (command_accepts_second_seat(walk->command) && task->number == walk->command->task) {
            g_hash_table_add(walk->second_seats,
                             (char *)seat_key(walk, task->round, walk_decider(task)));
        }
        check_initiator(walk, task);
        check_one_vote(walk, task);
        if (task->decision == DECISION_SKIPPED && walk->command->kind != COMMAND_TAKE_BACK) {
            trial_count(walk->trial, arena_printf(walk->arena, "passed: %s", task->end_reason));
            if (!may_pass_unasked(walk_node(walk, task->activity_id), task->end_reason)) {
                trial_fail(walk->trial, "%s passes unasked", task->activity_id);
            }
        }
    }
    LIST_EACH (const Round, round, changes->rounds) {
        count_replacements(walk, round);
    }
    LIST_EACH (const Round, round, walk_passed_rounds(walk)) {
        check_passed_round(walk, round);
    }
}
