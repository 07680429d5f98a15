/* The words and signs inside `${…}`, and the faults of an expression's text. */
#pragma once

#include "engine/base/base.h"

typedef struct Scanner {
    Arena *arena;
    const char *source;
    const char *at;
    Error *fault; /* the first one */
    bool is_feel; /* which has its own words, and uses only the faults */
} Scanner;

/* These skip white space, and move on only if they find what they look for. A word must be whole:
 * `or` is not found in `order`. */
bool scanner_sees(Scanner *scanner, const char *token);
bool scanner_take(Scanner *scanner, const char *token);
const char *scanner_take_name(Scanner *scanner);
/* A string, a number, true, false or null. */
const Json *scanner_take_constant(Scanner *scanner);
/* Takes the token, or records a fault. */
bool scanner_expect(Scanner *scanner, const char *token);

/* Both return NULL. `cause` may use {detail}. */
void *scanner_fail(Scanner *scanner, Text cause, const char *detail);
void *scanner_fail_unsupported(Scanner *scanner, const char *feature);
