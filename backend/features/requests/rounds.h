/* A request's rounds, with the opinions given in each. */
#pragma once

#include "backend/features/requests/access.h"

/* A page of Round. */
Json *request_rounds(Work *work, const Json *input, Error *error);
