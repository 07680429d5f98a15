#include "validator/proof/example_people.h"

#include <string.h>

#include "validator/analysis/mentions.h"

static const char MEMBER_SUFFIX[] = " 1";

typedef struct Examples {
    Arena *arena;
    bool has_people;
    const Json *posts;
} Examples;

/* The N of an id such as "M2", or else 0. */
static guint64 level_in(const char *id, char letter) {
    guint64 level = 0;
    if (id[0] == letter) {
        g_ascii_string_to_unsigned(id + 1, 10, 1, APPROVER_LEVEL_MAX, &level, NULL);
    }
    return level;
}

static const char *next_level(const Examples *examples, const char *id, char letter) {
    guint64 level = level_in(id, letter) + 1;
    return examples->has_people && level <= APPROVER_LEVEL_MAX
               ? arena_printf(examples->arena, "%c%d", letter, (int)level)
               : NULL;
}

static const Person *find_person(void *context, const char *id) {
    const Examples *examples = context;
    Arena *arena = examples->arena;
    if (!id) {
        return NULL;
    }
    Person *person = ARENA_NEW(arena, Person);
    id = arena_copy_string(arena, id);
    *person = (Person){
        .id = id, .name = id, .manager = next_level(examples, id, 'M'), .department = "D1"};
    if (g_str_has_suffix(id, MEMBER_SUFFIX)) {
        person->groups =
            list_of_one(arena, arena_copy_bytes(arena, id, strlen(id) - strlen(MEMBER_SUFFIX)));
    }
    return person;
}

static List find_members(void *context, const char *group) {
    const Examples *examples = context;
    Arena *arena = examples->arena;
    return examples->has_people
               ? list_of_one(arena, arena_printf(arena, "%s%s", group, MEMBER_SUFFIX))
               : (List){0};
}

static bool has_group(void *context G_GNUC_UNUSED, const char *group G_GNUC_UNUSED) {
    return true;
}

static const Department *find_department(void *context, const char *id) {
    const Examples *examples = context;
    Arena *arena = examples->arena;
    Department *department = ARENA_NEW(arena, Department);
    id = arena_copy_string(arena, id);
    *department = (Department){
        .id = id,
        .name = id,
        .parent = next_level(examples, id, 'D'),
        .head = examples->has_people ? arena_printf(arena, "H%d", (int)level_in(id, 'D')) : NULL,
        .members = find_members(context, id),
        .posts = examples->posts};
    return department;
}

static const Json *example_posts(Arena *arena, const Process *process) {
    Json *posts = json_new_object(arena);
    LIST_EACH (const Mention, mention, process_mentions(arena, process)) {
        if (mention->kind == NAME_POST && !json_get(posts, mention->id)) {
            json_put_strings(arena, posts, mention->id,
                             list_of_one(arena, arena_printf(arena, "%s 1", mention->id)));
        }
    }
    return posts;
}

Directory example_directory(Arena *arena, const Process *process, bool has_people) {
    Examples *examples = ARENA_NEW(arena, Examples);
    *examples = (Examples){arena, has_people, has_people ? example_posts(arena, process) : NULL};
    return (Directory){find_person, find_members, has_group, find_department, examples};
}
