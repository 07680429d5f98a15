/* A parcel as an HTTP POST, signed in the manner of Standard Webhooks. */
#pragma once

#include <curl/curl.h>
#include <sys/socket.h>

#include "backend/endpoints/endpoint.h"
#include "backend/endpoints/parcel.h"

void webhook_prepare(Arena *arena, CURL *handle, const Endpoint *endpoint, Parcel *parcel);
/* Gives the handle's parcel its fate. */
void webhook_finish(CURL *handle, CURLcode code);

/* Link-local addresses are never called: a cloud's machines hand out their credentials there. */
bool address_is_link_local(const struct sockaddr *address);
