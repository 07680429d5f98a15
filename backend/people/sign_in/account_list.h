/* The people who have not left, with how far each is from signing in. */
#pragma once

#include "backend/platform/query/listing.h"

Json *account_list(Work *work, const Json *given, Error *error);
/* {people, waiting, invited}: all, those who cannot sign in yet, and those of them with a link. */
Json *account_count(Work *work, const Json *given, Error *error);
