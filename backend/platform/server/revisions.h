/* Keeps caches right over several servers, at the cost of one small query every tenth of a second.
 *
 * Each announced change (work_announce) takes the next number of one counter in the database. A
 * server trusts what it knows of those numbers only for REVISIONS_TRUST_MS, and a writer that is
 * not the only server waits that long before it answers. So whoever has seen an answer finds its
 * effect on every server.
 *
 * A cache takes a mark before it loads, and asks later whether its subject has changed since. */
#pragma once

#include "backend/platform/server/server.h"

enum {
    REVISIONS_TRUST_MS = 100
};

#define SUBJECT_PEOPLE "people"
#define SUBJECT_TOKENS "tokens"
#define SUBJECT_DEFINITIONS "definitions"

typedef struct Revisions Revisions;

Revisions *revisions_new(Database *database);
void revisions_free(Revisions *revisions);

/* Asks the database if what is known is too old. Call it before revisions_changed_since. */
bool revisions_mark(Revisions *revisions, int64_t *mark, Error *error);
bool revisions_changed_since(Revisions *revisions, const char *tenant, const char *subject,
                             int64_t mark);

/* For work.c: the statements that go just before a COMMIT, and what follows it. */
void revisions_add_announcement(Sql *sql, const char *tenant, List subjects);
void revisions_await_others(Revisions *revisions, Arena *arena);
