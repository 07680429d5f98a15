/* Changes the matched people, a batch at a time, so that few of their rows are in memory at once.
 */
#include "backend/people/directory/privileged.h"
#include "backend/people/directory/users.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/clock.h"
#include "backend/providers/sync/pass.h"

enum {
    PEOPLE_AT_ONCE = 500
};

typedef struct Batch {
    Arena *arena;
    GHashTable *stored; /* User by id */
    List users;
    List ids;
    SqlRows links;
    List records;
} Batch;

static void put_if_told(Arena *arena, Json *fields, const char *name, const char *text) {
    if (!string_is_empty(text)) {
        json_put_string(arena, fields, name, text);
    }
}

static bool could_be_listed(const Pass *pass, const char *department) {
    const Side *side = &pass->departments;
    return !pass->census->provider->kind->knows_one_department &&
           g_hash_table_contains(side->linked, register_get(&side->entries, department));
}

static Json *fields_of(const Pass *pass, Arena *arena, const Entry *entry, const User *user) {
    const ListedPerson *person = entry->after;
    Json *fields = json_new_object(arena);
    put_if_told(arena, fields, "name", person->name);
    put_if_told(arena, fields, "email", person->email);
    put_if_told(arena, fields, "mobile", person->mobile);
    put_if_told(arena, fields, "title", person->title);
    json_put_string(arena, fields, "manager", entry->above);
    List departments = {0};
    LIST_EACH (const char, subject, person->departments) {
        const char *id = pass_id_of(&pass->departments, subject);
        if (id) {
            strings_add_once(arena, &departments, id);
        }
    }
    if (departments.count) {
        LIST_EACH (const char, id, user->person.other_departments) {
            if (!could_be_listed(pass, id)) {
                strings_add_once(arena, &departments, id);
            }
        }
        json_put_string(arena, fields, "department", list_first(departments));
        list_remove(&departments, list_first(departments));
        json_put_strings(arena, fields, "otherDepartments", departments);
    }
    return fields;
}

/* A value that Backflow does not take, such as a malformed address, is left out alone. */
static void apply_fields(Pass *pass, Arena *arena, User *user, const Json *fields) {
    User changed = *user;
    if (user_apply_fields(arena, &changed, fields, &(Error){.arena = arena})) {
        *user = changed;
        return;
    }
    JSON_EACH (field, fields) {
        Error problem = {.arena = arena};
        Json *alone = json_new_object(arena);
        json_put_copy(arena, alone, field->string, field);
        changed = *user;
        if (user_apply_fields(arena, &changed, alone, &problem)) {
            *user = changed;
        } else {
            report_problem(pass->report, user->person.name, &problem);
        }
    }
}

/* Returns whether they are now a leaver whom a later sync may bring back. */
static bool apply_standing(Pass *pass, Arena *arena, const Entry *entry, User *user) {
    const ListedPerson *person = entry->after;
    bool may_return =
        person->has_left && !(person->is_unlisted && pass->census->provider->kind->reuses_subjects);
    if (user->person.has_left) {
        user->person.has_left = person->has_left;
        pass->admin_count += !user->person.has_left && user_is_admin(user);
        return may_return && g_hash_table_contains(pass->left_by_sync, entry);
    }
    if (person->has_left && user_is_admin(user) && pass->admin_count == 1) {
        Error problem = {.arena = arena};
        error_raise(&problem, &LAST_ADMIN, NULL);
        report_problem(pass->report, user->person.name, &problem);
        return false;
    }
    pass->admin_count -= person->has_left && user_is_admin(user);
    user->person.has_left = person->has_left;
    return may_return;
}

/* The first notice by chat comes before the first visit, from which the pages learn the language.
 */
static const char *first_language(const Provider *provider) {
    return !provider->kind->notify ? NULL : provider_switch(provider, "english") ? "en" : "zh-CN";
}

static void add_person(Pass *pass, Batch *batch, const Entry *entry) {
    Arena *arena = batch->arena;
    const Provider *provider = pass->census->provider;
    const User *before = g_hash_table_lookup(batch->stored, entry->id);
    User *user = ARENA_NEW(arena, User);
    *user = before ? *before
                   : (User){.person = {.id = entry->id, .name = entry->id},
                            .created_at_ms = clock_now_ms()};
    apply_fields(pass, arena, user, fields_of(pass, arena, entry, user));
    bool is_by_sync = apply_standing(pass, arena, entry, user);
    bool is_new_link = g_hash_table_contains(pass->people.new_links, entry);
    if (is_new_link && !user->language) {
        user->language = first_language(provider);
    }
    const ListedPerson *person = entry->after;
    const char *given = NULL;
    if (pass_note_leader(pass, &pass->people, entry, person->manager, &given) ||
        is_by_sync != g_hash_table_contains(pass->left_by_sync, entry)) {
        pass->has_link_changes = true;
        sql_add(pass_link_row(arena, &batch->links), "(%s, %s, 'user', %s, %s, %d, %s)",
                provider->tenant, provider->id, person->subject, entry->id, is_by_sync, given);
    }
    Json *changes = user_changes(arena, before, user);
    if (before && is_new_link) {
        changes = changes ? changes : json_new_object(arena);
        json_put_string(arena, changes, "provider", provider->name);
    }
    const char *action = before ? "user.changed" : "user.created";
    report_change(pass->report, action, entry->id, user->person.name, changes);
    if (changes) {
        list_append(arena, &batch->users, user);
        list_append(arena, &batch->ids, entry->id);
        audit_log_gather(arena, &batch->records, action, entry->id, changes);
    }
}

static bool load(Work *work, Batch *batch, List entries, Error *error) {
    List ids = {0};
    LIST_EACH (const Entry, entry, entries) {
        list_append(batch->arena, &ids, entry->id);
    }
    Sql *sql = sql_new(batch->arena);
    user_add_select(sql, work->caller.tenant);
    sql_add(sql, " AND u.id IN ");
    sql_add_strings(sql, ids);
    const Result *stored = work_read(work, sql, error);
    batch->stored = arena_string_map(batch->arena);
    LIST_EACH (const Row, row, stored ? stored->rows : (List){0}) {
        User *user = user_from_row(batch->arena, row);
        g_hash_table_insert(batch->stored, (char *)user->person.id, user);
    }
    return stored;
}

static bool write_batch(Work *work, const Batch *batch, Error *error) {
    Sql *sql = sql_new(batch->arena);
    if (batch->users.count) {
        users_add_writes(sql, work->caller.tenant, batch->users);
    }
    sql_append_rows(sql, &batch->links);
    return !sql->statement_count ||
           (work_write(work, sql, error) && organisation_note_people(work, batch->ids, error) &&
            audit_log_write(work, batch->records, error));
}

static bool sync_batch(Pass *pass, Batch *batch, size_t start, Error *error) {
    List all = pass->people.entries.changed;
    List entries = {0};
    for (size_t i = start; i < MIN(all.count, start + PEOPLE_AT_ONCE); i++) {
        list_append(batch->arena, &entries, all.items[i]);
    }
    if (!load(pass->work, batch, entries, error)) {
        return false;
    }
    LIST_EACH (const Entry, entry, entries) {
        add_person(pass, batch, entry);
    }
    return !pass->writes || write_batch(pass->work, batch, error);
}

bool sync_people(Pass *pass, Error *error) {
    bool is_well = true;
    size_t count = pass->people.entries.changed.count;
    for (size_t start = 0; is_well && start < count; start += PEOPLE_AT_ONCE) {
        Batch batch = {.arena = arena_new()};
        is_well = sync_batch(pass, &batch, start, error);
        arena_free(batch.arena);
    }
    return is_well;
}
