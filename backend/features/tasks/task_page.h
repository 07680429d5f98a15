/* One task, open or closed. `input` names it as `id`. */
#pragma once

#include "backend/platform/server/work.h"

/* A TaskDetail: with its step, the caller's actions, and what has changed since they last decided
 * on the request. */
Json *task_fetch(Work *work, const Json *input, Error *error);
Json *task_reject_targets(Work *work, const Json *input, Error *error);
/* Who would be asked if the caller approved it with the input's `variables` and `approvers`. */
Json *task_preview(Work *work, const Json *input, Error *error);
Json *task_compute(Work *work, const Json *input, Error *error);
