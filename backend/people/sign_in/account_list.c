#include "backend/people/sign_in/account_list.h"

#include "backend/people/directory/organisation.h"
#include "backend/people/sign_in/links.h"
#include "backend/people/sign_in/second_factor.h"

#define IS_PRESENT "NOT u.has_left AND NOT u.is_service_account"

/* A proxy that names its users lets in everybody of the default tenant. */
static SqlText can_sign_in(const Work *work) {
    bool has_proxy =
        work->server->options.user_header && string_equals(work->caller.tenant, DEFAULT_TENANT);
    return has_proxy
               ? SQL_TEXT("TRUE")
               : SQL_TEXT(
                     "(u.password_hash IS NOT NULL OR EXISTS (SELECT 1 FROM id_subject s"
                     " JOIN id_provider p ON p.tenant = s.tenant AND p.id = s.provider WHERE s.tenant = u.tenant"
                     " AND s.kind = 'user' AND s.local_id = u.id AND p.signs_on))");
}

Json *account_list(Work *work, const Json *given, Error *error) {
    const char *can = can_sign_in(work).text;
    const Member members[] = {
        {"id", AS_TEXT, "u.id"},
        {"name", AS_TEXT, "u.name"},
        {"email", AS_TEXT, "u.email"},
        {"departmentName", AS_TEXT,
         "(SELECT d.name FROM id_department d WHERE d.tenant = u.tenant AND d.id = u.department)"},
        {"canSignIn", AS_BOOL, can},
        {"hasSecondFactor", AS_BOOL, HAS_SECOND_FACTOR_SQL},
        {"linkExpiresAt", AS_TIME, LINK_EXPIRY_SQL},
        {0},
    };
    const Filter filters[] = {
        BY_ID_OR_NAME("u"),
        {"ids", by_texts, "u.id IN ?"},
        {"canSignIn", by_bool, arena_printf(work->arena, "%s = ?", can)},
        {"hasLink", by_bool, "(" LINK_EXPIRY_SQL " IS NOT NULL) = ?"},
        {0},
    };
    const Listing accounts = {"id_user u",   "u.tenant = @ AND " IS_PRESENT, members, filters,
                              .key = "u.id", .order = ALPHABETICAL};
    return listing_page(work, &accounts, given, error);
}

Json *account_count(Work *work, const Json *given G_GNUC_UNUSED, Error *error) {
    Sql *sql = sql_of(work->arena, "SELECT COUNT(*) AS people, SUM(NOT can) AS waiting,"
                                   " SUM(NOT can AND expiry IS NOT NULL) AS invited"
                                   " FROM (SELECT " LINK_EXPIRY_SQL " AS expiry, ");
    sql_add_text(sql, can_sign_in(work));
    sql_add(sql, " AS can FROM id_user u WHERE u.tenant = %s AND " IS_PRESENT ") people",
            work->caller.tenant);
    const Result *result = work_read(work, sql, error);
    Json *counts = result ? json_new_object(work->arena) : NULL;
    for (const char *const *name = PARAMS("people", "waiting", "invited"); result && *name;
         name++) {
        json_put_integer(work->arena, counts, *name, row_integer(result_row(result), *name));
    }
    return counts;
}
