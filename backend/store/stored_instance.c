#include "backend/store/stored_instance.h"

#include "backend/people/calendar/calendar.h"
#include "backend/people/directory/directory.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/store/excerpts.h"
#include "backend/store/facts.h"
#include "backend/store/records.h"
#include "backend/store/repository/catalog.h"

const ErrorType INSTANCE_NOT_FOUND = {
    INSTANCE_NOT_FOUND_CODE,
    {"There is no such request, or you may not see it.", "该申请不存在，或您无权查看。"},
    {"You see the requests that you started or take part in.", "您只能查看自己发起或参与的申请。"}};

bool record_id_parse(Arena *arena, const char *text, RecordId *id) {
    const char *instance_id = NULL;
    if (!instance_id_split(arena, text, &instance_id, &id->number)) {
        return false;
    }
    id->instance_id = id_parse(instance_id);
    return id->instance_id != 0;
}

const char *record_id_format(Arena *arena, RecordId id) {
    return record_id(arena, id_format(arena, id.instance_id), id.number);
}

StoredInstance *stored_instance_open(Server *server, Arena *arena, Connection *connection,
                                     const char *tenant, int64_t id, const Row *row, Error *error) {
    const TenantTime *time = tenant_time_open(server, arena, tenant, error);
    if (!time) {
        return NULL;
    }
    StoredInstance *stored = ARENA_NEW(arena, StoredInstance);
    *stored = (StoredInstance){.arena = arena,
                               .connection = connection,
                               .id = id,
                               .has_all_open_tasks = !row,
                               .offered_tasks = arena_pointer_map(arena),
                               .world = {.now_ms = clock_now_ms(),
                                         .tenant = tenant,
                                         .time_zone = time->zone,
                                         .calendar = &time->calendar,
                                         .catalog = catalog_open(server, arena, tenant),
                                         .records = records_of(stored)}};
    stored->world.facts = facts_open((FactReading){server, arena, connection, tenant, id});
    if (!directory_open(server, arena, tenant, &stored->world.directory, error)) {
        return NULL;
    }
    if (!row) {
        stored->instance = instance_new(arena, id_format(arena, id));
        return stored;
    }
    stored->seal = arena_copy_string(arena, row_text(row, "seal"));
    stored->instance = instance_from_document(arena, row_json(arena, row, "document"),
                                              &stored->world.catalog, error);
    if (!stored->instance) {
        return NULL;
    }
    stored->had_ended = instance_has_ended(stored->instance);
    stored->has_all_open_tasks = stored->had_ended && !stored->instance->root->undoings.count;
    return stored;
}

static Sql *whole_query(Arena *arena, const char *tenant, int64_t id) {
    return sql_of(arena,
                  "SELECT " INSTANCE_COLUMNS
                  " FROM ru_instance WHERE id = %ld AND tenant = %s UNION ALL"
                  " SELECT " INSTANCE_COLUMNS " FROM hi_instance WHERE id = %ld AND tenant = %s",
                  id, tenant, id, tenant);
}

static Sql *root_query(Arena *arena, const char *tenant, int64_t id) {
    return sql_of(arena,
                  "SELECT i.id, i.tenant, i.seal, IFNULL(h.document,"
                  " (SELECT document FROM ru_instance WHERE id = i.id)) AS document"
                  " FROM ru_instance i LEFT JOIN " PRESENT_HEAD
                  " WHERE i.id = %ld AND i.tenant = %s UNION ALL"
                  " SELECT " INSTANCE_COLUMNS " FROM hi_instance WHERE id = %ld AND tenant = %s",
                  id, tenant, id, tenant);
}

static StoredInstance *open_snapshot(Server *server, Connection *connection, const char *tenant,
                                     int64_t id, const Sql *query, Error *error) {
    Arena *arena = query->arena;
    Sql *sql = sql_of(arena, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    sql_statement(sql, "START TRANSACTION READ ONLY");
    size_t found = sql_statement(sql, " ");
    sql_add_part(sql, query);
    const Result *results = connection_run(connection, sql, error);
    if (!results) {
        return NULL;
    }
    const Row *row = result_row(&results[found]);
    if (!row) {
        error_raise(error, &INSTANCE_NOT_FOUND, NULL);
        return NULL;
    }
    return stored_instance_open(server, arena, connection, tenant, id, row, error);
}

static bool read_snapshot(Server *server, const Sql *query, const char *tenant, int64_t id,
                          bool (*body)(StoredInstance *stored, void *context, Error *error),
                          void *context, Error *error) {
    Connection *connection = database_acquire(server->database, error);
    if (!connection) {
        return false;
    }
    StoredInstance *stored = open_snapshot(server, connection, tenant, id, query, error);
    bool is_read = stored && body(stored, context, error);
    database_release(server->database, connection);
    return is_read;
}

bool stored_instance_read(Server *server, Arena *arena, const char *tenant, int64_t id,
                          bool (*body)(StoredInstance *stored, void *context, Error *error),
                          void *context, Error *error) {
    return read_snapshot(server, whole_query(arena, tenant, id), tenant, id, body, context, error);
}

bool stored_root_read(Server *server, Arena *arena, const char *tenant, int64_t id,
                      bool (*body)(StoredInstance *stored, void *context, Error *error),
                      void *context, Error *error) {
    return read_snapshot(server, root_query(arena, tenant, id), tenant, id, body, context, error);
}

const Result *stored_instance_query(const StoredInstance *stored, const Sql *sql, Error *error) {
    return connection_run(stored->connection, sql, error);
}

Task *stored_instance_task(StoredInstance *stored, Number number, Error *error) {
    Task *task = NULL;
    if (stored->world.records.task(stored, number, &task, error) && !task) {
        error_raise(error, &TASK_NOT_FOUND, NULL);
    }
    return task;
}

const Definition *stored_instance_definition(const StoredInstance *stored, const Task *task,
                                             Error *error) {
    const Catalog *catalog = &stored->world.catalog;
    const Definition *definition = stored->instance->root->definition;
    return string_equals(definition->id, task->definition_id)
               ? definition
               : catalog->by_id(catalog->context, task->definition_id, error);
}

const Node *stored_instance_step(const StoredInstance *stored, const Task *task, Error *error) {
    const Definition *definition = stored_instance_definition(stored, task, error);
    return definition ? process_find_node(definition->process, task->activity_id) : NULL;
}
