/* Each change goes the way that an admin's own would, and so is in the record of changes. */
#include "backend/features/leavers/hand_over.h"
#include "backend/features/models/process_access.h"
#include "backend/people/directory/posts.h"
#include "backend/people/directory/users.h"
#include "backend/store/repository/catalog.h"
#include "validator/analysis/mentions.h"

static void add_item(Arena *arena, Json *items, const char *id, const char *name,
                     const char *detail) {
    json_append(
        arena, items,
        params_to_json(arena, PARAMS("id", id, "name", name ? name : id, "detail", detail)));
}

static Json *items_from(Work *work, const Sql *sql, Error *error) {
    const Result *found = work_read(work, sql, error);
    Json *items = found ? json_new_array(work->arena) : NULL;
    LIST_EACH (const Row, row, found ? found->rows : (List){0}) {
        add_item(work->arena, items, row_text(row, "id"), row_text(row, "name"), NULL);
    }
    return items;
}

static Json *list_reports(Work *work, const Person *leaver, Error *error) {
    return items_from(
        work,
        sql_of(
            work->arena,
            "SELECT id, name FROM id_user WHERE tenant = %s AND manager = %s AND NOT has_left ORDER BY id",
            work->caller.tenant, leaver->id),
        error);
}

static bool set_manager(Work *work, const char *id, const char *manager, Error *error) {
    return user_save(work, id, params_to_json(work->arena, PARAMS("manager", manager)), error);
}

/* An heir who stands at or below that report first moves up into the leaver's place. */
static bool give_report(Work *work, const char *id, const Person *leaver, const char *heir,
                        Error *error) {
    const char *above = heir;
    while (above && !string_equals(above, id)) {
        const User *user = NULL;
        if (!user_load(work, above, &user, error)) {
            return false;
        }
        above = user ? user->person.manager : NULL;
    }
    return (!above || set_manager(work, heir, leaver->manager, error)) &&
           (string_equals(id, heir) || set_manager(work, id, heir, error));
}

static Json *list_departments(Work *work, const Person *leaver, Error *error) {
    return items_from(
        work,
        sql_of(work->arena,
               "SELECT id, name FROM id_department WHERE tenant = %s AND head = %s ORDER BY id",
               work->caller.tenant, leaver->id),
        error);
}

static bool give_department(Work *work, const char *id, const Person *leaver G_GNUC_UNUSED,
                            const char *heir, Error *error) {
    return department_save(work, params_to_json(work->arena, PARAMS("id", id, "head", heir)),
                           error);
}

/* An item for each department, with its posts as the detail. */
static Json *list_posts(Work *work, const Person *leaver, Error *error) {
    Arena *arena = work->arena;
    Sql *sql = sql_of(
        arena,
        "SELECT id, name, posts FROM id_department WHERE tenant = %s AND posts IS NOT NULL ORDER BY id",
        work->caller.tenant);
    const Result *found = work_read(work, sql, error);
    Json *items = found ? json_new_array(arena) : NULL;
    LIST_EACH (const Row, row, found ? found->rows : (List){0}) {
        List held = posts_held_by(arena, posts_from_row(arena, row), leaver->id);
        if (held.count) {
            add_item(arena, items, row_text(row, "id"), row_text(row, "name"),
                     strings_join(arena, held, ", "));
        }
    }
    return items;
}

static Json *replacement(Arena *arena, const Person *leaver, const char *heir) {
    Json *change = json_new_object(arena);
    json_put_strings(arena, change, "add", list_of_one(arena, heir));
    json_put_strings(arena, change, "remove", list_of_one(arena, leaver->id));
    return change;
}

static bool give_posts(Work *work, const char *id, const Person *leaver, const char *heir,
                       Error *error) {
    Arena *arena = work->arena;
    Json *fields = params_to_json(arena, PARAMS("id", id));
    const Json *department = department_fetch(work, fields, error);
    if (!department) {
        return false;
    }
    Json *changes = json_put(arena, fields, "posts", json_new_object(arena));
    LIST_EACH (const char, post, posts_held_by(arena, json_get(department, "posts"), leaver->id)) {
        json_put(arena, changes, post, replacement(arena, leaver, heir));
    }
    return department_save(work, fields, error);
}

/* Only those in which nobody else is left. */
static Json *list_groups(Work *work, const Person *leaver, Error *error) {
    Sql *sql = sql_of(
        work->arena,
        "SELECT id, name FROM id_group g WHERE tenant = %s AND NOT EXISTS (SELECT 1"
        " FROM id_membership m JOIN id_user u ON u.tenant = m.tenant AND u.id = m.user_id"
        " WHERE m.tenant = g.tenant AND m.group_id = g.id AND u.id <> %s AND NOT u.has_left) AND id IN ",
        work->caller.tenant, leaver->id);
    sql_add_strings(sql, leaver->groups);
    sql_add(sql, " ORDER BY id");
    return items_from(work, sql, error);
}

static bool give_group(Work *work, const char *id, const Person *leaver, const char *heir,
                       Error *error) {
    Json *fields = json_new_object(work->arena);
    json_put(work->arena, fields, "members", replacement(work->arena, leaver, heir));
    return group_save(work, id, fields, error);
}

#define LATEST_VERSIONS                                                                            \
    " FROM re_process p JOIN re_definition d ON d.tenant = p.tenant"                               \
    " AND d.process_key = p.process_key AND d.version = p.latest_version"

/* Those of which they are an owner, a reader or an editor. */
static Json *list_processes(Work *work, const Person *leaver, Error *error) {
    return items_from(
        work,
        sql_of(
            work->arena,
            "SELECT p.process_key AS id, d.name" LATEST_VERSIONS
            " JOIN re_access a ON a.tenant = p.tenant AND a.process_key = p.process_key"
            " WHERE p.tenant = %s AND JSON_CONTAINS(JSON_EXTRACT(a.stewards, '$.*.users[*]'), JSON_QUOTE(%s)) ORDER BY 1",
            work->caller.tenant, leaver->id),
        error);
}

static bool give_process(Work *work, const char *key, const Person *leaver, const char *heir,
                         Error *error) {
    Arena *arena = work->arena;
    Json *access = process_access_fetch(work, params_to_json(arena, PARAMS("key", key)), error);
    if (!access) {
        return false;
    }
    JSON_EACH (circle, access) {
        List users = json_strings(arena, json_get(circle, "users"));
        if (strings_contain(users, leaver->id)) {
            users = strings_without(arena, users, list_of_one(arena, leaver->id));
            strings_add_once(arena, &users, heir);
            json_remove(circle, "users");
            json_put_strings(arena, circle, "users", users);
        }
    }
    json_put_string(arena, access, "key", key);
    return process_access_save(work, access, error);
}

/* The model is let go at once. */
static bool add_steps_naming(Work *work, const Row *version, const char *user, Json *items,
                             Error *error) {
    Arena *scratch = arena_new();
    Catalog catalog = catalog_open(work->server, scratch, work->caller.tenant);
    const Definition *definition = catalog.by_id(catalog.context, row_text(version, "id"), error);
    List steps = {0};
    LIST_EACH (const Mention, mention,
               definition ? process_mentions(scratch, definition->process) : (List){0}) {
        if (mention->kind == NAME_USER && mention->node && string_equals(mention->id, user)) {
            strings_add_once(scratch, &steps, node_label(mention->node));
        }
    }
    if (steps.count) {
        add_item(work->arena, items, row_text(version, "process_key"), row_text(version, "name"),
                 strings_join(work->arena, steps, ", "));
    }
    bool is_read = definition;
    arena_free(scratch);
    return is_read;
}

static Json *list_steps(Work *work, const Person *leaver, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "SELECT d.id, d.process_key, d.name" LATEST_VERSIONS
                      " WHERE p.tenant = %s ORDER BY 2",
                      work->caller.tenant);
    const Result *versions = work_read(work, sql, error);
    Json *items = versions ? json_new_array(work->arena) : NULL;
    LIST_EACH (const Row, version, versions ? versions->rows : (List){0}) {
        if (!add_steps_naming(work, version, leaver->id, items, error)) {
            return NULL;
        }
    }
    return items;
}

const Duty DUTIES[] = {
    {"reports", list_reports, give_report},
    {"departments", list_departments, give_department},
    {"posts", list_posts, give_posts},
    {"groups", list_groups, give_group},
    {"processes", list_processes, give_process},
    {"steps", list_steps, NULL},
    {0},
};
