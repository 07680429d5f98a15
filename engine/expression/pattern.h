/* Regular expressions with the meaning that JavaScript gives them, so that a page and the server
 * agree, and with a budget, so that no text can keep the server busy. */
#pragma once

#include "engine/base/base.h"
#include "engine/expression/budget.h"

/* It lives as long as its arena, and may be used by many threads. */
typedef struct Pattern Pattern;

typedef enum PatternOutcome {
    PATTERN_ABSENT,
    PATTERN_FOUND,
    PATTERN_TOO_COSTLY,
} PatternOutcome;

/* As `new RegExp(source)`. NULL if it is not valid. */
const Pattern *pattern_compile(Arena *arena, const char *source);
/* For FEEL: it reads whole characters and not UTF-16 units, and knows XPath's `\p{…}`, `[a-z-[x]]`
 * and flags, which are `s`, `m`, `i`, `x` and `q`. */
const Pattern *pattern_compile_with_flags(Arena *arena, const char *source, const char *flags);

/* Whether it matches anywhere in the text. With no budget, it has a whole one to itself. */
PatternOutcome pattern_test(const Pattern *pattern, const char *text, Budget *budget);

/* A text that is searched again and again, for a pattern with flags. */
typedef struct PatternSearch PatternSearch;

PatternSearch *pattern_search(Arena *arena, const Pattern *pattern, const char *text,
                              Budget *budget);
PatternOutcome pattern_next(PatternSearch *search);
bool pattern_last_match_is_empty(const PatternSearch *search);
size_t pattern_group_count(const Pattern *pattern);
/* Appends a group of the last match, where 0 is all of it. */
void pattern_append_group(const PatternSearch *search, size_t group, GString *text);
/* Appends what the last search passed over: up to its match, or else to the end. */
void pattern_append_skipped(const PatternSearch *search, GString *text);

/* A text's length as a form's page measures it: `text.trim().length`. */
size_t javascript_trimmed_length(const char *text);
