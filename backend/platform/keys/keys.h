/* The secrets behind the audit trail's seals. They are kept outside the database: one on each line
 * of BACKFLOW_AUDIT_KEY, and then of audit.key in the data folder. The first seals new records, and
 * encrypts stored secrets. The others are former keys, which only verify and decrypt. */
#pragma once

#include "backend/platform/server/server.h"

enum {
    AUDIT_KEY_BYTES = 32
};

typedef struct AuditKey {
    unsigned char bytes[AUDIT_KEY_BYTES];
    int id; /* tells keys apart, and gives none away */
} AuditKey;

extern const ErrorType AUDIT_KEY_MISSING;

/* Of AuditKey. It may be empty. */
bool audit_keys_read(Arena *arena, const Options *options, List *keys, Error *error);

/* Those of a server that has started. Only a sub-command can be without any. */
List audit_keys(const Server *server);
/* Fails with AUDIT_KEY_MISSING. */
const AuditKey *audit_key_current(const Server *server, Error *error);
/* Whether it has the key that this database was first served with. */
bool audit_keys_fit_database(const Server *server);
/* NULL for a key that this server does not have. */
const AuditKey *audit_key_find(const Server *server, int64_t id);
