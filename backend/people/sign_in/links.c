#include "backend/people/sign_in/links.h"

#include "backend/people/directory/users.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/server/tidy.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/secrets.h"
#include "engine/base/duration.h"
#include "engine/base/time.h"

static const ErrorType LINK_INVALID = {
    "link_invalid",
    ERROR_GONE,
    {"This link has been used, has expired or was replaced.", "此链接已被使用、已过期或已被替换。"},
    {"Sign in, choose “Forgot password”, or ask an admin for a new link.",
     "请直接登录、使用“忘记密码”，或向管理员索取新链接。"}};

const ErrorType PERSON_REQUIRED = {
    "person_required",
    ERROR_REFUSED,
    {"“{name}” has left or is a service account.", "“{name}”已离职或是服务账号。"},
    {"Links and two-step verification are for people who sign in.",
     "链接和两步验证仅适用于需要登录的人员。"}};

enum {
    SECRET_BYTES = 32,
    VALID_LINKS_MAX = 3, /* so that a stranger cannot fill somebody's mailbox */
    SHARERS_MAX = 5,     /* of one e-mail address */
};

static Link *link_new(Arena *arena, const User *user, int64_t lifetime_ms) {
    Link *link = ARENA_NEW(arena, Link);
    *link = (Link){user, secret_new(arena, SECRET_BYTES), clock_now_ms() + lifetime_ms};
    return link;
}

const char *link_url(const Server *server, Arena *arena, const char *secret) {
    return arena_printf(arena, "%s/app/password#%s", server->url, secret);
}

bool links_new(Work *work, List ids, List *links, Error *error) {
    Arena *arena = work->arena;
    Sql *sql = sql_new(arena);
    user_add_select(sql, work->caller.tenant);
    sql_add(sql, " AND u.id IN ");
    sql_add_strings(sql, ids);
    sql_add(sql, " ORDER BY u.department, u.id");
    const Result *users = work_read(work, sql, error);
    if (!users) {
        return false;
    }
    LIST_EACH (const Row, row, users->rows) {
        const User *user = user_from_row(arena, row);
        if (user->person.has_left || user->is_service_account) {
            return error_raise(error, &PERSON_REQUIRED, PARAMS("name", user->person.name));
        }
        list_append(arena, links, link_new(arena, user, (int64_t)LINK_DAYS * DAY_MS));
    }
    List unknown = strings_without(arena, ids, result_column(arena, users, "id"));
    return !unknown.count || user_fetch(work, list_first(unknown), error);
}

bool links_new_for_forgetful(Work *work, const char *name, List *links, Error *error) {
    Arena *arena = work->arena;
    Sql *sql = sql_new(arena);
    user_add_select(sql, work->caller.tenant);
    sql_add(sql,
            " AND (u.id = %s OR LOWER(u.email) = LOWER(%s))"
            " AND NOT u.has_left AND NOT u.is_service_account"
            " AND NOT (SELECT is_disabled FROM id_tenant WHERE id = u.tenant)"
            " AND (SELECT (u.password_hash IS NOT NULL OR COUNT(*) > 0)"
            " AND IFNULL(SUM(l.expires_at_ms > %ld), 0) < %d FROM id_link l"
            " WHERE l.tenant = u.tenant AND l.user_id = u.id AND " LINK_FITS_SQL ")"
            " ORDER BY u.id LIMIT %d",
            name, name, clock_now_ms(), VALID_LINKS_MAX, SHARERS_MAX);
    const Result *users = work_read(work, sql, error);
    LIST_EACH (const Row, row, users ? users->rows : (List){0}) {
        list_append(
            arena, links,
            link_new(arena, user_from_row(arena, row), (int64_t)ASKED_LINK_HOURS * HOUR_MS));
    }
    return users;
}

/* As LINK_FITS_SQL makes it. */
static const char *account_digest(Arena *arena, const User *user) {
    return digest_of_text(arena, arena_printf(arena, "%s %s",
                                              user->password_hash ? user->password_hash : "",
                                              user->email ? user->email : ""));
}

bool links_add(Work *work, List links, const char *action, Error *error) {
    Arena *arena = work->arena;
    SqlRows rows = {.head = "INSERT INTO id_link (digest, tenant, user_id, account_digest,"
                            " expires_at_ms) VALUES"};
    List changes = {0};
    LIST_EACH (const Link, link, links) {
        const char *id = link->user->person.id;
        sql_add(sql_row(arena, &rows), "(%s, %s, %s, %s, %ld)", digest_of_text(arena, link->secret),
                work->caller.tenant, id, account_digest(arena, link->user), link->expires_at_ms);
        Json *details = json_new_object(arena);
        json_put_time(arena, details, "expiresAt", link->expires_at_ms);
        audit_log_gather(arena, &changes, action, id, details);
    }
    Sql *sql = sql_new(arena);
    sql_append_rows(sql, &rows);
    return !links.count || (work_write(work, sql, error) && audit_log_write(work, changes, error));
}

bool links_end(Work *work, List ids, Error *error) {
    Sql *sql = sql_of(work->arena, "DELETE FROM id_link WHERE tenant = %s AND user_id IN ",
                      work->caller.tenant);
    sql_add_strings(sql, ids);
    return work_write(work, sql, error);
}

bool links_replace(Work *work, List links, const char *action, Error *error) {
    List ids = {0};
    LIST_EACH (const Link, link, links) {
        list_append(work->arena, &ids, link->user->person.id);
    }
    return links_end(work, ids, error) && links_add(work, links, action, error);
}

bool links_tidy(Server *server, Arena *arena, Error *error) {
    Sql *deletion = sql_of(arena, "DELETE FROM id_link WHERE expires_at_ms < %ld",
                           clock_now_ms() - (int64_t)LAPSED_LINK_DAYS * DAY_MS);
    return tidy_delete(server, deletion, error);
}

Json *link_describe(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    Sql *sql = sql_of(arena,
                      "SELECT u.tenant, u.id, u.name, u.password_hash IS NOT NULL AS has_password"
                      " FROM id_link l JOIN id_user u ON u.tenant = l.tenant AND u.id = l.user_id"
                      " JOIN id_tenant t ON t.id = l.tenant WHERE l.digest = %s"
                      " AND l.expires_at_ms > %ld AND NOT u.has_left AND NOT u.is_service_account"
                      " AND NOT t.is_disabled AND " LINK_FITS_SQL,
                      digest_of_text(arena, json_get_string(input, "token")), clock_now_ms());
    const Result *result = work_read(work, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    if (!row) {
        if (result) {
            error_raise(error, &LINK_INVALID, NULL);
        }
        return NULL;
    }
    work->caller =
        (Caller){row_text(row, "tenant"), row_text(row, "id"), .name = row_text(row, "name")};
    Json *shown = params_to_json(arena, PARAMS("user", work->caller.user, "name", work->caller.name,
                                               "tenant", work->caller.tenant));
    json_put_bool(arena, shown, "hasPassword", row_bool(row, "has_password"));
    return shown;
}

/* Of two uses at once, only one finds the row to delete. */
bool link_use(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const Json *fields =
        params_to_json(arena, PARAMS("password", json_get_string(input, "password")));
    if (!link_describe(work, input, error)) {
        return false;
    }
    Sql *sql = sql_of(arena, "DELETE FROM id_link WHERE digest = %s",
                      digest_of_text(arena, json_get_string(input, "token")));
    sql_statement(sql, "DELETE FROM id_link WHERE tenant = %s AND user_id = %s",
                  work->caller.tenant, work->caller.user);
    const Result *deletion = work_write(work, sql, error);
    return deletion && (deletion->affected || error_raise(error, &LINK_INVALID, NULL)) &&
           user_save(work, work->caller.user, fields, error) &&
           audit_log_add(work, "link.used", work->caller.user, NULL, error);
}
