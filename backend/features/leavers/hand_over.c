#include "backend/features/leavers/hand_over.h"

#include "backend/access/permission.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"
#include "backend/platform/shape/fields.h"

/* A model can give tasks to an id that the directory does not know. */
static const Person *load_leaver(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    const User *user = NULL;
    if (!user_load(work, id, &user, error)) {
        return NULL;
    }
    Person *leaver = ARENA_NEW(work->arena, Person);
    *leaver = user ? user->person : (Person){.id = id};
    return leaver;
}

Json *hand_over_survey(Work *work, const Json *input, Error *error) {
    const Person *leaver = load_leaver(work, input, error);
    Json *answer = json_new_object(work->arena);
    if (!leaver || !held_tasks_list(work, leaver, answer, error)) {
        return NULL;
    }
    for (const Duty *duty = DUTIES; duty->name; duty++) {
        Json *items = duty->list(work, leaver, error);
        if (!items) {
            return NULL;
        }
        json_put(work->arena, answer, duty->name, items);
    }
    return answer;
}

static bool may_give_duties(const Caller *caller, Error *error) {
    return access_require(caller, MAY_MANAGE_PEOPLE, error) &&
           access_require(caller, MAY_MANAGE_ACCESS, error);
}

/* Unless the call says otherwise, somebody who is still here gives up only their tasks. */
static bool read_parts(Work *work, const Json *input, const Person *leaver, List *parts,
                       Error *error) {
    Arena *arena = work->arena;
    List tasks = list_of_one(arena, "tasks");
    if (!json_is_null(json_get(input, "parts"))) {
        *parts = strings_without(arena, json_strings(arena, json_get(input, "parts")), (List){0});
        return !strings_without(arena, *parts, tasks).count ||
               may_give_duties(&work->caller, error);
    }
    *parts = tasks;
    if (leaver->has_left && may_give_duties(&work->caller, &(Error){.arena = arena})) {
        for (const Duty *duty = DUTIES; duty->give; duty++) {
            list_append(arena, parts, duty->name);
        }
    }
    return true;
}

static bool give_duty(Work *work, const Duty *duty, const Person *leaver, const char *heir,
                      Error *error) {
    if (!duty->give) {
        const char *const *for_good =
            PARAMS("substitute", heir, "awayFrom", NULL, "awayUntil", NULL);
        return user_save(work, leaver->id, params_to_json(work->arena, for_good), error);
    }
    const Json *items =
        organisation_lock_lightly(work, error) ? duty->list(work, leaver, error) : NULL;
    JSON_EACH (item, items) {
        if (!duty->give(work, json_get_string(item, "id"), leaver, heir, error)) {
            return false;
        }
    }
    return items;
}

/* Tasks come first: an heir who had joined a group of one would make it a group of two. */
Json *hand_over(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const char *heir = json_get_string(input, "to");
    const Json *person = user_fetch(work, heir, error);
    const Person *leaver = person ? load_leaver(work, input, error) : NULL;
    List parts = {0};
    if (!leaver || !read_parts(work, input, leaver, &parts, error)) {
        return NULL;
    }
    if (string_equals(heir, leaver->id) || json_get_bool(person, "hasLeft")) {
        field_refuse("to", (Text){"another person, who has not left", "另一位在职人员"}, error);
        return NULL;
    }
    Json *answer = json_new_object(arena);
    const Json *failures = json_put(arena, answer, "failures", json_new_array(arena));
    if (!strings_contain(parts, "tasks")) {
        json_put_integer(arena, answer, "moved", 0);
    } else if (!held_tasks_give(work, leaver, input, answer, error)) {
        return NULL;
    }
    json_put_integer(arena, answer, "failed", (int64_t)json_count(failures));
    json_put_strings(arena, answer, "parts", parts);
    for (const Duty *duty = DUTIES; duty->name; duty++) {
        if (strings_contain(parts, duty->name) && !give_duty(work, duty, leaver, heir, error)) {
            return NULL;
        }
    }
    return answer;
}
