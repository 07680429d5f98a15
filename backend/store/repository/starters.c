#include "backend/store/repository/starters.h"

#include "backend/access/permission.h"

bool process_starts_by_hand(const Process *process) {
    const Node *start = process->scope.start;
    return start && start->trigger.kind == TRIGGER_NONE;
}

bool starters_include(const Caller *caller, List users, List groups) {
    LIST_EACH (const char, group, groups) {
        if (strings_contain(caller->groups, group)) {
            return true;
        }
    }
    return (!users.count && !groups.count) || !caller->user ||
           access_allows(caller, MAY_START_ANY_PROCESS) || strings_contain(users, caller->user);
}

const char *starters_note(Arena *arena, const Process *process) {
    Json *note = process_starts_by_hand(process) ? json_new_object(arena) : NULL;
    if (note) {
        json_put_strings(arena, note, "users", process->starter_users);
        json_put_strings(arena, note, "groups", process->starter_groups);
    }
    return json_print(arena, note);
}

bool starters_note_includes(Arena *arena, const char *note, const Caller *caller) {
    const Json *named = json_parse_stored(arena, note);
    return !json_is_null(named) &&
           starters_include(caller, json_strings(arena, json_get(named, "users")),
                            json_strings(arena, json_get(named, "groups")));
}
