/* A record while one write is worked out: the stored variables, with what the write makes of them.
 */
#pragma once

#include "engine/definition/form/bindings.h"

typedef struct Sheet {
    Arena *arena;
    const Record *record;
    Outside stored;
    Outside present;
    Json *values;        /* its own copies, which it may change */
    GHashTable *owned;   /* their names, and those of the removed ones */
    GHashTable *changed; /* the variables that differ from the stored ones */
    GHashTable *filled;  /* the values that came from a default */
    List unseen;         /* a rule that reads one of these paths is left out */
    Budget budget;
    size_t memory_due; /* the step at which the memory budget is next asked */
    Json *problems;    /* unless it is NULL, the expressions that fail are noted here */
    GHashTable *noted;
    Language language;
    Error *error; /* once it is set, nothing more is worked out */
} Sheet;

Sheet *sheet_new(Arena *arena, const Record *record, Outside stored, Error *error);
const Json *sheet_stored(const Sheet *sheet, const char *variable);
const Json *sheet_variable(const Sheet *sheet, const char *variable);
/* It takes `value`. NULL removes the variable. */
void sheet_put(Sheet *sheet, const char *variable, Json *value);
/* `line` is NULL for a field that is no column. */
const Json *sheet_cell(const Sheet *sheet, const FormField *field, const Line *line);
bool sheet_has_changed(const Sheet *sheet, const char *path);
bool sheet_has_changed_any(const Sheet *sheet, List paths);
/* Of Line: those of one list's value. */
List sheet_lines(Sheet *sheet, const FormField *list, const Line *outer);
/* False, with the error set, once the budget is spent. */
bool sheet_spend(Sheet *sheet, size_t steps);

bool sheet_sees(const Sheet *sheet, const FormRule *rule);
/* NULL for no rule, and for one that is left out. */
const Json *sheet_rule_value(Sheet *sheet, const FormRule *rule, const Line *line);
/* The same, rounded or cut to what `field` stores. */
Json *sheet_field_value(Sheet *sheet, const FormField *field, const FormRule *rule,
                        const Line *line);

/* compute.c. Works out the defaults, formulas and hiding conditions that follow from what has
 * changed, or else `all`. `defaults` has the FormField whose default counts, by name. */
void sheet_compute(Sheet *sheet, GHashTable *defaults, bool all);
