/* The script of REST calls that both engines get. */
#pragma once

#include "tests/flowable/transcript.h"

/* Runs it all on an engine that is empty, and returns the transcript's lines. */
List script_run(Client *client, bool is_flowable, unsigned seed, int walks_of_each);

/* A digest of each line. Those of a short run on Flowable are kept in a file, so that the script
 * guards against a change where there is no Java. */
#define RECORDING_PATH "tests/flowable/flowable-answers.txt"
enum {
    RECORDING_SEED = 1,
    RECORDING_WALKS = 2
};
List script_digests(List lines);

/* tour_*.c: each route, with right and wrong input. */
void tour_identity(Transcript *transcript);
void tour_repository(Transcript *transcript);
void tour_instances(Transcript *transcript);
void tour_tasks(Transcript *transcript);
void tour_events(Transcript *transcript);

/* walks.c: random runs through each model, with all that a client can see after each step. */
void walk_models(Transcript *transcript, unsigned seed, int runs_of_each);
