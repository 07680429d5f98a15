/* Hash chains, keyed so that whoever can only write to the database cannot change, remove or
 * reorder a record unnoticed.
 *
 * A record's seal covers the head before it. A head is a further keyed hash of the latest seal and
 * is stored only in the chain's owner, so the head of a shortened chain cannot be worked out from
 * the records that remain. Each is 64 hexadecimal digits. */
#pragma once

#include "backend/platform/keys/keys.h"

const char *seal_head(Arena *arena, const AuditKey *key, const char *seal);

typedef struct SealedOperation {
    const char *previous_head; /* NULL for the first */
    const char *tenant;
    int64_t instance_id;
    const char *record;
    const char *trail; /* may be NULL */
    const char *evidence;
} SealedOperation;

const char *seal_operation(Arena *arena, const AuditKey *key, SealedOperation content);

/* A row of ge_audit_log. */
typedef struct SealedChange {
    const char *previous_head; /* NULL for the first */
    const char *tenant;
    int64_t seq;
    int64_t id;
    int64_t at_ms;
    const char *actor;
    const char *via;
    const char *action;
    const char *subject;
    const char *details;
} SealedChange;

const char *seal_change(Arena *arena, const AuditKey *key, SealedChange content);
