/* Writes what a roster has worked out, and reports it. */
#include "backend/people/directory/posts.h"
#include "backend/people/directory/users.h"
#include "backend/people/roster/roster.h"
#include "backend/platform/server/audit_log.h"

enum {
    ENTRIES_AT_ONCE = 500,
    CHANGES_SHOWN_MAX = 1000,
};

typedef struct Totals {
    int64_t created;
    int64_t changed;
    int64_t unchanged;
    Json *changes;
} Totals;

typedef struct Batch {
    Arena *arena;
    List users;
    SqlRows departments;
    List records;
} Batch;

static Json *describe_department(Arena *arena, const Department *department) {
    if (!department) {
        return NULL;
    }
    Json *described = params_to_json(arena, PARAMS("name", department->name, "parent",
                                                   department->parent, "head", department->head));
    json_put_copy(arena, described, "posts", department->posts);
    return described;
}

static void count(Roster *roster, Totals *totals, const Entry *entry, const char *action,
                  const char *name, const Json *changes) {
    *(!changes ? &totals->unchanged : entry->before ? &totals->changed : &totals->created) += 1;
    if (changes && totals->created + totals->changed <= CHANGES_SHOWN_MAX) {
        Arena *arena = roster->arena;
        Json *item = params_to_json(arena, PARAMS("action", action, "id", entry->id, "name", name));
        json_put_integer(arena, item, "row", entry->row);
        json_put_copy(arena, item, "details", changes);
        json_append(arena, totals->changes, item);
    }
}

static void add_user(Roster *roster, Batch *batch, Totals *totals, const Entry *entry) {
    const User *user = entry->after;
    const char *action = entry->before ? "user.changed" : "user.created";
    const Json *changes = user_changes(batch->arena, entry->before, user);
    count(roster, totals, entry, action, user->person.name, changes);
    if (changes) {
        list_append(batch->arena, &batch->users, user);
        audit_log_gather(batch->arena, &batch->records, action, entry->id, changes);
    }
}

static void add_department(Roster *roster, Batch *batch, Totals *totals, const Entry *entry) {
    Arena *arena = batch->arena;
    const Caller *caller = &roster->work->caller;
    const Department *department = entry->after;
    const char *action = entry->before ? "department.changed" : "department.created";
    const Json *changes = changes_between(arena, describe_department(arena, entry->before),
                                          describe_department(arena, department));
    count(roster, totals, entry, action, department->name, changes);
    if (changes) {
        batch->departments.head =
            "REPLACE INTO id_department (tenant, id, name, parent, head, posts) VALUES";
        sql_add(sql_row(arena, &batch->departments), "(%s, %s, %s, %s, %s, %s)", caller->tenant,
                entry->id, department->name, department->parent, department->head,
                posts_stored(arena, department->posts));
        audit_log_gather(arena, &batch->records, action, entry->id, changes);
    }
}

static bool write_batch(Work *work, const Batch *batch, Error *error) {
    Sql *sql = sql_new(batch->arena);
    if (batch->users.count) {
        users_add_writes(sql, work->caller.tenant, batch->users);
    }
    sql_append_rows(sql, &batch->departments);
    return work_write(work, sql, error) && audit_log_write(work, batch->records, error);
}

static bool go_through(Roster *roster, List entries,
                       void (*add)(Roster *, Batch *, Totals *, const Entry *), Totals *totals,
                       Error *error) {
    bool is_well = true;
    for (size_t start = 0; is_well && start < entries.count; start += ENTRIES_AT_ONCE) {
        Batch batch = {.arena = arena_new()};
        for (size_t i = start; i < MIN(entries.count, start + ENTRIES_AT_ONCE); i++) {
            add(roster, &batch, totals, entries.items[i]);
        }
        is_well = roster->import.is_dry_run || write_batch(roster->work, &batch, error);
        arena_free(batch.arena);
    }
    return is_well;
}

static Json *finish(Roster *roster, Error *error) {
    Arena *arena = roster->arena;
    Totals totals = {.changes = json_new_array(arena)};
    if (!roster->import.problem_count &&
        (!go_through(roster, roster->departments.changed, add_department, &totals, error) ||
         !go_through(roster, roster->people.changed, add_user, &totals, error))) {
        return NULL;
    }
    Json *report = import_report(&roster->import);
    json_put_integer(arena, report, "created", totals.created);
    json_put_integer(arena, report, "changed", totals.changed);
    json_put_integer(arena, report, "unchanged", totals.unchanged);
    json_put(arena, report, "changes", totals.changes);
    return report;
}

static bool run(Work *work, const RosterKind *kind, Bytes file, const Json *options,
                const Json **report, Error *error) {
    Roster roster = {work, work->arena,
                     .creates_departments = json_get_bool(options, "createDepartments")};
    if (!import_open(&roster.import, work, file, options, &kind->layout, error) ||
        !roster_load(&roster, error)) {
        return false;
    }
    kind->apply(&roster);
    *report = finish(&roster, error);
    return *report && import_conclude(&roster.import, error);
}

bool people_import(Work *work, Bytes file, const Json *options, const Json **report, Error *error) {
    return run(work, &PEOPLE_ROSTER, file, options, report, error);
}

bool departments_import(Work *work, Bytes file, const Json *options, const Json **report,
                        Error *error) {
    return run(work, &DEPARTMENT_ROSTER, file, options, report, error);
}
