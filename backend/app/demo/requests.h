#pragma once

#include "backend/platform/server/server.h"

/* Starts some requests, and takes them to different states by the same commands as people use. */
bool demo_make_requests(Server *server, Arena *arena, Error *error);
