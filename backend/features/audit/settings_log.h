/* Reads the log of changes to users, roles, models and other settings. */
#pragma once

#include "backend/platform/query/listing.h"

extern const Listing SETTINGS_LOG;
