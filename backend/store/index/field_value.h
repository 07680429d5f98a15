/* How the index of fields spells a value, so that the database compares texts in place of values.
 */
#pragma once

#include "engine/definition/form/record.h"
#include "engine/state/world.h"

/* The first letter of a spelling, by which values of different types never meet. */
#define SPELT_BOOLEAN 'b'
#define SPELT_NUMBER 'n'
#define SPELT_TEXT 's' /* dates and times too, since ISO text sorts as they do */

typedef struct FieldValue {
    const char *spelling; /* NULL for what is empty, or cannot be compared */
    const char *amount; /* a number that can be added up, or the milliseconds of a date and time */
} FieldValue;

/* A program may give a date field a time too. This is its day, or else the text as it is. */
const char *field_value_day(Arena *arena, const char *text);
/* A date and time with no offset is read in `zone`. */
FieldValue field_value_of(Arena *arena, FieldKind kind, const Json *value, const char *zone);
/* The reverse, for a group's heading. A long text ends in an ellipsis. */
Json *field_value_read(Arena *arena, const char *spelling, const char *amount);
/* The label of an option, or the name of a person or department; else NULL. */
const char *field_value_label(const Directory *directory, const FormField *field,
                              const Json *value);
/* Whether it holds one value, and so can be filtered, sorted and grouped by. */
bool field_is_comparable(const RecordField *field);

/* The column `field` of hi_field. */
int64_t field_id(const char *tenant, const char *key, Number process, const char *name);
