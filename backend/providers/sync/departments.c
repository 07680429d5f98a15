/* Finds or makes the department for each listed one, from the top down. */
#include "backend/people/directory/users.h"
#include "backend/providers/sync/pass.h"

enum {
    ID_STEM_MAX = IDENTITY_ID_MAX - 8
};

static const char *child_key(Arena *arena, const char *parent, const char *name) {
    return arena_printf(arena, "%s\n%s", parent ? parent : "", name);
}

/* Its name where that will do, since models and spreadsheets name a department by its id. A name
 * may have full-width letters, and a new id may not. */
static const char *free_id(const Pass *pass, const char *name) {
    Arena *arena = pass->arena;
    Error unfit = {.arena = arena};
    g_autofree char *plain =
        !identity_check_new_id(name, &unfit) && error_is(&unfit, "id_misleading")
            ? g_utf8_normalize(name, -1, G_NORMALIZE_NFKC)
            : g_strdup(name);
    g_autofree char *cut = g_utf8_substring(plain, 0, MIN(g_utf8_strlen(plain, -1), ID_STEM_MAX));
    const char *stem = arena_copy_string(arena, g_strstrip(g_strdelimit(cut, ",", ' ')));
    stem = identity_check_new_id(stem, &unfit) ? stem : "department";
    g_autoptr(GString) id = g_string_new(stem);
    for (int number = 2; register_get(&pass->departments.entries, id->str); number++) {
        g_string_printf(id, "%s-%d", stem, number);
    }
    return arena_copy_string(arena, id->str);
}

static const char *name_of(const ListedDepartment *listed, const Row *stored) {
    return !string_is_empty(listed->name) ? listed->name
           : stored                       ? row_text(stored, "name")
                                          : listed->subject;
}

/* Whether a department and all above it are Backflow's alone, as a company at the top is. */
static bool is_hand_made(const Side *side, const char *id) {
    const Entry *entry = register_get(&side->entries, id);
    while (entry && !g_hash_table_contains(side->linked, entry)) {
        entry = register_get(&side->entries, entry->above);
    }
    return !entry;
}

/* `by_place` has the stored ones by parent and name. */
static void place(Pass *pass, GHashTable *by_place, const ListedDepartment *listed, bool is_cut) {
    Side *side = &pass->departments;
    const char *parent = is_cut ? NULL : pass_id_of(side, listed->parent);
    Entry *entry = g_hash_table_lookup(side->entry_of, listed->subject);
    if (!entry) {
        const char *name = name_of(listed, NULL);
        entry = g_hash_table_lookup(by_place, child_key(pass->arena, parent, name));
        if (!entry || g_hash_table_contains(side->linked, entry)) {
            entry = register_add(&side->entries, free_id(pass, name));
        }
        pass_link(pass, side, listed->subject, entry);
    }
    entry->after = (void *)listed;
    if (parent || (listed->parent && !is_hand_made(side, entry->above))) {
        entry->above = parent;
    }
    list_append(pass->arena, &side->entries.changed, entry);
}

static const ListedDepartment *parent_of(const Pass *pass, const ListedDepartment *listed) {
    return listed->parent ? g_hash_table_lookup(pass->census->department_of, listed->parent) : NULL;
}

static void place_all(Pass *pass) {
    Arena *arena = pass->arena;
    GHashTable *by_place = arena_string_map(arena);
    GHashTableIter stored;
    g_hash_table_iter_init(&stored, pass->departments.entries.by_id);
    for (Entry *entry; g_hash_table_iter_next(&stored, NULL, (void **)&entry);) {
        const char *key = child_key(arena, entry->above, row_text(entry->before, "name"));
        g_hash_table_insert(by_place, (char *)key,
                            g_hash_table_contains(by_place, key) ? NULL : entry);
    }
    GHashTable *seen = arena_pointer_map(arena);
    LIST_EACH (const ListedDepartment, listed, pass->census->departments) {
        List chain = {0};
        const ListedDepartment *above = listed;
        for (; above && g_hash_table_add(seen, (void *)above); above = parent_of(pass, above)) {
            list_append(arena, &chain, above);
        }
        bool is_circle = above && list_contains(chain, above);
        for (size_t i = chain.count; i-- > 0;) {
            place(pass, by_place, chain.items[i], is_circle && i == chain.count - 1);
        }
    }
}

/* With an arena of its own, since there may be thousands. */
static bool save(const Pass *pass, const char *const *fields, Error *error) {
    Work *work = pass->work;
    Arena *scratch = arena_new();
    work->arena = scratch;
    bool is_saved = department_save(work, params_to_json(scratch, fields), error);
    work->arena = pass->arena;
    work->announced = list_copy(work->arena, work->announced);
    arena_free(scratch);
    return is_saved;
}

static const char *head_of(const Pass *pass, const Entry *entry) {
    const ListedDepartment *listed = entry->after;
    const char *stored = entry->before ? row_text(entry->before, "head") : NULL;
    return pass_leader(pass, &pass->departments, entry, stored, listed->head);
}

static bool sync_one(Pass *pass, const Entry *entry, Error *error) {
    Arena *arena = pass->arena;
    const Row *row = entry->before;
    const char *name = name_of(entry->after, row);
    const Json *before =
        row ? params_to_json(arena, PARAMS("name", row_text(row, "name"), "parent",
                                           row_text(row, "above"), "head", row_text(row, "head")))
            : NULL;
    const Json *changes =
        changes_between(arena, before,
                        params_to_json(arena, PARAMS("name", name, "parent", entry->above, "head",
                                                     head_of(pass, entry))));
    report_change(pass->report, row ? "department.changed" : "department.created", entry->id, name,
                  changes);
    return !pass->writes || !changes ||
           save(pass, PARAMS("id", entry->id, "name", name, "parent", entry->above), error);
}

bool sync_departments(Pass *pass, Error *error) {
    const Provider *provider = pass->census->provider;
    SqlRows links = {0};
    place_all(pass);
    LIST_EACH (const Entry, entry, pass->departments.entries.changed) {
        if (!sync_one(pass, entry, error)) {
            return false;
        }
        const ListedDepartment *listed = entry->after;
        const char *given = NULL;
        if (pass_note_leader(pass, &pass->departments, entry, listed->head, &given) &&
            pass->writes) {
            sql_add(pass_link_row(pass->arena, &links), "(%s, %s, 'department', %s, %s, FALSE, %s)",
                    provider->tenant, provider->id, listed->subject, entry->id, given);
        }
    }
    Sql *sql = sql_new(pass->arena);
    sql_append_rows(sql, &links);
    return !sql->statement_count || work_write(pass->work, sql, error);
}

bool sync_heads(Pass *pass, Error *error) {
    LIST_EACH (const Entry, entry, pass->departments.entries.changed) {
        const char *head = head_of(pass, entry);
        const char *stored = entry->before ? row_text(entry->before, "head") : NULL;
        if (pass->writes && !string_equals(head, stored) &&
            !save(pass, PARAMS("id", entry->id, "head", head), error)) {
            return false;
        }
    }
    return true;
}
