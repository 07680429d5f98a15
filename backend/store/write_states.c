/* Writes each instance's document, its large values, and the sealed record of the operation. */
#include <string.h>

#include "backend/platform/keys/seal.h"
#include "backend/store/evidence.h"
#include "backend/store/excerpts.h"
#include "backend/store/writes.h"

#define REPLACE_STATE "ON DUPLICATE KEY UPDATE seal = VALUES(seal), document = VALUES(document)"

typedef struct StateRows {
    Arena *arena;
    SqlRows operations;
    SqlRows running;
    SqlRows ended;
    SqlPicks no_longer_running;
    ExcerptRows excerpts;
    SqlRows values;
    SqlRows answers;
} StateRows;

/* Returns the head of the chain. */
static const char *add_operation(StateRows *rows, const Operation *operation, const AuditKey *key) {
    Arena *arena = rows->arena;
    const Json *trail = operation->changes.trail;
    SealedOperation content = {.previous_head = operation->stored->seal,
                               .tenant = operation->caller.tenant,
                               .instance_id = operation->instance_id,
                               .record = json_print(arena, operation->record),
                               .trail = trail ? json_print(arena, trail) : NULL,
                               .evidence = json_print(arena, operation->progress->evidence)};
    const char *seal = seal_operation(arena, key, content);
    sql_add(sql_row(arena, &rows->operations), "(%ld,%d,%ld,%s,%d,%d,%s,%s,%s,%s)",
            operation->instance_id, operation->stored->instance->revision, operation->id,
            command_action(operation->command.kind), operation->changes.variable_changes != NULL,
            key->id, seal, content.record, content.trail, content.evidence);
    return seal_head(arena, key, seal);
}

static void add_state(StateRows *rows, const Operation *operation, const AuditKey *key) {
    Arena *arena = rows->arena;
    const StoredInstance *stored = operation->stored;
    const Json *state = instance_to_document(arena, stored->instance);
    const char *document = json_print(arena, state);
    evidence_note(arena, operation->progress->evidence, ROW_STATE, ROOT_EXECUTION, document);
    const char *head = add_operation(rows, operation, key);
    excerpt_rows_add(arena, &rows->excerpts, stored, state, strlen(document), head);
    bool has_ended = instance_has_ended(stored->instance);
    sql_add(sql_row(arena, has_ended ? &rows->ended : &rows->running), "(%ld,%s,%s,%s)", stored->id,
            operation->caller.tenant, head, document);
    if (has_ended && !stored->had_ended && operation->command.kind != COMMAND_START) {
        sql_add(sql_pick(arena, &rows->no_longer_running), "id=%ld", stored->id);
    }
}

void write_states(Transaction *transaction, List operations, const AuditKey *key) {
    Arena *arena = transaction->arena;
    StateRows rows = {
        .arena = arena,
        .operations =
            {.head = "INSERT INTO hi_operation (instance_id, seq, id, action, changes_variables,"
                     " key_id, seal, record, trail, evidence) VALUES"},
        .running = {.head = "INSERT INTO ru_instance (" INSTANCE_COLUMNS ") VALUES",
                    .tail = REPLACE_STATE},
        .ended = {.head = "INSERT INTO hi_instance (" INSTANCE_COLUMNS ") VALUES",
                  .tail = REPLACE_STATE},
        .no_longer_running = {.head = DELETE_BY_KEY("ru_instance")},
        .excerpts = excerpt_rows_new(),
        .values = {.head = "INSERT IGNORE INTO hi_value (instance_id, digest, value) VALUES"},
    };
    LIST_EACH (const Operation, operation, operations) {
        add_state(&rows, operation, key);
        LIST_EACH (const Variable, variable, operation->changes.large_values) {
            sql_add(sql_row(arena, &rows.values), "(%ld,%s,%s)", operation->instance_id,
                    variable->digest, json_print(arena, variable->value));
        }
        if (operation->idempotency.id) {
            idempotency_add_row(arena, &rows.answers, operation->caller.tenant,
                                operation->idempotency, operation->status, operation->body);
        }
    }
    Sql *sql = transaction->writes;
    sql_append_rows(sql, &rows.answers);
    sql_append_rows(sql, &rows.operations);
    sql_append_rows(sql, &rows.running);
    sql_append_rows(sql, &rows.ended);
    sql_append_picks(sql, &rows.no_longer_running);
    excerpt_rows_append(sql, &rows.excerpts);
    sql_append_rows(sql, &rows.values);
}
