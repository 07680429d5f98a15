/* Reads the settings that an admin gives an endpoint. */
#pragma once

#include "backend/delivery/endpoints/endpoint.h"

#define ENDPOINT_SETTINGS                                                                          \
    "{url?: string(2000), broker?: string(128), destination?: string(249),"                        \
    " events?: [string(128)]|{add?: [string(128)], remove?: [string(128)]}, headers?: object,"     \
    " timeoutMs?: integer(100..120000), paused?: boolean, secret?: string(128), newSecret?: boolean}"

/* `endpoint` holds what was saved before, if anything. Its secret and headers stay unless `given`
 * has new ones, since the API never shows them. */
bool endpoint_take_settings(Work *work, const Json *given, Endpoint *endpoint, Error *error);
/* Changes only what is given. Its headers are laid over the others, and null removes one. */
bool endpoint_take_change(Work *work, const Json *change, Endpoint *endpoint, Error *error);
