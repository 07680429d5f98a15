/* The validator speaks of a file: of attributes, ids and BPMN's terms. An editor has its own words
 * for these, so a finding says which stretches of its texts they are. */
#pragma once

#include "validator/finding.h"

/* Gives a finding's JSON its `terms`: [{kind: "setting" | "element" | "shape", text, name,
 * value?}]. `process` may be NULL. */
void finding_put_terms(Arena *arena, Json *finding, const Process *process, Language language);
