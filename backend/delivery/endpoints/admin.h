/* What an admin sees of endpoints and mail, and does with them. */
#pragma once

#include "backend/platform/query/listing.h"

extern const Listing ENDPOINTS;

/* Each takes a `name`. A save or a change also takes ENDPOINT_SETTINGS. */
Json *endpoint_get(Work *work, const Json *input, Error *error);
Json *endpoint_save(Work *work, const Json *input, Error *error);
Json *endpoint_change(Work *work, const Json *input, Error *error);
/* Its unsent events become dead letters when their lane finds it gone. */
bool endpoint_delete(Work *work, const Json *input, Error *error);

/* Both send an `endpoint.test` event past the outbox, and give {accepted, error}. */
Json *endpoint_try(Work *work, const Json *input, Error *error);
Json *mail_try(Work *work, const Json *input, Error *error);
Json *mail_describe(Work *work, const Json *input, Error *error);
Json *integration_describe(Work *work, const Json *input, Error *error);
