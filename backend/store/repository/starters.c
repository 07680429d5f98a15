#include "backend/store/repository/starters.h"

#include "backend/access/permission.h"

bool process_starts_by_hand(const Process *process) {
    const Node *start = process->scope.start;
    return start && start->trigger.kind == TRIGGER_NONE;
}

Starters process_starters(const Process *process) {
    return (Starters){process->starter_users, process->starter_groups,
                      process->starter_departments};
}

static bool have_one_in_common(List some, List others) {
    LIST_EACH (const char, id, some) {
        if (strings_contain(others, id)) {
            return true;
        }
    }
    return false;
}

static void add_filing(Arena *arena, List *filings, Filing given) {
    Filing *filing = ARENA_NEW(arena, Filing);
    *filing = given;
    list_append(arena, filings, filing);
}

static void add_filings(Arena *arena, const Directory *directory, Starters starters,
                        const Person *person, List *filings) {
    bool is_open = !starters.users.count && !starters.groups.count && !starters.departments.count;
    bool is_named = is_open || strings_contain(starters.users, person->id) ||
                    have_one_in_common(starters.groups, person->groups);
    List departments = person_departments(arena, person);
    if (is_named && !departments.count) {
        add_filing(arena, filings, (Filing){person->id, NULL});
    }
    LIST_EACH (const char, department, departments) {
        if (is_named || have_one_in_common(starters.departments,
                                           department_line(arena, directory, department))) {
            add_filing(arena, filings, (Filing){person->id, department});
        }
    }
}

List starters_filings(Arena *arena, const Directory *directory, const Caller *caller,
                      Starters starters) {
    if (!caller->user || access_allows(caller, MAY_START_ANY_PROCESS)) {
        starters = (Starters){0};
    }
    const Person *known = caller->user ? directory->person(directory->context, caller->user) : NULL;
    Person own = known ? *known : (Person){.id = caller->user};
    own.groups = caller->groups;
    List filings = {0};
    add_filings(arena, directory, starters, &own, &filings);
    LIST_EACH (const char, id, own.files_for) {
        const Person *other = directory->person(directory->context, id);
        if (other && !other->has_left) {
            add_filings(arena, directory, starters, other, &filings);
        }
    }
    return filings;
}

const char *starters_note(Arena *arena, const Process *process) {
    Json *note = process_starts_by_hand(process) ? json_new_object(arena) : NULL;
    if (note) {
        json_put_strings(arena, note, "users", process->starter_users);
        json_put_strings(arena, note, "groups", process->starter_groups);
        json_put_strings(arena, note, "departments", process->starter_departments);
    }
    return json_print(arena, note);
}

bool starters_note_includes(Arena *arena, const Directory *directory, const char *note,
                            const Caller *caller) {
    Arena *scratch = arena_new();
    const Json *named = json_parse_stored(arena, note);
    Starters starters = {json_strings(scratch, json_get(named, "users")),
                         json_strings(scratch, json_get(named, "groups")),
                         json_strings(scratch, json_get(named, "departments"))};
    bool is_included =
        !json_is_null(named) && starters_filings(scratch, directory, caller, starters).count;
    arena_free(scratch);
    return is_included;
}
