#include "backend/platform/support/ids.h"
#include "backend/store/progress.h"

static void free_arena(void *arena) {
    arena_free(arena);
}

Operation *operation_new(Arena *arena, const Caller *caller, int64_t instance_id,
                         CommandKind kind) {
    Arena *own = arena_own(arena, arena_new(), free_arena);
    Operation *operation = ARENA_NEW(own, Operation);
    operation->arena = own;
    operation->caller = *caller;
    operation->id = id_new();
    operation->instance_id = kind == COMMAND_START ? operation->id : instance_id;
    operation->command = (Command){.kind = kind, .actor = access_actor(caller)};
    operation->error.arena = own;
    operation->progress = ARENA_NEW(own, Progress);
    return operation;
}

const Execution *operation_process_of(const Operation *operation, Number number) {
    LIST_EACH (const Execution, process, operation->changes.processes) {
        if (process->number == number) {
            return process;
        }
    }
    const Instance *instance = operation->stored->instance;
    const Execution *running = instance_find_execution(instance, number);
    return running ? running : instance->root;
}

static int compare_numbers(const void *left, const void *right) {
    return (*(const Task *const *)left)->number - (*(const Task *const *)right)->number;
}

bool operation_open_tasks(Operation *operation, List *tasks, Error *error) {
    Arena *arena = operation->arena;
    List stored = {0};
    if (!stored_instance_open_tasks(operation->stored, &stored, error)) {
        return false;
    }
    *tasks = (List){0};
    GHashTable *changed = arena_pointer_map(arena);
    LIST_EACH (const Task, task, operation->changes.tasks) {
        g_hash_table_add(changed, NUMBER_KEY(task->number));
        if (task->decision == DECISION_OPEN) {
            list_append(arena, tasks, task);
        }
    }
    LIST_EACH (const Task, task, stored) {
        if (!g_hash_table_contains(changed, NUMBER_KEY(task->number))) {
            list_append(arena, tasks, task);
        }
    }
    list_sort(tasks, compare_numbers);
    return true;
}
