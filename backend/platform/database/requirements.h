#pragma once

#include "backend/platform/database/connection.h"

/* Refuses a MariaDB whose version or settings would fail later, in ways that name no cause. */
bool database_check_requirements(Connection *connection, Error *error);
