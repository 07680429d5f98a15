/* What takes the place of calls to Java in the caller's tenant. The JSON is that of
 * validator/import/call_replacements.h. */
#pragma once

#include "backend/platform/query/listing.h"

extern const Listing CALL_REPLACEMENTS;

/* An array of all. `work` is a Work, as the stores of drafts and models pass it. */
const Json *call_replacements_load(void *work, Error *error);
/* Adds one, or changes the one that its call has. */
Json *call_replacements_save(Work *work, const Json *input, Error *error);
bool call_replacements_delete(Work *work, const Json *input, Error *error);
