/* One root instance as the database holds it, with the World in which the engine sees it. Its
 * tasks, rounds and trail are read through `connection` when they are first needed. */
#pragma once

#include "backend/platform/server/server.h"
#include "engine/api/engine.h"

extern const ErrorType INSTANCE_NOT_FOUND;

/* The API's id of an instance, task, execution or wait, taken apart. */
typedef struct RecordId {
    int64_t instance_id;
    Number number;
} RecordId;

/* False for text that is no such id. */
bool record_id_parse(Arena *arena, const char *text, RecordId *id);
const char *record_id_format(Arena *arena, RecordId id);

typedef struct StoredInstance {
    Arena *arena;
    Connection *connection;
    int64_t id;
    Instance *instance;
    World world;
    const char *seal; /* the head of its chain; NULL before its first operation */
    bool had_ended;   /* when it was read */

    List open_tasks; /* those read so far, by number */
    bool has_all_open_tasks;
    GHashTable *offered_tasks; /* the numbers of those that had rows in ru_candidate */
    List trail;                /* empty until it is needed */
    GHashTable *large_values;  /* those read so far, by digest */
    const Result *outline;     /* see stored_sight.h; NULL until it is needed */
} StoredInstance;

/* What stored_instance_open and stored_instance_add_task take. */
#define INSTANCE_COLUMNS "id, tenant, seal, document"
#define OPEN_TASK_COLUMNS "instance_id, document"

/* With no `row`, an instance that waits for its start. */
StoredInstance *stored_instance_open(Server *server, Arena *arena, Connection *connection,
                                     const char *tenant, int64_t id, const Row *row, Error *error);
void stored_instance_add_task(StoredInstance *stored, const Row *row);

/* Calls `body` with the instance as it was at one moment, in a transaction that only reads. Fails
 * with INSTANCE_NOT_FOUND, also for another tenant's. `body` must take no other connection from the
 * server's pool: it has stored_instance_query. */
bool stored_instance_read(Server *server, Arena *arena, const char *tenant, int64_t id,
                          bool (*body)(StoredInstance *stored, void *context, Error *error),
                          void *context, Error *error);

const Result *stored_instance_query(const StoredInstance *stored, const Sql *sql, Error *error);
bool stored_instance_open_tasks(StoredInstance *stored, List *tasks, Error *error);
/* Open or closed. Fails with TASK_NOT_FOUND. */
Task *stored_instance_task(StoredInstance *stored, Number number, Error *error);
/* The task's version, and its node there. */
const Definition *stored_instance_definition(const StoredInstance *stored, const Task *task,
                                             Error *error);
const Node *stored_instance_step(const StoredInstance *stored, const Task *task, Error *error);

/* Whether it has rows in ru_candidate. */
bool task_is_offered(const Task *task);
/* From rows whose first column is a task's document. */
List tasks_from_rows(Arena *arena, const Result *result);

#define ROUND_COLUMNS "document, decision, ended_at_ms"
Round *round_from_row(Arena *arena, const Row *row);
