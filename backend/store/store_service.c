/* The queue of operations, and the threads that take groups from it. No two threads work on one
 * instance, so within one server nobody waits for a row's lock. Large operations have turns of
 * their own, so the others never wait behind them. */
#include <errno.h>
#include <time.h>

#include "backend/platform/support/clock.h"
#include "backend/platform/support/effort.h"
#include "backend/store/group.h"
#include "engine/base/memory.h"

enum {
    GROUP_SIZE_MAX = 32,
    /* Fewer threads make larger groups, which cost less for each command. */
    WRITERS_MIN = 2,
    WRITERS_MAX = 8,
    QUEUE_WAIT_MAX_MS = 10 * 1000,
    /* A load balancer should turn away before commands are refused. */
    READY_WAIT_MAX_MS = QUEUE_WAIT_MAX_MS / 2,
    /* A long list is queued in parts, so that others get their turn. */
    LIST_PART_SIZE = 64,
    /* Each holds a thread of the listener while it waits. */
    LARGE_WAITING_MAX = LIST_PART_SIZE,
    REMEMBERED_COUNT = 251,
    STILL_LARGE_BYTES = 2 * 1024 * 1024,
};

static const ErrorType STORE_BUSY = {
    "store_busy",
    ERROR_UNAVAILABLE,
    {"Too many commands are waiting. Nothing was changed.", "等待处理的操作过多，本次操作未生效。"},
    {"Try again in a moment.", "请稍后重试。"}};

/* For long statements that pick their rows by key. MariaDB scans their text byte by byte, and still
 * takes its strings as UTF-8. It does not probe an index for each key to plan them, and it keeps
 * the memory that it parses them in. */
#define WRITERS_SETTINGS                                                                           \
    "SET character_set_client = binary, eq_range_index_dive_limit = 2,"                            \
    " query_prealloc_size = 262144, query_alloc_block_size = 65536"

typedef struct Store {
    Committer committer;
    List writers; /* of GThread */
    GMutex lock;  /* guards the rest */
    GCond has_work;
    GQueue queue;
    GHashTable *busy_instances;
    int free_turns[2];        /* for groups of ordinary operations, and for large ones */
    int64_t last_taken_at_ms; /* an ordinary turn */
    /* Instances whose last operation was large. The next then wastes no ordinary turn. */
    int64_t large_instances[REMEMBERED_COUNT];
    bool is_stopping;
} Store;

extern const ServerService store_service;

static void finish(const Operation *operation) {
    sem_post(operation->progress->finished);
}

static int64_t *remembered(Store *store, const Operation *operation) {
    return &store->large_instances[(uint64_t)operation->instance_id % REMEMBERED_COUNT];
}

static size_t count_large(const Store *store) {
    size_t count = 0;
    for (const GList *link = store->queue.head; link; link = link->next) {
        count += ((const Operation *)link->data)->progress->is_large;
    }
    return count;
}

static bool has_turn_to_give(const Store *store) {
    return store->queue.length &&
           (store->free_turns[false] || (store->free_turns[true] && count_large(store)));
}

/* Operations of one size. One that is passed over keeps its place before others on its instance. */
static List take_group(Store *store, Arena *arena, bool is_large) {
    List group = {0};
    size_t size_max = !store->free_turns[is_large] ? 0 : is_large ? 1 : GROUP_SIZE_MAX;
    g_autoptr(GHashTable) passed = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (GList *link = store->queue.head, *next; link && group.count < size_max; link = next) {
        next = link->next;
        Operation *operation = link->data;
        if (operation->progress->is_large != is_large) {
            g_hash_table_add(passed, &operation->instance_id);
        } else if (!g_hash_table_contains(store->busy_instances, &operation->instance_id) &&
                   !g_hash_table_contains(passed, &operation->instance_id)) {
            g_queue_delete_link(&store->queue, link);
            g_hash_table_add(store->busy_instances, &operation->instance_id);
            list_append(arena, &group, operation);
        }
    }
    store->free_turns[is_large] -= group.count > 0;
    return group;
}

static List take_any_group(Store *store, Arena *arena) {
    List group = take_group(store, arena, false);
    if (group.count) {
        store->last_taken_at_ms = clock_steady_ms();
        return group;
    }
    return count_large(store) ? take_group(store, arena, true) : group;
}

/* Empty once the store stops. */
static List await_group(Store *store, Arena *arena) {
    List group = {0};
    g_mutex_lock(&store->lock);
    while (!store->is_stopping && !(group = take_any_group(store, arena)).count) {
        g_cond_wait(&store->has_work, &store->lock);
    }
    if (has_turn_to_give(store)) {
        g_cond_signal(&store->has_work);
    }
    g_mutex_unlock(&store->lock);
    return group;
}

/* It goes behind the large ones that wait, and before all else on its own instance. */
static bool queue_as_large(Store *store, Operation *operation) {
    Progress *progress = operation->progress;
    progress->has_outgrown = false;
    if (count_large(store) >= LARGE_WAITING_MAX ||
        clock_steady_ms() - progress->queued_at_ms >= QUEUE_WAIT_MAX_MS) {
        return error_raise(&operation->error, progress->doubtful_seq ? &DATABASE_LOST : &STORE_BUSY,
                           NULL);
    }
    progress->is_large = true;
    *remembered(store, operation) = operation->instance_id;
    GList *later = store->queue.head;
    while (later && ((Operation *)later->data)->instance_id != operation->instance_id) {
        later = later->next;
    }
    g_queue_insert_before(&store->queue, later, operation);
    return true;
}

/* Callers are woken outside the lock, or each would wake only to wait for it. */
static void hand_back(Store *store, Arena *arena, List group) {
    List finished = {0};
    g_mutex_lock(&store->lock);
    store->free_turns[((Operation *)list_first(group))->progress->is_large]++;
    LIST_EACH (Operation, operation, group) {
        g_hash_table_remove(store->busy_instances, &operation->instance_id);
        if (*remembered(store, operation) == operation->instance_id &&
            arena_size(operation->arena) < STILL_LARGE_BYTES) {
            *remembered(store, operation) = 0;
        }
        if (!operation->progress->has_outgrown || !queue_as_large(store, operation)) {
            list_append(arena, &finished, operation);
        }
    }
    g_mutex_unlock(&store->lock);
    LIST_EACH (const Operation, operation, finished) {
        finish(operation);
    }
}

static void *keep_writing(void *context) {
    Store *store = context;
    for (bool has_work = true; has_work;) {
        Arena *arena = arena_new();
        List group = await_group(store, arena);
        has_work = group.count > 0;
        if (has_work) {
            group_run(&store->committer, group);
            hand_back(store, arena, group);
        }
        arena_free(arena);
    }
    return NULL;
}

/* Those that a writer has taken must be waited for. Returns how many were still queued. */
static size_t withdraw(Store *store, Operation *const *operations, size_t count) {
    size_t withdrawn = 0;
    g_mutex_lock(&store->lock);
    for (size_t i = 0; i < count; i++) {
        if (g_queue_remove(&store->queue, operations[i])) {
            error_raise(&operations[i]->error, &STORE_BUSY, NULL);
            withdrawn++;
        }
    }
    g_cond_signal(&store->has_work); /* for any that had to stay behind them */
    g_mutex_unlock(&store->lock);
    return withdrawn;
}

/* The caller keeps the time limit, since every writer may be busy. False if it has passed. */
static bool run_part(Store *store, Operation *const *operations, size_t count) {
    int64_t began_us = g_get_monotonic_time();
    sem_t finished;
    sem_init(&finished, 0, 0);
    g_mutex_lock(&store->lock);
    for (size_t i = 0; i < count; i++) {
        operations[i]->progress->finished = &finished;
        operations[i]->progress->queued_at_ms = clock_steady_ms();
        operations[i]->progress->is_large |=
            operations[i]->instance_id &&
            *remembered(store, operations[i]) == operations[i]->instance_id;
        g_queue_push_tail(&store->queue, operations[i]);
    }
    bool has_turn = has_turn_to_give(store);
    g_mutex_unlock(&store->lock);
    if (has_turn) {
        g_cond_signal(&store->has_work);
    }
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += QUEUE_WAIT_MAX_MS / 1000;
    size_t left = count;
    for (bool is_late = false; left > 0 && !is_late;) {
        bool has_finished = sem_clockwait(&finished, CLOCK_MONOTONIC, &deadline) == 0;
        is_late = !has_finished && errno == ETIMEDOUT;
        left -= has_finished;
    }
    size_t withdrawn = left ? withdraw(store, operations, count) : 0;
    while (left > withdrawn) {
        left -= sem_wait(&finished) == 0;
    }
    sem_destroy(&finished);
    if (count == LIST_PART_SIZE || operations[0]->progress->is_large) {
        effort_add(g_get_monotonic_time() - began_us);
    }
    /* What has been done must not be answered with a refusal. */
    for (size_t i = 0; i < count; i++) {
        if (!operations[i]->error.type && !operations[i]->is_trial) {
            memory_claim_exempt(true);
        }
    }
    return !withdrawn;
}

void store_run_all(Server *server, List operations) {
    Store *store = server_state(server, &store_service);
    const ErrorType *refusal = NULL;
    size_t done = 0;
    for (; !refusal && done < operations.count; done += LIST_PART_SIZE) {
        bool is_in_time = run_part(store, (Operation *const *)operations.items + done,
                                   MIN(LIST_PART_SIZE, operations.count - done));
        /* Or each further part would wait as long again, or add to what the caller holds. */
        refusal = !is_in_time ? &STORE_BUSY : !memory_has_room() ? &MEMORY_SPENT : NULL;
    }
    for (; done < operations.count; done++) {
        error_raise(&((Operation *)operations.items[done])->error, refusal, NULL);
    }
}

bool store_run(Server *server, Operation *operation, Error *error) {
    if (!memory_check(error)) {
        return false;
    }
    operation->progress->is_large = memory_claim_is_large();
    run_part(server_state(server, &store_service), &operation, 1);
    if (operation->error.type) {
        error_copy(error, &operation->error);
    }
    return !operation->error.type;
}

static bool start(Server *server, void **state, Error *error) {
    Store *store = *state = ARENA_NEW(server->arena, Store);
    store->committer.server = server;
    store->committer.key = audit_key_current(server, error);
    if (!store->committer.key) {
        return false;
    }
    store->free_turns[false] = CLAMP((int)g_get_num_processors() / 2, WRITERS_MIN, WRITERS_MAX);
    store->free_turns[true] = store->free_turns[false] / 2;
    int writer_count = store->free_turns[false] + store->free_turns[true];
    store->committer.database = database_new(&server->address, writer_count);
    database_begin_with(store->committer.database, SQL_TEXT(WRITERS_SETTINGS));
    store->busy_instances = g_hash_table_new(g_int64_hash, g_int64_equal);
    store->last_taken_at_ms = clock_steady_ms();
    g_mutex_init(&store->lock);
    g_cond_init(&store->has_work);
    for (int i = 0; i < writer_count; i++) {
        list_append(server->arena, &store->writers, g_thread_new("store", keep_writing, store));
    }
    return true;
}

static void stop(void *state) {
    Store *store = state;
    g_mutex_lock(&store->lock);
    store->is_stopping = true;
    g_cond_broadcast(&store->has_work);
    g_mutex_unlock(&store->lock);
    LIST_EACH (GThread, writer, store->writers) {
        g_thread_join(writer);
    }
    g_hash_table_unref(store->busy_instances);
    g_cond_clear(&store->has_work);
    g_mutex_clear(&store->lock);
    database_free(store->committer.database);
}

/* While a turn is free, an ordinary command waits for its own instance alone. */
static bool check_ready(void *state, Error *error) {
    Store *store = state;
    g_mutex_lock(&store->lock);
    const GList *link = store->queue.head;
    while (link && ((const Operation *)link->data)->progress->is_large) {
        link = link->next;
    }
    const Operation *first = link ? link->data : NULL;
    int64_t since_ms =
        MIN(store->last_taken_at_ms, first ? first->progress->queued_at_ms : INT64_MAX);
    bool is_stuck = !store->free_turns[false] && clock_steady_ms() - since_ms > READY_WAIT_MAX_MS;
    g_mutex_unlock(&store->lock);
    return !is_stuck || error_raise(error, &STORE_BUSY, NULL);
}

static void report(void *state, GString *metrics) {
    const Committer *committer = &((Store *)state)->committer;
    g_string_append_printf(metrics,
                           "# TYPE backflow_commands_total counter\n"
                           "backflow_commands_total %ld\n"
                           "# TYPE backflow_command_transactions_total counter\n"
                           "backflow_command_transactions_total %ld\n",
                           (long)committer->operation_count, (long)committer->transaction_count);
}

const ServerService store_service = {
    .start = start, .stop = stop, .check_ready = check_ready, .report = report};
