/* One thing that is sent to an endpoint, and what came of it. */
#pragma once

#include "engine/base/base.h"

#define AMENDS_HEADER "Backflow-Amends"

typedef enum ParcelFate {
    PARCEL_UNSENT, /* the server is stopping, which is no fault of the endpoint's */
    PARCEL_ACCEPTED,
    PARCEL_DELAYED, /* worth another try */
    PARCEL_REFUSED, /* another try would end the same way */
} ParcelFate;

typedef struct Parcel {
    const char *id;  /* the same at each try, so that the receiver can tell a repeat */
    const char *key; /* the instance, which chooses a Kafka partition */
    const char *body;
    const char *amends; /* sent as AMENDS_HEADER, for a call of a request that changes that one */
    const void *context;

    ParcelFate fate;
    Error failure;
    const char *answer; /* of an HTTP endpoint; NULL if it was too long */
    size_t answer_length;
    int64_t retry_after_ms;
} Parcel;

Parcel *parcel_new(Arena *arena, const char *id, const char *key, const char *body);
/* `cause` is what the other side or its library said, in any encoding. */
void parcel_fail(Parcel *parcel, ParcelFate fate, const char *cause);
/* The pause after so many failures: it doubles from `first_ms` up to an hour, and is at least what
 * the endpoint asked for. */
int64_t parcel_backoff_ms(const Parcel *parcel, int64_t first_ms, int64_t failure_count);
