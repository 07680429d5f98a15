/* A tenant's directory is a base, which is loaded whole, and over it what id_change names. */
#include "backend/people/directory/posts.h"
#include "backend/people/directory/snapshot.h"
#include "backend/people/directory/user.h"
#include "backend/platform/server/cache.h"
#include "engine/base/memory.h"

enum {
    /* Of all the tenants that are cached. The one in use stays, however large it is. */
    PEOPLE_MAX = 50000,
    WEIGHT_OF_A_TENANT = 100,
};

extern const ServerService directory_service;

typedef struct Directories {
    Cache *bases;
    Cache *current;
} Directories;

typedef struct Search {
    Database *database;
    const char *tenant;
    Cache *bases;
} Search;

static const char *copy_text(Arena *arena, const Row *row, const char *column) {
    return arena_copy_string(arena, row_text(row, column));
}

static Department *read_department(Arena *arena, const Row *row) {
    Department *department = ARENA_NEW(arena, Department);
    *department = (Department){.id = copy_text(arena, row, "id"),
                               .name = copy_text(arena, row, "name"),
                               .parent = copy_text(arena, row, "parent"),
                               .head = copy_text(arena, row, "head"),
                               .posts = posts_from_row(arena, row)};
    return department;
}

static void add_department(Arena *arena, Snapshot *snapshot, const Row *row) {
    Department *department = read_department(arena, row);
    g_hash_table_insert(snapshot->departments, (char *)department->id, department);
}

static Person *read_person(Arena *arena, const Row *row) {
    Person *person = ARENA_NEW(arena, Person);
    *person = (Person){.id = copy_text(arena, row, "id"),
                       .name = copy_text(arena, row, "name"),
                       .manager = copy_text(arena, row, "manager"),
                       .department = copy_text(arena, row, "department"),
                       .has_left = row_bool(row, "has_left"),
                       .substitute = copy_text(arena, row, "substitute"),
                       .away_from_ms = row_integer(row, "away_from_ms"),
                       .away_until_ms = row_integer(row, "away_until_ms"),
                       .other_departments = row_ids(arena, row, "other_departments"),
                       .files_for = row_ids(arena, row, "files_for")};
    return person;
}

static void add_member(Arena *arena, Snapshot *snapshot, const char *id, const Person *person) {
    Department *department = id ? g_hash_table_lookup(snapshot->departments, id) : NULL;
    if (department) {
        list_append(arena, &department->members, person->id);
    }
}

static void add_person(Arena *arena, Snapshot *snapshot, const Row *row) {
    Person *person = read_person(arena, row);
    g_hash_table_insert(snapshot->people, (char *)person->id, person);
    add_member(arena, snapshot, person->department, person);
    LIST_EACH (const char, department, person->other_departments) {
        add_member(arena, snapshot, department, person);
    }
}

static void add_group(Arena *arena, Snapshot *snapshot, const Row *row) {
    g_hash_table_insert(snapshot->groups, (char *)copy_text(arena, row, "id"),
                        ARENA_NEW(arena, List));
}

static void add_membership(Arena *arena, Snapshot *snapshot, const Row *row) {
    Person *person = g_hash_table_lookup(snapshot->people, row_text(row, "user_id"));
    void *group = NULL;
    void *members = NULL;
    if (!person || !g_hash_table_lookup_extended(snapshot->groups, row_text(row, "group_id"),
                                                 &group, &members)) {
        return;
    }
    list_append(arena, members, person->id);
    list_append(arena, &person->groups, group);
}

/* One view of all the tables, so that no change is seen by halves. */
static const Result *read_tables(const Search *search, Arena *arena, Error *error) {
    Sql *sql = sql_of(arena, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    sql_statement(sql, "START TRANSACTION READ ONLY");
    size_t first = sql_statement(
        sql, "SELECT id, name, parent, head, posts FROM id_department WHERE tenant = %s",
        search->tenant);
    sql_statement(sql,
                  "SELECT id, name, manager, department, has_left, substitute, away_from_ms,"
                  " away_until_ms, files_for, " OTHER_DEPARTMENTS_SQL " AS other_departments"
                  " FROM id_user u WHERE tenant = %s ORDER BY id",
                  search->tenant);
    sql_statement(sql, "SELECT id FROM id_group WHERE tenant = %s", search->tenant);
    sql_statement(sql,
                  "SELECT user_id, group_id FROM id_membership WHERE tenant = %s ORDER BY 1, 2",
                  search->tenant);
    sql_statement(sql, "COMMIT");
    const Result *results = database_run(search->database, sql, error);
    return results ? results + first : NULL;
}

static bool load_base(const void *context, Cached *cached, Error *error) {
    static void (*const ADDERS[])(Arena *, Snapshot *, const Row *) = {add_department, add_person,
                                                                       add_group, add_membership};
    const Search *search = context;
    Arena *arena = cached->arena;
    Snapshot *snapshot = snapshot_new(arena, NULL);
    Arena *scratch = arena_new();
    const Result *tables = read_tables(search, scratch, error);
    for (size_t i = 0; tables && i < G_N_ELEMENTS(ADDERS); i++) {
        LIST_EACH (const Row, row, tables[i].rows) {
            ADDERS[i](arena, snapshot, row);
        }
    }
    cached->value = tables ? snapshot : NULL;
    arena_free(scratch);
    cached->weight = WEIGHT_OF_A_TENANT + g_hash_table_size(snapshot->people);
    return cached->value;
}

/* The base is known by the revision of the last change that emptied id_change. */
static const Result *read_changes(const Search *search, Arena *arena, Error *error) {
    Sql *sql = sql_of(arena, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    sql_statement(sql, "START TRANSACTION READ ONLY");
    size_t first = sql_statement(
        sql, "SELECT MAX(revision) AS revision FROM ge_revision WHERE tenant = %s AND subject = %s",
        search->tenant, SUBJECT_DIRECTORY);
    sql_statement(
        sql,
        "SELECT u.id, name, manager, department, has_left, substitute, away_from_ms,"
        " away_until_ms, files_for, " OTHER_DEPARTMENTS_SQL " AS other_departments,"
        " (SELECT GROUP_CONCAT(group_id ORDER BY group_id)"
        " FROM id_membership m FORCE INDEX (PRIMARY) WHERE m.tenant = u.tenant AND m.user_id = u.id)"
        " AS group_ids FROM id_change c STRAIGHT_JOIN id_user u FORCE INDEX (PRIMARY)"
        " ON u.tenant = c.tenant AND u.id = c.id WHERE c.tenant = %s AND c.kind = 'user'",
        search->tenant);
    sql_statement(
        sql,
        "SELECT c.id, c.kind, g.id IS NULL AND d.id IS NULL AS is_gone, d.name, d.parent, d.head,"
        " d.posts FROM id_change c"
        " LEFT JOIN id_group g ON c.kind = 'group' AND g.tenant = c.tenant AND g.id = c.id"
        " LEFT JOIN id_department d ON c.kind = 'department' AND d.tenant = c.tenant"
        " AND d.id = c.id WHERE c.tenant = %s AND c.kind <> 'user'",
        search->tenant);
    sql_statement(sql, "COMMIT");
    const Result *results = database_run(search->database, sql, error);
    return results ? results + first : NULL;
}

static bool is_group(const Row *unit) {
    return string_equals(row_text(unit, "kind"), "group");
}

/* `units` are groups and departments. One that is gone is hidden once its people have left it. */
static void apply_changes(Arena *arena, Snapshot *snapshot, List people, List units) {
    LIST_EACH (const Row, unit, units) {
        if (is_group(unit)) {
            snapshot_add_group(arena, snapshot, row_text(unit, "id"));
        } else {
            snapshot_replace_department(arena, snapshot, read_department(arena, unit));
        }
    }
    LIST_EACH (const Row, row, people) {
        Person *person = read_person(arena, row);
        person->groups = row_ids(arena, row, "group_ids");
        snapshot_replace_person(arena, snapshot, person);
    }
    LIST_EACH (const Row, unit, units) {
        if (row_bool(unit, "is_gone")) {
            g_hash_table_insert(is_group(unit) ? snapshot->groups : snapshot->departments,
                                (char *)row_text(unit, "id"), NULL);
        }
    }
}

static bool load_current(const void *context, Cached *cached, Error *error) {
    const Search *search = context;
    Arena *arena = cached->arena;
    bool was_exempt = memory_claim_exempt(true); /* the smallest command needs it too */
    const Result *changes = read_changes(search, arena, error);
    const char *key =
        changes ? arena_printf(arena, "%ld %s", row_integer(result_row(changes), "revision"),
                               search->tenant)
                : NULL;
    const Snapshot *base =
        key ? cache_get(search->bases, arena, key, load_base, search, error) : NULL;
    memory_claim_exempt(was_exempt);
    if (!base) {
        return false;
    }
    Snapshot *snapshot = snapshot_new(arena, base);
    apply_changes(arena, snapshot, changes[1].rows, changes[2].rows);
    cached->value = snapshot;
    cached->tenant = arena_copy_string(arena, search->tenant);
    cached->subjects[0] = SUBJECT_PEOPLE;
    cached->weight = WEIGHT_OF_A_TENANT + g_hash_table_size(base->people);
    return true;
}

bool directory_open(Server *server, Arena *arena, const char *tenant, Directory *directory,
                    Error *error) {
    const Directories *directories = server_state(server, &directory_service);
    const Search search = {server->cache_database, tenant, directories->bases};
    const Snapshot *snapshot =
        cache_get(directories->current, arena, tenant, load_current, &search, error);
    *directory = snapshot_directory(snapshot);
    return snapshot;
}

const char *directory_name(const Directory *directory, const char *id) {
    const Person *person = directory->person(directory->context, id);
    return person ? person->name : id;
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    Directories *directories = *state = ARENA_NEW(server->arena, Directories);
    *directories = (Directories){cache_new(server->revisions, PEOPLE_MAX),
                                 cache_new(server->revisions, PEOPLE_MAX)};
    return true;
}

static void stop(void *state) {
    const Directories *directories = state;
    cache_free(directories->current);
    cache_free(directories->bases);
}

const ServerService directory_service = {.start = start, .stop = stop};
