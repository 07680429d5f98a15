/* The demo's company. Its people have no passwords: only the demo's own route signs them in. */
#pragma once

#include "backend/platform/server/work.h"

typedef struct DemoPerson {
    const char *id;
    const char *name;
    Text title; /* what a visitor can try as this person */
    const char *department;
    const char *manager;
    const char *group;
    const char *roles; /* with spaces between */
} DemoPerson;

/* It ends in {0}. */
extern const DemoPerson DEMO_PEOPLE[];

bool demo_save_people(Work *work, Error *error);
