#include "engine/base/text.h"

#include <string.h>

enum {
    QUOTED_CHARACTERS_MAX = 300
};

static const char *const LANGUAGE_KEYS[] = {[LANGUAGE_ENGLISH] = "en", [LANGUAGE_CHINESE] = "zh"};

Language language_from_tag(const char *tag) {
    return tag && g_ascii_strncasecmp(tag, "zh", 2) == 0 ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH;
}

const char *text_in(Text text, Language language) {
    return language == LANGUAGE_CHINESE ? text.chinese : text.english;
}

Json *params_to_json(Arena *arena, const char *const *params) {
    Json *object = json_new_object(arena);
    for (; params && params[0]; params += 2) {
        json_put_string(arena, object, params[0], params[1]);
    }
    return object;
}

void json_put_text(Arena *arena, Json *params, const char *key, Text text) {
    Json *both = json_put(arena, params, key, json_new_object(arena));
    json_put_string(arena, both, LANGUAGE_KEYS[LANGUAGE_ENGLISH], text.english);
    json_put_string(arena, both, LANGUAGE_KEYS[LANGUAGE_CHINESE], text.chinese);
}

static const Json *param_in(const Json *param, Language language) {
    const Json *translated = json_get(param, LANGUAGE_KEYS[language]);
    return translated ? translated : param;
}

Json *params_in(Arena *arena, const Json *params, Language language) {
    Json *plain = json_new_object(arena);
    JSON_EACH (param, params) {
        json_put_copy(arena, plain, param->string, param_in(param, language));
    }
    return plain;
}

static const char *fill(Arena *arena, const char *pattern, const Json *params, Language language) {
    if (!pattern) {
        return NULL;
    }
    GString *filled = arena_string_buffer(arena);
    while (*pattern) {
        const char *close = *pattern == '{' ? strchr(pattern, '}') : NULL;
        const Json *param =
            close ? json_get(params, arena_copy_bytes(arena, pattern + 1, close - pattern - 1))
                  : NULL;
        if (!param) {
            g_string_append_c(filled, *pattern++);
            continue;
        }
        param = param_in(param, language);
        if (!json_is_null(param)) {
            g_string_append(filled,
                            json_string(param) ? json_string(param) : json_print(arena, param));
        }
        pattern = close + 1;
    }
    return filled->str;
}

Text text_fill(Arena *arena, Text pattern, const Json *params) {
    return (Text){fill(arena, pattern.english, params, LANGUAGE_ENGLISH),
                  fill(arena, pattern.chinese, params, LANGUAGE_CHINESE)};
}

const char *quote_shortened(Arena *arena, const char *text) {
    if (!text || g_utf8_strlen(text, -1) <= QUOTED_CHARACTERS_MAX) {
        return text;
    }
    const char *end = g_utf8_offset_to_pointer(text, QUOTED_CHARACTERS_MAX);
    return arena_printf(arena, "%.*s…", (int)(end - text), text);
}
