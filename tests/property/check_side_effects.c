/* An action changes only what its dialog says. A round is described as a line for each seat, and
 * the lines after a take-back are worked out from those before it. */
#include "tests/property/walk.h"

static const Task *find_task(List tasks, Number number) {
    LIST_EACH (const Task, task, tasks) {
        if (task->number == number) {
            return task;
        }
    }
    return NULL;
}

/* Who has it, for whom, and after or before which seat. */
static const char *handling(const Walk *walk, const Task *task, List round) {
    const Task *adder = find_task(round, task->added_to);
    return arena_printf(walk->arena, "seat %d for %s, added to %d as %d", task->seat,
                        task->is_delegated ? task->owner : "itself", adder ? adder->seat : -1,
                        task->position);
}

static const char *vote_of(const Task *task) {
    return task->decision == DECISION_OPEN      ? "open"
           : task->decision == DECISION_CARRIED ? "approved"
                                                : decision_name(task->decision);
}

static const Task *in_seat(List tasks, int seat) {
    LIST_EACH (const Task, task, tasks) {
        if (task->seat == seat && task->decision != DECISION_CANCELLED) {
            return task;
        }
    }
    return NULL;
}

/* NULL where the seat has no task after the take-back. */
static const char *vote_expected(const Walk *walk, const Task *old) {
    Number taken = walk->command->task;
    if (old->number == taken || old->carried_from == taken ||
        string_equals(old->end_reason, "completion-condition")) {
        return "open";
    }
    const MultiInstance *group = walk_node(walk, old->activity_id)->multi_instance;
    bool is_next_turn = string_equals(old->end_reason, "take-back");
    if (is_next_turn && (!group || !group->is_sequential || old->has_added || old->is_delegated)) {
        return "open";
    }
    return old->decision == DECISION_CANCELLED ? NULL : vote_of(old);
}

static void check_take_back(Walk *walk) {
    const Round *round = list_first(walk->sandbox->changes.rounds);
    Number before = walk_round_taken_back(walk);
    List now = walk_round_tasks(walk, round->number);
    List then = sandbox_round_tasks(walk->sandbox, before);
    LIST_EACH (const Task, task, walk->tasks_before) {
        if (task->round == before && !find_task(then, task->number)) {
            list_append(walk->arena, &then, task);
        }
    }
    int seats = 0;
    LIST_EACH (const Task, old, then) {
        const char *vote = vote_expected(walk, old);
        const Task *task = vote ? in_seat(now, old->seat) : NULL;
        bool may_have_stand_in =
            old->decision == DECISION_CANCELLED &&
            (strings_contain(walk->absentees, old->assignee) || walk->has_migrated);
        if (vote && (!task || !string_equals(vote, vote_of(task)) ||
                     !string_equals(handling(walk, old, then), handling(walk, task, now)) ||
                     !(may_have_stand_in || string_equals(old->assignee, task->assignee)))) {
            trial_fail(walk->trial, "the take-back has changed seat %d of %s", old->seat,
                       old->activity_id);
        } else if (vote && old->number != walk->command->task) {
            if (old->is_delegated && old->decision == DECISION_CANCELLED) {
                trial_count(walk->trial, "take-back reopens a delegation");
            }
            const char *what = old->is_delegated ? "delegation"
                               : old->added_to   ? "added signer"
                                                 : vote;
            trial_count(walk->trial, arena_printf(walk->arena, "take-back leaves: %s", what));
        }
        seats += vote != NULL;
    }
    LIST_EACH (const Task, task, now) {
        seats -= task->decision != DECISION_CANCELLED;
    }
    if (seats) {
        trial_fail(walk->trial, "the take-back has given %s other seats", round->activity_id);
    }
}

static void check_order(Walk *walk) {
    LIST_EACH (const Task, task, walk->open_tasks) {
        const Task *adder = find_task(walk->open_tasks, task->added_to);
        const Task *later = task->position == SIGNER_AFTER ? task : adder;
        if (adder && task->position != SIGNER_BESIDE && !later->paused_for) {
            trial_fail(walk->trial, "%s can act out of turn at %s", later->assignee,
                       task->activity_id);
        }
    }
}

static bool leaves_other_tasks_alone(CommandKind kind) {
    static const CommandKind kinds[] = {COMMAND_CLAIM,      COMMAND_RELEASE,       COMMAND_TRANSFER,
                                        COMMAND_REASSIGN,   COMMAND_DELEGATE,      COMMAND_RESOLVE,
                                        COMMAND_ADD_SIGNER, COMMAND_COPY,          COMMAND_URGE,
                                        COMMAND_COMMENT,    COMMAND_ATTACH,        COMMAND_SUSPEND,
                                        COMMAND_RESUME,     COMMAND_SET_VARIABLES, COMMAND_MIGRATE};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (kinds[i] == kind) {
            return true;
        }
    }
    return false;
}

static void check_other_tasks(Walk *walk) {
    LIST_EACH (const Task, old, walk->tasks_before) {
        const Task *task = find_task(walk->open_tasks, old->number);
        bool is_subject = old->number == walk->command->task;
        if (!task || task->added_to != old->added_to || task->due_at_ms != old->due_at_ms ||
            (!is_subject && (!string_equals(task->assignee, old->assignee) ||
                             !string_equals(walk_decider(task), walk_decider(old))))) {
            trial_fail(walk->trial, "it has changed a task of %s", old->activity_id);
        }
    }
}

void check_side_effects(Walk *walk) {
    if (walk->command->kind == COMMAND_TAKE_BACK) {
        check_take_back(walk);
    } else if (leaves_other_tasks_alone(walk->command->kind)) {
        check_other_tasks(walk);
    }
    check_order(walk);
}
