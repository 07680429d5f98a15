/* The inside of a Sight, for this folder alone. */
#pragma once

#include "engine/sight/sight.h"

/* The processes that run one definition and were called from one Place. Hiding is worked out for
 * places, so a call for each of a thousand lines costs as much as one. */
typedef struct Place {
    struct Place *caller;
    List called;
    const Definition *definition;
    size_t index;
    /* Read from the models when first needed. All but the first are of the calls that lead here. */
    List derivations;
    List inputs;
    List outputs;
    bool inherits_variables;
    bool returns_variables;
} Place;

typedef struct SightedProcess {
    Number number;
    struct SightedProcess *caller;
    Place *place;
    List steps;  /* of Involvement */
    List copies; /* of Involvement */
} SightedProcess;

typedef struct Move {
    const Definition *from;
    const Json *mapping;
} Move;

struct Sight {
    Arena *arena;
    const char *user;
    List places;
    List processes;
    GHashTable *by_number;
    List moves;
    List involvements;
    /* What has been worked out; NULL after each addition. */
    GHashTable *spreads; /* for a step, an array with the hidden names of each place */
    GHashTable *hidden;  /* for a process, a List of names */
};

SightedProcess *sight_find(const Sight *sight, Number process);
/* Of Process: the versions that a place has run, oldest first. */
List place_models(const Sight *sight, const Place *place);
/* Fills in what is read from the models. */
void places_read_models(Sight *sight);
/* The names that one involvement hides, in each place by its index. */
List *involvement_spread(Sight *sight, const Involvement *involvement);
/* What its step lists, in its own version and in the later ones. */
List involvement_listed(const Sight *sight, const Involvement *involvement);
