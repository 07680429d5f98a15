/* Puts what a designer has chosen in the place of calls to Java. A replacement is JSON:
 *
 *     {call, rule: {approvers, value?, level?}}
 *     {call, formula}
 *     {call, worker: {name?, topic, variable}}
 *
 * A call stays, for the validator to mark, unless it has one that fits where it stands. */
#pragma once

#include "validator/validator.h"

/* Fails with `replacement_invalid`. Otherwise `call` gets the text by which files are matched. */
bool call_replacement_check(Arena *arena, const Json *replacement, const char **call, Error *error);

/* For a file in Backflow's terms, such as a draft. With nothing to replace, it is `file` itself. */
Source call_replacements_apply(Arena *arena, Source file, const Json *replacements);
