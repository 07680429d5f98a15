#include "backend/people/directory/snapshot.h"

#include <string.h>

Snapshot *snapshot_new(Arena *arena, const Snapshot *base) {
    Snapshot *snapshot = ARENA_NEW(arena, Snapshot);
    *snapshot =
        (Snapshot){arena_string_map(arena), arena_string_map(arena), arena_string_map(arena), base};
    return snapshot;
}

static void *look_up(GHashTable *own, GHashTable *of_base, const char *id) {
    void *found = NULL;
    bool is_known = !id || g_hash_table_lookup_extended(own, id, NULL, &found);
    return is_known || !of_base ? found : g_hash_table_lookup(of_base, id);
}

#define LOOK_UP(snapshot, table, id)                                                               \
    look_up((snapshot)->table, (snapshot)->base ? (snapshot)->base->table : NULL, id)

static const Person *find_person(void *snapshot, const char *id) {
    return LOOK_UP((Snapshot *)snapshot, people, id);
}

static List find_members(void *snapshot, const char *group) {
    const List *members = LOOK_UP((Snapshot *)snapshot, groups, group);
    /* With no room to spare, a caller who appends gets a copy and leaves the snapshot alone. */
    return members ? (List){members->items, members->count, members->count} : (List){0};
}

static bool has_group(void *snapshot, const char *group) {
    return LOOK_UP((Snapshot *)snapshot, groups, group);
}

static const Department *find_department(void *snapshot, const char *id) {
    return LOOK_UP((Snapshot *)snapshot, departments, id);
}

Directory snapshot_directory(const Snapshot *snapshot) {
    return (Directory){.person = find_person,
                       .group_members = find_members,
                       .has_group = has_group,
                       .department = find_department,
                       .context = (void *)snapshot};
}

/* These two give a list that may be changed. The base's is copied when it is first needed. */
static List *members_of_group(Arena *arena, Snapshot *snapshot, const char *id) {
    List *members = g_hash_table_lookup(snapshot->groups, id);
    if (!members) {
        members = ARENA_NEW(arena, List);
        *members = list_copy(arena, find_members(snapshot, id));
        g_hash_table_insert(snapshot->groups, (char *)id, members);
    }
    return members;
}

static List *members_of_department(Arena *arena, Snapshot *snapshot, const char *id) {
    const Department *found = find_department(snapshot, id);
    if (!found) {
        return ARENA_NEW(arena, List);
    }
    Department *own = g_hash_table_lookup(snapshot->departments, id);
    if (!own) {
        own = ARENA_NEW(arena, Department);
        *own = *found;
        own->members = list_copy(arena, found->members);
        g_hash_table_insert(snapshot->departments, (char *)own->id, own);
    }
    return &own->members;
}

void snapshot_add_group(Arena *arena, Snapshot *snapshot, const char *id) {
    members_of_group(arena, snapshot, id);
}

void snapshot_replace_department(Arena *arena, Snapshot *snapshot, Department *department) {
    const Department *before = find_department(snapshot, department->id);
    department->members = before ? list_copy(arena, before->members) : (List){0};
    g_hash_table_insert(snapshot->departments, (char *)department->id, department);
}

static void insert_in_order(Arena *arena, List *members, const char *id) {
    list_append(arena, members, id);
    size_t place = members->count - 1;
    for (; place > 0 && strcmp(members->items[place - 1], id) > 0; place--) {
        members->items[place] = members->items[place - 1];
    }
    members->items[place] = (char *)id;
}

/* The base's lists hold the very texts that are its people's ids. */
void snapshot_replace_person(Arena *arena, Snapshot *snapshot, const Person *person) {
    const Person *found = find_person(snapshot, person->id);
    const Person before = found ? *found : (Person){0};
    g_hash_table_insert(snapshot->people, (char *)person->id, (Person *)person);
    LIST_EACH (const char, group, strings_without(arena, before.groups, person->groups)) {
        list_remove(members_of_group(arena, snapshot, group), before.id);
    }
    LIST_EACH (const char, group, strings_without(arena, person->groups, before.groups)) {
        insert_in_order(arena, members_of_group(arena, snapshot, group), person->id);
    }
    List former = person_departments(arena, &before);
    List present = person_departments(arena, person);
    LIST_EACH (const char, department, strings_without(arena, former, present)) {
        list_remove(members_of_department(arena, snapshot, department), before.id);
    }
    LIST_EACH (const char, department, strings_without(arena, present, former)) {
        insert_in_order(arena, members_of_department(arena, snapshot, department), person->id);
    }
}
