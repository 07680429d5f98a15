/* One request, and what its page needs beside it. `input` names it as `id`. */
#pragma once

#include "backend/platform/server/work.h"

/* An Instance, running or ended. */
Json *request_fetch(Work *work, const Json *input, Error *error);
/* An InstancePage: its form, what the caller may do, and who returned it. */
Json *request_overview(Work *work, const Json *input, Error *error);
Json *request_progress(Work *work, const Json *input, Error *error);
/* The nodes of its model, as one page. */
Json *request_activities(Work *work, const Json *input, Error *error);
