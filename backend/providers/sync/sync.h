/* Makes a tenant's people and departments agree with a provider's directory.
 *
 * What always holds:
 * - The directory is read whole before anything is written, and all is written in one transaction.
 *   Commands take none of its locks, and see the old organisation until it commits.
 * - It changes only accounts and departments that are linked to the provider, and of those only
 *   what the provider tells. It deletes nothing, and gives nobody a role. */
#pragma once

#include "backend/providers/provider.h"
#include "backend/providers/sync/report.h"

/* It opens and commits its own transaction. `confirmed_leavers` lifts the stop up to that many. */
bool sync_run(const Work *work, const Provider *provider, int64_t confirmed_leavers, Report *report,
              Error *error);
