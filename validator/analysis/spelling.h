/* Finds the name that a designer probably meant. */
#pragma once

#include "engine/base/base.h"

/* Whether one could be a slip for the other. Names that differ only in a number, such as
 * signers and signers2, are not. */
bool spelling_is_close(const char *word, const char *name);
/* The nearest of those that are close, or NULL. */
const char *spelling_nearest(const char *word, List names);
/* "Did you mean “amount”? ", to begin a hint with. Empty for NULL. */
Text spelling_suggestion(Arena *arena, const char *name);
