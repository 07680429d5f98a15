/* The round that follows a take-back. It is the round before without that one approval: the same
 * seats, with the same votes, holders, delegations and added signers. A closed task never changes,
 * so each vote that stands is copied. Tasks that are open move on as they are. */
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/control/controls.h"

typedef struct Resumption {
    Run *run;
    Execution *step;
    Round *round;
    bool was_open;
    GHashTable *successors; /* the number of each task in the new round, by its old one */
} Resumption;

static bool is_sequence(const Node *node) {
    return node->multi_instance && node->multi_instance->is_sequential;
}

bool task_has_later_turn(const Node *node, const Task *task, const Task *than) {
    return is_sequence(node) && !task->added_to && task->seat > than->seat;
}

int task_voted_in(const Task *task) {
    bool is_vote = task->decision == DECISION_APPROVED || task->decision == DECISION_REJECTED ||
                   task->decision == DECISION_WITHDRAWN;
    return task->voted_in || !is_vote ? task->voted_in : task->ended_in;
}

static Round *open_same_round(Run *run, Execution *step, const Round *before) {
    Round *round = round_open(run, step, &(Panel){.basis = "snapshot"});
    round->snapshot = list_copy(run->arena, before->snapshot);
    round->seats = json_copy(run->arena, before->seats);
    round->replacements = before->replacements ? json_copy(run->arena, before->replacements) : NULL;
    round->removed = (List){0};
    round->source_task = step->is_returned ? before->source_task : 0;
    step->tally = (Tally){0};
    JSON_EACH (seat, round->seats) {
        step->tally.instances += !json_is_null(seat);
    }
    step->tally.snapshot = step->tally.instances;
    return round;
}

static Number successor_of(const Resumption *resumption, Number task) {
    return GPOINTER_TO_INT(g_hash_table_lookup(resumption->successors, NUMBER_KEY(task)));
}

/* Open, and in the hands that `old` was in. */
static Task *task_like(const Resumption *resumption, const Task *old) {
    Run *run = resumption->run;
    int number = MAX(old->seat, 1);
    Seat seat = {
        .user = old->assignee,
        .candidate_users = old->candidate_users,
        .candidate_groups = old->candidate_groups,
        .element =
            round_seat(run, cJSON_GetArrayItem(resumption->round->seats, number - 1))->element};
    Task *task = task_new(run, resumption->step, &seat, number);
    task->owner = old->owner;
    task->is_delegated = old->is_delegated;
    task->claimed_at_ms = old->claimed_at_ms;
    task->added_to = successor_of(resumption, old->added_to);
    task->position = old->position;
    task->has_added = old->has_added;
    task->paused_for = old->paused_for;
    task->locals = list_copy(run->arena, old->locals);
    return task;
}

static void count_again(Run *run, Execution *step, Task *vote) {
    Tally *tally = &step->tally;
    if (vote->decision == DECISION_CANCELLED || vote->decision == DECISION_WITHDRAWN) {
        tally->instances -= vote->decision == DECISION_WITHDRAWN;
        return;
    }
    tally->completed++;
    tally->by_people += vote->voted_in != 0;
    if (vote->decision == DECISION_REJECTED) {
        tally->rejected++;
        objection_note(run, step, vote);
        return;
    }
    tally->approved++;
    if (vote->decision == DECISION_CARRIED) {
        tally->carried += !vote->voted_in;
        controls_note_approval(run, step, vote);
        if (!vote->added_to || node_is_countersign(step->node)) {
            step->visit->finished_by = vote->assignee;
        }
        run_task_event(run, EVENT_TASK_COMPLETED, vote, decision_name(vote->decision));
    }
}

static Task *copy_closed(const Resumption *resumption, const Task *old) {
    Run *run = resumption->run;
    Task *task = task_like(resumption, old);
    task->number = run_next_number(run);
    task->decision = old->decision == DECISION_APPROVED ? DECISION_CARRIED : old->decision;
    task->comment = task->decision == DECISION_CARRIED ? NULL : old->comment;
    task->end_reason = old->end_reason;
    task->ended_at_ms = run->world->now_ms;
    task->ended_in = run->instance->revision;
    task->voted_in = task_voted_in(old);
    task->carried_from = old->carried_from ? old->carried_from : old->number;
    task->seen = old->seen;
    task->given = old->given;
    task->gathered = old->gathered;
    task->decision_values = old->decision_values;
    run_save_task(run, task);
    count_again(run, resumption->step, task);
    return task;
}

static Task *move_open(const Resumption *resumption, Task *task) {
    task->round = resumption->round->number;
    task->round_no = resumption->round->round_no;
    task->added_to = successor_of(resumption, task->added_to);
    resumption->step->tally.active++;
    run_save_task(resumption->run, task);
    return task;
}

static Task *reopen(const Resumption *resumption, const Task *old) {
    Task *task = task_like(resumption, old);
    if (resumption->was_open && !is_sequence(resumption->step->node)) {
        task->due_at_ms = old->due_at_ms;
    }
    if (old->decision == DECISION_CANCELLED && !old->is_delegated) {
        task->assignee = seat_holder_by_now(resumption->run, resumption->step, resumption->round,
                                            task->assignee, MAX(task->seat, 1));
    }
    task_announce(resumption->run, resumption->step, task);
    return task;
}

/* Whoever adds a signer has an earlier seat than they. */
static int by_seat(const void *left, const void *right) {
    return (*(Task *const *)left)->seat - (*(Task *const *)right)->seat;
}

/* NULL for one that has no part in the new round. */
static Task *take_over(const Resumption *resumption, Task *old, const Task *approval) {
    if (old->decision == DECISION_OPEN) {
        return move_open(resumption, old);
    }
    if (old->number == approval->number || string_equals(old->end_reason, "completion-condition")) {
        return reopen(resumption, old);
    }
    /* Signers who were added by a removed one keep their place in the chain through them. */
    bool is_needed = old->decision != DECISION_CANCELLED || old->has_added;
    return is_needed ? copy_closed(resumption, old) : NULL;
}

void round_resume(Run *run, Execution *step, const Task *approval) {
    Arena *arena = run->arena;
    const Round *before = run_round(run, approval->round);
    if (!before) {
        return;
    }
    Resumption resumption = {run, step, NULL, step->visit->round != 0, arena_pointer_map(arena)};
    List tasks = list_copy(arena, run_round_tasks(run, before->number));
    LIST_EACH (Task, task, run_tasks_of(run, step)) {
        if (task_has_later_turn(step->node, task, approval)) {
            task_close(run, task, DECISION_CANCELLED, (Cause){"take-back", step->node->id});
        } else {
            list_append(arena, &tasks, task);
        }
    }
    list_sort(&tasks, by_seat);
    controls_undo(run, step->visit);
    Number earlier_round = step->earlier_round;
    resumption.round = open_same_round(run, step, before);
    if (resumption.was_open) {
        round_end(run, before->number, DECISION_CANCELLED);
        step->earlier_round = earlier_round;
        step->visit->finished_by = NULL;
    }
    const Task *returned = NULL;
    LIST_EACH (Task, old, tasks) {
        const Task *task = take_over(&resumption, old, approval);
        if (task) {
            g_hash_table_insert(resumption.successors, NUMBER_KEY(old->number),
                                NUMBER_KEY(task->number));
        }
        returned = old->number == approval->number ? task : returned;
        step->tally.seats = MAX(old->seat, 1);
    }
    if (!is_sequence(step->node)) {
        step->tally.seats = (int)json_count(resumption.round->seats);
    }
    if (returned) {
        signers_update_chain(run, step, returned);
    }
    if (!resumption.was_open || is_sequence(step->node)) {
        time_limit_start(run, step);
    }
}
