#include "backend/providers/sync/pass.h"

#include "backend/people/directory/privileged.h"

static Side load_side(Arena *arena, const ErrorType *unknown, List stored, List links) {
    Side side = {register_new(arena, unknown), arena_string_map(arena), arena_pointer_map(arena),
                 arena_pointer_map(arena), arena_pointer_map(arena)};
    LIST_EACH (const Row, row, stored) {
        Entry *entry = register_add(&side.entries, row_text(row, "id"));
        entry->before = row;
        entry->above = row_text(row, "above");
    }
    LIST_EACH (const Row, link, links) {
        Entry *entry = register_get(&side.entries, row_text(link, "local_id"));
        if (entry) {
            g_hash_table_insert(side.entry_of, (char *)row_text(link, "subject"), entry);
            g_hash_table_add(side.linked, entry);
            g_hash_table_insert(side.given, entry, (char *)row_text(link, "given_leader"));
        }
    }
    return side;
}

static void add_links(Sql *sql, const Provider *provider, const char *kind) {
    sql_statement(sql,
                  "SELECT subject, local_id, left_by_sync, given_leader FROM id_subject"
                  " WHERE tenant = %s AND provider = %s AND kind = %s",
                  provider->tenant, provider->id, kind);
}

static bool load_privileged(Pass *pass, Error *error) {
    List users = {0};
    pass->privileged = arena_string_map(pass->arena);
    bool is_loaded = users_load_privileged(pass->work, &users, error);
    LIST_EACH (User, user, users) {
        g_hash_table_insert(pass->privileged, (char *)user->person.id, user);
        pass->admin_count += user_is_admin(user) && !user->person.has_left;
    }
    return is_loaded;
}

bool pass_load(Pass *pass, Error *error) {
    Arena *arena = pass->arena;
    const Provider *provider = pass->census->provider;
    Sql *sql = sql_of(arena, "SELECT id, manager AS above, has_left FROM id_user WHERE tenant = %s",
                      provider->tenant);
    add_links(sql, provider, "user");
    sql_statement(sql,
                  "SELECT id, parent AS above, name, head FROM id_department WHERE tenant = %s",
                  provider->tenant);
    add_links(sql, provider, "department");
    const Result *tables = work_read(pass->work, sql, error);
    if (!tables) {
        return false;
    }
    pass->people = load_side(arena, &USER_UNKNOWN, tables[0].rows, tables[1].rows);
    pass->departments = load_side(arena, &DEPARTMENT_UNKNOWN, tables[2].rows, tables[3].rows);
    pass->left_by_sync = arena_pointer_map(arena);
    LIST_EACH (const Row, link, tables[1].rows) {
        Entry *entry = register_get(&pass->people.entries, row_text(link, "local_id"));
        pass->present_count += entry && !row_bool(entry->before, "has_left");
        if (row_bool(link, "left_by_sync")) {
            g_hash_table_add(pass->left_by_sync, entry);
        }
    }
    return load_privileged(pass, error);
}

void pass_link(Pass *pass, Side *side, const char *subject, Entry *entry) {
    g_hash_table_insert(side->entry_of, (char *)subject, entry);
    g_hash_table_add(side->linked, entry);
    g_hash_table_add(side->new_links, entry);
    pass->has_link_changes = true;
}

const char *pass_id_of(const Side *side, const char *subject) {
    const Entry *entry = subject ? g_hash_table_lookup(side->entry_of, subject) : NULL;
    return entry ? entry->id : NULL;
}

/* Once this pass is written. */
static bool is_leaver(const Pass *pass, const char *id) {
    const Entry *entry = register_get(&pass->people.entries, id);
    const ListedPerson *listed = entry ? entry->after : NULL;
    return listed ? listed->has_left
                  : entry && entry->before && row_bool(entry->before, "has_left");
}

const char *pass_leader(const Pass *pass, const Side *side, const Entry *entry, const char *stored,
                        const char *subject) {
    const char *named = pass_id_of(&pass->people, subject);
    bool is_own = !stored || string_equals(stored, g_hash_table_lookup(side->given, entry));
    if (named) {
        return is_own || !is_leaver(pass, named) ? named : stored;
    }
    return subject && is_own && !is_leaver(pass, stored) ? NULL : stored;
}

bool pass_note_leader(Pass *pass, const Side *side, const Entry *entry, const char *subject,
                      const char **given) {
    const char *before = g_hash_table_lookup(side->given, entry);
    *given = subject ? pass_id_of(&pass->people, subject) : before;
    bool has_changed = !string_equals(before, *given);
    pass->has_link_changes |= has_changed;
    return has_changed || g_hash_table_contains(side->new_links, entry);
}

Sql *pass_link_row(Arena *arena, SqlRows *rows) {
    rows->head =
        "REPLACE INTO id_subject (tenant, provider, kind, subject, local_id, left_by_sync, given_leader) VALUES";
    return sql_row(arena, rows);
}
