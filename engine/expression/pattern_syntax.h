/* Rewrites a JavaScript pattern for PCRE2, wherever the two read the same text differently. */
#pragma once

#include "engine/base/base.h"

typedef struct PatternOptions {
    bool is_unicode; /* see pattern_compile_with_flags */
    bool dot_matches_all;
    bool is_multiline;
    bool ignores_spaces;
    bool is_literal;
} PatternOptions;

typedef struct PatternText {
    GString *ascii;
    /* What a matcher can do without moving forward, and so without being seen to work. */
    size_t largest_count; /* the 9 of `a{9}` */
    size_t longest_class; /* in characters */
} PatternText;

/* Appends to `text->ascii`. False for some patterns that are not valid; PCRE2 refuses the rest. */
bool pattern_translate(const char *source, PatternOptions options, PatternText *text);
/* A text's characters, or else its UTF-16 units, and then a 0. The caller frees them. */
gunichar *pattern_units(const char *text, bool is_unicode, size_t *count);
/* What JavaScript's `\s` matches, and its trim() removes. */
bool javascript_is_space(gunichar character);
