/* What a person has filled in and not yet submitted. It is theirs alone, and is neither checked nor
 * audited until they submit it. */
#pragma once

#include "backend/platform/query/listing.h"

Json *unsent_list(Work *work, const Json *input, Error *error);
Json *unsent_fetch(Work *work, const Json *input, Error *error);
/* The caller chooses the id, so saving twice makes one. */
bool unsent_save(Work *work, const Json *input, Error *error);
bool unsent_delete(Work *work, const Json *input, Error *error);
