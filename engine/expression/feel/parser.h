/* What the parsers of expressions and of types share. */
#pragma once

#include "engine/expression/feel/tree.h"
#include "engine/expression/feel/words.h"

typedef struct Local {
    const char *name;
    const struct Local *outer;
} Local;

typedef struct Parser {
    Scanner scanner;
    Arena *arena;
    List known_names;  /* the caller's, of those that are not plain */
    List own_names;    /* the same, of the expression's own */
    GHashTable *types; /* by name; may be NULL */
    const Local *locals;
    int filter_depth;
    int depth;
    const char *tests_at; /* a bracket here may hold several tests, as in `x in (1, 2)` */
} Parser;

/* False, with a fault, if it would nest too deep. Otherwise lower `depth` on the way out. */
bool parser_descend(Parser *parser);
/* NULL if no name begins here. */
const char *parser_take_name(Parser *parser);
/* Never NULL, also after a fault. */
const ValueType *parse_type(Parser *parser);
