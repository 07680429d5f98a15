#include "backend/features/messages/usual_wait.h"

#include "backend/features/messages/mailbox.h"

enum {
    ASKERS_MAX = 32,
    /* The first in the queue may be short of a connection, which must not hold up the others. */
    PATIENCE_US = 100 * 1000,
};

typedef struct Asker {
    const Message *message;
    GCond woken;
    bool is_taken; /* into a statement */
    bool is_answered;
    RecordId wait; /* zero unless the message is a usual one */
} Asker;

/* The first in the queue asks for those behind it. Each leaves once it is answered. */
static GQueue queue;
static GMutex lock;

/* One statement, so a twin that has taken its wait has also left its receipt. */
static Sql *waits_query(Arena *arena, List askers, size_t limit) {
    List correlations = {0};
    List receipts = {0};
    Sql *keys = sql_new(arena);
    LIST_EACH (const Asker, asker, askers) {
        const Message *message = asker->message;
        const char *tenant = message->sender.tenant;
        sql_add(keys, " OR tenant = %s AND name = %s AND correlation_key = %s", tenant,
                message->name, message->key);
        list_append(arena, &correlations,
                    correlation_row_id(arena, tenant, message->name, message->key));
        if (message->message_id) {
            list_append(arena, &receipts, message_receipt_id(arena, message));
        }
    }
    Sql *sql = sql_of(arena, "SELECT instance_id, number, is_suspended, process_key, tenant, name,"
                             " correlation_key, EXISTS (SELECT 1 FROM ru_message"
                             " FORCE INDEX (by_correlation) WHERE is_dead = 0 AND correlation IN ");
    sql_add_strings(sql, correlations);
    if (receipts.count) {
        sql_add(sql, ") OR EXISTS (SELECT 1 FROM hi_message_receipt WHERE id IN ");
        sql_add_strings(sql, receipts);
    }
    sql_add(sql, ") AS is_any_unusual FROM ru_wait FORCE INDEX (by_name)"
                 " WHERE kind = 'message' AND (FALSE");
    sql_add_part(sql, keys);
    sql_add(sql, ") LIMIT %zu", limit);
    return sql;
}

static bool takes(const Row *wait, const Message *message) {
    return string_equals(row_text(wait, "correlation_key"), message->key) &&
           string_equals(row_text(wait, "name"), message->name) &&
           string_equals(row_text(wait, "tenant"), message->sender.tenant) &&
           (!message->process_key ||
            string_equals(row_text(wait, "process_key"), message->process_key));
}

static RecordId only_wait(List waits, const Message *message) {
    const Row *found = NULL;
    LIST_EACH (const Row, wait, waits) {
        if (!takes(wait, message)) {
            continue;
        }
        if (found || row_bool(wait, "is_suspended") || row_bool(wait, "is_any_unusual")) {
            return (RecordId){0};
        }
        found = wait;
    }
    if (!found) {
        return (RecordId){0};
    }
    return (RecordId){row_integer(found, "instance_id"), (Number)row_integer(found, "number")};
}

static void find_waits(Connection *connection, List askers, Error *error) {
    size_t limit = 2 * askers.count;
    const Result *waits =
        connection_run(connection, waits_query(error->arena, askers, limit), error);
    if (waits && waits->rows.count < limit) {
        LIST_EACH (Asker, asker, askers) {
            asker->wait = only_wait(waits->rows, asker->message);
        }
    }
}

static List take_askers(Arena *arena) {
    List askers = {0};
    g_mutex_lock(&lock);
    for (const GList *link = queue.head; link && askers.count < ASKERS_MAX; link = link->next) {
        Asker *asker = link->data;
        asker->is_taken = true;
        list_append(arena, &askers, asker);
    }
    g_mutex_unlock(&lock);
    return askers;
}

static void release_askers(List askers) {
    g_mutex_lock(&lock);
    LIST_EACH (Asker, asker, askers) {
        g_queue_pop_head(&queue);
        asker->is_answered = true;
        g_cond_signal(&asker->woken);
    }
    Asker *next = g_queue_peek_head(&queue);
    if (next) {
        g_cond_signal(&next->woken);
    }
    g_mutex_unlock(&lock);
}

/* A failure is met again, and reported, when each looks for itself. */
static void ask_for_all(Server *server, Arena *arena) {
    Error ignored = {.arena = arena};
    Connection *connection = database_acquire(server->database, &ignored);
    List askers = take_askers(arena);
    if (connection) {
        find_waits(connection, askers, &ignored);
        database_release(server->database, connection);
    }
    release_askers(askers);
}

/* False if it was answered meanwhile, or has given up. */
static bool await_first_place(Asker *asker) {
    int64_t deadline_us = g_get_monotonic_time() + PATIENCE_US;
    g_mutex_lock(&lock);
    g_queue_push_tail(&queue, asker);
    while (!asker->is_taken && g_queue_peek_head(&queue) != asker &&
           g_cond_wait_until(&asker->woken, &lock, deadline_us)) {
    }
    while (asker->is_taken && !asker->is_answered) {
        g_cond_wait(&asker->woken, &lock);
    }
    bool is_first = g_queue_peek_head(&queue) == asker;
    if (!is_first && !asker->is_answered) {
        g_queue_remove(&queue, asker);
    }
    g_mutex_unlock(&lock);
    return is_first;
}

bool usual_wait_find(Server *server, Arena *arena, const Message *message, RecordId *wait) {
    if (message->is_stored || !message->key) {
        return false;
    }
    Asker asker = {.message = message};
    g_cond_init(&asker.woken);
    if (await_first_place(&asker)) {
        ask_for_all(server, arena);
    }
    g_cond_clear(&asker.woken);
    *wait = asker.wait;
    return wait->number != 0;
}
