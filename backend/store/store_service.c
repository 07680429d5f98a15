/* The queue of operations, and the threads that take groups from it. No two threads work on one
 * instance, so within one server nobody waits for a row's lock. */
#include <errno.h>
#include <time.h>

#include "backend/platform/support/clock.h"
#include "backend/store/group.h"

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
};

static const ErrorType STORE_BUSY = {
    "store_busy",
    ERROR_UNAVAILABLE,
    {"Too many commands are waiting. Nothing was changed.", "等待处理的操作过多，本次操作未生效。"},
    {"Try again in a moment.", "请稍后重试。"}};

typedef struct Store {
    Committer committer;
    List writers; /* of GThread */
    GMutex lock;  /* guards the rest */
    GCond has_work;
    GQueue queue;
    GHashTable *busy_instances;
    int idle_writers;
    int64_t last_taken_at_ms;
    bool is_stopping;
} Store;

extern const ServerService store_service;

static void finish(const Operation *operation) {
    sem_post(operation->progress->finished);
}

static List take_group(Store *store, Arena *arena) {
    List group = {0};
    for (GList *link = store->queue.head, *next; link && group.count < GROUP_SIZE_MAX;
         link = next) {
        next = link->next;
        Operation *operation = link->data;
        if (!g_hash_table_contains(store->busy_instances, &operation->instance_id)) {
            g_queue_delete_link(&store->queue, link);
            g_hash_table_add(store->busy_instances, &operation->instance_id);
            list_append(arena, &group, operation);
        }
    }
    return group;
}

/* Empty once the store stops. */
static List await_group(Store *store, Arena *arena) {
    List group = {0};
    g_mutex_lock(&store->lock);
    while (!store->is_stopping && !(group = take_group(store, arena)).count) {
        store->idle_writers++;
        g_cond_wait(&store->has_work, &store->lock);
        store->idle_writers--;
    }
    store->last_taken_at_ms = clock_steady_ms();
    if (store->queue.length) {
        g_cond_signal(&store->has_work);
    }
    g_mutex_unlock(&store->lock);
    return group;
}

/* Callers are woken outside the lock, or each would wake only to wait for it. */
static void hand_back(Store *store, List group) {
    g_mutex_lock(&store->lock);
    LIST_EACH (const Operation, operation, group) {
        g_hash_table_remove(store->busy_instances, &operation->instance_id);
    }
    g_mutex_unlock(&store->lock);
    LIST_EACH (const Operation, operation, group) {
        finish(operation);
    }
}

static void *keep_writing(void *context) {
    Store *store = context;
    for (bool has_work = true; has_work;) {
        Arena *arena = arena_new();
        List group = await_group(store, arena);
        group_run(&store->committer, group);
        hand_back(store, group);
        has_work = group.count > 0;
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
    g_mutex_unlock(&store->lock);
    return withdrawn;
}

/* The caller keeps the time limit, since every writer may be busy. False if it has passed. */
static bool run_part(Store *store, Operation *const *operations, size_t count) {
    sem_t finished;
    sem_init(&finished, 0, 0);
    g_mutex_lock(&store->lock);
    for (size_t i = 0; i < count; i++) {
        operations[i]->progress->finished = &finished;
        operations[i]->progress->queued_at_ms = clock_steady_ms();
        g_queue_push_tail(&store->queue, operations[i]);
    }
    g_mutex_unlock(&store->lock);
    g_cond_signal(&store->has_work);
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
    return !withdrawn;
}

void store_run_all(Server *server, List operations) {
    Store *store = server_state(server, &store_service);
    size_t done = 0;
    for (bool is_in_time = true; is_in_time && done < operations.count; done += LIST_PART_SIZE) {
        is_in_time = run_part(store, (Operation *const *)operations.items + done,
                              MIN(LIST_PART_SIZE, operations.count - done));
    }
    /* Or each further part would wait as long again. */
    for (; done < operations.count; done++) {
        error_raise(&((Operation *)operations.items[done])->error, &STORE_BUSY, NULL);
    }
}

bool store_run(Server *server, Operation *operation, Error *error) {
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
    int writer_count = CLAMP((int)g_get_num_processors() / 2, WRITERS_MIN, WRITERS_MAX);
    store->committer.database = database_new(&server->address, writer_count);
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

/* While a writer is free, whoever waits does so for their own instance alone. */
static bool check_ready(void *state, Error *error) {
    Store *store = state;
    g_mutex_lock(&store->lock);
    const Operation *first = g_queue_peek_head(&store->queue);
    int64_t since_ms =
        MIN(store->last_taken_at_ms, first ? first->progress->queued_at_ms : INT64_MAX);
    bool is_stuck = !store->idle_writers && clock_steady_ms() - since_ms > READY_WAIT_MAX_MS;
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
