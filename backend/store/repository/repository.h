/* Keeps published models in MariaDB, for designer-api. */
#pragma once

#include "backend/platform/server/work.h"
#include "designer-api/model_store.h"

/* The caller's tenant, inside the work's transaction. To publish:
 *
 *     ModelStore store = repository_open(work);
 *     designer_publish(arena, &store, &(Submission){…}, &answer, error); */
ModelStore repository_open(Work *work);
/* The same, but it publishes under the reserved key too. */
ModelStore repository_open_for_built_in(Work *work);

/* While a process is suspended it takes no new requests. Those that are running carry on. */
bool repository_set_suspended(Work *work, const char *key, bool is_suspended, Error *error);
/* Takes the versions of one published file out of use; the versions before them count again. */
bool repository_withdraw(Work *work, int64_t deployment, Error *error);
