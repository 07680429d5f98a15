/* The parsed form of an expression. Runs of operators and of members are lists, not nested trees,
 * so the depth of a tree is bounded by the nesting that the parser counts. */
#pragma once

#include "engine/expression/evaluation.h"

typedef struct Callable Callable;

typedef enum Operator {
    /* The first six have the values of Relation. */
    OPERATOR_EQUAL = RELATION_EQUAL,
    OPERATOR_NOT_EQUAL = RELATION_NOT_EQUAL,
    OPERATOR_LESS = RELATION_LESS,
    OPERATOR_LESS_OR_EQUAL = RELATION_LESS_OR_EQUAL,
    OPERATOR_GREATER = RELATION_GREATER,
    OPERATOR_GREATER_OR_EQUAL = RELATION_GREATER_OR_EQUAL,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_NOT,
    OPERATOR_NEGATE,
    OPERATOR_EMPTY,
} Operator;

typedef enum TermKind {
    TERM_CONSTANT,
    TERM_VARIABLE,
    TERM_TEMPLATE, /* its parts, joined as text */
    TERM_UNARY,    /* `operation` on its one part */
    TERM_CHOICE,   /* first ? second : third */
    TERM_FUNCTION, /* `callable` on its parts */
    TERM_CHAIN,    /* a first part, then steps, each applied to the value so far */
    TERM_STEP_OPERATION,
    TERM_STEP_MEMBER,
    TERM_STEP_METHOD,
} TermKind;

typedef struct Term {
    TermKind kind;
    Operator operation;
    const Json *constant;
    const char *name;
    const Callable *callable;
    List parts; /* of Term */
} Term;

static inline const Term *term_part(const Term *term, size_t index) {
    return term->parts.items[index];
}

static inline bool operator_is_relation(Operator operation) {
    return operation <= OPERATOR_GREATER_OR_EQUAL;
}

/* `execution` or `task`: the two names through which a model reaches its variables. */
static inline bool name_is_scope(const char *name) {
    return string_equals(name, "execution") || string_equals(name, "task");
}
