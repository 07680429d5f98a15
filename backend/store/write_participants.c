/* Writes who takes part in an instance, with what their step hides from them. */
#include "backend/store/writes.h"

typedef struct ParticipantRows {
    Arena *arena;
    SqlRows participants;
    SqlRows copies;
} ParticipantRows;

/* One way into an instance: its start, a task or a copy. */
typedef struct Involvement {
    const Operation *operation;
    Number number;
    const char *hidden; /* a JSON array, or NULL */
} Involvement;

static Involvement involvement_of(Arena *arena, const Operation *operation, Number number,
                                  List hidden) {
    if (!hidden.count) {
        /* All that hide nothing share one row. */
        return (Involvement){operation, 0, NULL};
    }
    return (Involvement){operation, number, json_print(arena, json_new_strings(arena, hidden))};
}

static List hidden_at(const Node *step) {
    return step ? step->fields.hidden : (List){0};
}

static void add(ParticipantRows *rows, Involvement involvement, bool is_group,
                const char *principal) {
    if (principal) {
        sql_add(sql_row(rows->arena, &rows->participants), "(%s,%d,%s,%ld,%d,%s)",
                involvement.operation->caller.tenant, is_group, principal,
                involvement.operation->instance_id, involvement.number, involvement.hidden);
    }
}

static bool add_task(ParticipantRows *rows, const Operation *operation, const Task *task,
                     Error *error) {
    const StoredInstance *stored = operation->stored;
    bool is_new = task->number >= operation->changes.first_number;
    bool was_offered = g_hash_table_contains(stored->offered_tasks, NUMBER_KEY(task->number));
    if (!is_new && !was_offered && task->decision != DECISION_OPEN) {
        return true;
    }
    const Node *step = stored_instance_step(stored, task, error);
    if (!step) {
        return false;
    }
    Involvement involvement = involvement_of(rows->arena, operation, task->number, hidden_at(step));
    add(rows, involvement, false, task->assignee);
    add(rows, involvement, false, task->owner);
    if (task->assignee && is_new) {
        return true;
    }
    LIST_EACH (const char, user, task->candidate_users) {
        add(rows, involvement, false, user);
    }
    LIST_EACH (const char, group, task->candidate_groups) {
        add(rows, involvement, true, group);
    }
    return true;
}

/* A reader sees what the sender sees, or else what the step that sent the copy shows. */
static void add_copy(ParticipantRows *rows, const Operation *operation, const Event *event) {
    const StoredInstance *stored = operation->stored;
    bool is_by_hand = operation->command.kind == COMMAND_COPY;
    List hidden = operation->hidden;
    if (!is_by_hand) {
        const Execution *process = instance_find_execution(stored->instance, event->process);
        const Definition *definition = (process ? process : stored->instance->root)->definition;
        hidden = hidden_at(process_find_node(definition->process, event->activity_id));
    }
    int seq = stored->instance->revision;
    add(rows, involvement_of(rows->arena, operation, -seq, hidden), false, event->user);
    sql_add(sql_row(rows->arena, &rows->copies), "(%s,%s,%ld,%ld)", operation->caller.tenant,
            event->user, operation->instance_id, stored->world.now_ms);
}

bool write_participants(Transaction *transaction, List operations, Error *error) {
    Arena *arena = transaction->arena;
    ParticipantRows rows = {
        .arena = arena,
        .participants = {.head =
                             "INSERT IGNORE INTO hi_participant"
                             " (tenant, is_group, principal, instance_id, number, hidden) VALUES"},
        .copies =
            {.head =
                 "INSERT IGNORE INTO hi_copy (tenant, reader, instance_id, copied_at_ms) VALUES"},
    };
    LIST_EACH (const Operation, operation, operations) {
        const Instance *instance = operation->stored->instance;
        if (operation->command.kind == COMMAND_START) {
            List hidden = hidden_at(process_start_event(instance->root));
            add(&rows, involvement_of(arena, operation, ROOT_EXECUTION, hidden), false,
                instance->initiator);
        }
        LIST_EACH (const Task, task, operation->changes.tasks) {
            if (!add_task(&rows, operation, task, error)) {
                return false;
            }
        }
        LIST_EACH (const Event, event, operation->changes.events) {
            if (event->type == EVENT_COPIED) {
                add_copy(&rows, operation, event);
            }
        }
    }
    sql_append_rows(transaction->writes, &rows.participants);
    sql_append_rows(transaction->writes, &rows.copies);
    return true;
}
