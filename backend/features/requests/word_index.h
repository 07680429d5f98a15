/* Narrows a search for words to the few requests that may have them. */
#pragma once

#include "backend/platform/server/work.h"

enum {
    SEARCH_WORDS_MAX = 8,
    /* Up to so many are read one by one. What more requests have is soon found by walking a list.
     */
    CANDIDATES_MAX = 1000,
};

/* Sets `ids` to `(1,2)` for IN, or to NULL if the index cannot narrow it: the words are common or
 * short, or older requests are still being indexed. It knows nothing of what is hidden, so by_words
 * must still be applied. `search` may be NULL. */
bool word_candidates(Work *work, const char *search, const Sql **ids, Error *error);
/* Any kind of space parts them, also a full-width one. `search` may be NULL. */
List search_words(Arena *arena, const char *search);
