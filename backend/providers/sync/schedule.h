/* When a sync runs, and on which server. An order waits in the provider's row, where the report is
 * then kept. The schedule begins with the first sync that an admin orders, so that a dry run can
 * come first. */
#pragma once

#include "backend/providers/provider.h"

#define SYNC_ALARM "sync"

/* From {dryRun?, confirmedLeavers?}. It commits. Fails with `sync_under_way`. */
bool sync_order(Work *work, const Provider *provider, const Json *input, Error *error);
/* Sets `syncing`, `nextSyncAt`, `lastSync` and `linked`. */
bool sync_show(Work *work, const Provider *provider, Json *shown, Error *error);
/* An AlarmWork, whose context is the server. */
bool sync_run_next(void *context, Error *error);
