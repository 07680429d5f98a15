/* The hash chain over an instance's operations. Its key is kept outside the database, so whoever
 * can only write to the database cannot change, remove or reorder a record unnoticed. */
#pragma once

#include "backend/server/server.h"

enum {
    AUDIT_KEY_BYTES = 32
};

typedef struct AuditKey {
    unsigned char bytes[AUDIT_KEY_BYTES];
    int id; /* tells keys apart, and gives none away */
} AuditKey;

/* From BACKFLOW_AUDIT_KEY, or else from audit.key in the data folder, which is made if need be. */
bool audit_key_load(const Options *options, AuditKey *key, Error *error);

typedef struct SealedContent {
    const char *previous_seal; /* NULL for the first operation */
    const char *tenant;
    int64_t instance_id;
    const char *record;
    const char *trail; /* may be NULL */
} SealedContent;

/* 64 hexadecimal digits. */
const char *seal_compute(Arena *arena, const AuditKey *key, SealedContent content);
