/* A choice whose options are stored data: with `"list"` the rows of a list, and with `"request"`
 * the applicant's approved requests of a process. */
#pragma once

#include "engine/definition/form/bindings.h"

/* The fact that `value` names in such a component. It has no `source` in any other component, and
 * no `key` unless the value is text. */
FactName choice_source(const Json *component, const Json *value);
/* NULL if `value` is none of its options. */
const char *source_label(const Outside *outside, const Json *component, const Json *value);
/* The same from Instance.facts, for a value that a request has stored. */
const char *source_kept_label(const Json *facts, const Json *component, const Json *value);
/* [{value, label}] for what is chosen. A page searches the others on the server. */
Json *source_chosen_options(Arena *arena, const Outside *outside, const Json *component,
                            const Json *value);
/* The ids of the lists that its choices offer, once each. */
List record_offered_lists(Arena *arena, const Record *record);
