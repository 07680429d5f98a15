/* Moves running requests to a newer version of their model. */
#include "backend/features/actions/operations.h"
#include "backend/platform/query/listing.h"
#include "backend/platform/support/ids.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/repository.h"

static const Member MEMBERS[] = {
    {"id", AS_TEXT, "p.instance_id"},           {"name", AS_TEXT, "p.name"},
    {"businessKey", AS_TEXT, "p.business_key"}, {"initiator", AS_TEXT, "p.initiator"},
    {"startedAt", AS_TIME, "p.started_at_ms"},  {0},
};

static const Filter FILTERS[] = {
    {"key", by_text, "p.process_key = ?"},
    {"fromVersion", by_integer, "d.version = ?"},
    {0},
};

static const Listing RUNNING = {"hi_process p JOIN re_definition d ON d.id = p.definition_id",
                                "p.tenant = @ AND p.number = 1 AND p.ended_at_ms IS NULL",
                                MEMBERS,
                                FILTERS,
                                .key = "p.instance_id",
                                .order = OLDEST_FIRST};

static const Definition *find_version(Work *work, const char *key, const Json *input,
                                      Error *error) {
    ModelStore store = repository_open(work);
    const ModelVersion *found =
        store.find(store.context, key, (int)json_get_integer(input, "version"), error);
    Catalog catalog = catalog_open(work->server, work->arena, work->caller.tenant);
    return found ? catalog.by_id(catalog.context, found->id, error) : NULL;
}

static Operation *migration_of(Work *work, const char *id, const Definition *definition,
                               const Json *input, Error *error) {
    Operation *migration = operation_on_instance(work, id, COMMAND_MIGRATE, error);
    const Json *mapping = json_get(input, "mapping");
    migration->command.migrate.definition = definition;
    migration->command.migrate.mapping = json_is_null(mapping) ? NULL : mapping;
    migration->command.comment = json_get_string(input, "comment");
    migration->is_trial = json_get_bool(input, "dryRun");
    return migration;
}

static const char *process_key_of(Work *work, RecordId id, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "SELECT process_key FROM hi_process"
                      " WHERE tenant = %s AND instance_id = %ld AND number = %d",
                      work->caller.tenant, id.instance_id, id.number);
    const Result *result = work_read(work, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    if (row && !access_allows(&work->caller, MAY_MEND_REQUESTS) &&
        !access_stewardship(&work->caller, row_text(row, "process_key"), STANDING_OWNER)) {
        row = NULL;
    }
    if (result && !row) {
        error_raise(error, &INSTANCE_NOT_FOUND, NULL);
    } else if (row && id.number != ROOT_EXECUTION) {
        error_raise(error, &CALLED_INSTANCE,
                    PARAMS("rootId", id_format(work->arena, id.instance_id)));
        return NULL;
    }
    return row ? row_text(row, "process_key") : NULL;
}

Operation *operation_to_migrate(Work *work, const Json *input, Error *error) {
    RecordId id = {0};
    if (!record_id_parse(work->arena, json_get_string(input, "id"), &id)) {
        error_raise(error, &INSTANCE_NOT_FOUND, NULL);
        return NULL;
    }
    const char *key = process_key_of(work, id, error);
    const Definition *definition = key ? find_version(work, key, input, error) : NULL;
    return definition ? migration_of(work, json_get_string(input, "id"), definition, input, error)
                      : NULL;
}

Json *requests_migrate(Work *work, const Json *input, Error *error) {
    const Definition *definition = find_version(work, json_get_string(input, "key"), input, error);
    Json *page = definition ? listing_page(work, &RUNNING, input, error) : NULL;
    List migrations = {0};
    JSON_EACH (item, json_get(page, "items")) {
        Operation *migration =
            migration_of(work, json_get_string(item, "id"), definition, input, error);
        migration->context = item;
        list_append(work->arena, &migrations, migration);
    }
    store_run_all(work->server, migrations);
    LIST_EACH (const Operation, migration, migrations) {
        outcome_show(work, migration->context, &migration->error);
    }
    return page;
}
