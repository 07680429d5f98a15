#include "backend/platform/database/database.h"

const ErrorType DATABASE_BUSY = {
    "database_busy",
    ERROR_UNAVAILABLE,
    {"The database is too busy to take this request.", "数据库繁忙，暂时无法处理此请求。"},
    {"Try again in a moment.", "请稍后重试。"}};

static const int64_t WAIT_MAX_US = 5 * G_TIME_SPAN_SECOND;

enum {
    SHARE_COUNT = 251
};

/* Of the callers whose numbers leave the same remainder. */
typedef struct Share {
    int held;
    GCond released;
} Share;

static _Thread_local guint present_caller;

struct Database {
    const DatabaseAddress *address;
    SqlText first_statement;
    GMutex lock;
    GCond released;
    GPtrArray *idle; /* a stack, so that a quiet server keeps to few connections */
    int free_places;
    int share_max;
    Share shares[SHARE_COUNT];
};

Database *database_new(const DatabaseAddress *address, int connections_max) {
    Database *database = g_new0(Database, 1);
    database->address = address;
    database->idle = g_ptr_array_new_with_free_func((GDestroyNotify)connection_close);
    database->free_places = connections_max;
    g_mutex_init(&database->lock);
    g_cond_init(&database->released);
    database->share_max = connections_max - connections_max / 4;
    for (size_t i = 0; i < SHARE_COUNT; i++) {
        g_cond_init(&database->shares[i].released);
    }
    return database;
}

void database_begin_with(Database *database, SqlText statement) {
    database->first_statement = statement;
}

void database_free(Database *database) {
    if (database) {
        g_ptr_array_unref(database->idle);
        g_mutex_clear(&database->lock);
        g_cond_clear(&database->released);
        for (size_t i = 0; i < SHARE_COUNT; i++) {
            g_cond_clear(&database->shares[i].released);
        }
        g_free(database);
    }
}

void database_share_as(guint caller) {
    present_caller = caller;
}

static bool enter_share(Database *database, int64_t deadline_us) {
    if (!present_caller) {
        return true;
    }
    Share *share = &database->shares[present_caller % SHARE_COUNT];
    while (share->held == database->share_max &&
           g_cond_wait_until(&share->released, &database->lock, deadline_us)) {
    }
    bool has_room = share->held < database->share_max;
    share->held += has_room;
    return has_room;
}

static void leave_share(Database *database) {
    if (present_caller) {
        Share *share = &database->shares[present_caller % SHARE_COUNT];
        share->held--;
        g_cond_signal(&share->released);
    }
}

/* `connection` gets an idle one, if there is any. */
static bool take_place(Database *database, Connection **connection) {
    int64_t deadline_us = g_get_monotonic_time() + WAIT_MAX_US;
    g_mutex_lock(&database->lock);
    bool has_share = enter_share(database, deadline_us);
    while (has_share && !database->free_places &&
           g_cond_wait_until(&database->released, &database->lock, deadline_us)) {
    }
    bool has_place = has_share && database->free_places > 0;
    if (has_share && !has_place) {
        leave_share(database);
    }
    database->free_places -= has_place;
    if (has_place && database->idle->len) {
        *connection = g_ptr_array_steal_index(database->idle, database->idle->len - 1);
    }
    g_mutex_unlock(&database->lock);
    return has_place;
}

static void give_place_back(Database *database, Connection *connection) {
    g_mutex_lock(&database->lock);
    if (connection) {
        g_ptr_array_add(database->idle, connection);
    }
    database->free_places++;
    leave_share(database);
    g_cond_signal(&database->released);
    g_mutex_unlock(&database->lock);
}

static Connection *open_connection(const Database *database, Error *error) {
    Connection *connection = connection_open(database->address, error);
    if (!connection || !database->first_statement.text) {
        return connection;
    }
    Sql *sql = sql_new(error->arena);
    sql_add_text(sql, database->first_statement);
    if (!connection_run(connection, sql, error)) {
        g_clear_pointer(&connection, connection_close);
    }
    return connection;
}

Connection *database_acquire(Database *database, Error *error) {
    Connection *connection = NULL;
    if (!take_place(database, &connection)) {
        error_raise(error, &DATABASE_BUSY, NULL);
        return NULL;
    }
    if (!connection || connection_is_lost(connection)) {
        connection_close(connection);
        connection = open_connection(database, error);
    }
    if (!connection) {
        give_place_back(database, NULL);
    }
    return connection;
}

void database_release(Database *database, Connection *connection) {
    connection_roll_back(connection);
    if (connection_is_swollen(connection)) {
        g_clear_pointer(&connection, connection_close);
    }
    give_place_back(database, connection);
}

const Result *database_run(Database *database, const Sql *sql, Error *error) {
    Connection *connection = database_acquire(database, error);
    if (!connection) {
        return NULL;
    }
    const Result *results = connection_run(connection, sql, error);
    database_release(database, connection);
    return results;
}
