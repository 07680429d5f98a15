#include "backend/flowable/rest/identity.h"

#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"

static const Member USER_MEMBERS[] = {
    LINKED("id", "url", "/identity/users", "id"),
    {"firstName", AS_TEXT, "first_name"},
    {"lastName", AS_TEXT, "last_name"},
    {"displayName", AS_TEXT, "display_name"},
    {"email", AS_TEXT, "email"},
    {"tenantId", AS_TEXT_IF_SET, "NULLIF(tenant_id, '')"},
    {0},
};

static const Filter USER_FILTERS[] = {
    {"id", by_column, "id"},
    {"firstName", by_column, "first_name"},
    {"lastName", by_column, "last_name"},
    {"displayName", by_column, "display_name"},
    {"email", by_column, "email"},
    {"memberOfGroup", by_text,
     "id IN (SELECT user_id FROM id_membership WHERE tenant = @ AND group_id = ?)"},
    TENANT_FILTERS,
    {0},
};

const RestListing REST_USERS = {
    .what = {"a user", "用户"},
    .view = "fl_user",
    .has_id = "id = ?",
    .members = USER_MEMBERS,
    .null_members = "pictureUrl",
    .filters = USER_FILTERS,
    .sorts = PARAMS("id", "", "firstName", "first_name", "lastName", "last_name", "displayName",
                    "display_name", "email", "email"),
    .unique_columns = "id",
};

static const Member GROUP_MEMBERS[] = {
    LINKED("id", "url", "/identity/groups", "id"),
    {"name", AS_TEXT, "name"},
    {"type", AS_TEXT, "type"},
    {0},
};

static const Filter GROUP_FILTERS[] = {
    {"id", by_column, "id"},
    {"name", by_column, "name"},
    {"type", by_column, "type"},
    {"member", by_text,
     "id IN (SELECT group_id FROM id_membership WHERE tenant = @ AND user_id = ?)"},
    {0},
};

const RestListing REST_GROUPS = {
    .what = {"a group", "用户组"},
    .view = "fl_group",
    .has_id = "id = ?",
    .members = GROUP_MEMBERS,
    .filters = GROUP_FILTERS,
    .sorts = PARAMS("id", "", "name", "name", "type", "type"),
    .unique_columns = "id",
};

bool rest_user_save_names(Work *work, const char *id, const char *first, const char *last,
                          bool has_display_name, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "REPLACE INTO id_user_name VALUES (%s, %s, LEFT(%s, 255), LEFT(%s, 255), %d)",
                      work->caller.tenant, id, first, last, has_display_name);
    return work_write(work, sql, error);
}

bool rest_group_save_type(Work *work, const char *id, const char *type, Error *error) {
    Sql *sql = sql_of(work->arena, "REPLACE INTO id_group_type VALUES (%s, %s, LEFT(%s, 255))",
                      work->caller.tenant, id, type);
    return work_write(work, sql, error);
}

/* An absent member leaves it as it was, and null or "" clears it. `before` may be NULL. */
static const char *text_after(const Json *input, const Json *before, const char *name) {
    return flowable_text(json_get(input, name) ? input : before, name);
}

static const char *whole_name(Arena *arena, const char *id, const char *first, const char *last) {
    const char *name =
        g_strstrip(arena_printf(arena, "%s %s", first ? first : "", last ? last : ""));
    return *name ? name : id;
}

static bool save_user(Work *work, const char *id, const Json *before, const Json *body,
                      Error *error) {
    Arena *arena = work->arena;
    const char *first = text_after(body, before, "firstName");
    const char *last = text_after(body, before, "lastName");
    const char *display = text_after(body, before, "displayName");
    const char *whole_before = whole_name(arena, id, json_get_string(before, "firstName"),
                                          json_get_string(before, "lastName"));
    bool had_display = json_get_string(before, "displayName");
    const char *whole = whole_name(arena, id, first, last);
    Json *fields = json_new_object(arena);
    /* An admin may have renamed the user since. That stands until the client's names change. */
    bool keeps_name = before && !had_display && !display && string_equals(whole, whole_before);
    if (!keeps_name) {
        json_put_string(arena, fields, "name", display ? display : whole);
    }
    json_put_bool(arena, fields, "hasLeft", false);
    for (const char *const *name = PARAMS("email", "password"); *name; name++) {
        if (json_get(body, *name) || !before) {
            json_put_copy(arena, fields, *name, json_get(body, *name));
        }
    }
    return flowable_check_tenant(work, json_get_string(body, "tenantId"), error) &&
           user_save(work, id, fields, error) &&
           rest_user_save_names(work, id, first, last, display != NULL, error);
}

bool rest_user_create(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    return organisation_lock_lightly(work, error) &&
           rest_listing_check_absent(work, &REST_USERS, id, error) &&
           access_require_over_user(work, id, error) && save_user(work, id, NULL, input, error);
}

static const Json *lock_user(Work *work, const char *id, Error *error) {
    return access_require_over_user(work, id, error)
               ? rest_listing_find(work, &REST_USERS, id, error)
               : NULL;
}

bool rest_user_update(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    const Json *before = lock_user(work, id, error);
    return before && save_user(work, id, before, input, error);
}

bool rest_user_delete(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    Json *fields = json_new_object(work->arena);
    json_put_bool(work->arena, fields, "hasLeft", true);
    json_put(work->arena, fields, "groups", json_new_array(work->arena));
    return lock_user(work, id, error) && user_save(work, id, fields, error);
}

/* A group with no name is named by its id. */
static bool save_group(Work *work, const Json *before, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    const char *name = text_after(input, before, "name");
    return group_save(work, id, params_to_json(work->arena, PARAMS("name", name ? name : id)),
                      error) &&
           rest_group_save_type(work, id, text_after(input, before, "type"), error);
}

bool rest_group_create(Work *work, const Json *input, Error *error) {
    return organisation_lock_lightly(work, error) &&
           rest_listing_check_absent(work, &REST_GROUPS, json_get_string(input, "id"), error) &&
           save_group(work, NULL, input, error);
}

static const Json *lock_group(Work *work, const char *id, Error *error) {
    return organisation_lock_lightly(work, error) ? rest_listing_find(work, &REST_GROUPS, id, error)
                                                  : NULL;
}

bool rest_group_update(Work *work, const Json *input, Error *error) {
    const Json *before = lock_group(work, json_get_string(input, "id"), error);
    return before && save_group(work, before, input, error);
}

bool rest_group_delete(Work *work, const Json *input, Error *error) {
    return group_delete(work, json_get_string(input, "id"), error);
}

static bool set_membership(Work *work, const Json *input, bool is_member, Error *error) {
    Arena *arena = work->arena;
    const char *group = json_get_string(input, "id");
    const char *user = json_get_string(input, "userId");
    const Json *person = lock_group(work, group, error) ? user_fetch(work, user, error) : NULL;
    if (!person) {
        return false;
    }
    List groups = json_strings(arena, json_get(person, "groups"));
    if (strings_contain(groups, group) == is_member) {
        return is_member
                   ? flowable_conflict(
                         (Text){"“{id}” is a member already.", "“{id}”已是该组成员。"}, user, error)
                   : flowable_not_found((Text){"a member", "成员"}, user, error);
    }
    groups = strings_without(arena, groups, list_of_one(arena, group));
    if (is_member) {
        list_append(arena, &groups, group);
    }
    Json *fields = json_new_object(arena);
    json_put_strings(arena, fields, "groups", groups);
    return user_save(work, user, fields, error);
}

bool rest_group_add_member(Work *work, const Json *input, Error *error) {
    return set_membership(work, input, true, error);
}

bool rest_group_remove_member(Work *work, const Json *input, Error *error) {
    return set_membership(work, input, false, error);
}
