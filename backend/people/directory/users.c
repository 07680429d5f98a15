#include "backend/people/directory/users.h"

#include "backend/people/directory/organisation.h"
#include "backend/people/sign_in/password.h"
#include "backend/people/sign_in/tokens.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/shape/list_field.h"
#include "backend/platform/support/clock.h"

static const ErrorType USER_NOT_FOUND = {"user_not_found",
                                         ERROR_NOT_FOUND,
                                         {"There is no user “{id}”.", "用户“{id}”不存在。"},
                                         {"Check the id.", "请检查账号。"}};

const ErrorType LAST_ADMIN = {
    "last_admin",
    ERROR_REFUSED,
    {"This would leave nobody with the role admin.", "此操作会导致没有任何管理员。"},
    {"Make somebody else an admin first.", "请先将其他人设为管理员。"}};

static const ErrorType SERVICE_ACCOUNT_PASSWORD = {
    "service_account_password",
    ERROR_REFUSED,
    {"A service account has no password.", "服务账号不能设置密码。"},
    {"Give it an API token instead.", "请改为给它签发 API 令牌。"}};

static bool read_roles(Arena *arena, const Json *fields, unsigned *roles, Error *error) {
    List names = role_names(arena, *roles);
    if (!field_list_change(fields, "roles", IDENTITY_ID_MAX, &names, error)) {
        return false;
    }
    *roles = 0;
    LIST_EACH (const char, name, names) {
        if (!role_from_name(name)) {
            const Text expected = {"a list of: designer, auditor, admin, service",
                                   "由 designer、auditor、admin、service 组成的列表"};
            return field_refuse("roles", expected, error);
        }
        *roles |= role_from_name(name);
    }
    return true;
}

const char *mobile_in_digits(Arena *arena, const char *written) {
    g_autofree char *plain = g_utf8_normalize(written, -1, G_NORMALIZE_NFKC);
    const char *digits = strings_join(arena, strings_split(arena, plain, " -()."), "");
    return g_regex_match_simple("^\\+?[0-9]{5,20}\\z", digits, 0, 0) ? digits : NULL;
}

static bool read_mobile(Arena *arena, const Json *fields, const char **mobile, Error *error) {
    if (!field_clearable_text(fields, "mobile", IDENTITY_NAME_MAX, mobile, error)) {
        return false;
    }
    if (!*mobile || !json_get(fields, "mobile")) {
        return true;
    }
    *mobile = mobile_in_digits(arena, *mobile);
    return *mobile || field_refuse("mobile", (Text){"a telephone number", "有效的手机号"}, error);
}

void person_settle_departments(Arena *arena, Person *person) {
    List others = identity_sorted(arena, person->other_departments);
    person->department = person->department ? person->department : list_first(others);
    person->other_departments =
        others.count ? strings_without(arena, others, list_of_one(arena, person->department))
                     : others;
}

static bool read_departments(Arena *arena, const Json *fields, Person *person, Error *error) {
    if (!field_clearable_text(fields, "department", IDENTITY_ID_MAX, &person->department, error) ||
        !identity_read_ids(fields, "otherDepartments", &person->other_departments, error)) {
        return false;
    }
    person_settle_departments(arena, person);
    return true;
}

static bool read_files_for(const Json *fields, Person *person, Error *error) {
    return identity_read_ids(fields, "filesFor", &person->files_for, error) &&
           (!strings_contain(person->files_for, person->id) ||
            field_refuse("filesFor", (Text){"other people", "本人以外的人"}, error));
}

static bool read_contact(const Json *fields, User *user, Error *error) {
    if (!field_clearable_text(fields, "email", IDENTITY_NAME_MAX, &user->email, error) ||
        !field_clearable_text(fields, "language", IDENTITY_NAME_MAX, &user->language, error)) {
        return false;
    }
    if (user->language && !g_strv_contains(PARAMS("en", "zh-CN"), user->language)) {
        return field_refuse("language", (Text){"en or zh-CN", "语言代码 en 或 zh-CN"}, error);
    }
    /* An address goes into the headers of mail, so it holds nothing that has a meaning there. */
    static const char ADDRESS[] = "^[^\\s\\pC@<>(),;:\"\\\\]+@[^\\s\\pC@<>(),;:\"\\\\]+\\z";
    return !user->email || g_regex_match_simple(ADDRESS, user->email, 0, 0) ||
           field_refuse("email", (Text){"an e-mail address", "有效的电子邮箱地址"}, error);
}

static bool read_clearable_time(const Json *fields, const char *name, int64_t *value,
                                Error *error) {
    *value = json_get(fields, name) ? 0 : *value;
    return field_time(fields, name, OPTIONAL, value, error);
}

static bool read_absence(const Json *fields, Person *person, Error *error) {
    if (!field_clearable_text(fields, "substitute", IDENTITY_ID_MAX, &person->substitute, error) ||
        !read_clearable_time(fields, "awayFrom", &person->away_from_ms, error) ||
        !read_clearable_time(fields, "awayUntil", &person->away_until_ms, error)) {
        return false;
    }
    if (string_equals(person->substitute, person->id)) {
        return field_refuse("substitute", (Text){"somebody else", "本人以外的人"}, error);
    }
    return !person->away_until_ms || person->away_from_ms < person->away_until_ms ||
           field_refuse("awayUntil", (Text){"later than awayFrom", "晚于开始时间的时间"}, error);
}

bool user_apply_fields(Arena *arena, User *user, const Json *fields, Error *error) {
    Person *person = &user->person;
    return identity_check_id(person->id, error) &&
           identity_read_name(fields, &person->name, error) &&
           read_roles(arena, fields, &user->roles, error) &&
           identity_read_ids(fields, "groups", &person->groups, error) &&
           read_mobile(arena, fields, &user->mobile, error) &&
           field_clearable_text(fields, "title", IDENTITY_NAME_MAX, &user->title, error) &&
           read_contact(fields, user, error) &&
           field_clearable_text(fields, "manager", IDENTITY_ID_MAX, &person->manager, error) &&
           read_departments(arena, fields, person, error) &&
           read_files_for(fields, person, error) &&
           field_bool(fields, "hasLeft", OPTIONAL, &person->has_left, error) &&
           field_bool(fields, "serviceAccount", OPTIONAL, &user->is_service_account, error) &&
           read_absence(fields, person, error);
}

Json *user_changes(Arena *arena, const User *before, const User *after) {
    Json *changes = changes_between(arena, before ? user_to_json(arena, before) : NULL,
                                    user_to_json(arena, after));
    if (before && !string_equals(before->password_hash, after->password_hash)) {
        changes = changes ? changes : json_new_object(arena);
        json_put_bool(arena, changes, "passwordChanged", true);
    }
    if (!before) {
        json_remove(changes, "id");
        json_remove(changes, "createdAt");
    }
    return changes;
}

static bool require_admin(Work *work, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "SELECT 1 FROM id_user WHERE tenant = %s AND roles & %d AND NOT has_left"
                      " AND NOT is_service_account LIMIT 1",
                      work->caller.tenant, ROLE_ADMIN);
    const Result *admins = work_read(work, sql, error);
    return admins && (result_row(admins) || error_raise(error, &LAST_ADMIN, NULL));
}

bool user_load(Work *work, const char *id, const User **user, Error *error) {
    Sql *sql = sql_new(work->arena);
    user_add_select(sql, work->caller.tenant);
    sql_add(sql, " AND u.id = %s", id);
    const Result *result = work_read(work, sql, error);
    *user = result ? user_from_row(work->arena, result_row(result)) : NULL;
    return result;
}

Json *user_fetch(Work *work, const char *id, Error *error) {
    const User *user = NULL;
    if (user_load(work, id, &user, error) && !user) {
        error_raise(error, &USER_NOT_FOUND, PARAMS("id", id));
    }
    return user ? user_to_json(work->arena, user) : NULL;
}

static bool check_references(Work *work, const Person *person, Error *error) {
    LIST_EACH (const char, department, person->other_departments) {
        if (!organisation_require_department(work, department, error)) {
            return false;
        }
    }
    return organisation_require_users(work, person->files_for, error) &&
           hierarchy_check(work, HIERARCHY_MANAGERS, person->id, person->manager, error) &&
           organisation_require_user(work, person->substitute, error) &&
           organisation_require_department(work, person->department, error);
}

/* Before the writes, which add the groups that do not exist. */
static bool note_change(Work *work, const Person *person, Error *error) {
    Sql *sql = sql_of(work->arena, "SELECT id FROM id_group WHERE tenant = %s AND id IN ",
                      work->caller.tenant);
    sql_add_strings(sql, person->groups);
    const Result *known = work_read(work, sql, error);
    if (!known) {
        return false;
    }
    Arena *arena = work->arena;
    List added = strings_without(arena, person->groups, result_column(arena, known, "id"));
    LIST_EACH (const char, id, added) {
        if (!identity_check_new_id(id, error)) {
            return false;
        }
    }
    return organisation_note_groups(work, added, error) &&
           organisation_note_people(work, list_of_one(arena, person->id), error);
}

static bool store(Work *work, const User *before, const User *user, Error *error) {
    const Json *changes = user_changes(work->arena, before, user);
    if (!changes) {
        return true;
    }
    const char *id = user->person.id;
    Sql *sql = sql_new(work->arena);
    users_add_writes(sql, work->caller.tenant, list_of_one(work->arena, user));
    return note_change(work, &user->person, error) && work_write(work, sql, error) &&
           (!before || !(before->roles & ROLE_ADMIN) || require_admin(work, error)) &&
           (!json_get(changes, "passwordChanged") ||
            tokens_end_sessions(work, id, work->caller.token, error)) &&
           audit_log_add(work, before ? "user.changed" : "user.created", id, changes, error);
}

bool user_save(Work *work, const char *id, const Json *fields, Error *error) {
    const char *password = NULL;
    Presence presence = json_is_null(json_get(fields, "password")) ? OPTIONAL : REQUIRED;
    if (!field_text(fields, "password", presence, PASSWORD_LENGTH_MAX, &password, error) ||
        (password && !password_check_new(id, password, error))) {
        return false;
    }
    /* Hashing is slow, so it comes before the lock. */
    const char *hash = password ? password_hash(work->arena, password) : NULL;
    const User *before = NULL;
    if (!organisation_lock_lightly(work, error) || !user_load(work, id, &before, error)) {
        return false;
    }
    User user = before ? *before : (User){.person.id = id, .created_at_ms = clock_now_ms()};
    user.password_hash = json_get(fields, "password") ? hash : user.password_hash;
    return (before || identity_check_new_id(id, error)) &&
           user_apply_fields(work->arena, &user, fields, error) &&
           (!user.is_service_account || !user.password_hash ||
            error_raise(error, &SERVICE_ACCOUNT_PASSWORD, NULL)) &&
           check_references(work, &user.person, error) && store(work, before, &user, error);
}
