/* Reads only what a list shows of requests: their roots, some executions, and what is above these.
 * A large document is also kept in parts, in ru_excerpt, so that the rest is not even fetched. */
#pragma once

#include "backend/platform/server/work.h"
#include "backend/store/writes.h"

typedef struct Excerpt {
    int64_t id;
    GHashTable *wanted; /* its keys are the numbers of executions */
    Json *document;     /* NULL until it is read, and if the request has gone or is damaged */
    bool is_found;
} Excerpt;

/* Each is read as it was at one moment. `excerpts` is not empty. */
bool excerpts_read(Work *work, List excerpts, Error *error);

/* As stored_instance_read, for a `body` that looks at no execution but the root. */
bool stored_root_read(Server *server, Arena *arena, const char *tenant, int64_t id,
                      bool (*body)(StoredInstance *stored, void *context, Error *error),
                      void *context, Error *error);

/* Joins to `i`, a row of ru_instance, its part 0 as `h`, if that is up to date. */
#define PRESENT_HEAD "ru_excerpt h ON h.instance_id = i.id AND h.part = 0 AND h.seal = i.seal"

typedef struct ExcerptRows {
    SqlRows parts;
    SqlPicks obsolete;
} ExcerptRows;

ExcerptRows excerpt_rows_new(void);
/* For a document of `bytes` that is stored under `seal`. It adds nothing for an ordinary request.
 */
void excerpt_rows_add(Arena *arena, ExcerptRows *rows, const StoredInstance *stored,
                      const Json *document, size_t bytes, const char *seal);
void excerpt_rows_append(Sql *sql, const ExcerptRows *rows);
