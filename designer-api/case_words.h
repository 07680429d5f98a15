/* Some choices of an axis in words: "Amount is over 5,000 and up to 10,000". */
#pragma once

#include "designer-api/case_axes.h"

typedef struct Wording {
    Arena *arena;
    Language language;
    Namer namer;
} Wording;

/* `choices` has a bit for each. It has some of them, and not all. */
const char *case_words(const Wording *wording, const Process *process, const Axis *axis,
                       uint64_t choices);
/* What a result's cell of the step's table gives: the names of approvers, or else one value. */
List cell_words(const Wording *wording, const Node *step, const Expression *cell);
/* Fills the places of `pattern`, in the wording's language. */
const char *words_fill(const Wording *wording, Text pattern, const char *const *params);
const char *words_join(const Wording *wording, List words, Text separator);
