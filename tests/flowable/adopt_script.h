/* A company's move, from Flowable itself or from a Backflow that speaks its API. */
#pragma once

#include "tests/flowable/rest.h"

typedef struct Move {
    Client *source;
    const char *source_tenant; /* NULL for none */
    Site *target;              /* a tenant of the shared server */
} Move;

/* Whether the source's version begins so. */
bool move_is_from(const Move *move, const char *version);
/* Runs `backflow adopt`. `options` end in NULL (PARAMS makes them), or are NULL. */
Outcome move_run(const Move *move, const char *const *options);
void expect_reported(Outcome outcome, const char *text);
/* The adopted request with that business key. */
Json *move_find(const Move *move, const char *business_key);

/* Deploys models, makes people, and leaves requests in every kind of wait. */
void move_prepare(const Move *move);
/* A dry run, the adoption and a second run; then each request is taken to its end. */
void move_carry_out(const Move *move);

/* Starts a request of move_prepare's model, and completes these steps. Returns its id. */
const char *move_start_order(const Move *move, const char *business_key, const char *steps);

/* A request is left alone for as long as a sub-task of its task is open. */
void move_with_added_signer(const Move *move);
