/* For reading a few items of a long stored list. */
#pragma once

#include "engine/base/json.h"

/* As json_parse_stored, but the lists and objects in the member `key` stay folded. */
Json *json_parse_outline(Arena *arena, const char *text, const char *key);
