/* Added signers (加签). Each has a seat of their own and votes like any other. One who is added
 * before or after a person forms a chain with them, which finishes before the step can. */
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/behaviour/behaviour.h"

static const Task *adder_of(Run *run, const Task *task) {
    return task->added_to ? run_task(run, task->added_to) : NULL;
}

const Task *signers_chain_head(Run *run, const Task *task) {
    const Task *head = task;
    for (const Task *adder = adder_of(run, task); adder; adder = adder_of(run, task)) {
        head = task->position == SIGNER_BESIDE ? head : adder;
        task = adder;
    }
    return head;
}

/* A task waits for its adder if it comes after them, and for all who were brought in before it. */
static GHashTable *count_pauses(Run *run, List open) {
    GHashTable *pauses = arena_pointer_map(run->arena);
    LIST_EACH (Task, task, open) {
        const Task *adder = adder_of(run, task);
        bool waits = adder && task->position == SIGNER_AFTER && adder->decision == DECISION_OPEN;
        int *count = ARENA_NEW(run->arena, int);
        *count = waits;
        g_hash_table_insert(pauses, task, count);
    }
    LIST_EACH (const Task, task, open) {
        for (const Task *link = task; link && link->added_to; link = adder_of(run, link)) {
            int *count = g_hash_table_lookup(pauses, adder_of(run, link));
            if (count && link->position == SIGNER_BEFORE) {
                ++*count;
            }
        }
    }
    return pauses;
}

bool signers_update_chain(Run *run, const Execution *step, const Task *task) {
    if (!task->added_to && !task->has_added) {
        return false;
    }
    List open = run_tasks_of(run, step);
    GHashTable *pauses = count_pauses(run, open);
    const Task *head = signers_chain_head(run, task);
    bool is_unfinished = false;
    LIST_EACH (Task, other, open) {
        int paused_for = *(int *)g_hash_table_lookup(pauses, other);
        if (paused_for != other->paused_for) {
            other->paused_for = paused_for;
            run_save_task(run, other);
            if (!paused_for) {
                run_task_event(run, EVENT_TASK_ASSIGNED, other, "turn");
            }
        }
        is_unfinished |= signers_chain_head(run, other) == head;
    }
    return is_unfinished;
}

void signers_add(Run *run, Execution *step, Task *task, List people, SignerPosition position) {
    Round *round = run_round(run, task->round);
    if (!round || !group_size_is_allowed(run, step->node, step->tally.instances + people.count)) {
        return;
    }
    LIST_EACH (const char, user, people) {
        step->tally.instances++;
        step->tally.snapshot++;
        int seat = ++step->tally.seats;
        round_replace(run, round, seat, NULL, user, "added");
        Task *added = task_new(run, step, &(Seat){.user = user}, seat);
        added->added_to = task->number;
        added->position = position;
        added->paused_for = position == SIGNER_AFTER;
        task_announce(run, step, added);
    }
    task->has_added = true;
    run_save_task(run, task);
    signers_update_chain(run, step, task);
}

/* In a sequence, somebody whose turn has not come has a seat but no task. */
static bool remove_later_seat(Run *run, Execution *step, Round *round, const char *user) {
    int seat = 0;
    JSON_EACH (stored, round->seats) {
        if (++seat > step->tally.seats && string_equals(round_seat(run, stored)->user, user)) {
            round_replace(run, round, seat, user, NULL, "removed");
            objections_drop(run, step, user);
            step->tally.instances--;
            step->tally.snapshot--;
            return true;
        }
    }
    return false;
}

bool signers_remove(Run *run, Execution *step, const Task *by, const char *user,
                    bool may_remove_any) {
    Round *round = run_round(run, by->round);
    if (!round) {
        return false;
    }
    LIST_EACH (Task, task, run_tasks_of(run, step)) {
        bool may_go = task->added_to == by->number || (may_remove_any && task->seat);
        if (may_go && string_equals(task->is_delegated ? task->owner : task->assignee, user)) {
            round_replace(run, round, task->seat, user, NULL, "removed");
            step->tally.snapshot--;
            vote_cast(run, step, task, DECISION_CANCELLED, "signer-removed");
            return true;
        }
    }
    return may_remove_any && remove_later_seat(run, step, round, user);
}
