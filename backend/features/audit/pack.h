/* Verifying a request's audit trail, and exporting it with a signature. `input` names the request
 * as `id`. docs/audit.md describes each member of a pack. */
#pragma once

#include "backend/platform/server/work.h"
#include "backend/platform/support/stream.h"

/* {intact, operations, problems} */
Json *pack_check(Work *work, const Json *input, Error *error);
/* Gives the signed file's name. It fails if the check finds a problem. */
const char *pack_export(Work *work, const Json *input, Stream *file, Error *error);
