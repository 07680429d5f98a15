#include "backend/features/audit/dossier.h"

static List read_operations(Arena *arena, const Result *result) {
    List operations = {0};
    LIST_EACH (const Row, row, result->rows) {
        OperationRow *operation = ARENA_NEW(arena, OperationRow);
        *operation = (OperationRow){.seq = (int)row_integer(row, 0),
                                    .key_id = (int)row_integer(row, 1),
                                    .action = row_text(row, 2),
                                    .changes_variables = row_bool(row, 3),
                                    .seal = row_text(row, 4),
                                    .record_text = row_text(row, 5),
                                    .trail_text = row_text(row, 6),
                                    .evidence_text = row_text(row, 7),
                                    .record = row_json(arena, row, 5),
                                    .evidence = row_json(arena, row, 7)};
        list_append(arena, &operations, operation);
    }
    return operations;
}

static List read_documents(Arena *arena, const Result *result) {
    List documents = {0};
    LIST_EACH (const Row, row, result->rows) {
        DocumentRow *document = ARENA_NEW(arena, DocumentRow);
        *document = (DocumentRow){.number = (Number)row_integer(row, 0),
                                  .document = row_text(row, 1),
                                  .decision = row_text(row, 2),
                                  .ended_at_ms = row_integer(row, 3),
                                  .person = row_text(row, 4),
                                  .is_paused = row_bool(row, 5)};
        list_append(arena, &documents, document);
    }
    return documents;
}

Dossier *dossier_read(Server *server, StoredInstance *stored, Error *error) {
    Arena *arena = stored->arena;
    int64_t id = stored->id;
    Sql *sql = sql_new(arena);
    size_t state = sql_statement(sql,
                                 "SELECT document FROM ru_instance WHERE id = %ld UNION ALL"
                                 " SELECT document FROM hi_instance WHERE id = %ld",
                                 id, id);
    size_t operations =
        sql_statement(sql,
                      "SELECT seq, key_id, action, changes_variables, seal, record, trail, evidence"
                      " FROM hi_operation WHERE instance_id = %ld ORDER BY seq",
                      id);
    size_t tasks = sql_statement(
        sql,
        "SELECT number, document, NULL, NULL, assignee, is_paused FROM ru_task"
        " WHERE instance_id = %ld UNION ALL SELECT number, document, decision, ended_at_ms,"
        " decided_by, 0 FROM hi_task WHERE instance_id = %ld ORDER BY number",
        id, id);
    size_t rounds = sql_statement(sql,
                                  "SELECT number, document, decision, ended_at_ms, NULL, 0"
                                  " FROM hi_round WHERE instance_id = %ld ORDER BY number",
                                  id);
    size_t values =
        sql_statement(sql, "SELECT digest, value FROM hi_value WHERE instance_id = %ld", id);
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
                         .state = row_text(result_row(&results[state]), 0),
                         .operations = read_operations(arena, &results[operations]),
                         .tasks = read_documents(arena, &results[tasks]),
                         .rounds = read_documents(arena, &results[rounds]),
                         .values = arena_string_map(arena),
                         .attachments = results[attachments].rows};
    LIST_EACH (const Row, row, results[values].rows) {
        g_hash_table_insert(dossier->values, (char *)row_text(row, 0), (char *)row_text(row, 1));
    }
    return dossier;
}
