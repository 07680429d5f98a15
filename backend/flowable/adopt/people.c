/* Users and groups. Those who are here already stay as they are, so a second run undoes nothing
 * that an admin has changed. Flowable gives out no passwords. */
#include "backend/flowable/adopt/adopter.h"
#include "backend/flowable/rest/identity.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"

static const Text A_PERSON = {"Person {id}", "人员 {id}"};
static const Text A_GROUP = {"Group {id}", "用户组 {id}"};

typedef struct Census {
    Adopter *adopter;
    Work work;
    GHashTable *newcomers;
} Census;

static bool read_present(Census *census, Error *error) {
    Adopter *adopter = census->adopter;
    const char *tenant = adopter->caller.tenant;
    Sql *sql = sql_of(adopter->arena, "SELECT id FROM id_user WHERE tenant = %s", tenant);
    size_t groups = sql_statement(sql, "SELECT id FROM id_group WHERE tenant = %s", tenant);
    const Result *results = work_read(&census->work, sql, error);
    LIST_EACH (char, id, results ? result_column(adopter->arena, results, "id") : (List){0}) {
        g_hash_table_add(adopter->people, id);
    }
    LIST_EACH (char, id,
               results ? result_column(adopter->arena, &results[groups], "id") : (List){0}) {
        g_hash_table_add(adopter->groups, id);
    }
    return results;
}

static const char *name_of(Arena *arena, const Json *user) {
    const char *first = flowable_text(user, "firstName");
    const char *last = flowable_text(user, "lastName");
    if (flowable_text(user, "displayName")) {
        return flowable_text(user, "displayName");
    }
    if (first && last) {
        return arena_printf(arena, "%s %s", first, last);
    }
    return first ? first : last ? last : json_get_string(user, "id");
}

static bool save_person(Census *census, const Json *user, Error *error) {
    Work *work = &census->work;
    const char *id = json_get_string(user, "id");
    Json *fields = params_to_json(work->arena, PARAMS("name", name_of(work->arena, user), "email",
                                                      flowable_text(user, "email")));
    User trial = {.person.id = id};
    Error fault = {.arena = work->arena};
    if (!user_apply_fields(work->arena, &trial, fields, &fault) &&
        string_equals(json_get_string(fault.params, "name"), "email")) {
        json_remove(fields, "email");
        report_note(census->adopter, A_PERSON, PARAMS("id", id),
                    (Text){"the e-mail address is not valid, and is left out.",
                           "电子邮箱地址无效，已略去。"});
    }
    return user_save(work, id, fields, error) &&
           rest_user_save_names(work, id, flowable_text(user, "firstName"),
                                flowable_text(user, "lastName"),
                                flowable_text(user, "displayName") != NULL, error);
}

/* A failure in the database has rolled everything back, so only bad input can be passed over. */
static bool pass_over(Census *census, AdoptedSubject subject, const char *id, Error *error) {
    return census->work.connection &&
           report_failure(census->adopter, subject, subject == ADOPTED_PEOPLE ? A_PERSON : A_GROUP,
                          PARAMS("id", id), error);
}

static bool adopt_person(Census *census, const Json *user, Error *error) {
    Adopter *adopter = census->adopter;
    char *id = (char *)json_get_string(user, "id");
    if (g_hash_table_contains(adopter->people, id)) {
        adopter->report.counts[ADOPTED_PEOPLE].already_here++;
        return true;
    }
    if (!save_person(census, user, error)) {
        return pass_over(census, ADOPTED_PEOPLE, id, error);
    }
    g_hash_table_add(adopter->people, id);
    g_hash_table_add(census->newcomers, id);
    adopter->report.counts[ADOPTED_PEOPLE].adopted++;
    return true;
}

/* A group that was here gains only the people who are new. */
static bool save_group(Census *census, const Json *group, bool is_new, Error *error) {
    Work *work = &census->work;
    const char *id = json_get_string(group, "id");
    Sql *sql =
        sql_of(work->arena, "SELECT user_id FROM id_membership WHERE tenant = %s AND group_id = %s",
               work->caller.tenant, id);
    const Result *present = work_read(work, sql, error);
    if (!present) {
        return false;
    }
    List members = result_column(work->arena, present, "user_id");
    JSON_EACH (member, json_get(group, "members")) {
        if (g_hash_table_contains(is_new ? census->adopter->people : census->newcomers,
                                  json_string(member))) {
            list_append(work->arena, &members, json_string(member));
        }
    }
    Json *fields = json_new_object(work->arena);
    json_put_strings(work->arena, fields, "members", members);
    if (!is_new) {
        return members.count == present->rows.count || group_save(work, id, fields, error);
    }
    json_put_string(work->arena, fields, "name",
                    flowable_text(group, "name") ? flowable_text(group, "name") : id);
    return group_save(work, id, fields, error) &&
           rest_group_save_type(work, id, flowable_text(group, "type"), error);
}

static bool adopt_group(Census *census, const Json *group, Error *error) {
    const char *id = json_get_string(group, "id");
    bool is_new = !g_hash_table_contains(census->adopter->groups, id);
    if (!save_group(census, group, is_new, error)) {
        return pass_over(census, ADOPTED_GROUPS, id, error);
    }
    g_hash_table_add(census->adopter->groups, arena_copy_string(census->adopter->arena, id));
    Count *count = &census->adopter->report.counts[ADOPTED_GROUPS];
    *(is_new ? &count->adopted : &count->already_here) += 1;
    return true;
}

/* People without a tenant belong to all. */
static bool read_users(const Adopter *adopter, const char *path, List *users, Error *error) {
    List all = {0};
    bool is_read = origin_list(adopter->origin, path, &all, error);
    LIST_EACH (const Json, user, all) {
        const char *tenant = origin_tenant_of(user);
        if (!*tenant || string_equals(tenant, adopter->origin_tenant)) {
            list_append(error->arena, users, user);
        }
    }
    return is_read;
}

static bool read_groups(const Adopter *adopter, List *groups, Error *error) {
    Arena *arena = error->arena;
    if (!origin_list(adopter->origin, "/identity/groups?sort=id", groups, error)) {
        return false;
    }
    LIST_EACH (Json, group, *groups) {
        List members = {0};
        const char *path = origin_path(arena, "/identity/users?sort=id&memberOfGroup={id}",
                                       json_get_string(group, "id"));
        if (!read_users(adopter, path, &members, error)) {
            return false;
        }
        Json *ids = json_set(arena, group, "members", json_new_array(arena));
        LIST_EACH (const Json, member, members) {
            json_append(arena, ids, json_copy(arena, json_get(member, "id")));
        }
    }
    return true;
}

static bool save_all(Census *census, List users, List groups, Error *error) {
    if (!organisation_lock(&census->work, error) || !read_present(census, error)) {
        return false;
    }
    int64_t done = 0;
    LIST_EACH (const Json, user, users) {
        if (!adopt_person(census, user, error)) {
            return false;
        }
        report_progress(census->adopter, ADOPTED_PEOPLE, ++done, (int64_t)users.count);
    }
    LIST_EACH (const Json, group, groups) {
        if (!adopt_group(census, group, error)) {
            return false;
        }
    }
    return census->adopter->is_dry_run || work_commit(&census->work, error);
}

bool adopt_people(Adopter *adopter, Error *error) {
    List users = {0};
    List groups = {0};
    /* Many applications keep their people to themselves, and switch these routes off. */
    if (!read_users(adopter, "/identity/users?sort=id", &users, error) ||
        !read_groups(adopter, &groups, error)) {
        if (!report_failure(adopter, ADOPTED_PEOPLE, (Text){"People and groups", "人员和用户组"},
                            NULL, error)) {
            return false;
        }
        users = groups = (List){0};
    }
    Census census = {
        adopter,
        {.server = adopter->server, .arena = adopter->arena, .caller = adopter->caller},
        arena_string_map(adopter->arena)};
    bool is_done = save_all(&census, users, groups, error);
    work_roll_back(&census.work);
    return is_done;
}
