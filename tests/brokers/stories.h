/* What must hold for every broker. The site's broker is called `bank`. */
#pragma once

#include "tests/backend/delivery/outside.h"

typedef struct TestBroker {
    /* Puts the bytes where the site consumes, in order. */
    void (*send)(const char *bytes, size_t length);
    /* The next event at `events`, or NULL if none has come within a moment. */
    const char *(*receive)(void);
    const char *events; /* a queue or topic */
} TestBroker;

/* A payment, as outside.h spells it. */
void broker_pays(const TestBroker *broker, const char *key, const char *more);
void await_connection(Site *site, bool is_connected);

void story_of_payments(Site *site, const TestBroker *broker);
void story_of_a_race_with_timers(Site *site, const TestBroker *broker);
void story_of_events(Site *site, const TestBroker *broker);
/* The broker takes no event of `size` bytes. */
void story_of_an_event_that_is_too_large(Site *site, const TestBroker *broker, int size);
