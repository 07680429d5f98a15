/* The trail behind an adopted request. The other engine does not record which token led to which,
 * so the trail is one chain: the start, the barriers that were passed, the steps with handlers,
 * and the approvals that lie on every path to all the tokens. Undoing such an approval's future
 * cancels every token, which is safe whatever happened in between. A move then leads from the chain
 * to the tokens. */
#include "engine/analysis/soundness/token_rules.h"
#include "engine/runtime/adopt/adopt.h"

/* NULL unless the model has one way from the start to its first user task. */
static const Node *first_user_task(const Node *start) {
    const Node *node = start;
    for (size_t steps = 0; node->kind != NODE_USER_TASK; steps++) {
        if (node->outgoing.count != 1 || steps > node->scope->nodes.count) {
            return NULL;
        }
        node = ((const Flow *)list_first(node->outgoing))->target;
    }
    return node;
}

static List nodes_with_tokens(Run *run, const AdoptedProcess *source) {
    const Process *model = source->definition->process;
    List nodes = {0};
    LIST_EACH (const AdoptedExecution, execution, source->executions) {
        const Node *node = process_find_node(model, execution->activity_id);
        if (node && !execution->is_finished && node->scope == &model->scope &&
            node->kind != NODE_EVENT_SUB_PROCESS) {
            list_append(run->arena, &nodes, node);
        }
    }
    return nodes;
}

static bool precedes_all(Run *run, const Node *start, const Node *step, List tokens) {
    const bool *is_reached =
        nodes_reached_avoiding(run->arena, list_of_one(run->arena, start), step);
    LIST_EACH (const Node, token, tokens) {
        if (token == step || is_reached[token->index]) {
            return false;
        }
    }
    return true;
}

static int compare_ends(const void *left, const void *right) {
    int64_t left_ms = (*(const PastRound *const *)left)->visit.ended_at_ms;
    int64_t right_ms = (*(const PastRound *const *)right)->visit.ended_at_ms;
    return (left_ms > right_ms) - (left_ms < right_ms);
}

/* Or else a return there would undo a step beside it, which would not run again. */
static bool leads_to_later_steps(Run *run, const PastRound *past, List finished) {
    const Node *node = past->node;
    if (!finished.count) {
        return true;
    }
    const bool *is_ahead =
        nodes_reached(run->arena, node->scope, list_of_one(run->arena, node), true);
    LIST_EACH (const FinishedStep, step, finished) {
        if (step->at_ms >= past->visit.ended_at_ms && !is_ahead[step->node->index]) {
            return false;
        }
    }
    return true;
}

/* An approval among `steps` stands for the last finish of its task. */
static void add_finished(Run *run, List *steps, List finished) {
    List approvals = list_copy(run->arena, *steps);
    LIST_EACH (const FinishedStep, step, finished) {
        PastRound *own = NULL;
        LIST_EACH (PastRound, past, approvals) {
            bool is_it = past->node == step->node && past->visit.ended_at_ms <= step->at_ms;
            own = is_it && !past->finished ? past : own;
        }
        if (!own) {
            own = ARENA_NEW(run->arena, PastRound);
            *own = (PastRound){.node = step->node, .visit = {.ended_at_ms = step->at_ms}};
            list_append(run->arena, steps, own);
        }
        own->finished = step;
    }
}

/* Of PastRound, oldest first. A barrier comes after an approval of the same moment. */
static List certain_steps(Run *run, List past_rounds, List tokens) {
    const Adoption *adoption = run->command->adoption;
    const Node *start = adoption->process->start_event;
    List steps = {0};
    List approved = {0};
    LIST_EACH (const PastRound, past, past_rounds) {
        if (past->visit.end == VISIT_APPROVED && past->visit.finished_by &&
            past->node->scope == start->scope && precedes_all(run, start, past->node, tokens) &&
            leads_to_later_steps(run, past, adoption->process->finished_steps)) {
            list_append(run->arena, &steps, past);
            list_append(run->arena, &approved, past->node);
        }
    }
    add_finished(run, &steps, adoption->process->finished_steps);
    LIST_EACH (const PassedBarrier, barrier, adoption->barriers) {
        if (list_contains(approved, barrier->node)) {
            continue;
        }
        PastRound *past = ARENA_NEW(run->arena, PastRound);
        *past = (PastRound){.node = barrier->node,
                            .visit = {.end = VISIT_PASSED,
                                      .is_barrier = true,
                                      .started_at_ms = barrier->at_ms,
                                      .ended_at_ms = barrier->at_ms}};
        list_append(run->arena, &steps, past);
        run->instance->is_past_barrier = true;
    }
    list_sort(&steps, compare_ends);
    return steps;
}

static Visit *follow(Run *run, Visit *last, VisitRole role, const Node *node) {
    List inputs = list_of_one(run->arena, input_new(run, last->number, NULL));
    last->branches = last->role != VISIT_PROCESS;
    return visit_open(run, run->instance->root, role, node, inputs);
}

static Visit *add_step(Run *run, Visit *last, const Node *node, Visit past) {
    Visit *visit = follow(run, last, VISIT_STEP, node);
    visit_close(run, visit, past.end);
    visit->execution = run_next_number(run);
    visit->round = past.round;
    visit->finished_by = past.finished_by;
    visit->is_barrier = past.is_barrier;
    visit->is_initiators = past.is_initiators;
    visit->started_at_ms = past.started_at_ms;
    visit->ended_at_ms = past.ended_at_ms;
    return visit;
}

Visit *adopt_trail(Run *run, List past_rounds) {
    const AdoptedProcess *source = run->command->adoption->process;
    const Node *start = source->start_event;
    Execution *root = run->instance->root;
    const Node *first_task = first_user_task(start);
    Visit *last = add_step(
        run, root->visit, start,
        (Visit){.end = VISIT_PASSED,
                .is_initiators = run->instance->initiator && start->trigger.kind == TRIGGER_NONE,
                .started_at_ms = source->started_at_ms,
                .ended_at_ms = source->started_at_ms});
    List tokens = nodes_with_tokens(run, source);
    List steps = certain_steps(run, past_rounds, tokens);
    LIST_EACH (const PastRound, step, steps) {
        if (step->finished && !step->visit.finished_by) {
            last = adopt_finished_steps(run, root, list_of_one(run->arena, step->finished), last);
            continue;
        }
        last = add_step(run, last, step->node, step->visit);
        if (step->finished) {
            adopt_effect(run, root, step->node, last);
        }
        last->is_initiators &= step->node == first_task;
    }
    if (!steps.count && tokens.count == 1 && list_first(tokens) == first_task) {
        return last;
    }
    Visit *move = follow(run, last, VISIT_MOVE, NULL);
    visit_close(run, move, VISIT_PASSED);
    return move;
}
