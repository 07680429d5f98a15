/* The terms by which any part of a text can be found.
 *
 * A text is cut into runs of letters and digits, with Chinese characters in runs of their own. From
 * each place in a run begins a term, which goes on for up to eight characters. So whatever stands
 * in a run is the beginning of a term. Fewer than three letters or digits make no term. */
#pragma once

#include "engine/base/base.h"

/* Stands alone for a text with too many terms. Every search reads such a request. */
#define TERM_ANY ""

/* Of a text in lower case, each once. */
List terms_of_text(Arena *arena, const char *text);
/* A text that holds `word` has a term that begins with each of these. There may be none. */
List terms_of_word(Arena *arena, const char *word);
const char *words_folded(Arena *arena, const char *text);
/* The column `scope` of hi_term. */
int terms_scope(const char *tenant);
