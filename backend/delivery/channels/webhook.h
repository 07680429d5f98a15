/* A parcel as an HTTP POST, signed in the manner of Standard Webhooks. */
#pragma once

#include <curl/curl.h>

#include "backend/delivery/endpoints/endpoint.h"
#include "backend/delivery/endpoints/parcel.h"

void webhook_prepare(const Server *server, const char *tenant, Arena *arena, CURL *handle,
                     const Endpoint *endpoint, Parcel *parcel);
/* Gives the handle's parcel its fate. */
void webhook_finish(CURL *handle, CURLcode code);
