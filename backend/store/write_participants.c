/* Writes who takes part in an instance, and by which step. */
#include "backend/store/writes.h"

enum {
    /* A copy's rows are numbered -(seq + n * COPY_STRIDE), for n below COPY_ROWS_MAX. */
    COPY_STRIDE = 1 << 20,
    COPY_ROWS_MAX = 2000,
};

typedef struct ParticipantRows {
    Arena *arena;
    const Operation *operation;
    SqlRows participants;
    SqlRows copies;
    GHashTable *copy_counts; /* how many rows this operation's copies have, by reader */
} ParticipantRows;

static void add(ParticipantRows *rows, Number number, const Involvement *involvement, bool is_group,
                const char *principal) {
    if (!principal) {
        return;
    }
    Arena *arena = rows->arena;
    List hidden = involvement->hidden;
    sql_add(sql_row(arena, &rows->participants), "(%s,%d,%s,%ld,%d,%d,%s,%s,%s)",
            rows->operation->caller.tenant, is_group, principal, rows->operation->instance_id,
            number, involvement->process, involvement->definition->id, involvement->activity_id,
            hidden.count ? json_print(arena, json_new_strings(arena, hidden)) : NULL);
}

static bool add_task(ParticipantRows *rows, const Task *task, Error *error) {
    const Operation *operation = rows->operation;
    const StoredInstance *stored = operation->stored;
    bool is_new = task->number >= operation->changes.first_number;
    bool was_offered = g_hash_table_contains(stored->offered_tasks, NUMBER_KEY(task->number));
    if (!is_new && !was_offered && task->decision != DECISION_OPEN) {
        return true;
    }
    Involvement step = {task->process, stored_instance_definition(stored, task, error),
                        .activity_id = task->activity_id};
    if (!step.definition) {
        return false;
    }
    add(rows, task->number, &step, false, task->assignee);
    add(rows, task->number, &step, false, task->owner);
    if (task->assignee && is_new) {
        return true;
    }
    LIST_EACH (const char, user, task->candidate_users) {
        add(rows, task->number, &step, false, user);
    }
    LIST_EACH (const char, group, task->candidate_groups) {
        add(rows, task->number, &step, true, group);
    }
    return true;
}

/* In a sequence the substitute may have no task yet, and the round's first stands for it. */
static const Task *new_task_for(const Operation *operation, const Round *round,
                                const char *substitute) {
    const Task *found = NULL;
    LIST_EACH (const Task, task, operation->changes.tasks) {
        bool is_new =
            task->round == round->number && task->number >= operation->changes.first_number;
        if (is_new && (!found || string_equals(task->assignee, substitute))) {
            found = task;
        }
    }
    return found;
}

/* Whoever is away sees what the step would have shown them. Not so the initiator, whom it might
 * have left out. */
static bool add_absent(ParticipantRows *rows, const Round *round, Error *error) {
    const StoredInstance *stored = rows->operation->stored;
    JSON_EACH (replacement, round->replacements) {
        const char *user = json_get_string(replacement, "user");
        bool is_absent = string_equals(json_get_string(replacement, "why"), "away") &&
                         !string_equals(user, stored->instance->initiator);
        const Task *task =
            is_absent ? new_task_for(rows->operation, round, json_get_string(replacement, "by"))
                      : NULL;
        if (!task) {
            continue;
        }
        Involvement step = {task->process, stored_instance_definition(stored, task, error),
                            .activity_id = task->activity_id};
        if (!step.definition) {
            return false;
        }
        add(rows, task->number, &step, false, user);
    }
    return true;
}

/* A reader sees what the sender sees, or else what the step that sent the copy shows. */
static void add_copy(ParticipantRows *rows, const Event *event) {
    const Operation *operation = rows->operation;
    const StoredInstance *stored = operation->stored;
    bool is_by_hand = operation->command.kind == COMMAND_COPY;
    Number process = is_by_hand ? ROOT_EXECUTION : event->process;
    Involvement whole = {process, operation_process_of(operation, process)->definition,
                         .activity_id = is_by_hand ? NULL : event->activity_id};
    List lent = is_by_hand && operation->sight ? sight_lent(operation->sight)
                                               : list_of_one(rows->arena, &whole);
    int count = GPOINTER_TO_INT(g_hash_table_lookup(rows->copy_counts, event->user));
    LIST_EACH (const Involvement, involvement, lent) {
        if (count < COPY_ROWS_MAX) {
            add(rows, -(stored->instance->revision + count++ * COPY_STRIDE), involvement, false,
                event->user);
        }
    }
    g_hash_table_insert(rows->copy_counts, (char *)event->user, NUMBER_KEY(count));
    sql_add(sql_row(rows->arena, &rows->copies), "(%s,%s,%ld,%ld)", operation->caller.tenant,
            event->user, operation->instance_id, stored->world.now_ms);
}

bool write_participants(Transaction *transaction, List operations, Error *error) {
    Arena *arena = transaction->arena;
    ParticipantRows rows = {
        .arena = arena,
        /* An open task takes its people along to a newer version. */
        .participants =
            {.head = "INSERT INTO hi_participant (tenant, is_group, principal,"
                     " instance_id, number, process, definition_id, activity_id, hidden) VALUES",
             .tail = "ON DUPLICATE KEY UPDATE definition_id = VALUES(definition_id),"
                     " activity_id = VALUES(activity_id)"},
        .copies =
            {.head =
                 "INSERT IGNORE INTO hi_copy (tenant, reader, instance_id, copied_at_ms) VALUES"},
    };
    LIST_EACH (const Operation, operation, operations) {
        const Instance *instance = operation->stored->instance;
        rows.operation = operation;
        rows.copy_counts = arena_string_map(arena);
        if (operation->command.kind == COMMAND_START) {
            Involvement start = {ROOT_EXECUTION, instance->root->definition,
                                 .activity_id = instance->root->process_state->start_activity_id};
            add(&rows, ROOT_EXECUTION, &start, false, instance->initiator);
            if (instance->filed_by) {
                add(&rows, ROOT_EXECUTION, &start, false, instance->filed_by);
            }
        }
        LIST_EACH (const Task, task, operation->changes.tasks) {
            if (!add_task(&rows, task, error)) {
                return false;
            }
        }
        LIST_EACH (const Round, round, operation->changes.rounds) {
            if (!add_absent(&rows, round, error)) {
                return false;
            }
        }
        LIST_EACH (const Event, event, operation->changes.events) {
            if (event->type == EVENT_COPIED) {
                add_copy(&rows, event);
            }
        }
    }
    sql_append_rows(transaction->writes, &rows.participants);
    sql_append_rows(transaction->writes, &rows.copies);
    return true;
}
