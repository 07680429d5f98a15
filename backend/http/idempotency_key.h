#pragma once

#include "backend/http/request.h"

/* Sets the request's `idempotency`, if it is a signed-in POST with an Idempotency-Key. */
bool idempotency_key_read(Request *request, Error *error);
