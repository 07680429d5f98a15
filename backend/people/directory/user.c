#include "backend/people/directory/user.h"

#include "backend/people/directory/organisation.h"
#include "backend/people/sign_in/links.h"

#define PLAIN(column)                                                                              \
    { column, AS_COLUMN, "u." column }

static const Member COLUMNS[] = {
    PLAIN("id"),
    PLAIN("name"),
    PLAIN("manager"),
    PLAIN("department"),
    PLAIN("has_left"),
    PLAIN("substitute"),
    PLAIN("away_from_ms"),
    PLAIN("away_until_ms"),
    PLAIN("email"),
    PLAIN("mobile"),
    PLAIN("title"),
    PLAIN("files_for"),
    {"other_departments", AS_COLUMN, OTHER_DEPARTMENTS_SQL},
    PLAIN("language"),
    PLAIN("password_hash"),
    PLAIN("is_service_account"),
    PLAIN("created_at_ms"),
    {"roles", AS_COLUMN, "u.roles + 0"},
    {"groups", AS_COLUMN,
     "(SELECT GROUP_CONCAT(m.group_id ORDER BY m.group_id) FROM id_membership m"
     " FORCE INDEX (PRIMARY) WHERE m.tenant = u.tenant AND m.user_id = u.id)"},
    {0},
};

/* A list that names nobody finds nobody, and is no error. */
static bool by_ids(Work *work, Sql *sql, SqlText condition, const Json *value,
                   Error *error G_GNUC_UNUSED) {
    condition_add(work, sql, condition, NULL, strings_split(sql->arena, json_string(value), ","));
    return true;
}

/* Only a whole mobile number finds somebody, or colleagues could spell it out digit by digit. */
static bool by_part_or_mobile(Work *work, Sql *sql, SqlText condition, const Json *value,
                              Error *error G_GNUC_UNUSED) {
    const char *text = json_string(value);
    condition_add(work, sql, condition, sql_containing(sql->arena, text),
                  list_of_one(sql->arena, text));
    return true;
}

static const Filter FILTERS[] = {
    {"q", by_part_or_mobile,
     "LOWER(CONCAT_WS('\\n', u.id, u.name, u.title)) LIKE LOWER(?) OR u.mobile IN &"},
    {"ids", by_ids, "u.id IN &"},
    {"group", by_text,
     "u.id IN (SELECT user_id FROM id_membership WHERE tenant = @ AND group_id = ?)"},
    {"department", by_text,
     "u.id IN (SELECT id FROM (SELECT id FROM id_user WHERE tenant = @ AND department = ? UNION"
     " SELECT user_id FROM id_affiliation WHERE tenant = @ AND department = ?) AS members)"},
    {"hasLeft", by_bool, "u.has_left = ?"},
    {"serviceAccount", by_bool, "u.is_service_account = ?"},
    {"hasSubstitute", by_bool, "(u.substitute IS NOT NULL) = ?"},
    {0},
};

void user_add_select(Sql *sql, const char *tenant) {
    sql_statement(sql, "SELECT ");
    for (const Member *column = COLUMNS; column->name; column++) {
        sql_add_text(sql, (SqlText){column->sql});
        sql_add(sql, column[1].name ? " AS %s, " : " AS %s", column->name);
    }
    sql_add(sql, " FROM id_user u WHERE u.tenant = %s", tenant);
}

List row_ids(Arena *arena, const Row *row, const char *column) {
    const char *ids = row_text(row, column);
    return ids ? strings_split(arena, ids, ",") : (List){0};
}

User *user_from_row(Arena *arena, const Row *row) {
    if (!row) {
        return NULL;
    }
    User *user = ARENA_NEW(arena, User);
    *user = (User){
        .person = {.id = row_text(row, "id"),
                   .name = row_text(row, "name"),
                   .manager = row_text(row, "manager"),
                   .department = row_text(row, "department"),
                   .has_left = row_bool(row, "has_left"),
                   .substitute = row_text(row, "substitute"),
                   .away_from_ms = row_integer(row, "away_from_ms"),
                   .away_until_ms = row_integer(row, "away_until_ms"),
                   .other_departments = row_ids(arena, row, "other_departments"),
                   .files_for = row_ids(arena, row, "files_for"),
                   .groups = row_ids(arena, row, "groups")},
        .mobile = row_text(row, "mobile"),
        .title = row_text(row, "title"),
        .email = row_text(row, "email"),
        .language = row_text(row, "language"),
        .password_hash = row_text(row, "password_hash"),
        .roles = (unsigned)row_integer(row, "roles"),
        .is_service_account = row_bool(row, "is_service_account"),
        .created_at_ms = row_integer(row, "created_at_ms"),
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
    json_put_strings(arena, json, "otherDepartments", person->other_departments);
    json_put_string(arena, json, "mobile", user->mobile);
    json_put_string(arena, json, "title", user->title);
    json_put_strings(arena, json, "filesFor", person->files_for);
    json_put_bool(arena, json, "hasLeft", person->has_left);
    json_put_string(arena, json, "substitute", person->substitute);
    json_put_time(arena, json, "awayFrom", person->away_from_ms);
    json_put_time(arena, json, "awayUntil", person->away_until_ms);
    json_put_bool(arena, json, "serviceAccount", user->is_service_account);
    json_put_bool(arena, json, "hasPassword", user->password_hash);
    json_put_time(arena, json, "createdAt", user->created_at_ms);
    return json;
}

static bool show_users(Work *work, const Json *given G_GNUC_UNUSED, List rows, Json *items,
                       Error *error G_GNUC_UNUSED) {
    items->child = NULL; /* they are empty, since no column is shown as it is */
    LIST_EACH (const Row, row, rows) {
        json_append(work->arena, items, user_to_json(work->arena, user_from_row(work->arena, row)));
    }
    return true;
}

const Listing USER_LIST = {
    "id_user u",           "u.tenant = @",      COLUMNS, FILTERS, .key = "u.id",
    .order = ALPHABETICAL, .finish = show_users};

/* Whether no other user `n`, in department `e`, has both the name of `u` and this in common. */
#define NO_NAMESAKE(condition)                                                                     \
    " NOT EXISTS (SELECT 1 FROM id_user n FORCE INDEX (by_name) LEFT JOIN id_department e"         \
    " ON e.tenant = n.tenant AND e.id = n.department"                                              \
    " WHERE n.tenant = u.tenant AND n.name = u.name AND n.id <> u.id AND " condition ") "

/* Whoever is asked for by id is shown, since old records name leavers and services too. */
Json *people_list(Work *work, const Json *given, Error *error) {
    static const Member MEMBERS[] = {
        {"id", AS_TEXT, "u.id"},
        {"name", AS_TEXT, "u.name"},
        {"department", AS_TEXT, "u.department"},
        {"departmentName", AS_TEXT, "d.name"},
        {"title", AS_TEXT, "u.title"},
        {"mobileEnding", AS_TEXT, "RIGHT(u.mobile, 4)"},
        {"distinction", AS_TEXT,
         "CASE WHEN" NO_NAMESAKE(
             "TRUE") "THEN NULL"
                     " WHEN d.name IS NOT NULL AND" NO_NAMESAKE(
                         "e.name = d.name") "THEN d.name"
                                            " WHEN u.title IS NOT NULL AND" NO_NAMESAKE(
                                                "n.title = u.title") "THEN u.title"
                                                                     " WHEN u.mobile IS NOT NULL AND" NO_NAMESAKE(
                                                                         "RIGHT(n.mobile, 4) = RIGHT(u.mobile, 4)") "THEN CONCAT('…', RIGHT(u.mobile, 4)) ELSE u.id END"},
        {"hasLeft", AS_BOOL, "u.has_left"},
        {0},
    };
    const Listing people = {
        "id_user u LEFT JOIN id_department d ON d.tenant = u.tenant AND d.id = u.department",
        json_get(given, "ids") ? "u.tenant = @"
        : json_get_bool(given, "withLeavers")
            ? "u.tenant = @ AND NOT u.is_service_account"
            : "u.tenant = @ AND NOT u.has_left AND NOT u.is_service_account",
        MEMBERS,
        FILTERS,
        .key = "u.id",
        .order = ALPHABETICAL};
    return listing_page(work, &people, given, error);
}

static void add_user_row(Sql *row, const char *tenant, const User *user) {
    const Person *person = &user->person;
    sql_add(row,
            "(%s, %s, %s, %s, %s, %s, %u, %d, %s, %s, %d, %s, NULLIF(%ld, 0), NULLIF(%ld, 0), %ld,"
            " %s, %s, NULLIF(%s, ''))",
            tenant, person->id, person->name, user->email, user->language, user->password_hash,
            user->roles, user->is_service_account, person->manager, person->department,
            person->has_left, person->substitute, person->away_from_ms, person->away_until_ms,
            user->created_at_ms, user->mobile, user->title,
            strings_join(row->arena, person->files_for, ","));
}

void users_add_writes(Sql *sql, const char *tenant, List users) {
    Arena *arena = sql->arena;
    SqlRows rows = {.head = "REPLACE INTO id_user (tenant, id, name, email, language,"
                            " password_hash, roles, is_service_account, manager, department,"
                            " has_left, substitute, away_from_ms, away_until_ms, created_at_ms,"
                            " mobile, title, files_for) VALUES"};
    SqlRows groups = {.head = "INSERT IGNORE INTO id_group (tenant, id, name) VALUES"};
    SqlRows memberships = {.head = "INSERT INTO id_membership (tenant, user_id, group_id) VALUES"};
    SqlRows affiliations = {.head =
                                "INSERT INTO id_affiliation (tenant, user_id, department) VALUES"};
    List ids = {0};
    LIST_EACH (const User, user, users) {
        list_append(arena, &ids, user->person.id);
        add_user_row(sql_row(arena, &rows), tenant, user);
        LIST_EACH (const char, group, user->person.groups) {
            sql_add(sql_row(arena, &groups), "(%s, %s, %s)", tenant, group, group);
            sql_add(sql_row(arena, &memberships), "(%s, %s, %s)", tenant, user->person.id, group);
        }
        LIST_EACH (const char, department, user->person.other_departments) {
            sql_add(sql_row(arena, &affiliations), "(%s, %s, %s)", tenant, user->person.id,
                    department);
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
    sql_statement(sql, "DELETE FROM id_affiliation WHERE tenant = %s AND user_id IN ", tenant);
    sql_add_strings(sql, ids);
    sql_append_rows(sql, &affiliations);
    sql_statement(
        sql,
        "DELETE l FROM id_link l JOIN id_user u ON u.tenant = l.tenant AND u.id = l.user_id"
        " WHERE u.tenant = %s AND (u.has_left OR NOT " LINK_FITS_SQL ") AND u.id IN ",
        tenant);
    sql_add_strings(sql, ids);
    sql_append_rows(sql, &groups);
    sql_append_rows(sql, &memberships);
}
