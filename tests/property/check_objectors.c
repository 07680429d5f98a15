/* Whoever said no is asked again. A step owes each of them a task before it passes and, after
 * "straight back to me", does not pass while that task is open. */
#include "tests/property/walk.h"

typedef struct Debt {
    const char *place;
    const char *user;
    Number round; /* in which they said no */
    Number since; /* later rounds owe it; 0 while that round is open */
    bool is_straight;
    bool was_asked;
} Debt;

static void forget(Walk *walk, const char *place, const char *user) {
    LIST_EACH (Debt, debt, list_copy(walk->arena, walk->debts)) {
        if (string_equals(debt->place, place) && string_equals(debt->user, user)) {
            list_remove(&walk->debts, debt);
        }
    }
}

static bool is_offered_to(const Walk *walk, const Task *task, const char *user) {
    return !task->assignee && strings_contain(walk_candidates(walk, task), user);
}

static void count_case(Walk *walk, const Task *task) {
    const Round *round = walk_round(walk, task->round);
    JSON_EACH (note, round->replacements) {
        if (string_equals(json_get_string(note, "by"), task->assignee)) {
            trial_count(walk->trial, arena_printf(walk->arena, "no from a holder who was %s",
                                                  json_get_string(note, "why")));
        }
    }
}

/* That is no approval, so a no there is none to ask again. */
static bool is_initiators_own(const Walk *walk, const Task *task) {
    const Expression *assignee = walk_node(walk, task->activity_id)->assignment.assignee;
    return string_equals(task->assignee, INITIATOR) && assignee &&
           string_equals(expression_source(assignee), "${initiator}");
}

static void note_no(Walk *walk, const Task *task) {
    const char *place = walk_place(walk, task->round);
    forget(walk, place, task->assignee);
    Debt *debt = ARENA_NEW(walk->arena, Debt);
    *debt = (Debt){.place = place, .user = task->assignee, .round = task->round};
    bool has_ended = walk_round(walk, task->round)->decision != DECISION_OPEN;
    debt->since = has_ended ? walk->sandbox->changes.first_number : 0;
    list_append(walk->arena, &walk->debts, debt);
    count_case(walk, task);
}

/* The request may return with "straight back to me" only in the round of that no. */
static void note_straight_back(Walk *walk, const Task *task) {
    bool returns = json_get(walk->sandbox->changes.details, "targets");
    LIST_EACH (Debt, debt, walk->debts) {
        debt->is_straight |= returns && debt->round == task->round &&
                             string_equals(command_resume_asked(walk->command), "carry");
    }
}

static void follow_task(Walk *walk, Debt *debt, const Task *task) {
    bool is_theirs = string_equals(walk_decider(task), debt->user);
    /* Somebody with a second seat may have said yes in it, and a take-back leaves that vote. */
    bool is_left_standing =
        walk->command->kind == COMMAND_TAKE_BACK && task->decision == DECISION_CARRIED;
    if (!debt->since || task->round < debt->since || is_left_standing) {
        return;
    }
    if (is_theirs && task->decision == DECISION_REJECTED && task->carried_from) {
        *debt = (Debt){.place = debt->place, .user = debt->user, .round = task->round};
    } else if (task->decision == DECISION_OPEN &&
               (is_theirs || (!debt->is_straight && is_offered_to(walk, task, debt->user)))) {
        debt->was_asked = true;
    } else if (is_theirs && debt->is_straight &&
               string_equals(task->end_reason, "completion-condition") &&
               walk_round(walk, task->round)->decision == DECISION_APPROVED) {
        trial_fail(walk->trial, "%s passes without waiting for %s", task->activity_id, debt->user);
    } else if (is_theirs && task->decision != DECISION_CANCELLED) {
        if (!debt->was_asked &&
            (task->decision == DECISION_CARRIED || task->decision == DECISION_SKIPPED)) {
            trial_fail(walk->trial, "%s passes %s, who said no", task->activity_id, debt->user);
        }
        trial_count(walk->trial,
                    debt->is_straight ? "asked again, straight back" : "asked again, in a replay");
        list_remove(&walk->debts, debt);
    }
}

/* Somebody who is absent has a stand-in, and the initiator may be barred by a newer version. Where
 * everybody approves again, the model may skip the step or, in a newer version, name others. */
static bool is_waived(const Walk *walk, const Debt *debt, const Round *round) {
    if (strings_contain(walk->absentees, debt->user) ||
        (walk->has_migrated && string_equals(debt->user, INITIATOR))) {
        return true;
    }
    return !debt->is_straight &&
           (walk->has_migrated || !sandbox_round_tasks(walk->sandbox, round->number).count);
}

static void note_removal(Walk *walk) {
    const Command *command = walk->command;
    LIST_EACH (const Task, task, walk->tasks_before) {
        if (command->kind == COMMAND_REMOVE_SIGNER && task->number == command->task) {
            forget(walk, walk_place(walk, task->round), list_first(command->people));
        }
    }
}

void check_objectors(Walk *walk) {
    note_removal(walk);
    LIST_EACH (Debt, debt, walk->debts) {
        if (!debt->since && walk_round(walk, debt->round)->decision != DECISION_OPEN) {
            debt->since = walk->sandbox->changes.first_number;
        }
    }
    LIST_EACH (const Task, task, walk->sandbox->changes.tasks) {
        LIST_EACH (Debt, debt, list_copy(walk->arena, walk->debts)) {
            if (string_equals(debt->place, walk_place(walk, task->round))) {
                follow_task(walk, debt, task);
            }
        }
        if (walk->command->kind == COMMAND_REJECT && task->number == walk->command->task &&
            task->decision == DECISION_REJECTED && !is_initiators_own(walk, task)) {
            note_no(walk, task);
            note_straight_back(walk, task);
        }
    }
    LIST_EACH (const Round, round, walk_passed_rounds(walk)) {
        const char *place = walk_place(walk, round->number);
        LIST_EACH (const Debt, debt, list_copy(walk->arena, walk->debts)) {
            bool is_owed =
                debt->since && round->number >= debt->since && string_equals(debt->place, place);
            if (is_owed && !debt->was_asked && !is_waived(walk, debt, round)) {
                trial_fail(walk->trial, "%s passes without %s, who said no", round->activity_id,
                           debt->user);
            }
            if (is_owed || round->number == debt->round) {
                list_remove(&walk->debts, debt);
            }
        }
    }
}
