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
    return string_equals(seal_operation(operation->arena, key, content), operation->seal) &&
           json_get_integer(record, "seq") == operation->seq &&
           string_equals(json_get_string(record, "action"), operation->action) &&
           changes_variables == operation->changes_variables;
}

typedef struct Chain {
    Problems *problems;
    const char *head;
    int seq;
    bool knows_head;
} Chain;

/* After a gap or an unknown key the chain is taken up again, so that all that is wrong is named. */
static void verify_seal(const Dossier *dossier, Chain *chain, const OperationRow *operation) {
    const AuditKey *key = audit_key_find(dossier->server, operation->key_id);
    if (operation->seq != chain->seq + 1) {
        problems_add_number(chain->problems, &OPERATION_MISSING, chain->seq + 1);
    } else if (!key && chain->knows_head) {
        problems_add_number(chain->problems, &KEY_UNKNOWN, operation->seq);
    } else if (key && chain->knows_head && !matches_seal(dossier, operation, key, chain->head)) {
        problems_add_number(chain->problems, &OPERATION_CHANGED, operation->seq);
    }
    chain->seq = operation->seq;
    chain->knows_head = key;
    chain->head = key ? seal_head(dossier->arena, key, operation->seal) : NULL;
}

/* The fingerprints that the rows should have now, by their labels. */
typedef struct Expectations {
    Arena *arena;
    GHashTable *fingerprints;
    GHashTable *values; /* the digests of those that must exist */
    Problems *problems;
} Expectations;

static void expect(Expectations *expected, const char *label, const char *print) {
    /* The store keeps the first end of a round. */
    if (!g_str_has_prefix(label, ROW_ROUND_END) ||
        !g_hash_table_contains(expected->fingerprints, label)) {
        g_hash_table_insert(expected->fingerprints, g_strdup(label), g_strdup(print));
    }
}

static void expect_value(Expectations *expected, const char *digest) {
    if (digest) {
        g_hash_table_add(expected->values, g_strdup(digest));
    }
}

static void follow_evidence(Expectations *expected, const OperationRow *operation) {
    Arena *arena = operation->arena;
    const char *state = row_label(arena, ROW_STATE, ROOT_EXECUTION);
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
    JSON_EACH (local, json_get(operation->evidence, "locals")) {
        expect_value(expected, json_get_string(local, "digest"));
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

static bool verify_value(void *context, const Row *row, Error *error G_GNUC_UNUSED) {
    Expectations *expected = context;
    Arena *arena = expected->arena;
    const char *digest = row_text(row, "digest");
    if (!string_equals(digest, digest_of_text(arena, row_text(row, "value")))) {
        problems_add(expected->problems, &ROW_CHANGED,
                     PARAMS("row", arena_printf(arena, "value %s", digest)));
    }
    g_hash_table_remove(expected->values, digest);
    return true;
}

static void report_missing_value(void *digest, void *same G_GNUC_UNUSED, void *context) {
    Problems *problems = context;
    report_missing(arena_printf(problems->arena, "value %s", (char *)digest), NULL, problems);
}

static bool verify_values(const Dossier *dossier, Expectations *expected, Error *error) {
    LIST_EACH (const Execution, execution,
               execution_subtree(dossier->arena, dossier->stored->instance->root)) {
        LIST_EACH (const Variable, variable, execution->variables) {
            expect_value(expected, variable->digest);
        }
        expect_value(expected, execution->effect ? execution->effect->digest : NULL);
    }
    LIST_EACH (const Effect, effect, dossier->stored->instance->effects) {
        expect_value(expected, effect->digest);
    }
    if (!dossier_each_value(dossier, verify_value, expected, error)) {
        return false;
    }
    g_hash_table_foreach(expected->values, report_missing_value, expected->problems);
    return true;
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

typedef struct Verification {
    const Dossier *dossier;
    bool has_keys;
    Chain chain;
    Expectations expected;
} Verification;

static void verify_operation(void *context, const OperationRow *operation) {
    Verification *verification = context;
    if (verification->has_keys) {
        verify_seal(verification->dossier, &verification->chain, operation);
    }
    follow_evidence(&verification->expected, operation);
}

bool dossier_verify(const Dossier *dossier, Problems *problems, Error *error) {
    g_autoptr(GHashTable) prints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* A broken seal explains what follows from it, so it is named first. */
    Problems of_rows = {.arena = problems->arena};
    Verification all = {dossier,
                        audit_keys(dossier->server).count > 0,
                        {problems, .knows_head = true},
                        {dossier->arena, prints, values, &of_rows}};
    if (!dossier_each_operation(dossier, verify_operation, &all, error)) {
        return false;
    }
    if (all.has_keys && all.chain.knows_head &&
        !string_equals(all.chain.head, dossier->stored->seal)) {
        problems_add_number(problems, &CHAIN_CUT, all.chain.seq);
    }
    compare_rows(dossier, &all.expected);
    g_hash_table_foreach(prints, report_missing, &of_rows);
    bool is_read =
        verify_values(dossier, &all.expected, error) && verify_files(dossier, &of_rows, error);
    list_append_all(problems->arena, &problems->found, of_rows.found);
    return is_read;
}
