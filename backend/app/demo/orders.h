#pragma once

#include "backend/platform/server/server.h"

/* Two orders, and payments that come on time, twice over, and before their order. */
bool demo_make_orders(Server *server, Error *error);
