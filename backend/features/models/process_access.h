/* Names the owners, readers and editors of the process `key`. Both give a ProcessAccess. */
#pragma once

#include "backend/platform/server/work.h"

Json *process_access_fetch(Work *work, const Json *input, Error *error);
/* A part that is left out is emptied. */
Json *process_access_save(Work *work, const Json *input, Error *error);
