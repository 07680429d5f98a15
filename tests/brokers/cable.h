/* Stands between a site and RabbitMQ, to lose acknowledgements or break the link. It ends with the
 * test. */
#pragma once

#include <stdatomic.h>

#include "tests/backend/harness/harness.h"

typedef struct Cable {
    int port;
    atomic_bool loses_acknowledgements;
    atomic_int lost_count;
    atomic_int passed_count;    /* of acknowledgements */
    atomic_int heartbeat_count; /* from the site */
    atomic_bool is_cut;

    int broker_port;
    int listener;
    bool is_losing; /* all that follows a lost acknowledgement on its connection */
    atomic_bool is_stopping;
    GThread *thread;
} Cable;

/* It carries one connection at a time. */
Cable *cable_lay(int broker_port);
