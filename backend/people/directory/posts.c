#include "backend/people/directory/posts.h"

#include "backend/people/directory/organisation.h"

static const Member MEMBERS[] = {{"id", AS_TEXT, "n.id"}, {"name", AS_TEXT, "n.id"}, {0}};
static const Filter FILTERS[] = {{"q", by_part, "LOWER(n.id) LIKE LOWER(?)"}, {0}};

const Listing POST_LIST = {POST_NAMES_SQL, "n.tenant = @", MEMBERS,
                           FILTERS,        .key = "n.id",  .order = ALPHABETICAL};

const Json *posts_in_order(Arena *arena, const Json *posts) {
    List names = {0};
    JSON_EACH (post, posts) {
        list_append(arena, &names, post->string);
    }
    Json *ordered = json_new_object(arena);
    LIST_EACH (const char, name, identity_sorted(arena, names)) {
        List holders = identity_sorted(arena, json_strings(arena, json_get(posts, name)));
        if (holders.count) {
            json_put_strings(arena, ordered, name, holders);
        }
    }
    return json_first(ordered) ? ordered : NULL;
}

const Json *posts_with(Arena *arena, const Json *posts, const char *post, List holders) {
    Json *changed = json_first(posts) ? json_copy(arena, posts) : json_new_object(arena);
    json_remove(changed, post);
    json_put_strings(arena, changed, post, holders);
    return posts_in_order(arena, changed);
}

List posts_held_by(Arena *arena, const Json *posts, const char *user) {
    List held = {0};
    JSON_EACH (post, posts) {
        if (strings_contain(json_strings(arena, post), user)) {
            list_append(arena, &held, post->string);
        }
    }
    return held;
}

bool posts_read_change(Work *work, const Json *fields, const Json **posts, Error *error) {
    const Json *changes = json_get(fields, "posts");
    if (json_count(changes) > POSTS_MAX) {
        return posts_refuse_count(error);
    }
    JSON_EACH (change, changes) {
        List holders = json_strings(work->arena, json_get(*posts, change->string));
        if (!identity_check_id(change->string, error) ||
            !identity_read_ids(changes, change->string, &holders, error) ||
            !organisation_require_users(work, holders, error)) {
            return false;
        }
        *posts = posts_with(work->arena, *posts, change->string, holders);
    }
    return json_count(*posts) <= POSTS_MAX || posts_refuse_count(error);
}

bool posts_refuse_count(Error *error) {
    return field_refuse(
        "posts", (Text){"at most 100 posts in a department", "每个部门至多 100 个岗位"}, error);
}

const char *posts_stored(Arena *arena, const Json *posts) {
    return json_first(posts) ? json_print(arena, posts) : NULL;
}

const Json *posts_from_row(Arena *arena, const Row *row) {
    const char *stored = row_text(row, "posts");
    return stored ? json_parse_stored(arena, arena_copy_string(arena, stored)) : NULL;
}
