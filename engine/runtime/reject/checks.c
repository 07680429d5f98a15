/* The checks before a reject commits. They read the result, not the plan that led to it. */
#include "engine/runtime/reject/undo.h"

static const ErrorType CHECK_FAILED = {
    "reject_check_failed",
    ERROR_INTERNAL,
    {"The reject was not carried out, because its result failed a check ({check}).",
     "驳回的结果未通过校验（{check}），因此没有执行。"},
    {"Nothing has changed. Please report this, with the model.",
     "数据没有任何改变。请附上流程模型反馈此问题。"}};

static bool targets_are_open(Run *run, const UndoResult *result) {
    for (size_t i = 0; i < result->entered.count; i++) {
        const Execution *step = result->entered.items[i];
        const Waypoint *target = result->targets.items[i];
        const Tally *tally = &step->tally;
        bool is_in_turn = step->node->multi_instance && step->node->multi_instance->is_sequential;
        size_t unheard = (size_t)(tally->instances - tally->completed);
        List tasks = run_tasks_of(run, step);
        size_t turns = 0;
        LIST_EACH (const Task, task, tasks) {
            turns += !task->added_to;
        }
        if (!tasks.count || (is_in_turn ? turns > 1 : tasks.count != unheard) ||
            step->earlier_round < target->visit->round) {
            return false;
        }
        LIST_EACH (const Task, task, tasks) {
            if (task->number < run->changes->first_number || task->round_no < 2) {
                return false;
            }
        }
    }
    return true;
}

static bool open_tasks_have_tokens(Run *run, List executions) {
    GHashTable *rounds = arena_pointer_map(run->arena);
    LIST_EACH (const Execution, execution, executions) {
        if (execution_asks_people(execution)) {
            g_hash_table_add(rounds, NUMBER_KEY(execution->visit->round));
        }
    }
    LIST_EACH (const Task, task, run_open_tasks(run)) {
        if (!g_hash_table_contains(rounds, NUMBER_KEY(task->round))) {
            return false;
        }
    }
    return true;
}

static bool no_token_is_undone(Run *run, List executions) {
    GHashTable *undone = arena_pointer_map(run->arena);
    LIST_EACH (const Visit, visit, run->undone_visits) {
        g_hash_table_add(undone, NUMBER_KEY(visit->number));
    }
    bool is_undone = false;
    LIST_EACH (const Execution, execution, executions) {
        const Visit *visit = execution->visit;
        is_undone |= g_hash_table_contains(
            undone, NUMBER_KEY(visit ? visit->number : execution->arrival.visit));
        LIST_EACH (const Input, input, visit ? visit->inputs : (List){0}) {
            is_undone |= g_hash_table_contains(undone, NUMBER_KEY(input->visit));
        }
    }
    return !is_undone;
}

static bool cancellations_are_explained(const Run *run) {
    LIST_EACH (const Task, task, run->changes->tasks) {
        if (task->decision == DECISION_CANCELLED &&
            (!task->end_reason || task->ended_in != run->instance->revision)) {
            return false;
        }
    }
    return true;
}

/* What the store will hold, once it has applied the changes, is what the tokens wait for. */
static bool waits_match_tokens(Run *run, List waits_before) {
    GHashTable *stored = arena_pointer_map(run->arena);
    LIST_EACH (Wait, wait, waits_before) {
        if (wait->number < run->changes->first_number) {
            g_hash_table_add(stored, wait);
        }
    }
    LIST_EACH (Wait, wait, run->changes->waits_removed) {
        g_hash_table_remove(stored, wait);
    }
    LIST_EACH (Wait, wait, run->changes->waits_added) {
        g_hash_table_add(stored, wait);
    }
    LIST_EACH (Wait, wait, instance_waits(run->arena, run->instance)) {
        if (!g_hash_table_remove(stored, wait)) {
            return false;
        }
    }
    return g_hash_table_size(stored) == 0;
}

void undo_check(Run *run, const UndoResult *result) {
    List executions = execution_subtree(run->arena, run->instance->root);
    const struct {
        bool holds;
        const char *name;
    } checks[] = {
        {targets_are_open(run, result), "target-tasks"},
        {open_tasks_have_tokens(run, executions), "tasks-left-open"},
        {no_token_is_undone(run, executions), "tokens-left"},
        {cancellations_are_explained(run), "end-reasons"},
        {waits_match_tokens(run, result->waits_before), "timers-and-jobs"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++) {
        if (!checks[i].holds) {
            run_fail(run, &CHECK_FAILED, PARAMS("check", checks[i].name));
        }
    }
}
