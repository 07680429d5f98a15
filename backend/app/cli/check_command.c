/* backflow check: confirms that a database agrees with itself and with its seals. Each request is
 * read in a snapshot of its own, so it can run beside a busy server. */
#include <stdio.h>

#include "backend/app/cli/maintenance.h"
#include "backend/features/audit/agreement.h"
#include "backend/platform/keys/keys.h"
#include "backend/platform/keys/settings_chain.h"

enum {
    INSTANCES_AT_ONCE = 1000
};

static const ErrorType CHECK_FAILED = {
    "problems_found",
    ERROR_CONFLICT,
    {"Problems found: {problems}.", "发现 {problems} 个问题。"},
    {"Nothing was changed. Keep a backup of the database as it is now.",
     "未做任何修改。请备份数据库的当前状态。"}};
static const ErrorType UNREADABLE =
    PROBLEM("instance_unreadable", "It cannot be read: {cause}", "无法读取：{cause}");

static const Text SUMMARY = {
    "Checked {instances} requests with {operations} operations, {models} model versions and "
    "{changes} changes to settings.",
    "已检查 {instances} 个申请（{operations} 条操作记录）、{models} 个模型版本和 {changes} 条设置变更。"};
static const Text ALL_WELL = {"No problem was found.", "未发现问题。"};
static const Text SEALS_UNCHECKED = {
    "The seals were NOT checked, since there is no audit key. Give the server's --data or "
    "BACKFLOW_AUDIT_KEY.",
    "没有审计密钥，因此未校验封签。请提供服务器的 --data 或 BACKFLOW_AUDIT_KEY。"};

typedef struct Check {
    Server *server;
    Connection *connection; /* its own, which waits for a large table as long as it takes */
    Problems problems;      /* of the part that is being checked */
    int64_t instance_count;
    int64_t operation_count;
    int64_t model_count;
    int64_t change_count;
    int64_t problem_count;
} Check;

static Arena *begin_part(Check *check) {
    check->problems = (Problems){.arena = arena_new()};
    return check->problems.arena;
}

static void end_part(Check *check, const char *subject) {
    LIST_EACH (const Error, problem, check->problems.found) {
        printf("%s: %s: %s\n", subject, problem->type->code,
               text_in(problem->message, terminal_language()));
    }
    check->problem_count += (int64_t)check->problems.found.count;
    arena_free(check->problems.arena);
}

static bool check_stored(StoredInstance *stored, void *context, Error *error) {
    Check *check = context;
    const Dossier *dossier = dossier_read(check->server, stored, error);
    if (!dossier) {
        return false;
    }
    check->instance_count++;
    check->operation_count += dossier->operation_count;
    return dossier_verify(dossier, &check->problems, error) &&
           agreement_of_tasks(dossier, &check->problems, error) &&
           agreement_of_draws(dossier, &check->problems, error) &&
           agreement_of_instance(dossier, &check->problems, error);
}

/* `instance` has its id and its tenant. One that has been deleted meanwhile is passed over. */
static bool check_instance(Check *check, const Row *instance, Error *error) {
    Error failure = {.arena = begin_part(check)};
    bool is_read = stored_instance_read(check->server, failure.arena, row_text(instance, "tenant"),
                                        row_integer(instance, "id"), check_stored, check, &failure);
    bool is_unavailable = !is_read && failure.type->kind == ERROR_UNAVAILABLE;
    if (is_unavailable) {
        error_copy(error, &failure);
    } else if (!is_read && failure.type != &INSTANCE_NOT_FOUND) {
        problems_add(&check->problems, &UNREADABLE,
                     PARAMS("cause", text_in(failure.message, terminal_language())));
    }
    end_part(check, row_text(instance, "id"));
    return !is_unavailable;
}

/* Those with ids from `first` to `last`. */
static bool check_instances(Check *check, int64_t first, int64_t last, Error *error) {
    bool is_read = true;
    for (bool has_more = true; has_more && is_read;) {
        Arena *arena = arena_new();
        Sql *sql = sql_of(
            arena,
            "(SELECT id, tenant FROM ru_instance WHERE id BETWEEN %ld AND %ld ORDER BY id LIMIT %d)"
            " UNION (SELECT id, tenant FROM hi_instance WHERE id BETWEEN %ld AND %ld ORDER BY id"
            " LIMIT %d) ORDER BY id LIMIT %d",
            first, last, INSTANCES_AT_ONCE, first, last, INSTANCES_AT_ONCE, INSTANCES_AT_ONCE);
        const Result *result = connection_run(check->connection, sql, error);
        is_read = result;
        has_more = result && result->rows.count == INSTANCES_AT_ONCE;
        LIST_EACH (const Row, instance, result ? result->rows : (List){0}) {
            is_read = is_read && check_instance(check, instance, error);
            first = MIN(row_integer(instance, "id"), INT64_MAX - 1) + 1;
        }
        arena_free(arena);
    }
    return is_read;
}

static bool check_named(Check *check, List ids, Error *error) {
    LIST_EACH (const char, text, ids) {
        RecordId id = {0};
        int64_t seen_before = check->instance_count + check->problem_count;
        if (record_id_parse(error->arena, text, &id) &&
            !check_instances(check, id.instance_id, id.instance_id, error)) {
            return false;
        }
        if (check->instance_count + check->problem_count == seen_before) {
            error_raise(error, &INSTANCE_NOT_FOUND, NULL);
            error_add_context(error, (Text){"{id}: ", "{id}："}, PARAMS("id", text));
            return false;
        }
    }
    return true;
}

static bool check_settings(Check *check, Error *error) {
    Sql *sql = sql_of(check->server->arena, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    sql_statement(sql, "START TRANSACTION READ ONLY");
    size_t tenants =
        sql_statement(sql, "SELECT id FROM id_tenant UNION SELECT tenant FROM ge_audit_head");
    size_t models = sql_statement(sql, "SELECT tenant, id FROM re_definition");
    const Result *results = connection_run(check->connection, sql, error);
    if (!results) {
        return false;
    }
    Verifier verifier = {check->server, check->connection, .problems = &check->problems};
    bool is_read = true;
    LIST_EACH (const Row, tenant, results[tenants].rows) {
        verifier.tenant = row_text(tenant, "id");
        begin_part(check);
        int64_t count = is_read ? settings_chain_verify(&verifier, error) : -1;
        end_part(check, verifier.tenant);
        check->change_count += count;
        is_read = count >= 0;
    }
    LIST_EACH (const Row, model, results[models].rows) {
        verifier.tenant = row_text(model, "tenant");
        begin_part(check);
        is_read = is_read && published_model_verify(&verifier, row_text(model, "id"), error);
        end_part(check, verifier.tenant);
        check->model_count++;
    }
    connection_roll_back(check->connection);
    return is_read;
}

static bool check_everything(Check *check, Error *error) {
    begin_part(check);
    bool is_read = agreement_of_tables(check->connection, &check->problems, error) &&
                   agreement_of_accounts(check->connection, &check->problems, error);
    end_part(check, check->server->address.name);
    return is_read && check_settings(check, error) && check_instances(check, 0, INT64_MAX, error);
}

static bool report(const Check *check, Error *error) {
    Arena *arena = error->arena;
    Language language = terminal_language();
    Json *counts = json_new_object(arena);
    json_put_integer(arena, counts, "instances", check->instance_count);
    json_put_integer(arena, counts, "operations", check->operation_count);
    json_put_integer(arena, counts, "models", check->model_count);
    json_put_integer(arena, counts, "changes", check->change_count);
    json_put_integer(arena, counts, "problems", check->problem_count);
    puts(text_in(text_fill(arena, SUMMARY, counts), language));
    if (!audit_keys(check->server).count) {
        puts(text_in(SEALS_UNCHECKED, language));
    }
    if (!check->problem_count) {
        puts(text_in(ALL_WELL, language));
    }
    fflush(stdout);
    return !check->problem_count || error_raise_with(error, &CHECK_FAILED, counts);
}

static bool check_database(Server *server, List ids, Error *error) {
    if (!maintenance_connect(server, error)) {
        return false;
    }
    DatabaseAddress address = server->address;
    address.is_patient = true;
    Check check = {.server = server, .connection = connection_open(&address, error)};
    bool is_read = check.connection &&
                   (ids.count ? check_named(&check, ids, error) : check_everything(&check, error));
    connection_close(check.connection);
    return is_read && report(&check, error);
}

const Subcommand check_command = {
    "check",
    {"Check that the database agrees with itself and its seals",
     "检查数据库是否一致、封签是否完好"},
    .usage = "[REQUEST_ID...] - check the database, or those requests, also while the server runs",
    .arguments_max = SIZE_MAX,
    .work = check_database};
