#include "backend/store/group.h"

#include "backend/platform/support/clock.h"
#include "backend/store/draws.h"
#include "backend/store/field_files.h"
#include "backend/store/hooks.h"
#include "backend/store/writes.h"
#include "engine/base/memory.h"

enum {
    ATTEMPTS_MAX = 8,
    /* For all the retries of one group. It outlasts a restart of the database. */
    PATIENCE_MS = 5000,
    PAUSE_MS = 20,
};

/* For a whole group of ordinary operations. It takes a few milliseconds to fill. */
static const size_t GROUP_BYTES_MAX = 4 * MEBIBYTE;

static List unsettled(Arena *arena, List operations) {
    List left = {0};
    LIST_EACH (const Operation, operation, operations) {
        if (!operation->progress->is_settled) {
            list_append(arena, &left, operation);
        }
    }
    return left;
}

static bool write_all(const Committer *committer, Transaction *transaction, List operations,
                      Error *error) {
    write_tasks(transaction, operations);
    write_states(transaction, operations, committer->key);
    write_waits(transaction, operations);
    draws_write(transaction, operations);
    field_files_write(transaction, operations);
    if (!write_processes(transaction, operations, error) ||
        !write_index(transaction, operations, error) ||
        !write_participants(transaction, operations, error)) {
        return false;
    }
    LIST_EACH (Operation, operation, operations) {
        if (operation->write && !operation->write(transaction, operation, error)) {
            return false;
        }
    }
    for (const StoreHooks *const *hooks = transaction->server->parts->hooks; *hooks; hooks++) {
        if ((*hooks)->write && !(*hooks)->write(transaction, operations, error)) {
            return false;
        }
    }
    return true;
}

static bool commit(Transaction *transaction, List operations, Error *error) {
    sql_statement(transaction->writes, "COMMIT");
    bool is_committed = connection_run(transaction->connection, transaction->writes, error);
    LIST_EACH (Operation, operation, operations) {
        Progress *progress = operation->progress;
        progress->is_settled = is_committed;
        if (!is_committed && error->type == &DATABASE_LOST && !progress->doubtful_seq) {
            progress->doubtful_seq = operation->stored->instance->revision;
        }
    }
    return is_committed;
}

static bool transact(Committer *committer, Transaction *transaction, List operations,
                     List *committed, Error *error) {
    Arena *arena = transaction->arena;
    if (!group_load(transaction, operations, committed, error)) {
        return false;
    }
    LIST_EACH (Operation, operation, unsettled(arena, operations)) {
        if (!operation_decide(transaction, operation, error)) {
            return false;
        }
    }
    List accepted = unsettled(arena, operations);
    if (!accepted.count) {
        return true;
    }
    LIST_EACH (const Operation, leader, list_copy(arena, accepted)) {
        if (leader->progress->follower) {
            list_append(arena, &accepted, leader->progress->follower);
        }
    }
    if (!write_all(committer, transaction, accepted, error) ||
        !commit(transaction, accepted, error)) {
        return false;
    }
    list_append_all(arena, committed, accepted);
    committer->transaction_count++;
    return true;
}

/* Once memory was refused, no outcome of this attempt can be trusted. */
static void unsettle(List operations, List committed) {
    LIST_EACH (Operation, operation, operations) {
        if (!operation->is_replay && !list_contains(committed, operation)) {
            operation->error = (Error){.arena = operation->arena};
            operation->progress->is_settled = false;
            operation->progress->has_outgrown = operations.count == 1 && memory_claim_is_outgrown();
        }
    }
}

static bool attempt(Committer *committer, List operations, Error *error) {
    Connection *connection = database_acquire(committer->database, error);
    if (!connection) {
        return false;
    }
    Arena *arena = arena_new();
    Transaction transaction = {committer->server, arena, connection, sql_new(arena)};
    List committed = {0};
    const Operation *first = list_first(operations);
    memory_claim_begin(first->progress->is_large ? SIZE_MAX : GROUP_BYTES_MAX);
    bool is_done = transact(committer, &transaction, operations, &committed, error);
    if (!memory_check(error)) {
        unsettle(operations, committed);
        is_done = false;
    }
    memory_claim_exempt(true);
    database_release(committer->database, connection);
    committer->operation_count += (long)committed.count;
    for (const StoreHooks *const *hooks = transaction.server->parts->hooks;
         *hooks && committed.count; hooks++) {
        if ((*hooks)->committed) {
            (*hooks)->committed(committer->server, committed);
        }
    }
    arena_free(arena);
    memory_claim_end();
    return is_done;
}

static bool is_worth_repeating(Progress *progress, const ErrorType *failure, int attempt_count) {
    if (failure == &DATABASE_DUPLICATE) {
        progress->has_collided = true;
        return attempt_count < ATTEMPTS_MAX;
    }
    if (failure == &DATABASE_CONTENDED || failure == &DATABASE_LOST ||
        failure == &DATABASE_READ_ONLY) {
        return attempt_count < ATTEMPTS_MAX;
    }
    /* Only the database can say whether a doubtful commit took place, so wait for it. */
    return failure == &DATABASE_UNREACHABLE && progress->doubtful_seq;
}

static void run_alone(Committer *committer, Operation *operation, int64_t deadline_ms) {
    Arena *arena = operation->arena;
    Progress *progress = operation->progress;
    for (int attempt_count = 1; !progress->is_settled; attempt_count++) {
        Error error = {.arena = arena};
        if (attempt(committer, list_of_one(arena, operation), &error) || progress->is_settled ||
            progress->has_outgrown) {
            return;
        }
        if (!is_worth_repeating(progress, error.type, attempt_count) ||
            clock_steady_ms() > deadline_ms) {
            operation->error = error;
            if (progress->doubtful_seq && error.type->kind == ERROR_UNAVAILABLE) {
                error_raise(&operation->error, &DATABASE_LOST, NULL);
            }
            return;
        }
        if (error.type != &DATABASE_DUPLICATE) {
            g_usleep(g_random_int_range(0, PAUSE_MS * attempt_count) * G_TIME_SPAN_MILLISECOND);
        }
    }
}

void group_run(Committer *committer, List operations) {
    if (operations.count > 1) {
        Error ignored = {.arena = arena_new()};
        attempt(committer, operations, &ignored);
        arena_free(ignored.arena);
    }
    int64_t deadline_ms = clock_steady_ms() + PATIENCE_MS;
    LIST_EACH (Operation, operation, operations) {
        run_alone(committer, operation, deadline_ms);
    }
}
