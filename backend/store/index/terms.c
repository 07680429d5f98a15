#include "backend/store/index/terms.h"

#include <string.h>

enum {
    TERM_CHARACTERS_MAX = 8,
    TERM_LETTERS_MIN = 3,
    TERMS_IN_TEXT_MAX = 500,
};

typedef enum Script {
    SCRIPT_NONE,
    SCRIPT_LETTERS,
    SCRIPT_WIDE,
} Script;

static Script script_at(const char *at) {
    gunichar character = g_utf8_get_char(at);
    return !g_unichar_isalnum(character) ? SCRIPT_NONE
           : g_unichar_iswide(character) ? SCRIPT_WIDE
                                         : SCRIPT_LETTERS;
}

/* NULL where none begins. */
static char *term_at(Arena *arena, const char *start) {
    Script script = script_at(start);
    const char *end = start;
    int count = 0;
    for (; script && count < TERM_CHARACTERS_MAX && script_at(end) == script; count++) {
        end = g_utf8_next_char(end);
    }
    return count >= (script == SCRIPT_WIDE ? 1 : TERM_LETTERS_MIN)
               ? arena_copy_bytes(arena, start, end - start)
               : NULL;
}

List terms_of_text(Arena *arena, const char *text) {
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    List terms = {0};
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        char *term = term_at(arena, at);
        if (term && g_hash_table_add(known, term)) {
            list_append(arena, &terms, term);
        }
        if (terms.count > TERMS_IN_TEXT_MAX) {
            return list_of_one(arena, TERM_ANY);
        }
    }
    return terms;
}

/* A shorter end of the term before would find no fewer requests, so it is left out. */
List terms_of_word(Arena *arena, const char *word) {
    List terms = {0};
    const char *before = "";
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        const char *term = term_at(arena, at);
        if (term && !(*before && string_equals(g_utf8_next_char(before), term))) {
            strings_add_once(arena, &terms, term);
        }
        before = term ? term : "";
    }
    return terms;
}

/* By character, so that a part of a text folds as it does within the whole. */
const char *words_folded(Arena *arena, const char *text) {
    g_autoptr(GString) folded = g_string_sized_new(strlen(text));
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        g_string_append_unichar(folded, g_unichar_tolower(g_utf8_get_char(at)));
    }
    return arena_copy_bytes(arena, folded->str, folded->len);
}

int terms_scope(const char *tenant) {
    uint32_t scope = 0;
    for (const char *at = tenant; *at; at++) {
        scope = scope * 31 + (unsigned char)*at;
    }
    return (int)(scope & INT32_MAX);
}
