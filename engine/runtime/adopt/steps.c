/* Adopted tasks, open and closed, with the rounds that they belong to. */
#include "engine/runtime/adopt/adopt.h"
#include "engine/runtime/approval/holders.h"

static const ErrorType SIGNERS_UNKNOWN = {
    "adopted_signers_unknown",
    ERROR_REFUSED,
    {"The signers of “{step}” ({activityId}) do not add up to its count of {count}.",
     "“{step}”（{activityId}）的会签人与其总数 {count} 不符。"},
    {"Its list or its history has changed. Finish that step in the old engine.",
     "其名单或历史记录已被修改，请在原引擎中完成该节点。"}};

/* Someone's part in a round. */
typedef struct Turn {
    const AdoptedTask *source;
    List variables; /* a signer's element and index */
} Turn;

static void add_turn(Run *run, List *turns, const AdoptedTask *source, List variables) {
    Turn *turn = ARENA_NEW(run->arena, Turn);
    *turn = (Turn){source, variables};
    list_append(run->arena, turns, turn);
}

/* An import gives the initiator a first task that was for nobody. */
static const char *assignee_of(Run *run, const Node *node, const Task *task) {
    bool is_for_nobody =
        !task->assignee && !task->candidate_users.count && !task->candidate_groups.count;
    return is_for_nobody && node->assignment.is_initiator ? run->instance->initiator
                                                          : task->assignee;
}

static Seat *seat_of(Run *run, const Node *node, const Turn *turn) {
    const Task *task = &turn->source->task;
    Seat *seat = ARENA_NEW(run->arena, Seat);
    *seat = (Seat){.user = task->is_delegated ? task->owner : assignee_of(run, node, task),
                   .candidate_users = task->candidate_users,
                   .candidate_groups = task->candidate_groups};
    LIST_EACH (const Variable, variable, turn->variables) {
        if (string_equals(variable->name, node->multi_instance->element_variable)) {
            seat->element = variable->value;
        }
    }
    return seat;
}

static void close_as_it_was(Run *run, Execution *step, Task *task, const Task *source) {
    task_close(run, task, source->decision, (Cause){source->end_reason, source->end_detail});
    task->ended_at_ms = source->ended_at_ms;
    step->tally.active--;
    if (source->decision == DECISION_APPROVED) {
        task->closed_by = task->assignee;
        step->visit->finished_by = task->assignee;
        step->tally.completed++;
        step->tally.approved++;
        step->tally.by_people++;
        visit_hold_barrier(run, step);
    }
}

static void add_task(Run *run, Execution *step, const Turn *turn) {
    const Task *source = &turn->source->task;
    Task *task = ARENA_NEW(run->arena, Task);
    *task = *source;
    step->tally.seats++;
    task->process = execution_process(step)->number;
    task->execution = step->number;
    task->seat = node_is_countersign(step->node) ? step->tally.seats : 0;
    task->definition_id = step->definition->id;
    task->round = step->visit->round;
    task->round_no = step->round_no;
    task->assignee = assignee_of(run, step->node, source);
    task->decision = DECISION_OPEN;
    task->locals = (List){0};
    adopt_variables(run, &task->locals, turn->variables);
    adopt_variables(run, &task->locals, source->locals);
    task_announce(run, step, task);
    adopt_note_id(run, turn->source->id, task->number);
    if (source->decision != DECISION_OPEN) {
        close_as_it_was(run, step, task, source);
    }
}

static Panel panel_of(Run *run, const Node *node, List turns) {
    Panel panel = {.basis = approver_rule_basis(node->assignment.rule)};
    LIST_EACH (const Turn, turn, turns) {
        list_append(run->arena, &panel.seats, seat_of(run, node, turn));
    }
    return panel;
}

static void open_round(Run *run, Execution *step, const Panel *panel, List turns) {
    const Turn *first = list_first(turns);
    step->visit->is_initiators = step_is_initiators_own(run, step);
    step->visit->started_at_ms = first->source->task.created_at_ms;
    round_open(run, step, panel)->started_at_ms = step->visit->started_at_ms;
    step->tally =
        (Tally){.instances = (int)panel->seats.count, .snapshot = (int)panel->seats.count};
    LIST_EACH (const Turn, turn, turns) {
        add_task(run, step, turn);
    }
}

/* In a sequence the others have no task yet. A list has them in their places, while a rule may give
 * other people by now. */
static void add_later_signers(Run *run, Execution *step, int instances, Panel *panel) {
    List asked = panel_people(run, panel);
    size_t asked_count = panel->seats.count;
    bool is_by_rule = step->node->assignment.rule != APPROVERS_UNSET;
    List all = panel_from_assignment(run, step).seats;
    for (size_t i = is_by_rule ? 0 : asked_count; i < all.count; i++) {
        const Seat *seat = all.items[i];
        if (is_by_rule ? !strings_contain(asked, seat->user) : i < (size_t)instances) {
            list_append(run->arena, &panel->seats, seat);
        }
    }
}

static void refuse_count(Run *run, const Node *node, int instances) {
    run_fail(run, &SIGNERS_UNKNOWN,
             PARAMS("step", node_label(node), "activityId", node->id, "count",
                    arena_printf(run->arena, "%d", instances)));
}

static void resume_countersign(Run *run, Execution *step, const AdoptedExecution *source) {
    const Node *node = step->node;
    bool is_sequential = node->multi_instance->is_sequential;
    List turns = {0};
    LIST_EACH (const AdoptedExecution, signer, source->children) {
        if (!string_equals(signer->activity_id, node->id)) {
            continue;
        }
        if (!signer->task) {
            adopt_refuse_idle(run, node);
            return;
        }
        add_turn(run, &turns, signer->task, signer->variables);
        if (is_sequential && signer->seat && signer->seat != (int)turns.count) {
            refuse_count(run, node, source->instances);
        }
    }
    Panel panel = panel_of(run, node, turns);
    if (is_sequential && (int)turns.count < source->instances) {
        add_later_signers(run, step, source->instances, &panel);
    }
    bool is_counted = !is_sequential || node->assignment.rule == APPROVERS_UNSET;
    if (!turns.count || (is_counted && (int)panel.seats.count != source->instances)) {
        refuse_count(run, node, source->instances);
    } else {
        open_round(run, step, &panel, turns);
    }
}

/* An import turns some boundary timers into time limits, and their events are then gone. */
static int64_t time_limit_of(const Execution *step, const AdoptedExecution *source) {
    LIST_EACH (const AdoptedExecution, child, source->children) {
        if (child->timer_due_at_ms &&
            !process_find_node(step->definition->process, child->activity_id)) {
            return child->timer_due_at_ms;
        }
    }
    return source->timer_due_at_ms;
}

void adopt_user_task(Run *run, Execution *step, const AdoptedExecution *source) {
    if (node_is_countersign(step->node)) {
        resume_countersign(run, step, source);
    } else if (source->task) {
        List turns = {0};
        add_turn(run, &turns, source->task, (List){0});
        Panel panel = panel_of(run, step->node, turns);
        open_round(run, step, &panel, turns);
    }
    if (!step->tally.active) {
        adopt_refuse_idle(run, step->node);
    } else if (step->node->time_limit && time_limit_of(step, source)) {
        adopt_timer(run, step, time_limit_of(step, source));
    }
}

static PastRound *record_past_round(Run *run, Execution *process, const Node *node, List turns) {
    PastRound *past = ARENA_NEW(run->arena, PastRound);
    past->node = node;
    /* The step is over, so its execution is in no tree. */
    Execution step = {.number = run_next_number(run),
                      .kind = EXECUTION_TOKEN,
                      .parent = process,
                      .definition = process->definition,
                      .node = node,
                      .visit = &past->visit};
    Panel panel = panel_of(run, node, turns);
    open_round(run, &step, &panel, turns);
    bool is_approved = step.tally.approved > 0;
    LIST_EACH (const Turn, turn, turns) {
        const Task *task = &turn->source->task;
        past->visit.ended_at_ms = MAX(past->visit.ended_at_ms, task->ended_at_ms);
        is_approved &= task->decision == DECISION_APPROVED ||
                       string_equals(task->end_reason, "completion-condition");
    }
    past->visit.end = is_approved ? VISIT_APPROVED : VISIT_CANCELLED;
    round_end(run, past->visit.round, is_approved ? DECISION_APPROVED : DECISION_CANCELLED);
    ((RoundEnd *)list_last(run->changes->round_ends))->ended_at_ms = past->visit.ended_at_ms;
    return past;
}

/* The other engine knows no rounds. A countersign's next one shows by a signer's second task. */
static bool joins_round(const Node *node, const List *turns, const Task *task) {
    if (!turns || !node_is_countersign(node) || turns->count >= SIGNERS_MAX) {
        return false;
    }
    LIST_EACH (const Turn, turn, *turns) {
        if (task->assignee && string_equals(turn->source->task.assignee, task->assignee)) {
            return false;
        }
    }
    return true;
}

static List group_into_rounds(Run *run, const Process *model, List tasks) {
    GHashTable *latest = arena_pointer_map(run->arena);
    List rounds = {0};
    LIST_EACH (const AdoptedTask, source, tasks) {
        const Node *node = process_find_node(model, source->task.activity_id);
        if (!node || node->kind != NODE_USER_TASK) {
            continue;
        }
        List *turns = g_hash_table_lookup(latest, node);
        if (!joins_round(node, turns, &source->task)) {
            turns = ARENA_NEW(run->arena, List);
            g_hash_table_insert(latest, (void *)node, turns);
            list_append(run->arena, &rounds, turns);
        }
        add_turn(run, turns, source, (List){0});
    }
    return rounds;
}

List adopt_past_rounds(Run *run, Execution *process, List tasks) {
    const Process *model = process->definition->process;
    GHashTable *by_node = arena_pointer_map(run->arena);
    List latest = {0};
    LIST_EACH (const List, turns, group_into_rounds(run, model, tasks)) {
        const Turn *first = list_first(*turns);
        const Node *node = process_find_node(model, first->source->task.activity_id);
        PastRound *past = record_past_round(run, process, node, *turns);
        list_remove(&latest, g_hash_table_lookup(by_node, node));
        list_append(run->arena, &latest, past);
        g_hash_table_insert(by_node, (void *)node, past);
    }
    return latest;
}
