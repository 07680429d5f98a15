/* One thread for each endpoint that has work, so that a dead endpoint delays no other. A lane that
 * has been idle for a while is closed, with its connections. */
#pragma once

#include "backend/delivery/endpoints/courier.h"

enum {
    /* Calls that one lane has under way at once. */
    LANE_WIDTH = 16
};

typedef struct Lane {
    Server *server;
    const char *tenant;
    const char *name; /* of the endpoint */
    Courier *courier;
    int64_t rests_until_ms; /* on the steady clock; the work may set it */
} Lane;

typedef struct LaneKind {
    const char *name; /* alarm_ring it when there is new work */
    /* Where its work lies: a table and a WHERE, with an index that goes on with `tenant`, the
     * endpoint's column and `due_at_ms`. */
    SqlText rows;
    const char *endpoint_column;
    /* Does some of it, and returns true if there may be more. `endpoint` is NULL if none of that
     * name is registered, and is never paused. */
    bool (*work)(Lane *lane, const Endpoint *endpoint, Error *error);
} LaneKind;

typedef struct Lanes Lanes;

/* Until when work that is claimed now is held. `endpoint` may be NULL. */
int64_t lane_claim_end(const Endpoint *endpoint);
Lanes *lanes_start(Server *server, const LaneKind *kind);
void lanes_stop(void *state);
