#include "backend/people/directory/user.h"

#include "backend/platform/server/caller.h"

size_t user_add_select(Sql *sql, const char *tenant) {
    return sql_statement(
        sql,
        "SELECT u.id, u.name, u.manager, u.department, u.has_left, u.substitute,"
        " u.away_from_ms, u.away_until_ms, u.email, u.language, u.password_hash,"
        " u.roles + 0, u.is_service_account, u.created_at_ms,"
        " (SELECT GROUP_CONCAT(m.group_id ORDER BY m.group_id) FROM id_membership m"
        "  WHERE m.tenant = u.tenant AND m.user_id = u.id)"
        " FROM id_user u WHERE u.tenant = %s",
        tenant);
}

User *user_from_row(Arena *arena, const Row *row) {
    if (!row) {
        return NULL;
    }
    const char *groups = row_text(row, 14);
    User *user = ARENA_NEW(arena, User);
    *user = (User){
        .person = {.id = row_text(row, 0),
                   .name = row_text(row, 1),
                   .manager = row_text(row, 2),
                   .department = row_text(row, 3),
                   .has_left = row_bool(row, 4),
                   .substitute = row_text(row, 5),
                   .away_from_ms = row_integer(row, 6),
                   .away_until_ms = row_integer(row, 7),
                   .groups = groups ? strings_split(arena, groups, ",") : (List){0}},
        .email = row_text(row, 8),
        .language = row_text(row, 9),
        .password_hash = row_text(row, 10),
        .roles = (unsigned)row_integer(row, 11),
        .is_service_account = row_bool(row, 12),
        .created_at_ms = row_integer(row, 13),
    };
    return user;
}

Json *user_to_json(Arena *arena, const User *user) {
    const Person *person = &user->person;
    Json *json = params_to_json(arena, PARAMS("id", person->id, "name", person->name, "email",
                                              user->email, "language", user->language));
    json_put_strings(arena, json, "roles", role_names(arena, user->roles));
    json_put_strings(arena, json, "groups", person->groups);
    json_put_string(arena, json, "manager", person->manager);
    json_put_string(arena, json, "department", person->department);
    json_put_bool(arena, json, "hasLeft", person->has_left);
    json_put_string(arena, json, "substitute", person->substitute);
    json_put_time(arena, json, "awayFrom", person->away_from_ms);
    json_put_time(arena, json, "awayUntil", person->away_until_ms);
    json_put_bool(arena, json, "serviceAccount", user->is_service_account);
    json_put_bool(arena, json, "hasPassword", user->password_hash);
    json_put_time(arena, json, "createdAt", user->created_at_ms);
    return json;
}

static void add_user_row(Sql *row, const char *tenant, const User *user) {
    const Person *person = &user->person;
    sql_add(row,
            "(%s, %s, %s, %s, %s, %s, %u, %d, %s, %s, %d, %s, NULLIF(%ld, 0), NULLIF(%ld, 0), %ld)",
            tenant, person->id, person->name, user->email, user->language, user->password_hash,
            user->roles, user->is_service_account, person->manager, person->department,
            person->has_left, person->substitute, person->away_from_ms, person->away_until_ms,
            user->created_at_ms);
}

void users_add_writes(Sql *sql, const char *tenant, List users) {
    Arena *arena = sql->arena;
    SqlRows rows = {.head = "REPLACE INTO id_user (tenant, id, name, email, language,"
                            " password_hash, roles, is_service_account, manager, department,"
                            " has_left, substitute, away_from_ms, away_until_ms, created_at_ms)"
                            " VALUES"};
    SqlRows groups = {.head = "INSERT IGNORE INTO id_group (tenant, id, name) VALUES"};
    SqlRows memberships = {.head = "INSERT INTO id_membership (tenant, user_id, group_id) VALUES"};
    List ids = {0};
    LIST_EACH (const User, user, users) {
        list_append(arena, &ids, user->person.id);
        add_user_row(sql_row(arena, &rows), tenant, user);
        LIST_EACH (const char, group, user->person.groups) {
            sql_add(sql_row(arena, &groups), "(%s, %s, %s)", tenant, group, group);
            sql_add(sql_row(arena, &memberships), "(%s, %s, %s)", tenant, user->person.id, group);
        }
    }
    sql_append_rows(sql, &rows);
    sql_statement(sql, "DELETE FROM id_membership WHERE tenant = %s AND user_id IN ", tenant);
    sql_add_strings(sql, ids);
    sql_statement(
        sql,
        "DELETE t FROM id_token t JOIN id_user u ON u.tenant = t.tenant AND u.id = t.user_id"
        " WHERE u.tenant = %s AND (u.has_left OR u.is_service_account = (t.name IS NULL))"
        " AND u.id IN ",
        tenant);
    sql_add_strings(sql, ids);
    sql_append_rows(sql, &groups);
    sql_append_rows(sql, &memberships);
}
