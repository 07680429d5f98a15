/* Tells the validator which names exist. */
#pragma once

#include "backend/platform/server/work.h"
#include "validator/registry.h"

/* Those of the caller's tenant, with what the work itself has written. */
Registry registry_open(Work *work);
