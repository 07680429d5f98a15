#include "engine/definition/form/paths.h"

#include <string.h>

bool path_covers(const char *outer, const char *inner) {
    size_t length = strlen(outer);
    return strncmp(outer, inner, length) == 0 && (!inner[length] || inner[length] == '.');
}

bool paths_cover(List outers, const char *inner) {
    LIST_EACH (const char, outer, outers) {
        if (path_covers(outer, inner)) {
            return true;
        }
    }
    return false;
}

static bool lies_within(const char *path, const char *outer) {
    return path_covers(outer, path) && path[strlen(outer)];
}

bool paths_lie_within(List paths, const char *outer) {
    LIST_EACH (const char, path, paths) {
        if (lies_within(path, outer)) {
            return true;
        }
    }
    return false;
}

bool paths_overlap(List paths, const char *path) {
    return paths_cover(paths, path) || paths_lie_within(paths, path);
}

const char *path_variable(Arena *arena, const char *path) {
    return arena_copy_bytes(arena, path, strcspn(path, "."));
}

/* Collects the objects that have the last of `names`, which ends in NULL. */
static void find_holders(Arena *arena, const Json *value, void **names, List *holders) {
    JSON_EACH (item, cJSON_IsArray(value) ? value : NULL) {
        find_holders(arena, item, names, holders);
    }
    const Json *member = json_get(value, names[0]);
    if (member && names[1]) {
        find_holders(arena, member, names + 1, holders);
    } else if (member) {
        list_append(arena, holders, value);
    }
}

static List holders_of(Arena *arena, const char *path, const char *variable, const Json *value,
                       const char **last) {
    List holders = {0};
    List names =
        lies_within(path, variable) ? strings_split(arena, path + strlen(variable), ".") : holders;
    if (names.count) {
        find_holders(arena, value, names.items, &holders);
    }
    *last = list_last(names);
    return holders;
}

Json *value_unfolded(Arena *arena, const Json *value) {
    if (!json_is_folded(value)) {
        return json_share(arena, value);
    }
    Json *tree = json_parse_stored(arena, value->valuestring);
    return tree ? tree : json_new_null(arena);
}

List values_at(Arena *arena, const char *path, const char *variable, const Json *value) {
    if (value && string_equals(path, variable)) {
        return list_of_one(arena, value);
    }
    const char *last = NULL;
    List values = {0};
    LIST_EACH (const Json, holder, holders_of(arena, path, variable, value, &last)) {
        list_append(arena, &values, json_get(holder, last));
    }
    return values;
}

const Json *value_as_seen(Arena *arena, List hidden, const char *variable, const Json *value) {
    if (!(json_first(value) || json_is_folded(value)) || !paths_lie_within(hidden, variable)) {
        return value;
    }
    Json *seen = json_is_folded(value) ? value_unfolded(arena, value) : json_copy(arena, value);
    LIST_EACH (const char, path, hidden) {
        const char *last = NULL;
        LIST_EACH (Json, holder, holders_of(arena, path, variable, seen, &last)) {
            json_remove(holder, last);
        }
    }
    return seen;
}

Json *member_at(const Json *object, List names) {
    Json *member = NULL;
    LIST_EACH (const char, name, names) {
        object = member = json_get(object, name);
    }
    return member;
}

bool member_set(Arena *arena, Json *object, List names, Json *value) {
    for (size_t i = 0; i + 1 < names.count && cJSON_IsObject(object); i++) {
        Json *inner = json_get(object, names.items[i]);
        object = json_is_null(inner) && value
                     ? json_set(arena, object, names.items[i], json_new_object(arena))
                     : inner;
    }
    if (!cJSON_IsObject(object)) {
        return false;
    }
    if (value) {
        json_set(arena, object, list_last(names), value);
    } else {
        json_remove(object, list_last(names));
    }
    return true;
}
