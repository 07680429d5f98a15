/* What differs between two files of a model. Elements are matched by id, and flows also by their
 * ends. The layout, the order of attributes, namespace prefixes, a default that is spelt out and
 * the spelling of a condition or a list make no difference. */
#pragma once

#include "designer-api/model_store.h"

/* {changes: [{elementId, earlierId, element, name, change: "added" | "removed" | "changed",
 * settings: [{name, before, after}]}]}. A setting's name is a path from its element, such as
 * "bf:rejectTo" or "timerEventDefinition/timeDuration", and a form has one for each field:
 * "field:amount". Fails as model_parse_xml does. */
Json *designer_compare(Arena *arena, ModelFile before, ModelFile after, Error *error);
