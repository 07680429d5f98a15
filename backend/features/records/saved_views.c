#include "backend/features/records/records.h"
#include "backend/features/records/report.h"
#include "backend/platform/shape/fields.h"

enum {
    NAME_CHARACTERS_MAX = 100
};

static const Member MEMBERS[] = {{"name", AS_TEXT, "name"}, {"query", AS_JSON, "query"}, {0}};

static const Listing SAVED_VIEWS = {
    .condition = "tenant = @", .members = MEMBERS, .order = ALPHABETICAL};

Json *saved_views_list(Work *work, const Json *input, Error *error) {
    const Range own = {SQL_TEXT("ge_view"), SQL_TEXT("name"),
                       sql_of(work->arena, " AND user_id = %s AND process_key = %s",
                              work->caller.user, json_get_string(input, "key"))};
    return listing_page_over(work, &SAVED_VIEWS, list_of_one(work->arena, &own), input, error);
}

bool saved_view_save(Work *work, const Json *input, Error *error) {
    const char *name = NULL;
    Sql *sql =
        sql_of(work->arena,
               "REPLACE INTO ge_view (tenant, user_id, process_key, name, query)"
               " VALUES (%s, %s, %s, %s, %s)",
               work->caller.tenant, work->caller.user, json_get_string(input, "key"),
               json_get_string(input, "name"), json_print(work->arena, json_get(input, "query")));
    return field_text(input, "name", REQUIRED, NAME_CHARACTERS_MAX, &name, error) &&
           report_open(work, input, error) && work_write(work, sql, error);
}

bool saved_view_delete(Work *work, const Json *input, Error *error) {
    return work_write(work,
                      sql_of(work->arena,
                             "DELETE FROM ge_view WHERE tenant = %s AND user_id = %s"
                             " AND process_key = %s AND name = %s",
                             work->caller.tenant, work->caller.user, json_get_string(input, "key"),
                             json_get_string(input, "name")),
                      error);
}
