/* Many requests on one engine, spread evenly over the steps of a script. A wave takes one step of
 * each, so every wave is the script's whole mix, and a request that ends gives way to a new one.
 *
 * Before a wave, one SQL query finds the ids of the open tasks. So the engines are measured on
 * commands alone, though a client of Flowable needs a further request for each of those ids. */
#pragma once

#include "tests/bench/measure.h"
#include "tests/bench/script.h"

typedef struct Caseload Caseload;

/* Deploys the script's model, and starts the requests. */
Caseload *caseload_open(Bench *bench, const Engine *engine, const Server *server,
                        const Script *script);
/* Whole waves, until the time is up. */
Measurement caseload_run(Caseload *caseload, int clients, double seconds);
/* Runs every request to its end, and checks them all. Returns how many there were. */
int caseload_finish(Caseload *caseload);
