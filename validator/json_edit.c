#include "validator/json_edit.h"

#include <string.h>

static const char *past_space(const char *at) {
    return at + strspn(at, " \t\r\n");
}

static const char *past_string(const char *at) {
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

static const char *past_value(const char *at) {
    if (!strchr("\"[{", *at)) {
        return at + strcspn(at, ",]} \t\r\n");
    }
    int depth = 0;
    do {
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        at = *at == '"' ? past_string(at) : at + 1;
    } while (depth);
    return at;
}

/* The start of that member or item of the object or array at `at`, or NULL. */
static const char *find_part(const char *at, const char *name) {
    bool is_object = *at == '{';
    int64_t index = is_object ? -1 : g_ascii_strtoll(name, NULL, 10);
    for (at = past_space(at + 1); *at != '}' && *at != ']'; index--) {
        bool is_wanted = index == 0;
        if (is_object) {
            const char *end = past_string(at);
            is_wanted = (size_t)(end - at) == strlen(name) + 2 && g_str_has_prefix(at + 1, name);
            at = past_space(past_space(end) + 1);
        }
        if (is_wanted) {
            return at;
        }
        at = past_space(past_value(at));
        at = past_space(at + (*at == ','));
    }
    return NULL;
}

static const char *nested(Arena *arena, void **names, const char *value) {
    return *names ? arena_printf(arena, "{\"%s\": %s}", (char *)*names,
                                 nested(arena, names + 1, value))
                  : value;
}

static const char *splice(Arena *arena, const char *text, const char *from, const char *until,
                          const char *insertion) {
    const char *result =
        arena_printf(arena, "%.*s%s%s", (int)(from - text), text, insertion, until);
    return json_parse(arena, result, strlen(result), &(Error){.arena = arena}) ? result : NULL;
}

const char *json_text_set(Arena *arena, const char *text, const char *pointer, const char *value) {
    if (!json_parse(arena, text, strlen(text), &(Error){.arena = arena})) {
        return NULL;
    }
    const char *at = past_space(text);
    void **names = list_items(strings_split(arena, pointer, "/"));
    for (const char *part; *names && (*at == '{' || *at == '['); names++, at = part) {
        part = find_part(at, *names);
        if (!part) {
            const char *member =
                arena_printf(arena, "\"%s\": %s%s", (char *)*names, nested(arena, names + 1, value),
                             *past_space(at + 1) == '}' ? "" : ", ");
            return splice(arena, text, past_space(at + 1), past_space(at + 1), member);
        }
    }
    return splice(arena, text, at, past_value(at), nested(arena, names, value));
}
