#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/shape/list_field.h"

static const ErrorType GROUP_NOT_FOUND = {"group_not_found",
                                          ERROR_NOT_FOUND,
                                          {"There is no group “{id}”.", "用户组“{id}”不存在。"},
                                          {"Check the id.", "请检查用户组标识。"}};

static const Member MEMBERS[] = {
    {"id", AS_TEXT, "g.id"},
    {"name", AS_TEXT, "g.name"},
    {"memberCount", AS_INTEGER,
     "(SELECT COUNT(*) FROM id_membership m FORCE INDEX (by_group)"
     " WHERE m.tenant = g.tenant AND m.group_id = g.id)"},
    {0},
};
static const Filter FILTERS[] = {BY_ID_OR_NAME("g"), {0}};

const Listing GROUP_LIST = {
    "id_group g",          "g.tenant = @",      MEMBERS, FILTERS, .key = "g.id",
    .order = ALPHABETICAL, .has_id = "g.id = ?"};

Json *group_fetch(Work *work, const char *id, Error *error) {
    Arena *arena = work->arena;
    Json *group = listing_find(work, &GROUP_LIST, id, &GROUP_NOT_FOUND, error);
    Sql *sql = sql_of(
        arena, "SELECT user_id FROM id_membership WHERE tenant = %s AND group_id = %s ORDER BY 1",
        work->caller.tenant, id);
    const Result *members = group ? work_read(work, sql, error) : NULL;
    if (!members) {
        return NULL;
    }
    json_put_strings(arena, group, "members", result_column(arena, members, "user_id"));
    return group;
}

static bool set_members(Work *work, const char *id, List members, Error *error) {
    const char *tenant = work->caller.tenant;
    Sql *sql = sql_of(work->arena, "DELETE FROM id_membership WHERE tenant = %s AND group_id = %s",
                      tenant, id);
    sql_statement(sql,
                  "INSERT INTO id_membership (tenant, user_id, group_id)"
                  " SELECT tenant, id, %s FROM id_user WHERE tenant = %s AND id IN ",
                  id, tenant);
    sql_add_strings(sql, members);
    sql_add(sql, " RETURNING user_id");
    const Result *results = work_write(work, sql, error);
    if (!results) {
        return false;
    }
    List unknown =
        strings_without(work->arena, members, result_column(work->arena, &results[1], "user_id"));
    return !unknown.count || error_raise(error, &USER_UNKNOWN, PARAMS("id", list_first(unknown)));
}

static bool record(Work *work, const char *id, const Json *before, Error *error) {
    Json *after = group_fetch(work, id, error);
    if (!after) {
        return false;
    }
    json_remove(after, "id");
    json_remove(after, "memberCount");
    const Json *changes = changes_between(work->arena, before, after);
    return !changes ||
           audit_log_add(work, before ? "group.changed" : "group.created", id, changes, error);
}

static bool note_members(Work *work, const Json *before, List members, Error *error) {
    Arena *arena = work->arena;
    List former = json_strings(arena, json_get(before, "members"));
    List moved = strings_without(arena, former, members);
    list_append_all(arena, &moved, strings_without(arena, members, former));
    return organisation_note_people(work, moved, error);
}

bool group_save(Work *work, const char *id, const Json *fields, Error *error) {
    if (!identity_check_id(id, error) || !organisation_lock_lightly(work, error)) {
        return false;
    }
    const Json *before = group_fetch(work, id, error);
    const char *name = before ? json_get_string(before, "name") : id;
    List members = json_strings(work->arena, json_get(before, "members"));
    if ((!before && error->type != &GROUP_NOT_FOUND) ||
        (!before && !identity_check_new_id(id, error)) ||
        !identity_read_name(fields, &name, error) ||
        !field_list_change(fields, "members", IDENTITY_ID_MAX, &members, error)) {
        return false;
    }
    Sql *sql = sql_of(work->arena, "REPLACE INTO id_group (tenant, id, name) VALUES (%s, %s, %s)",
                      work->caller.tenant, id, name);
    return (before || organisation_note_groups(work, list_of_one(work->arena, id), error)) &&
           note_members(work, before, members, error) && work_write(work, sql, error) &&
           (!json_get(fields, "members") || set_members(work, id, members, error)) &&
           record(work, id, before, error);
}

bool group_delete(Work *work, const char *id, Error *error) {
    const Json *group =
        organisation_lock_lightly(work, error) ? group_fetch(work, id, error) : NULL;
    Sql *sql = sql_of(work->arena,
                      "DELETE g, t FROM id_group g LEFT JOIN id_group_type t USING (tenant, id)"
                      " WHERE g.tenant = %s AND g.id = %s",
                      work->caller.tenant, id);
    return group && organisation_note_groups(work, list_of_one(work->arena, id), error) &&
           note_members(work, group, (List){0}, error) && work_write(work, sql, error) &&
           set_members(work, id, (List){0}, error) &&
           audit_log_add(work, "group.deleted", id, group, error);
}
