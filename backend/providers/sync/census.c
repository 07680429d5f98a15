#include "backend/providers/sync/census.h"

#include <string.h>

enum {
    ENTRIES_MAX = 100 * 1000
};

/* What is too long is cut, so that one odd entry does not stop the rest. */
static const char *keep(Census *census, const char *text) {
    if (!text) {
        return NULL;
    }
    g_autofree char *valid = g_strstrip(g_utf8_make_valid(text, -1));
    if (g_utf8_strlen(valid, -1) > IDENTITY_NAME_MAX) {
        *g_utf8_offset_to_pointer(valid, IDENTITY_NAME_MAX) = '\0';
    }
    return arena_copy_string(census->arena, valid);
}

static bool admit(const Census *census, const char *subject, Error *error) {
    if (string_is_empty(subject) || strlen(subject) > SUBJECT_LENGTH_MAX ||
        !g_utf8_validate(subject, -1, NULL)) {
        return provider_fail(census->provider, "an entry has no usable id", error);
    }
    return census->people.count + census->departments.count < ENTRIES_MAX ||
           provider_refuse(census->provider, "more than 100,000 entries", error);
}

bool census_add_department(Census *census, const ListedDepartment *department, Error *error) {
    if (!admit(census, department->subject, error)) {
        return false;
    }
    if (!g_hash_table_contains(census->department_of, department->subject)) {
        ListedDepartment *copy = ARENA_NEW(census->arena, ListedDepartment);
        *copy = (ListedDepartment){arena_copy_string(census->arena, department->subject),
                                   keep(census, department->name), keep(census, department->parent),
                                   keep(census, department->head)};
        list_append(census->arena, &census->departments, copy);
        g_hash_table_insert(census->department_of, (char *)copy->subject, copy);
    }
    return true;
}

bool census_add_person(Census *census, const ListedPerson *person, Error *error) {
    if (!admit(census, person->subject, error)) {
        return false;
    }
    if (g_hash_table_contains(census->person_of, person->subject)) {
        return true;
    }
    ListedPerson *copy = ARENA_NEW(census->arena, ListedPerson);
    *copy = (ListedPerson){.subject = arena_copy_string(census->arena, person->subject),
                           .user_id = keep(census, person->user_id),
                           .name = keep(census, person->name),
                           .email = keep(census, person->email),
                           .mobile = keep(census, person->mobile),
                           .title = keep(census, person->title),
                           .manager = keep(census, person->manager),
                           .has_left = person->has_left,
                           .is_unlisted = person->is_unlisted};
    LIST_EACH (const char, department, person->departments) {
        list_append(census->arena, &copy->departments, keep(census, department));
    }
    list_append(census->arena, &census->people, copy);
    g_hash_table_insert(census->person_of, (char *)copy->subject, copy);
    return true;
}

Census *census_take(Arena *arena, const Provider *provider, Error *error) {
    Census *census = ARENA_NEW(arena, Census);
    *census = (Census){arena, provider, .person_of = arena_string_map(arena),
                       .department_of = arena_string_map(arena)};
    return provider->kind->read_directory(provider, census, error) ? census : NULL;
}
