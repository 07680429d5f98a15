/* The words, names and constants of FEEL's text. All of these skip white space and comments, and
 * move on only if they find what they look for. */
#pragma once

#include "engine/expression/feel/feel.h"
#include "engine/expression/scanner.h"

/* A word must be whole, and a space in `token` stands for any white space. */
bool words_see(Scanner *scanner, const char *token);
bool words_take(Scanner *scanner, const char *token);
/* Takes the token, or records a fault. */
bool words_expect(Scanner *scanner, const char *token);
bool words_are_over(Scanner *scanner);
/* Such as `and` or `then`, which cannot begin a value. */
bool words_see_joining_word(Scanner *scanner);

/* The longest of `known`, or else all words up to a keyword. NULL if no name begins here. */
const char *words_take_name(Scanner *scanner, List known);
/* A name that is being given, and ends only at one of the `stops`. It may hold keywords and the
 * signs . / - ' + and *. */
const char *words_take_new_name(Scanner *scanner, const char *stops);
/* A string, a number, true, false, null or `@"2026-01-31"`. */
bool words_take_constant(Scanner *scanner, Value *value);
