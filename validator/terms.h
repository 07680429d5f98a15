/* The validator speaks of a file: of attributes, ids and BPMN's terms. An editor has its own words
 * for these, so a finding says which stretches of its texts they are. */
#pragma once

#include "validator/finding.h"

/* An array of {kind: "setting" | "element" | "shape", text, name, value?}. */
Json *finding_terms(Arena *arena, const Finding *finding, Language language);
