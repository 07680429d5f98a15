/* No approval is carried over watched data that has changed, and no automatic pass rests on an
 * approval from before a reject. The ledger follows the data from the commands alone. */
#include "tests/property/walk.h"

typedef struct Data {
    int64_t amount;
    int64_t note;
} Data;

typedef struct Approval {
    const Task *task;
    Data data;
    int attachments;
} Approval;

typedef struct Ledger {
    GHashTable *data;      /* by process instance */
    GHashTable *approvals; /* by task */
    int attachments;
    List approved_since_undo; /* user ids */
} Ledger;

Ledger *ledger_new(Arena *arena) {
    Ledger *ledger = ARENA_NEW(arena, Ledger);
    ledger->data = arena_pointer_map(arena);
    ledger->approvals = arena_pointer_map(arena);
    g_hash_table_insert(ledger->data, NUMBER_KEY(ROOT_EXECUTION), ARENA_NEW(arena, Data));
    return ledger;
}

static Data *data_of(const Walk *walk, Number process) {
    return g_hash_table_lookup(walk->ledger->data, NUMBER_KEY(process));
}

static void follow_data(Walk *walk, const Command *command, Number process) {
    Data *data = data_of(walk, process);
    const Json *written = walk->writes_nothing ? NULL : command->variables;
    const Json *amount = json_get(written, "amount");
    const Json *note = json_get(written, "note");
    data->amount = amount ? json_integer(amount) : data->amount;
    data->note = note ? json_integer(note) : data->note;
    walk->ledger->attachments += command->kind == COMMAND_ATTACH;
    /* A called instance begins with a copy of its caller's. */
    LIST_EACH (const Execution, called, walk->sandbox->changes.processes) {
        if (!data_of(walk, called->number)) {
            Data *copy = ARENA_NEW(walk->arena, Data);
            *copy = *data_of(walk, execution_process(called->parent)->number);
            g_hash_table_insert(walk->ledger->data, NUMBER_KEY(called->number), copy);
        }
    }
}

static void note_approval(Walk *walk, const Task *task) {
    Approval *approval = ARENA_NEW(walk->arena, Approval);
    *approval = (Approval){task, *data_of(walk, task->process), walk->ledger->attachments};
    g_hash_table_insert(walk->ledger->approvals, NUMBER_KEY(task->number), approval);
    list_append(walk->arena, &walk->ledger->approved_since_undo, task->assignee);
}

static bool watched_data_has_changed(const Walk *walk, const Approval *approval, const Task *task) {
    const NameList *recheck = &walk_node(walk, task->activity_id)->reject.recheck;
    const Data *now = data_of(walk, task->process);
    if (recheck->is_set) {
        return recheck->names.count && now->amount != approval->data.amount;
    }
    return now->amount != approval->data.amount || now->note != approval->data.note ||
           walk->ledger->attachments != approval->attachments;
}

static void check_carried(Walk *walk, const Command *command, const Task *task) {
    const Approval *approval =
        g_hash_table_lookup(walk->ledger->approvals, NUMBER_KEY(task->carried_from));
    trial_count(walk->trial, "carried");
    if (!approval || !string_equals(approval->task->assignee, task->assignee) ||
        !string_equals(walk_place(walk, approval->task->round), walk_place(walk, task->round))) {
        trial_fail(walk->trial, "%s carries what its person never approved", task->activity_id);
    } else if (command->kind != COMMAND_TAKE_BACK &&
               watched_data_has_changed(walk, approval, task)) {
        trial_fail(walk->trial, "%s is carried over data that has changed", task->activity_id);
    } else if (approval->task->number == command->task && command->kind == COMMAND_TAKE_BACK) {
        trial_fail(walk->trial, "%s carries the approval that was taken back", task->activity_id);
    }
}

static void check_repeat(Walk *walk, const Task *task) {
    trial_count(walk->trial, "passed as a repeat");
    if (!strings_contain(walk->ledger->approved_since_undo, task->assignee)) {
        trial_fail(walk->trial, "%s passes on an approval from before a reject", task->activity_id);
    }
}

void check_approvals(Walk *walk) {
    const Command *command = walk->command;
    const Changes *changes = &walk->sandbox->changes;
    follow_data(walk, command, walk->process);
    LIST_EACH (const Task, task, changes->tasks) {
        if (task->decision == DECISION_APPROVED) {
            note_approval(walk, task);
        }
    }
    LIST_EACH (const Task, task, changes->tasks) {
        if (task->decision == DECISION_CARRIED) {
            check_carried(walk, command, task);
        } else if (string_equals(task->end_reason, "repeat")) {
            check_repeat(walk, task);
        } else if (task->asked_again_for && task->number >= changes->first_number) {
            trial_count(walk->trial,
                        arena_printf(walk->arena, "asked again: %s", task->asked_again_for));
        }
    }
    if (command->kind == COMMAND_TAKE_BACK) {
        walk->ledger->approved_since_undo =
            strings_without(walk->arena, walk->ledger->approved_since_undo,
                            list_of_one(walk->arena, command->actor.user));
    } else if (json_get(changes->trail, "undone")) {
        walk->ledger->approved_since_undo = (List){0};
    }
}
