#include "backend/platform/server/alarm.h"
#include "backend/platform/support/log.h"

enum {
    /* Between two calls, so that a stream of rings is served in batches. */
    REST_MS = 5
};

typedef struct Alarms {
    GMutex lock; /* also of every Alarm's flags */
    GHashTable *by_name;
} Alarms;

typedef struct Alarm {
    Alarms *alarms;
    char *name;
    int pause_ms;
    AlarmWork work;
    void *context;
    GThread *thread;
    GCond changed;
    bool is_rung;
    bool is_cleared;
} Alarm;

extern const ServerService alarm_service;

/* False once it is cleared. */
static bool await_ring(Alarm *alarm, bool has_more) {
    int64_t deadline_us = g_get_monotonic_time() + alarm->pause_ms * G_TIME_SPAN_MILLISECOND;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&alarm->alarms->lock);
    while (!has_more && !alarm->is_rung && !alarm->is_cleared &&
           g_cond_wait_until(&alarm->changed, &alarm->alarms->lock, deadline_us)) {
    }
    alarm->is_rung = false;
    return !alarm->is_cleared;
}

static void *serve(void *context) {
    Alarm *alarm = context;
    bool was_failing = false;
    for (bool has_more = true; await_ring(alarm, has_more);) {
        Error error = {.arena = arena_new()};
        has_more = alarm->work(alarm->context, &error) && !error.type;
        if (error.type && !was_failing) {
            log_failure(LOG_WARNING, "background_work_failed", &error, PARAMS("work", alarm->name));
        }
        was_failing = error.type != NULL;
        arena_free(error.arena);
        if (!has_more) {
            g_usleep(REST_MS * G_TIME_SPAN_MILLISECOND);
        }
    }
    return NULL;
}

void alarm_set(Server *server, const char *name, int pause_ms, AlarmWork work, void *context) {
    Alarms *alarms = server_state(server, &alarm_service);
    Alarm *alarm = g_new(Alarm, 1);
    *alarm = (Alarm){alarms, g_strdup(name), pause_ms, work, .context = context};
    g_cond_init(&alarm->changed);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&alarms->lock);
    g_hash_table_insert(alarms->by_name, alarm->name, alarm);
    alarm->thread = g_thread_new(name, serve, alarm);
}

void alarm_ring(Server *server, const char *name) {
    Alarms *alarms = server_state(server, &alarm_service);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&alarms->lock);
    Alarm *alarm = g_hash_table_lookup(alarms->by_name, name);
    if (alarm) {
        alarm->is_rung = true;
        g_cond_signal(&alarm->changed);
    }
}

void alarm_clear(Server *server, const char *name) {
    Alarms *alarms = server_state(server, &alarm_service);
    g_mutex_lock(&alarms->lock);
    Alarm *alarm = g_hash_table_lookup(alarms->by_name, name);
    g_hash_table_remove(alarms->by_name, name);
    alarm->is_cleared = true;
    g_cond_signal(&alarm->changed);
    g_mutex_unlock(&alarms->lock);

    g_thread_join(alarm->thread);
    g_cond_clear(&alarm->changed);
    g_free(alarm->name);
    g_free(alarm);
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    Alarms *alarms = ARENA_NEW(server->arena, Alarms);
    g_mutex_init(&alarms->lock);
    alarms->by_name = arena_string_map(server->arena);
    *state = alarms;
    return true;
}

const ServerService alarm_service = {.start = start};
