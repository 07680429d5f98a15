/* Reads the body of PUT and PATCH /endpoints/{name}. */
#pragma once

#include "backend/delivery/endpoints/endpoint.h"
#include "backend/http/request.h"

/* `endpoint` holds what was saved before, if anything. Its secret and headers stay unless the body
 * has new ones, since the API never shows them. */
bool endpoint_read_body(Request *request, Endpoint *endpoint, Error *error);
/* Changes only what the body gives. Its headers are laid over the others, and null removes one. */
bool endpoint_read_change(Request *request, Endpoint *endpoint, Error *error);
