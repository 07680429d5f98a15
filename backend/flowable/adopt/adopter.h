/* One run of `backflow adopt`. Each model and each request is adopted in a transaction of its own,
 * with its row in ge_adoption, so a run may stop anywhere and be repeated. */
#pragma once

#include "backend/flowable/adopt/origin.h"
#include "engine/base/base.h"

typedef enum AdoptedSubject {
    ADOPTED_PEOPLE,
    ADOPTED_GROUPS,
    ADOPTED_MODELS,
    ADOPTED_REQUESTS,
    ADOPTED_SUBJECT_COUNT,
} AdoptedSubject;

typedef struct Count {
    int64_t adopted;
    int64_t already_here;
    int64_t left_alone;
} Count;

typedef struct Report {
    Language language;
    Count counts[ADOPTED_SUBJECT_COUNT];
    int64_t of_other_tenants;
    int64_t not_returnable;
    List strangers; /* who have a task or a request, but no account */
} Report;

typedef struct Adopter {
    Server *server;
    Arena *arena;
    Caller caller; /* the server itself, in the tenant that adopts */
    Origin *origin;
    const char *origin_tenant; /* "" for none */
    bool is_dry_run;
    bool may_use_latest;
    List dropped_variables;
    List forms; /* of Source: those that were given, for steps whose deployment has none */

    GHashTable *people;   /* the ids of all who are here, or would be */
    GHashTable *groups;   /* the same */
    GHashTable *versions; /* of AdoptedVersion, by Flowable's id */
    Report report;
} Adopter;

/* These fail only if the run cannot go on. What they leave alone, they report. */
bool adopt_people(Adopter *adopter, Error *error);
bool adopt_models(Adopter *adopter, Error *error);
bool adopt_requests(Adopter *adopter, Error *error);

/* models.c: what Flowable's definition is here. It lives as long as the error's arena. */
const Definition *adopted_definition(const Adopter *adopter, const char *source_id, Error *error);

/* report.c. `about` names the thing, and may hold the `params`. */
void report_note(Adopter *adopter, Text about, const char *const *params, Text note);
/* Counts it as left alone, and clears the error. False if the failure ends the whole run. */
bool report_failure(Adopter *adopter, AdoptedSubject subject, Text about, const char *const *params,
                    Error *error);
void report_progress(const Adopter *adopter, AdoptedSubject subject, int64_t done, int64_t total);
void report_summary(const Adopter *adopter);
