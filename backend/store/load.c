/* Locks and reads the instances of a group, in one round trip unless one of them has ended. */
#include "backend/store/evidence.h"
#include "backend/store/group.h"
#include "backend/store/writes.h"

static const ErrorType BUSINESS_KEY_IN_USE = {
    "business_key_in_use",
    ERROR_CONFLICT,
    {"A request of this process with the business key “{businessKey}” is still running.",
     "业务编号为“{businessKey}”的同类申请仍在进行中。"},
    {"Wait until it has ended, or use another business key.",
     "请等待其结束，或使用其他业务编号。"}};

#define LOCK_INSTANCES(table)                                                                      \
    "SELECT " INSTANCE_COLUMNS " FROM " table " FORCE INDEX (PRIMARY) WHERE"

typedef struct Loaded {
    List instances; /* of Row */
    List tasks;     /* of Row */
    const Result *answers;
} Loaded;

static bool is_start(const Operation *operation) {
    return operation->command.kind == COMMAND_START;
}

static const Row *find_instance(const Loaded *loaded, int64_t id) {
    LIST_EACH (const Row, row, loaded->instances) {
        if (row_integer(row, "id") == id) {
            return row;
        }
    }
    return NULL;
}

/* Rows are locked in the order of their ids, so two groups cannot deadlock on them. */
static size_t add_lock(Sql *sql, const SqlPicks *instances) {
    size_t index = sql->statement_count;
    if (instances->conditions) {
        sql_append_picks(sql, instances);
        sql_add(sql, " FOR UPDATE");
    }
    return index;
}

/* What is read after the lock, in a statement of its own, is as the last holder left it. */
static bool read_running(Transaction *transaction, List operations, Loaded *loaded, Error *error) {
    Arena *arena = transaction->arena;
    SqlPicks instances = {.head = LOCK_INSTANCES("ru_instance")};
    SqlPicks tasks = {.head =
                          "SELECT " OPEN_TASK_COLUMNS " FROM ru_task FORCE INDEX (PRIMARY) WHERE"};
    List keys = {0};
    LIST_EACH (const Operation, operation, operations) {
        if (operation->idempotency.id) {
            list_append(arena, &keys, operation->idempotency.id);
        }
        if (is_start(operation)) {
            continue;
        }
        sql_add(sql_pick(arena, &instances), "id=%ld", operation->instance_id);
        if (operation->needs_open_tasks) {
            sql_add(sql_pick(arena, &tasks), "instance_id=%ld", operation->instance_id);
        } else if (operation->command.task) {
            sql_pick_record(arena, &tasks, operation->instance_id, operation->command.task);
        }
    }
    Sql *sql = sql_of(arena, "BEGIN");
    size_t instances_at = add_lock(sql, &instances);
    size_t tasks_at = sql->statement_count;
    if (tasks.conditions) {
        sql_append_picks(sql, &tasks);
        sql_add(sql, " ORDER BY instance_id, number");
    }
    size_t answers_at = keys.count ? idempotency_add_lookup(sql, keys) : 0;
    const Result *results = connection_run(transaction->connection, sql, error);
    if (results) {
        loaded->instances = instances.conditions ? results[instances_at].rows : (List){0};
        loaded->tasks = tasks.conditions ? results[tasks_at].rows : (List){0};
        loaded->answers = &results[answers_at];
    }
    return results;
}

static bool read_ended(Transaction *transaction, List operations, Loaded *loaded, Error *error) {
    Arena *arena = transaction->arena;
    SqlPicks instances = {.head = LOCK_INSTANCES("hi_instance")};
    LIST_EACH (const Operation, operation, operations) {
        if (!is_start(operation) && !find_instance(loaded, operation->instance_id)) {
            sql_add(sql_pick(arena, &instances), "id=%ld", operation->instance_id);
        }
    }
    if (!instances.conditions) {
        return true;
    }
    Sql *sql = sql_new(arena);
    add_lock(sql, &instances);
    const Result *result = connection_run(transaction->connection, sql, error);
    if (result) {
        list_append_all(arena, &loaded->instances, result->rows);
    }
    return result;
}

/* The lock is held, so an earlier attempt has ended one way or the other. A start takes no lock,
 * but a second one would collide with the first on the key of hi_operation. */
static bool look_for_lost_commit(Transaction *transaction, Operation *operation, List *recovered,
                                 Error *error) {
    Sql *sql = sql_of(transaction->arena,
                      "SELECT seq FROM hi_operation WHERE instance_id = %ld AND seq >= %d"
                      " AND id = %ld",
                      operation->instance_id, operation->progress->doubtful_seq, operation->id);
    const Result *result = connection_run(transaction->connection, sql, error);
    if (result && result_row(result)) {
        operation->progress->is_settled = true;
        list_append(transaction->arena, recovered, operation);
    }
    return result;
}

static bool check_business_key(Transaction *transaction, Operation *operation) {
    const Command *command = &operation->command;
    if (!operation->progress->has_collided || !is_start(operation) ||
        !command->start.business_key || operation->may_share_business_key) {
        return true;
    }
    Arena *arena = operation->arena;
    Sql *sql = sql_of(arena, "SELECT instance_id FROM ru_business_key WHERE id = %s",
                      business_key_digest(arena, operation->caller.tenant,
                                          command->start.definition, command->start.business_key));
    const Result *result = connection_run(transaction->connection, sql, &operation->error);
    if (result && result_row(result)) {
        return error_raise(&operation->error, &BUSINESS_KEY_IN_USE,
                           PARAMS("businessKey", command->start.business_key));
    }
    return result;
}

static bool look_for_answer(Operation *operation, const Loaded *loaded) {
    int status = 0;
    const char *body = NULL;
    if (operation->idempotency.id &&
        !idempotency_find_answer(loaded->answers, operation->idempotency, &status, &body,
                                 &operation->error)) {
        return false;
    }
    if (status) {
        operation->status = status;
        operation->body = arena_copy_string(operation->arena, body);
        operation->is_replay = operation->progress->is_settled = true;
    }
    return true;
}

static bool open_instance(Transaction *transaction, Operation *operation, const Loaded *loaded) {
    const char *tenant = operation->caller.tenant;
    const Row *row = find_instance(loaded, operation->instance_id);
    if (!is_start(operation) && (!row || !string_equals(row_text(row, "tenant"), tenant))) {
        return error_raise(&operation->error,
                           operation->command.task ? &TASK_NOT_FOUND : &INSTANCE_NOT_FOUND, NULL);
    }
    StoredInstance *stored =
        stored_instance_open(transaction->server, operation->arena, transaction->connection, tenant,
                             operation->instance_id, row, &operation->error);
    if (!stored) {
        return false;
    }
    LIST_EACH (const Row, task, loaded->tasks) {
        if (row_integer(task, "instance_id") == operation->instance_id) {
            stored_instance_add_task(stored, task);
        }
    }
    stored->has_all_open_tasks |= operation->needs_open_tasks;
    operation->stored = stored;
    operation->progress->evidence =
        evidence_new(operation->arena, row ? row_text(row, "document") : NULL);
    return true;
}

static bool load_one(Transaction *transaction, Operation *operation, const Loaded *loaded) {
    return look_for_answer(operation, loaded) &&
           (operation->is_replay || (check_business_key(transaction, operation) &&
                                     open_instance(transaction, operation, loaded)));
}

bool group_load_ended(Transaction *transaction, Operation *operation, Error *error) {
    Loaded loaded = {0};
    return read_ended(transaction, list_of_one(transaction->arena, operation), &loaded, error) &&
           (open_instance(transaction, operation, &loaded) || operation_refuse(operation, error));
}

bool group_load(Transaction *transaction, List operations, List *recovered, Error *error) {
    Loaded loaded = {0};
    if (!read_running(transaction, operations, &loaded, error) ||
        !read_ended(transaction, operations, &loaded, error)) {
        return false;
    }
    LIST_EACH (Operation, operation, operations) {
        if (operation->progress->doubtful_seq &&
            !look_for_lost_commit(transaction, operation, recovered, error)) {
            return false;
        }
        if (!operation->progress->is_settled && !load_one(transaction, operation, &loaded) &&
            !operation_refuse(operation, error)) {
            return false;
        }
    }
    return true;
}
