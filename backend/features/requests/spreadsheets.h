/* Search results and audit trails as CSV. Times are in the `timeZone` of the input, or else in the
 * tenant's. */
#pragma once

#include "backend/platform/server/work.h"
#include "backend/platform/support/stream.h"

/* Takes the next part of a file. False if it wants no more. */
typedef bool Sink(void *context, const GString *part);

/* All that requests_search finds, a page at a time. */
bool spreadsheet_of_requests(Work *work, const Json *filter, Sink *sink, void *context,
                             Error *error);
/* The trail of the request that `input` names as `id`. Gives the file's name. */
const char *spreadsheet_of_trail(Work *work, const Json *input, Stream *file, Error *error);

/* From its `status` and `isRecalled`. */
const char *status_in_words(const Json *request, Language language);
