#include "backend/providers/link.h"

#include "backend/people/directory/organisation.h"
#include "backend/people/directory/privileged.h"
#include "backend/platform/server/audit_log.h"
#include "backend/providers/stored.h"

static const Text NO_ACCOUNT = {"no account here belongs to you", "Backflow 中没有属于您的账号"};
static const Text TAKEN = {"your account is linked to somebody else there",
                           "您的账号已关联该系统中的另一个人"};
static const Text LEFT = {"your account is closed", "您的账号已停用"};

bool link_allows_by_id(const User *user, const char *email) {
    return !user->is_service_account &&
           (!user_is_privileged(user) ||
            (email && user->email && g_ascii_strcasecmp(email, user->email) == 0));
}

/* `user` gets NULL unless exactly one fits. LOWER alone would take a Kelvin sign for a k. */
static bool find_one(Work *work, bool is_address, const char *value, const User **user,
                     Error *error) {
    *user = NULL;
    if (string_is_empty(value)) {
        return true;
    }
    Sql *sql = sql_new(work->arena);
    user_add_select(sql, work->caller.tenant);
    sql_add(sql, " AND NOT u.is_service_account AND LOWER(");
    sql_add_text(sql, is_address ? SQL_TEXT("u.email") : SQL_TEXT("u.id"));
    sql_add(sql, ") = LOWER(%s) LIMIT 2", value);
    const Result *found = work_read(work, sql, error);
    if (found && found->rows.count == 1 &&
        g_ascii_strcasecmp(row_text(result_row(found), is_address ? "email" : "id"), value) == 0) {
        *user = user_from_row(work->arena, result_row(found));
    }
    return found;
}

static bool match(Work *work, const Identity *identity, const User **user, Error *error) {
    if (!find_one(work, false, identity->user_id, user, error)) {
        return false;
    }
    return (*user && link_allows_by_id(*user, identity->email)) ||
           find_one(work, true, identity->verified_email, user, error);
}

static bool add_link(Work *work, const Provider *provider, const char *subject, const char *user,
                     Error *error) {
    const char *linked = NULL;
    if (!organisation_lock_lightly(work, error) ||
        !provider_subject_of(work, provider, user, &linked, error)) {
        return false;
    }
    if (linked) {
        return string_equals(linked, subject) || sign_on_refuse(provider, TAKEN, error);
    }
    Sql *sql = sql_of(work->arena,
                      "INSERT INTO id_subject (tenant, provider, kind, subject, local_id)"
                      " VALUES (%s, %s, 'user', %s, %s)",
                      provider->tenant, provider->id, subject, user);
    const Json *details = params_to_json(work->arena, PARAMS("provider", provider->name));
    return work_write(work, sql, error) && audit_log_add(work, "user.linked", user, details, error);
}

const char *link_find_user(Work *work, const Provider *provider, const Identity *identity,
                           Error *error) {
    Sql *sql = sql_new(work->arena);
    user_add_select(sql, provider->tenant);
    sql_add(sql,
            " AND u.id = (SELECT local_id FROM id_subject"
            " WHERE tenant = %s AND provider = %s AND kind = 'user' AND subject = %s)",
            provider->tenant, provider->id, identity->subject);
    const Result *linked = work_read(work, sql, error);
    const User *user = linked ? user_from_row(work->arena, result_row(linked)) : NULL;
    bool is_linked = user;
    if (!linked || (!is_linked && !match(work, identity, &user, error))) {
        return NULL;
    }
    if (!user || user->person.has_left || user->is_service_account) {
        sign_on_refuse(provider, user ? LEFT : NO_ACCOUNT, error);
        return NULL;
    }
    const char *id = user->person.id;
    return is_linked || add_link(work, provider, identity->subject, id, error) ? id : NULL;
}
