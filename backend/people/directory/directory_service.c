#include "backend/people/directory/directory.h"
#include "backend/platform/server/cache.h"
#include "engine/base/memory.h"

enum {
    /* Of all the tenants that are cached. The one in use stays, however large it is. */
    PEOPLE_MAX = 50000,
    WEIGHT_OF_A_TENANT = 100,
};

extern const ServerService directory_service;

typedef struct Snapshot {
    GHashTable *people;
    GHashTable *groups; /* to a List of user ids */
    GHashTable *departments;
} Snapshot;

typedef struct Search {
    Database *database;
    const char *tenant;
} Search;

static const Person *find_person(void *snapshot, const char *id) {
    return id ? g_hash_table_lookup(((Snapshot *)snapshot)->people, id) : NULL;
}

static List find_members(void *snapshot, const char *group) {
    const List *members = group ? g_hash_table_lookup(((Snapshot *)snapshot)->groups, group) : NULL;
    /* With no room to spare, a caller who appends gets a copy and leaves the snapshot alone. */
    return members ? (List){members->items, members->count, members->count} : (List){0};
}

static bool has_group(void *snapshot, const char *group) {
    return g_hash_table_contains(((Snapshot *)snapshot)->groups, group);
}

static const Department *find_department(void *snapshot, const char *id) {
    return id ? g_hash_table_lookup(((Snapshot *)snapshot)->departments, id) : NULL;
}

static const char *copy_text(Arena *arena, const Row *row, const char *column) {
    return arena_copy_string(arena, row_text(row, column));
}

static void add_department(Arena *arena, Snapshot *snapshot, const Row *row) {
    Department *department = ARENA_NEW(arena, Department);
    *department = (Department){.id = copy_text(arena, row, "id"),
                               .name = copy_text(arena, row, "name"),
                               .parent = copy_text(arena, row, "parent"),
                               .head = copy_text(arena, row, "head")};
    g_hash_table_insert(snapshot->departments, (char *)department->id, department);
}

static void add_person(Arena *arena, Snapshot *snapshot, const Row *row) {
    Person *person = ARENA_NEW(arena, Person);
    *person = (Person){.id = copy_text(arena, row, "id"),
                       .name = copy_text(arena, row, "name"),
                       .manager = copy_text(arena, row, "manager"),
                       .department = copy_text(arena, row, "department"),
                       .has_left = row_bool(row, "has_left"),
                       .substitute = copy_text(arena, row, "substitute"),
                       .away_from_ms = row_integer(row, "away_from_ms"),
                       .away_until_ms = row_integer(row, "away_until_ms")};
    g_hash_table_insert(snapshot->people, (char *)person->id, person);
    Department *department = (Department *)find_department(snapshot, person->department);
    if (department) {
        list_append(arena, &department->members, person->id);
    }
}

static void add_group(Arena *arena, Snapshot *snapshot, const Row *row) {
    g_hash_table_insert(snapshot->groups, (char *)copy_text(arena, row, "id"),
                        ARENA_NEW(arena, List));
}

static void add_membership(Arena *arena, Snapshot *snapshot, const Row *row) {
    Person *person = (Person *)find_person(snapshot, row_text(row, "user_id"));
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
        sql, "SELECT id, name, parent, head FROM id_department WHERE tenant = %s", search->tenant);
    sql_statement(sql,
                  "SELECT id, name, manager, department, has_left, substitute, away_from_ms,"
                  " away_until_ms FROM id_user WHERE tenant = %s ORDER BY id",
                  search->tenant);
    sql_statement(sql, "SELECT id FROM id_group WHERE tenant = %s", search->tenant);
    sql_statement(sql,
                  "SELECT user_id, group_id FROM id_membership WHERE tenant = %s ORDER BY 1, 2",
                  search->tenant);
    sql_statement(sql, "COMMIT");
    const Result *results = database_run(search->database, sql, error);
    return results ? results + first : NULL;
}

static bool load(const void *context, Cached *cached, Error *error) {
    static void (*const ADDERS[])(Arena *, Snapshot *, const Row *) = {add_department, add_person,
                                                                       add_group, add_membership};
    const Search *search = context;
    Arena *arena = cached->arena;
    Snapshot *snapshot = ARENA_NEW(arena, Snapshot);
    *snapshot =
        (Snapshot){arena_string_map(arena), arena_string_map(arena), arena_string_map(arena)};
    Arena *scratch = arena_new();
    bool was_exempt = memory_claim_exempt(true); /* the smallest command needs it too */
    const Result *tables = read_tables(search, scratch, error);
    memory_claim_exempt(was_exempt);
    for (size_t i = 0; tables && i < G_N_ELEMENTS(ADDERS); i++) {
        LIST_EACH (const Row, row, tables[i].rows) {
            ADDERS[i](arena, snapshot, row);
        }
    }
    cached->value = tables ? snapshot : NULL;
    arena_free(scratch);
    cached->tenant = arena_copy_string(arena, search->tenant);
    cached->subjects[0] = SUBJECT_PEOPLE;
    cached->weight = WEIGHT_OF_A_TENANT + g_hash_table_size(snapshot->people);
    return cached->value;
}

bool directory_open(Server *server, Arena *arena, const char *tenant, Directory *directory,
                    Error *error) {
    const void *snapshot = cache_get(server_state(server, &directory_service), arena, tenant, load,
                                     &(Search){server->cache_database, tenant}, error);
    *directory = (Directory){.person = find_person,
                             .group_members = find_members,
                             .has_group = has_group,
                             .department = find_department,
                             .context = (void *)snapshot};
    return snapshot;
}

const char *directory_name(const Directory *directory, const char *id) {
    const Person *person = directory->person(directory->context, id);
    return person ? person->name : id;
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    *state = cache_new(server->revisions, PEOPLE_MAX);
    return true;
}

const ServerService directory_service = {.start = start, .stop = cache_free};
