#include "backend/flowable/rest/scoped_variables.h"

#include "engine/runtime/run/variables.h"

Variable *variable_named(List variables, const char *name) {
    LIST_EACH (Variable, variable, variables) {
        if (string_equals(variable->name, name)) {
            return variable;
        }
    }
    return NULL;
}

static void add_counter(Arena *arena, List *variables, const char *name, int count) {
    if (!variable_named(*variables, name)) {
        Variable *counter = ARENA_NEW(arena, Variable);
        *counter = (Variable){.name = name, .value = json_new_integer(arena, count)};
        list_append(arena, variables, counter);
    }
}

/* In Flowable a signer's element and index, and a group's counters, belong to executions. */
static void split_for_task(Arena *arena, const Task *task, const Execution *step,
                           ScopedVariables *variables) {
    const MultiInstance *group = step->node->multi_instance;
    LIST_EACH (Variable, variable, task->locals) {
        bool is_signers = group && (string_equals(variable->name, group->element_variable) ||
                                    string_equals(variable->name, group->index_variable));
        list_append(arena, is_signers ? &variables->global : &variables->local, variable);
    }
    for (const Execution *outer = step; outer->kind != EXECUTION_PROCESS; outer = outer->parent) {
        if (outer->kind == EXECUTION_GROUP) {
            add_counter(arena, &variables->global, "nrOfInstances", outer->tally.instances);
            add_counter(arena, &variables->global, "nrOfActiveInstances", outer->tally.active);
            add_counter(arena, &variables->global, "nrOfCompletedInstances",
                        outer->tally.completed);
        }
    }
    const List nearer = list_copy(arena, variables->global);
    LIST_EACH (Variable, variable, variables_visible(arena, step)) {
        if (!variable_named(nearer, variable->name)) {
            list_append(arena, &variables->global, variable);
        }
    }
}

bool scoped_variables_find(StoredInstance *stored, bool is_task, Number number,
                           ScopedVariables *variables, Error *error) {
    *variables = (ScopedVariables){0};
    if (!is_task) {
        const Execution *process = flowable_running_process(stored, number, error);
        variables->local = process ? process->variables : (List){0};
        return process;
    }
    const Task *task = flowable_open_task(stored, number, error);
    if (task) {
        split_for_task(stored->arena, task,
                       instance_find_execution(stored->instance, task->execution), variables);
    }
    return task;
}
