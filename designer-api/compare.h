/* What differs between two files of a model. Elements are matched by id. The layout, the order of
 * attributes, namespace prefixes and white space make no difference. */
#pragma once

#include "designer-api/model_store.h"

/* {changes: [{elementId, element, name, change: "added" | "removed" | "changed", settings: [{name,
 * before, after}]}]}. A setting's name is a path from its element, such as "bf:rejectTo" or
 * "timerEventDefinition/timeDuration", and a form has one for each field: "field:amount".
 * Fails as model_parse_xml does. */
Json *designer_compare(Arena *arena, ModelFile before, ModelFile after, Error *error);
