/* A list in the body of a change. An array replaces it. {add, remove} changes only those items, so
 * that what somebody else has changed meanwhile stands. Its shape is changes(ITEM). */
#pragma once

#include "backend/platform/shape/fields.h"

/* `value` holds the list as it is, and gets it as it will be. Null empties it. */
bool field_list_change(const Json *object, const char *name, size_t length_max, List *value,
                       Error *error);
