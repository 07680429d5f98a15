/* Comparisons with constants cut a field's values into a few regions, inside which no comparison
 * changes. One value from each region therefore shows all that the conditions can do.
 *
 * - Each value that the record allows lies in exactly one region of its field.
 * - A field that a condition compares in any other way than its kind allows is not cut. */
#pragma once

#include "engine/definition/form/record.h"

enum {
    REGIONS_MAX = 63 /* of one field */
};

typedef enum RegionKind {
    REGION_EMPTY,   /* the field has no value. Every field has this one, first */
    REGION_VALUE,   /* one constant, or one of the field's options */
    REGION_BETWEEN, /* the numbers above `low` and below `high` */
    REGION_OTHER,   /* any text, or other value, that no constant names */
} RegionKind;

typedef struct Region {
    RegionKind kind;
    const Json *value; /* an example */
    const Json *other; /* a second one; NULL where it has no other */
    const Json *low;   /* each is NULL where it has no such end */
    const Json *high;
} Region;

/* One field, or one member of a variable. */
typedef struct Cut {
    const char *name; /* period.days */
    const char *variable;
    List path;                /* of names, the variable's first */
    const RecordField *field; /* NULL where the record has none of that name */
    List regions;             /* of Region; numbers in their order */
} Cut;

/* Of Cut: the fields that the conditions compare with constants. The field's own limits and options
 * cut it too, and what none of its forms allows is left out. */
List regions_cut(Arena *arena, const Process *process, List conditions);
/* For a field that no condition compares: it is empty, or it is not. */
Cut *cut_of_field(Arena *arena, const Process *process, const char *name);

/* Adds to `read` the cuts that the condition reads. False unless they alone decide it. */
bool cuts_read_by(Arena *arena, List cuts, const Expression *condition, List *read);
/* Sets the cut's place in an object of variables. */
void cut_put(Arena *arena, const Cut *cut, const Json *value, Json *variables);
/* Whether the fixed limits and options of one component allow a value. */
bool field_permits(const FormField *field, const Json *value);
/* A value that is likely to meet the component's rules, for the `nth` (0 or 1) time. */
Json *field_example(Arena *arena, const FormField *field, int nth);

typedef enum Truth {
    TRUTH_NO,
    TRUTH_YES,
    TRUTH_FAILS, /* the engine would refuse the command */
} Truth;

/* By the engine's evaluator, with the record's types. */
Truth regions_test(Arena *arena, const Process *process, const Expression *condition,
                   const Json *variables);
