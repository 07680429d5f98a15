#include "backend/features/models/process_access.h"

#include "backend/access/stewards.h"
#include "backend/people/directory/directory.h"
#include "backend/people/directory/organisation.h"
#include "backend/platform/server/audit_log.h"
#include "backend/store/repository/catalog.h"

static const ErrorType GROUP_UNKNOWN = {"group_unknown",
                                        ERROR_REFUSED,
                                        {"There is no group “{id}”.", "用户组“{id}”不存在。"},
                                        {"Add the group first.", "请先添加该用户组。"}};

/* In one spelling, so that two can be compared. */
static Json *access_of(Arena *arena, const Json *given) {
    Json *access = json_new_object(arena);
    for (const char *const *part = PARAMS("owners", "readers", "editors"); *part; part++) {
        const Json *named = json_get(given, *part);
        Json *circle = json_put(arena, access, *part, json_new_object(arena));
        bool may_be_limited = !string_equals(*part, "editors");
        for (const char *const *list =
                 PARAMS("users", "groups", may_be_limited ? "departments" : NULL);
             *list; list++) {
            List ids = json_strings(arena, json_get(named, *list));
            json_put_strings(arena, circle, *list, strings_without(arena, ids, (List){0}));
        }
        if (may_be_limited) {
            json_put_bool(arena, circle, "ownDepartment", json_get_bool(named, "ownDepartment"));
        }
    }
    return access;
}

static List added_to(Arena *arena, const Json *circle, const Json *earlier, const char *list) {
    return strings_without(arena, json_strings(arena, json_get(circle, list)),
                           json_strings(arena, json_get(earlier, list)));
}

/* Only the new ones. A group or department that was deleted since must not block other changes. */
static bool check_names(const Directory *directory, const Json *circle, const Json *earlier,
                        Error *error) {
    Arena *arena = error->arena;
    LIST_EACH (const char, user, added_to(arena, circle, earlier, "users")) {
        if (!directory->person(directory->context, user)) {
            return error_raise(error, &USER_UNKNOWN, PARAMS("id", user));
        }
    }
    LIST_EACH (const char, group, added_to(arena, circle, earlier, "groups")) {
        if (!directory->has_group(directory->context, group)) {
            return error_raise(error, &GROUP_UNKNOWN, PARAMS("id", group));
        }
    }
    LIST_EACH (const char, department, added_to(arena, circle, earlier, "departments")) {
        if (!directory->department(directory->context, department)) {
            return error_raise(error, &DEPARTMENT_UNKNOWN, PARAMS("id", department));
        }
    }
    return true;
}

Json *process_access_fetch(Work *work, const Json *input, Error *error) {
    const char *key = json_get_string(input, "key");
    Catalog catalog = catalog_open(work->server, work->arena, work->caller.tenant);
    Sql *sql =
        sql_of(work->arena, "SELECT stewards FROM re_access WHERE tenant = %s AND process_key = %s",
               work->caller.tenant, key);
    const Result *found =
        catalog.latest(catalog.context, key, error) ? work_read(work, sql, error) : NULL;
    if (!found) {
        return NULL;
    }
    const Row *row = result_row(found);
    return access_of(work->arena, row ? row_json(work->arena, row, "stewards") : NULL);
}

Json *process_access_save(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const char *key = json_get_string(input, "key");
    const Json *before = process_access_fetch(work, input, error);
    Directory directory;
    if (!before || !directory_open(work->server, arena, work->caller.tenant, &directory, error)) {
        return NULL;
    }
    Json *access = access_of(arena, input);
    JSON_EACH (circle, access) {
        if (!check_names(&directory, circle, json_get(before, circle->string), error)) {
            return NULL;
        }
    }
    const Json *changes = changes_between(arena, before, access);
    if (!changes) {
        return access;
    }
    Sql *sql = sql_of(arena,
                      "INSERT INTO re_access (tenant, process_key, stewards) VALUES (%s, %s, %s)"
                      " ON DUPLICATE KEY UPDATE stewards = VALUES(stewards)",
                      work->caller.tenant, key, json_print(arena, access));
    work_announce(work, SUBJECT_ACCESS);
    return work_write(work, sql, error) && audit_log_add(work, "access.saved", key, changes, error)
               ? access
               : NULL;
}
