#include "backend/features/unsent/unsent.h"

#include "backend/people/directory/organisation.h"
#include "backend/platform/support/clock.h"
#include "backend/store/repository/catalog.h"

enum {
    UNSENT_MAX = 100
};

static const ErrorType UNSENT_NOT_FOUND = {
    "unsent_request_not_found",
    ERROR_NOT_FOUND,
    {"You have no unsent request “{id}”.", "您没有未提交的申请“{id}”。"},
    {"It may have been submitted or discarded in another window.",
     "它可能已在其他窗口中提交或丢弃。"}};

static const ErrorType TOO_MANY_UNSENT = {
    "too_many_unsent_requests",
    ERROR_REFUSED,
    {"You have 100 unsent requests already.", "您已有 100 份未提交的申请。"},
    {"Submit or discard some of them.", "请先提交或丢弃其中一部分。"}};

#define SUMMARY_MEMBERS                                                                            \
    {"id", AS_TEXT, "u.id"}, {"key", AS_TEXT, "u.process_key"},                                    \
        {"processName", AS_TEXT,                                                                   \
         "(SELECT name FROM re_definition WHERE tenant = u.tenant"                                 \
         " AND process_key = u.process_key ORDER BY version DESC LIMIT 1)"},                       \
        {"name", AS_TEXT, "u.name"}, {"businessKey", AS_TEXT, "u.business_key"}, {                 \
        "savedAt", AS_TIME, "u.saved_at_ms"                                                        \
    }

static const Member SUMMARY[] = {SUMMARY_MEMBERS, {0}};
static const Member WHOLE[] = {SUMMARY_MEMBERS,
                               {"variables", AS_JSON, "u.variables"},
                               {"applicant", AS_TEXT, "u.applicant"},
                               {"department", AS_TEXT, "u.department"},
                               {0}};
static const Filter FILTERS[] = {{"user", by_text, "u.user_id = ?"},
                                 {"id", by_text, "u.id = ?"},
                                 {"key", by_text, "u.process_key = ?"},
                                 {0}};

static Json *own_page(Work *work, const Member *members, const Json *input, Error *error) {
    const Listing listing = {"ge_unsent_request u", "u.tenant = @",       members, FILTERS,
                             .key = "u.id",         .order = ALPHABETICAL};
    Json *given = json_copy(work->arena, input);
    json_set(work->arena, given, "user", json_new_string(work->arena, work->caller.user));
    return listing_page(work, &listing, given, error);
}

Json *unsent_list(Work *work, const Json *input, Error *error) {
    return own_page(work, SUMMARY, input, error);
}

Json *unsent_fetch(Work *work, const Json *input, Error *error) {
    const Json *page = own_page(work, WHOLE, input, error);
    Json *found = json_first(json_get(page, "items"));
    if (page && !found) {
        error_raise(error, &UNSENT_NOT_FOUND, PARAMS("id", json_get_string(input, "id")));
    }
    return found;
}

static bool check_room(Work *work, const char *id, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "SELECT COUNT(*) AS others FROM ge_unsent_request"
                      " WHERE tenant = %s AND user_id = %s AND id <> %s",
                      work->caller.tenant, work->caller.user, id);
    const Result *result = work_read(work, sql, error);
    return result && (row_integer(result_row(result), "others") < UNSENT_MAX ||
                      error_raise(error, &TOO_MANY_UNSENT, NULL));
}

bool unsent_save(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const char *id = json_get_string(input, "id");
    const char *key = json_get_string(input, "key");
    Catalog catalog = catalog_open(work->server, arena, work->caller.tenant);
    const Definition *latest = catalog.latest(catalog.context, key, error);
    if (!latest ||
        !catalog_list_filings(work->server, arena, &work->caller, latest, &(List){0}, error) ||
        !identity_check_id(id, error) || !check_room(work, id, error)) {
        return false;
    }
    Sql *sql = sql_of(arena,
                      "REPLACE INTO ge_unsent_request (tenant, user_id, id, process_key, name,"
                      " business_key, saved_at_ms, variables, applicant, department)"
                      " VALUES (%s, %s, %s, %s, %s, %s, %ld, %s, %s, %s)",
                      work->caller.tenant, work->caller.user, id, key,
                      json_get_string(input, "name"), json_get_string(input, "businessKey"),
                      clock_now_ms(), json_print(arena, json_get(input, "variables")),
                      json_get_string(input, "applicant"), json_get_string(input, "department"));
    return work_write(work, sql, error);
}

bool unsent_delete(Work *work, const Json *input, Error *error) {
    Sql *sql = sql_of(
        work->arena, "DELETE FROM ge_unsent_request WHERE tenant = %s AND user_id = %s AND id = %s",
        work->caller.tenant, work->caller.user, json_get_string(input, "id"));
    return work_write(work, sql, error);
}
