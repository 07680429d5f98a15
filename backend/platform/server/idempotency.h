/* Idempotency-Key. A key's row is written in the same transaction as the request's effect, and its
 * primary key stops a second run from committing. */
#pragma once

#include "backend/platform/database/result.h"
#include "backend/platform/database/sql.h"

/* Both are 32 hexadecimal digits. `id` is NULL when the caller gave no key. */
typedef struct Idempotency {
    const char *id;      /* a digest of the tenant, the caller and the key */
    const char *request; /* a digest of the key, the path, the query and the body */
} Idempotency;

struct Database;
struct Work;

/* For work that comes by no request. `owner` says whose key it is. */
Idempotency idempotency_of(Arena *arena, const char *tenant, const char *owner, const char *key,
                           const char *content);

/* For work that is harmless to repeat under the same id and time. It replaces both with those of
 * the request's first try, and leaves them as they are if the request has no key. */
bool idempotency_pin(struct Work *work, int64_t *id, int64_t *at_ms, Error *error);

/* The first answer under the key, as idempotency_find_answer gives it. */
bool idempotency_recall(struct Database *database, Arena *arena, Idempotency key, int *status,
                        const char **body, Error *error);
/* Saves an answer with the work's transaction. */
bool idempotency_remember(struct Work *work, Idempotency key, int status, const char *body,
                          Error *error);

/* Adds the statement that finds the rows of these ids, and returns the index of its result. */
size_t idempotency_add_lookup(Sql *sql, List ids);
/* Reads that result. `status` stays 0 when the key is new. Fails with `idempotency_key_reused`. */
bool idempotency_find_answer(const Result *result, Idempotency key, int *status, const char **body,
                             Error *error);
/* Adds the key's row to `rows`, which begins as {0}. `body` is JSON text, or NULL. */
void idempotency_add_row(Arena *arena, SqlRows *rows, const char *tenant, Idempotency key,
                         int status, const char *body);
