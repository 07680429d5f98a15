/* What Flowable's clients delete of the history is only hidden, since the audit trail must stay. */
#pragma once

#include "backend/platform/server/work.h"

bool history_delete_instance(Work *work, const Json *input, Error *error);
bool history_delete_task(Work *work, const Json *input, Error *error);
