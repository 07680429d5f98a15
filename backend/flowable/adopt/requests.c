/* Running requests. A request and its row in ge_adoption commit together. Its past comments follow
 * one by one, each an operation of its audit trail, and that row counts them. */
#include "backend/flowable/adopt/reader.h"
#include "backend/platform/support/ids.h"
#include "backend/store/store.h"

static const ErrorType ALREADY_RECORDED = {
    "adopted_meanwhile",
    ERROR_CONFLICT,
    {"Another run is adopting it at this moment.", "另一次运行正在接管它。"},
    {"Let that one finish.", "请等待其完成。"}};

typedef struct Newcomer {
    Adopter *adopter;
    const Json *instance;
    int64_t local_id;
    List source_comments;
    Json *comments; /* [{message, details}] */
    int recorded_count;
} Newcomer;

static void add_key(Sql *sql, const Newcomer *newcomer) {
    sql_add(sql,
            " WHERE tenant = %s AND kind = 'instance' AND source_id = %s AND source_time_ms = %ld",
            newcomer->adopter->caller.tenant, json_get_string(newcomer->instance, "id"),
            origin_time(newcomer->instance, "startTime"));
}

/* One from a called instance that has ended goes to the root, with no task. */
static Json *comment_with_local_ids(Arena *arena, const Json *source, const Json *ids) {
    const char *task = json_get_string(source, "task");
    const char *task_id = task ? json_get_string(ids, task) : NULL;
    const char *instance_id = json_get_string(ids, json_get_string(source, "instance"));
    Json *comment = params_to_json(arena, PARAMS("message", json_get_string(source, "message")));
    Json *details =
        json_put(arena, comment, "details",
                 params_to_json(arena, PARAMS("writtenAt", json_get_string(source, "writtenAt"),
                                              "author", json_get_string(source, "author"))));
    RecordId process = {0};
    if (instance_id && record_id_parse(arena, instance_id, &process) &&
        process.number != ROOT_EXECUTION) {
        json_put_integer(arena, details, "process", process.number);
    }
    if (task_id) {
        json_put_string(arena, details, "taskId", task_id);
    }
    if (task_id && json_get_bool(source, "onlyForTask")) {
        json_put_bool(arena, details, "onlyForTask", true);
    }
    return comment;
}

static bool write_row(Transaction *transaction, Operation *operation, Error *error G_GNUC_UNUSED) {
    Arena *arena = operation->arena;
    Newcomer *newcomer = operation->context;
    const Json *ids = json_get(operation->changes.details, "adoptedIds");
    newcomer->local_id = operation->instance_id;
    newcomer->comments = json_new_array(arena);
    LIST_EACH (const Json, source, newcomer->source_comments) {
        json_append(arena, newcomer->comments, comment_with_local_ids(arena, source, ids));
    }
    sql_statement(
        transaction->writes,
        "INSERT INTO ge_adoption (tenant, kind, source_id, source_time_ms, local_id, comments)"
        " VALUES (%s, 'instance', %s, %ld, %s, %s)",
        operation->caller.tenant, json_get_string(newcomer->instance, "id"),
        origin_time(newcomer->instance, "startTime"), id_format(arena, newcomer->local_id),
        json_first(newcomer->comments) ? json_print(arena, newcomer->comments) : NULL);
    return true;
}

static bool check_turn(Transaction *transaction, Operation *operation, Error *error) {
    const Newcomer *newcomer = operation->context;
    Sql *sql = sql_of(operation->arena, "SELECT comments_recorded FROM ge_adoption");
    add_key(sql, newcomer);
    const Result *result = connection_run(transaction->connection, sql, error);
    return result && ((result_row(result) && row_integer(result_row(result), "comments_recorded") ==
                                                 newcomer->recorded_count) ||
                      error_raise(error, &ALREADY_RECORDED, NULL));
}

static bool count_comment(Transaction *transaction, Operation *operation,
                          Error *error G_GNUC_UNUSED) {
    const Newcomer *newcomer = operation->context;
    int count = newcomer->recorded_count + 1;
    sql_statement(
        transaction->writes,
        "UPDATE ge_adoption SET comments_recorded = %d, comments = IF(%d, NULL, comments)", count,
        (size_t)count == json_count(newcomer->comments));
    add_key(transaction->writes, newcomer);
    return true;
}

static bool record_comments(Newcomer *newcomer, Error *error) {
    static const Adoption PAST = {0};
    Adopter *adopter = newcomer->adopter;
    for (const Json *comment = cJSON_GetArrayItem(newcomer->comments, newcomer->recorded_count);
         comment; comment = comment->next, newcomer->recorded_count++) {
        Operation *operation =
            operation_new(error->arena, &adopter->caller, newcomer->local_id, COMMAND_COMMENT);
        operation->command.adoption = &PAST;
        operation->command.comment = json_get_string(comment, "message");
        operation->command.details = json_get(comment, "details");
        operation->prepare = check_turn;
        operation->write = count_comment;
        operation->context = newcomer;
        if (!store_run(adopter->server, operation, error)) {
            return false;
        }
    }
    return true;
}

static void note_if_stranger(Adopter *adopter, const char *user) {
    if (user && !g_hash_table_contains(adopter->people, user)) {
        char *kept = arena_copy_string(adopter->arena, user);
        g_hash_table_add(adopter->people, kept);
        list_append(adopter->arena, &adopter->report.strangers, kept);
    }
}

static void count_adopted(Adopter *adopter, const Operation *start) {
    const Instance *instance = start->stored->instance;
    adopter->report.counts[ADOPTED_REQUESTS].adopted++;
    adopter->report.not_returnable +=
        !instance->initiator || instance->is_past_barrier || !instance->root->definition->is_sound;
    note_if_stranger(adopter, instance->initiator);
    LIST_EACH (const Task, task, start->changes.tasks) {
        if (task->decision == DECISION_OPEN) {
            note_if_stranger(adopter, task->assignee);
        }
    }
}

static bool start(Newcomer *newcomer, Error *error) {
    Adopter *adopter = newcomer->adopter;
    Arena *arena = error->arena;
    const Adoption *adoption =
        request_read(adopter, newcomer->instance, &newcomer->source_comments, error);
    if (!adoption) {
        return false;
    }
    Json *details = json_new_object(arena);
    json_put(
        arena, details, "adoptedFrom",
        params_to_json(arena, PARAMS("url", origin_url(adopter->origin), "id",
                                     adoption->process->id, "definitionId",
                                     json_get_string(newcomer->instance, "processDefinitionId"))));
    Operation *operation = operation_new(arena, &adopter->caller, 0, COMMAND_START);
    operation->command.adoption = adoption;
    operation->command.start.definition = adoption->process->definition;
    operation->command.details = details;
    operation->may_share_business_key = true;
    operation->is_trial = adopter->is_dry_run;
    operation->write = write_row;
    operation->context = newcomer;
    if (!store_run(adopter->server, operation, error)) {
        return error->type == &DATABASE_DUPLICATE && error_raise(error, &ALREADY_RECORDED, NULL);
    }
    if (!record_comments(newcomer, error)) {
        return false;
    }
    count_adopted(adopter, operation);
    return true;
}

static bool adopt_one(Adopter *adopter, const Json *instance, Error *error) {
    Newcomer newcomer = {.adopter = adopter, .instance = instance};
    Sql *sql =
        sql_of(error->arena, "SELECT local_id, comments, comments_recorded FROM ge_adoption");
    add_key(sql, &newcomer);
    const Result *result = database_run(adopter->server->database, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    if (!row) {
        return result && start(&newcomer, error);
    }
    newcomer.local_id = id_parse(row_text(row, "local_id"));
    newcomer.comments = adopter->is_dry_run ? NULL : row_json(error->arena, row, "comments");
    newcomer.recorded_count = (int)row_integer(row, "comments_recorded");
    bool is_whole = record_comments(&newcomer, error);
    adopter->report.counts[ADOPTED_REQUESTS].already_here += is_whole;
    return is_whole;
}

static bool adopt_or_report(Adopter *adopter, const Json *instance, Error *fatal) {
    static const Text WITH_KEY = {"Request {id} ({key})", "申请 {id}（{key}）"};
    static const Text WITHOUT_KEY = {"Request {id}", "申请 {id}"};
    if (!string_equals(origin_tenant_of(instance), adopter->origin_tenant)) {
        adopter->report.of_other_tenants++;
        return true;
    }
    const char *key = json_get_string(instance, "businessKey");
    Error error = {.arena = arena_new()};
    bool can_go_on =
        adopt_one(adopter, instance, &error) ||
        report_failure(adopter, ADOPTED_REQUESTS, key ? WITH_KEY : WITHOUT_KEY,
                       PARAMS("id", json_get_string(instance, "id"), "key", key), &error);
    if (!can_go_on) {
        error_copy(fatal, &error);
    }
    arena_free(error.arena);
    return can_go_on;
}

/* Only the order of ids is unique, and so safe to page by. */
static bool adopt_page(Adopter *adopter, int64_t *done, int64_t *total, Error *error) {
    List instances = {0};
    if (!origin_page(adopter->origin, "/runtime/process-instances?excludeSubprocesses=true&sort=id",
                     *done, &instances, total, error)) {
        return false;
    }
    *total = instances.count ? *total : *done;
    LIST_EACH (const Json, instance, instances) {
        if (!adopt_or_report(adopter, instance, error)) {
            return false;
        }
        report_progress(adopter, ADOPTED_REQUESTS, ++*done, *total);
    }
    return true;
}

bool adopt_requests(Adopter *adopter, Error *error) {
    bool is_well = true;
    for (int64_t done = 0, total = 1; is_well && done < total;) {
        Error own = {.arena = arena_new()};
        is_well = adopt_page(adopter, &done, &total, &own);
        if (!is_well) {
            error_copy(error, &own);
        }
        arena_free(own.arena);
    }
    return is_well;
}
