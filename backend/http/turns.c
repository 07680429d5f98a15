#include "backend/http/turns.h"

#include "backend/http/route.h"
#include "backend/platform/server/metrics.h"
#include "backend/platform/support/effort.h"

enum {
    LARGE_BODY_BYTES = 256 * 1024,
    COSTLY_US = 50 * 1000,
    /* So that a dozen cheap requests make up for any costly one. */
    NOTED_US_MAX = 1000 * 1000,
    /* A download or an export then goes on beside the next request, and no longer before it. */
    TURN_US = 2 * 1000 * 1000,
    WAIT_MAX_US = 10 * 1000 * 1000,
    /* With so many costly requests waiting, all of a caller's requests wait. A browser sends six at
     * once. */
    FLOOD_COUNT = 8,
    HABIT_COUNT = 4096,
};

/* What one caller's requests to one route have cost. A costlier one may take over its slot. */
typedef struct Habit {
    guint key;
    int64_t average_us;
} Habit;

struct Turn {
    guint caller; /* 0 if the request is not watched */
    guint habit;
    bool is_large;
    bool is_costly;
    int64_t effort_before_us;
    GQueue *queue; /* NULL if it needed no turn */
    GList place;
    int64_t given_at_us;
    GCond given;
};

static GMutex lock;
static GQueue waiting;
static GQueue running;
static Habit habits[HABIT_COUNT];

static int64_t usual_cost_us(guint key) {
    const Habit *habit = &habits[key % HABIT_COUNT];
    return habit->key == key ? habit->average_us : 0;
}

static void note_cost(guint key, int64_t cost_us) {
    Habit *habit = &habits[key % HABIT_COUNT];
    int64_t average_us = (3 * usual_cost_us(key) + MIN(cost_us, NOTED_US_MAX)) / 4;
    if (habit->key == key || average_us > habit->average_us || cost_us > COSTLY_US) {
        *habit = (Habit){key, average_us};
    }
}

/* A `caller` of 0 stands for all. */
static int count_running(guint caller, int64_t now_us) {
    int count = 0;
    for (const GList *link = running.head; link; link = link->next) {
        const Turn *turn = link->data;
        count += (!caller || turn->caller == caller) && now_us - turn->given_at_us < TURN_US;
    }
    return count;
}

static int count_waiting(guint caller, bool only_costly) {
    int count = 0;
    for (const GList *link = waiting.head; link; link = link->next) {
        const Turn *turn = link->data;
        count += turn->caller == caller && (turn->is_costly || !only_costly);
    }
    return count;
}

static void move_to(Turn *turn, GQueue *queue) {
    if (turn->queue) {
        g_queue_unlink(turn->queue, &turn->place);
    }
    if (queue) {
        g_queue_push_tail_link(queue, &turn->place);
    }
    turn->queue = queue;
}

/* So callers alternate, and a newcomer does not wait for all that others have sent. */
static void send_to_back(guint caller) {
    GList *link = waiting.head;
    for (guint left = waiting.length; left > 0; left--) {
        Turn *turn = link->data;
        link = link->next;
        if (turn->caller == caller) {
            move_to(turn, &waiting);
        }
    }
}

static void give_free_turns(void) {
    int share = MAX(1, (int)g_get_num_processors() / 2);
    int64_t now_us = g_get_monotonic_time();
    for (GList *link = waiting.head; link && count_running(0, now_us) < 2 * share;) {
        Turn *turn = link->data;
        link = link->next;
        if (count_running(turn->caller, now_us) < share) {
            turn->given_at_us = now_us;
            move_to(turn, &running);
            g_cond_signal(&turn->given);
            send_to_back(turn->caller);
            link = waiting.head;
        }
    }
}

/* Each holds a thread of the listener while it waits. Some places are kept for callers who have
 * none yet, since two callers can fill all the others. */
static bool has_place_to_wait(guint caller, int threads) {
    int own = count_waiting(caller, false);
    return own < threads / 4 && (int)waiting.length < (own ? threads / 2 : threads * 5 / 8);
}

/* An ordinary request that has waited in vain goes on without a turn. */
static bool await_turn(Turn *turn, int threads) {
    if (!has_place_to_wait(turn->caller, threads)) {
        return false;
    }
    int64_t deadline_us = g_get_monotonic_time() + WAIT_MAX_US;
    move_to(turn, &waiting);
    give_free_turns();
    while (turn->queue == &waiting && g_get_monotonic_time() < deadline_us) {
        /* Nobody tells when a turn has run out. */
        if (!g_cond_wait_until(&turn->given, &lock, g_get_monotonic_time() + TURN_US / 4)) {
            give_free_turns();
        }
    }
    if (turn->queue == &waiting) {
        move_to(turn, NULL);
    }
    return turn->queue || !turn->is_costly;
}

guint turn_caller_of(const Request *request) {
    const Caller *caller = &request->caller;
    guint hash = caller->user ? g_str_hash(caller->tenant) * 65599 + g_str_hash(caller->user) : 0;
    /* Similar names would otherwise have neighbouring numbers, and share their habits' keys. */
    return hash * 2654435761U;
}

Turn *turn_take(const Request *request) {
    Turn *turn = ARENA_NEW(request->arena, Turn);
    if (!turn_caller_of(request) || (request->route->flags & ROUTE_ALWAYS)) {
        return turn;
    }
    turn->caller = turn_caller_of(request);
    turn->habit = turn->caller * 31 + g_direct_hash(request->route) / sizeof(void *);
    turn->place.data = turn;
    g_cond_init(&turn->given);
    arena_own(request->arena, &turn->given, (GDestroyNotify)g_cond_clear);
    g_mutex_lock(&lock);
    turn->is_large = request->body.length + request->upload.length > LARGE_BODY_BYTES;
    turn->is_costly = turn->is_large || usual_cost_us(turn->habit) > COSTLY_US;
    bool may_begin = (!turn->is_costly && count_waiting(turn->caller, true) < FLOOD_COUNT) ||
                     await_turn(turn, request->server->options.threads);
    g_mutex_unlock(&lock);
    turn->effort_before_us = effort_us();
    return may_begin ? turn : NULL;
}

void turn_end(Turn *turn) {
    if (!turn || !turn->caller) {
        return;
    }
    int64_t cost_us = effort_us() - turn->effort_before_us;
    g_mutex_lock(&lock);
    /* A large body tells its own cost, and nothing about the small ones that follow it. */
    if (!turn->is_large) {
        note_cost(turn->habit, cost_us);
    }
    if (turn->queue) {
        move_to(turn, NULL);
        give_free_turns();
    }
    g_mutex_unlock(&lock);
}

void turns_report(GString *metrics) {
    g_mutex_lock(&lock);
    guint count = waiting.length;
    g_mutex_unlock(&lock);
    metrics_add_gauge(metrics, "backflow_http_requests_waiting",
                      "Costly requests that wait for their turn.", count);
}
