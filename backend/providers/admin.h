/* What an admin does with providers. All but the list and the first take {id}. */
#pragma once

#include "backend/providers/provider.h"

/* {items, kinds, returnUrl} */
Json *providers_describe(Work *work, const Json *input, Error *error);
Json *provider_create(Work *work, const Json *input, Error *error);
Json *provider_fetch(Work *work, const Json *input, Error *error);
/* What is not given stays, also among the settings. */
Json *provider_change(Work *work, const Json *input, Error *error);
/* Its people keep their accounts. */
bool provider_delete(Work *work, const Json *input, Error *error);
Json *provider_try(Work *work, const Json *input, Error *error);
/* Takes {id, dryRun?, confirmedLeavers?}, and answers before the sync begins. */
Json *provider_sync(Work *work, const Json *input, Error *error);
/* Takes {id, user}. The next sign-on or sync may link that account anew. */
bool provider_unlink(Work *work, const Json *input, Error *error);
