/* Moves running requests to a newer version of their model. */
#include "backend/features/requests/answer.h"
#include "backend/http/command_body.h"
#include "backend/http/command_route.h"
#include "backend/platform/support/ids.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/repository.h"

static const ErrorType NOT_A_ROOT = {
    "called_instance",
    ERROR_REFUSED,
    {"A called instance keeps its version.", "被调用的实例不能迁移版本。"},
    {"Name the request that called it.", "请指定调用它的申请。"}};

/* Gives the command's comment, mapping and definition. */
static bool read_plan(Request *request, const Json *body, const char *key, Command *plan,
                      Error *error) {
    int64_t version = 0;
    if (!field_integer(body, "version", OPTIONAL, 1, INT32_MAX, &version, error) ||
        !field_text(body, "comment", OPTIONAL, COMMENT_LENGTH_MAX, &plan->comment, error) ||
        !field_object(body, "mapping", OPTIONAL, &plan->migrate.mapping, error)) {
        return false;
    }
    JSON_EACH (pair, plan->migrate.mapping) {
        if (!json_string(pair)) {
            return field_refuse("mapping", (Text){"an object of ids", "由 id 组成的对象"}, error);
        }
    }
    ModelStore store = repository_open(request->work);
    const ModelVersion *found = store.find(store.context, key, (int)version, error);
    Catalog catalog = catalog_open(request->server, request->arena, request->caller.tenant);
    plan->migrate.definition = found ? catalog.by_id(catalog.context, found->id, error) : NULL;
    return plan->migrate.definition;
}

static Operation *migration_of(Request *request, int64_t instance_id, const Command *plan,
                               bool is_trial) {
    Operation *migration =
        operation_new(request->arena, &request->caller, instance_id, COMMAND_MIGRATE);
    migration->command.migrate.definition = plan->migrate.definition;
    migration->command.migrate.mapping = plan->migrate.mapping;
    migration->command.comment = plan->comment;
    migration->is_trial = is_trial;
    return migration;
}

static const char *process_key_of(Request *request, RecordId id, Error *error) {
    Sql *sql = sql_of(request->arena,
                      "SELECT process_key FROM hi_process"
                      " WHERE tenant = %s AND instance_id = %ld AND number = %d",
                      request->caller.tenant, id.instance_id, id.number);
    const Result *result = work_read(request->work, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    if (result && (!row || id.number != ROOT_EXECUTION)) {
        error_raise(error, row ? &NOT_A_ROOT : &INSTANCE_NOT_FOUND, NULL);
        return NULL;
    }
    return row ? row_text(row, 0) : NULL;
}

static bool migrate_one(Request *request, Error *error) {
    RecordId id = {0};
    if (!record_id_parse(request->arena, request_path(request, "id"), &id)) {
        return error_raise(error, &INSTANCE_NOT_FOUND, NULL);
    }
    const char *key = process_key_of(request, id, error);
    const Json *body = key ? request_json(request, error) : NULL;
    Command plan = {0};
    bool is_trial = false;
    if (!body || !fields_only(body, PARAMS("version", "mapping", "comment"), error) ||
        !request_query_bool(request, "dryRun", &is_trial, error) ||
        !read_plan(request, body, key, &plan, error)) {
        return false;
    }
    Operation *migration = migration_of(request, id.instance_id, &plan, is_trial);
    migration->answer = answer_with_instance;
    migration->needs_open_tasks = true;
    migration->idempotency = is_trial ? (Idempotency){0} : request->idempotency;
    return store_run(request->server, migration, error) &&
           reply_json_text(request, migration->status, migration->body);
}

static const Result *find_running(Request *request, const char *key, int64_t version,
                                  const Page *page, Error *error) {
    int64_t after = page->after ? id_parse(page->after) : 0;
    if (page->after && !after) {
        page_refuse_cursor(error);
        return NULL;
    }
    const char *tenant = request->caller.tenant;
    Sql *sql = sql_of(request->arena,
                      "SELECT p.instance_id, p.name, p.business_key FROM hi_process p"
                      " JOIN re_definition d ON d.id = p.definition_id"
                      " WHERE p.tenant = %s AND p.process_key = %s AND p.instance_id > %ld"
                      " AND p.number = 1 AND p.ended_at_ms IS NULL AND d.version = %ld"
                      " ORDER BY p.instance_id LIMIT %d",
                      tenant, key, after, version, page->limit + 1);
    return work_read(request->work, sql, error);
}

static bool migrate_many(Request *request, Error *error) {
    Arena *arena = request->arena;
    const char *key = request_path(request, "key");
    const Json *body = request_json(request, error);
    Command plan = {0};
    Page page;
    int64_t from_version = 0;
    bool is_trial = false;
    if (!body ||
        !fields_only(body, PARAMS("fromVersion", "version", "mapping", "comment"), error) ||
        !field_integer(body, "fromVersion", REQUIRED, 1, INT32_MAX, &from_version, error) ||
        !request_query_bool(request, "dryRun", &is_trial, error) ||
        !request_page(request, &page, error) || !read_plan(request, body, key, &plan, error)) {
        return false;
    }
    const Result *running = find_running(request, key, from_version, &page, error);
    if (!running) {
        return false;
    }
    List rows = running->rows;
    bool has_more = page_trim(&page, &rows);
    List migrations = {0};
    LIST_EACH (const Row, row, rows) {
        Operation *migration = migration_of(request, row_integer(row, 0), &plan, is_trial);
        migration->context = (void *)row;
        list_append(arena, &migrations, migration);
    }
    store_run_all(request->server, migrations);
    Json *items = json_new_array(arena);
    LIST_EACH (const Operation, migration, migrations) {
        const Row *row = migration->context;
        const Error *refusal = &migration->error;
        Json *item = params_to_json(arena, PARAMS("id", row_text(row, 0), "name", row_text(row, 1),
                                                  "businessKey", row_text(row, 2)));
        if (refusal->type) {
            json_put(arena, item, "error", error_to_json(arena, refusal, request->language));
        }
        json_append(arena, items, item);
    }
    return reply_page(request, items, has_more ? row_text(list_last(rows), 0) : NULL);
}

static const Route ROUTES[] = {
    COMMAND_ROUTE("/instances/{id}/migrate", MAY_MEND_REQUESTS, migrate_one,
                  .summary = "Move a running request to a newer version; by default the latest",
                  .body = "{version?: integer, mapping?: map(string), comment?}"),
    {"POST", "/processes/{key}/migrate", MAY_MEND_REQUESTS, migrate_many,
     .summary = "Move a page of one version's running requests, with a result for each",
     .query = "{dryRun?: boolean}",
     .body = "{fromVersion: integer, version?: integer, mapping?: map(string), comment?}",
     .reply = "page({id, name?, businessKey?, error?: {code, message, hint?, params: object}})"},
    {0},
};

const RouteTable migration_routes = {.prefix = API_PREFIX, .tag = "Instances", .routes = ROUTES};
