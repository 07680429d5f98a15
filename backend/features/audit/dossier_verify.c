/* Follows an instance's chain from its first operation to its head. */
#include "backend/features/audit/dossier.h"
#include "backend/platform/keys/seal.h"
#include "backend/platform/support/secrets.h"
#include "backend/store/evidence.h"
#include "backend/store/field_files.h"

static const ErrorType OPERATION_MISSING =
    PROBLEM("operation_missing", "Operation {number} is missing.", "第 {number} 条操作记录缺失。");
static const ErrorType OPERATION_CHANGED =
    PROBLEM("operation_changed", "Operation {number} does not match its seal.",
            "第 {number} 条操作记录与其封签不符。");
static const ErrorType KEY_UNKNOWN =
    PROBLEM("key_unknown", "Operation {number} is sealed with an audit key that is not here.",
            "第 {number} 条操作记录的封签使用了此处没有的审计密钥。");
static const ErrorType CHAIN_CUT =
    PROBLEM("chain_cut", "The audit trail should not end at operation {number}.",
            "审计记录不应止于第 {number} 条操作。");
static const ErrorType STATE_CHANGED =
    PROBLEM("state_changed", "The request was changed in the database before operation {number}.",
            "在第 {number} 条操作之前，申请在数据库中被直接修改过。");
static const ErrorType ROW_CHANGED =
    PROBLEM("row_changed", "The stored {row} is not as the audit trail left it.",
            "保存的 {row} 与审计记录不符。");
static const ErrorType ROW_MISSING =
    PROBLEM("row_missing", "The stored {row} is missing.", "保存的 {row} 缺失。");
static const ErrorType FILE_CHANGED =
    PROBLEM("file_changed", "The bytes of attachment {number} are not those that were added.",
            "附件 {number} 的内容与上传时不符。");

static bool matches_seal(const Dossier *dossier, const OperationRow *operation, const AuditKey *key,
                         const char *previous_head) {
    SealedOperation content = {.previous_head = previous_head,
                               .tenant = dossier->tenant,
                               .instance_id = dossier->stored->id,
                               .record = operation->record_text,
                               .trail = operation->trail_text,
                               .evidence = operation->evidence_text};
    const Json *record = operation->record;
    bool changes_variables = json_first(json_get(record, "variableChanges"));
    return string_equals(seal_operation(dossier->arena, key, content), operation->seal) &&
           json_get_integer(record, "seq") == operation->seq &&
           string_equals(json_get_string(record, "action"), operation->action) &&
           changes_variables == operation->changes_variables;
}

/* After a gap or an unknown key the chain is taken up again, so that all that is wrong is named. */
static void verify_seals(const Dossier *dossier, Problems *problems) {
    const char *head = NULL;
    int seq = 0;
    bool knows_head = true;
    LIST_EACH (const OperationRow, operation, dossier->operations) {
        const AuditKey *key = audit_key_find(dossier->server, operation->key_id);
        if (operation->seq != seq + 1) {
            problems_add_number(problems, &OPERATION_MISSING, seq + 1);
        } else if (!key && knows_head) {
            problems_add_number(problems, &KEY_UNKNOWN, operation->seq);
        } else if (key && knows_head && !matches_seal(dossier, operation, key, head)) {
            problems_add_number(problems, &OPERATION_CHANGED, operation->seq);
        }
        seq = operation->seq;
        knows_head = key;
        head = key ? seal_head(dossier->arena, key, operation->seal) : NULL;
    }
    if (knows_head && !string_equals(head, dossier->stored->seal)) {
        problems_add_number(problems, &CHAIN_CUT, seq);
    }
}

/* The fingerprints that the rows should have now, by their labels. */
typedef struct Expectations {
    Arena *arena;
    GHashTable *fingerprints;
    Problems *problems;
} Expectations;

static void expect(Expectations *expected, const char *label, const char *print) {
    /* The store keeps the first end of a round. */
    if (!g_str_has_prefix(label, ROW_ROUND_END) ||
        !g_hash_table_contains(expected->fingerprints, label)) {
        g_hash_table_insert(expected->fingerprints, (char *)label, (char *)print);
    }
}

static void follow_evidence(const Dossier *dossier, Expectations *expected) {
    Arena *arena = dossier->arena;
    const char *state = row_label(arena, ROW_STATE, ROOT_EXECUTION);
    LIST_EACH (const OperationRow, operation, dossier->operations) {
        if (!string_equals(json_get_string(operation->evidence, "read"),
                           g_hash_table_lookup(expected->fingerprints, state))) {
            problems_add_number(expected->problems, &STATE_CHANGED, operation->seq);
        }
        JSON_EACH (print, json_get(operation->evidence, "wrote")) {
            expect(expected, print->string ? print->string : "", json_string(print));
        }
        const Json *file = json_get(operation->record, "details");
        if (string_equals(operation->action, "attach")) {
            expect(expected, file_label(arena, json_get_string(file, "id")),
                   fingerprint(arena, file_text(arena, file)));
        }
    }
}

static void compare(Expectations *expected, const char *label, const char *text) {
    const char *print = g_hash_table_lookup(expected->fingerprints, label);
    if (!text || !string_equals(print, fingerprint(expected->arena, text))) {
        problems_add(expected->problems, &ROW_CHANGED, PARAMS("row", label));
    }
    g_hash_table_remove(expected->fingerprints, label);
}

static void compare_rows(const Dossier *dossier, Expectations *expected) {
    Arena *arena = dossier->arena;
    compare(expected, row_label(arena, ROW_STATE, ROOT_EXECUTION), dossier->state);
    LIST_EACH (const DocumentRow, task, dossier->tasks) {
        compare(expected, row_label(arena, ROW_TASK, task->number), task->document);
    }
    LIST_EACH (const DocumentRow, round, dossier->rounds) {
        compare(expected, row_label(arena, ROW_ROUND, round->number), round->document);
        if (round->decision || round->ended_at_ms) {
            compare(expected, row_label(arena, ROW_ROUND_END, round->number),
                    round_end_text(arena, round->decision, round->ended_at_ms));
        }
    }
    LIST_EACH (const Row, file, dossier->attachments) {
        compare(expected, file_label(arena, row_text(file, "id")),
                file_text(arena, file_from_row(arena, file)));
    }
}

static void report_missing(void *label, void *print G_GNUC_UNUSED, void *problems) {
    problems_add(problems, &ROW_MISSING, PARAMS("row", label));
}

static void verify_value(void *digest, void *text, void *context) {
    Problems *problems = context;
    if (!string_equals(digest, digest_of_text(problems->arena, text))) {
        problems_add(problems, &ROW_CHANGED,
                     PARAMS("row", arena_printf(problems->arena, "value %s", (char *)digest)));
    }
}

static void require_value(const Dossier *dossier, const char *digest, Problems *problems) {
    if (digest && !g_hash_table_contains(dossier->values, digest)) {
        report_missing(arena_printf(dossier->arena, "value %s", digest), NULL, problems);
    }
}

static void verify_values(const Dossier *dossier, Problems *problems) {
    g_hash_table_foreach(dossier->values, verify_value, problems);
    LIST_EACH (const Execution, execution,
               execution_subtree(dossier->arena, dossier->stored->instance->root)) {
        LIST_EACH (const Variable, variable, execution->variables) {
            require_value(dossier, variable->digest, problems);
        }
    }
    LIST_EACH (const OperationRow, operation, dossier->operations) {
        JSON_EACH (local, json_get(operation->evidence, "locals")) {
            require_value(dossier, json_get_string(local, "digest"), problems);
        }
    }
}

static bool add_part(void *checksum, const Row *part, Error *error G_GNUC_UNUSED) {
    g_checksum_update(checksum, (const guchar *)part->values[0], (gssize)part->lengths[0]);
    return true;
}

static bool verify_files(const Dossier *dossier, Problems *problems, Error *error) {
    LIST_EACH (const Row, file, dossier->attachments) {
        g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
        Sql *sql =
            sql_of(dossier->arena, "SELECT bytes FROM ge_content WHERE id = %ld ORDER BY part",
                   row_integer(file, "id"));
        if (!connection_each_row(dossier->stored->connection, sql, add_part, checksum, error)) {
            return false;
        }
        if (!string_equals(g_checksum_get_string(checksum), row_text(file, "sha256"))) {
            problems_add_number(problems, &FILE_CHANGED, row_integer(file, "id"));
        }
    }
    return true;
}

bool dossier_verify(const Dossier *dossier, Problems *problems, Error *error) {
    Expectations expected = {dossier->arena, arena_string_map(dossier->arena), problems};
    if (audit_keys(dossier->server).count) {
        verify_seals(dossier, problems);
    }
    follow_evidence(dossier, &expected);
    compare_rows(dossier, &expected);
    g_hash_table_foreach(expected.fingerprints, report_missing, problems);
    verify_values(dossier, problems);
    return verify_files(dossier, problems, error);
}
