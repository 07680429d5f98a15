#include "backend/features/audit/dossier.h"

#include <string.h>

#include "engine/base/memory.h"

typedef struct Walk {
    void (*visit)(void *context, const OperationRow *operation);
    void *context;
} Walk;

static bool visit_operation(void *context, const Row *row, Error *error) {
    const Walk *walk = context;
    const char *record = row_text(row, "record");
    if (!memory_expect(ROW_COPIES * strlen(record), error)) {
        return false;
    }
    Arena *arena = arena_new();
    const OperationRow operation = {.arena = arena,
                                    .seq = (int)row_integer(row, "seq"),
                                    .key_id = (int)row_integer(row, "key_id"),
                                    .action = row_text(row, "action"),
                                    .changes_variables = row_bool(row, "changes_variables"),
                                    .seal = row_text(row, "seal"),
                                    .record_text = record,
                                    .trail_text = row_text(row, "trail"),
                                    .evidence_text = row_text(row, "evidence"),
                                    .record =
                                        json_parse_folding(arena, record, "variableChanges", error),
                                    .evidence = row_json(arena, row, "evidence")};
    bool is_read = operation.record;
    if (is_read) {
        walk->visit(walk->context, &operation);
    }
    arena_free(arena);
    return is_read;
}

bool dossier_each_operation(const Dossier *dossier,
                            void (*visit)(void *context, const OperationRow *operation),
                            void *context, Error *error) {
    Sql *sql = sql_of(dossier->arena,
                      "SELECT seq, key_id, action, changes_variables, seal, record, trail, evidence"
                      " FROM hi_operation WHERE instance_id = %ld ORDER BY seq",
                      dossier->stored->id);
    return connection_each_row(dossier->stored->connection, sql, visit_operation,
                               &(Walk){visit, context}, error);
}

bool dossier_each_value(const Dossier *dossier,
                        bool (*visit)(void *context, const Row *row, Error *error), void *context,
                        Error *error) {
    Sql *sql = sql_of(dossier->arena, "SELECT digest, value FROM hi_value WHERE instance_id = %ld",
                      dossier->stored->id);
    return connection_each_row(dossier->stored->connection, sql, visit, context, error);
}

static List read_documents(Arena *arena, const Result *result) {
    List documents = {0};
    LIST_EACH (const Row, row, result->rows) {
        DocumentRow *document = ARENA_NEW(arena, DocumentRow);
        *document = (DocumentRow){.number = (Number)row_integer(row, "number"),
                                  .document = row_text(row, "document"),
                                  .decision = row_text(row, "decision"),
                                  .ended_at_ms = row_integer(row, "ended_at_ms"),
                                  .person = row_text(row, "person"),
                                  .is_paused = row_bool(row, "is_paused")};
        list_append(arena, &documents, document);
    }
    return documents;
}

Dossier *dossier_read(Server *server, StoredInstance *stored, Error *error) {
    Arena *arena = stored->arena;
    int64_t id = stored->id;
    Sql *sql = sql_new(arena);
    sql->stays_text = true;
    size_t state = sql_statement(sql,
                                 "SELECT document FROM ru_instance WHERE id = %ld UNION ALL"
                                 " SELECT document FROM hi_instance WHERE id = %ld",
                                 id, id);
    size_t operations = sql_statement(
        sql, "SELECT COUNT(*) AS count FROM hi_operation WHERE instance_id = %ld", id);
    size_t tasks = sql_statement(
        sql,
        "SELECT number, document, NULL AS decision, NULL AS ended_at_ms, assignee AS person,"
        " is_paused FROM ru_task"
        " WHERE instance_id = %ld UNION ALL SELECT number, document, decision, ended_at_ms,"
        " decided_by, 0 FROM hi_task WHERE instance_id = %ld ORDER BY number",
        id, id);
    size_t rounds =
        sql_statement(sql,
                      "SELECT number, document, decision, ended_at_ms, NULL AS person,"
                      " 0 AS is_paused FROM hi_round WHERE instance_id = %ld ORDER BY number",
                      id);
    size_t attachments = sql_statement(
        sql, "SELECT id, name, sha256, size FROM hi_attachment WHERE instance_id = %ld", id);
    const Result *results = stored_instance_query(stored, sql, error);
    if (!results) {
        return NULL;
    }
    Dossier *dossier = ARENA_NEW(arena, Dossier);
    *dossier = (Dossier){.server = server,
                         .arena = arena,
                         .stored = stored,
                         .tenant = stored->world.tenant,
                         .state = row_text(result_row(&results[state]), "document"),
                         .operation_count = row_integer(result_row(&results[operations]), "count"),
                         .tasks = read_documents(arena, &results[tasks]),
                         .rounds = read_documents(arena, &results[rounds]),
                         .attachments = results[attachments].rows};
    return dossier;
}
