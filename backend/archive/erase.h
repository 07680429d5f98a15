/* Deletes all that is kept of a root instance that has ended. */
#pragma once

#include "backend/server/work.h"

/* The log of changes says who did it, and keeps the instance's last seal. */
bool instance_erase(Work *work, int64_t id, Error *error);
