/* Reads the body of PUT /endpoints/{name}. */
#pragma once

#include "backend/endpoints/endpoint.h"
#include "backend/http/request.h"

/* `endpoint` holds what was saved before, if anything. Its secret and headers stay unless the body
 * has new ones, since the API never shows them. */
bool endpoint_read_body(Request *request, Endpoint *endpoint, Error *error);
