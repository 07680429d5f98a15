/* Fields with `"unique": true`. The engine compares the lines of one request, and the store
 * compares requests. */
#pragma once

#include "engine/definition/form/record.h"

#define VALUE_IN_USE_CODE "value_in_use", ERROR_CONFLICT

typedef struct UniqueValue {
    const char *key;  /* the same for equal values */
    const char *text; /* for a message */
} UniqueValue;

/* Only a text, a number, a date, a time or a choice can be. */
bool field_is_unique(const RecordField *field);
/* Of RecordField. `record` may be NULL. */
List record_unique_fields(Arena *arena, const Record *record);
/* Of UniqueValue: what one cell holds. That is nothing if it is blank, and each of several choices.
 * Space around a text does not count. */
List unique_values_in(Arena *arena, const RecordField *field, const Json *cell);
