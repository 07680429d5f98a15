#include <string.h>

#include "engine/expression/juel/term.h"

/* Stands for a `${…}` part in a template. XML cannot hold it. */
#define GAP "\x1f"

static void add_words(Arena *arena, List *words, const Term *term, const char *separators);

static void add_template(Arena *arena, List *words, const Term *template, const char *separators) {
    GString *text = arena_string_buffer(arena);
    List gaps = {0};
    LIST_EACH (const Term, part, template->parts) {
        const char *constant = part->kind == TERM_CONSTANT ? json_string(part->constant) : NULL;
        g_string_append(text, constant ? constant : GAP);
        if (!constant) {
            list_append(arena, &gaps, part);
        }
    }
    size_t passed = 0;
    LIST_EACH (const char, word, strings_split(arena, text->str, separators)) {
        if (!strstr(word, GAP)) {
            list_append(arena, words, word);
        } else if (string_equals(word, GAP) && passed < gaps.count) {
            add_words(arena, words, gaps.items[passed], separators);
        }
        for (; *word; word++) {
            passed += *word == *GAP;
        }
    }
}

static void add_words(Arena *arena, List *words, const Term *term, const char *separators) {
    if (term->kind == TERM_CONSTANT && json_string(term->constant)) {
        list_append_all(arena, words,
                        strings_split(arena, json_string(term->constant), separators));
    } else if (term->kind == TERM_CONSTANT && !json_is_null(term->constant)) {
        list_append(arena, words, json_print(arena, term->constant));
    } else if (term->kind == TERM_CHOICE) {
        add_words(arena, words, term_part(term, 1), separators);
        add_words(arena, words, term_part(term, 2), separators);
    } else if (term->kind == TERM_TEMPLATE) {
        add_template(arena, words, term, separators);
    }
}

List expression_spelt_words(Arena *arena, const Expression *expression, const char *separators) {
    List words = {0};
    if (expression->root) {
        add_words(arena, &words, expression->root, separators);
    }
    return words;
}
