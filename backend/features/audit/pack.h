/* Verifying a request's audit trail, and exporting it with a signature. `input` names the request
 * as `id`. docs/audit.md describes each member of a pack. */
#pragma once

#include "backend/platform/server/work.h"

/* {intact, operations, problems} */
Json *pack_check(Work *work, const Json *input, Error *error);
/* {name, text} of the signed file. It fails if the check finds a problem. */
Json *pack_export(Work *work, const Json *input, Error *error);
