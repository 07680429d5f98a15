/* The parsed form of FEEL, for the evaluator and for whoever reasons about an expression.
 * Brackets leave no node. A tree is at most FEEL_DEPTH_MAX deep, so a walk may recurse. */
#pragma once

#include "engine/expression/feel/feel.h"

enum {
    FEEL_BYTES_MAX = 16 * 1024,
    FEEL_DEPTH_MAX = 200,
};

/* Each comment lists the node's parts. */
typedef enum FeelKind {
    FEEL_CONSTANT, /* none: `value` */
    FEEL_VARIABLE, /* none: `name`, which nothing in the expression binds */
    FEEL_LOCAL,    /* none: `name`, of a loop, a parameter, an earlier entry, `item` or `?` */
    FEEL_FIELD,    /* none: `name` inside a filter: the item's entry if it has one, or a variable */
    FEEL_MEMBER,   /* the base: `base.name` */
    FEEL_FILTER,   /* the list, the condition or index */
    FEEL_CALL,     /* the arguments, of the built-in or supplied function `name` */
    FEEL_APPLY,    /* an expression that gives a function, then the arguments */
    FEEL_NEGATE,   /* the operand */
    FEEL_ADD,      /* left, right; so have the next five */
    FEEL_SUBTRACT,
    FEEL_MULTIPLY,
    FEEL_DIVIDE,
    FEEL_POWER,
    FEEL_COMPARE,     /* by `relation` */
    FEEL_AND,         /* two or more */
    FEEL_OR,          /* two or more */
    FEEL_BETWEEN,     /* the value, low, high */
    FEEL_IN,          /* the value, then the tests, of which one must pass */
    FEEL_INSTANCE_OF, /* the value: `type` */
    FEEL_IF,          /* the condition, then, else */
    FEEL_FOR,         /* each FEEL_LOOP, then the body; so have the next two */
    FEEL_SOME,
    FEEL_EVERY,
    FEEL_LOOP,      /* the list, or the first and the last of `a..b`: `name` in them */
    FEEL_LIST,      /* the items */
    FEEL_CONTEXT,   /* the entries, each with its `label` */
    FEEL_INTERVAL,  /* start, end: `includes_start`, `includes_end` */
    FEEL_BOUND,     /* the end of `< 5`: `relation` */
    FEEL_FUNCTION,  /* each FEEL_PARAMETER, then the body */
    FEEL_PARAMETER, /* none: `name`, `type` */
    FEEL_TESTS,     /* the root of unary tests, of which one must pass; `-` has none */
    FEEL_NOT_TESTS, /* the same inside not(…) */
} FeelKind;

typedef struct FeelNode {
    FeelKind kind;
    List parts; /* of FeelNode */
    const char *name;
    const char *label; /* the key of an entry, or the name of a named argument */
    Value value;
    Relation relation;
    const ValueType *type;
    const FeelFunction *built_in; /* of a call; NULL if the caller must supply it */
    bool includes_start;
    bool includes_end;
    bool reads_input; /* it holds a `?`, so as a test it is a condition of its own */
    int depth;
    size_t start; /* its bytes in expression_source */
    size_t end;
} FeelNode;

/* NULL for JUEL, and for an expression with a fault. */
const FeelNode *feel_tree(const Expression *expression);
/* The names in its FEEL_CALLs that are not built in, once each. */
List feel_supplied_functions(Arena *arena, const Expression *expression);
/* What it reads, once each and as far as members lead: `lines.amount` for `sum(lines.amount)`, and
 * both that and `amount` for `lines[amount > 5]`, which also reads `lines`. */
List feel_paths(Arena *arena, const Expression *expression);

static inline const FeelNode *feel_part(const FeelNode *node, size_t index) {
    return node->parts.items[index];
}
