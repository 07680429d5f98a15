/* Verifies the log of changes to settings, and the models whose publishing it records. Run these in
 * a transaction that reads one snapshot. They fail only when the database does. */
#pragma once

#include "backend/platform/server/server.h"
#include "backend/platform/support/problems.h"

typedef struct Verifier {
    const Server *server;
    Connection *connection;
    const char *tenant;
    Problems *problems;
} Verifier;

/* Returns how many records there are, or -1. */
int64_t settings_chain_verify(const Verifier *verifier, Error *error);

/* {definitionId, key, version, publishedBy, publishedAt, sha256, bpmnBase64}, from the sealed
 * record of its publishing. An empty object where there is no such record. */
Json *published_model_verify(const Verifier *verifier, const char *definition_id, Error *error);
