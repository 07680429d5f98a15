#pragma once

#include "backend/platform/server/server.h"

extern const Parts PARTS;

/* For server_start: the last service that work_run needs, and the last that store_run needs. */
extern const ServerService *const LAST_FOR_READING;
extern const ServerService *const LAST_FOR_COMMANDS;
