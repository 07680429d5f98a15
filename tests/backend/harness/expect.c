#include "tests/backend/harness/expect.h"

#include <criterion/criterion.h>
#include <string.h>

static const int64_t PATIENCE_US = 30 * G_TIME_SPAN_SECOND;

Json *json_at(const Json *value, const char *path) {
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    for (char **step = steps; value && *step; step++) {
        value = cJSON_IsArray(value)
                    ? cJSON_GetArrayItem(value, (int)g_ascii_strtoll(*step, NULL, 10))
                    : json_get(value, *step);
    }
    return (Json *)value;
}

const char *text_at(const Json *value, const char *path) {
    return json_string(json_at(value, path));
}

const char *read_file(const char *path) {
    char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "%s cannot be read", path);
    return arena_own(test_arena(), text, g_free);
}

Json *expect_answer(const char *file, int line, Response response, int status, const char *code) {
    if (response.status != status ||
        (code && !string_equals(text_at(response.json, "error.code"), code))) {
        cr_assert_fail("%s:%d: %s should give %d %s, but gave %d %.4000s", file, line,
                       response.request, status, code ? code : "", response.status, response.body);
    }
    return response.json;
}

/* The path to the first place that differs, or NULL. */
static const char *find_difference(const Json *value, const Json *pattern, const char *path) {
    bool is_array = cJSON_IsArray(pattern);
    if (!is_array && !cJSON_IsObject(pattern)) {
        bool is_same = json_is_null(pattern) ? json_is_null(value) : json_equals(value, pattern);
        return is_same ? NULL : path;
    }
    if (is_array ? !cJSON_IsArray(value) || json_count(value) != json_count(pattern)
                 : !cJSON_IsObject(value)) {
        return path;
    }
    const Json *item = json_first(value);
    int index = 0;
    JSON_EACH (part, pattern) {
        const char *difference = is_array
                                     ? find_difference(item, part, TEXT("%s.%d", path, index++))
                                     : find_difference(json_get(value, part->string), part,
                                                       TEXT("%s.%s", path, part->string));
        if (difference) {
            return difference;
        }
        item = item ? item->next : NULL;
    }
    return NULL;
}

void expect_match(const char *file, int line, const Json *value, const char *pattern) {
    Arena *arena = test_arena();
    Error error = {.arena = arena};
    const char *text = json_from_quotes(arena, pattern);
    const Json *expected = json_parse(arena, text, strlen(text), &error);
    cr_assert(expected, "%s:%d: the pattern is not JSON: %s", file, line, error.message.english);
    const char *difference = find_difference(value, expected, "$");
    if (difference) {
        cr_assert_fail("%s:%d: differs at %s\nexpected %s\nfound    %.6000s", file, line,
                       difference, text, json_print(arena, value));
    }
}

void wait_or_fail(const char *file, int line, const char *condition, int64_t since_us) {
    if (g_get_monotonic_time() - since_us > PATIENCE_US) {
        cr_assert_fail("%s:%d: never came true: %s", file, line, condition);
    }
    g_usleep(20 * G_TIME_SPAN_MILLISECOND);
}
