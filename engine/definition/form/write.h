/* One write to a record, from whichever route: what may be set, what follows from it, and whether
 * the result meets the rules. */
#pragma once

#include "engine/definition/form/sheet.h"

typedef struct Write {
    const Record *record; /* may be NULL */
    Outside stored;
    const Json *variables; /* or NULL */
    List removed;
    /* The step that it is made at, whose defaults count; or NULL. */
    const Node *step;
    List locals;         /* variables that only this step has, which its formulas may read */
    List unseen;         /* see Sheet */
    bool is_persons;     /* the step's marks bind it */
    bool is_complete;    /* otherwise no field is required */
    bool is_half_filled; /* checks across fields do not count yet */
    bool is_start;
    bool computes_all;
    bool is_unchecked; /* the engine's own, which nobody could correct */
    bool only_checks;  /* nothing is written: does the step accept what is stored? */
    /* What is stored came with the start, as this step's input, and has yet to meet its rules. */
    bool checks_stored;
} Write;

/* What is to be stored. */
typedef struct Written {
    const Json *variables;
    List removed;
} Written;

/* A stored value that the write leaves as it is need only be there, where it is required. Fails
 * with `variable_not_writable`, `field_invalid` or `check_failed`, or if the budget is spent. */
bool write_settle(Arena *arena, const Write *write, Written *written, Error *error);

/* The same for a page: {values, states, errors, problems}. `values` has `shown`, the stored
 * variables, as the write leaves them. It fails only for what no field could be blamed for. */
Json *write_report(Arena *arena, const Write *write, const Json *shown, bool lists_problems,
                   Language language, Error *error);

/* The rest is for this folder. */

typedef struct Refusal {
    Error error;
    const char *at; /* the key of a state, or NULL */
} Refusal;

typedef struct Review {
    const Write *write;
    Sheet *sheet;
    const Form *form;    /* the step's, or else the record's */
    GHashTable *origins; /* the stored line that each sent one was; NULL while there is none */
    GHashTable *spared;  /* for a field, a tally of its stored values */
    GHashTable *unique;  /* the values of unique fields so far, each after its component's id */
    List refusals;
    Json *states; /* for a page, which also wants every refusal; else NULL */
} Review;

/* review.c */
void review_form(Review *review);
/* An empty one, which is to be raised. */
Error *review_refusal(Review *review, const FormField *field, const Line *line);

/* lines.c. Finds the stored line that each line of `sent` was, and puts back the cells that its
 * person could not send. Gives the name of a list whose lines cannot be told apart, or NULL. */
const char *lines_restore(Review *review, List fields, Json *sent, const Json *stored);
/* Takes `$line` and `$new` out. */
void lines_unmark(List fields, const Json *holder);
