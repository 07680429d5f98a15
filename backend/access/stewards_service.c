/* Keeps each tenant's owners and readers in memory, and applies what publishing means for them. */
#include "backend/access/permission.h"
#include "backend/access/stewards.h"
#include "backend/people/directory/directory.h"
#include "backend/platform/server/cache.h"
#include "engine/definition/form/record.h"
#include "engine/sight/derivation.h"

static const ErrorType NOT_AN_EDITOR = {
    "not_an_editor",
    ERROR_FORBIDDEN,
    {"Only its editors and admins may publish “{name}”.",
     "只有“{name}”的编辑者和管理员可以发布它。"},
    {"Ask an admin to make you an editor.", "请联系管理员将您设为该流程的编辑者。"}};

enum {
    TENANTS_CACHED_MAX = 1000
};

extern const ServerService stewards_service;

/* The owners, or the readers, of one process. */
typedef struct Circle {
    List users;
    List groups;
    bool has_own_department;
    Stewardship stewardship;
} Circle;

typedef struct Stewards {
    List circles;
    GHashTable *children; /* a List of departments, by their parent's id */
} Stewards;

typedef struct Wanted {
    Server *server;
    const char *tenant;
} Wanted;

static List with_those_below(Arena *arena, const Stewards *stewards, List tops) {
    List all = list_copy(arena, tops);
    for (size_t i = 0; i < all.count; i++) {
        const List *children = g_hash_table_lookup(stewards->children, all.items[i]);
        list_append_all(arena, &all, children ? *children : (List){0});
    }
    return all;
}

static Circle *circle_of(Arena *arena, const Json *named) {
    Circle *circle = ARENA_NEW(arena, Circle);
    *circle = (Circle){.users = json_strings(arena, json_get(named, "users")),
                       .groups = json_strings(arena, json_get(named, "groups")),
                       .has_own_department = json_get_bool(named, "ownDepartment")};
    return circle;
}

static bool circle_includes(const Circle *circle, const Caller *caller) {
    LIST_EACH (const char, group, circle->groups) {
        if (strings_contain(caller->groups, group)) {
            return true;
        }
    }
    return strings_contain(circle->users, caller->user);
}

static void add_circle(Arena *arena, Stewards *stewards, const Row *row, Standing standing) {
    const Json *named = json_get(row_json(arena, row, "stewards"),
                                 standing == STANDING_OWNER ? "owners" : "readers");
    Circle *circle = circle_of(arena, named);
    List departments = json_strings(arena, json_get(named, "departments"));
    circle->stewardship = (Stewardship){
        row_text(row, "process_key"), standing, departments.count || circle->has_own_department,
        with_those_below(arena, stewards, departments),
        standing == STANDING_OWNER ? (List){0} : row_strings(arena, row, "hidden_from_readers")};
    list_append(arena, &stewards->circles, circle);
}

static bool load(const void *context, Cached *cached, Error *error) {
    const Wanted *wanted = context;
    Arena *arena = cached->arena;
    Sql *sql = sql_of(arena,
                      "SELECT process_key, stewards, hidden_from_readers FROM re_access"
                      " WHERE tenant = %s AND stewards IS NOT NULL",
                      wanted->tenant);
    size_t tree = sql_statement(
        sql,
        "SELECT id, parent FROM id_department WHERE tenant = %s AND parent IS NOT NULL"
        " AND EXISTS (SELECT 1 FROM re_access WHERE tenant = %s AND stewards IS NOT NULL)",
        wanted->tenant, wanted->tenant);
    const Result *results = database_run(wanted->server->cache_database, sql, error);
    if (!results) {
        return false;
    }
    Stewards *stewards = ARENA_NEW(arena, Stewards);
    stewards->children = arena_string_map(arena);
    LIST_EACH (const Row, row, results[tree].rows) {
        List *children = g_hash_table_lookup(stewards->children, row_text(row, "parent"));
        children = children ? children : ARENA_NEW(arena, List);
        list_append(arena, children, row_text(row, "id"));
        g_hash_table_insert(stewards->children, (char *)row_text(row, "parent"), children);
    }
    LIST_EACH (const Row, row, results->rows) {
        add_circle(arena, stewards, row, STANDING_OWNER);
        add_circle(arena, stewards, row, STANDING_READER);
    }
    cached->value = stewards;
    cached->tenant = arena_copy_string(arena, wanted->tenant);
    cached->subjects[0] = SUBJECT_ACCESS;
    cached->subjects[1] = results->rows.count ? SUBJECT_PEOPLE : NULL;
    return true;
}

static bool add_own_department(Server *server, Arena *arena, const Stewards *stewards,
                               const Caller *caller, Stewardship *held, Error *error) {
    Directory directory;
    if (!directory_open(server, arena, caller->tenant, &directory, error)) {
        return false;
    }
    const Person *person = directory.person(directory.context, caller->user);
    if (person && person->department) {
        List own = with_those_below(arena, stewards, person_departments(arena, person));
        list_append_all(arena, &own, held->departments);
        held->departments = own;
    }
    return true;
}

bool access_find_stewardships(Server *server, Arena *arena, Caller *caller, Error *error) {
    const Stewards *stewards =
        cache_get(server_state(server, &stewards_service), arena, caller->tenant, load,
                  &(Wanted){server, caller->tenant}, error);
    LIST_EACH (const Circle, circle, stewards ? stewards->circles : (List){0}) {
        if (!circle_includes(circle, caller)) {
            continue;
        }
        Stewardship *held = ARENA_NEW(arena, Stewardship);
        *held = circle->stewardship;
        list_append(arena, &caller->stewardships, held);
        if (circle->has_own_department &&
            !add_own_department(server, arena, stewards, caller, held, error)) {
            return false;
        }
    }
    return stewards;
}

static const Result *read_access(Work *work, const char *key, Error *error) {
    return work_read(
        work,
        sql_of(work->arena,
               "SELECT stewards, hidden_from_readers, (SELECT name FROM re_definition d"
               " WHERE d.tenant = a.tenant AND d.process_key = a.process_key"
               " ORDER BY version DESC LIMIT 1) AS name FROM re_access a"
               " WHERE tenant = %s AND process_key = %s",
               work->caller.tenant, key),
        error);
}

static bool check_editor(const Work *work, const char *key, const Row *row, Error *error) {
    const Caller *caller = &work->caller;
    const Circle *editors = circle_of(
        work->arena, row ? json_get(row_json(work->arena, row, "stewards"), "editors") : NULL);
    if ((!editors->users.count && !editors->groups.count) || !caller->user ||
        access_allows(caller, MAY_MANAGE_ACCESS) || circle_includes(editors, caller)) {
        return true;
    }
    const char *name = row_text(row, "name");
    return error_raise(error, &NOT_AN_EDITOR, PARAMS("key", key, "name", name ? name : key));
}

/* The newest version that has a field says whether readers see it, in all the process's requests.
 * So hiding reaches back, and to drop a field from the form does not reveal it in older requests.
 */
static List hidden_from_now_on(Arena *arena, const Process *process, List before) {
    List hidden = list_copy(arena, process->hidden_from_readers);
    List derivations = hidden.count ? process_derivations(arena, process) : hidden;
    for (bool has_grown = hidden.count; has_grown;) {
        has_grown = derivations_follow(arena, derivations, &hidden, &hidden);
    }
    LIST_EACH (const char, name, before) {
        if (!record_find(process->record, name) && !string_equals(name, TITLE_NAME)) {
            strings_add_once(arena, &hidden, name);
        }
    }
    return hidden;
}

static bool published(Work *work, const Definition *definition, Error *error) {
    Arena *arena = work->arena;
    const Process *process = definition->process;
    const Result *found = read_access(work, process->key, error);
    const Row *row = found ? result_row(found) : NULL;
    if (!found || !check_editor(work, process->key, row, error)) {
        return false;
    }
    List before = row ? row_strings(arena, row, "hidden_from_readers") : (List){0};
    if (!before.count && !process->hidden_from_readers.count) {
        return true;
    }
    const Json *hidden = json_new_strings(arena, hidden_from_now_on(arena, process, before));
    work_announce(work, SUBJECT_ACCESS);
    return work_write(work,
                      sql_of(arena,
                             "INSERT INTO re_access (tenant, process_key, hidden_from_readers)"
                             " VALUES (%s, %s, %s) ON DUPLICATE KEY UPDATE"
                             " hidden_from_readers = VALUES(hidden_from_readers)",
                             work->caller.tenant, process->key, json_print(arena, hidden)),
                      error);
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    *state = cache_new(server->revisions, TENANTS_CACHED_MAX);
    return true;
}

const ServerService stewards_service = {.start = start, .stop = cache_free, .published = published};
