/* For the `tidy` hooks of services. */
#pragma once

#include "backend/platform/server/server.h"

/* Runs a DELETE in small transactions until it matches no more. It adds the LIMIT itself. */
bool tidy_delete(Server *server, Sql *deletion, Error *error);
