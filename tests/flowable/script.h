/* The script of REST calls that both engines get. */
#pragma once

#include "tests/flowable/transcript.h"

/* tour_*.c: each route, with right and wrong input. */
void tour_identity(Transcript *transcript);
void tour_repository(Transcript *transcript);
void tour_instances(Transcript *transcript);
void tour_tasks(Transcript *transcript);
void tour_events(Transcript *transcript);

/* walks.c: random runs through each model, with all that a client can see after each step. */
void walk_models(Transcript *transcript, unsigned seed, int runs_of_each);
