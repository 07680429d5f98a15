/* Finding equal values among many, in linear time. */
#pragma once

#include "engine/base/json.h"

/* The same text for equal values: 1.0 equals 1, the order of members does not matter, and a null
 * member is as good as none. Empty for null, and for an object with no other members. */
const char *value_key(Arena *arena, const Json *value);

/* A tally is a string map that counts its keys. It borrows them. */
void tally_add(GHashTable *tally, const char *key);
/* False when none is left. */
bool tally_take(GHashTable *tally, const char *key);
