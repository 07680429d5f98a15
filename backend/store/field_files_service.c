#include "backend/platform/query/filter.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/store/evidence.h"
#include "backend/store/field_files.h"
#include "backend/store/writes.h"
#include "engine/base/duration.h"
#include "engine/definition/form/field_rules.h"
#include "engine/definition/form/paths.h"

enum {
    /* Long enough for an unsent request that waits for a colleague's holiday to end. */
    LOOSE_DAYS_MAX = 30,
    LOOSE_BYTES_MAX = 1024 * 1024 * 1024,
};

static const ErrorType TOO_MANY_LOOSE_FILES = {
    "too_many_unsent_files",
    ERROR_TOO_LARGE,
    {"You have uploaded 1 GiB of files that are in no request.",
     "您上传后尚未随申请提交的文件已达 1 GiB。"},
    {"Submit the requests that they are for. The others are deleted after 30 days.",
     "请先提交相应的申请。其余文件将在 30 天后删除。"}};

static const ErrorType FILE_UNKNOWN = {
    "file_unknown",
    ERROR_REFUSED,
    {"“{field}” names a file that is neither this request's nor an upload of yours.",
     "“{field}”中有文件既不属于此申请，也不是您上传的。"},
    {"Remove it and add it again. An upload serves one request, within 30 days.",
     "请移除后重新添加。上传的文件须在 30 天内提交，且只能用于一个申请。"}};

bool loose_file_add(Work *work, const Json *file, Error *error) {
    const Caller *caller = &work->caller;
    int64_t id = id_parse(json_get_string(file, "id"));
    Sql *sql = sql_of(work->arena,
                      "SELECT COALESCE(SUM(size), 0) AS size FROM ru_loose_file"
                      " WHERE tenant = %s AND added_by = %s",
                      caller->tenant, caller->user);
    sql_statement(sql, "DELETE FROM ge_upload WHERE id = %ld", id);
    sql_statement(sql,
                  "INSERT INTO ru_loose_file (id, tenant, added_by, name, size, sha256)"
                  " VALUES (%ld, %s, %s, %s, %ld, %s)",
                  id, caller->tenant, caller->user, json_get_string(file, "name"),
                  json_get_integer(file, "size"), json_get_string(file, "sha256"));
    const Result *before = work_write(work, sql, error);
    return before && (row_integer(result_row(before), "size") < LOOSE_BYTES_MAX ||
                      error_raise(error, &TOO_MANY_LOOSE_FILES, NULL));
}

Json *file_from_row(Arena *arena, const Row *row) {
    Json *file =
        params_to_json(arena, PARAMS("id", row_text(row, "id"), "name", row_text(row, "name")));
    json_put_integer(arena, file, "size", row_integer(row, "size"));
    json_put_string(arena, file, "sha256", row_text(row, "sha256"));
    return file;
}

typedef struct NamedFile {
    const FormField *field;
    const Json *file;
} NamedFile;

static bool may_hold_files(const FormField *field) {
    bool may = field->kind == HOLDS_FILES;
    LIST_EACH (const FormField, column, field->item_fields) {
        may = may || may_hold_files(column);
    }
    return may;
}

/* Adds the files in `value`, which is a variable or a line. Lists nest no deeper than JSON. */
static void find_files(Arena *arena, const FormField *field, const Json *value, List *found) {
    const Json *items = field_value(field, value);
    JSON_EACH (item, cJSON_IsArray(items) ? items : NULL) {
        if (field->kind == HOLDS_FILES) {
            NamedFile *named = ARENA_NEW(arena, NamedFile);
            *named = (NamedFile){field, item};
            list_append(arena, found, named);
        }
        LIST_EACH (const FormField, column, field->item_fields) {
            find_files(arena, column, json_get(item, column->variable), found);
        }
    }
}

/* Of NamedFile: those on one `side` of the operation's changes. */
static List changed_files(const Operation *operation, const char *side) {
    Arena *arena = operation->arena;
    List found = {0};
    JSON_EACH (change, operation->changes.variable_changes) {
        RecordId owner = {.number = ROOT_EXECUTION};
        if (json_get_string(change, "instanceId")) {
            record_id_parse(arena, json_get_string(change, "instanceId"), &owner);
        }
        const Execution *process = operation_process_of(operation, owner.number);
        LIST_EACH (const Form, form, process->definition->process->forms) {
            LIST_EACH (const FormField, field, form->fields) {
                if (string_equals(field->variable, json_get_string(change, "name")) &&
                    may_hold_files(field)) {
                    find_files(arena, field, value_unfolded(arena, json_get(change, side)), &found);
                }
            }
        }
    }
    return found;
}

static List added_files(const Operation *operation) {
    Arena *arena = operation->arena;
    List after = changed_files(operation, "to");
    if (!after.count) {
        return after;
    }
    GHashTable *seen = arena_string_map(arena);
    LIST_EACH (const NamedFile, named, changed_files(operation, "from")) {
        g_hash_table_add(seen, (char *)json_print(arena, named->file));
    }
    List added = {0};
    LIST_EACH (NamedFile, named, after) {
        if (g_hash_table_add(seen, (char *)json_print(arena, named->file))) {
            list_append(arena, &added, named);
        }
    }
    return added;
}

static const char *id_in(Arena *arena, const NamedFile *named) {
    return id_format(arena, id_parse(json_get_string(named->file, "id")));
}

/* Two results: the caller's loose files among them, and the request's own. */
static const Result *read_known(Transaction *transaction, const Operation *operation, List added,
                                Error *error) {
    Arena *arena = operation->arena;
    List ids = {0};
    LIST_EACH (const NamedFile, named, added) {
        list_append(arena, &ids, id_in(arena, named));
    }
    Sql *sql = sql_of(arena,
                      "SELECT id, name, size, sha256 FROM ru_loose_file FORCE INDEX (PRIMARY)"
                      " WHERE tenant = %s AND added_by = %s AND id IN ",
                      operation->caller.tenant, operation->caller.user);
    sql_add_instances(sql, ids);
    sql_add(sql, " FOR UPDATE");
    sql_statement(sql,
                  "SELECT id, name, size, sha256 FROM hi_attachment"
                  " WHERE instance_id = %ld AND id IN ",
                  operation->instance_id);
    sql_add_instances(sql, ids);
    return connection_run(transaction->connection, sql, error);
}

bool field_files_check(Transaction *transaction, Operation *operation, Error *error) {
    Arena *arena = operation->arena;
    operation->progress->claimed_files = (List){0};
    List added = added_files(operation);
    if (!added.count) {
        return true;
    }
    const Result *results = read_known(transaction, operation, added, error);
    if (!results) {
        return false;
    }
    GHashTable *known = arena_string_map(arena);
    LIST_EACH (const Row, row, results[0].rows) {
        Json *file = file_from_row(arena, row);
        g_hash_table_insert(known, (char *)row_text(row, "id"), file);
        list_append(arena, &operation->progress->claimed_files, file);
        evidence_note_file(arena, operation->progress->evidence, file);
    }
    LIST_EACH (const Row, row, results[1].rows) {
        g_hash_table_insert(known, (char *)row_text(row, "id"), file_from_row(arena, row));
    }
    LIST_EACH (const NamedFile, named, added) {
        const Json *file = g_hash_table_lookup(known, id_in(arena, named));
        if (!file || !json_equals(file, named->file)) {
            return error_raise(error, &FILE_UNKNOWN, PARAMS("field", named->field->label));
        }
    }
    return true;
}

void field_files_write(Transaction *transaction, List operations) {
    Arena *arena = transaction->arena;
    SqlRows rows = {.head = "INSERT INTO hi_attachment (instance_id, id, name, size, sha256,"
                            " added_by, added_at_ms, in_field) VALUES"};
    SqlPicks loose = {.head = DELETE_BY_KEY("ru_loose_file")};
    LIST_EACH (const Operation, operation, operations) {
        LIST_EACH (const Json, file, operation->progress->claimed_files) {
            int64_t id = id_parse(json_get_string(file, "id"));
            sql_add(sql_row(arena, &rows), "(%ld, %ld, %s, %ld, %s, %s, %ld, TRUE)",
                    operation->instance_id, id, json_get_string(file, "name"),
                    json_get_integer(file, "size"), json_get_string(file, "sha256"),
                    operation->caller.user, operation->stored->world.now_ms);
            sql_add(sql_pick(arena, &loose), "id = %ld", id);
        }
    }
    sql_append_rows(transaction->writes, &rows);
    sql_append_picks(transaction->writes, &loose);
}

static bool tidy(Server *server, Arena *arena, Error *error) {
    Sql *sql = sql_of(arena,
                      "DELETE f, c FROM ru_loose_file f LEFT JOIN ge_content c"
                      " FORCE INDEX (PRIMARY) ON c.id = f.id WHERE f.id < %ld",
                      id_lowest_at(clock_now_ms() - LOOSE_DAYS_MAX * (int64_t)DAY_MS));
    return database_run(server->database, sql, error);
}

const ServerService field_files_service = {.tidy = tidy};
