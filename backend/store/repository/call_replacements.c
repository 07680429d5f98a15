#include "backend/store/repository/call_replacements.h"

#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/clock.h"
#include "validator/import/call_replacements.h"

enum {
    SUBJECT_MAX = 255 /* characters of a call, in the audit log */
};

static const ErrorType NOT_FOUND = {"replacement_not_found",
                                    ERROR_NOT_FOUND,
                                    {"There is no such replacement.", "该替换不存在。"},
                                    {"Somebody may have deleted it.", "它可能已被删除。"}};

static const ErrorType VARIABLE_TAKEN = {
    "replacement_variable_taken",
    ERROR_CONFLICT,
    {"The variable “{variable}” already holds the answer for {call}.",
     "变量“{variable}”已用于保存 {call} 的结果。"},
    {"Choose another name, so that one answer cannot overwrite the other.",
     "请换一个名称，以免两个结果互相覆盖。"}};

static const Member MEMBERS[] = {
    {"id", AS_TEXT, "id"},
    {"call", AS_TEXT, "java_call"},
    {"rule", AS_JSON, "rule"},
    {"formula", AS_TEXT, "formula"},
    {"worker", AS_JSON, "worker"},
    {"savedBy", AS_TEXT, "saved_by"},
    {"savedAt", AS_TIME, "saved_at_ms"},
    {0},
};

static const Filter FILTERS[] = {{0}};

const Listing CALL_REPLACEMENTS = {
    "re_call_replacement", "tenant = @",          MEMBERS,           FILTERS,
    .key = "id",           .order = ALPHABETICAL, .has_id = "id = ?"};

const Json *call_replacements_load(void *work, Error *error) {
    const Sql *source = listing_source(work, &CALL_REPLACEMENTS, NULL, error);
    return source ? listing_read(work, &CALL_REPLACEMENTS, source, NULL,
                                 (Spelling){.time = time_format}, NULL, error)
                  : NULL;
}

static const char *printed(Arena *arena, const Json *value) {
    return json_is_null(value) ? NULL : json_print(arena, value);
}

static bool check_variable(Work *work, const char *id, const char *variable, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "SELECT java_call FROM re_call_replacement"
                      " WHERE tenant = %s AND variable = %s AND id <> %s FOR UPDATE",
                      work->caller.tenant, variable, id);
    const Result *others = work_write(work, sql, error);
    const Row *other = others ? result_row(others) : NULL;
    return other ? error_raise(error, &VARIABLE_TAKEN,
                               PARAMS("variable", variable, "call", row_text(other, "java_call")))
                 : others != NULL;
}

static bool audit(Work *work, const char *action, const Json *replacement, Error *error) {
    Json *details = json_new_object(work->arena);
    for (const char *const *name = PARAMS("call", "rule", "formula", "worker"); *name; name++) {
        if (!json_is_null(json_get(replacement, *name))) {
            json_put_copy(work->arena, details, *name, json_get(replacement, *name));
        }
    }
    const char *call = json_get_string(replacement, "call");
    g_autofree char *subject = g_utf8_substring(call, 0, MIN(g_utf8_strlen(call, -1), SUBJECT_MAX));
    return audit_log_add(work, action, subject, details, error);
}

Json *call_replacements_save(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const char *call = NULL;
    if (!call_replacement_check(arena, input, &call, error)) {
        return NULL;
    }
    const char *id =
        arena_own(arena, g_compute_checksum_for_string(G_CHECKSUM_SHA256, call, -1), g_free);
    const Json *worker = json_get(input, "worker");
    const char *variable = json_get_string(worker, "variable");
    Sql *sql = sql_of(arena,
                      "REPLACE INTO re_call_replacement (tenant, id, java_call, rule, formula,"
                      " worker, variable, saved_by, saved_at_ms)"
                      " VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %ld)",
                      work->caller.tenant, id, call, printed(arena, json_get(input, "rule")),
                      json_get_string(input, "formula"), printed(arena, worker), variable,
                      work->caller.user, clock_now_ms());
    bool is_saved =
        (!variable || check_variable(work, id, variable, error)) && work_write(work, sql, error);
    Json *saved = is_saved ? listing_find(work, &CALL_REPLACEMENTS, id, &NOT_FOUND, error) : NULL;
    return saved && audit(work, "replacement.saved", saved, error) ? saved : NULL;
}

bool call_replacements_delete(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    const Json *found = listing_find(work, &CALL_REPLACEMENTS, id, &NOT_FOUND, error);
    Sql *sql = sql_of(work->arena, "DELETE FROM re_call_replacement WHERE tenant = %s AND id = %s",
                      work->caller.tenant, id);
    return found && work_write(work, sql, error) &&
           audit(work, "replacement.deleted", found, error);
}
