/* All that the database holds about one instance, as it was at one moment. Its
 * operations and large values have no bound, so they are walked and never held. */
#pragma once

#include "backend/platform/support/problems.h"
#include "backend/store/stored_instance.h"

typedef struct OperationRow {
    Arena *arena; /* holds the rest, and ends with the visit */
    int seq;
    int key_id;
    const char *action;
    bool changes_variables;
    const char *seal;
    const char *record_text;
    const char *trail_text;
    const char *evidence_text;
    /* These have no members where the text is damaged. Large values stay folded. */
    Json *record;
    const Json *evidence;
} OperationRow;

/* A row of ru_task or hi_task, or of hi_round. */
typedef struct DocumentRow {
    Number number;
    const char *document;
    const char *decision; /* NULL while it is open */
    int64_t ended_at_ms;
    const char *person; /* a task's assignee while it is open, and then who decided it */
    bool is_paused;
} DocumentRow;

typedef struct Dossier {
    Server *server;
    Arena *arena;
    StoredInstance *stored;
    const char *tenant;
    const char *state; /* the instance's document */
    int64_t operation_count;
    List tasks;       /* of DocumentRow, by number */
    List rounds;      /* the same */
    List attachments; /* of Row: id, name, sha256, size */
} Dossier;

/* Inside stored_instance_read. */
Dossier *dossier_read(Server *server, StoredInstance *stored, Error *error);

/* By `seq`. A visit makes no query on the dossier's connection. */
bool dossier_each_operation(const Dossier *dossier,
                            void (*visit)(void *context, const OperationRow *operation),
                            void *context, Error *error);
/* Likewise for the rows of hi_value, with `digest` and `value`. */
bool dossier_each_value(const Dossier *dossier,
                        bool (*visit)(void *context, const Row *row, Error *error), void *context,
                        Error *error);

/* Verifies the chain of operations, the rows that their evidence names, and the attachments' bytes.
 * It fails only when the database does. */
bool dossier_verify(const Dossier *dossier, Problems *problems, Error *error);
