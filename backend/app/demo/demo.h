/* The demo's company. Its people have no passwords: only the demo's own route signs them in. */
#pragma once

#include "backend/platform/server/work.h"

typedef struct DemoPerson {
    const char *id;
    const char *name;
    const char *department;
    const char *manager;
    const char *group;
    const char *given_roles; /* with spaces between; may be NULL */
    Text title;              /* what a visitor can try as this person */
} DemoPerson;

/* It ends in {0}. */
extern const DemoPerson DEMO_PEOPLE[];

bool demo_save_people(Work *work, Error *error);
/* A list of suppliers, and a budget for each department. */
bool demo_save_purchasing(Work *work, Error *error);
/* For work_run, once the examples are published: lets the accountant read all purchases. */
bool demo_name_reader(Work *work, void *context, Error *error);
/* Two orders, and payments that come on time, twice over, and before their order. */
bool demo_make_orders(Server *server, Error *error);
/* Starts some requests, and takes them to different states by the same commands as people use. */
bool demo_make_requests(Server *server, Arena *arena, Error *error);
/* For work_run: uploads an invoice for each of the `lines` in these variables, and puts it there.
 */
bool demo_add_invoices(Work *work, void *variables, Error *error);
