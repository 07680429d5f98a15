/* Carries parcels to an endpoint by its channel, and keeps its connections between
 * calls. One courier is for one thread. */
#pragma once

#include "backend/delivery/endpoints/endpoint.h"
#include "backend/delivery/endpoints/parcel.h"

typedef struct Courier Courier;

Courier *courier_new(Server *server, const char *tenant);
void courier_free(Courier *courier);
/* Sends them side by side, and gives each its fate. It takes about the endpoint's timeout at most.
 */
void courier_send(Courier *courier, Arena *arena, const Endpoint *endpoint, List parcels);
