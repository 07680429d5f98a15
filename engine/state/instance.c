/* Finding one's way in an instance's execution tree. */
#include "engine/state/instance.h"

#include <string.h>

#include "engine/base/digits.h"

const char *status_name(Status status) {
    static const char *const names[] = {
        [STATUS_IN_REVIEW] = "in-review", [STATUS_RETURNED] = "returned",
        [STATUS_SUSPENDED] = "suspended", [STATUS_COMPLETED] = "completed",
        [STATUS_REFUSED] = "refused",     [STATUS_CANCELLED] = "cancelled",
        [STATUS_VOIDED] = "voided",
    };
    return names[status];
}

const char *instance_id_of(Arena *arena, const Instance *instance, Number number) {
    return record_id(arena, instance->id, number);
}

const char *record_id(Arena *arena, const char *instance_id, Number number) {
    if (number == 0) {
        return NULL;
    }
    if (number == ROOT_EXECUTION) {
        return instance_id;
    }
    char *id = arena_allocate(arena, strlen(instance_id) + 1 + sizeof(Digits));
    stpcpy(stpcpy(stpcpy(id, instance_id), "-"), digits_of(&(Digits){0}, number));
    return id;
}

bool instance_id_split(Arena *arena, const char *id, const char **instance_id, Number *number) {
    if (string_is_empty(id)) {
        return false;
    }
    const char *hyphen = strchr(id, '-');
    guint64 parsed = ROOT_EXECUTION;
    if (hyphen && (hyphen == id || hyphen[1] == '0' ||
                   !g_ascii_string_to_unsigned(hyphen + 1, 10, 2, INT32_MAX, &parsed, NULL))) {
        return false;
    }
    *instance_id = hyphen ? arena_copy_bytes(arena, id, (size_t)(hyphen - id)) : id;
    *number = (Number)parsed;
    return true;
}

bool instance_is_from(const Instance *instance, const char *user) {
    return user &&
           (string_equals(user, instance->initiator) || string_equals(user, instance->filed_by));
}

bool instance_has_ended(const Instance *instance) {
    return instance->root && instance->root->process_state->ended_at_ms != 0;
}

static bool holds_returned_step(const Execution *execution) {
    LIST_EACH (const Execution, child, execution->children) {
        if (holds_returned_step(child)) {
            return true;
        }
    }
    return execution->is_returned;
}

Status instance_status(const Instance *instance, const Execution *process) {
    if (process->process_state->ended_at_ms) {
        return process->process_state->end_status;
    }
    if (instance->is_suspended) {
        return STATUS_SUSPENDED;
    }
    return holds_returned_step(process) ? STATUS_RETURNED : STATUS_IN_REVIEW;
}

List execution_subtree(Arena *arena, Execution *top) {
    List executions = list_of_one(arena, top);
    for (size_t i = 0; i < executions.count; i++) {
        const Execution *execution = executions.items[i];
        list_append_all(arena, &executions, execution->children);
        list_append_all(arena, &executions, execution->undoings);
    }
    return executions;
}

List instance_waits(Arena *arena, const Instance *instance) {
    List waits = {0};
    LIST_EACH (const Execution, execution, execution_subtree(arena, instance->root)) {
        list_append_all(arena, &waits, execution->waits);
    }
    return waits;
}

static Execution *find_execution(Execution *execution, Number number) {
    if (execution->number == number) {
        return execution;
    }
    LIST_EACH (Execution, child, execution->children) {
        Execution *found = find_execution(child, number);
        if (found) {
            return found;
        }
    }
    return NULL;
}

Execution *instance_find_execution(const Instance *instance, Number number) {
    Execution *found = find_execution(instance->root, number);
    LIST_EACH (Execution, undoing, instance->root->undoings) {
        found = found ? found : find_execution(undoing, number);
    }
    return found;
}

static const Wait *find_wait(const Execution *execution, Number number) {
    LIST_EACH (const Wait, wait, execution->waits) {
        if (wait->number == number) {
            return wait;
        }
    }
    LIST_EACH (const Execution, child, execution->children) {
        const Wait *found = find_wait(child, number);
        if (found) {
            return found;
        }
    }
    return NULL;
}

const Wait *instance_find_wait(const Instance *instance, Number number) {
    const Wait *found = find_wait(instance->root, number);
    LIST_EACH (const Execution, undoing, instance->root->undoings) {
        found = found ? found : find_wait(undoing, number);
    }
    return found;
}

Execution *execution_process(const Execution *execution) {
    while (execution->kind != EXECUTION_PROCESS) {
        execution = execution->stand_in ? execution->stand_in : execution->parent;
    }
    return (Execution *)execution;
}

Execution *execution_undoing(const Execution *execution) {
    while (execution && execution->kind != EXECUTION_UNDOING) {
        execution = execution->parent;
    }
    return (Execution *)execution;
}

/* A handler that an event has asked for also sees what was first set after its step. */
const Execution *execution_outward(const Execution *execution) {
    bool is_sealed = execution->effect && (!execution->effect->thrower || execution->stand_in);
    return execution->kind == EXECUTION_PROCESS || is_sealed ? NULL : execution->parent;
}

void execution_set_effect(Arena *arena, Execution *undoing, Effect *effect) {
    undoing->effect = effect;
    if (effect->process != ROOT_EXECUTION) {
        undoing->stand_in = ARENA_NEW(arena, Execution);
        *undoing->stand_in = (Execution){.number = effect->process,
                                         .kind = EXECUTION_PROCESS,
                                         .parent = undoing->parent,
                                         .definition = undoing->definition,
                                         .process_state = ARENA_NEW(arena, ProcessState)};
    }
}

const Scope *execution_body(const Execution *execution) {
    if (execution->kind == EXECUTION_PROCESS) {
        return &execution->definition->process->scope;
    }
    return execution->kind == EXECUTION_TOKEN ? execution->node->body : NULL;
}

bool execution_asks_people(const Execution *execution) {
    return execution->round_no > 0;
}

const char *execution_place(Arena *arena, const Execution *execution) {
    const char *place = execution->node->id;
    for (const Execution *outer = execution->parent; outer; outer = outer->parent) {
        if (outer->seat) {
            place = arena_printf(arena, "%s #%d", place, outer->seat);
        }
        if (outer->effect) {
            place = arena_printf(arena, "%s #%d", place, outer->number);
        }
        if (outer->kind == EXECUTION_PROCESS && outer->parent) {
            place = arena_printf(arena, "%s @%s", place, outer->parent->node->id);
        }
    }
    return place;
}
