#include "backend/store/repository/registry.h"

#include "backend/people/directory/posts.h"

enum {
    NAMES_AT_ONCE = 1000
};

#define NEVER_LEAVING " AS id, FALSE AS has_left, FALSE AS has_stand_in FROM "

static const SqlText SELECTS[] = {
    [NAME_USER] = {"n.id, n.has_left, NOT (COALESCE(s.has_left, TRUE)"
                   " AND COALESCE(m.has_left, TRUE)) AS has_stand_in FROM id_user n"
                   " LEFT JOIN id_user s ON s.tenant = n.tenant AND s.id = n.substitute"
                   " LEFT JOIN id_user m ON m.tenant = n.tenant AND m.id = n.manager"
                   " WHERE n.id IN "},
    [NAME_GROUP] = {"n.id" NEVER_LEAVING "id_group n WHERE n.id IN "},
    [NAME_DEPARTMENT] = {"n.id" NEVER_LEAVING "id_department n WHERE n.id IN "},
    [NAME_POST] = {"n.id" NEVER_LEAVING POST_NAMES_SQL " WHERE n.id IN "},
    [NAME_LEDGER] = {"n.id" NEVER_LEAVING "ge_ledger n WHERE n.id IN "},
    [NAME_LIST] = {"n.id" NEVER_LEAVING "ge_list n WHERE n.id IN "},
    [NAME_COLUMN] =
        {"n.id" NEVER_LEAVING "(SELECT l.tenant, CONCAT(l.id, '.', c.id) AS id FROM ge_list l,"
         " JSON_TABLE(l.list_columns, '$[*]' COLUMNS (id VARCHAR(255) CHARACTER SET utf8mb4"
         " COLLATE utf8mb4_nopad_bin PATH '$.id')) c) n WHERE n.id IN "},
    [NAME_PROCESS] = {"n.process_key" NEVER_LEAVING "re_process n WHERE n.process_key IN "},
    [NAME_ENDPOINT] = {"n.name" NEVER_LEAVING "re_endpoint n WHERE n.name IN "},
};

static bool look_up_some(Work *work, NameKind kind, void **names, size_t count, Error *error) {
    GHashTable *by_id = arena_string_map(work->arena);
    List ids = {0};
    for (size_t i = 0; i < count; i++) {
        Name *name = names[i];
        g_hash_table_insert(by_id, (char *)name->id, name);
        list_append(work->arena, &ids, name->id);
    }
    Sql *sql = sql_of(work->arena, "SELECT ");
    sql_add_text(sql, SELECTS[kind]);
    sql_add_strings(sql, ids);
    sql_add(sql, " AND n.tenant = %s", work->caller.tenant);
    const Result *result = work_read(work, sql, error);
    LIST_EACH (const Row, row, result ? result->rows : (List){0}) {
        Name *name = g_hash_table_lookup(by_id, row_text(row, "id"));
        NameStatus if_left = row_bool(row, "has_stand_in") ? NAME_LEFT_WITH_STAND_IN : NAME_LEFT;
        if (name) {
            name->status = row_bool(row, "has_left") ? if_left : NAME_KNOWN;
        }
    }
    return result;
}

static bool look_up(void *work, NameKind kind, List names, Error *error) {
    for (size_t start = 0; start < names.count; start += NAMES_AT_ONCE) {
        if (!look_up_some(work, kind, names.items + start, MIN(NAMES_AT_ONCE, names.count - start),
                          error)) {
            return false;
        }
    }
    return true;
}

Registry registry_open(Work *work) {
    return (Registry){look_up, work};
}
